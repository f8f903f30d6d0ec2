//! Generated battles keep to their budget, and differ from seed to seed.

use std::collections::BTreeSet;

use fyrd_mass_combat::{Library, RANDOM_BUDGETS, SizeTable, random_battle};

fn library() -> Library {
    let units = include_str!("../../../assets/mass-combat/units.ron");
    Library::new(units, include_str!("../../../assets/mass-combat/terrain.ron")).unwrap()
}

#[test]
fn both_armies_spend_nearly_all_of_any_budget() {
    let library = library();
    let budgets = RANDOM_BUDGETS.step_by(7).chain([*RANDOM_BUDGETS.start(); 100]);
    for (seed, budget) in (0..).zip(budgets) {
        for army in random_battle(&library, seed, budget).unwrap().armies {
            let points: u32 = army.units.iter().map(|unit| unit.points(SizeTable::Standard)).sum();
            assert!((budget * 98 / 100..=budget).contains(&points), "seed {seed}: {points}");
            assert!((3..=12).contains(&army.units.len()));
            for unit in army.units {
                assert!((3..=8).contains(&unit.level) && unit.name.len() <= 20, "{}", unit.name);
            }
        }
    }
}

#[test]
fn usual_budgets_buy_mostly_companies_and_each_seed_its_own_battle() {
    let library = library();
    let battle = |seed| random_battle(&library, seed, 500).unwrap();
    let battles: Vec<_> = (0..50).map(battle).collect();
    assert_eq!(battles[7], battle(7));
    let texts: BTreeSet<_> = battles.iter().map(|battle| library.write(battle).unwrap()).collect();
    assert_eq!(texts.len(), battles.len());
    let units = battles.iter().flat_map(|battle| &battle.armies).flat_map(|army| &army.units);
    let companies = units.clone().filter(|unit| (51..=200).contains(&unit.troops)).count();
    assert!(companies * 4 >= units.count() * 3, "only {companies} companies");
}

#[test]
fn a_budget_out_of_range_is_refused_with_the_range() {
    for points in [0, 199, 3_001, u32::MAX] {
        let error = random_battle(&library(), 1, points).unwrap_err();
        assert_eq!(error.cause, format!("a random army has from 200 to 3000 points, not {points}"));
    }
}
