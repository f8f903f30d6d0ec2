//! Exact odds, read from the same profiles that the resolver rolls.

use fyrd_tabletop::odds::{self, Distribution};
use fyrd_tabletop::{UnitId, Viewer};

use crate::{Attack, Battle, Choice, Manner, Picks, Profile, Secret, Subject, Target};

impl Profile {
    #[inline]
    pub fn hit_chance(&self) -> f64 {
        odds::at_least(-self.check.margin(0), self.check.edge())
    }

    /// The degrees of success of a natural `face`, or none for a miss.
    #[inline]
    pub fn degrees(&self, face: u8) -> Option<u32> {
        u32::try_from(self.check.margin(face)).ok().map(|margin| margin / 10)
    }

    /// The chance of each amount of damage. Misses count as 0.
    pub fn distribution(&self) -> Distribution {
        let damage = &self.damage;
        let mut all = Distribution::default();
        let mut rolled: Option<(u32, Distribution)> = None;
        for (face, chance) in odds::faces(self.check.edge()) {
            let Some(degrees) = self.degrees(face) else {
                all.add(0, chance);
                continue;
            };
            rolled.take_if(|(known, _)| *known != degrees);
            let (_, pips) = rolled.get_or_insert_with(|| (degrees, self.pips(degrees)));
            for (total, share) in pips.iter() {
                all.add(damage.scaled(total, face), chance * share);
            }
        }
        all
    }

    fn pips(&self, degrees: u32) -> Distribution {
        let (damage, extra) = (&self.damage, degrees * self.damage.dice_per_degree);
        if damage.worth == 1 {
            return Distribution::pool(damage.dice + extra, 6);
        }
        let (mut pips, extra) = (Distribution::default(), Distribution::pool(extra, 6));
        for (base, chance) in Distribution::pool(damage.dice, 6).iter() {
            extra.iter().for_each(|(more, c)| pips.add(base * damage.worth + more, chance * c));
        }
        pips
    }

    /// The mean damage before rounding down, which is within a half of the exact mean and far
    /// quicker to find.
    pub fn rough_mean(&self) -> f64 {
        let (damage, edge) = (&self.damage, self.check.edge());
        let needs = -self.check.margin(0);
        if damage.harmless || needs > 20 {
            return 0.0;
        }
        let critical = odds::at_least(i32::from(damage.critical), edge);
        // The chance of `face` or better, with each natural roll weighed by what it scales.
        let weighted = |face: i32| {
            let chance = odds::at_least(face, edge);
            let fumble = if face <= 1 { 1.0 - odds::at_least(2, edge) } else { 0.0 };
            chance + (critical.min(chance) - fumble) / 2.0
        };
        let degrees: f64 = (1..=(20 - needs) / 10).map(|tens| weighted(needs + 10 * tens)).sum();
        let dice = f64::from(damage.dice * damage.worth) * weighted(needs)
            + f64::from(damage.dice_per_degree) * degrees;
        3.5 * dice / f64::from(1 << damage.halvings)
    }
}

/// An attack's odds for a viewer who may not know the picks behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    /// With every unknown pick taken to make no difference.
    pub plain: Profile,
    /// For each of the target's possible picks that would change the odds.
    pub cases: Vec<(Secret, Profile)>,
}

impl Battle {
    /// The attack that `choice` would make. A Bombard's target is random: see [`Battle::stones_fall_on`].
    pub fn attack_of(&self, attacker: UnitId, choice: &Choice) -> Option<Attack> {
        let (target, arms, manner) = match *choice {
            Choice::Melee { target, arms } => (Target::Unit(target), arms, Manner::Melee),
            Choice::Charge { target, arms } => (Target::Unit(target), arms, Manner::Charge),
            Choice::Shoot { target, arms } => (Target::Unit(target), arms, Manner::Shot),
            Choice::Batter(zone) => {
                let seen = self.has_sight_of(attacker, zone.into(), false);
                let manner = if seen { Manner::Shot } else { Manner::Blind };
                (Target::Wall(zone), crate::Arms::Catapults, manner)
            }
            _ => return None,
        };
        Some(Attack { attacker, target, arms, manner })
    }

    /// The equally likely attacks of a Bombard: one for each unit on the ground there.
    pub fn stones_fall_on(
        &self,
        attacker: UnitId,
        zone: crate::Zone,
    ) -> impl Iterator<Item = Attack> + Clone {
        let under = self.present().filter(move |&id| self.unit(id).place == zone.into());
        let (arms, manner) = (crate::Arms::Catapults, Manner::Blind);
        under.map(move |id| Attack { attacker, target: Target::Unit(id), arms, manner })
    }

    /// A unit's picks, with those that `viewer` does not know left plain.
    pub fn known_picks(&self, id: UnitId, viewer: Viewer) -> Picks {
        let unit = self.unit(id);
        let known = |&subject: &Subject| viewer.is_among(unit.intel.known_to(subject));
        let subjects = Subject::BOTH.into_iter().filter(known);
        subjects.fold(Picks::PLAIN, |picks, subject| picks.with_part(subject, unit.picks))
    }

    /// The picks of `id` that are possible, and that `viewer` cannot confirm.
    pub fn suspected(&self, id: UnitId, viewer: Viewer) -> impl Iterator<Item = Secret> {
        let intel = self.unit(id).intel;
        let unknown = move |&subject: &Subject| !viewer.is_among(intel.known_to(subject));
        let subjects = Subject::BOTH.into_iter().filter(unknown);
        subjects.flat_map(move |subject| intel.candidates(self.spec(id), subject))
    }

    pub fn prospect(&self, attack: Attack, viewer: Viewer) -> Prospect {
        let ours = self.known_picks(attack.attacker, viewer);
        let Target::Unit(target) = attack.target else {
            return Prospect { plain: self.profile_if(attack, ours, Picks::PLAIN), cases: vec![] };
        };
        let theirs = self.known_picks(target, viewer);
        let plain = self.profile_if(attack, ours, theirs);
        let case = |secret| (secret, self.profile_if(attack, ours, theirs.with(secret)));
        let cases = self.suspected(target, viewer).map(case);
        let cases = cases.filter(|(_, profile)| profile.check != plain.check).collect();
        Prospect { plain, cases }
    }
}
