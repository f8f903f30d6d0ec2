//! What a unit is as it takes the field. None of it changes in a battle.

use fyrd_tabletop::look::Look;
use serde::{Deserialize, Serialize};

use crate::gear::{Capital, Craft, Gear, Movement};
use crate::{
    Ability, Alignment, Area, Boon, CreatureSize, Energy, Hireling, Layer, Proficiency, Tactic,
    Trait, Traits,
};

pub const STARTING_MORALE: i32 = 10;
/// A standard load of ammunition, in Goods for each point of size modifier.
pub const STANDARD_LOAD: u32 = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    /// May be empty.
    pub name: String,
    pub intelligence: i32,
    pub wisdom: i32,
    pub charisma: i32,
    pub soldier: Proficiency,
    /// At most [`Leader::boon_slots`]. The first is active until another is picked.
    pub boons: Vec<Boon>,
}

impl Leader {
    /// The Unit Leader Modifier.
    #[inline]
    pub fn modifier(&self) -> i32 {
        self.intelligence.max(self.wisdom).max(self.charisma) + self.soldier.bonus()
    }

    pub fn boon_slots(&self) -> usize {
        (2 + self.soldier.bonus()) as usize
    }
}

/// What a unit attacks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Arms {
    Melee,
    Ranged,
    Firearms,
    /// Magical Blast, in melee or at range.
    Blast(Energy),
    Catapults,
    /// Things let fall by flyers on the ground below them.
    Dropped,
}

/// The figures of one of a unit's [`Arms`].
#[derive(Clone, Copy, Debug)]
pub struct Armament<'a> {
    pub modifier: i32,
    /// In zones; none for arms that cannot shoot.
    pub range: Option<u8>,
    pub craft: Option<&'a Craft>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitSpec {
    pub name: String,
    pub troops: u32,
    pub level: i32,
    pub hireling: Hireling,
    pub creature: CreatureSize,
    /// The troops' own; mounts replace it.
    pub movement: Movement,
    pub alignment: Vec<Alignment>,
    pub leader: Leader,
    /// Those known besides Balanced: at most one a level.
    pub tactics: Vec<Tactic>,
    /// At most one for every two levels, and open to the unit's hirelings.
    pub abilities: Vec<Ability>,
    pub healing_arts: bool,
    /// The energy that the unit blasts with unless told otherwise.
    pub energy: Energy,
    pub traits: Vec<Trait>,
    /// Traits that last for the first hours of the battle, with how many.
    pub timed_traits: Vec<(Trait, u32)>,
    pub gear: Gear,
    pub supply: Capital,
    pub wounded: u32,
    pub morale: i32,
    pub fatigue: i32,
    /// Its Food is owed: +5 to the DC of its Morale checks.
    pub unfed: bool,
    /// Its Wealth is owed: +10 to the DC of its Morale checks.
    pub unpaid: bool,
    /// Followers of a realm's leader serve for half pay.
    pub followers: bool,
    /// Where it stands until its commander deploys it elsewhere.
    pub area: Area,
    pub layer: Layer,
    pub look: Look,
}

impl UnitSpec {
    /// Medium soldiers on foot with no gear or training, under a leader with a modifier of +2.
    pub fn plain(name: impl Into<String>, troops: u32, level: i32) -> UnitSpec {
        UnitSpec {
            name: name.into(),
            troops,
            level,
            hireling: Hireling::default(),
            creature: CreatureSize::Medium,
            movement: Movement { speed: CreatureSize::Medium.speed(), flies: false, swims: false },
            alignment: Vec::new(),
            leader: Leader {
                name: String::new(),
                intelligence: 0,
                wisdom: 2,
                charisma: 0,
                soldier: Proficiency::Skilled,
                boons: Vec::new(),
            },
            tactics: Vec::new(),
            abilities: Vec::new(),
            healing_arts: false,
            energy: Energy::Fire,
            traits: Vec::new(),
            timed_traits: Vec::new(),
            gear: Gear::default(),
            supply: Capital::NONE,
            wounded: 0,
            morale: STARTING_MORALE,
            fatigue: 0,
            unfed: false,
            unpaid: false,
            followers: false,
            area: Area::RearCenter,
            layer: Layer::Surface,
            look: Look::default(),
        }
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub fn knows(&self, tactic: Tactic) -> bool {
        tactic == Tactic::Balanced || self.tactics.contains(&tactic)
    }

    pub fn known_tactics(&self) -> impl Iterator<Item = Tactic> + Clone {
        Tactic::ALL.iter().copied().filter(|&tactic| self.knows(tactic))
    }

    #[inline]
    pub fn is_mounted(&self) -> bool {
        self.gear.mounts.is_some()
    }

    /// How the unit gets about: as its mounts do, if it has any.
    #[inline]
    pub fn travels(&self) -> Movement {
        self.gear.mounts.map_or(self.movement, |mounts| mounts.movement)
    }

    /// The layers worth trying for the unit: all of them if it flies or swims.
    #[inline]
    pub(crate) fn layers(&self) -> &'static [Layer] {
        let travels = self.travels();
        if travels.flies || travels.swims { &Layer::ALL } else { &[Layer::Surface] }
    }

    /// Speed in feet after armor and engines, before load, fatigue, tactic and boon.
    #[inline]
    pub fn geared_speed(&self) -> i32 {
        let steps = i32::from(self.gear.armor.slows) + i32::from(self.gear.catapults.is_some());
        self.travels().speed - 10 * steps
    }

    /// The traits in force during the battle's `hour`th hour, counting from 1.
    pub fn traits_at(&self, hour: u32) -> Traits {
        let timed = self.timed_traits.iter().filter(|&&(_, hours)| hour <= hours);
        self.traits.iter().copied().chain(timed.map(|&(each, _)| each)).collect()
    }

    /// The bonus of Magical Blast and Inspire Courage: +1, and +1 more at each odd level.
    pub fn spell_rank(&self) -> i32 {
        (self.level + 1) / 2
    }

    /// The figures of `arms`, if the unit has them.
    #[inline]
    pub fn armament(&self, arms: Arms) -> Option<Armament<'_>> {
        let gear = &self.gear;
        let (modifier, range, craft) = match arms {
            Arms::Melee => (gear.melee.modifier(), None, Some(&gear.melee.craft)),
            Arms::Ranged => {
                let ranged = gear.ranged.as_ref()?;
                (ranged.weapon.modifier(), Some(ranged.range), Some(&ranged.weapon.craft))
            }
            Arms::Firearms if self.has(Ability::Gunslinger) => {
                (1 + gear.firearms.enhancement(), Some(2), Some(&gear.firearms))
            }
            Arms::Blast(_) if self.has(Ability::MagicalBlast) => (self.spell_rank(), Some(2), None),
            Arms::Catapults => {
                let craft = &gear.catapults.as_ref()?.craft;
                (craft.enhancement(), Some(3), Some(craft))
            }
            Arms::Dropped if self.travels().flies => (0, Some(0), None),
            Arms::Firearms | Arms::Blast(_) | Arms::Dropped => return None,
        };
        Some(Armament { modifier, range, craft })
    }

    /// Every one of the unit's arms, with its usual energy for a blast.
    pub fn arms(&self) -> impl Iterator<Item = Arms> + Clone {
        use Arms::*;
        let all = [Melee, Ranged, Firearms, Blast(self.energy), Catapults, Dropped];
        all.into_iter().filter(|&arms| self.armament(arms).is_some())
    }

    /// The Goods that one attack with `arms` uses, at size modifier `size`.
    ///
    /// Ruling: a unit keeps all its catapults however far it shrinks.
    #[inline]
    pub fn ammunition(&self, arms: Arms, size: u32) -> u32 {
        match arms {
            Arms::Melee | Arms::Blast(_) => 0,
            Arms::Ranged | Arms::Dropped => size.max(1),
            Arms::Firearms => 2 * size.max(1),
            Arms::Catapults => self.gear.catapults.as_ref().map_or(0, |engines| engines.count),
        }
    }

    /// Whether the unit has any use for Goods in battle.
    pub fn spends_goods(&self) -> bool {
        self.healing_arts || self.arms().any(|arms| self.ammunition(arms, 1) > 0)
    }

    /// The bonus of an attack with `arms` before circumstances, if the unit has them.
    pub fn attack_bonus(&self, arms: Arms) -> Option<i32> {
        Some(self.level + self.leader.modifier() + self.armament(arms)?.modifier)
    }

    pub fn best_melee_bonus(&self) -> i32 {
        let close = [Arms::Melee, Arms::Blast(self.energy)];
        close.into_iter().filter_map(|arms| self.attack_bonus(arms)).fold(i32::MIN, i32::max)
    }

    pub fn best_ranged_bonus(&self) -> Option<i32> {
        let shots = self.arms().filter(|arms| !matches!(arms, Arms::Melee | Arms::Dropped));
        shots.filter_map(|arms| self.attack_bonus(arms)).max()
    }

    /// The Unit Defense Value before circumstances.
    pub fn defense(&self) -> i32 {
        10 + self.leader.modifier() + self.gear.armor.modifier() + self.traits_at(1).natural_armor
    }
}
