//! The Tactical Phase: command, secret picks and initiative.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_tactical.run_if(due(Phase::Tactical)));
}

fn run_tactical(mut table: Table<Battle>) {
    table.step(phases::tactical);
}
