//! The Mass Combat rule set: armies of units fight over concentric zones, in rounds of five phases.

mod actions;
mod attack;
mod battle;
mod captain;
mod checks;
mod choice;
mod event;
mod file;
pub mod gear;
mod legal;
mod morale;
mod movement;
mod muster;
mod odds;
mod options;
pub mod phases;
mod refusal;
mod ruleset;
mod run;
mod scenario;
mod secrets;
mod setup;
mod sight;
mod size;
mod spec;
mod story;
mod strategic;
mod strength;
mod terms;
mod unit;
mod why;
mod zone;

pub use attack::{Attack, Damage, Manner, Profile, Target};
pub use battle::{BEATS, Battle, Hold, Resume, State, Task, Turn, WALL_HIT_POINTS, Wall};
pub use checks::{Method, Trial};
pub use choice::{Action, Aid, Choice, Decision, Reaction};
pub use event::{Blow, Cause, Ending, Event, Gait, Test};
pub use file::Library;
pub use movement::{Route, StepMap};
pub use muster::{Posting, overcapacity};
pub use odds::Prospect;
pub use phases::Phase;
pub use refusal::Refusal;
pub use scenario::{ArmySpec, HouseRule, Objective, Scenario, Sea, TerrainRule};
pub use secrets::{Intel, Picks, Probe, Secret, Secrets, Subject};
pub use setup::{Enlisted, Setup};
pub use size::{CreatureSize, MAX_TROOPS, SizeTable, UnitSize};
pub use spec::{Armament, Arms, Leader, STANDARD_LOAD, STARTING_MORALE, UnitSpec};
pub use strategic::Member;
pub use strength::Share;
pub use terms::{
    Ability, Alignment, Boon, Energy, Hireling, Proficiency, Property, Tactic, Trait, Traits,
};
pub use unit::{Army, Boost, Standing, Status, Unit};
pub use why::Why;
pub use zone::{Area, Band, Layer, Place, Zone};
