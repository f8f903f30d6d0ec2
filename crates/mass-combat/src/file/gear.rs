//! Checks a unit's equipment.

use fyrd_tabletop::content::{At, Fault};

use super::limits::{self, list, number, require};
use super::raw::{ArmorFile, CatapultsFile, CraftFile, MountsFile, RangedFile, UnitFile};
use crate::gear::{Armor, Catapults, Craft, Gear, Mounts, Movement, RangedWeapon, Weapon};
use crate::{CreatureSize, Property};

const USUAL_RANGE: i64 = 2;

impl UnitFile {
    /// The gear of troops of size `creature`, in a unit with size modifier `size`.
    pub fn gear(&self, creature: CreatureSize, size: u32) -> Result<Gear, Fault> {
        let gear = Gear {
            melee: weapon(self.melee.bonus, &self.melee.craft()).at("melee")?,
            polearms: self.polearms.unwrap_or_default(),
            ranged: self.ranged.get().map(ranged).transpose().at("ranged")?,
            firearms: craft(&self.firearms, Item::Weapon).at("firearms")?,
            armor: armor(&self.armor).at("armor")?,
            catapults: self
                .catapults
                .get()
                .map(|file| catapults(file, size))
                .transpose()
                .at("catapults")?,
            mounts: self
                .mounts
                .get()
                .map(|file| mounts(file, creature))
                .transpose()
                .at("mounts")?,
            banner: self.banner.get().copied(),
            boats: self.boats.unwrap_or_default(),
        };
        require(!gear.polearms || gear.mounts.is_none(), "polearms", || {
            "a mounted unit cannot have polearms".into()
        })?;
        Ok(gear)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Weapon,
    Armor,
}

fn craft(file: &CraftFile, item: Item) -> Result<Craft, Fault> {
    let craft = Craft {
        quality: file.quality.unwrap_or_default(),
        enchantment: number("enchantment", file.enchantment.unwrap_or(0), limits::MAGIC)?,
        properties: list("properties", &file.properties)?,
    };
    for &property in &craft.properties {
        let (fits, name) = match property {
            Property::Warded => (Item::Armor, "armor"),
            Property::Keen | Property::Energy | Property::Seeking => (Item::Weapon, "weapons"),
        };
        require(fits == item, "properties", || format!("{property} is only for {name}"))?;
    }
    let (total, most) = (craft.magic_bonus(), limits::MAGIC.into_inner().1);
    require(i64::from(total) <= most, "properties", || {
        format!("the enchantment and +1 for each property come to +{total}; the limit is +{most}")
    })?;
    Ok(craft)
}

fn weapon(bonus: Option<i64>, make: &CraftFile) -> Result<Weapon, Fault> {
    let bonus = number("bonus", bonus.unwrap_or(0), limits::BONUS)?;
    Ok(Weapon { bonus, craft: craft(make, Item::Weapon)? })
}

fn ranged(file: &RangedFile) -> Result<RangedWeapon, Fault> {
    let range = number("range", file.range.unwrap_or(USUAL_RANGE), limits::RANGE)?;
    Ok(RangedWeapon { range, weapon: weapon(file.bonus, &file.craft())? })
}

fn armor(file: &ArmorFile) -> Result<Armor, Fault> {
    let bonus = number("bonus", file.bonus.unwrap_or(0), limits::BONUS)?;
    let slows = number("slows", file.slows.unwrap_or(0), limits::BONUS)?;
    require(slows == 0 || slows < bonus, "slows", || {
        format!("must be less than the armor's bonus of {bonus}, not {slows}")
    })?;
    Ok(Armor { bonus, slows, craft: craft(&file.craft(), Item::Armor)? })
}

fn catapults(file: &CatapultsFile, size: u32) -> Result<Catapults, Fault> {
    let most = i64::from(size.max(1));
    let count = file.count.unwrap_or(most);
    require(count <= most, "count", || {
        format!("these troops can crew at most {most}, not {count}")
    })?;
    Ok(Catapults {
        count: number("count", count, 1..=most)?,
        craft: craft(&file.craft(), Item::Weapon)?,
    })
}

fn mounts(file: &MountsFile, riders: CreatureSize) -> Result<Mounts, Fault> {
    let size = file.size.unwrap_or(CreatureSize::Large);
    require(size > riders, "size", || {
        format!("{size:?} mounts cannot carry {riders:?} riders: they must be larger")
    })?;
    Ok(Mounts { size, movement: movement(size, file.speed, file.flies, file.swims)? })
}

pub fn movement(
    creature: CreatureSize,
    speed: Option<i64>,
    flies: Option<bool>,
    swims: Option<bool>,
) -> Result<Movement, Fault> {
    let speed = number("speed", speed.unwrap_or(creature.speed().into()), limits::SPEED)?;
    require(speed % 10 == 0, "speed", || format!("must be a multiple of 10 ft, not {speed}"))?;
    Ok(Movement { speed, flies: flies.unwrap_or_default(), swims: swims.unwrap_or_default() })
}
