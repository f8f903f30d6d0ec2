//! What things look like: the words that rule sets and the stage share. No rule reads a [`Look`].

use serde::{Deserialize, Serialize};

/// The parts that one figure of a unit is assembled from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Look {
    pub body: Body,
    pub armor: Armor,
    pub weapon: Weapon,
    pub mount: Option<Mount>,
    pub wings: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Body {
    #[default]
    Human,
    Elf,
    Dwarf,
    Orc,
    Goblin,
    Skeleton,
    Zombie,
    Wraith,
    Giant,
    Merfolk,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Armor {
    #[default]
    Cloth,
    Mail,
    Plate,
    Robes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Weapon {
    #[default]
    Sword,
    Axe,
    /// A pike on foot, a lance when mounted.
    Spear,
    Dagger,
    Bow,
    Firearm,
    Staff,
    Horn,
    /// Empty hands, as an engine's crew has.
    Unarmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mount {
    Horse,
    Wolf,
    Griffon,
}

/// The ground of one zone. Each rule set gives these their effects.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Terrain {
    #[default]
    Open,
    Forest,
    Hill,
    Marsh,
    Ford,
    Village,
    Water,
    Smoke,
}

/// The palette and plant life of a whole field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Biome {
    #[default]
    Grassland,
    Autumn,
    Snow,
    Desert,
    Coast,
}

/// The sky over a whole field. No rule reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Weather {
    #[default]
    Clear,
    Rain,
    Snow,
    Fog,
}
