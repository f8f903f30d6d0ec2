//! What the enemy can do to a unit.

use fyrd_tabletop::UnitId;
use smallvec::SmallVec;

use super::Best;
use super::worth::Role;
use crate::{Attack, Battle, Manner, Picks, Place, Tactic, Target, Test};

/// How many times its even share of the free fighters and of the shooters a unit should expect.
const FIGHTERS_DRAWN: f64 = 0.55;
const SHOOTERS_DRAWN: f64 = 1.3;
/// What a fighter that needs a Move before it can strike counts for.
const FAR_OFF: f64 = 0.55;
/// What a friend counts for that is already fighting there, and one that has had its turn.
const BUSY_FRIEND: f64 = 1.5;
const SPENT_FRIEND: f64 = 0.6;
/// The foes weighed one by one. Any more are taken to be like them.
const FOES_WEIGHED: usize = 3;

/// The attacks that may yet fall on a unit this round, each with how many like it to expect.
pub struct Threats(SmallVec<[(Attack, f64); 6]>);

impl Threats {
    /// The threats to `id` where it stands or, given a `quarry`, once it has engaged that.
    pub fn to(battle: &Battle, id: UnitId, quarry: Option<UnitId>) -> Threats {
        let unit = battle.unit(id);
        let place = quarry.map_or(unit.place, |quarry| battle.unit(quarry).place);
        let to_act = |&other: &UnitId| battle.unit(other).is_steady() && !battle.unit(other).acted;
        let mut threats = SmallVec::new();

        let foes = unit.foes.iter().chain(quarry.filter(|&new| !unit.foes.contains(new)));
        let count = foes.clone().filter(to_act).count();
        for foe in foes.filter(to_act).take(FOES_WEIGHED) {
            let others = battle.unit(foe).foes;
            let choices = others.len() + usize::from(!others.contains(id));
            let weight = count as f64 / (count.min(FOES_WEIGHED) * choices) as f64;
            threats.push((battle.reflex(foe, id, Manner::Melee), weight));
        }

        let (mut fighter, mut shooter) = (Best::any(), Best::any());
        let (mut fighters, mut shooters, mut company) = (0.0, 0.0, 0.0);
        for other in battle.present().filter(|&other| other != id && Some(other) != quarry) {
            let theirs = battle.unit(other);
            let distance = battle.setup.distance(theirs.place, place);
            if battle.allied(id, other) {
                company += f64::from(distance <= 1);
            } else if theirs.is_engaged() || !to_act(&other) {
                continue;
            } else if let Role::Shooter(arms) = battle.role(other) {
                if battle.carries(other, arms, place).is_ok() {
                    shooters += 1.0;
                    shooter.offer((other, arms), battle.points(other));
                }
            } else {
                let reach = battle.reach(other, place, distance);
                fighters += reach;
                fighter.offer(other, reach * battle.points(other));
            }
        }
        // Once it is engaged, those that join in can flank it whatever its tactic.
        let alone = quarry.is_none() && !unit.is_engaged();
        if let Some(other) = fighter.option.filter(|_| alone && fighters > 0.0) {
            let weight = FIGHTERS_DRAWN * fighters / (1.0 + company);
            threats.push((battle.reflex(other, id, Manner::Charge), weight));
        }
        if let Some((attacker, arms)) = shooter.option {
            let shot = Attack { attacker, target: Target::Unit(id), arms, manner: Manner::Shot };
            threats.push((shot, (SHOOTERS_DRAWN / (1.0 + company)).min(1.0) * shooters));
        }
        Threats(threats)
    }

    /// What they are expected to cost a unit with `picks`.
    pub fn cost(&self, battle: &Battle, picks: Picks) -> f64 {
        let cost = |&(attack, weight): &(Attack, f64)| {
            weight * battle.stake_between(attack, battle.fiercest(attack), picks)
        };
        self.0.iter().map(cost).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Battle {
    /// The picks that the attacker would do best to strike with, taking its boon as last seen.
    pub(super) fn fiercest(&self, attack: Attack) -> Picks {
        let (id, spec) = (attack.attacker, self.spec(attack.attacker));
        let picks = self.unit(id).picks;
        let tactic = match attack.target {
            _ if !attack.manner.is_melee() => picks.tactic,
            Target::Unit(target) if spec.knows(Tactic::Pincer) && self.flanks(id, target) => {
                Tactic::Pincer
            }
            _ if spec.knows(Tactic::Aggressive) => Tactic::Aggressive,
            _ => Tactic::Balanced,
        };
        Picks { tactic, ..picks }
    }

    /// 1 if `id` could strike at `place` at once, less if after a Move, and otherwise 0.
    fn reach(&self, id: UnitId, place: Place, distance: u8) -> f64 {
        let stride = self.stride(id);
        match distance {
            _ if distance > 2 * stride || !self.setup.can_stand(self.spec(id), place) => 0.0,
            _ if distance > stride => FAR_OFF,
            _ => 1.0,
        }
    }

    /// The points of the enemies and friends of `id` that could soon fight at `place`.
    pub(super) fn press(&self, id: UnitId, place: Place) -> Press {
        let (mut press, allies) = (Press::default(), self.allies_of(id));
        for (other, unit) in self.ids().zip(&self.units) {
            if other == id || !unit.is_steady() || unit.on_wall {
                continue;
            }
            let distance = self.setup.distance(unit.place, place);
            let friend = allies.contains(unit.side);
            let readiness = match (unit.is_engaged(), friend) {
                (true, true) if distance <= 1 => BUSY_FRIEND,
                (true, _) => continue,
                (false, true) if unit.acted => SPENT_FRIEND * self.reach(other, place, distance),

                (false, _) => self.reach(other, place, distance),
            };
            if readiness > 0.0 && self.role(other) == Role::Fighter {
                let tally = if friend { &mut press.friendly } else { &mut press.hostile };
                *tally += readiness * self.points(other);
            }
        }
        press
    }

    /// What the opportunity attacks would cost `id` if it changed tactics while it had `picks`.
    pub(super) fn cost_of_changing(&self, id: UnitId, picks: Picks) -> f64 {
        let able = self.unit(id).foes.iter().filter(|&foe| self.unit(foe).can_react());
        let count = able.clone().count();
        if count == 0 {
            return 0.0;
        }
        let orderly = self.trial(id, Test::ChangeTactics(count as u8)).chance();
        let cost = |foe| {
            let attack = self.reflex(foe, id, Manner::Opportunity { halved: false });
            self.stake_between(attack, self.unit(foe).picks, picks)
        };
        // Good order spares about half.
        able.map(cost).sum::<f64>() * (1.0 - orderly / 2.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Press {
    hostile: f64,
    friendly: f64,
}

impl Press {
    /// From 0 with no enemy about, toward 1 when a unit of `points` would face them all alone.
    pub fn isolation(self, points: f64) -> f64 {
        let odds = self.hostile / (self.hostile + self.friendly + points);
        odds * odds
    }

    /// From 0 with no friend about, toward 1 when many could join a unit of `points`.
    pub fn backing(self, points: f64) -> f64 {
        self.friendly / (self.friendly + points)
    }
}
