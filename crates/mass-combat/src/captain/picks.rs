//! A unit's tactic and boon for the round.

use fyrd_tabletop::UnitId;

use super::aid::ROUT;
use super::danger::Threats;
use super::melee::STRAIN;
use super::worth::{CAUTION, Role};
use super::{Best, Mind, suppose};
use crate::{Attack, BEATS, Battle, Boon, Manner, Picks, Probe, Tactic, Target, Test};

/// The chance that a unit not yet fighting makes the attack that it expects to.
const FOLLOWS_THROUGH: f64 = 0.95;
/// The share of the enemy's attacks that comes after the turn of a unit that holds back.
const AFTERWARD: f64 = 0.6;
// Shares of a unit's points.
/// Each Move that a unit on the march can make.
const PACE: f64 = 0.006;
/// Being Defensive against the attacks that nobody foresaw.
const PRUDENCE: f64 = 0.013;
/// A boon that seldom matters, in the case where it does.
const KNACK: f64 = 0.02;
/// The most by which whim raises a tactic's worth, for the captain and for the recruit.
const BLUFF: f64 = 0.01;
const BLUNDER: f64 = 0.6;

/// The chance that the recruit forgets about defense and flanks altogether.
const RASHNESS: f64 = 0.5;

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
    let picks = Outlook::of(battle, id).best(captain, || spread * mind.chance());
    if captain || mind.chance() >= RASHNESS {
        return picks;
    }
    let bold = *mind.whim.pick(&[Tactic::Balanced, Tactic::Aggressive]);
    Picks { tactic: if battle.spec(id).knows(bold) { bold } else { Tactic::Balanced }, ..picks }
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

/// The tactic that a unit picks and the one that it strikes with, and what comes of them.
#[derive(Clone, Copy)]
struct Stance {
    held: Tactic,
    striking: Tactic,
    gain: f64,
    cost: f64,
}

impl Stance {
    fn worth(self) -> f64 {
        self.gain - self.cost
    }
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
        let melee = self.attack.filter(|attack| attack.manner.is_melee());
        let fierce = melee.map_or(Tactic::Balanced, |attack| battle.fiercest(attack).tactic);
        let mut tactic = Best::any();
        let (mut guard, mut open) = (None, None);
        let prudence = PRUDENCE * battle.points(id);
        for each in spec.known_tactics() {
            // Only its guard, its best attack and the speed to get there are worth weighing.
            let hurried = self.moves > 1 && matches!(each, Tactic::Balanced | Tactic::Aggressive);
            let plain = each == Tactic::Balanced && (!adapts || !spec.knows(Tactic::Defensive));
            if !(each == Tactic::Defensive || each == fierce || hurried || plain) {
                continue;
            }
            let stance = self.stance(each, each, boon);
            let guarded = each == Tactic::Defensive;
            tactic.offer(stance, stance.worth() + f64::from(guarded) * prudence + whim());
            guard = guard.or(guarded.then_some(stance));
            open = open.or((each == fierce).then_some(stance));
        }
        if let Some((guard, open)) = guard.zip(open).filter(|_| adapts && self.moves <= 1) {
            let stance = Stance { striking: fierce, gain: open.gain, ..guard };
            let changing = battle.cost_of_changing(id, Picks { tactic: guard.held, boon });
            let risk = AFTERWARD * (open.cost - guard.cost) + CAUTION * changing;
            tactic.offer(stance, stance.worth() - risk + prudence + whim());
        }
        let chosen = tactic.option.expect("every unit knows Balanced");

        let mut best = Best::any();
        for &each in &spec.leader.boons {
            let stance = match Some(each) == boon {
                true => chosen,
                false => self.stance(chosen.held, chosen.striking, Some(each)),
            };
            best.offer(each, stance.worth() + self.knack(each, stance.cost) + whim() / 4.0);
        }
        let tactic = if self.would_slip_away(chosen.held) { Tactic::Skirmish } else { chosen.held };
        Picks { tactic, boon: best.option }
    }

    fn stance(&self, held: Tactic, striking: Tactic, boon: Option<Boon>) -> Stance {
        let cost = CAUTION * self.threats.cost(self.battle, Picks { tactic: held, boon });
        Stance { held, striking, gain: self.gain(Picks { tactic: striking, boon }), cost }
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
