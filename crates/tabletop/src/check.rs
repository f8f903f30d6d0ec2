//! A d20 test with every modifier named. The resolver rolls it, and the odds are read from it.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::dice::{D20, Dice, Label};

/// What a term changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// Added to the die.
    Bonus,
    /// Extra dice: positive for edge, negative for hindrance.
    Edge,
    /// Added to the number to reach.
    Target,
}

/// One named modifier. `Why` is the rule set's list of reasons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term<Why> {
    pub part: Part,
    pub why: Why,
    pub amount: i32,
}

/// The sums are only ever changed together with the list, so the two always agree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check<Why> {
    bonus: i32,
    edge: i32,
    target: i32,
    terms: SmallVec<[Term<Why>; 14]>,
}

impl<Why> Default for Check<Why> {
    fn default() -> Self {
        Check { bonus: 0, edge: 0, target: 0, terms: SmallVec::new() }
    }
}

impl<Why> Check<Why> {
    pub fn bonus(&self) -> i32 {
        self.bonus
    }

    pub fn edge(&self) -> i32 {
        self.edge
    }

    pub fn target(&self) -> i32 {
        self.target
    }

    /// Every modifier that is not zero, in the order added.
    pub fn terms(&self) -> &[Term<Why>] {
        &self.terms
    }

    #[inline]
    pub fn add_bonus(&mut self, why: Why, amount: i32) {
        self.bonus += amount;
        self.note(Part::Bonus, why, amount);
    }

    #[inline]
    pub fn add_edge(&mut self, why: Why, amount: i32) {
        self.edge += amount;
        self.note(Part::Edge, why, amount);
    }

    #[inline]
    pub fn add_target(&mut self, why: Why, amount: i32) {
        self.target += amount;
        self.note(Part::Target, why, amount);
    }

    #[inline]
    fn note(&mut self, part: Part, why: Why, amount: i32) {
        if amount != 0 {
            self.terms.push(Term { part, why, amount });
        }
    }

    /// How far a die showing `face` beats the target; negative when it falls short.
    #[inline]
    pub fn margin(&self, face: u8) -> i32 {
        i32::from(face) + self.bonus - self.target
    }

    #[inline]
    pub fn roll(self, label: Label, dice: &mut impl Dice) -> Roll<Why> {
        Roll { d20: dice.d20(label, self.edge), check: self }
    }
}

/// A check and the dice that were rolled for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll<Why> {
    pub check: Check<Why>,
    pub d20: D20,
}

impl<Why> Roll<Why> {
    pub fn total(&self) -> i32 {
        i32::from(self.d20.kept) + self.check.bonus
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Degree {
    CriticalFailure,
    Failure,
    Success,
    CriticalSuccess,
}

impl Degree {
    pub fn passed(self) -> bool {
        self >= Degree::Success
    }
}
