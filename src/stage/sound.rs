//! Plays the sounds that cues and buttons call for.

use bevy::prelude::*;
use bevy_egui::{EguiOutput, egui};
use fyrd_sound::{Sound, Speaker};

use super::{Cue, Lens, Tempo};
use crate::app::Frame;
use crate::table::Mode;

pub fn plugin(app: &mut App) {
    app.insert_resource(Loudspeaker { speaker: Speaker::new(), volume: 0.7, muted: false });
    app.add_systems(Update, (sound_cues, sound_buttons).in_set(Frame::Stage));
}

#[derive(Resource)]
pub struct Loudspeaker {
    speaker: Speaker,
    /// From 0 to 1.
    pub volume: f32,
    pub muted: bool,
}

impl Loudspeaker {
    fn play(&self, sound: Sound, pan: f32, delay: f32) {
        if !self.muted {
            self.speaker.play(sound, self.volume * self.volume, pan, delay);
        }
    }
}

fn sound_cues(
    mut cues: MessageReader<Cue>,
    (speaker, lens, tempo, mode): (Res<Loudspeaker>, Res<Lens>, Res<Tempo>, Res<Mode>),
) {
    for cue in cues.read().filter(|_| *mode != Mode::Backdrop) {
        match *cue {
            Cue::Sound { sound, at, delay } => {
                let pan = at.map_or(0.0, |at| {
                    (lens.to_screen(at).x / lens.screen.x * 2.0 - 1.0).clamp(-1.0, 1.0)
                });
                speaker.play(sound, pan * 0.7, delay / tempo.speed);
            }
            Cue::Hurry | Cue::Sweep => speaker.speaker.hush(),
            _ => {}
        }
    }
}

fn sound_buttons(output: Single<&EguiOutput>, speaker: Res<Loudspeaker>) {
    if output
        .platform_output
        .events
        .iter()
        .any(|event| matches!(event, egui::output::OutputEvent::Clicked(_)))
    {
        speaker.play(Sound::Click, 0.0, 0.0);
    }
}
