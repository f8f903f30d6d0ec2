//! A system for each phase of the round. The battle's own phase says which one is due, so their
//! order is stated once, in the rule crate.

mod action;
mod casualties;
mod deployment;
mod fatigue;
mod rout;
mod tactical;

use bevy::prelude::*;
use fyrd_mass_combat::{Battle, Phase};
use fyrd_tabletop::Next;

use crate::table::BattlePiece;

pub fn plugin(app: &mut App) {
    app.add_plugins((deployment::plugin, tactical::plugin, action::plugin));
    app.add_plugins((fatigue::plugin, casualties::plugin, rout::plugin));
}

fn due(phase: Phase) -> impl Fn(Single<&BattlePiece<Battle>>) -> bool {
    move |battle| battle.next == Next::Step && battle.rest.1.phase == phase
}
