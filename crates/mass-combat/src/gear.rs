//! A unit's equipment, and what it costs.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::{Alignment, CreatureSize, Property};

/// An amount of each kind of capital.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Capital {
    pub food: u32,
    pub goods: u32,
    pub magic: u32,
    pub wealth: u32,
}

impl Capital {
    pub const NONE: Capital = Capital { food: 0, goods: 0, magic: 0, wealth: 0 };

    pub fn total(self) -> u32 {
        self.food + self.goods + self.magic + self.wealth
    }
}

impl Add for Capital {
    type Output = Capital;

    fn add(self, other: Capital) -> Capital {
        Capital {
            food: self.food + other.food,
            goods: self.goods + other.goods,
            magic: self.magic + other.magic,
            wealth: self.wealth + other.wealth,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    #[default]
    Common,
    Expert,
    Master,
    Legendary,
}

/// What sets an item above the common run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Craft {
    pub quality: Quality,
    /// The magical enhancement bonus that is left after paying for `properties`.
    pub enchantment: u8,
    pub properties: Vec<Property>,
}

impl Craft {
    /// Quality and magic are both enhancement bonuses, so only the higher counts.
    pub fn enhancement(&self) -> i32 {
        i32::from(self.enchantment.max(self.quality as u8))
    }

    pub fn is_magical(&self) -> bool {
        self.magic_bonus() > 0
    }

    pub fn has(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    /// The bonus that is paid for: each property stands in for +1.
    pub fn magic_bonus(&self) -> u32 {
        u32::from(self.enchantment) + self.properties.len() as u32
    }

    /// The price of an item of this craft whose common make costs `goods`.
    fn price(&self, goods: u32, magic_rate: u32, size: u32) -> Capital {
        let goods = match self.quality {
            Quality::Common => goods,
            Quality::Expert => goods.max(size) * 10,
            Quality::Master => goods.max(size) * 25,
            Quality::Legendary => goods.max(size) * 100,
        };
        let magic = magic_rate * self.magic_bonus().pow(2) * size;
        Capital { goods, magic, ..Capital::NONE }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub bonus: u8,
    pub craft: Craft,
}

impl Weapon {
    pub fn modifier(&self) -> i32 {
        i32::from(self.bonus) + self.craft.enhancement()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RangedWeapon {
    /// In zones.
    pub range: u8,
    pub weapon: Weapon,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Armor {
    pub bonus: u8,
    /// Steps of speed given up to make it cheaper: fewer than `bonus`.
    pub slows: u8,
    pub craft: Craft,
}

impl Armor {
    pub fn modifier(&self) -> i32 {
        i32::from(self.bonus) + self.craft.enhancement()
    }

    /// The part that an incorporeal attacker must get through.
    pub fn against_incorporeal(&self) -> i32 {
        if self.craft.has(Property::Warded) {
            self.modifier()
        } else {
            i32::from(self.craft.enchantment)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catapults {
    /// At most the unit's size modifier, or 1.
    pub count: u32,
    pub craft: Craft,
}

/// How a creature gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Movement {
    /// In feet: a multiple of 10.
    pub speed: i32,
    pub flies: bool,
    pub swims: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mounts {
    /// Larger than the riders.
    pub size: CreatureSize,
    pub movement: Movement,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gear {
    pub melee: Weapon,
    /// Not for mounted units.
    pub polearms: bool,
    pub ranged: Option<RangedWeapon>,
    /// The make of a Gunslinger unit's firearms.
    pub firearms: Craft,
    pub armor: Armor,
    pub catapults: Option<Catapults>,
    pub mounts: Option<Mounts>,
    pub banner: Option<Alignment>,
    /// Lets the unit onto the surface of Water. The scenario provides them, at no cost.
    pub boats: bool,
}

impl Gear {
    /// Each item that costs anything, by name, for a unit with size modifier `size`.
    pub fn prices(&self, size: u32) -> Vec<(&'static str, Capital)> {
        let squared = |bonus: u8| u32::from(bonus).pow(2) * size;
        let goods = |goods| Capital { goods, ..Capital::NONE };
        let (melee, armor) = (&self.melee, &self.armor);
        let discount = u32::from(armor.slows) * u32::from(armor.bonus) * size;
        let mut items = vec![
            ("melee weapons", melee.craft.price(squared(melee.bonus), 1, size)),
            ("polearms", goods(if self.polearms { size } else { 0 })),
            ("armor", armor.craft.price(squared(armor.bonus) - discount, 1, size)),
            ("firearms", self.firearms.price(0, 2, size)),
        ];
        if let Some(RangedWeapon { range, weapon }) = &self.ranged {
            let common = squared(*range) + squared(weapon.bonus);
            items.push(("ranged weapons", weapon.craft.price(common, 1, size)));
        }
        if let Some(Catapults { count, craft }) = &self.catapults {
            items.push(("catapults", craft.price(2 * count, 2, size)));
        }
        if let Some(mounts) = self.mounts {
            let each = mounts.size.modifier().max(1) as u32 * size;
            items.push(("mounts", Capital { food: each, ..goods(each) }));
        }
        if self.banner.is_some() {
            items.push(("banner", Capital { magic: 4 * size, ..Capital::NONE }));
        }
        // A solo unit buys its gear with coin, outside these rules.
        items.retain(|(_, price)| size > 0 && price.total() > 0);
        items
    }

    pub fn sees_invisible(&self) -> bool {
        let ranged = self.ranged.as_ref().map(|ranged| &ranged.weapon.craft);
        let engines = self.catapults.as_ref().map(|engines| &engines.craft);
        let crafts = [Some(&self.melee.craft), Some(&self.firearms), ranged, engines];
        crafts.into_iter().flatten().any(|craft| craft.has(Property::Seeking))
    }
}
