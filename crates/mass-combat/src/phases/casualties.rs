//! The Casualties Phase: healing, the save, and what the losses do to Morale.

use fyrd_tabletop::check::Degree;
use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId, UnitSet};
use smallvec::SmallVec;

use crate::run::Run;
use crate::{Boon, Cause, Event, Status, Test};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn casualties_step(&mut self) {
        let present: UnitSet = self.present().collect();
        let tenths: SmallVec<[i32; 64]> =
            present.iter().map(|id| self.resolve_casualties(id)).collect();
        let destroyed: UnitSet = present.iter().filter(|&id| self.unit(id).living == 0).collect();
        destroyed.iter().for_each(|id| self.leave(id, Status::Destroyed));
        for (id, tenths) in present.iter().zip(tenths) {
            let allies = destroyed.iter().filter(|&other| self.allied(id, other)).count();
            self.shift_morale(id, (destroyed.len() - allies) as i32, Cause::EnemyDestroyed);
            self.shift_morale(id, -tenths, Cause::Deaths);
            (0..allies).for_each(|_| self.shift_morale(id, -2, Cause::AllyDestroyed));
        }
        self.report_strength();
        self.next_phase();
    }

    /// Heals, saves and applies a unit's casualties. Returns the tenths of its troops killed.
    pub fn resolve_casualties(&mut self, id: UnitId) -> i32 {
        self.heal(id);
        let (casualties, before) = (self.unit(id).casualties, self.unit(id).living);
        if casualties > 0 {
            let hurt = match self.test(id, Test::Casualties, |_, _| {}) {
                Degree::CriticalSuccess => casualties,
                Degree::Success => casualties / 2,
                Degree::Failure | Degree::CriticalFailure => 0,
            };
            let unit = self.unit_mut(id);
            let killed = (casualties - hurt).min(before);
            unit.living -= killed;
            let wounded = hurt.min(unit.living.saturating_sub(unit.wounded));
            (unit.wounded, unit.casualties) = ((unit.wounded + hurt).min(unit.living), 0);
            self.emit(|_| Event::Losses { unit: id, killed, wounded });
        }
        self.share_losses(id);
        (10 * u64::from(before - self.unit(id).living) / u64::from(before)) as i32
    }

    /// Ruling: Field Surgeons come first, then Healing Arts, so that the most Healing Magic is left
    /// for the wounded.
    fn heal(&mut self, id: UnitId) {
        let unit = self.unit_mut(id);
        let magic = std::mem::take(&mut unit.healing);
        let mut points = magic + std::mem::take(&mut unit.first_aid);
        let (taken, mut left) = (unit.casualties, unit.casualties);
        let mut surgeons = self.probe(id);
        if left > 0 && surgeons.is(Boon::FieldSurgeons) {
            left = left.saturating_sub(self.size_modifier(id).max(1));
        }
        self.give_away(surgeons);
        let mut dice = Vec::new();
        while left > 0 && points > 0 {
            // As many dice at once as must be spent however well they roll.
            let count = left.div_ceil(4).min(points);
            let pool = self.pool(id, "Healing", count, 4);
            (left, points) = (left.saturating_sub(pool.total), points - count);
            dice.push(pool);
        }
        let unit = self.unit_mut(id);
        let wounded = points.min(magic).min(unit.wounded);
        (unit.casualties, unit.wounded) = (left, unit.wounded - wounded);
        if left < taken || wounded > 0 {
            self.emit(|_| Event::Healed { unit: id, casualties: taken - left, wounded, dice });
        }
    }
}
