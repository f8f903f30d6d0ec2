//! The system's default output, through miniaudio.

use crate::{Mixer, RATE};
use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::ContextBuilder,
    device::{
        Device, DeviceOps,
        device_builder::{DeviceBuilder, DeviceBuilderOps},
    },
};
use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

/// miniaudio would go on to JACK, which writes to stderr, and then to a device that plays nothing.
const BACKENDS: [Backend; 4] =
    [Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio, Backend::Alsa];
/// A device that asks for nothing for this long is lost. A sleeping one can take 2 s to begin.
const STALLED: Duration = Duration::from_secs(3);

/// Something that drains a mixer until it is dropped.
pub trait Output {
    /// False once the device has gone away.
    fn is_playing(&self) -> bool;
}

pub struct Stream {
    device: Device<f32>,
    last_fed: Arc<Mutex<Instant>>,
}

impl Output for Stream {
    fn is_playing(&self) -> bool {
        // A device whose sound server has died still calls itself started.
        self.device.is_started() && self.last_fed.lock().is_ok_and(|fed| fed.elapsed() < STALLED)
    }
}

impl Drop for Stream {
    /// Closing a running device waits for its next period, which never comes if its server has
    /// died. Stopping it first wakes its thread.
    fn drop(&mut self) {
        let _ = self.device.device_stop();
    }
}

/// Starts playing the mixer. With no device it returns `None` and prints nothing.
pub fn open(mixer: Arc<Mutex<Mixer>>) -> Option<Stream> {
    #[cfg(target_os = "linux")]
    let _alsa = silence_alsa();
    let context = ContextBuilder::new().preferred_backends(BACKENDS).build().ok()?;
    let last_fed = Arc::new(Mutex::new(Instant::now()));
    let fed = last_fed.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(2)
        .sample_rate(SampleRate::try_from(RATE as u32).ok()?)
        // Long enough to ride out a machine that is busy drawing, short enough for a click.
        .period_size_millis(20)
        .with_callback(move |_, out| {
            if let (Ok(mut mixer), Ok(mut fed)) = (mixer.lock(), fed.lock()) {
                mixer.fill(out);
                *fed = Instant::now();
            }
        })
        .ok()?;
    device.device_start().ok()?;
    Some(Stream { device, last_fed })
}

/// ALSA prints many lines when it finds no card. This discards those of the calling thread for
/// as long as the returned library stays loaded.
#[cfg(target_os = "linux")]
fn silence_alsa() -> Option<libloading::Library> {
    use std::ffi::{c_char, c_int, c_void};
    type Text = *const c_char;
    type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);
    extern "C" fn discard(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

    // SAFETY: miniaudio loads this same library, and the types are those of alsa/error.h.
    unsafe {
        let alsa = libloading::Library::new("libasound.so.2").ok()?;
        alsa.get::<unsafe extern "C" fn(Handler) -> Option<Handler>>(b"snd_lib_error_set_local")
            .ok()?(discard);
        Some(alsa)
    }
}
