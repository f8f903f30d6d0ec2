//! `cargo bench -p fyrd-sound`

use criterion::{Criterion, criterion_group, criterion_main};
use fyrd_sound::{Bank, Mixer, RATE, Sound, synthesise};

fn sound(c: &mut Criterion) {
    for sound in [Sound::Click, Sound::Steel, Sound::Victory] {
        c.bench_function(&format!("synthesise {sound:?}"), |b| b.iter(|| synthesise(sound, 0)));
    }
    let (mut bank, mut out) = (Bank::default(), vec![0.0; 2 * RATE as usize]);
    // Has the bank synthesise every take beforehand.
    for sound in Sound::ALL {
        (0..sound.takes()).for_each(|_| drop(bank.voice(sound, 1.0, 0.0)));
    }
    c.bench_function("mix a second of every sound", |b| {
        b.iter(|| {
            let mut mixer = Mixer::default();
            Sound::ALL.into_iter().for_each(|sound| mixer.play(bank.voice(sound, 1.0, 0.0), 0.0));
            mixer.fill(&mut out);
        });
    });
}

criterion_group!(benches, sound);
criterion_main!(benches);
