//! Sounds of the interface and the table.

use super::{note::*, track::Track};

pub fn click(track: &mut Track) {
    let hz = track.between(1150.0, 1250.0);
    track.knock(0.0, hz, 1.0);
    track.thump(0.0, 320.0, 0.008, 0.5);
}

/// Two dull knocks, falling.
pub fn refuse(track: &mut Track) {
    for (at, hz) in [(0.0, D4), (0.11, A3)] {
        track.knock(at, hz, 0.5);
        track.ring(at, hz, 0.04, 1.0);
    }
}

/// Two chimes, rising.
pub fn your_turn(track: &mut Track) {
    track.chime(0.0, A4, 0.13, 0.8);
    track.chime(0.13, D5, 0.2, 1.0);
}

/// Two dice bounce on wood, each hop shorter than the last.
pub fn dice(track: &mut Track) {
    track.crowd(0.0, 0.09, 2, |track, mut at, mut gain| {
        let mut hop = track.between(0.09, 0.13);
        while hop > 0.016 {
            let hz = track.between(1900.0, 2800.0);
            track.knock(at, hz, gain);
            track.knock(at, 410.0, gain * 0.3);
            at += hop;
            hop *= track.between(0.65, 0.85);
            gain *= track.between(0.7, 0.9);
        }
    });
}
