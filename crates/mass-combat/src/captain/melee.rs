//! Whom to fight hand to hand, how to get at them, and when to break off.

use fyrd_tabletop::UnitId;
use smallvec::SmallVec;

use super::danger::Threats;
use super::turn::Actor;
use super::worth::Role;
use super::{Best, Mind, suppose, volley};
use crate::{
    Action, Attack, BEATS, Battle, Choice, Manner, Picks, Place, Reaction, Tactic, Target, Test,
};

// All but the last two are shares of a unit's points.
/// Starting a fight, which lets friends flank. It grows by the round, so that no standoff lasts.
const ZEAL: f64 = 0.06;
/// Going in alone among many enemies.
const ISOLATION: f64 = 1.2;
/// Stopping an enemy from shooting or helping.
const SILENCING: f64 = 0.03;
/// Giving up one's own shooting or helping.
const ENTANGLEMENT: f64 = 0.1;
/// The edge that a Charge gives away until the next turn.
const EXPOSURE: f64 = 0.01;
/// The fatigue that Aggressive brings.
pub const STRAIN: f64 = 0.04;
/// What the enemy's attacks weigh against one's own.
pub const CAUTION: f64 = 0.85;
/// The stake below which an attack is as good as harmless.
pub const FUTILE: f64 = 0.3;

/// One way to come to blows this turn.
#[derive(Clone, Copy)]
struct Assault {
    first: Choice,
    target: UnitId,
    picks: Picks,
}

/// Offers the first step of the best assault with the unit's tactic, and of the best after changing it.
pub fn offer_assaults(actor: &Actor, mind: &mut Mind, best: &mut Best<Choice>) {
    let Actor { battle, id, unit, .. } = *actor;
    let spare_beat = actor.turn.beats == BEATS;
    let may_change = spare_beat && mind.is_captain() && actor.may(Action::ChangeTactics);
    let may_feint = spare_beat && actor.may(Action::Feint);
    let mut approach = Approach { actor, steps: None, may_move: actor.may(Action::Move) };
    let mut odds = SmallVec::<[(Place, f64); 8]>::new();
    let (mut kept, mut changed) = (Best::any(), Best::any());

    for target in battle.enemies(id) {
        if unit.is_engaged() && !unit.foes.contains(target) {
            continue;
        }
        let ways = approach.ways(target);
        if ways.iter().all(Option::is_none) {
            continue;
        }
        let place = battle.unit(target).place;
        let mut ground = actor.gain_at(place) + actor.posts.urgency(place);
        if !unit.is_engaged() {
            if battle.bite(id, target) < FUTILE && actor.posts.urgency(place) == 0.0 {
                continue;
            }
            ground += engaging(actor, target);
            if mind.is_captain() {
                let known = odds.iter().find(|(at, _)| *at == place).map(|&(_, odds)| odds);
                let against = known.unwrap_or_else(|| {
                    odds.push((place, battle.press(id, place).odds_against(actor.points)));
                    odds[odds.len() - 1].1
                });
                ground -= ISOLATION * actor.points * against * against;
            }
        }
        let arms = battle.reflex(id, target, Manner::Melee).arms;
        for (manner, step) in ways.into_iter().flatten() {
            let attack = Attack { attacker: id, target: Target::Unit(target), arms, manner };
            let (blow, toll) = match manner {
                Manner::Charge => (Choice::Charge { target, arms }, charging(actor, target, mind)),
                _ => (Choice::Melee { target, arms }, 0.0),
            };
            let first = step.map_or(blow, Choice::Move);
            let assault = Assault { first, target, picks: unit.picks };
            let stake = battle.stake(attack);
            kept.offer(assault, mind.judge(stake) + ground - toll);
            if step.is_some() {
                continue;
            }
            let picks = battle.fiercest(attack);
            if may_change && picks != unit.picks {
                let first = Choice::ChangeTactics(picks.tactic);
                let stake = mind.judge(battle.stake_with(attack, picks));
                changed.offer(Assault { first, picks, ..assault }, stake + ground - toll);
            }
            if may_feint && manner == Manner::Melee && battle.guard_chance(target, id) > 0.0 {
                let open = battle.stake_between(attack, unit.picks, Picks::PLAIN);
                let gain = battle.trial(id, Test::Feint(target)).chance() * (open - stake);
                let feint = Assault { first: Choice::Feint(target), ..assault };
                kept.offer(feint, mind.judge(stake + gain) + ground - FUTILE);
            }
        }
    }

    if let Some((assault, worth)) = kept.found() {
        best.offer(assault.first, worth.max(floor(actor)));
    }
    if let Some((assault, worth)) = changed.found().filter(|&(_, worth)| worth > best.worth) {
        let threats = Threats::to(battle, id, Some(assault.target));
        let risk = threats.cost(battle, assault.picks) - threats.cost(battle, unit.picks)
            + battle.cost_of_changing(id, unit.picks);
        let strain = f64::from(assault.picks.tactic == Tactic::Aggressive) * STRAIN * actor.points;
        best.offer(assault.first, worth - CAUTION * risk - strain);
    }
}

/// A unit that is already fighting loses nothing by striking, however poor its chances.
fn floor(actor: &Actor) -> f64 {
    if actor.unit.is_engaged() { FUTILE } else { f64::NEG_INFINITY }
}

/// What it is worth to be locked in a fight with `target`, apart from the blow.
fn engaging(actor: &Actor, target: UnitId) -> f64 {
    let battle = actor.battle;
    let busy = !battle.unit(target).is_engaged() && battle.role(target) != Role::Fighter;
    let zeal = match actor.role {
        Role::Fighter => ZEAL * f64::from(battle.state.round),
        _ => -ENTANGLEMENT,
    };
    zeal * actor.points + f64::from(busy) * SILENCING * battle.points(target)
}

/// What a Charge at `target` costs the charger.
fn charging(actor: &Actor, target: UnitId, mind: &Mind) -> f64 {
    let Actor { battle, id, unit, .. } = *actor;
    let mut toll = EXPOSURE * actor.points;
    if mind.is_captain() && battle.may_brace(target, id) {
        let brace = battle.reflex(target, id, Manner::Brace);
        toll += CAUTION * battle.stake_between(brace, battle.unit(target).picks, unit.picks);
    }
    toll
}

struct Approach<'a> {
    actor: &'a Actor<'a>,
    may_move: bool,
    /// Where one Move leads, once that is needed.
    steps: Option<SmallVec<[Place; 16]>>,
}

impl Approach<'_> {
    /// The manners in which the unit can strike `target` this turn, each with the Move it needs.
    fn ways(&mut self, target: UnitId) -> [Option<(Manner, Option<Place>)>; 2] {
        let Actor { battle, id, unit, turn, .. } = *self.actor;
        let (place, stride) = (battle.unit(target).place, battle.stride(id));
        let distance = battle.distance(id, target);
        let moves = if !self.may_move { 0 } else { 1 + u8::from(turn.beats == BEATS) };
        if distance > moves * stride || battle.may_target(id, target).is_err() {
            return [None, None];
        }
        if place == unit.place {
            return [Some((Manner::Melee, None)), None];
        }
        let charge = battle.charge_route(id, place).is_ok().then_some((Manner::Charge, None));
        if moves < 2 {
            return [charge, None];
        }
        if battle.route(id, place).is_ok() {
            return [charge, Some((Manner::Melee, Some(place)))];
        }
        // Only a guess that the Charge will be open from there: it is checked after the Move.
        let setup = &battle.setup;
        let two_moves = battle.speed(id) / 10 > i32::from(turn.moves) + 1;
        if !two_moves
            || setup.ground(place).no_charge_in
            || !setup.can_stand(battle.spec(id), place)
        {
            return [None, None];
        }
        let springboard = |&&step: &&Place| {
            let ground = setup.ground(step);
            let reach = if step.layer == place.layer { stride } else { 1 };
            setup.distance(step, place) <= reach
                && !(ground.ends_movement || ground.no_charge_out || battle.is_walled(step.zone))
        };
        let steps = self.steps.get_or_insert_with(|| battle.destinations(id).collect());
        let step = steps.iter().filter(springboard).min_by_key(|&&at| setup.distance(at, place));
        [step.map(|&step| (Manner::Charge, Some(step))), None]
    }
}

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
