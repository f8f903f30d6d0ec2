//! Sizes, prices, muster points, upkeep and distances.

use crate::prelude::*;

const TABLE: SizeTable = SizeTable::Standard;

fn price(spec: &UnitSpec, item: &str) -> Capital {
    let prices = spec.gear.prices(TABLE.of(spec.troops).modifier());
    prices.into_iter().find(|&(name, _)| name == item).unwrap().1
}

fn capital(food: u32, goods: u32, magic: u32, wealth: u32) -> Capital {
    Capital { food, goods, magic, wealth }
}

fn assert_bands(table: SizeTable, ends: &[u32]) {
    assert_eq!([1, 2].map(|troops| table.of(troops).modifier()), [0, 1]);
    for (&end, size) in ends.iter().zip([1, 2, 4, 8, 16, 32, 64, 128]) {
        assert_eq!([end, end + 1].map(|troops| table.of(troops).modifier()), [size, 2 * size]);
    }
    assert_eq!(table.of(MAX_TROOPS).modifier(), 256);
}

#[test]
fn the_size_modifier_doubles_past_the_end_of_each_band() {
    assert_bands(TABLE, &[10, 50, 200, 500, 2_000, 5_000, 10_000, 25_000]);
}

#[test]
fn bloody_field_narrows_the_bands_and_so_adds_damage_dice() {
    assert_bands(SizeTable::BloodyField, &[10, 30, 100, 200, 400, 800, 1_600]);
    let (scene, _, them) = duel_on(spears(), raiders(), house(HouseRule::BloodyField));
    assert_eq!(scene.toll(melee(them), &then(&[7], 8, 1), them), 8);
}

#[test]
fn a_leader_uses_the_best_score_and_adds_the_soldier_rank() {
    use Proficiency::*;
    let leader = |soldier| Leader { intelligence: 1, wisdom: 3, soldier, ..spears().leader };
    let ranks = [Untrained, Skilled, Expert, Master, Legendary].map(leader);
    assert_eq!(ranks.each_ref().map(Leader::modifier), [2, 3, 4, 5, 6]);
    assert_eq!(ranks.each_ref().map(Leader::boon_slots), [1, 2, 3, 4, 5]);
}

#[test]
fn attack_and_defense_add_up_level_leader_and_gear() {
    let figures =
        |spec: UnitSpec| (spec.best_melee_bonus(), spec.best_ranged_bonus(), spec.defense());
    assert_eq!(
        [spears(), bows(), horse(), raiders()].map(figures),
        [(7, None, 14), (6, Some(8), 11), (10, None, 15), (8, None, 14)]
    );
}

#[test]
fn weapons_and_armor_cost_the_square_of_their_figures_for_each_point_of_size() {
    assert_eq!(spears().cost(TABLE), capital(0, 16 + 4 + 16, 0, 0));
    assert_eq!(bows().cost(TABLE), capital(0, 18 + 8, 0, 0));
}

#[test]
fn armor_that_slows_its_wearers_is_cheaper() {
    let heavy = spears().with(|unit| unit.gear.armor.slows = 1);
    assert_eq!(price(&heavy, "armor").goods, 8);
    let (scene, id) = alone(heavy);
    assert_eq!(scene.speed(id), 20);
}

#[test]
fn quality_multiplies_the_price_and_adds_to_the_attack() {
    for (quality, goods, attack) in
        [(Quality::Expert, 80, 11), (Quality::Master, 200, 12), (Quality::Legendary, 800, 13)]
    {
        let fine = horse().with(|unit| unit.gear.melee.craft.quality = quality);
        assert_eq!((price(&fine, "melee weapons").goods, fine.best_melee_bonus()), (goods, attack));
    }
    let bare_handed = bows().with(|unit| unit.gear.melee.craft.quality = Quality::Expert);
    assert_eq!(price(&bare_handed, "melee weapons").goods, 2 * 10);
}

#[test]
fn mounts_cost_goods_and_food_by_their_size() {
    assert_eq!(price(&horse(), "mounts"), capital(2, 2, 0, 0));
    let sized = |size| horse().with(|unit| unit.gear.mounts.as_mut().unwrap().size = size);
    assert_eq!(price(&sized(CreatureSize::Huge), "mounts"), capital(4, 4, 0, 0));
    assert_eq!(price(&sized(CreatureSize::Medium), "mounts"), capital(2, 2, 0, 0));
}

#[test]
fn enchantments_properties_and_banners_cost_magic() {
    let two = Craft { enchantment: 2, ..Craft::default() };
    let keen = Craft { enchantment: 1, properties: vec![Property::Keen], ..Craft::default() };
    for craft in [&two, &keen] {
        let armed = spears().with(|unit| unit.gear.melee.craft = craft.clone());
        assert_eq!(armed.cost(TABLE).magic, 16);
    }
    assert_eq!(spears().with(|unit| unit.gear.banner = Some(Alignment::Law)).cost(TABLE).magic, 16);
    // Engines and firearms follow the dearer table: 8 for +2.
    let engines = crew().with(|unit| unit.gear.catapults.as_mut().unwrap().craft = two.clone());
    assert_eq!(engines.cost(TABLE), capital(0, 8, 32, 0));
    let gunners = adepts(Ability::Gunslinger);
    assert_eq!(gunners.cost(TABLE), Capital::NONE);
    assert_eq!(gunners.with(|unit| unit.gear.firearms = two).cost(TABLE).magic, 16);
}

#[test]
fn healing_arts_cost_wealth_and_a_solo_unit_pays_for_nothing() {
    assert_eq!(spears().with(|unit| unit.healing_arts = true).cost(TABLE).wealth, 8);
    assert_eq!(spears().with(|unit| unit.troops = 1).cost(TABLE), Capital::NONE);
}

#[test]
fn muster_points_weigh_punch_against_exposure_and_then_add_percentages() {
    // Punch 40 and Exposure 121.
    assert_eq!(spears().points(TABLE), 62);
    let banner = spears().with(|unit| unit.gear.banner = Some(Alignment::Good));
    assert_eq!(banner.points(TABLE), 68);
    assert_eq!(knowing(having(spears(), Trait::Undead), Ability::Tracking).points(TABLE), 74);
    assert_eq!(having(spears(), Trait::Mindless).points(TABLE), 74);
    // Punch 44 and Exposure 112 give 44; a platoon and its mounts add a tenth each.
    assert_eq!(horse().points(TABLE), 52);
    // Punch 80 gives 140, less a tenth; and Punch 160 gives 363, less a fifth.
    assert_eq!([300, 1_000].map(|n| spears().with(|u| u.troops = n).points(TABLE)), [126, 290]);
}

#[test]
fn a_garrison_needs_only_pay_and_followers_half_of_it() {
    assert_eq!(spears().upkeep(TABLE, Posting::Garrisoned), capital(0, 0, 0, 7));
    let followers = spears().with(|unit| unit.followers = true);
    assert_eq!(followers.upkeep(TABLE, Posting::Garrisoned), capital(0, 0, 0, 3));
}

#[test]
fn a_deployed_unit_also_eats_and_wears_out_its_gear() {
    let upkeep = |spec: UnitSpec| spec.upkeep(TABLE, Posting::Deployed);
    assert_eq!(upkeep(spears()), capital(4, 0, 0, 7));
    assert_eq!(upkeep(horse()), capital(6, 2, 0, 8));
    assert_eq!(upkeep(bows()), capital(2, 2, 0, 7));
    assert_eq!(upkeep(crew()), capital(4, 4, 0, 7));
    assert_eq!(upkeep(spears().with(|unit| unit.creature = CreatureSize::Huge)).food, 6);
    assert_eq!(upkeep(having(spears(), Trait::Undead)).food, 0);
    assert_eq!(upkeep(troops("Page", 1, 1, 0).with(|u| u.followers = true)), capital(1, 0, 0, 1));
}

#[test]
fn a_realm_pays_for_the_size_that_its_population_cannot_bear() {
    let units = [spears(), bows(), horse(), raiders()];
    assert_eq!([9, 12, 20].map(|people| overcapacity(&units, TABLE, people)), [3, 0, 0]);
}

#[test]
fn distance_runs_through_the_fronts_and_a_third_side_is_a_short_cut() {
    let cases = [
        (FrontLeft, B, FrontRight, [1, 1]),
        (FrontLeft, B, FrontLeft, [3, 2]),
        (RearLeft, A, FrontCenter, [2, 2]),
        (RearCenter, B, RearCenter, [3, 3]),
        (RearLeft, B, RearCenter, [4, 4]),
        (Camp, B, Camp, [7, 7]),
        (Camp, A, FrontRight, [3, 3]),
    ];
    for (from, side, to, expected) in cases {
        assert_eq!([2, 3].map(|sides| zone(A, from).distance(zone(side, to), sides)), expected);
    }
}

#[test]
fn every_distance_is_the_length_of_a_shortest_path() {
    for sides in 2..=4 {
        for (a, b) in Zone::all(sides).flat_map(|a| Zone::all(sides).map(move |b| (a, b))) {
            let beside = Zone::all(sides).filter(|&next| a.distance(next, sides) == 1);
            let onward = beside.map(|next| next.distance(b, sides)).min().unwrap();
            assert_eq!(a.distance(b, sides), if a == b { 0 } else { onward + 1 }, "{a:?} {b:?}");
        }
    }
}
