//! The Rout Phase, and the reckoning at the end of a round.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{SideSet, Sink};

use crate::run::Run;
use crate::{Area, Cause, Decision, Event, Hold, Intel, Picks, Place, Subject, Test, Zone};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn rout_step(&mut self) {
        if std::mem::replace(&mut self.state.opened, true) {
            return self.next_phase();
        }
        self.make_rout_saves();
        if !self.scenario().strategic {
            self.sack_camps();
            self.hold_objectives();
        }
        self.report_strength();
        self.judge_the_round();
        if self.state.outcome.is_none() {
            let standing: SideSet = self.standing_sides().collect();
            self.ask_all(standing.iter().map(Decision::Stand));
        }
    }

    fn make_rout_saves(&mut self) {
        let round = self.state.round;
        for id in self.ids() {
            if !self.unit(id).is_steady() {
                continue;
            }
            let degree = self.test(id, Test::Rout, |unit, degree| {
                unit.routed = (!degree.passed()).then_some(round);
            });
            if !degree.passed() {
                let unit = self.unit_mut(id);
                (unit.picks, unit.intel) = (Picks::PLAIN, Intel::open(Picks::PLAIN));
                self.emit(|_| Event::Veiled { unit: id, subject: Subject::Boon });
                self.emit(|_| Event::Picked {
                    unit: id,
                    picks: Picks::PLAIN,
                    audience: SideSet::ALL,
                });
            }
        }
    }

    /// The alliance that has an unrouted unit at `place`, if no other has any unit there.
    fn holder_of(&self, place: Place) -> SideSet {
        let mut there = self.present().filter(|&id| self.unit(id).place == place);
        let steady = there.clone().find(|&id| self.unit(id).is_steady());
        let alone = steady.filter(|&holder| there.all(|other| self.allied(holder, other)));
        alone.map_or(SideSet::NONE, |holder| self.allies_of(holder))
    }

    fn sack_camps(&mut self) {
        for side in self.standing_sides().collect::<SideSet>().iter() {
            if self.army(side).reserve == 0 {
                continue;
            }
            let holder = self.holder_of(Zone::new(side, Area::Camp).into());
            if !holder.is_empty() && !holder.contains(side) {
                self.armies[side.index()].reserve = 0;
                self.emit(|_| Event::ReserveLost { side });
            }
        }
    }

    /// Ruling: an alliance holds an objective as one, all its units get the Morale, and the rounds
    /// toward victory must run unbroken.
    fn hold_objectives(&mut self) {
        for objective in 0..self.state.holds.len() {
            let crate::Objective { place, morale, .. } = self.scenario().objectives[objective];
            let (before, by) = (self.state.holds[objective], self.holder_of(place));
            let kept = if by == before.by { before.rounds } else { 0 };
            let hold = Hold { by, rounds: if by.is_empty() { 0 } else { kept + 1 } };
            self.state.holds[objective] = hold;
            if hold != before {
                self.emit(|_| Event::Held { objective, hold });
            }
            for id in self.ids() {
                if by.contains(self.unit(id).side) {
                    self.shift_morale(id, morale, Cause::Objective);
                }
            }
        }
    }
}
