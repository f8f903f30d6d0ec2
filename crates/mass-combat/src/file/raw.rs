//! A scenario file as it is typed. Numbers are wide so that the checks, not the parser, refuse them.

use fyrd_tabletop::content::{Entries, Rules, at_most};
use fyrd_tabletop::look::{self, Biome, Terrain, Weather};
use fyrd_tabletop::{MAX_SIDES, MAX_UNITS};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::gear::Quality;
use crate::{
    Ability, Alignment, Area, Boon, CreatureSize, Energy, Hireling, HouseRule, Layer, Proficiency,
    Property, Sea, Tactic, TerrainRule, Trait,
};

const PLACES: usize = Area::ALL.len() * Layer::ALL.len();

/// A value that can be left out, in whole or in part, to keep a template's.
pub trait Layered {
    fn over(self, template: Self) -> Self;
}

impl<T> Layered for Option<T> {
    fn over(self, template: Self) -> Self {
        self.or(template)
    }
}

/// Something that a unit may lack. `None` takes away the template's.
#[derive(Clone, Debug, PartialEq)]
pub struct Removable<T>(pub Option<Option<T>>);

impl<T> Removable<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()?.as_ref()
    }
}

impl<T> Default for Removable<T> {
    fn default() -> Self {
        Removable(None)
    }
}

impl<T: Serialize> Serialize for Removable<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Removable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(|given| Removable(Some(given)))
    }
}

impl<T: Layered> Layered for Removable<T> {
    fn over(self, template: Self) -> Self {
        Removable(match (self.0, template.0) {
            (Some(Some(own)), Some(Some(template))) => Some(Some(own.over(template))),
            (own, template) => own.or(template),
        })
    }
}

impl Layered for Alignment {
    fn over(self, _: Self) -> Self {
        self
    }
}

impl Layered for look::Mount {
    fn over(self, _: Self) -> Self {
        self
    }
}

fn is_left_out<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose fields may all be left out, and are not written when they were.
macro_rules! sparse {
    ($name:ident { $($(#[$meta:meta])* $field:ident: $kind:ty,)+ }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "is_left_out")] pub $field: $kind,)+
        }
    };
}

/// Declares a sparse struct that is laid over a template's field by field.
macro_rules! layered {
    ($name:ident { $($field:ident: $kind:ty,)+ }) => {
        sparse! { $name { $($field: $kind,)+ } }

        impl Layered for $name {
            fn over(self, template: Self) -> Self {
                $name { $($field: self.$field.over(template.$field),)+ }
            }
        }
    };
}

/// Declares an item of gear: its own numbers, then the fields of a [`CraftFile`].
macro_rules! item {
    ($name:ident { $($field:ident),* }) => {
        layered! { $name {
            $($field: Option<i64>,)*
            quality: Option<Quality>,
            enchantment: Option<i64>,
            properties: Option<Vec<Property>>,
        } }
    };
    ($name:ident with craft { $($field:ident),+ }) => {
        item! { $name { $($field),+ } }

        impl $name {
            pub fn craft(&self) -> CraftFile {
                let $name { quality, enchantment, properties, .. } = self.clone();
                CraftFile { quality, enchantment, properties }
            }
        }
    };
}

sparse! { ScenarioFile {
    rules: Option<Rules>,
    name: Option<String>,
    briefing: String,
    hints: Vec<String>,
    house_rules: Vec<HouseRule>,
    strategic: bool,
    round_limit: Option<i64>,
    biome: Biome,
    weather: Weather,
    start_hour: Option<i64>,
    sea: Sea,
    terrain_rules: Entries<Terrain, TerrainRule>,
    #[serde(deserialize_with = "at_most::<MAX_SIDES, _, _>")]
    armies: Vec<ArmyFile>,
} }

sparse! { ArmyFile {
    name: Option<String>,
    alliance: Option<i64>,
    commander: Option<String>,
    reserve: Option<i64>,
    terrain: Entries<Area, Terrain>,
    walls: Vec<Area>,
    #[serde(deserialize_with = "at_most::<PLACES, _, _>")]
    objectives: Vec<ObjectiveFile>,
    #[serde(deserialize_with = "at_most::<MAX_UNITS, _, _>")]
    units: Vec<UnitFile>,
} }

sparse! { ObjectiveFile {
    name: Option<String>,
    area: Option<Area>,
    layer: Layer,
    morale: Option<i64>,
    wins_after: Option<i64>,
} }

layered! { UnitFile {
    template: Option<String>,
    name: Option<String>,
    troops: Option<i64>,
    level: Option<i64>,
    hireling: Option<Hireling>,
    creature: Option<CreatureSize>,
    speed: Option<i64>,
    flies: Option<bool>,
    swims: Option<bool>,
    alignment: Option<Vec<Alignment>>,
    leader: LeaderFile,
    tactics: Option<Vec<Tactic>>,
    abilities: Option<Vec<Ability>>,
    healing_arts: Option<bool>,
    energy: Option<Energy>,
    traits: Option<Vec<Trait>>,
    timed_traits: Option<Entries<Trait, i64>>,
    melee: MeleeFile,
    polearms: Option<bool>,
    ranged: Removable<RangedFile>,
    firearms: CraftFile,
    armor: ArmorFile,
    catapults: Removable<CatapultsFile>,
    mounts: Removable<MountsFile>,
    banner: Removable<Alignment>,
    boats: Option<bool>,
    supply: SupplyFile,
    wounded: Option<i64>,
    morale: Option<i64>,
    fatigue: Option<i64>,
    unfed: Option<bool>,
    unpaid: Option<bool>,
    followers: Option<bool>,
    area: Option<Area>,
    layer: Option<Layer>,
    look: LookFile,
} }

layered! { LeaderFile {
    name: Option<String>,
    intelligence: Option<i64>,
    wisdom: Option<i64>,
    charisma: Option<i64>,
    soldier: Option<Proficiency>,
    boons: Option<Vec<Boon>>,
} }

impl LeaderFile {
    pub fn best_score(&self) -> Option<i64> {
        self.intelligence.max(self.wisdom).max(self.charisma)
    }
}

item! { CraftFile {} }
item! { MeleeFile with craft { bonus } }
item! { RangedFile with craft { range, bonus } }
item! { ArmorFile with craft { bonus, slows } }
item! { CatapultsFile with craft { count } }

layered! { MountsFile {
    size: Option<CreatureSize>,
    speed: Option<i64>,
    flies: Option<bool>,
    swims: Option<bool>,
} }

layered! { SupplyFile {
    food: Option<i64>,
    goods: Option<i64>,
    magic: Option<i64>,
    wealth: Option<i64>,
} }

layered! { LookFile {
    body: Option<look::Body>,
    armor: Option<look::Armor>,
    weapon: Option<look::Weapon>,
    mount: Removable<look::Mount>,
    wings: Option<bool>,
} }
