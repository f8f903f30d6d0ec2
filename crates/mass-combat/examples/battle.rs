//! Plays a random battle between the captain and the recruit, and tells it.
//!
//! `cargo run -p fyrd-mass-combat --example battle`

use fyrd_mass_combat::{Battle, Library, random_battle};
use fyrd_tabletop::content::ContentError;
use fyrd_tabletop::{Ruleset, Seat, play};

fn main() -> Result<(), ContentError> {
    let library = Library::new(
        include_str!("../../../assets/mass-combat/units.ron"),
        include_str!("../../../assets/mass-combat/terrain.ron"),
    )?;
    let (seed, points) = (7, 300);
    let scenario = random_battle(&library, seed, points)?;
    println!("{}\n{}\n", scenario.name, scenario.briefing);

    let mut battle = Battle::new(scenario.into());
    let mut events = Vec::new();
    play(&mut battle, &[Seat::Captain, Seat::Recruit], seed, &mut events);
    for line in events.iter().filter_map(|event| battle.tell(event)) {
        println!("{line}");
    }
    Ok(())
}
