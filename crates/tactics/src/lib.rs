//! Ways to study a battle that work for any rule set.

pub mod debrief;
mod forecast;

pub use debrief::{Debrief, Study};
pub use forecast::{Forecast, forecast};
