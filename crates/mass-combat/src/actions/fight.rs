//! Attacks, and the actions that provoke them.

use fyrd_tabletop::check::{Degree, Roll};
use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId, UnitSet};

use crate::run::Run;
use crate::{
    Ability, Arms, Attack, Battle, Blow, Cause, Decision, Event, Gait, Manner, Picks, Reaction,
    Resume, Subject, Tactic, Target, Test, Zone,
};

impl Battle {
    /// Whether `target` may brace against a Charge by `charger`.
    ///
    /// Ruling: a hidden charger cannot be targeted, so nobody braces against it. A unit that is
    /// already engaged may brace.
    pub fn may_brace(&self, target: UnitId, charger: UnitId) -> bool {
        self.spec(target).gear.polearms
            && self.unit(target).can_react()
            && !self.unit(charger).hidden
    }

    /// The attack that `id` would make by reacting to the unit whose turn it is.
    pub fn reaction_attack(&self, id: UnitId, reaction: Reaction) -> Option<Attack> {
        let manner = match reaction {
            Reaction::Brace => Manner::Brace,
            Reaction::Opportunity => Manner::Opportunity { halved: false },
            Reaction::FreeAttack => Manner::Parting,
            Reaction::Contest => return None,
        };
        Some(self.reflex(id, self.turn().unit, manner))
    }
}

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    /// Rolls an attack and applies it.
    pub fn strike(&mut self, attack: Attack) {
        let id = attack.attacker;
        let profile = self.profile(attack);
        let label = self.label(id, "Attack");
        let d20 = self.dice.d20(label, profile.check.edge());
        let (face, damage) = (d20.kept, profile.damage);
        let degrees = profile.degrees(face);
        let mut pools = [None, None];
        if let Some(degrees) = degrees.filter(|_| !damage.harmless) {
            let extra = degrees * damage.dice_per_degree;
            let counts =
                if damage.worth == 1 { [damage.dice + extra, 0] } else { [damage.dice, extra] };
            pools = counts.map(|count| (count > 0).then(|| self.pool(id, "Damage", count, 6)));
            self.give_away(profile.on_hit);
        }
        let [base, extra] = pools.each_ref().map(|pool| pool.as_ref().map_or(0, |pool| pool.total));
        let dealt = damage.scaled(base * damage.worth + extra, face);
        self.give_away(profile.attacker);
        profile.defender.into_iter().for_each(|defender| self.give_away(defender));

        let ammunition = self.spec(id).ammunition(attack.arms, self.size_modifier(id));
        let unit = self.unit_mut(id);
        (unit.goods, unit.hidden, unit.dazed) = (unit.goods - ammunition, false, None);
        let total = match attack.target {
            Target::Unit(target) => self.wound(attack, target, degrees.map(|_| dealt)),
            Target::Wall(zone) => self.batter(zone, dealt),
        };
        self.emit(|_| {
            let roll = Roll { check: profile.check, d20 };
            let pools = pools.into_iter().flatten().collect();
            Event::Attacked(Box::new(Blow { attack, roll, degrees, pools, damage: dealt, total }))
        });

        match attack.target {
            Target::Wall(zone) if total == 0 => self.breach(zone),
            Target::Unit(victim) if self.allied(id, victim) && dealt > 0 => {
                self.emit(|_| Event::FriendlyFire {
                    shooter: id,
                    victim,
                    casualties: dealt,
                    pool: None,
                });
                self.shift_morale(victim, -1, Cause::FriendlyFire);
            }
            Target::Unit(target) if !attack.manner.is_melee() && degrees.is_none() && face == 1 => {
                self.stray_shot(attack, target);
            }
            _ => {}
        }
    }

    /// Applies a hit or a miss to a unit, and returns its pending casualties.
    fn wound(&mut self, attack: Attack, target: UnitId, hit: Option<u32>) -> u32 {
        let id = attack.attacker;
        // A Brace leaves the link to the Charge that follows it.
        if matches!(attack.manner, Manner::Melee | Manner::Charge) && !self.scenario().strategic {
            self.unit_mut(id).foes.insert(target);
            self.unit_mut(target).foes.insert(id);
        }
        if hit.is_some() && attack.manner.is_melee() && self.uses(id, Ability::DirtyFighting) {
            self.unit_mut(target).dazed = Some(self.state.round + 1);
        }
        let unit = self.unit_mut(target);
        unit.casualties += hit.unwrap_or(0);
        unit.casualties
    }

    /// A fumbled shot into a melee falls on an ally in it.
    ///
    /// Ruling: an incorporeal ally suffers it as it would any attack with those arms.
    fn stray_shot(&mut self, attack: Attack, target: UnitId) {
        let shooter = attack.attacker;
        let foes = self.unit(target).foes.iter();
        let allies: Vec<_> = foes.filter(|&foe| self.allied(shooter, foe)).collect();
        if allies.is_empty() {
            return;
        }
        let victim = self.draw(shooter, &allies);
        let damage = self.profile(Attack { target: Target::Unit(victim), ..attack }).damage;
        if damage.harmless {
            return;
        }
        let pool = self.pool(shooter, "Friendly fire", self.size_modifier(shooter), 6);
        // A natural 1 is what halves it.
        let casualties = damage.scaled(pool.total, 1);
        self.unit_mut(victim).casualties += casualties;
        self.emit(|_| Event::FriendlyFire { shooter, victim, casualties, pool: Some(pool) });
        self.shift_morale(victim, -1, Cause::FriendlyFire);
    }

    /// Damages a wall, and returns its hit points.
    fn batter(&mut self, zone: Zone, damage: u32) -> u32 {
        let wall = self.state.walls.iter_mut().find(|wall| wall.zone == zone);
        let wall = wall.expect("the wall was checked");
        wall.hit_points = wall.hit_points.saturating_sub(damage);
        wall.hit_points
    }

    fn breach(&mut self, zone: Zone) {
        for unit in self.units.iter_mut().filter(|unit| unit.place.zone == zone) {
            unit.on_wall = false;
        }
        self.emit(|_| Event::Breached { zone });
    }

    pub(super) fn charge(&mut self, id: UnitId, target: UnitId, arms: Arms) {
        self.unit_mut(id).exposed = true;
        self.march(id, self.unit(target).place, Gait::Charge);
        self.later(Resume::Charge { target, arms });
        if self.may_brace(target, id) {
            self.ask(Decision::React(target, Reaction::Brace));
        }
    }

    pub(super) fn change_tactics(&mut self, id: UnitId, tactic: Tactic) {
        self.later(Resume::ChangeTactics(tactic));
        let able: UnitSet =
            self.unit(id).foes.iter().filter(|&f| self.unit(f).can_react()).collect();
        self.ask_all(able.iter().map(|foe| Decision::React(foe, Reaction::Opportunity)));
    }

    pub(super) fn finish_changing_tactics(&mut self, id: UnitId, tactic: Tactic) {
        let attackers = std::mem::take(&mut self.turn_mut().reacting);
        if !attackers.is_empty() {
            let degree = self.test(id, Test::ChangeTactics(attackers.len() as u8), |_, _| {});
            let manner = Manner::Opportunity { halved: degree.passed() };
            for foe in attackers.iter().filter(|_| degree != Degree::CriticalSuccess) {
                self.strike(self.reflex(foe, id, manner));
            }
        }
        self.emit(|_| Event::ChangedTactics { unit: id });
        self.repick(id, Picks { tactic, ..self.unit(id).picks }, &[Subject::Tactic]);
    }

    pub(super) fn disengage(&mut self, id: UnitId) {
        self.turn_mut().disengaged = true;
        self.later(Resume::RollDisengage);
        let able: UnitSet =
            self.unit(id).foes.iter().filter(|&f| self.unit(f).is_steady()).collect();
        self.ask_all(able.iter().map(|foe| Decision::React(foe, Reaction::Contest)));
    }

    pub(super) fn roll_disengage(&mut self, id: UnitId) {
        let (foes, pursuers) = (self.unit(id).foes, std::mem::take(&mut self.turn_mut().reacting));
        if pursuers.iter().any(|foe| !self.unit(foe).traits.mindless) {
            // The DC shows whether any foe uses Pincer, so each one's use of it comes out.
            for foe in foes.iter() {
                let mut probe = self.probe(foe);
                probe.is(Tactic::Pincer);
                self.give_away(probe);
            }
        }
        let catches = |&foe: &UnitId| self.test(foe, Test::Contest(id), |_, _| {}).passed();
        let caught: UnitSet = pursuers.iter().filter(catches).collect();
        match caught == foes {
            true => self.emit(|_| Event::Disengaged { unit: id, free: false }),
            false => self.later(Resume::BreakFree),
        }
        self.ask_all(caught.iter().map(|foe| Decision::React(foe, Reaction::FreeAttack)));
    }
}
