//! What a unit can do from a distance: shoot, bombard, batter or help.

use fyrd_tabletop::UnitId;

use super::turn::Actor;
use super::worth::Role;
use super::{Best, Mind, aid, suppose};
use crate::{Action, Arms, Attack, Battle, Choice, Manner, Target, Zone};

/// What a volley's ammunition is worth, in points, to a unit that has only that one left.
const LAST_VOLLEY: f64 = 0.5;
/// What a Move before the deed must gain, in points, to be worth the beat.
const STEP: f64 = 0.3;

/// Offers every deed that `id`, whose turn it is, could do from where it stands with two beats.
pub fn offer_deeds(battle: &Battle, id: UnitId, mind: &mut Mind, best: &mut Best<Choice>) {
    let turn = crate::Turn::new(id);
    let may = |action| battle.may_begin(&turn, action).is_ok();
    let thrift = |arms| LAST_VOLLEY / f64::from(battle.volleys(id, arms).max(1));
    let spec = battle.spec(id);
    if may(Action::Shoot) {
        for arms in spec.arms().filter(|&arms| arms != Arms::Melee) {
            for target in battle.enemies(id) {
                let choice = Choice::Shoot { target, arms };
                if battle.may_aim(id, choice).is_ok() {
                    let target = Target::Unit(target);
                    let attack = Attack { attacker: id, target, arms, manner: Manner::Shot };
                    best.offer(choice, mind.judge(battle.stake(attack) - thrift(arms)));
                }
            }
        }
    }
    if spec.gear.catapults.is_some() && may(Action::Bombard) {
        let batters = battle.state.walls.iter().map(|wall| Choice::Batter(wall.zone));
        let choices = batters.chain(Zone::all(battle.setup.sides()).map(Choice::Bombard));
        for choice in choices.filter(|&choice| battle.may_aim(id, choice).is_ok()) {
            let stake = match choice {
                Choice::Bombard(zone) => blind_stake(battle, id, zone),
                _ => battle.attack_of(id, &choice).map_or(0.0, |attack| battle.stake(attack)),
            };
            best.offer(choice, mind.judge(stake - thrift(Arms::Catapults)));
        }
    }
    if spec.healing_arts || !spec.abilities.is_empty() {
        aid::offer_aid(battle, &turn, mind, best);
    }
}

/// The mean over the units that the stones may fall on, with friends counting against it.
fn blind_stake(battle: &Battle, id: UnitId, zone: Zone) -> f64 {
    let (mut sum, mut count) = (0.0, 0.0);
    for attack in battle.stones_fall_on(id, zone) {
        let friendly = matches!(attack.target, Target::Unit(under) if battle.allied(id, under));
        sum += battle.stake(attack) * if friendly { -1.0 } else { 1.0 };
        count += 1.0;
    }
    sum / count
}

/// Offers each Move that leads to a deed in the same turn.
pub fn offer_vantages(actor: &Actor, mind: &mut Mind, best: &mut Best<Choice>) {
    let Actor { battle, id, .. } = *actor;
    let mut sketch = suppose(battle, id, |unit| unit.on_wall = false);
    let here = actor.peril(actor.unit.place);
    for place in battle.destinations(id) {
        sketch.unit_mut(id).place = place;
        let mut deed = Best::above(0.0);
        offer_deeds(&sketch, id, mind, &mut deed);
        if deed.option.is_some() {
            let risk = (actor.peril(place) - here).min(deed.worth / 2.0);
            best.offer(Choice::Move(place), deed.worth + actor.gain_at(place) - risk - STEP);
        }
    }
}

/// Offers a shooter or helper a last Move, to a safer place from which it can still do its work.
pub fn offer_shelter(actor: &Actor, best: &mut Best<Choice>) {
    let Actor { battle, id, .. } = *actor;
    if actor.role == Role::Fighter || !actor.may(Action::Move) {
        return;
    }
    let here = actor.peril(actor.unit.place);
    if here < STEP {
        return;
    }
    let mut sketch = suppose(battle, id, |unit| unit.on_wall = false);
    for place in battle.destinations(id) {
        let gain = here - actor.peril(place) + actor.gain_at(place) - STEP;
        sketch.unit_mut(id).place = place;
        if gain > best.worth && is_in_place(&sketch, id, actor.role) {
            best.offer(Choice::Move(place), gain);
        }
    }
}

/// Whether a shooter has something to shoot at where it stands, or a helper someone to help.
pub fn is_in_place(battle: &Battle, id: UnitId, role: Role) -> bool {
    let may = |choice| battle.may_aim(id, choice).is_ok();
    let place = battle.unit(id).place;
    match role {
        Role::Fighter => false,
        Role::Shooter(arms) => battle.enemies(id).any(|target| may(Choice::Shoot { target, arms })),
        Role::Helper => battle.friends(id).any(|friend| {
            let friend = battle.unit(friend);
            friend.is_engaged() && battle.setup.distance(friend.place, place) <= 1
        }),
    }
}
