//! Spells.

use super::{
    note::*,
    track::{Band, Track},
};

/// Power gathers in a rising chord of wind, breaks, and scatters in sparks.
pub fn spell(track: &mut Track) {
    const BREAK: f32 = 0.25;
    for hz in [D4, A4, D5] {
        track.noise(0.0, Band { from: hz, to: hz * 4.0, q: 18.0 }, BREAK, 0.07, 0.4);
    }
    track.thump(BREAK, D2, 0.11, 0.8);
    track.noise(BREAK, Band { from: 2600.0, to: 450.0, q: 1.5 }, 0.01, 0.12, 0.45);
    track.crowd(BREAK, 0.5, 12, |track, at, gain| {
        let harmonic = track.between(4.0, 11.0).floor();
        track.chime(at, D4 * harmonic, 0.09, gain * 0.25);
    });
}

/// A major chord that climbs on soft chimes, over a breath of the same notes.
pub fn healing(track: &mut Track) {
    for (i, hz) in [D4, F_SHARP4, A4, D5].into_iter().enumerate() {
        let at = i as f32 * 0.09;
        track.chime(at, hz * 2.0, 0.22, 1.0 - 0.12 * i as f32);
        track.noise(at, Band { from: hz, to: hz, q: 70.0 }, 0.25, 0.2, 0.25);
    }
}
