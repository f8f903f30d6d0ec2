//! Lets the game sleep whenever nothing moves and nobody touches it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

pub fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    app.init_resource::<Awake>();
    let filter = drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, (filter.before(EguiPreUpdateSet::BeginPass), wake_on_input));
    app.add_systems(Last, ask_for_a_frame);
}

/// A click passes through the panels, the rules and the stage a frame at a time, and the renderer
/// runs a frame behind those.
const FOLLOW_THROUGH: u8 = 5;

#[derive(Resource)]
pub struct Awake {
    frames: u8,
    /// The real time of the last input.
    pub last_input: Duration,
}

impl Default for Awake {
    fn default() -> Awake {
        Awake { frames: FOLLOW_THROUGH, last_input: Duration::ZERO }
    }
}

impl Awake {
    /// Call it in every frame in which something is under way.
    pub fn stay(&mut self) {
        self.frames = FOLLOW_THROUGH;
    }
}

pub fn stay_awake(mut awake: ResMut<Awake>) {
    awake.stay();
}

fn wake_on_input(
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
) {
    if events.read().filter(|event| !matches!(event, WindowEvent::MouseMotion(_))).count() > 0 {
        awake.last_input = time.elapsed();
        awake.stay();
    }
}

fn ask_for_a_frame(mut awake: ResMut<Awake>, mut redraw: MessageWriter<RequestRedraw>) {
    if awake.frames > 0 {
        awake.frames -= 1;
        redraw.write(RequestRedraw);
    }
}

/// bevy_egui 0.42 reports the modifier keys in every frame, and egui repaints for any event.
fn drop_repeated_modifiers(mut contexts: Query<(&mut EguiInput, &mut EguiContext)>) {
    for (mut input, mut context) in &mut contexts {
        let held = context.get_mut().input(|input| input.modifiers);
        input
            .events
            .retain(|event| !matches!(event, egui::Event::ModifiersChanged(m) if *m == held));
    }
}
