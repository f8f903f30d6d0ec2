//! What each sound is like, measured from its samples.

use fyrd_sound::{RATE, Sound, Sound::*, synthesise};
use std::f32::consts::TAU;

fn during(samples: &[f32], from: f32, to: f32) -> &[f32] {
    &samples[(from * RATE) as usize..(to * RATE) as usize]
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|s| s * s).sum()
}

/// The amplitude at one frequency, through a Hann window.
fn amplitude(samples: &[f32], hz: f32) -> f32 {
    let n = samples.len() as f32;
    let (x, y) = samples.iter().enumerate().fold((0.0, 0.0), |(x, y), (i, s)| {
        let s = s * (1.0 - (TAU * i as f32 / n).cos());
        let (sin, cos) = (TAU * hz * i as f32 / RATE).sin_cos();
        (x + s * cos, y + s * sin)
    });
    f32::hypot(x, y) * 2.0 / n
}

/// The RMS frequency, which for a sine is its pitch.
fn brightness(sound: Sound) -> f32 {
    let samples = synthesise(sound, 0);
    let slope: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
    (energy(&slope) / energy(&samples)).sqrt() * RATE / TAU
}

#[test]
fn every_take_is_short_clean_and_at_its_level() {
    for sound in Sound::ALL {
        let (longest, levels) = match sound {
            Click => (0.1, -38.0..-32.0),
            Refuse | Dice => (0.8, -32.0..-26.0),
            March => (1.7, -30.0..-23.0),
            Victory | Defeat | WallFalls => (3.0, -26.0..-15.0),
            _ => (1.7, -26.0..-15.0),
        };
        let mut takes = Vec::new();
        for take in 0..sound.takes() {
            let samples = synthesise(sound, take);
            let name = format!("{sound:?} {take}");
            assert!(samples.iter().all(|s| s.abs() <= 0.7), "{name} is too high or not finite");
            assert!(samples.len() as f32 <= longest * RATE, "{name} is too long");
            let ends = [samples[0], samples[samples.len() - 1]];
            assert!(ends.iter().all(|s| s.abs() < 0.002), "{name} clicks: {ends:?}");
            let offset = samples.iter().sum::<f32>() / samples.len() as f32;
            assert!(offset.abs() < 0.001, "{name} is off centre by {offset}");
            let loudest = samples.chunks(4800).map(energy).fold(0.0, f32::max);
            let decibels = 10.0 * (loudest / 4800.0).log10();
            assert!(levels.contains(&decibels), "{name} is at {decibels} dB");
            assert!(!takes.contains(&samples), "{name} repeats an earlier take");
            takes.push(samples);
        }
    }
}

#[test]
fn horns_play_their_notes_with_overtones() {
    // Each note as its time and its semitones from A 440: the charge climbs and the rout falls.
    for (sound, at, semitones) in [
        (ChargeHorn, 0.04, -12),
        (ChargeHorn, 0.5, 0),
        (RoutHorn, 0.08, -12),
        (RoutHorn, 0.55, -19),
        (RallyHorn, 0.8, -7),
    ] {
        let samples = synthesise(sound, 0);
        let at_pitch = |semitones: i32| {
            amplitude(during(&samples, at, at + 0.08), 440.0 * (semitones as f32 / 12.0).exp2())
        };
        for harmonic in [0, 12, 19] {
            let (on, off) = (at_pitch(semitones + harmonic), at_pitch(semitones + harmonic + 3));
            assert!(on > 0.01 && on > 3.0 * off, "{sound:?} at {at}, +{harmonic}: {on}, {off}");
        }
    }
}

#[test]
fn victory_ends_in_the_major_and_defeat_in_the_minor() {
    // F sharp and F are the major and minor thirds of D.
    let [victory, defeat] = [Victory, Defeat].map(|sound| {
        let samples = synthesise(sound, 0);
        [370.0, 349.2].map(|hz| amplitude(during(&samples, 2.0, 2.2), hz))
    });
    assert!(victory[0] > 3.0 * victory[1], "{victory:?}");
    assert!(defeat[1] > 3.0 * defeat[0], "{defeat:?}");
}

#[test]
fn heavy_things_are_dark_and_blades_are_bright() {
    for sound in [Drums, Hooves, StoneLand, WallFalls] {
        assert!(brightness(sound) < 700.0, "{sound:?}: {}", brightness(sound));
    }
    assert!(brightness(Steel) > 1200.0);
    assert!(brightness(Parry) > 1.3 * brightness(Steel), "a miss must not sound like a hit");
}
