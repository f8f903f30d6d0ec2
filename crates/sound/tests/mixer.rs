//! The mixer, heard without a device.

use fyrd_sound::{Bank, Mixer, RATE, Sound, Sound::*};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A sound, its volume, its pan and its delay.
type Cue = (Sound, f32, f32, f32);

fn cued(cues: &[Cue]) -> Mixer {
    let (mut bank, mut mixer) = (Bank::default(), Mixer::default());
    for &(sound, volume, pan, delay) in cues {
        mixer.play(bank.voice(sound, volume, pan), delay);
    }
    mixer
}

/// Listens in blocks of an awkward size, written over rubbish.
fn listen(mixer: &mut Mixer, seconds: f32) -> Vec<f32> {
    let mut out = vec![9.0; 2 * (seconds * RATE) as usize];
    out.chunks_mut(2 * 441).for_each(|block| mixer.fill(block));
    out
}

fn hear(cues: &[Cue], seconds: f32) -> Vec<f32> {
    listen(&mut cued(cues), seconds)
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|s| s.is_finite()));
    samples.iter().fold(0.0, |peak, s| s.abs().max(peak))
}

fn power(samples: &[f32]) -> [f32; 2] {
    [0, 1].map(|side| samples[side..].iter().step_by(2).map(|s| s * s).sum())
}

#[test]
fn delays_are_exact_in_whatever_order_they_come() {
    let out = hear(&[(Click, 1.0, -1.0, 0.5), (Refuse, 1.0, 1.0, 0.25)], 1.0);
    let onset = |side: usize| out[side..].iter().step_by(2).position(|s| s.abs() > 1e-6);
    // A take's own first sample is zero.
    assert_eq!([onset(0), onset(1)], [Some(24_001), Some(12_001)]);
}

#[test]
fn pan_moves_a_sound_at_constant_power_and_volume_scales_it() {
    let heard = |volume, pan| power(&hear(&[(Refuse, volume, pan, 0.0)], 0.5));
    let whole = heard(1.0, -1.0)[0];
    for (volume, pan, shares) in [
        (1.0, -1.0, [1.0, 0.0]),
        (1.0, 0.0, [0.5, 0.5]),
        (1.0, 1.0, [0.0, 1.0]),
        (0.5, 1.0, [0.0, 0.25]),
        (7.0, f32::INFINITY, [0.0, 1.0]),
        (1.0, f32::NAN, [0.5, 0.5]),
        (f32::NAN, 0.0, [0.0, 0.0]),
    ] {
        for (side, share) in heard(volume, pan).into_iter().zip(shares) {
            assert!((side / whole - share).abs() < 0.001, "volume {volume}, pan {pan}");
        }
    }
}

#[test]
fn any_din_stays_under_full_scale_and_dies_away() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let cues: Vec<Cue> = (0..1000)
        .map(|_| {
            let sound = Sound::ALL[rng.random_range(0..Sound::ALL.len())];
            (sound, 1.0, rng.random_range(-1.0..-0.5), rng.random_range(0.0..1.0))
        })
        .collect();
    let mut mixer = cued(&cues);
    let din = peak(&listen(&mut mixer, 5.0));
    assert!((0.7..1.0).contains(&din), "{din}");
    assert!(peak(&listen(&mut mixer, 1.0)) < 1e-4);
}

#[test]
fn no_more_than_four_of_a_sound_pile_up() {
    let pile = |count| peak(&hear(&vec![(Refuse, 0.5, 0.0, 0.0); count], 0.5));
    assert!((pile(50) / pile(1) - 4.0).abs() < 0.01);
}

#[test]
fn hush_fades_what_sounds_and_cancels_what_waits() {
    let mut mixer = cued(&[(Refuse, 1.0, 0.0, 0.0), (Click, 1.0, 0.0, 0.3)]);
    listen(&mut mixer, 0.02);
    mixer.hush();
    assert!(peak(&listen(&mut mixer, 0.04)) > 0.01, "a sudden cut would click");
    assert_eq!(peak(&listen(&mut mixer, 1.0)), 0.0);
}

#[test]
fn a_repeat_differs_even_when_its_take_comes_round_again() {
    let delays = (0..=Dice.takes()).map(|second| (Dice, 1.0, 0.0, second as f32));
    let cues: Vec<Cue> = delays.collect();
    let out = hear(&cues, cues.len() as f32);
    let plays: Vec<_> = out.chunks(2 * RATE as usize).collect();
    assert!(plays[1..].iter().all(|play| peak(play) > 0.01 && *play != plays[0]));
}

#[test]
fn the_field_echoes_on_the_far_side_and_the_table_does_not() {
    let far_share = |sound| {
        let [near, far] = power(&hear(&[(sound, 1.0, -1.0, 0.0)], 2.0));
        far / near
    };
    assert!((0.005..0.2).contains(&far_share(RallyHorn)), "{}", far_share(RallyHorn));
    assert_eq!(far_share(Dice), 0.0);
}
