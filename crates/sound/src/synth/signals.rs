//! Drum beats, horn calls and fanfares, all in D so that they agree when they overlap.

use super::{brass::Brass, note::*, track::Track};

/// Beats, given as (time, hertz, force), on two drums that are never quite together.
fn beat(track: &mut Track, beats: &[(f32, f32, f32)]) {
    for &(at, hz, force) in beats {
        track.crowd(at, 0.025, 2, |track, at, gain| {
            let hz = hz * track.between(0.97, 1.03);
            track.drum(at, hz, force * gain);
        });
    }
}

pub fn drums(track: &mut Track) {
    beat(track, &[(0.0, D2, 0.8), (0.3, A2, 0.45), (0.45, A2, 0.55), (0.6, D2, 1.0)]);
}

pub fn charge(track: &mut Track) {
    Brass::TRUMPETS.play(track, 0.0, &[(A3, 0.12), (D4, 0.12), (F_SHARP4, 0.12), (A4, 0.55)]);
}

pub fn rout(track: &mut Track) {
    let failing = Brass { droop: 0.09, players: 2, ..Brass::HORNS };
    failing.play(track, 0.0, &[(A3, 0.2), (F3, 0.2), (D3, 0.6)]);
}

pub fn rally(track: &mut Track) {
    Brass::HORNS.play(track, 0.0, &[(A3, 0.3), (D4, 0.14), (A3, 0.14), (D4, 0.6)]);
}

pub fn victory(track: &mut Track) {
    let tune =
        [(D4, 0.14), (D4, 0.14), (D4, 0.14), (A4, 0.42), (F_SHARP4, 0.28), (A4, 0.28), (D5, 1.2)];
    Brass::TRUMPETS.play(track, 0.0, &tune);
    let under = Brass { players: 2, gain: 0.6, ..Brass::HORNS };
    under.play(track, 0.42, &[(D4, 0.7), (2.0 * E3, 0.28), (F_SHARP4, 1.2)]);
    under.play(track, 0.42, &[(A3, 0.7), (A3, 0.28), (A3, 1.2)]);
    under.play(track, 0.42, &[(D3, 0.7), (A2, 0.28), (D3, 1.2)]);
    beat(track, &[(0.42, D2, 1.2), (1.12, A2, 0.8), (1.26, A2, 0.9), (1.4, D2, 1.6)]);
}

pub fn defeat(track: &mut Track) {
    let lament = Brass { brightness: 330.0, ..Brass::HORNS };
    lament.play(track, 0.0, &[(A3, 0.55), (F3, 0.4), (E3, 0.45), (D3, 1.3)]);
    let under = Brass { players: 2, gain: 0.5, ..lament };
    under.play(track, 0.0, &[(D3, 0.95), (A2, 1.75)]);
    under.play(track, 1.4, &[(F3, 1.3)]);
    beat(track, &[(0.0, D2, 0.9), (1.4, D2, 1.1)]);
}
