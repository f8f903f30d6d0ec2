//! The conformance suite, on every bundled scenario and on generated ones.

mod arbitrary;
#[path = "../common/mod.rs"]
mod common;
mod generated;
mod hooks;
mod invariants;
mod shown;

use std::collections::HashSet;
use std::mem::discriminant;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use fyrd_mass_combat::gear::{Catapults, Craft};
use fyrd_mass_combat::{Ability, Area, Battle, Event, HouseRule, MAX_TROOPS, Property, Scenario};
use fyrd_tabletop::conformance::{Coverage, Effort, examine, reloaded};
use fyrd_tabletop::content;
use fyrd_tabletop::{MAX_SIDES, MAX_UNITS, Seat};

use common::{Edit, LIBRARY, armies, assets, troops};

const QUICK: Effort = Effort { inspect_one_in: 40, roll_one_in: 400, rolls: 8_000 };
const THOROUGH: Effort = Effort { inspect_one_in: 4, roll_one_in: 100, rolls: 10_000 };

/// Examines one battle. The seed also picks the seats, so that each kind meets each other.
fn run(battle: Battle, seed: u64, effort: Effort, coverage: &mut Coverage) -> Vec<Event> {
    assert!(reloaded(battle.scenario()) == *battle.scenario());
    let kinds = [Seat::Captain, Seat::Random, Seat::Recruit];
    let seats = [1, 3, 9, 27].map(|place| kinds[(seed / place % 3) as usize]);
    let exam = || examine::<hooks::MassCombat>(&battle, &seats, seed, effort, coverage);
    let Scenario { name, strategic, house_rules, .. } = battle.scenario();
    catch_unwind(AssertUnwindSafe(exam)).unwrap_or_else(|_| {
        panic!("in \"{name}\" with seed {seed}, {house_rules:?}, strategic: {strategic}")
    })
}

fn begin(scenario: Scenario) -> Battle {
    Battle::new(Arc::new(scenario))
}

fn assert_covers_all(coverage: Coverage) {
    let Coverage { decisions, refusals, secrets_changed, claims } = coverage;
    assert!(decisions.min(refusals).min(secrets_changed).min(claims) > 0, "{coverage:?}");
}

/// Each bundled scenario as written, as a strategic battle, and under each house rule.
fn bundled() -> impl Iterator<Item = Battle> {
    let folder = std::fs::read_dir(assets().join("scenarios")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut all = Vec::new();
    for text in paths.iter().map(|path| content::read(path).unwrap()) {
        let written = LIBRARY.scenario(&text).unwrap();
        all.extend([Scenario { strategic: true, ..written.clone() }, written]);
        all.extend(HouseRule::ALL.map(|rule| LIBRARY.scenario_under(&text, &[rule]).unwrap()));
    }
    all.into_iter().map(begin)
}

#[test]
fn every_bundled_scenario_conforms() {
    let mut coverage = Coverage::default();
    for (seed, battle) in (0..).zip(bundled()) {
        run(
            battle,
            seed,
            Effort { inspect_one_in: 100, roll_one_in: 1_000, ..QUICK },
            &mut coverage,
        );
    }
    assert_covers_all(coverage);
}

#[test]
fn generated_scenarios_conform_and_between_them_have_every_kind_of_event() {
    const KINDS_OF_EVENT: usize = 32;
    let (mut coverage, mut kinds) = (Coverage::default(), HashSet::new());
    for seed in 0..300 {
        let events = run(generated::battle(seed), seed, QUICK, &mut coverage);
        kinds.extend(events.iter().map(discriminant));
    }
    assert_covers_all(coverage);
    assert_eq!(kinds.len(), KINDS_OF_EVENT);
}

#[test]
fn the_largest_and_deadliest_battle_conforms() {
    let host = troops("Host", MAX_TROOPS, 20, 15).with(|unit| {
        let craft =
            Craft { enchantment: 9, properties: vec![Property::Energy], ..Craft::default() };
        (unit.gear.melee.bonus, unit.gear.melee.craft) = (20, craft.clone());
        unit.gear.catapults = Some(Catapults { count: 256, craft });
        unit.abilities = vec![Ability::HealingMagic, Ability::SneakAttack];
        (unit.area, unit.supply.goods) = (Area::FrontCenter, 2_304);
        (unit.wounded, unit.morale) = (MAX_TROOPS - 1, 20);
    });
    let effort = Effort { inspect_one_in: 1_000, roll_one_in: usize::MAX, ..QUICK };
    let terms = |strategic| {
        move |scenario: &mut Scenario| {
            (scenario.strategic, scenario.round_limit) = (strategic, Some(1));
            scenario.house_rules = vec![HouseRule::BreakingPoint];
        }
    };
    let hosts = vec![host; MAX_UNITS];
    let even: Vec<_> = hosts.chunks(MAX_UNITS / MAX_SIDES).collect();
    run(begin(armies(&even).with(terms(false))), 40, effort, &mut Coverage::default());
    let lopsided = armies(&[&hosts[1..], &hosts[..1]]);
    run(begin(lopsided.with(terms(true))), 0, effort, &mut Coverage::default());
}

#[test]
#[ignore = "takes minutes"]
fn a_long_soak_finds_nothing() {
    let mut coverage = Coverage::default();
    let battles = bundled().chain((1_000..4_000).map(generated::battle));
    for (seed, battle) in (1_000..).zip(battles) {
        run(battle, seed, THOROUGH, &mut coverage);
    }
    assert_covers_all(coverage);
    println!("{coverage:?}");
}
