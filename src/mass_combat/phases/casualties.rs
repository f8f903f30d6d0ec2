//! The Casualties Phase: healing, saves, and the Morale that losses cost.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_casualties.run_if(due(Phase::Casualties)));
}

fn run_casualties(mut table: Table<Battle>) {
    table.step(phases::casualties);
}
