//! What a unit is worth, what it costs to raise, and what it costs to keep.

use crate::gear::Capital;
use crate::{ArmySpec, Property, SizeTable, Trait, UnitSize, UnitSpec};

/// The damage dice of an attack, summed over the 20 faces of the d20.
fn dice_over_all_faces(bonus: i32, defense: i32, dice: u32, level: i32) -> u64 {
    let margins = (1..=20).map(|face| face + bonus - defense).filter(|&margin| margin >= 0);
    margins.map(|margin| u64::from(dice) + (margin / 10 * level) as u64).sum()
}

/// Where a unit spends a realm turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posting {
    Garrisoned,
    Deployed,
}

impl UnitSpec {
    /// Muster points: the price of a unit in an even battle, and its weight in victory.
    ///
    /// Ruling: the Energy property's dice count toward Punch.
    pub fn points(&self, table: SizeTable) -> u32 {
        let size = table.of(self.troops);
        let punches = self.arms().filter_map(|arms| {
            let energy = self.armament(arms)?.craft.is_some_and(|c| c.has(Property::Energy));
            let extra = if energy { (size.modifier() / 4).max(1) } else { 0 };
            let dice = size.modifier() + extra;
            Some(dice_over_all_faces(self.attack_bonus(arms)?, 18, dice, self.level))
        });
        let punch = punches.fold(5, u64::max);
        let exposure = dice_over_all_faces(12, self.defense(), 4, 5).max(20);
        let base = (100 * u64::from(self.troops) * punch / exposure).isqrt() as i64;

        let for_size = match size {
            UnitSize::PLATOON => 10,
            UnitSize::BATTALION => -10,
            larger if larger > UnitSize::BATTALION => -20,
            _ => 0,
        };
        let tenths = self.abilities.len()
            + usize::from(self.is_mounted())
            + usize::from(self.gear.banner.is_some())
            + usize::from(self.traits.contains(&Trait::Undead))
            + 2 * usize::from(self.traits.contains(&Trait::Mindless));
        (base * (100 + for_size + 10 * tenths as i64) / 100).max(1) as u32
    }

    /// The price of the unit's equipment and training.
    pub fn cost(&self, table: SizeTable) -> Capital {
        let size = table.of(self.troops).modifier();
        let training = Capital { wealth: 2 * size * u32::from(self.healing_arts), ..Capital::NONE };
        self.gear.prices(size).into_iter().fold(training, |sum, (_, price)| sum + price)
    }

    /// What the unit consumes each realm turn.
    pub fn upkeep(&self, table: SizeTable, posting: Posting) -> Capital {
        let size = table.of(self.troops).modifier();
        let pay = size + self.level as u32;
        let wealth = if self.followers { pay / 2 } else { pay }.max(1);
        if posting == Posting::Garrisoned {
            return Capital { wealth, ..Capital::NONE };
        }
        let gear = &self.gear;
        let rations = match self.traits.contains(&Trait::Undead) {
            true => 0,
            false => (size as i32 + self.creature.modifier()).max(1) as u32,
        };
        let fodder = gear.mounts.map_or(0, |m| (2 * m.size.modifier()).max(1) as u32 * size);
        let goods = size * (u32::from(gear.ranged.is_some()) + u32::from(gear.armor.bonus >= 3))
            + gear.catapults.as_ref().map_or(0, |engines| engines.count);
        Capital { food: rations + fodder, goods, magic: 0, wealth }
    }
}

impl ArmySpec {
    pub fn points(&self, table: SizeTable) -> u32 {
        self.units.iter().map(|unit| unit.points(table)).sum()
    }
}

/// The extra Wealth that a realm pays each turn for keeping more than its Population level bears.
pub fn overcapacity<'a>(
    units: impl IntoIterator<Item = &'a UnitSpec>,
    table: SizeTable,
    population: u32,
) -> u32 {
    let sizes = units.into_iter().map(|unit| table.of(unit.troops).modifier());
    sizes.sum::<u32>().saturating_sub(population)
}
