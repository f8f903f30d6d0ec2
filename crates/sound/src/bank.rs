//! Keeps the takes that have been synthesised, and varies each play.

use crate::{Sound, Voice, synthesise};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use std::{collections::HashMap, sync::Arc};

pub struct Bank {
    takes: HashMap<(Sound, usize), Arc<[f32]>>,
    plays: HashMap<Sound, usize>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Bank {
    fn default() -> Bank {
        let rng = Xoshiro256PlusPlus::seed_from_u64(0);
        Bank { takes: HashMap::new(), plays: HashMap::new(), rng }
    }
}

impl Bank {
    /// The sound's next take, synthesised now if this is its first use. `volume` is a linear gain
    /// held to 0..=1, and `pan` is held to -1 (left)..=1 (right).
    pub fn voice(&mut self, sound: Sound, volume: f32, pan: f32) -> Voice {
        let plays = self.plays.entry(sound).or_default();
        let take = *plays % sound.takes();
        *plays += 1;
        let samples =
            self.takes.entry((sound, take)).or_insert_with(|| synthesise(sound, take).into());
        let speed = 1.0 + sound.pitch_spread() * self.rng.random_range(-1.0..1.0);
        Voice::new(sound, samples.clone(), speed, volume, pan)
    }
}
