//! Whom to fight hand to hand, and with which tactic.

use fyrd_tabletop::UnitId;
use smallvec::SmallVec;

use super::approach::{Approach, Way};
use super::danger::{Press, Threats};
use super::turn::Actor;
use super::worth::{CAUTION, FUTILE, Role};
use super::{Best, Mind};
use crate::{Action, Attack, BEATS, Choice, Manner, Picks, Place, Tactic, Test};

// Shares of a unit's points.
/// Getting into the fight, for a fighter.
const ZEAL: f64 = 0.14;
/// Giving up its own work for a fight, for a shooter and for a helper.
pub const ENTANGLEMENT: f64 = 0.08;
const TIMIDITY: f64 = 0.25;
/// Pinning an enemy where many friends can flank it.
const BACKING: f64 = 0.2;
/// Going in alone among many enemies, in the first round.
const ISOLATION: f64 = 2.2;
/// The edge that a Charge gives away until the next turn.
const EXPOSURE: f64 = 0.04;
/// The fatigue that Aggressive brings.
pub const STRAIN: f64 = 0.05;

/// How fast the fear of isolation wanes with each round, so that no standoff lasts.
const IMPATIENCE: f64 = 0.75;
/// The share of that fear which a unit has anyway for staying where it is, if that is not among
/// the enemy and if it is.
const STAYING: f64 = 0.45;
const STAYING_AMONG: f64 = 0.9;
/// The blows that a unit of a few troops expects back from an enemy that it takes on alone.
const RIPOSTE: f64 = 0.5;
const FEW_TROOPS: u32 = 20;

/// One way to come to blows this turn.
#[derive(Clone, Copy)]
struct Assault {
    first: Choice,
    target: UnitId,
    picks: Picks,
}

/// Offers the first step of the best assault under the unit's tactic, and of the best under another.
pub fn offer_assaults(actor: &Actor, mind: &mut Mind, best: &mut Best<Choice>) {
    let Actor { battle, id, unit, .. } = *actor;
    let spare_beat = actor.turn.beats == BEATS;
    let may_change = spare_beat && mind.is_captain() && actor.may(Action::ChangeTactics);
    let may_feint = spare_beat && actor.may(Action::Feint);
    let (mut approach, mut company) = (Approach::of(actor), Company::default());
    let (mut kept, mut changed) = (Best::any(), Best::any());

    for target in battle.enemies(id) {
        for Way { manner, step } in approach.ways(target).into_iter().flatten() {
            let (place, attack) = (battle.unit(target).place, battle.reflex(id, target, manner));
            let (stake, urgency) = (battle.stake(attack), actor.posts.urgency(place));
            let optional = !unit.is_engaged() && urgency == 0.0;
            if optional && stake < FUTILE && battle.bite(id, target) < FUTILE {
                break;
            }
            let mut besides = actor.gain_at(place) + urgency;
            if !unit.is_engaged() {
                besides += keenness(actor);
                besides += if mind.is_captain() { company.weigh(actor, target) } else { 0.0 };
            }
            let Attack { arms, .. } = attack;
            let mut blow = Choice::Melee { target, arms };
            if manner == Manner::Charge {
                blow = Choice::Charge { target, arms };
                besides -= cost_of_charging(actor, target, mind);
            }
            let first = step.map_or(blow, Choice::Move);
            let assault = Assault { first, target, picks: unit.picks };
            kept.offer(assault, mind.judge(stake) + besides);

            let picks = battle.fiercest(attack);
            if may_change && step.is_none() && picks != unit.picks {
                let (first, stake) =
                    (Choice::ChangeTactics(picks.tactic), battle.stake_with(attack, picks));
                changed.offer(Assault { first, target, picks }, mind.judge(stake) + besides);
            }
            if may_feint && place == unit.place && battle.guard_chance(target, id) > 0.0 {
                let open = battle.stake_between(attack, unit.picks, Picks::PLAIN);
                let gain = battle.trial(id, Test::Feint(target)).chance() * (open - stake) - FUTILE;
                let feint = Assault { first: Choice::Feint(target), ..assault };
                kept.offer(feint, mind.judge(stake + gain) + besides);
            }
        }
    }

    if let Some((assault, worth)) = kept.found() {
        // A unit that is already fighting loses nothing by striking, however poor its chances.
        best.offer(assault.first, if unit.is_engaged() { worth.max(FUTILE) } else { worth });
    }
    if let Some((assault, worth)) = changed.found().filter(|&(_, worth)| worth > best.worth) {
        let threats = Threats::to(battle, id, Some(assault.target));
        let risk = threats.cost(battle, assault.picks) - threats.cost(battle, unit.picks)
            + battle.cost_of_changing(id, unit.picks);
        let strain = f64::from(assault.picks.tactic == Tactic::Aggressive) * STRAIN * actor.points;
        best.offer(assault.first, worth - CAUTION * risk - strain);
    }
}

/// What it is worth to be locked in a fight, apart from the blow.
fn keenness(actor: &Actor) -> f64 {
    match actor.role {
        Role::Fighter => ZEAL * actor.points,
        Role::Shooter(_) => -ENTANGLEMENT * actor.points,
        Role::Helper => -TIMIDITY * actor.points,
    }
}

fn cost_of_charging(actor: &Actor, target: UnitId, mind: &Mind) -> f64 {
    let Actor { battle, id, unit, .. } = *actor;
    let mut cost = EXPOSURE * actor.points;
    if mind.is_captain() && battle.may_brace(target, id) {
        let brace = battle.reflex(target, id, Manner::Brace);
        cost += CAUTION * battle.stake_between(brace, battle.unit(target).picks, unit.picks);
    }
    cost
}

/// The press at each place asked about so far: many targets share few places.
#[derive(Default)]
struct Company(SmallVec<[(Place, Press); 8]>);

impl Company {
    fn at(&mut self, actor: &Actor, place: Place) -> Press {
        if let Some(&(_, press)) = self.0.iter().find(|(at, _)| *at == place) {
            return press;
        }
        let press = actor.battle.press(actor.id, place);
        self.0.push((place, press));
        press
    }

    /// What the friends and enemies around `target` make of starting a fight with it.
    fn weigh(&mut self, actor: &Actor, target: UnitId) -> f64 {
        let Actor { battle, id, unit, points, .. } = *actor;
        let theirs = battle.unit(target);
        let (here, there) = (self.at(actor, unit.place), self.at(actor, theirs.place));
        let fear = ISOLATION / (1.0 + IMPATIENCE * f64::from(battle.state.round - 1));
        let staying = if unit.place == theirs.place { STAYING_AMONG } else { STAYING };
        let mut worth =
            fear * points * (staying * here.isolation(points) - there.isolation(points));
        if theirs.is_steady() && !theirs.is_engaged() {
            worth += BACKING * battle.points(target) * there.backing(points);
            if unit.living <= FEW_TROOPS {
                let riposte = battle.reflex(target, id, Manner::Melee);
                worth -= RIPOSTE * battle.stake_between(riposte, Picks::PLAIN, Picks::PLAIN);
            }
        }
        worth
    }
}
