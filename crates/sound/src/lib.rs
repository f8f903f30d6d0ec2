//! Fyrd's sound effects, all synthesised in code, and their playback.
//!
//! The game needs only [`Speaker`] and [`Sound`]. [`Bank`] and [`Mixer`] are the same chain
//! without a device. To hear every sound: `cargo run -p fyrd-sound --example audition`.

mod bank;
mod device;
mod mixer;
mod reverb;
mod sound;
mod speaker;
mod synth;

pub use bank::Bank;
pub use mixer::{Mixer, Voice};
pub use sound::Sound;
pub use speaker::Speaker;
pub use synth::synthesise;

/// Frames a second, in every buffer of this crate.
pub const RATE: f32 = 48_000.0;

fn frames(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}
