//! The contract between a rule set and everything that plays, shows or studies it.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::story::Line;
use crate::{SideId, SideSet};

/// What a battle needs in order to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Decide(SideId),
    /// An automatic step: call [`Ruleset::step`].
    Step,
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Every side of the winning alliance; none in a draw.
    pub winners: SideSet,
    pub rounds: u32,
}

/// Whose knowledge a view or a log is limited to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    /// Only what every side knows.
    Public,
    Side(SideId),
    /// Every secret.
    Referee,
}

impl Viewer {
    /// Whether this viewer knows a fact that is known to `audience`.
    #[inline]
    pub fn is_among(self, audience: SideSet) -> bool {
        match self {
            Viewer::Public => audience == SideSet::ALL,
            Viewer::Side(side) => audience.contains(side),
            Viewer::Referee => true,
        }
    }
}

/// Receives a battle's events. They are built lazily, so [`Silence`] costs nothing.
pub trait Sink<E> {
    const LISTENING: bool = true;

    fn emit(&mut self, event: impl FnOnce() -> E);
}

impl<E> Sink<E> for Vec<E> {
    fn emit(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}

/// The sink of search and forecasts.
pub struct Silence;

impl<E> Sink<E> for Silence {
    const LISTENING: bool = false;

    #[inline]
    fn emit(&mut self, _: impl FnOnce() -> E) {}
}

/// A rule set, implemented by the state of one of its battles. The dice live outside it, so no
/// view can give them away.
pub trait Ruleset: Clone + PartialEq + Debug + Send + Sync + 'static {
    type Choice: Clone + PartialEq + Debug + Send + Sync + 'static;
    /// Why a choice is not allowed, in words for the player.
    type Refusal: std::error::Error;
    type Event: Clone + PartialEq + Debug + Send + Sync + 'static;

    fn sides(&self) -> usize;

    fn next(&self) -> Next;

    /// Appends the legal choices of the side that must decide, in a stable order. Where a choice
    /// takes any amount, only the useful amounts are listed.
    fn choices(&self, out: &mut Vec<Self::Choice>);

    fn check(&self, choice: &Self::Choice) -> Result<(), Self::Refusal>;

    /// Carries out a choice. A refused one changes nothing and rolls nothing.
    fn apply(
        &mut self,
        choice: &Self::Choice,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Runs one automatic step. Call it only while [`Ruleset::next`] is [`Next::Step`].
    fn step(&mut self, dice: &mut impl Dice, sink: &mut impl Sink<Self::Event>);

    /// Replaces whatever `viewer` may not know with a guess made from public facts. The deciding
    /// side has the same choices in its view as in the true battle.
    fn conceal(&mut self, viewer: Viewer);

    /// The sides that may know of an event.
    fn audience(event: &Self::Event) -> SideSet;

    /// The event as a sentence, if it is worth one. Reads only what never changes, such as names.
    fn tell(&self, event: &Self::Event) -> Option<Line>;

    /// Whether a choice gives up the battle. Random play never makes one.
    fn resigns(choice: &Self::Choice) -> bool;

    fn view(&self, viewer: Viewer) -> Self {
        let mut view = self.clone();
        view.conceal(viewer);
        view
    }

    /// Runs automatic steps until someone must decide or the battle is over.
    fn settle(&mut self, dice: &mut impl Dice, sink: &mut impl Sink<Self::Event>) -> Next {
        loop {
            match self.next() {
                Next::Step => self.step(dice, sink),
                next => return next,
            }
        }
    }
}

/// A battle that comes apart into units, armies and the rest, so that entities can hold it.
pub trait Pieces: Ruleset {
    type Unit: Clone + PartialEq + Send + Sync + 'static;
    type Army: Clone + PartialEq + Send + Sync + 'static;
    type Rest: Clone + PartialEq + Send + Sync + 'static;

    /// Units and armies come in id order.
    fn split(self) -> (Vec<Self::Unit>, Vec<Self::Army>, Self::Rest);

    fn join(units: Vec<Self::Unit>, armies: Vec<Self::Army>, rest: Self::Rest) -> Self;
}
