//! The recruit and the captain. They weigh each option in muster points, by odds that the rules
//! work out, and keep no memory: every decision is made afresh from the deciding side's view.
//!
//! The weights are judgments, not rules. Most were tuned by matches of the captain against itself.
//! Only sums, products and quotients of floats are used, so a seed gives the same choices on every
//! platform. No decision does more than a bounded amount of work for each unit on the field.

mod aid;
mod approach;
mod command;
mod danger;
mod march;
mod melee;
mod parting;
mod picks;
mod posts;
mod strategic;
mod supply;
mod turn;
mod volley;
mod worth;

use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Opponents, UnitId};

use crate::{Battle, Choice, Decision};

/// How far each rank misjudges what an option is worth, either way, as a share of it.
const CAPTAIN_WHIM: f64 = 0.03;
const RECRUIT_WHIM: f64 = 0.9;

impl Opponents for Battle {
    fn recruit(&self, whim: &mut Seeded) -> Choice {
        Mind { rank: Rank::Recruit, whim }.decide(self)
    }

    fn captain(&self, whim: &mut Seeded) -> Choice {
        Mind { rank: Rank::Captain, whim }.decide(self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rank {
    /// Misjudges targets and tactics, moves units in any order, and overlooks the finer points:
    /// analysis, changing tactics in a turn, braced pikes and being outnumbered.
    Recruit,
    Captain,
}

struct Mind<'a> {
    rank: Rank,
    whim: &'a mut Seeded,
}

impl Mind<'_> {
    fn decide(&mut self, battle: &Battle) -> Choice {
        match battle.decision().expect("a side has to decide") {
            Decision::Deploy(side) => command::deploy(battle, side),
            Decision::Pick(id) => Choice::Pick(picks::choose(battle, id, self)),
            Decision::Declare(side) => strategic::declare(battle, side, self),
            Decision::Activate(side) => Choice::Activate(command::next_unit(battle, side, self)),
            Decision::Act(id) if battle.scenario().strategic => strategic::strike(battle, id, self),
            Decision::Act(id) => turn::act(battle, id, self),
            Decision::React(id, reaction) => Choice::React(parting::reacts(battle, id, reaction)),
            Decision::Stand(side) if command::is_hopeless(battle, side) => Choice::Concede,
            Decision::Stand(_) => Choice::FightOn,
        }
    }

    fn is_captain(&self) -> bool {
        self.rank == Rank::Captain
    }

    /// From 0 up to 1.
    fn chance(&mut self) -> f64 {
        self.whim.below(1 << 20) as f64 / f64::from(1 << 20)
    }

    /// `worth` as this mind sees it. The captain's slight error only breaks ties.
    fn judge(&mut self, worth: f64) -> f64 {
        let spread = if self.is_captain() { CAPTAIN_WHIM } else { RECRUIT_WHIM };
        worth * (1.0 + spread * (2.0 * self.chance() - 1.0))
    }
}

/// The best of the options offered so far, of those worth more than a floor.
#[derive(Clone, Copy)]
struct Best<T> {
    option: Option<T>,
    worth: f64,
}

impl<T> Best<T> {
    fn above(floor: f64) -> Best<T> {
        Best { option: None, worth: floor }
    }

    fn any() -> Best<T> {
        Best::above(f64::NEG_INFINITY)
    }

    fn offer(&mut self, option: T, worth: f64) {
        if worth > self.worth {
            *self = Best { option: Some(option), worth };
        }
    }

    fn found(self) -> Option<(T, f64)> {
        self.option.map(|option| (option, self.worth))
    }
}

/// A copy of the battle in which to try out a change to one unit.
fn suppose(battle: &Battle, id: UnitId, change: impl FnOnce(&mut crate::Unit)) -> Battle {
    let mut sketch = battle.clone();
    change(sketch.unit_mut(id));
    sketch
}
