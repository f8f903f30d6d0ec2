//! Builds two armies in code, lets two captains fight it out, and prints the story.

use std::sync::Arc;

use fyrd_mass_combat::{ArmySpec, Battle, Scenario, Tactic, UnitSpec};
use fyrd_tabletop::story::Weight;
use fyrd_tabletop::{Ruleset, Seat, play};

fn army(name: &str, alliance: u8, units: [&str; 2]) -> ArmySpec {
    let company = |name| {
        let mut unit = UnitSpec::plain(name, 100, 4);
        unit.gear.melee.bonus = 2;
        unit.tactics = vec![Tactic::Defensive, Tactic::Pincer];
        unit
    };
    ArmySpec {
        name: name.into(),
        alliance,
        commander: 0,
        reserve: 0,
        units: units.map(company).into(),
    }
}

fn main() {
    let armies = vec![
        army("North", 0, ["Fell Spears", "Dale Axes"]),
        army("South", 1, ["Reeves", "Fen Guard"]),
    ];
    let mut battle = Battle::new(Arc::new(Scenario { armies, ..Scenario::default() }));
    let mut events = Vec::new();
    play(&mut battle, &[Seat::Captain, Seat::Captain], 7, &mut events);
    for line in events.iter().filter_map(|event| battle.tell(event)) {
        if line.weight > Weight::Routine {
            println!("{line}");
        }
    }
}
