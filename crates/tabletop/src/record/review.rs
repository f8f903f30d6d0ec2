//! What a rule set says about a battle in hindsight, for its debrief.

use super::Recorded;
use crate::SideId;
use crate::dice::Pool;

pub trait Reviewed: Recorded {
    /// What has become of each unit so far, by side.
    fn losses(&self) -> Vec<Loss>;

    /// Appends each roll in `event` that can go well or badly for its roller.
    fn throws(&self, event: &Self::Event, out: &mut Vec<Throw>);

    /// The side that `event` befell, and roughly what it gained (or, below zero, lost) by it, in
    /// any one unit of worth. Only for a public event that has a sentence.
    fn import(&self, event: &Self::Event) -> Option<(SideId, f64)>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub side: SideId,
    pub name: String,
    /// At the start.
    pub troops: u32,
    pub killed: u32,
    /// Of those who live, with any who came wounded.
    pub wounded: u32,
    /// A word or two, such as "routed".
    pub fate: &'static str,
}

/// A roll against what could be expected of it. More is better for `side`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throw {
    pub side: SideId,
    /// What is counted, such as "Hits".
    pub measure: &'static str,
    pub expected: f64,
    pub variance: f64,
    pub actual: f64,
}

impl Throw {
    /// A roll that passes with this `chance`.
    pub fn of_check(side: SideId, measure: &'static str, chance: f64, passed: bool) -> Throw {
        let variance = chance * (1.0 - chance);
        Throw { side, measure, expected: chance, variance, actual: passed.into() }
    }

    pub fn of_pool(side: SideId, measure: &'static str, pool: &Pool) -> Throw {
        let (count, sides) = (f64::from(pool.count), f64::from(pool.sides));
        let (expected, variance) =
            (count * (sides + 1.0) / 2.0, count * (sides * sides - 1.0) / 12.0);
        Throw { side, measure, expected, variance, actual: pool.total.into() }
    }
}
