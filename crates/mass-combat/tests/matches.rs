//! The opponents' strength and the bundled scenarios' balance, by seeded forecasts.

mod common;

use fyrd_mass_combat::{Ability, Battle, Property, Scenario, Trait, UnitSpec, random_battle};
use fyrd_tabletop::Seat::{self, Captain, Random, Recruit};
use fyrd_tabletop::{SideId, content};
use fyrd_tactics::{Forecast, forecast};

use common::{LIBRARY, assets};

fn bundled() -> Vec<Scenario> {
    let files = std::fs::read_dir(assets().join("scenarios")).unwrap();
    files
        .map(|file| LIBRARY.scenario(&content::read(&file.unwrap().path()).unwrap()).unwrap())
        .collect()
}

fn named(name: &str) -> Scenario {
    bundled().into_iter().find(|scenario| scenario.name == name).unwrap()
}

fn played(scenario: &Scenario, seats: &[Seat], battles: u64) -> Forecast {
    forecast(&Battle::new(scenario.clone().into()), seats, 1, battles)
}

/// The percentage of all its battles that `seat` wins against `rival` on Mirror Field, by side.
fn wins(seat: Seat, rival: Seat) -> [u64; 2] {
    let field = named("Mirror Field");
    [
        played(&field, &[seat, rival], 200).wins[0] / 2,
        played(&field, &[rival, seat], 200).wins[1] / 2,
    ]
}

#[test]
fn ten_thousand_battles_of_random_play_come_to_an_end() {
    let field = named("Mirror Field");
    let all = played(&field, &[Random; 2], 10_000);
    assert_eq!(all.wins[0] + all.wins[1] + all.draws, 10_000);
    assert!(all.rounds_percentile(100) <= field.last_round());
}

#[test]
fn each_opponent_beats_the_ones_below_it_from_either_seat() {
    for (seat, rival, least) in
        [(Captain, Random, 90), (Captain, Recruit, 65), (Recruit, Random, 75)]
    {
        let wins = wins(seat, rival);
        assert!(wins.iter().all(|&wins| wins >= least), "{seat} against {rival}: {wins:?}");
    }
}

#[test]
fn two_captains_fight_an_even_battle_to_a_finish() {
    let field = named("Mirror Field");
    let all = played(&field, &[Captain; 2], 1_500);
    let share = 100 * all.wins[0] / (all.wins[0] + all.wins[1]);
    assert!((45..55).contains(&share), "{all:?}");
    assert!((5..=12).contains(&all.median_rounds()), "{all:?}");
    assert!(all.rounds_percentile(95) < field.last_round(), "{all:?}");
}

#[test]
fn no_side_of_a_bundled_scenario_is_a_clear_favourite() {
    for scenario in bundled() {
        let all = played(&scenario, &vec![Captain; scenario.armies.len()], 200);
        let fair = |&wins: &u64| (20..=65).contains(&(wins / 2));
        assert!(all.wins.iter().all(fair), "{}: {all:?}", scenario.name);
    }
}

#[test]
fn the_quick_battle_is_short_and_a_captain_nearly_always_wins_it() {
    let all = played(&named("First Clash"), &[Captain, Recruit], 200);
    assert!((4..=6).contains(&all.median_rounds()) && all.wins[0] >= 160, "{all:?}");
}

#[test]
fn captains_finish_generated_battles_before_the_round_limit() {
    let finished = |&seed: &u64| {
        let scenario = random_battle(&LIBRARY, seed, 500).unwrap();
        played(&scenario, &[Captain; 2], 1).median_rounds() < scenario.last_round()
    };
    assert!((0..200).filter(finished).count() >= 190);
}

#[test]
fn between_them_the_bundled_scenarios_field_all_that_the_rules_have() {
    let all = bundled();
    let units: Vec<_> = all.iter().flat_map(|s| &s.armies).flat_map(|army| &army.units).collect();
    let fielded = |has: &dyn Fn(&UnitSpec) -> bool| units.iter().any(|unit| has(unit));
    for &ability in Ability::ALL {
        assert!(fielded(&|unit| unit.has(ability)), "{ability}");
    }
    for &property in Property::ALL {
        let has = |unit: &UnitSpec| {
            unit.gear.melee.craft.has(property) || unit.gear.armor.craft.has(property)
        };
        assert!(fielded(&has), "{property}");
    }
    use Trait::*;
    for each in [Incorporeal, Invisible, Mindless, Undead, NaturalArmor(7)] {
        let timed = |unit: &UnitSpec| unit.timed_traits.iter().any(|&(timed, _)| timed == each);
        assert!(fielded(&|unit| unit.traits.contains(&each) || timed(unit)), "{each:?}");
    }
    assert!(fielded(&|unit| !unit.timed_traits.is_empty()));
    assert!(fielded(&|unit| unit.troops == 1) && fielded(&|unit| unit.healing_arts));
    assert!(fielded(&|unit| unit.gear.banner.is_some()) && fielded(&|unit| unit.gear.boats));
    assert!(fielded(&|unit| unit.gear.catapults.is_some()));
    assert!(fielded(&|unit| unit.layer.is_air()) && fielded(&|unit| unit.layer.is_underwater()));
    assert!(all.iter().any(|s| s.strategic) && all.iter().any(|s| !s.walls.is_empty()));
    assert!((2..=4).all(|sides| all.iter().any(|s| s.armies.len() == sides)));
    assert!(
        SideId::all(4).all(|side| named("The Field of Four Banners").army(side).units.len() == 12)
    );
}
