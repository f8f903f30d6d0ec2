//! A battle in hindsight: what was lost, how the chances moved, and how the dice fell.

mod luck;
mod markdown;
mod spacing;
mod study;

use fyrd_tabletop::record::{Loss, Player, Record, Reviewed};
use fyrd_tabletop::{Opponents, Outcome, SideId};

pub use luck::{Luck, Tally};
pub use study::Study;

/// It draws on every secret, so show it once the battle is over.
#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    pub title: String,
    pub sides: Vec<Side>,
    pub outcome: Option<Outcome>,
    pub losses: Vec<Loss>,
    /// From the start to the end. Empty until a [`Study`] has advanced.
    pub chances: Vec<Chance>,
    /// How many battles between captains stand behind each of the chances.
    pub samples: u64,
    /// The three widest swings, in the order that they happened. Fewer if the chances moved less.
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub name: String,
    pub player: Player,
    pub luck: Luck,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chance {
    /// How many events had happened.
    pub events: usize,
    /// A point between two rounds belongs to the later.
    pub round: u32,
    /// Each side's chance to win from there, from 0 to 1. Allies share theirs.
    pub wins: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurningPoint {
    /// The index of the event that did most toward the swing.
    pub event: usize,
    pub round: u32,
    pub sentence: String,
    /// The side whose chance moved most, and its chance before and after.
    pub side: SideId,
    pub from: f64,
    pub to: f64,
}

/// The whole debrief at once, on the current rayon pool. A [`Study`] gives it bit by bit.
pub fn debrief<R: Reviewed + Opponents>(record: &Record<R>) -> Debrief {
    let mut study = Study::new(record);
    while study.advance() {}
    study.debrief()
}
