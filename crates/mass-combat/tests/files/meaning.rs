//! Fields, defaults and templates.

use fyrd_mass_combat::gear::{Capital, Quality};
use fyrd_mass_combat::*;
use fyrd_tabletop::SideId;
use fyrd_tabletop::look::{self, Terrain, Weather};

use crate::{EVERYTHING, file, library, scenario, unit};

#[test]
fn every_field_reaches_the_scenario() {
    let all = library().scenario(EVERYTHING).unwrap();
    let shore = |area| Zone::new(SideId(0), area);
    assert_eq!(all.name, "Zoë's \"Everything\" / 用户");
    assert_eq!(all.briefing, "One line.\nAnother.");
    assert_eq!((all.last_round(), all.size_table()), (6, SizeTable::BloodyField));
    assert_eq!((all.weather, all.start_hour), (Weather::Fog, 0));
    assert_eq!(all.walls, [shore(Area::RearCenter)]);
    assert_eq!(all.terrain_at(shore(Area::Camp)), Terrain::Village);
    let smoke = TerrainRule { defense: 3, extra_range: 2, ..TerrainRule::default() };
    assert_eq!(all.rule_at(shore(Area::RearLeft)), smoke);
    let place = Place { zone: shore(Area::FrontLeft), layer: Layer::Seafloor };
    assert_eq!(
        all.objectives,
        [Objective { name: "Wreck".into(), place, morale: 2, wins_after: Some(3) }]
    );
    assert_eq!(all.armies.iter().map(|army| army.alliance).collect::<Vec<_>>(), [0, 1, 0]);
    assert_eq!((all.armies[0].commander, all.armies[0].reserve), (1, 500));

    let divers = &all.armies[0].units[0];
    // Level 8 and a leader of +4 +2; then bonus and the better of quality and enchantment.
    assert_eq!(divers.attack_bonus(Arms::Melee), Some(14 + 2 + 1));
    assert_eq!(divers.attack_bonus(Arms::Ranged), Some(14 + 1 + 3));
    assert_eq!(divers.defense(), 10 + 6 + 3 + 3 + 10);
    assert_eq!(divers.geared_speed(), 40);
    assert_eq!(divers.supply, Capital { food: 1, goods: 50, magic: 3, wealth: 4 });
    assert_eq!((divers.wounded, divers.morale, divers.fatigue), (45, 3, 2));
    assert!(divers.traits_at(2).invisible && !divers.traits_at(3).invisible);
    assert_eq!((divers.area, divers.layer), (Area::FrontLeft, Layer::Deep));
}

#[test]
fn a_written_scenario_reads_back_the_same_and_leans_on_templates() {
    let library = library();
    let all = library.scenario(EVERYTHING).unwrap();
    let text = library.write(&all).unwrap();
    assert_eq!(library.scenario(&text), Ok(all));
    assert!(
        text.lines().any(|line| line.trim().starts_with("(template: \"wraiths\", area: ")),
        "{text}"
    );
}

#[test]
fn a_bare_unit_gets_the_usual_leader_tactics_and_boons() {
    let bare = unit("name: \" Militia \", troops: 100, level: 2");
    let mut usual = UnitSpec::plain("Militia", 100, 2);
    usual.tactics = vec![Tactic::Defensive, Tactic::Pincer];
    usual.leader.boons = vec![Boon::PressHome, Boon::CloseRanks];
    assert_eq!(bare, usual);
}

#[test]
fn fields_are_laid_over_a_template_one_by_one() {
    let spears = unit("template: \"SPEARS\", melee: (quality: Expert), level: 5");
    assert_eq!((spears.gear.melee.bonus, spears.gear.melee.craft.quality), (2, Quality::Expert));
    assert_eq!((spears.level, spears.tactics.len(), spears.gear.polearms), (5, 4, true));

    let dismounted = unit("template: \"horse-archers\", mounts: None, ranged: (range: 3)");
    assert_eq!((dismounted.is_mounted(), dismounted.look.mount), (false, None));
    assert_eq!(dismounted.gear.ranged.map(|bows| (bows.range, bows.weapon.bonus)), Some((3, 2)));
    assert_eq!(dismounted.look.weapon, look::Weapon::Bow);
}

#[test]
fn a_stated_leader_score_is_never_outranked_by_one_left_out() {
    for score in [-2, 1, 5] {
        let mages = unit(&format!("template: \"mages\", leader: (charisma: {score})"));
        assert_eq!(mages.leader.modifier(), score);
    }
}

#[test]
fn shooters_carry_a_standard_load_with_as_much_again_in_reserve() {
    let units = "(template: \"archers\", troops: 150), (template: \"archers\", troops: 1), (template: \"spears\")";
    let goods = |scenario: Scenario| {
        let army = &scenario.armies[0];
        (army.units.iter().map(|unit| unit.supply.goods).collect::<Vec<_>>(), army.reserve)
    };
    assert_eq!(goods(scenario("", "", units)), (vec![36, 9, 0], 45));
    let bloody = library().scenario_under(&file("", "", units), &[HouseRule::BloodyField]);
    assert_eq!(goods(bloody.unwrap()), (vec![72, 9, 0], 81));
}

#[test]
fn an_army_is_numbered_spread_out_and_led_by_its_best_leader() {
    let units = "(template: \"spears\"), (template: \"spears\"), (template: \"spears\", leader: (wisdom: 4)),
        (template: \"light horse\")";
    let army = scenario("", "", units).armies.remove(0);
    let line: Vec<_> = army.units.iter().map(|unit| (unit.name.as_str(), unit.area)).collect();
    use Area::*;
    assert_eq!(
        line,
        [
            ("Spears 1", RearCenter),
            ("Spears 2", RearLeft),
            ("Spears 3", RearRight),
            ("Light Horse", RearRight)
        ]
    );
    assert_eq!(army.commander, 2);
}

#[test]
fn only_those_that_can_be_on_water_are_deployed_on_it() {
    let flood = "terrain: {RearLeft: Water, RearCenter: Water, RearRight: Water},";
    let army =
        scenario("", flood, "(template: \"spears\"), (template: \"marines\")").armies.remove(0);
    assert_eq!([army.units[0].area, army.units[1].area], [Area::CommandCenter, Area::RearCenter]);
}

#[test]
fn the_largest_unit_the_limits_allow_has_figures_that_do_not_overflow() {
    let best = "bonus: 20, quality: Legendary, enchantment: 10";
    let host = unit(&format!(
        "name: \"Host\", troops: 1000000, level: 20, melee: ({best}), armor: ({best}), ranged: (range: 10, {best}),
        catapults: (quality: Legendary), mounts: (size: Colossal, speed: 200), leader: (wisdom: 15, soldier: Legendary)"
    ));
    // 100 × S 256 × (20² + 20² + 10² + 20² + 2 a catapult), and 4 × S for the mounts.
    assert_eq!(host.cost(SizeTable::Standard).goods, 100 * 256 * 1_302 + 4 * 256);
    assert!(host.points(SizeTable::Standard) > 0);
}

#[test]
fn the_manual_has_a_sound_example_and_names_every_template() {
    let (library, manual) = (library(), include_str!("../../../../docs/scenarios.md"));
    let example = manual.split("```").nth(1).unwrap().trim_start_matches("ron");
    assert_eq!(library.scenario(example).unwrap().armies[1].units[1].name, "Skeletons 2");
    let listed = manual.split_once("## Templates").unwrap().1;
    library.templates().for_each(|unit| assert!(listed.contains(&unit.name), "{}", unit.name));
}

#[test]
fn a_file_or_a_save_that_names_no_sky_starts_on_a_clear_morning() {
    let plain = scenario("", "", "(template: \"levy\")");
    assert_eq!((plain.weather, plain.start_hour), (Weather::Clear, 8));
    assert!(!library().write(&plain).unwrap().contains("start_hour"));
    let mut saved = serde_json::to_value(&plain).unwrap();
    for field in ["weather", "start_hour"] {
        saved.as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!(serde_json::from_value::<Scenario>(saved).unwrap(), plain);
}
