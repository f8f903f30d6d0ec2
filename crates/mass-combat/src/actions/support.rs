//! Rest, supply, and the abilities that help an ally.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId};

use crate::run::Run;
use crate::{Aid, Area, Boost, Cause, Event, UnitSpec, Zone};

impl Aid {
    /// The bonus or the healing points that a unit with size modifier `size` gives.
    pub fn amount(self, giver: &UnitSpec, size: u32) -> u32 {
        match self {
            Aid::EnchantedDefenses => giver.level as u32,
            Aid::InspireCourage => giver.spell_rank() as u32,
            Aid::HealingMagic => (1 + size) * giver.spell_rank() as u32,
            Aid::HealingArts => size.max(1),
        }
    }
}

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn rest(&mut self, id: UnitId) {
        let unit = self.unit_mut(id);
        (unit.resting, unit.fatigue_dc) = (true, (unit.fatigue_dc - 5).max(0));
        let in_camp = unit.place == Zone::new(unit.side, Area::Camp).into();
        self.turn_mut().free_resupply = in_camp;
        self.emit(|_| Event::Rested { unit: id });
        self.shift_morale(id, 1, Cause::Rest);
    }

    /// Gives `unit` Goods from another unit, or from its army's reserve.
    pub(super) fn supply(&mut self, unit: UnitId, from: Option<UnitId>, goods: u32) {
        let side = self.unit(unit).side;
        match from {
            Some(giver) => self.unit_mut(giver).goods -= goods,
            None => self.armies[side.index()].reserve -= goods,
        }
        self.unit_mut(unit).goods += goods;
        self.turn_mut().free_resupply = false;
        self.emit(|battle| Event::Supplied {
            unit,
            from,
            goods,
            reserve: battle.army(side).reserve,
        });
    }

    pub(super) fn support(&mut self, id: UnitId, target: UnitId, aid: Aid) {
        match aid {
            Aid::HealingArts => self.unit_mut(id).goods -= 1,
            Aid::HealingMagic => {}
            _ => self.unit_mut(id).boost = Some(Boost { aid, target }),
        }
        self.grant(id, target, aid, aid.amount(self.spec(id), self.size_modifier(id)));
    }

    pub fn grant(&mut self, giver: UnitId, target: UnitId, aid: Aid, amount: u32) {
        receive(self.unit_mut(target), aid, amount);
        self.emit(|_| Event::Supported { unit: giver, target, aid, amount });
    }

    /// Ends the bonus that `id` keeps up, leaving its target with the best that others give.
    pub fn end_boost(&mut self, id: UnitId) {
        let Some(Boost { target, .. }) = self.unit_mut(id).boost.take() else { return };
        let unit = self.unit_mut(target);
        (unit.ward, unit.courage) = (0, 0);
        for giver in self.ids() {
            if let Some(Boost { aid, .. }) = self.unit(giver).boost.filter(|b| b.target == target) {
                let amount = aid.amount(self.spec(giver), self.size_modifier(giver));
                receive(self.unit_mut(target), aid, amount);
            }
        }
    }
}

/// Ruling: healing points from several givers add up.
fn receive(unit: &mut crate::Unit, aid: Aid, amount: u32) {
    match aid {
        Aid::EnchantedDefenses => unit.ward = unit.ward.max(amount as i32),
        Aid::InspireCourage => unit.courage = unit.courage.max(amount as i32),
        Aid::HealingMagic => unit.healing += amount,
        Aid::HealingArts => unit.first_aid += amount,
    }
}
