//! The game's handle on sound.

mod player;

use crate::{Sound, device};
use player::{Cue, Order, Player};
use std::{
    sync::{OnceLock, mpsc},
    thread,
    time::{Duration, Instant},
};

/// A sound that waits keeps the device open, so none may wait longer than this many seconds.
const LONGEST_DELAY: f32 = 60.0;

/// Plays sounds without ever blocking its caller. Its thread starts with the first sound, holds the
/// device only while there is something to hear, and ends when this is dropped. With no device, it
/// is silent.
#[derive(Default)]
pub struct Speaker {
    orders: OnceLock<mpsc::Sender<Order>>,
}

impl Speaker {
    pub fn new() -> Speaker {
        Speaker::default()
    }

    /// `volume` is a linear gain in 0..=1, and `pan` runs from -1 (left) to 1 (right). A volume of
    /// 0, or a delay of more than a minute, plays nothing and opens nothing.
    pub fn play(&self, sound: Sound, volume: f32, pan: f32, delay_seconds: f32) {
        if volume > 0.0 && delay_seconds <= LONGEST_DELAY {
            let due = Instant::now() + Duration::from_secs_f32(delay_seconds.max(0.0));
            // This fails only if the thread could not start, which means silence.
            let _ =
                self.orders.get_or_init(start).send(Order::Play(Cue { sound, volume, pan, due }));
        }
    }

    /// Fades out every sound and cancels those that are delayed.
    pub fn hush(&self) {
        if let Some(orders) = self.orders.get() {
            let _ = orders.send(Order::Hush);
        }
    }
}

fn start() -> mpsc::Sender<Order> {
    let (sender, orders) = mpsc::channel();
    let _ = thread::Builder::new()
        .name("sound".into())
        .spawn(move || Player::new(device::open).run(&orders));
    sender
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_starts_until_there_is_something_to_hear() {
        // A static must be Sync, and one in a lock Send as well.
        static SHARED: OnceLock<Speaker> = OnceLock::new();
        let speaker = SHARED.get_or_init(Speaker::new);
        speaker.hush();
        for (volume, delay) in
            [(0.0, 0.0), (-1.0, 0.0), (f32::NAN, 0.0), (1.0, f32::NAN), (1.0, 1e30)]
        {
            speaker.play(Sound::Click, volume, 0.0, delay);
        }
        assert!(speaker.orders.get().is_none());
    }
}
