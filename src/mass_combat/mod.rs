//! Mass Combat in the game: its phases, its field and its panels.

mod asking;
mod commands;
mod cues;
mod orders;
pub mod panels;
mod phases;
pub mod prompt;
pub mod shown;
mod staging;

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase};
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{SideId, Viewer};

pub use orders::{Intent, Orders};
pub use staging::Cast;

use crate::table::{self, Mode};

pub type Journal = table::Journal<Battle>;

/// The rules alone, for an app with no window. Start a battle with [`table::lay_out`].
pub fn rules_plugin(app: &mut App) {
    app.add_plugins((table::plugin::<Battle>, phases::plugin));
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        rules_plugin,
        staging::plugin,
        asking::plugin,
        commands::plugin,
        panels::plugin,
    ));
}

/// Puts a battle on the table and on the stage.
pub fn open(world: &mut World, record: Record<Battle>) {
    let units = table::lay_out(world, record);
    staging::dress(world, units);
    world.insert_resource(Orders::default());
}

/// Whether people on opposing sides share the screen, and keep their picks from each other.
pub fn is_secret_hot_seat(record: &Record<Battle>) -> bool {
    let (people, setup) = (record.people(), &record.start().setup);
    let rivals = |a: SideId| people.iter().any(|b| !setup.allies(a).contains(b));
    !record.options.open_table && people.iter().any(rivals)
}

/// Whose knowledge the screen shows. A side that is `peeking` has a shared screen to itself.
pub fn viewer(record: &Record<Battle>, mode: Mode, peeking: Option<SideId>) -> Viewer {
    match (mode, record.people().iter().next()) {
        (Mode::Replay(viewer), _) => viewer,
        _ if is_secret_hot_seat(record) => peeking.map_or(Viewer::Public, Viewer::Side),
        (_, Some(side)) if !record.options.open_table => Viewer::Side(side),
        _ => Viewer::Referee,
    }
}

/// The most that a replay may show: until the battle is over, what its players know.
pub fn replay_viewer(record: &Record<Battle>) -> Viewer {
    record.outcome().map_or_else(|| viewer(record, Mode::Play, None), |_| Viewer::Referee)
}

/// Whether the last order may be taken back, or why not.
pub fn may_undo(record: &Record<Battle>) -> anyhow::Result<()> {
    record.can_undo()?;
    // It would bring back another person's picks for whoever has the screen.
    let handed_over = is_secret_hot_seat(record) && record.present().state.phase == Phase::Tactical;
    anyhow::ensure!(!handed_over, "The screen has changed hands since the last order.");
    Ok(())
}
