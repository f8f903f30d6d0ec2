//! What casualties and attacks are worth, in muster points, and what each unit is for.

use fyrd_tabletop::{UnitId, Viewer};

use crate::{Ability, Aid, Arms, Attack, Battle, Manner, Phase, Picks, Subject, Tactic, Target};

/// What the enemy's attacks weigh against one's own.
pub const CAUTION: f64 = 0.6;
/// The stake below which an attack is as good as harmless.
pub const FUTILE: f64 = 0.3;
/// What silencing a unit is worth beyond its strength, as a share of its points.
const FINISH: f64 = 0.35;
/// What losses count for in a routed unit, which may never fight again anyway.
const ROUTED: f64 = 0.75;
/// The chance that a unit whose tactic is secret is Defensive, if it was when last seen or was not.
const STAYS_GUARDED: f64 = 0.85;
const TURNS_GUARDED: f64 = 0.7;
/// What a breach is worth, as a share of the points of the units on the wall.
const BREACH: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Fighter,
    /// It has ammunition for these arms, and does better with them than hand to hand.
    Shooter(Arms),
    Helper,
}

impl Battle {
    /// The muster points that an attack is expected to cost its target, for all that the
    /// attacker's side knows. Call it on that side's view.
    pub fn stake(&self, attack: Attack) -> f64 {
        self.stake_with(attack, self.unit(attack.attacker).picks)
    }

    pub(super) fn stake_with(&self, attack: Attack, ours: Picks) -> f64 {
        let target = match attack.target {
            Target::Unit(target) => target,
            Target::Wall(zone) => {
                let manning = self.enemies(attack.attacker).filter(|&enemy| {
                    self.unit(enemy).on_wall && self.unit(enemy).place.zone == zone
                });
                let prize = BREACH * manning.map(|enemy| self.points(enemy)).sum::<f64>();
                let damage = self.profile_if(attack, ours, Picks::PLAIN).rough_mean();
                let wall = self.state.walls.iter().find(|wall| wall.zone == zone);
                let left = wall.map_or(0.0, |wall| f64::from(wall.hit_points));
                return prize * damage / left.max(damage).max(1.0);
            }
        };
        let seen = self.unit(target).picks;
        let guarded = self.guard_chance(target, attack.attacker);
        if guarded == 0.0 || guarded == 1.0 {
            return self.stake_between(attack, ours, seen);
        }
        let profile = self.profile_if(attack, ours, Picks { tactic: Tactic::Defensive, ..seen });
        let against_guard = self.loss(target, profile.rough_mean());
        if !profile.defender.is_some_and(|probe| probe.asked.contains(Tactic::Defensive.into())) {
            return against_guard;
        }
        let open = match seen.tactic {
            Tactic::Defensive => Picks { tactic: Tactic::Balanced, ..seen },
            _ => seen,
        };
        guarded * against_guard + (1.0 - guarded) * self.stake_between(attack, ours, open)
    }

    /// The stake of an attack on a unit, if the two had these picks.
    pub(super) fn stake_between(&self, attack: Attack, ours: Picks, theirs: Picks) -> f64 {
        let Target::Unit(target) = attack.target else { return 0.0 };
        self.loss(target, self.profile_if(attack, ours, theirs).rough_mean())
    }

    /// The strength that a melee attack with no picks on either side would take from a fresh
    /// `target`: whether `id` can hurt it at all, and roughly how much.
    pub(super) fn bite(&self, id: UnitId, target: UnitId) -> f64 {
        let attack = self.reflex(id, target, Manner::Melee);
        self.profile_if(attack, Picks::PLAIN, Picks::PLAIN).rough_mean() * self.trooper(target)
    }

    /// The chance that `id` is Defensive, as the side of `watcher` sees it.
    pub(super) fn guard_chance(&self, id: UnitId, watcher: UnitId) -> f64 {
        let (unit, side) = (self.unit(id), self.unit(watcher).side);
        let guarded = unit.picks.tactic == Tactic::Defensive;
        let open = if self.state.phase == Phase::Tactical {
            unit.is_steady() && self.spec(id).knows(Tactic::Defensive)
        } else if Viewer::Side(side).is_among(unit.intel.known_to(Subject::Tactic)) {
            return f64::from(guarded);
        } else {
            let mut tactics = unit.intel.candidates(self.spec(id), Subject::Tactic);
            tactics.any(|secret| secret == Tactic::Defensive.into())
        };
        match (open, guarded) {
            (false, _) => 0.0,
            (true, true) => STAYS_GUARDED,
            (true, false) => TURNS_GUARDED,
        }
    }

    /// What `casualties` more would cost a unit, on top of those that it has taken this round.
    pub(super) fn loss(&self, id: UnitId, casualties: f64) -> f64 {
        let unit = self.unit(id);
        let fit = f64::from(unit.fit().saturating_sub(unit.casualties));
        let living = f64::from(unit.living.saturating_sub(unit.casualties));
        let strength = casualties.min(fit) / f64::from(self.spec(id).troops);
        let silenced = casualties.min(living) / living.max(1.0);
        let steady = if unit.routed.is_some() { ROUTED } else { 1.0 };
        self.points(id) * (strength + FINISH * silenced) * steady
    }

    pub(super) fn points(&self, id: UnitId) -> f64 {
        f64::from(self.setup.units[id.index()].points)
    }

    /// What one of a unit's troops is worth.
    pub(super) fn trooper(&self, id: UnitId) -> f64 {
        self.points(id) / f64::from(self.spec(id).troops)
    }

    pub(super) fn role(&self, id: UnitId) -> Role {
        let spec = self.spec(id);
        let gear = &spec.gear;
        let skilled = spec.healing_arts || !spec.abilities.is_empty();
        if !skilled && gear.ranged.is_none() && gear.catapults.is_none() {
            return Role::Fighter;
        }
        let melee = spec.attack_bonus(Arms::Melee);
        let shoots = |&arms: &Arms| {
            let bonus = spec.attack_bonus(arms);
            (bonus >= melee || (bonus.is_some() && arms == Arms::Catapults))
                && self.volleys(id, arms) > 0
        };
        let missiles = [Arms::Catapults, Arms::Blast(spec.energy), Arms::Firearms, Arms::Ranged];
        let has = |ability: Ability| spec.has(ability);
        match missiles.into_iter().find(shoots) {
            Some(arms) => Role::Shooter(arms),
            None if spec.healing_arts => Role::Helper,
            None if Aid::ALL.into_iter().filter_map(Aid::ability).any(has) => Role::Helper,
            None => Role::Fighter,
        }
    }

    /// How many attacks with `arms` a unit has the Goods for.
    pub(super) fn volleys(&self, id: UnitId, arms: Arms) -> u32 {
        let each = self.spec(id).ammunition(arms, self.size_modifier(id));
        self.unit(id).goods.checked_div(each).unwrap_or(u32::MAX)
    }

    /// How many zones one Move or Charge covers.
    pub(super) fn stride(&self, id: UnitId) -> u8 {
        1 + u8::from(self.spec(id).is_mounted())
    }
}
