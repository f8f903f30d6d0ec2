//! A growing buffer, and the plain sources that recipes lay on it: rings, thumps and noise.
//!
//! Times are in seconds. A `decay` is the time in which a source falls to 1/e.

use crate::{RATE, frames};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::f32::consts::{PI, TAU};

/// A source is cut off after this many decays, 52 dB down.
pub const DECAYS: f32 = 6.0;

pub struct Track {
    samples: Vec<f32>,
    rng: Xoshiro256PlusPlus,
}

/// A band of noise whose centre glides between two frequencies. A higher `q` is narrower.
#[derive(Clone, Copy)]
pub struct Band {
    pub from: f32,
    pub to: f32,
    pub q: f32,
}

impl Band {
    pub fn broad(hz: f32) -> Band {
        Band { from: hz, to: hz, q: 1.0 }
    }
}

impl Track {
    pub fn new(seed: u64) -> Track {
        Track { samples: Vec::new(), rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn into_samples(self) -> Vec<f32> {
        self.samples
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.rng.random_range(low..high)
    }

    /// Adds `source(seconds since at)`, called once for each frame in order. Its ends are eased
    /// so that they do not click.
    pub fn add(&mut self, at: f32, seconds: f32, mut source: impl FnMut(f32) -> f32) {
        let (start, length) = (frames(at), frames(seconds));
        self.samples.resize(self.samples.len().max(start + length), 0.0);
        for (i, sample) in self.samples[start..start + length].iter_mut().enumerate() {
            let t = i as f32 / RATE;
            *sample += source(t) * (t / 0.0004).min((1.0 - t / seconds) * 10.0).min(1.0);
        }
    }

    /// One mode of a struck body: a fading sine.
    pub fn ring(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        let (sin, cos) = (TAU * hz / RATE).sin_cos();
        let keep = (-1.0 / (decay * RATE)).exp();
        let (mut x, mut y) = (gain, 0.0);
        self.add(at, decay * DECAYS, |_| {
            (x, y) = ((x * cos - y * sin) * keep, (x * sin + y * cos) * keep);
            y
        });
    }

    /// A blow on something slack, whose pitch starts high and sinks to `hz`.
    pub fn thump(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        let settle = decay / 4.0;
        self.add(at, decay * DECAYS, |t| {
            let turns = hz * (t + 0.7 * settle * (1.0 - (-t / settle).exp()));
            (TAU * turns).sin() * (-t / decay).exp() * gain
        });
    }

    /// Noise that swells for `attack` and then fades. `gain` is about its highest RMS.
    pub fn noise(&mut self, at: f32, band: Band, attack: f32, decay: f32, gain: f32) {
        let mut rng = Xoshiro256PlusPlus::from_rng(&mut self.rng);
        let seconds = attack + decay * DECAYS;
        let keep = (-1.0 / (decay * RATE)).exp();
        let (mut level, mut stages) = (gain, [(0.0, 0.0); 2]);
        self.add(at, seconds, |t| {
            let hz = band.from + (band.to - band.from) * (t / (attack + 2.0 * decay)).min(1.0);
            let g = PI * hz / RATE;
            // Two state-variable filters in a row: one alone lets too much hiss past.
            let mut sample = rng.random_range(-1.0..1.0) * (6.0 * band.q / g).sqrt();
            for (middle, low) in &mut stages {
                let passed = (*middle + g * (sample - *low)) / (1.0 + g * (g + 1.0 / band.q));
                *middle = 2.0 * passed - *middle;
                *low += 2.0 * g * passed;
                sample = passed / band.q;
            }
            if t < attack {
                return sample * level * (t / attack).powi(2);
            }
            level *= keep;
            sample * level
        });
    }

    /// Noise with no swell: the first instant of an impact.
    pub fn burst(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        self.noise(at, Band::broad(hz), 0.0, decay, gain);
    }

    /// Calls `one(track, time, gain)` for each of a crowd. The first is near and comes at `at`;
    /// the rest straggle over `spread`, ever sparser and fainter.
    pub fn crowd(&mut self, at: f32, spread: f32, count: u32, one: impl Fn(&mut Track, f32, f32)) {
        one(self, at, 1.0);
        for i in 1..count {
            let late = (i as f32 + self.between(-0.4, 0.6)) / count as f32;
            let gain = self.between(0.5, 1.0) * (1.0 - 0.75 * late);
            one(self, at + spread * late.powf(1.3), gain);
        }
    }
}
