//! Where rolls come from: a seed, a test's script, or real dice typed in.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::SideId;

/// Who rolls and what for, so that a person can be asked for the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub side: SideId,
    pub purpose: &'static str,
}

/// A d20, with one more die for each net edge or hindrance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct D20 {
    pub faces: SmallVec<[u8; 8]>,
    /// The die that counts: the highest with edge, the lowest with hindrance.
    pub kept: u8,
}

/// Several dice added together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub count: u32,
    pub sides: u16,
    /// Empty when only the total was typed in.
    pub faces: SmallVec<[u16; 16]>,
    pub total: u32,
}

pub trait Dice {
    /// Rolls `count` dice of `sides` faces.
    fn pool(&mut self, label: Label, count: u32, sides: u16) -> Pool;

    /// Rolls a d20 with a net `edge`, which is negative for hindrance.
    fn d20(&mut self, label: Label, edge: i32) -> D20;
}

/// A source that yields single dice. Every such source is [`Dice`].
pub trait Die {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: u16) -> u16;
}

impl<T: Die> Dice for T {
    #[inline]
    fn pool(&mut self, _: Label, count: u32, sides: u16) -> Pool {
        let faces: SmallVec<_> = (0..count).map(|_| self.roll(sides)).collect();
        let total = faces.iter().map(|&face| u32::from(face)).sum();
        Pool { count, sides, faces, total }
    }

    #[inline]
    fn d20(&mut self, _: Label, edge: i32) -> D20 {
        let mut kept = self.roll(20) as u8;
        let mut faces = SmallVec::new();
        faces.push(kept);
        for _ in 0..edge.unsigned_abs() {
            let face = self.roll(20) as u8;
            faces.push(face);
            kept = if edge > 0 { kept.max(face) } else { kept.min(face) };
        }
        D20 { faces, kept }
    }
}

/// Dice that are the same for a seed on every platform and in every release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    pub fn new(seed: u64) -> Seeded {
        Seeded(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many generators that share a seed and are independent of each other and of `new`.
    pub fn stream(seed: u64, stream: u64) -> Seeded {
        let salt = Seeded::new(stream).0.next_u64();
        Seeded::new(seed ^ salt)
    }

    /// A number from 0 to `bound - 1`. The mapping is ours, since rand's may change between
    /// versions; its bias is under `bound` parts in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of `items`, which must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

impl Die for Seeded {
    #[inline]
    fn roll(&mut self, sides: u16) -> u16 {
        self.below(usize::from(sides)) as u16 + 1
    }
}

/// Dice that show given faces in order. Panics when it runs out or a face does not fit its die,
/// so an empty script also asserts that nothing is rolled.
#[derive(Clone, Debug, Default)]
pub struct Scripted(VecDeque<u16>);

impl Scripted {
    pub fn new(faces: impl IntoIterator<Item = u16>) -> Scripted {
        Scripted(faces.into_iter().collect())
    }

    pub fn unused(&self) -> usize {
        self.0.len()
    }
}

impl Die for Scripted {
    fn roll(&mut self, sides: u16) -> u16 {
        let face = self.0.pop_front();
        let face = face.unwrap_or_else(|| panic!("the script has no face left for a d{sides}"));
        assert!((1..=sides).contains(&face), "a d{sides} has no {face}");
        face
    }
}

/// A roll that a person must make before a step can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Answered with the kept die.
    D20 { label: Label, edge: i32 },
    /// Answered with the total.
    Pool { label: Label, count: u32, sides: u16 },
}

impl Request {
    /// The answers that these dice can give.
    pub fn range(&self) -> std::ops::RangeInclusive<u32> {
        match *self {
            Request::D20 { .. } => 1..=20,
            Request::Pool { count, sides, .. } => count..=count * u32::from(sides),
        }
    }
}

/// Physical dice: the answers typed in so far for one step. See [`Typed::attempt`].
#[derive(Debug)]
pub struct Typed<'a> {
    answers: std::slice::Iter<'a, u32>,
    missing: Option<Request>,
}

impl Typed<'_> {
    /// Runs `step` on a copy of `state`. If it wants a roll beyond `answers`, or an answer is one
    /// that the dice cannot give, the copy is dropped and that roll is returned: ask, and call again.
    pub fn attempt<T: Clone>(
        state: &T,
        answers: &[u32],
        step: impl FnOnce(&mut T, &mut Typed),
    ) -> Result<T, Request> {
        let mut copy = state.clone();
        let mut dice = Typed { answers: answers.iter(), missing: None };
        step(&mut copy, &mut dice);
        dice.missing.map_or(Ok(copy), Err)
    }

    fn answer(&mut self, request: Request) -> u32 {
        let range = request.range();
        if range.start() == range.end() {
            return *range.start();
        }
        let answer = self.answers.next().filter(|answer| range.contains(answer));
        answer.copied().unwrap_or_else(|| {
            self.missing.get_or_insert(request);
            *range.start()
        })
    }
}

impl Dice for Typed<'_> {
    fn pool(&mut self, label: Label, count: u32, sides: u16) -> Pool {
        let total = self.answer(Request::Pool { label, count, sides });
        Pool { count, sides, faces: SmallVec::new(), total }
    }

    fn d20(&mut self, label: Label, edge: i32) -> D20 {
        let kept = self.answer(Request::D20 { label, edge }) as u8;
        D20 { faces: SmallVec::from_slice(&[kept]), kept }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LABEL: Label = Label { side: SideId(0), purpose: "test" };

    #[test]
    fn edge_keeps_the_highest_die_and_hindrance_the_lowest() {
        assert_eq!(Scripted::new([4, 17, 9]).d20(LABEL, 2).kept, 17);
        assert_eq!(Scripted::new([14, 3]).d20(LABEL, -1).kept, 3);
    }

    /// The expected faces are the published xoshiro256++ outputs for SplitMix64 seed 0, scaled.
    #[test]
    fn a_seed_gives_the_same_dice_in_every_release() {
        let outputs = [0x5317_5d61_490b_23df_u64, 0x61da_6f3d_c380_d507, 0x5c0f_df91_ec9a_7bfc];
        let mut dice = Seeded::new(0);
        for output in outputs {
            let face = (output as f64 / 2f64.powi(64) * 20.0) as u16 + 1;
            assert_eq!(dice.roll(20), face);
        }
    }

    #[test]
    fn typed_dice_ask_for_one_roll_at_a_time_and_refuse_impossible_totals() {
        let attack = |damage: &mut u32, dice: &mut Typed| {
            if dice.d20(LABEL, 1).kept >= 10 {
                *damage = dice.pool(LABEL, 2, 6).total;
            }
        };
        let pool = Request::Pool { label: LABEL, count: 2, sides: 6 };
        assert_eq!(Typed::attempt(&0, &[], attack), Err(Request::D20 { label: LABEL, edge: 1 }));
        assert_eq!(Typed::attempt(&0, &[15], attack), Err(pool));
        assert_eq!(Typed::attempt(&0, &[15, 13], attack), Err(pool));
        assert_eq!(Typed::attempt(&0, &[15, 7], attack), Ok(7));
        assert_eq!(Typed::attempt(&0, &[3], attack), Ok(0));
    }
}
