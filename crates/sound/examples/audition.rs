//! Plays the sounds named, or all of them: `cargo run -p fyrd-sound --example audition steel parry`

use fyrd_sound::{RATE, Sound, Speaker, synthesise};
use std::{env, thread, time::Duration};

fn main() -> Result<(), String> {
    let named = |name: String| {
        let sound = Sound::ALL.into_iter().find(|s| format!("{s:?}").eq_ignore_ascii_case(&name));
        sound.ok_or_else(|| format!("no sound is called {name}: choose from {:?}", Sound::ALL))
    };
    let chosen: Vec<Sound> = env::args().skip(1).map(named).collect::<Result<_, _>>()?;
    let speaker = Speaker::new();
    for &sound in if chosen.is_empty() { &Sound::ALL[..] } else { &chosen } {
        println!("{sound:?}");
        speaker.play(sound, 1.0, 0.0, 0.0);
        thread::sleep(Duration::from_secs_f32(synthesise(sound, 0).len() as f32 / RATE + 0.5));
    }
    Ok(())
}
