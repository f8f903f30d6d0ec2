//! Morale events, and the ways that a unit leaves the field.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId};

use crate::run::Run;
use crate::{Cause, Event, Status, Test};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    /// One Morale event. If it leaves a unit lower and at 0 or less, the unit may disband.
    pub fn shift_morale(&mut self, id: UnitId, change: i32, cause: Cause) {
        let unit = self.unit_mut(id);
        if change == 0 || unit.traits.mindless || !unit.is_present() {
            return;
        }
        unit.morale += change;
        let wavers = change < 0 && unit.morale <= 0;
        self.emit(|_| Event::Morale { unit: id, change, cause });
        if wavers && !self.test(id, Test::Disband, |_, _| {}).passed() {
            // Ruling: those already struck down this round are not saved by the unit's breaking up.
            self.count_as_killed(id);
            self.leave(id, Status::Disbanded);
        }
    }

    fn count_as_killed(&mut self, id: UnitId) {
        let unit = self.unit_mut(id);
        let killed = std::mem::take(&mut unit.casualties).min(unit.living);
        unit.living -= killed;
        unit.wounded = unit.wounded.min(unit.living);
        if killed > 0 {
            self.emit(|_| Event::Losses { unit: id, killed, wounded: 0 });
        }
    }

    pub fn leave(&mut self, id: UnitId, status: Status) {
        self.end_boost(id);
        self.part(id);
        let unit = self.unit_mut(id);
        (unit.status, unit.on_wall, unit.casualties) = (status, false, 0);
        self.emit(|_| Event::Left { unit: id, status });
    }

    /// Ends all of a unit's engagements.
    pub fn part(&mut self, id: UnitId) {
        for foe in std::mem::take(&mut self.unit_mut(id).foes).iter() {
            self.unit_mut(foe).foes.remove(id);
        }
    }
}
