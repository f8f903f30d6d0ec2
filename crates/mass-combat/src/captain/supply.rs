//! Keeping the shooters and healers in Goods.

use fyrd_tabletop::UnitId;

use super::turn::Actor;
use crate::{Action, Arms, Battle, Choice, STANDARD_LOAD};

/// A unit with Goods for fewer uses than this is short, and one with more can spare the rest.
const FEW_USES: u32 = 2;

impl Battle {
    /// The Goods that a unit's trade takes each time, if it depends on them.
    fn appetite(&self, id: UnitId) -> Option<u32> {
        let spec = self.spec(id);
        let mut missiles = [Arms::Catapults, Arms::Firearms, Arms::Ranged].into_iter();
        match missiles.find(|&arms| spec.armament(arms).is_some()) {
            Some(arms) => Some(spec.ammunition(arms, self.size_modifier(id))),
            None => spec.healing_arts.then_some(1),
        }
    }

    pub(super) fn is_short(&self, id: UnitId) -> bool {
        self.appetite(id).is_some_and(|each| self.unit(id).goods < FEW_USES * each)
    }

    pub(super) fn has_run_out(&self, id: UnitId) -> bool {
        self.appetite(id).is_some_and(|each| self.unit(id).goods < each)
    }

    /// What a unit could hand over: all its Goods if it has no use for them, or else half of them
    /// once it has plenty. Flyers keep theirs to drop.
    pub(super) fn surplus(&self, id: UnitId) -> u32 {
        let goods = self.unit(id).goods;
        match self.appetite(id) {
            None if self.spec(id).spends_goods() => 0,
            None => goods,
            Some(each) if goods / 2 >= FEW_USES * each => goods / 2,
            Some(_) => 0,
        }
    }

    /// The Goods that would bring a unit up to a standard load, as far as it can carry them.
    fn want(&self, id: UnitId) -> u32 {
        let load = STANDARD_LOAD * self.size_modifier(id).max(1);
        load.saturating_sub(self.unit(id).goods).min(self.spare_capacity(id))
    }
}

/// Fills up in Camp, or else shares with a friend who is short.
pub fn restock(actor: &Actor) -> Option<Choice> {
    let Actor { battle, id, unit, .. } = *actor;
    if battle.is_short(id) && actor.may(Action::Resupply) {
        let goods = battle.want(id).min(battle.army(unit.side).reserve);
        return (goods > 0).then_some(Choice::Resupply { goods });
    }
    let surplus = battle.surplus(id);
    if surplus == 0 || !actor.may(Action::Transfer) {
        return None;
    }
    let beside = battle.friends(id).filter(|&to| battle.unit(to).place == unit.place);
    let needy = beside.filter(|&to| battle.is_short(to) && battle.unit(to).is_steady());
    let mut gifts = needy.map(|to| Choice::Transfer { to, goods: surplus.min(battle.want(to)) });
    gifts.find(|&gift| battle.may_aim(id, gift).is_ok())
}
