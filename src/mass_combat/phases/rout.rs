//! The Rout Phase: saves, objectives and victory.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_rout.run_if(due(Phase::Rout)));
}

fn run_rout(mut table: Table<Battle>) {
    table.step(phases::rout);
}
