//! Where to go when the work is further off than one turn.

use super::turn::Actor;
use super::worth::{FUTILE, Role};
use super::{Best, Mind, volley};
use crate::{Area, Arms, Attack, Choice, Manner, Picks, Place, StepMap, Target, Zone};

/// What a goal keeps of its worth for each step to it.
const PATIENCE: f64 = 0.7;
/// What marching on an enemy is worth, as a share of a plain attack on it.
const PURSUIT: f64 = 0.3;
/// How much more an enemy draws when a friend is already fighting it.
const PILE_ON: f64 = 3.0;
/// The least that a step toward one's work is worth against its peril, as a share of one's points.
const URGE: f64 = 0.09;
/// A fresh load of Goods, as a share of the points of the unit that gets it.
const FRESH_LOAD: f64 = 0.08;
/// Having a helper at hand, as a share of the points of a friend who is fighting.
const ATTENDANCE: f64 = 0.02;

#[derive(Clone, Copy)]
struct Goal {
    place: Place,
    /// The steps short of it at which the march is over.
    short: u8,
}

/// Offers the next Move toward the best goal, if the unit is not there yet.
pub fn offer_march(actor: &Actor, mind: &mut Mind, best: &mut Best<Choice>) {
    let Actor { battle, id, unit, .. } = *actor;
    let Some((goal, worth)) = best_goal(actor, mind).found() else { return };
    let worth = worth - actor.posts.worth(unit.place);
    if worth <= best.worth {
        return;
    }
    // What it cannot reach, it gets as near to as it can.
    let setup = &battle.setup;
    let steps = match setup.can_stand(battle.spec(id), goal.place) {
        true => battle.steps_to(id, [goal.place]),
        false => battle.steps_to(id, shore(actor, goal.place)),
    };
    // A wall that the enemy holds is a dead end, however near the goal it stands.
    let steps = |place| match steps.from(place) {
        1.. if battle.is_barred(id, place) => StepMap::UNREACHED,
        steps => steps,
    };
    let here = steps(unit.place);
    if here <= goal.short {
        return;
    }
    let peril = |place| if mind.is_captain() { actor.peril(place) } else { 0.0 };
    let (staying, urge) = (peril(unit.place), worth.max(URGE * actor.points));
    let urge = if actor.role == Role::Fighter || goal.short == 0 { urge } else { worth };
    let mut step = Best::above(0.0);
    for place in battle.destinations(id).filter(|&place| steps(place) < here) {
        let gained = (here - steps(place).max(goal.short)).min(2);
        let ground = setup.ground(place);
        let slow = f64::from(ground.ends_movement) / 2.0;
        let cover = f64::from(ground.defense + ground.defense_against_ranged) / 20.0;
        let overshoot = f64::from(goal.short.saturating_sub(steps(place))) / 4.0;
        let progress = f64::from(gained) + cover - slow - overshoot;
        step.offer(place, urge * progress + staying - peril(place));
    }
    if let Some(place) = step.option {
        best.offer(Choice::Move(place), worth);
    }
}

/// The places on the surface in and around the zone of `place`.
fn shore<'a>(actor: &'a Actor, place: Place) -> impl Iterator<Item = Place> + 'a {
    let around = actor.battle.setup.neighbours(place.zone).iter().copied();
    let beneath = actor.battle.setup.can_stand(actor.battle.spec(actor.id), place.zone.into());
    around.filter(move |_| !beneath).chain([place.zone]).map(Place::from)
}

/// The best of the places that the unit has reason to go to, each worth less the further it is.
fn best_goal(actor: &Actor, mind: &mut Mind) -> Best<Goal> {
    let Actor { battle, id, unit, role, .. } = *actor;
    let (map, stride) = (battle.steps_to(id, [unit.place]), battle.stride(id));
    let mut best = Best::above(0.0);
    let mut offer = |place: Place, short: u8, worth: f64| {
        let steps = match map.from(place) {
            // Worth a try only when there is nothing else.
            StepMap::UNREACHED => battle.setup.distance(unit.place, place) + 12,
            steps => steps,
        };
        let moves = steps.saturating_sub(short).div_ceil(stride);
        best.offer(Goal { place, short }, (0..moves).fold(worth, |worth, _| worth * PATIENCE));
    };

    actor.posts.iter().for_each(|post| offer(post.place, 0, post.worth));
    if battle.has_run_out(id) && battle.army(unit.side).reserve > 0 {
        let engines = f64::from(battle.spec(id).gear.catapults.is_some());
        let camp = Zone::new(unit.side, Area::Camp).into();
        offer(camp, 0, (FRESH_LOAD + engines) * actor.points);
    }
    if battle.surplus(id) > 0 && !battle.spec(id).spends_goods() {
        for friend in battle.friends(id).filter(|&friend| battle.is_short(friend)) {
            offer(battle.unit(friend).place, 0, 4.0 * FRESH_LOAD * battle.points(friend));
        }
    }

    match role {
        Role::Fighter => foes(actor, &map, mind, offer),
        Role::Shooter(arms) => marks(actor, arms, mind, offer),
        Role::Helper => followed(actor, offer),
    }
    best
}

/// The enemies that a fighter could close on. Those on a wall it leaves to its side's catapults.
fn foes(actor: &Actor, map: &StepMap, mind: &mut Mind, mut offer: impl FnMut(Place, u8, f64)) {
    let Actor { battle, id, .. } = *actor;
    let engines =
        |friend| battle.unit(friend).is_steady() && battle.spec(friend).gear.catapults.is_some();
    let awaits_breach = !battle.state.walls.is_empty() && battle.friends(id).any(engines);
    for enemy in battle.enemies(id) {
        let (theirs, bite) = (battle.unit(enemy), battle.bite(id, enemy));
        if bite < FUTILE && theirs.on_wall && awaits_breach {
            continue;
        }
        // Those that hide, or cannot be charged, have to be walked up to.
        let open = !theirs.hidden && !battle.setup.ground(theirs.place).no_charge_in;
        let stride = battle.stride(id);
        let short = if open && map.from(theirs.place) <= stride { stride } else { u8::from(open) };
        let draw = if battle.flanks(id, enemy) { PILE_ON } else { 1.0 };
        offer(theirs.place, short, mind.judge(PURSUIT * draw * bite.max(FUTILE / 10.0)));
    }
}

/// The enemies that a shooter could close on: until it has a shot, and then to a good range.
fn marks(actor: &Actor, arms: Arms, mind: &mut Mind, mut offer: impl FnMut(Place, u8, f64)) {
    let Actor { battle, id, role, .. } = *actor;
    let range = battle.spec(id).armament(arms).and_then(|arms| arms.range).unwrap_or(1);
    let good = if arms == Arms::Catapults { range } else { range.min(2) };
    let short = if volley::is_in_place(battle, id, role) { good } else { 0 };
    for enemy in battle.enemies(id) {
        // As if hand to hand, so that the present range takes nothing off.
        let attack =
            Attack { attacker: id, target: Target::Unit(enemy), arms, manner: Manner::Melee };
        let mut worth = battle.stake_between(attack, Picks::PLAIN, Picks::PLAIN);
        if arms == Arms::Catapults && battle.unit(enemy).on_wall {
            worth += battle.points(enemy) / 10.0;
        }
        offer(battle.unit(enemy).place, short, mind.judge(PURSUIT * worth));
    }
}

/// The fighters that a helper could follow.
fn followed(actor: &Actor, mut offer: impl FnMut(Place, u8, f64)) {
    let Actor { battle, id, .. } = *actor;
    let short = u8::from(!battle.spec(id).healing_arts);
    for friend in battle.friends(id).filter(|&friend| battle.role(friend) == Role::Fighter) {
        let theirs = battle.unit(friend);
        let need = if theirs.is_engaged() { ATTENDANCE } else { ATTENDANCE / 5.0 };
        offer(theirs.place, short, need * battle.points(friend));
    }
}
