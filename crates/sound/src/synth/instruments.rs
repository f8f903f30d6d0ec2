//! Struck and plucked things, built from their modes of vibration.

use super::track::{DECAYS, Track};
use crate::RATE;

/// Each mode's frequency, as a multiple of the lowest, and its share of the sound.
type Modes = [(f32, f32)];

const BLOCK: &Modes = &[(1.0, 1.0), (1.71, 0.5), (2.63, 0.35), (3.9, 0.15)];
const CHIME: &Modes = &[(1.0, 1.0), (1.003, 0.3), (2.0, 0.3), (3.0, 0.1), (4.2, 0.04)];
/// The overtones of a round skin.
const SKIN: &Modes =
    &[(1.59, 0.6), (2.14, 0.5), (2.3, 0.35), (2.65, 0.3), (2.92, 0.25), (3.5, 0.2)];
/// A free bar flexes at 1, 2.76, 5.4 and 8.93; the rest are a blade's twisting and edgewise modes.
#[rustfmt::skip]
const BLADE: &Modes = &[
    (1.0, 0.5), (1.83, 0.4), (2.76, 1.0), (3.61, 0.6), (4.47, 0.5), (5.4, 0.8), (6.9, 0.4),
    (8.93, 0.35), (10.7, 0.15),
];

impl Track {
    /// Higher modes die sooner.
    fn strike(&mut self, at: f32, modes: &Modes, hz: f32, decay: f32, gain: f32) {
        for &(ratio, share) in modes {
            self.ring(at, hz * ratio, decay / ratio.sqrt(), gain * share);
        }
    }

    /// Wood, horn or stone: the smaller it is, the higher and shorter.
    pub fn knock(&mut self, at: f32, hz: f32, gain: f32) {
        self.strike(at, BLOCK, hz, 0.003 + 6.0 / hz, gain);
        self.burst(at, (hz * 2.5).min(5000.0), 0.003, gain * 0.4);
    }

    pub fn chime(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        self.strike(at, CHIME, hz, decay, gain);
    }

    pub fn drum(&mut self, at: f32, hz: f32, gain: f32) {
        let decay = 12.0 / hz;
        self.thump(at, hz, decay, gain);
        self.strike(at, SKIN, hz, decay * 0.8, gain);
        self.burst(at, 700.0, 0.014, gain * 0.35);
        self.burst(at, 2200.0, 0.005, gain * 0.15);
    }

    /// Steel on steel. No two blades are alike, and each mode has a close twin that beats with it.
    pub fn clang(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        for &(ratio, share) in BLADE {
            let ratio = ratio * self.between(0.96, 1.04);
            let share = share * self.between(0.2, 0.45);
            let twin = ratio * self.between(1.003, 1.012);
            self.strike(at, &[(ratio, share), (twin, share * 0.6)], hz, decay, gain);
        }
        self.burst(at, 3800.0, 0.009, gain * 0.7);
    }

    /// A string, by the Karplus-Strong method: noise circling in a delay line that dulls it.
    pub fn pluck(&mut self, at: f32, hz: f32, decay: f32, gain: f32) {
        let mut string = vec![0.0; (RATE / hz) as usize];
        let mut finger = 0.0;
        for point in &mut string {
            finger += (self.between(-3.0, 3.0) - finger) * 0.15;
            *point = finger;
        }
        let keep = (-1.0 / (decay * hz)).exp();
        let (mut i, mut dulled) = (0, 0.0);
        self.add(at, decay * DECAYS, |_| {
            dulled += (string[i] - dulled) * 0.4;
            string[i] = dulled * keep;
            i = (i + 1) % string.len();
            dulled * gain
        });
    }
}
