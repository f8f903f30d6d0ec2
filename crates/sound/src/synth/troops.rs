//! Troops moving and fighting.

use super::track::{Band, Track};

/// Four paces of boots on turf, with gear jingling after each.
pub fn march(track: &mut Track) {
    for (pace, weight) in [0.8, 1.0, 0.85, 0.55].into_iter().enumerate() {
        let at = pace as f32 * 0.29;
        track.crowd(at, 0.07, 7, |track, at, gain| {
            let (gain, size) = (gain * weight, track.between(0.8, 1.25));
            track.thump(at, 85.0 * size, 0.022, gain * 0.7);
            track.burst(at, 330.0 * size, 0.022, gain * 0.5);
            track.noise(at, Band::broad(1500.0 * size), 0.015, 0.025, gain * 0.15);
        });
        track.crowd(at + 0.05, 0.15, 6, |track, at, gain| {
            let hz = track.between(3500.0, 6500.0);
            track.ring(at, hz, 0.018, gain * weight * 0.09);
        });
    }
}

/// Horses at a canter, three beats and a rest to the stride, coming near and passing.
pub fn hooves(track: &mut Track) {
    track.crowd(0.0, 0.2, 4, |track, at, gain| {
        let (stride, hoof) = (track.between(0.34, 0.38), track.between(380.0, 520.0));
        for (i, near) in [0.7, 1.0, 0.6].into_iter().enumerate() {
            for (beat, force, size) in [(0.0, 0.6, 1.15), (0.2, 0.7, 1.0), (0.42, 1.0, 0.85)] {
                let at = at + (i as f32 + beat) * stride + track.between(0.0, 0.008);
                let gain = gain * gain * near * force;
                track.knock(at, hoof * size, gain * 0.45);
                track.thump(at, 100.0 * size, 0.025, gain);
                track.burst(at, 600.0, 0.018, gain * 0.3);
            }
        }
    });
    track.noise(0.0, Band::broad(120.0), 0.45, 0.18, 0.1);
}

/// Blows that land: a short clang with the weight of a shield and a body behind it.
pub fn steel(track: &mut Track) {
    track.crowd(0.0, 0.36, 5, |track, at, gain| {
        let size = track.between(0.8, 1.25);
        track.clang(at, 520.0 * size, 0.1, gain);
        track.knock(at, 230.0 * size, gain * 0.6);
        track.thump(at, 95.0 * size, 0.045, gain * 0.9);
        track.burst(at, 1200.0, 0.025, gain * 0.35);
    });
}

/// Blows turned aside: lighter blades ring on and scrape apart, with no weight behind them.
pub fn parry(track: &mut Track) {
    track.crowd(0.0, 0.3, 2, |track, at, gain| {
        let hz = track.between(720.0, 940.0);
        track.clang(at, hz, 0.2, gain);
        track.noise(at, Band { from: 2800.0, to: 5200.0, q: 5.0 }, 0.05, 0.045, gain * 0.16);
    });
}
