//! Runs a battle in a Bevy app with no window, and watches its units' entities change.

use bevy::prelude::*;
use fyrd::catalog::Catalog;
use fyrd::mass_combat::{Journal, rules_plugin};
use fyrd::screens::Launch;
use fyrd::table::{UnitPiece, lay_out};
use fyrd_mass_combat::Battle;
use fyrd_tabletop::Seat;

fn main() -> anyhow::Result<AppExit> {
    let scenario = Catalog::open()?.resolve("first-clash", 0)?;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, rules_plugin)).add_systems(PostUpdate, (report, stop).chain());
    lay_out(app.world_mut(), Launch::new(scenario, [Seat::Captain; 2], 7).record);
    Ok(app.run())
}

fn report(units: Query<&UnitPiece<Battle>, Changed<UnitPiece<Battle>>>, journal: Res<Journal>) {
    let (round, setup) = (journal.present().state.round, &journal.start().setup);
    for unit in &units {
        println!("Round {round}: {} have {} fit", setup.name(unit.id), unit.state.fit());
    }
}

fn stop(journal: Res<Journal>, mut exit: MessageWriter<AppExit>) {
    if let Some(outcome) = journal.outcome() {
        println!("Winner: {}", journal.start().setup.army_names(outcome.winners));
        exit.write(AppExit::Success);
    }
}
