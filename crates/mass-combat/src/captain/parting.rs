//! Breaking off a fight, and answering an enemy's moves in its turn.

use fyrd_tabletop::UnitId;

use super::melee::ENTANGLEMENT;
use super::turn::Actor;
use super::worth::{CAUTION, FUTILE, Role};
use super::{Best, Mind, suppose, volley};
use crate::{Action, Battle, Choice, Manner, Reaction, Test};

/// Offers to break off a fight: to shoot or help instead, or to escape a foe it cannot hurt.
pub fn offer_escape(actor: &Actor, mind: &mut Mind, best: &mut Best<Choice>) {
    let Actor { battle, id, unit, .. } = *actor;
    if unit.on_wall && actor.role == Role::Fighter || !actor.may(Action::Disengage) {
        return;
    }
    let helpless = unit.foes.iter().all(|foe| battle.bite(id, foe) < FUTILE);
    if actor.role == Role::Fighter && !helpless {
        return;
    }
    let (mut held, mut blows) = (1.0, 0.0);
    for foe in unit.foes.iter() {
        let steady = battle.unit(foe).is_steady();
        let caught = if steady { battle.trial(foe, Test::Contest(id)).chance() } else { 0.0 };
        let parting = battle.reflex(foe, id, Manner::Parting);
        held *= caught;
        blows += caught * battle.stake_between(parting, battle.unit(foe).picks, unit.picks);
    }
    let free = suppose(battle, id, |unit| unit.foes = Default::default());
    let mut deed = Best::above(0.0);
    volley::offer_deeds(&free, id, mind, &mut deed);
    let freedom = deed.worth + ENTANGLEMENT * actor.points;
    // The beats that are left still buy a blow if it fails.
    let gain = (1.0 - held) * (freedom - best.worth) - CAUTION * blows;
    best.offer(Choice::Disengage, best.worth + gain);
}

pub fn reacts(battle: &Battle, id: UnitId, reaction: Reaction) -> bool {
    let mover = battle.turn().unit;
    match reaction {
        // Let go of a steady foe that it cannot hurt, or that keeps it from better work.
        Reaction::Contest => {
            let fights = battle.role(id) == Role::Fighter || battle.unit(id).foes.len() > 1;
            battle.unit(mover).routed.is_some() || (fights && battle.bite(id, mover) >= FUTILE)
        }
        Reaction::Brace | Reaction::Opportunity | Reaction::FreeAttack => true,
    }
}
