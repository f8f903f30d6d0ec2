//! The round. Each phase has one step function, which is called for as long as the battle is in
//! that phase and nobody has to decide.

mod action;
mod casualties;
mod fatigue;
mod rout;
mod tactical;
mod victory;

use std::fmt;

use fyrd_tabletop::Sink;
use fyrd_tabletop::dice::Dice;
use serde::{Deserialize, Serialize};

use crate::run::Run;
use crate::{Battle, Event};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Phase {
    /// Once, before the first round.
    Deployment,
    Tactical,
    Action,
    Fatigue,
    Casualties,
    Rout,
}

impl Phase {
    /// The phases of a round, in order.
    pub const ROUND: [Phase; 5] =
        [Phase::Tactical, Phase::Action, Phase::Fatigue, Phase::Casualties, Phase::Rout];

    fn following(self) -> Phase {
        Phase::ROUND[self as usize % Phase::ROUND.len()]
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Ends deployment: units with Stealth make their free roll to hide.
pub fn deployment(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::finish_deployment);
}

/// Passes on command and asks for picks; then rolls initiative.
pub fn tactical(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::tactical_step);
}

/// Carries on with the action or turn in progress, or calls on the next army.
pub fn action(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::action_step);
}

/// Makes every Fatigue save.
pub fn fatigue(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::fatigue_step);
}

/// Sorts the round's casualties into killed and wounded, with the Morale events that follow.
pub fn casualties(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::casualties_step);
}

/// Makes every Rout save and judges the battle; then begins the next round.
pub fn rout(battle: &mut Battle, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
    Run::with(battle, dice, sink, Run::rout_step);
}

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    fn next_phase(&mut self) {
        let state = &mut self.state;
        (state.phase, state.opened) = (state.phase.following(), false);
        state.round += u32::from(state.phase == Phase::Tactical);
        let (round, phase) = (state.round, state.phase);
        self.emit(|_| Event::PhaseBegan { round, phase });
    }
}
