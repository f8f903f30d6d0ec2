//! Turns a [`Sound`] into samples: runs its recipe, then trims and levels the result.

mod brass;
mod instruments;
mod magic;
mod missiles;
mod signals;
mod table;
mod track;
mod troops;

use crate::{RATE, Sound, frames};
use std::f32::consts::TAU;
use track::Track;

/// No sound peaks above this.
const PEAK: f32 = 0.7;

/// One take of a sound: mono, dry, and the same on every call.
pub fn synthesise(sound: Sound, take: usize) -> Vec<f32> {
    let recipe = match sound {
        Sound::Click => table::click,
        Sound::Refuse => table::refuse,
        Sound::YourTurn => table::your_turn,
        Sound::Dice => table::dice,
        Sound::Drums => signals::drums,
        Sound::ChargeHorn => signals::charge,
        Sound::RoutHorn => signals::rout,
        Sound::RallyHorn => signals::rally,
        Sound::Victory => signals::victory,
        Sound::Defeat => signals::defeat,
        Sound::March => troops::march,
        Sound::Hooves => troops::hooves,
        Sound::Steel => troops::steel,
        Sound::Parry => troops::parry,
        Sound::Bows => missiles::bows,
        Sound::ArrowsLand => missiles::arrows_land,
        Sound::Gunfire => missiles::gunfire,
        Sound::Catapult => missiles::catapult,
        Sound::StoneLand => missiles::stone_land,
        Sound::WallFalls => missiles::wall_falls,
        Sound::Spell => magic::spell,
        Sound::Healing => magic::healing,
    };
    let mut track = Track::new((sound as u64) << 32 | take as u64);
    recipe(&mut track);
    let mut samples: Vec<f32> = high_pass(&track.into_samples(), 35.0).collect();

    // Rounding off the few peaks that stand out, as tape does, keeps a sharp sound at its level.
    let gain = 10f32.powf(sound.decibels() / 20.0) / loudness(&samples);
    for sample in &mut samples {
        *sample = PEAK * (*sample * gain / PEAK).tanh();
    }
    samples.truncate(samples.iter().rposition(|s| s.abs() > 5e-4).map_or(0, |last| last + 1));
    samples
}

/// The RMS of the loudest tenth of a second, discounting the bass as ears and small speakers do.
fn loudness(samples: &[f32]) -> f32 {
    let power: Vec<f32> = high_pass(samples, 150.0).map(|s| s * s).collect();
    let window = frames(0.1);
    let energies =
        (0..power.len()).step_by(window / 10).map(|i| power[i..].iter().take(window).sum());
    (energies.fold(0.0, f32::max) / window as f32).sqrt()
}

fn high_pass(samples: &[f32], hz: f32) -> impl Iterator<Item = f32> {
    samples.iter().scan(0.0, move |low, sample| {
        *low += (sample - *low) * TAU * hz / RATE;
        Some(sample - *low)
    })
}

/// The notes of D major and minor that the signals use, in hertz.
mod note {
    pub const D2: f32 = 73.42;
    pub const A2: f32 = 110.0;
    pub const D3: f32 = 2.0 * D2;
    pub const E3: f32 = 164.81;
    pub const F3: f32 = 174.61;
    pub const A3: f32 = 2.0 * A2;
    pub const D4: f32 = 2.0 * D3;
    pub const F_SHARP4: f32 = 369.99;
    pub const A4: f32 = 2.0 * A3;
    pub const D5: f32 = 2.0 * D4;
}
