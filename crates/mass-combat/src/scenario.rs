//! A checked scenario: the armies, the ground and the terms of one battle.

use std::collections::BTreeMap;

use fyrd_tabletop::SideId;
use fyrd_tabletop::look::{Biome, Terrain, Weather};
use serde::{Deserialize, Serialize};

use crate::{Layer, Place, SizeTable, UnitSpec, Zone};

/// Optional changes to the rules, all off by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HouseRule {
    ShieldWall,
    BreakingPoint,
    BloodyField,
}

impl HouseRule {
    pub const ALL: [HouseRule; 3] =
        [HouseRule::ShieldWall, HouseRule::BreakingPoint, HouseRule::BloodyField];

    pub fn name(self) -> &'static str {
        match self {
            HouseRule::ShieldWall => "Shield Wall",
            HouseRule::BreakingPoint => "Breaking Point",
            HouseRule::BloodyField => "Bloody Field",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            HouseRule::ShieldWall => {
                "Defensive gives -4, not -10, and hinders the unit's ranged attacks too."
            }
            HouseRule::BreakingPoint => {
                "A natural 1 no longer routs a unit by itself. The Rout DC rises by 1 for each tenth of its troops killed or wounded."
            }
            HouseRule::BloodyField => "Narrower size bands, so that large units hit much harder.",
        }
    }
}

/// What a kind of terrain does to units on its surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TerrainRule {
    /// Blocks sight through the zone, but not into or out of it.
    pub blocks_sight: bool,
    pub defense: i32,
    pub defense_against_ranged: i32,
    pub defense_against_charge: i32,
    pub extra_range: u8,
    pub cancels_mounted_edge: bool,
    /// Entering ends the turn's movement.
    pub ends_movement: bool,
    pub no_charge_in: bool,
    pub no_charge_out: bool,
    /// Only for swimmers, flyers and boats, and has depth layers.
    pub water: bool,
}

/// How deep the scenario's Water zones are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sea {
    /// The lowest layer of open water: Shallow, Deep or Abyssal.
    pub depth: Layer,
    /// Whether there is a Seafloor layer under it.
    pub floor: bool,
}

impl Default for Sea {
    fn default() -> Sea {
        Sea { depth: Layer::Shallow, floor: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    pub name: String,
    pub place: Place,
    /// Given to each of the holder's units at the end of a round.
    pub morale: i32,
    /// Holding it for this many rounds running wins the battle.
    pub wins_after: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArmySpec {
    pub name: String,
    /// Armies with the same number are allies.
    pub alliance: u8,
    /// The position in `units` of the unit that the commander leads.
    pub commander: usize,
    /// The Goods stored in its Camp.
    pub reserve: u32,
    /// Not empty.
    pub units: Vec<UnitSpec>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub name: String,
    pub briefing: String,
    /// Coaching for a newcomer: shown in turn at deployment, the first picks and the first turn.
    pub hints: Vec<String>,
    pub house_rules: Vec<HouseRule>,
    /// Fight each army as one whole, a day to the round.
    pub strategic: bool,
    /// Replaces the usual limit of 15 rounds, or 20 with walls.
    pub round_limit: Option<u32>,
    pub biome: Biome,
    #[serde(default)]
    pub weather: Weather,
    /// The hour of the day in the first round, from 0 to 23. Like the weather, it is only for show.
    #[serde(default = "Scenario::usual_start_hour")]
    pub start_hour: u8,
    /// Zones not listed are open ground.
    pub terrain: BTreeMap<Zone, Terrain>,
    /// Terrain not listed has no effect.
    pub terrain_rules: BTreeMap<Terrain, TerrainRule>,
    pub sea: Sea,
    /// Each wall belongs to the side in whose zone it stands.
    pub walls: Vec<Zone>,
    pub objectives: Vec<Objective>,
    /// Two to four, in at least two alliances, with at most 256 units in all.
    pub armies: Vec<ArmySpec>,
}

impl Default for Scenario {
    fn default() -> Scenario {
        Scenario {
            name: String::new(),
            briefing: String::new(),
            hints: Vec::new(),
            house_rules: Vec::new(),
            strategic: false,
            round_limit: None,
            biome: Biome::default(),
            weather: Weather::default(),
            start_hour: Scenario::usual_start_hour(),
            terrain: BTreeMap::new(),
            terrain_rules: BTreeMap::new(),
            sea: Sea::default(),
            walls: Vec::new(),
            objectives: Vec::new(),
            armies: Vec::new(),
        }
    }
}

impl Scenario {
    pub(crate) fn usual_start_hour() -> u8 {
        8
    }

    #[inline]
    pub fn plays(&self, rule: HouseRule) -> bool {
        self.house_rules.contains(&rule)
    }

    pub fn size_table(&self) -> SizeTable {
        match self.plays(HouseRule::BloodyField) {
            true => SizeTable::BloodyField,
            false => SizeTable::Standard,
        }
    }

    pub fn last_round(&self) -> u32 {
        let walled = !self.walls.is_empty() && !self.strategic;
        self.round_limit.unwrap_or(if walled { 20 } else { 15 })
    }

    pub fn terrain_at(&self, zone: Zone) -> Terrain {
        self.terrain.get(&zone).copied().unwrap_or_default()
    }

    pub fn rule_at(&self, zone: Zone) -> TerrainRule {
        self.terrain_rules.get(&self.terrain_at(zone)).copied().unwrap_or_default()
    }

    /// Whether `layer` exists in `zone`.
    pub fn has_layer(&self, zone: Zone, layer: Layer) -> bool {
        match layer {
            Layer::Seafloor => self.rule_at(zone).water && self.sea.floor,
            _ if layer.is_underwater() => self.rule_at(zone).water && layer <= self.sea.depth,
            _ => true,
        }
    }

    pub fn army(&self, side: SideId) -> &ArmySpec {
        &self.armies[side.index()]
    }
}
