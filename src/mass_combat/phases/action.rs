//! The Action Phase: the armies' turns, and actions that waited on a reaction.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_action.run_if(due(Phase::Action)));
}

fn run_action(mut table: Table<Battle>) {
    table.step(phases::action);
}
