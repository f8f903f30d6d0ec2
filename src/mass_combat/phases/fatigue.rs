//! The Fatigue Phase: every unit's save.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_fatigue.run_if(due(Phase::Fatigue)));
}

fn run_fatigue(mut table: Table<Battle>) {
    table.step(phases::fatigue);
}
