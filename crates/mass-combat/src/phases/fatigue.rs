//! The Fatigue Phase.

use fyrd_tabletop::Sink;
use fyrd_tabletop::check::Degree;
use fyrd_tabletop::dice::Dice;

use crate::run::Run;
use crate::{Event, Test};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn fatigue_step(&mut self) {
        for id in self.ids() {
            if !self.unit(id).is_present() || self.unit(id).traits.undead {
                continue;
            }
            self.test(id, Test::Fatigue, |unit, degree| match degree {
                Degree::CriticalSuccess => unit.fatigue_dc = (unit.fatigue_dc - 5).max(0),
                Degree::Success => unit.fatigue_dc += 5,
                Degree::Failure | Degree::CriticalFailure => {
                    (unit.fatigue, unit.fatigue_dc) = (unit.fatigue + 1, 0);
                }
            });
        }
        self.next_phase();
    }
}
