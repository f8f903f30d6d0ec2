//! An attack's profile: the one statement of its modifiers and dice, for resolver, odds and AI.

use fyrd_tabletop::UnitId;
use fyrd_tabletop::check::Check;
use serde::{Deserialize, Serialize};

use crate::{
    Ability, Arms, Battle, Boon, HouseRule, Layer, Picks, Place, Probe, Property, Secret, Tactic,
    Why, Zone,
};

const WALL_DEFENSE: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Unit(UnitId),
    Wall(Zone),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    Melee,
    Charge,
    Brace,
    /// `halved` when the target changed tactics in good order.
    Opportunity {
        halved: bool,
    },
    /// Against a unit that tried to Disengage.
    Parting,
    Shot,
    /// Catapults with no line of sight.
    Blind,
}

impl Manner {
    pub fn is_melee(self) -> bool {
        !matches!(self, Manner::Shot | Manner::Blind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub attacker: UnitId,
    pub target: Target,
    pub arms: Arms,
    pub manner: Manner,
}

/// What a hit does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The d6s of any hit.
    pub dice: u32,
    /// What each pip of those dice is worth: 25 against a wall.
    pub worth: u32,
    /// The d6s added for each full 10 by which the attack beats the defense.
    pub dice_per_degree: u32,
    /// The lowest natural roll that deals half as much again.
    pub critical: u8,
    pub halvings: u8,
    /// The target is incorporeal, and the attack is not magical.
    pub harmless: bool,
}

impl Damage {
    /// What `rolled` pips come to on a natural `face`, rounded once.
    #[inline]
    pub fn scaled(&self, rolled: u32, face: u8) -> u32 {
        let halves = if face >= self.critical { 3 } else { 2 };
        match self.harmless {
            true => 0,
            false => (rolled * halves) >> (1 + self.halvings + u8::from(face == 1)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub check: Check<Why>,
    pub damage: Damage,
    pub attacker: Probe,
    pub defender: Option<Probe>,
    /// The attacker's Shock, which shows only on a hit.
    pub(crate) on_hit: Probe,
}

impl Battle {
    /// Whether `id` is using `ability`: in a strategic battle, only one declared this round.
    #[inline]
    pub fn uses(&self, id: UnitId, ability: Ability) -> bool {
        self.spec(id).has(ability) || self.invoking(id, ability).next().is_some()
    }

    /// Whether an ally of `attacker` is engaged with `target`.
    #[inline]
    pub fn flanks(&self, attacker: UnitId, target: UnitId) -> bool {
        let (foes, allies) = (&self.unit(target).foes, self.allies_of(attacker));
        !foes.is_empty()
            && foes.iter().any(|foe| foe != attacker && allies.contains(self.unit(foe).side))
    }

    /// The profile of an attack with arms that the attacker has. A Charge or a Brace is the same
    /// before the charger moves as after.
    #[inline]
    pub fn profile(&self, attack: Attack) -> Profile {
        let theirs = match attack.target {
            Target::Unit(target) => self.unit(target).picks,
            Target::Wall(_) => Picks::PLAIN,
        };
        self.profile_if(attack, self.unit(attack.attacker).picks, theirs)
    }

    /// The profile that an attack would have if the two units had these picks.
    pub fn profile_if(&self, attack: Attack, ours: Picks, theirs: Picks) -> Profile {
        let Attack { attacker: id, arms, manner, .. } = attack;
        let (unit, spec) = (self.unit(id), self.spec(id));
        let size = self.size_modifier(id);
        let armament = spec.armament(arms).expect("the attacker has the arms that it uses");
        let has = |property| armament.craft.is_some_and(|craft| craft.has(property));
        let mut profile = Profile {
            check: Check::default(),
            damage: Damage {
                dice: size + if has(Property::Energy) { (size / 4).max(1) } else { 0 },
                worth: 1,
                dice_per_degree: spec.level as u32,
                critical: if has(Property::Keen) { 19 } else { 20 },
                halvings: u8::from(manner == Manner::Opportunity { halved: true }),
                harmless: false,
            },
            attacker: Probe::new(id, ours),
            defender: None,
            on_hit: Probe::new(id, ours),
        };
        let Profile { check, attacker: own, .. } = &mut profile;

        let blast = self.invoking(id, Ability::MagicalBlast).map(|(s, _)| s.spell_rank()).max();
        check.add_bonus(Why::Level, spec.level);
        check.add_bonus(Why::Leader, spec.leader.modifier());
        check.add_bonus(Why::Weapons, blast.unwrap_or(armament.modifier));
        check.add_bonus(Why::Fatigue, -unit.fatigue);
        check.add_bonus(Why::Ability(Ability::InspireCourage), unit.courage);
        check.add_bonus(Why::Abilities, -self.ability_penalty(id));
        if own.is(Boon::Steadfast) {
            check.add_bonus(by(Boon::Steadfast), -1);
        }
        if unit.is_half_wounded() {
            match own.is(Boon::LastStand) {
                true => check.add_bonus(by(Boon::LastStand), 5),
                false => check.add_edge(Why::HalfWounded, -1),
            }
        }
        check.add_edge(Why::Hidden, i32::from(unit.hidden));
        check.add_edge(Why::Ability(Ability::DirtyFighting), -i32::from(unit.dazed.is_some()));
        let guard_hinders = manner.is_melee() || self.scenario().plays(HouseRule::ShieldWall);
        if guard_hinders && own.is(Tactic::Defensive) {
            check.add_edge(by(Tactic::Defensive), -1);
        }

        match attack.target {
            Target::Wall(zone) => self.add_wall(&mut profile, attack, zone),
            Target::Unit(target) => {
                let magical = blast.is_some()
                    || matches!(arms, Arms::Blast(_))
                    || armament.craft.is_some_and(|craft| craft.is_magical());
                let mut their = Probe::new(target, theirs);
                match manner.is_melee() {
                    true => self.add_melee(&mut profile, attack, &mut their),
                    false => self.add_shot(&mut profile, attack, self.unit(target).place),
                }
                self.add_quarry(&mut profile, attack, &mut their, magical);
                self.add_defense(&mut profile.check, attack, &mut their);
                profile.defender = Some(their);
            }
        }
        profile
    }

    fn add_wall(&self, profile: &mut Profile, attack: Attack, zone: Zone) {
        self.add_shot(profile, attack, zone.into());
        profile.check.add_bonus(Why::Siege, 90);
        profile.check.add_target(Why::Base, WALL_DEFENSE);
        let engines = self.spec(attack.attacker).gear.catapults.as_ref();
        // Ruling: the Energy property adds nothing against a wall.
        profile.damage.dice = engines.map_or(0, |engines| engines.count);
        profile.damage.worth = 25;
    }

    fn add_melee(&self, profile: &mut Profile, attack: Attack, their: &mut Probe) {
        let Profile { check, attacker: own, damage, on_hit, .. } = profile;
        let (id, target) = (attack.attacker, their.unit);
        let (spec, their_spec) = (self.spec(id), self.spec(target));
        let charging = attack.manner == Manner::Charge;

        let larger = spec.creature.modifier() - their_spec.creature.modifier();
        check.add_bonus(Why::Size, larger.max(0));
        check.add_edge(Why::Charge, i32::from(charging));
        // Ruling: a Charge is fought on the target's ground, and so is a Brace against it.
        let ground = self.setup.ground(self.unit(if charging { target } else { id }).place);
        if spec.is_mounted() && !their_spec.is_mounted() && !ground.cancels_mounted_edge {
            check.add_edge(Why::Mounted, 1);
        }
        if self.flanks(id, target) {
            check.add_edge(Why::Flanking, 1);
            if own.is(Tactic::Pincer) {
                check.add_bonus(by(Tactic::Pincer), 2);
            }
        }
        if own.is(Tactic::Aggressive) {
            check.add_edge(by(Tactic::Aggressive), 1);
        }
        if own.is(Boon::PressHome) {
            check.add_bonus(by(Boon::PressHome), 3);
        }
        if charging && on_hit.is(Boon::Shock) {
            damage.dice += (self.size_modifier(id) / 2).max(1);
        }
        if attack.manner == Manner::Parting {
            if own.is(Boon::NoQuarter) {
                check.add_bonus(by(Boon::NoQuarter), 2);
            }
            if their.is(Tactic::Skirmish) {
                check.add_edge(Why::Their(Tactic::Skirmish.into()), 1);
            }
            if self.unit(target).routed.is_some() {
                check.add_bonus(Why::Fleeing, 5);
                check.add_edge(Why::Fleeing, 1);
            }
        }
    }

    fn add_shot(&self, profile: &mut Profile, attack: Attack, to: Place) {
        let Profile { check, attacker: own, .. } = profile;
        let from = self.unit(attack.attacker).place;
        let distance = i32::from(self.setup.distance(from, to));
        if attack.arms == Arms::Dropped {
            check.add_edge(Why::Height, -i32::from(from.layer == Layer::Medium));
        } else if distance > 0 {
            check.add_bonus(Why::Range, -2 * distance);
            if own.is(Boon::Marksmen) {
                check.add_bonus(by(Boon::Marksmen), 2 * distance);
            }
        }
        if from.layer.is_underwater() != to.layer.is_underwater() {
            check.add_bonus(Why::Depth, -10);
        }
        if attack.manner == Manner::Blind {
            check.add_bonus(Why::NoSight, -20);
        }
        if matches!(attack.target, Target::Unit(target) if self.unit(target).is_engaged()) {
            check.add_edge(Why::IntoMelee, -1);
            if own.is(Boon::Marksmen) {
                check.add_edge(by(Boon::Marksmen), 1);
            }
        }
    }

    /// What the target's state and nature add, in melee or at range.
    fn add_quarry(&self, profile: &mut Profile, attack: Attack, their: &mut Probe, magical: bool) {
        let Profile { check, attacker: own, damage, .. } = profile;
        let (id, target, melee) = (attack.attacker, their.unit, attack.manner.is_melee());
        let (unit, quarry) = (self.unit(id), self.unit(target));
        let flanking = melee && self.flanks(id, target);

        check.add_edge(Why::Exposed, i32::from(quarry.exposed || attack.manner == Manner::Brace));
        check.add_edge(Why::Resting, i32::from(quarry.resting));
        // A charger has left its own wall, and has not climbed its target's.
        let above = unit.on_wall && attack.manner != Manner::Charge;
        check.add_edge(Why::Wall, i32::from(above && !self.stands_on_wall(attack, target)));
        if their.is(Tactic::Aggressive) {
            check.add_edge(Why::Their(Tactic::Aggressive.into()), 1);
        }
        let feinted = self
            .state
            .turn
            .as_ref()
            .is_some_and(|turn| turn.unit == id && turn.feinted.contains(target));
        let outwitted = feinted || (flanking && own.is(Tactic::Pincer));
        if !outwitted && their.is(Tactic::Defensive) {
            let guard = if self.scenario().plays(HouseRule::ShieldWall) { -4 } else { -10 };
            check.add_bonus(Why::Their(Tactic::Defensive.into()), guard);
        }

        let distance = if melee { 0 } else { self.distance(id, target) };
        if !self.perceives(target, id, distance) {
            check.add_bonus(Why::Invisible, 10);
        }
        damage.halvings += u8::from(melee && !self.perceives(id, target, distance));

        let opposed =
            |banner: crate::Alignment| self.spec(target).alignment.contains(&banner.opposite());
        let smites = self.spec(id).gear.banner.is_some_and(opposed);
        check.add_bonus(Why::Banner, 2 * i32::from(smites));
        if quarry.traits.incorporeal {
            damage.halvings += 1;
            damage.harmless = !(magical || smites);
        }

        if flanking || unit.hidden || quarry.routed.is_some() {
            let own_size = self.spec(id).has(Ability::SneakAttack).then(|| self.size_modifier(id));
            let lent = self.invoking(id, Ability::SneakAttack).map(|(_, size)| size);
            damage.dice += lent.chain(own_size).max().map_or(0, |size| (size / 2).max(1));
        }
    }

    /// Whether `target` is on a wall when `attack` lands. A charger is not.
    fn stands_on_wall(&self, attack: Attack, target: UnitId) -> bool {
        self.unit(target).on_wall && attack.manner != Manner::Brace
    }

    fn add_defense(&self, check: &mut Check<Why>, attack: Attack, their: &mut Probe) {
        let (id, target) = (attack.attacker, their.unit);
        let (quarry, spec) = (self.unit(target), self.spec(target));
        let armor = match self.unit(id).traits.incorporeal {
            true => spec.gear.armor.against_incorporeal(),
            false => spec.gear.armor.modifier(),
        };
        let braced = attack.manner == Manner::Brace;
        let ground = self.setup.ground(self.unit(if braced { id } else { target }).place);
        let cover = match attack.manner {
            Manner::Charge => ground.defense_against_charge,
            Manner::Shot | Manner::Blind => ground.defense_against_ranged,
            _ => 0,
        };
        check.add_target(Why::Base, 10);
        check.add_target(Why::Leader, spec.leader.modifier());
        check.add_target(Why::Armor, armor);
        check.add_target(Why::NaturalArmor, quarry.traits.natural_armor);
        check.add_target(Why::Ability(Ability::EnchantedDefenses), quarry.ward);
        check.add_target(Why::Fatigue, -quarry.fatigue);
        check.add_target(Why::Wall, 20 * i32::from(self.stands_on_wall(attack, target)));
        check.add_target(Why::Terrain, ground.defense + cover);
        if their.is(Boon::CloseRanks) {
            check.add_target(Why::Their(Boon::CloseRanks.into()), 2);
        }
        if !quarry.foes.contains(id) && their.is(Tactic::Pincer) {
            check.add_target(Why::Their(Tactic::Pincer.into()), -2);
        }
    }

    /// The melee attack that a unit makes out of turn.
    ///
    /// Ruling: it is made with whichever of the unit's arms does most.
    pub fn reflex(&self, attacker: UnitId, target: UnitId, manner: Manner) -> Attack {
        let attack = Attack { attacker, target: Target::Unit(target), arms: Arms::Melee, manner };
        if !self.spec(attacker).has(Ability::MagicalBlast) {
            return attack;
        }
        let blast = Attack { arms: Arms::Blast(self.spec(attacker).energy), ..attack };
        // Judged without either side's picks, so that the choice of arms gives none away.
        let worth = |attack| self.profile_if(attack, Picks::PLAIN, Picks::PLAIN).rough_mean();
        if worth(blast) >= worth(attack) { blast } else { attack }
    }
}

fn by(secret: impl Into<Secret>) -> Why {
    Why::Own(secret.into())
}
