//! Horns and trumpets.

use super::track::{Band, Track};
use crate::RATE;
use std::f32::consts::TAU;

const RELEASE: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Brass {
    /// Where the harmonics are strongest at full breath, in hertz.
    pub brightness: f32,
    /// How far the last note falls away as it ends, as a fraction of its pitch.
    pub droop: f32,
    pub players: u32,
    pub gain: f32,
}

impl Brass {
    pub const HORNS: Brass = Brass { brightness: 430.0, droop: 0.0, players: 3, gain: 1.0 };
    pub const TRUMPETS: Brass = Brass { brightness: 750.0, ..Brass::HORNS };

    /// Plays notes, given as (hertz, seconds), one after another from `at`. One player leads, and
    /// the others are a little late and out of tune.
    pub fn play(self, track: &mut Track, at: f32, notes: &[(f32, f32)]) {
        track.crowd(at, 0.035, self.players, |track, mut at, gain| {
            let tuning = track.between(0.996, 1.004);
            for (i, &(hz, seconds)) in notes.iter().enumerate() {
                let droop = if i + 1 == notes.len() { self.droop } else { 0.0 };
                let player = Brass { droop, gain: self.gain * gain * gain, ..self };
                player.blow(track, at, hz * tuning, seconds - 0.035);
                at += seconds;
            }
        });
    }

    fn blow(self, track: &mut Track, at: f32, hz: f32, held: f32) {
        let (waver, offset) = (track.between(4.2, 5.8), track.between(0.0, TAU));
        let mut phase = track.between(0.0, TAU);
        track.add(at, held + 4.0 * RELEASE, |t| {
            // The lips start flat and flutter until they lock to the tube.
            let unsettled = (-t / 0.03).exp();
            let through = (t / held).min(1.2);
            let vibrato = (TAU * waver * t + offset).sin() * t.min(0.5);
            let bend = 0.005 * vibrato - 0.05 * unsettled - self.droop * through.powi(4);
            phase = (phase + TAU * hz * (1.0 + bend) / RATE) % TAU;
            let breath = (1.0 - (-t / 0.018).exp())
                * (1.0 + 0.5 * unsettled * (TAU * 55.0 * t).sin())
                * (1.0 - 0.25 * through * through + 0.06 * vibrato)
                * (-(t - held).max(0.0) / RELEASE).exp();
            // Harder blowing is brighter, so the high harmonics come last and leave first.
            let brightness = self.brightness * (0.25 + 0.75 * breath * breath);
            harmonics(phase, (-hz / brightness).exp()) * breath * self.gain
        });
        track.noise(at, Band::broad(1400.0), 0.015, 0.03, self.gain * 0.05);
    }
}

/// The sum of n·rⁿ·sin(n·phase) over all harmonics n, in closed form, with the power of one sine.
fn harmonics(phase: f32, r: f32) -> f32 {
    let (sin, cos) = phase.sin_cos();
    let q = r * r;
    let sum = r * (1.0 - q) * sin / (1.0 - 2.0 * r * cos + q).powi(2);
    sum / (q * (1.0 + q) / (1.0 - q).powi(3)).sqrt()
}
