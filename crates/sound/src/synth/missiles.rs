//! Bows, guns and engines, and what they hit.

use super::track::{Band, Track};

pub fn bows(track: &mut Track) {
    track.crowd(0.0, 0.2, 8, |track, at, gain| {
        let size = track.between(0.8, 1.3);
        track.pluck(at, 135.0 * size, 0.055, gain);
        track.knock(at, 600.0 * size, gain * 0.25);
        let flight = Band { from: 3400.0 * size, to: 1500.0 * size, q: 5.0 };
        track.noise(at + 0.02, flight, 0.09, 0.12, gain * 0.12);
    });
}

/// A hail of shafts in turf and shields.
pub fn arrows_land(track: &mut Track) {
    track.crowd(0.0, 0.42, 12, |track, at, gain| {
        let size = track.between(0.7, 1.4);
        let fall = Band { from: 3600.0, to: 2200.0, q: 3.0 };
        track.noise(at, fall, 0.03, 0.004, gain * 0.16);
        track.knock(at + 0.03, 430.0 * size, gain * 0.6);
        track.thump(at + 0.03, 150.0 * size, 0.016, gain * 0.6);
        track.burst(at + 0.03, 1300.0, 0.012, gain * 0.35);
    });
}

/// A ragged volley of black powder.
pub fn gunfire(track: &mut Track) {
    track.crowd(0.0, 0.38, 7, |track, at, gain| {
        let size = track.between(0.8, 1.25);
        track.burst(at, 2600.0 * size, 0.008, gain * 1.1);
        track.noise(at, Band { from: 1100.0 * size, to: 350.0, q: 0.6 }, 0.0, 0.035, gain);
        track.thump(at, 80.0 * size, 0.045, gain);
    });
    track.noise(0.0, Band { from: 380.0, to: 130.0, q: 0.7 }, 0.15, 0.24, 0.25);
}

/// The catch slips, the ropes creak, the arm slams on its beam and the stone is away.
pub fn catapult(track: &mut Track) {
    track.knock(0.0, 850.0, 0.5);
    let mut at = 0.02;
    while at < 0.2 {
        track.knock(at, 380.0 + 700.0 * at, 0.08 + at * 0.6);
        at += track.between(0.016, 0.022) - at * 0.05;
    }
    for (at, gain) in [(0.22, 1.0), (0.34, 0.35), (0.42, 0.15)] {
        let hz = track.between(135.0, 165.0);
        track.knock(at, hz, gain);
        track.thump(at, 68.0, 0.08, gain);
        track.burst(at, 800.0, 0.02, gain * 0.5);
    }
    track.pluck(0.22, 62.0, 0.12, 0.4);
    track.noise(0.2, Band { from: 1100.0, to: 380.0, q: 2.5 }, 0.16, 0.14, 0.2);
}

/// A great weight meets the ground.
fn crash(track: &mut Track, at: f32, gain: f32) {
    let size = track.between(0.85, 1.2);
    track.thump(at, 55.0 * size, 0.11, gain * 1.2);
    track.noise(at, Band { from: 420.0 * size, to: 120.0, q: 0.7 }, 0.0, 0.1, gain * 0.8);
    track.burst(at, 1500.0 * size, 0.02, gain * 0.5);
}

fn rubble(track: &mut Track, at: f32, seconds: f32, pieces: u32) {
    track.crowd(at, seconds, pieces, |track, at, gain| {
        let hz = 300.0 * track.between(0.0, 2.0).exp();
        track.knock(at, hz, gain * gain * 0.2);
        track.burst(at, hz * 1.5, 0.014, gain * gain * 0.2);
    });
}

pub fn stone_land(track: &mut Track) {
    crash(track, 0.0, 1.0);
    rubble(track, 0.06, 0.55, 16);
}

pub fn wall_falls(track: &mut Track) {
    track.burst(0.0, 1800.0, 0.03, 0.6);
    crash(track, 0.0, 0.6);
    track.crowd(0.3, 1.1, 6, crash);
    rubble(track, 0.08, 1.9, 80);
    track.noise(0.0, Band { from: 170.0, to: 80.0, q: 0.8 }, 0.5, 0.33, 0.4);
    track.noise(0.2, Band::broad(2400.0), 0.6, 0.3, 0.04);
}
