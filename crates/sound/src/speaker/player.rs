//! The sound thread: opens the device for a sound, and closes it in the quiet afterwards.

use crate::{Bank, Mixer, Sound, device::Output};
use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

/// How long the device stays open after the last sound ends.
const LINGER: Duration = Duration::from_secs(4);
/// How long to wait before looking again for a device that was not there.
const RETRY: Duration = Duration::from_secs(15);
/// A sound later than this no longer matches the picture, and is dropped.
const TOO_LATE: Duration = Duration::from_millis(500);

pub enum Order {
    Play(Cue),
    Hush,
}

pub struct Cue {
    pub sound: Sound,
    pub volume: f32,
    pub pan: f32,
    pub due: Instant,
}

pub struct Player<O> {
    open: Box<dyn Fn(SharedMixer) -> Option<O>>,
    bank: Bank,
    state: State<O>,
}

type SharedMixer = Arc<Mutex<Mixer>>;

enum State<O> {
    Closed,
    Missing { retry_at: Instant },
    Open { output: O, mixer: SharedMixer, close_at: Instant },
}

impl<O: Output> Player<O> {
    pub fn new(open: impl Fn(SharedMixer) -> Option<O> + 'static) -> Self {
        Player { open: Box::new(open), bank: Bank::default(), state: State::Closed }
    }

    /// Obeys orders, asleep between them, until their sender is dropped.
    pub fn run(mut self, orders: &Receiver<Order>) {
        loop {
            let order = match self.state {
                State::Open { close_at, .. } => {
                    orders.recv_timeout(close_at.saturating_duration_since(Instant::now()))
                }
                _ => orders.recv().map_err(RecvTimeoutError::from),
            };
            match order {
                Ok(Order::Play(cue)) => self.play(&cue, Instant::now),
                Ok(Order::Hush) => self.hush(Instant::now()),
                Err(RecvTimeoutError::Timeout) => self.state = State::Closed,
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn play(&mut self, cue: &Cue, clock: impl Fn() -> Instant) {
        self.wake(clock());
        let State::Open { mixer, close_at, .. } = &mut self.state else { return };
        if clock() > cue.due + TOO_LATE {
            return;
        }
        // Synthesis comes before the lock, which the device's own thread needs every few frames.
        let voice = self.bank.voice(cue.sound, cue.volume, cue.pan);
        *close_at = (*close_at).max(cue.due + Duration::from_secs_f32(voice.seconds()) + LINGER);
        if let Ok(mut mixer) = mixer.lock() {
            mixer.play(voice, cue.due.saturating_duration_since(clock()).as_secs_f32());
        }
    }

    fn hush(&mut self, now: Instant) {
        if let State::Open { mixer, close_at, .. } = &mut self.state
            && let Ok(mut mixer) = mixer.lock()
        {
            mixer.hush();
            *close_at = (*close_at).min(now + LINGER);
        }
    }

    fn wake(&mut self, now: Instant) {
        match &self.state {
            State::Open { output, .. } if output.is_playing() => return,
            State::Missing { retry_at } if now < *retry_at => return,
            // A lost device is let go before its successor is opened.
            _ => self.state = State::Closed,
        }
        let mixer = SharedMixer::default();
        self.state = match (self.open)(mixer.clone()) {
            Some(output) => State::Open { output, mixer, close_at: now + LINGER },
            None => State::Missing { retry_at: now + RETRY },
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{cell::Cell, rc::Rc};

    #[derive(Default)]
    struct Socket {
        plugged: Cell<bool>,
        tries: Cell<u32>,
    }

    impl Output for Rc<Socket> {
        fn is_playing(&self) -> bool {
            self.plugged.get()
        }
    }

    struct Rig {
        socket: Rc<Socket>,
        player: Player<Rc<Socket>>,
        start: Instant,
    }

    impl Rig {
        fn new(plugged: bool) -> Rig {
            let socket = Rc::new(Socket { plugged: plugged.into(), ..Socket::default() });
            let seen = socket.clone();
            let player = Player::new(move |_| {
                seen.tries.update(|tries| tries + 1);
                seen.plugged.get().then(|| seen.clone())
            });
            Rig { socket, player, start: Instant::now() }
        }

        fn click(&mut self, now: u64, due: u64) {
            let [now, due] = [now, due].map(|seconds| self.start + Duration::from_secs(seconds));
            self.player.play(&Cue { sound: Sound::Click, volume: 1.0, pan: 0.0, due }, || now);
        }

        /// The second in which the device will close, and whether it has sound for the next 0.1 s.
        fn open_until(&self) -> Option<(u64, bool)> {
            let State::Open { mixer, close_at, .. } = &self.player.state else { return None };
            let mut out = vec![0.0; 9600];
            mixer.lock().unwrap().fill(&mut out);
            Some(((*close_at - self.start).as_secs(), out.iter().any(|s| *s != 0.0)))
        }
    }

    #[test]
    fn the_device_opens_once_and_outlasts_the_latest_sound_unless_hushed() {
        let mut rig = Rig::new(true);
        rig.click(0, 20);
        assert_eq!(rig.open_until(), Some((24, false)));
        rig.click(1, 1);
        assert_eq!(rig.open_until(), Some((24, true)));
        rig.player.hush(rig.start + Duration::from_secs(2));
        assert_eq!(rig.open_until(), Some((6, false)));
        assert_eq!(rig.socket.tries.get(), 1);
    }

    #[test]
    fn a_missing_device_is_sought_now_and_then() {
        let mut rig = Rig::new(false);
        (0..10).for_each(|second| rig.click(second, second));
        assert_eq!((rig.socket.tries.get(), rig.open_until()), (1, None));
        rig.socket.plugged.set(true);
        rig.click(16, 16);
        assert_eq!(rig.open_until(), Some((20, true)));
    }

    #[test]
    fn a_lost_device_is_replaced() {
        let mut rig = Rig::new(true);
        rig.click(0, 0);
        rig.socket.plugged.set(false);
        rig.click(1, 1);
        assert_eq!((rig.socket.tries.get(), rig.open_until()), (2, None));
    }

    #[test]
    fn a_sound_that_missed_its_moment_is_dropped() {
        let mut rig = Rig::new(true);
        rig.click(2, 0);
        assert_eq!(rig.open_until(), Some((6, false)));
    }
}
