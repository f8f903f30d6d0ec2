//! Ends deployment, once every army is ready.

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase, phases};

use super::due;
use crate::table::{Advance, Table};

pub fn plugin(app: &mut App) {
    app.add_systems(Advance, run_deployment.run_if(due(Phase::Deployment)));
}

fn run_deployment(mut table: Table<Battle>) {
    table.step(phases::deployment);
}
