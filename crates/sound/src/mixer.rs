//! Mixes voices to stereo, and keeps any number of them from clipping.

use crate::{RATE, Sound, frames, reverb::Reverb};
use std::{f32::consts::FRAC_PI_4, sync::Arc};

/// The most voices that sound at once, in all and of one sound. The oldest gives way.
const MOST_VOICES: usize = 16;
const MOST_ALIKE: usize = 4;
/// The most voices that wait for their time. More are dropped.
const MOST_WAITING: usize = 256;
/// What a stopped voice loses each frame: it is gone in 30 ms.
const FADE: f32 = 1.0 / (0.03 * RATE);
/// The limiter leaves levels below the knee alone, and bends the rest to stay under the ceiling.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;
/// What the limiter remembers of a peak each frame: it lets go over about 150 ms.
const HOLD: f32 = 1.0 - 1.0 / (0.15 * RATE);

/// One play of a sound, from [`Bank::voice`](crate::Bank::voice).
pub struct Voice {
    sound: Sound,
    samples: Arc<[f32]>,
    position: f64,
    speed: f32,
    /// Gains to the left, the right and the reverb.
    sends: [f32; 3],
    /// Once stopped, the share of its level that is left.
    fading: Option<f32>,
}

impl Voice {
    pub(crate) fn new(
        sound: Sound,
        samples: Arc<[f32]>,
        speed: f32,
        volume: f32,
        pan: f32,
    ) -> Voice {
        let within = |x: f32, least: f32| if x.is_nan() { 0.0 } else { x.clamp(least, 1.0) };
        let (right, left) = ((within(pan, -1.0) + 1.0) * FRAC_PI_4).sin_cos();
        let sends = [left, right, sound.echo()].map(|send| send * within(volume, 0.0));
        Voice { sound, samples, position: 0.0, speed, sends, fading: None }
    }

    /// How long it lasts, not counting its echo.
    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / self.speed / RATE
    }

    fn stop(&mut self) {
        self.fading.get_or_insert(1.0);
    }

    fn next_sample(&mut self) -> Option<f32> {
        let i = self.position as usize;
        let (before, after) = (self.samples.get(i)?, self.samples.get(i + 1)?);
        let sample = before + (after - before) * (self.position - i as f64) as f32;
        self.position += f64::from(self.speed);
        let Some(left) = &mut self.fading else { return Some(sample) };
        *left -= FADE;
        (*left > 0.0).then_some(sample * *left)
    }
}

#[derive(Default)]
pub struct Mixer {
    /// Frames mixed so far.
    now: u64,
    /// Voices and the frames at which they start, soonest last.
    waiting: Vec<(u64, Voice)>,
    /// Oldest first.
    sounding: Vec<Voice>,
    reverb: Reverb,
    peak: f32,
}

impl Mixer {
    pub fn play(&mut self, voice: Voice, delay_seconds: f32) {
        if self.waiting.len() < MOST_WAITING {
            let start = self.now.saturating_add(frames(delay_seconds) as u64);
            let place = self.waiting.partition_point(|(other, _)| *other > start);
            self.waiting.insert(place, (start, voice));
        }
    }

    /// Fades out what is sounding and forgets what is waiting. Echoes die away by themselves.
    pub fn hush(&mut self) {
        self.waiting.clear();
        self.sounding.iter_mut().for_each(Voice::stop);
    }

    /// Overwrites `out` with the next frames, left and right interleaved.
    pub fn fill(&mut self, out: &mut [f32]) {
        for frame in out.as_chunks_mut().0 {
            while let Some((_, voice)) = self.waiting.pop_if(|(start, _)| *start <= self.now) {
                self.make_room(MOST_ALIKE, |other| other.sound == voice.sound);
                self.make_room(MOST_VOICES, |_| true);
                self.sounding.push(voice);
            }
            *frame = self.next_frame();
            self.now += 1;
        }
    }

    fn make_room(&mut self, most: usize, rival: impl Fn(&Voice) -> bool) {
        let mut rivals = self.sounding.iter_mut().rev().filter(|v| v.fading.is_none() && rival(v));
        if let Some(oldest) = rivals.nth(most - 1) {
            oldest.stop();
        }
        // One that never began needs no fade.
        self.sounding.retain(|voice| voice.fading.is_none() || voice.position > 0.0);
    }

    fn next_frame(&mut self) -> [f32; 2] {
        let mut sums = [0.0; 3];
        self.sounding.retain_mut(|voice| {
            let Some(sample) = voice.next_sample() else { return false };
            for (sum, send) in sums.iter_mut().zip(voice.sends) {
                *sum += sample * send;
            }
            true
        });
        let echo = self.reverb.step(sums[2]);
        self.limit([sums[0] + echo[0], sums[1] + echo[1]])
    }

    fn limit(&mut self, frame: [f32; 2]) -> [f32; 2] {
        self.peak = (self.peak * HOLD).max(frame[0].abs()).max(frame[1].abs());
        if self.peak <= KNEE {
            return frame;
        }
        let room = CEILING - KNEE;
        let allowed = KNEE + room * ((self.peak - KNEE) / room).tanh();
        frame.map(|sample| sample * allowed / self.peak)
    }
}
