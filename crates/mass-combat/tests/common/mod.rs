//! Staging for tests: stock units, small scenarios, and a battle that takes scripted dice.

// Each test binary uses its own part of this.
#![allow(dead_code, unused_imports)]

mod scene;
mod stock;

pub use scene::Scene;
pub use stock::*;
