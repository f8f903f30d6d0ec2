//! A unit's tactic and boon for the round.

use fyrd_tabletop::UnitId;

use super::aid::ROUT;
use super::danger::Threats;
use super::melee::{CAUTION, STRAIN};
use super::worth::Role;
use super::{Best, Mind, suppose};
use crate::{Attack, BEATS, Battle, Boon, Manner, Picks, Probe, Tactic, Target, Test};

/// The chance that a unit not yet fighting makes the attack that it expects to.
const FOLLOWS_THROUGH: f64 = 0.9;
/// The share of the enemy's attacks that comes after the turn of a unit that holds back.
const AFTERWARD: f64 = 0.5;
// Shares of a unit's points.
/// Each Move that a unit on the march can make.
const PACE: f64 = 0.012;
/// A boon that seldom matters, in the case where it does.
const KNACK: f64 = 0.02;
/// The most by which whim raises a tactic's worth, for the captain and for the recruit.
const BLUFF: f64 = 0.01;
const BLUNDER: f64 = 0.6;

impl Battle {
    /// The picks that the captain thinks best for a unit that will keep them all round. Call it on
    /// the view of the unit's side.
    pub fn suggested_picks(&self, id: UnitId) -> Picks {
        Outlook::of(self, id).best(false, || 0.0)
    }
}

pub fn choose(battle: &Battle, id: UnitId, mind: &mut Mind) -> Picks {
    let (captain, points) = (mind.is_captain(), battle.points(id));
    let spread = points * if captain { BLUFF } else { BLUNDER };
    Outlook::of(battle, id).best(captain, || spread * mind.chance())
}

/// What a unit expects of the coming round.
struct Outlook<'a> {
    battle: &'a Battle,
    id: UnitId,
    threats: Threats,
    attack: Option<Attack>,
    /// The Moves that it needs, a Charge included, for that attack or else to get on.
    moves: u8,
}

impl Outlook<'_> {
    fn of(battle: &Battle, id: UnitId) -> Outlook<'_> {
        let (unit, role) = (battle.unit(id), battle.role(id));
        let mut quarry = Best::any();
        for enemy in battle.enemies(id).filter(|&e| !unit.is_engaged() || unit.foes.contains(e)) {
            let flanked = role == Role::Fighter && battle.flanks(id, enemy);
            quarry.offer(enemy, 1.5 * f64::from(flanked) - f64::from(battle.distance(id, enemy)));
        }
        let (mut attack, mut moves) = (None, 0);
        if let Some(enemy) = quarry.option {
            let distance = battle.distance(id, enemy);
            let needs = distance.div_ceil(battle.stride(id));
            (attack, moves) = match role {
                _ if unit.is_engaged() => (Some(battle.reflex(id, enemy, Manner::Melee)), 0),
                Role::Shooter(arms) => {
                    let (target, manner) = (Target::Unit(enemy), Manner::Shot);
                    (Some(Attack { attacker: id, target, arms, manner }), 0)
                }
                Role::Helper => (None, 0),
                _ if needs == 0 => (Some(battle.reflex(id, enemy, Manner::Melee)), 0),
                _ if unit.on_wall => (None, 0),
                _ if needs <= 2 => (Some(battle.reflex(id, enemy, Manner::Charge)), needs),
                _ => (None, (needs - 1).min(BEATS)),
            };
        }
        Outlook { battle, id, threats: Threats::to(battle, id, None), attack, moves }
    }

    /// The best tactic under the unit's last boon, and then the best boon under that tactic.
    /// One that `adapts` counts on dropping its guard in its turn, if that pays.
    fn best(&self, adapts: bool, mut whim: impl FnMut() -> f64) -> Picks {
        let Outlook { battle, id, .. } = *self;
        let spec = battle.spec(id);
        let boon = battle.unit(id).picks.boon.or(spec.leader.boons.first().copied());
        let fierce = self.attack.map_or(Tactic::Balanced, |attack| battle.fiercest(attack).tactic);
        let mut tactic = Best::any();
        let (mut guard, mut open) = (None, None);
        for each in spec.known_tactics() {
            // These two do nothing but on a flank, and in breaking off.
            let idle = each == Tactic::Skirmish || (each == Tactic::Pincer && each != fierce);
            if idle {
                continue;
            }
            let picks = Picks { tactic: each, boon };
            let (gain, cost) = (self.gain(picks), CAUTION * self.threats.cost(battle, picks));
            tactic.offer((each, each), gain - cost + whim());
            match each {
                Tactic::Defensive => guard = Some((picks, cost)),
                _ if each == fierce => open = Some((gain, cost)),
                _ => {}
            }
        }
        if let (Some((picks, guarded)), Some((gain, cost))) = (guard, open)
            && adapts
            && self.moves <= 1
        {
            let cost = guarded + AFTERWARD * (cost - guarded);
            let changing = CAUTION * battle.cost_of_changing(id, picks);
            tactic.offer((Tactic::Defensive, fierce), gain - cost - changing + whim());
        }
        let (held, striking) = tactic.option.expect("every unit knows Balanced");
        if self.would_slip_away(held) {
            return Picks { tactic: Tactic::Skirmish, boon: self.best_boon(held, held, whim) };
        }
        Picks { tactic: held, boon: self.best_boon(held, striking, whim) }
    }

    /// Whether the unit wants out of a fight, cannot hide behind its guard, and is the faster.
    fn would_slip_away(&self, otherwise: Tactic) -> bool {
        let Outlook { battle, id, .. } = *self;
        let foes = battle.unit(id).foes;
        otherwise != Tactic::Defensive
            && self.wants_out()
            && battle.spec(id).knows(Tactic::Skirmish)
            && foes.iter().all(|foe| battle.speed(foe) < battle.speed(id))
    }

    fn wants_out(&self) -> bool {
        self.battle.unit(self.id).is_engaged() && self.battle.role(self.id) != Role::Fighter
    }

    fn best_boon(
        &self,
        held: Tactic,
        striking: Tactic,
        mut whim: impl FnMut() -> f64,
    ) -> Option<Boon> {
        let Outlook { battle, id, .. } = *self;
        let mut best = Best::any();
        for &boon in &battle.spec(id).leader.boons {
            let picks = |tactic| Picks { tactic, boon: Some(boon) };
            let cost = CAUTION * self.threats.cost(battle, picks(held));
            let worth = self.gain(picks(striking)) - cost + self.knack(boon, cost);
            best.offer(boon, worth + whim() / 4.0);
        }
        best.option
    }

    /// What the unit's attack or march is worth with `picks`.
    fn gain(&self, picks: Picks) -> f64 {
        let Outlook { battle, id, moves, .. } = *self;
        let points = battle.points(id);
        let strain = f64::from(picks.tactic == Tactic::Aggressive) * STRAIN * points;
        let pace = || (battle.probed_speed(&mut Probe::new(id, picks)) / 10).min(moves.into());
        let worth = match self.attack {
            Some(attack) if battle.unit(id).is_engaged() => battle.stake_with(attack, picks),
            Some(attack) if pace() == i32::from(moves) => {
                FOLLOWS_THROUGH * battle.stake_with(attack, picks)
                    + PACE * points * f64::from(moves)
            }
            _ => PACE * points * f64::from(pace()),
        };
        worth - strain
    }

    /// What a boon is worth apart from attack, defense and speed, to a unit that expects to lose
    /// `cost` points.
    fn knack(&self, boon: Boon, cost: f64) -> f64 {
        let Outlook { battle, id, .. } = *self;
        let (unit, points) = (battle.unit(id), battle.points(id));
        let matters = match boon {
            Boon::Steadfast => {
                let steady = |boon| {
                    let sketch = suppose(battle, id, |unit| unit.picks.boon = boon);
                    sketch.trial(id, Test::Rout).chance()
                };
                return ROUT * points * (steady(Some(boon)) - steady(None));
            }
            Boon::FieldSurgeons => {
                return battle.loss(id, battle.size_modifier(id).max(1).into()).min(cost);
            }
            Boon::SlipAway => self.wants_out(),
            Boon::NoQuarter => unit.foes.iter().any(|foe| battle.unit(foe).routed.is_some()),
            Boon::HardMarchers => unit.fatigue_dc >= 20,
            _ => false,
        };
        f64::from(matters) * KNACK * points
    }
}
