//! What every Fyrd rule set shares: dice, checks and their odds, the [`Ruleset`] trait, the seats
//! that play it, and the reader for content files.

pub mod check;
pub mod conformance;
pub mod content;
pub mod dice;
mod ids;
pub mod look;
pub mod odds;
pub mod record;
mod ruleset;
mod seat;
pub mod story;

pub use ids::{MAX_SIDES, MAX_UNITS, SideId, SideSet, UnitId, UnitSet};
pub use ruleset::{Next, Outcome, Pieces, Ruleset, Silence, Sink, Viewer};
pub use seat::{Opponents, Played, Seat, play};
