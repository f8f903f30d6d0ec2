//! The picture of a battle, for any rule set: ground, figures, effects and the camera.
//!
//! A rule set says where each [`Troop`] stands with a [`Post`], and what it does with a [`Cue`].

mod camera;
mod effects;
mod ground;
mod lights;
mod miniature;
mod pointer;
mod ranks;
mod sheet;
mod sky;
mod sound;

use bevy::prelude::*;

pub use camera::{Framing, Lens};
pub use effects::{Cue, Floaters, Missile};
pub use ground::{Landmarks, Set, Staged, strike_set};
pub use lights::{Glow, Lights};
pub use miniature::Miniature;
pub use pointer::{FieldGesture, Pointer};
pub use ranks::{Post, Ranks, Stance, Troop};
pub use sheet::color;
pub use sky::Sky;
pub use sound::Loudspeaker;

use crate::app::Frame;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tempo>();
    app.add_plugins((camera::plugin, pointer::plugin, ground::plugin));
    app.add_plugins((ranks::plugin, effects::plugin, lights::plugin, sky::plugin, sound::plugin));
    app.add_systems(Update, keep_time.in_set(Frame::Rules));
}

/// How fast the show runs.
#[derive(Resource)]
pub struct Tempo {
    pub speed: f32,
    pub paused: bool,
    /// The seconds of show in this frame.
    pub step: f32,
}

impl Tempo {
    pub const SPEEDS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

    pub fn shift(&mut self, by: isize) {
        let at = Tempo::SPEEDS.iter().position(|&speed| speed == self.speed).unwrap_or(1);
        self.speed = Tempo::SPEEDS[at.saturating_add_signed(by).min(Tempo::SPEEDS.len() - 1)];
    }
}

impl Default for Tempo {
    fn default() -> Tempo {
        Tempo { speed: 1.0, paused: false, step: 0.0 }
    }
}

/// The first frame after a sleep would otherwise jump.
fn frame_seconds(time: &Time) -> f32 {
    time.delta_secs().min(0.1)
}

fn keep_time(time: Res<Time>, mut tempo: ResMut<Tempo>) {
    tempo.step = if tempo.paused { 0.0 } else { frame_seconds(&time) * tempo.speed };
}

/// Drawing order, from the ground up.
mod depth {
    pub const GROUND: f32 = 0.0;
    pub const LIGHTS: f32 = 1.0;
    pub const FALLEN: f32 = 2.0;
    pub const RINGS: f32 = 3.0;
    pub const DUST: f32 = 4.0;
    /// Added for whatever is off the ground.
    pub const AIR: f32 = 200.0;
    pub const MISSILES: f32 = 600.0;
    pub const WEATHER: f32 = 700.0;

    /// Nearer things stand in front.
    pub fn standing_at(y: f32) -> f32 {
        100.0 - y * 0.03
    }
}
