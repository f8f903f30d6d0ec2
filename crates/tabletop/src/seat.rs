//! Who plays a side, and the plain loop that plays a battle between computer seats.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::Seeded;
use crate::{Next, Outcome, Ruleset, Sink, Viewer};

/// A rule set's own opponents. `self` is the deciding side's view, never the true battle.
pub trait Opponents: Ruleset {
    /// An easy opponent that makes plausible mistakes.
    fn recruit(&self, whim: &mut Seeded) -> Self::Choice;

    /// A fast, competent expected-value policy.
    fn captain(&self, whim: &mut Seeded) -> Self::Choice;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    Human,
    Random,
    Recruit,
    Captain,
}

impl Seat {
    pub const ALL: [Seat; 4] = [Seat::Human, Seat::Random, Seat::Recruit, Seat::Captain];

    /// The seat's answer to the battle's `decision`th decision, counting from zero. It depends on
    /// nothing but its arguments, so any driver gets the same battle from a seed.
    ///
    /// # Panics
    /// For [`Seat::Human`].
    pub fn decide<R: Opponents>(self, view: &R, seed: u64, decision: u64) -> R::Choice {
        let whim = &mut Seeded::stream(seed, decision);
        match self {
            Seat::Human => panic!("a person's seat was asked to play itself"),
            Seat::Random => {
                let mut choices = Vec::with_capacity(64);
                view.choices(&mut choices);
                choices.retain(|choice| !R::resigns(choice));
                choices.swap_remove(whim.below(choices.len()))
            }
            Seat::Recruit => view.recruit(whim),
            Seat::Captain => view.captain(whim),
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Seat::Human => "human",
            Seat::Random => "random",
            Seat::Recruit => "recruit",
            Seat::Captain => "captain",
        })
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(name: &str) -> Result<Seat, String> {
        let named = |seat: &Seat| seat.to_string().eq_ignore_ascii_case(name.trim());
        Seat::ALL.into_iter().find(named).ok_or_else(|| {
            let names = Seat::ALL.map(|seat| seat.to_string()).join(", ");
            format!("there is no seat \"{name}\"; the seats are {names}")
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub outcome: Outcome,
    pub decisions: u64,
}

/// Plays `battle` to its end, with one computer seat for each side.
///
/// # Panics
/// If a seat is [`Seat::Human`] or makes an illegal choice.
pub fn play<R: Opponents>(
    battle: &mut R,
    seats: &[Seat],
    seed: u64,
    sink: &mut impl Sink<R::Event>,
) -> Played {
    let table = Table { seats, seed, decisions: 0 };
    table.play(battle, &mut Seeded::new(seed), sink, |_, _, _, _| {})
}

/// The seats of a battle in which `decisions` decisions have been made.
pub(crate) struct Table<'a> {
    pub seats: &'a [Seat],
    pub seed: u64,
    pub decisions: u64,
}

impl Table<'_> {
    /// Plays on to the end. `after` hears of each step (no choice) and each choice, once made.
    pub fn play<R: Opponents, S: Sink<R::Event>>(
        mut self,
        battle: &mut R,
        dice: &mut Seeded,
        sink: &mut S,
        mut after: impl FnMut(Option<R::Choice>, &mut S, &R, &Seeded),
    ) -> Played {
        let mut view = battle.clone();
        loop {
            let choice = match battle.next() {
                Next::Over(outcome) => return Played { outcome, decisions: self.decisions },
                Next::Step => {
                    battle.step(dice, sink);
                    None
                }
                Next::Decide(side) => {
                    view.clone_from(battle);
                    view.conceal(Viewer::Side(side));
                    let seat = self.seats[side.index()];
                    let choice = seat.decide(&view, self.seed, self.decisions);
                    if let Err(refusal) = battle.apply(&choice, dice, sink) {
                        panic!("the {seat} chose {choice:?}: {refusal}");
                    }
                    self.decisions += 1;
                    Some(choice)
                }
            };
            after(choice, sink, battle, dice);
        }
    }
}
