//! Ways to study a battle that work for any rule set.

mod forecast;

pub use forecast::{Forecast, forecast};
