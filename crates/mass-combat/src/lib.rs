//! The Mass Combat rule set: armies of units fight over concentric zones, in rounds of five phases.

mod file;
pub mod gear;
mod muster;
mod scenario;
mod size;
mod spec;
mod terms;
mod zone;

pub use file::Library;
pub use muster::{Posting, overcapacity};
pub use scenario::{ArmySpec, HouseRule, Objective, Scenario, Sea, TerrainRule};
pub use size::{CreatureSize, MAX_TROOPS, SizeTable, UnitSize};
pub use spec::{Armament, Arms, Leader, STANDARD_LOAD, STARTING_MORALE, UnitSpec};
pub use terms::{
    Ability, Alignment, Boon, Energy, Hireling, Proficiency, Property, Tactic, Trait, Traits,
};
pub use zone::{Area, Band, Layer, Place, Zone};
