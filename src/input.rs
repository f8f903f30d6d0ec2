//! Every key and mouse button, as actions.

use std::hash::Hash;

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<Control>::default());
    app.world_mut().spawn(bindings());
    let holds = (hold_taps::<KeyCode>, hold_taps::<MouseButton>, yield_to_typing);
    app.add_systems(PreUpdate, holds.after(InputSystems).before(InputManagerSystem::Unify));
}

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Control {
    /// Click or drag on the field.
    Point,
    /// Drag the field, or click to drop the order in hand.
    Grab,
    #[actionlike(DualAxis)]
    Pan,
    #[actionlike(Axis)]
    Wheel,
    #[actionlike(Axis)]
    Zoom,
    Frame,
    /// The screen's main button.
    Confirm,
    Cancel,
    NextUnit,
    Peek,
    Skip,
    Pause,
    Faster,
    Slower,
    Undo,
    Redo,
    FullScreen,
    /// The order that shows this letter on its button.
    Order(char),
}

/// The letters that orders may use.
pub const ORDER_KEYS: [(char, KeyCode); 19] = [
    ('A', KeyCode::KeyA),
    ('B', KeyCode::KeyB),
    ('C', KeyCode::KeyC),
    ('D', KeyCode::KeyD),
    ('E', KeyCode::KeyE),
    ('G', KeyCode::KeyG),
    ('H', KeyCode::KeyH),
    ('I', KeyCode::KeyI),
    ('J', KeyCode::KeyJ),
    ('L', KeyCode::KeyL),
    ('M', KeyCode::KeyM),
    ('O', KeyCode::KeyO),
    ('Q', KeyCode::KeyQ),
    ('R', KeyCode::KeyR),
    ('S', KeyCode::KeyS),
    ('T', KeyCode::KeyT),
    ('U', KeyCode::KeyU),
    ('W', KeyCode::KeyW),
    ('X', KeyCode::KeyX),
];

fn bindings() -> InputMap<Control> {
    InputMap::new([
        (Control::Frame, KeyCode::KeyF),
        (Control::Confirm, KeyCode::Space),
        (Control::Confirm, KeyCode::Enter),
        (Control::Cancel, KeyCode::Escape),
        (Control::NextUnit, KeyCode::KeyN),
        (Control::Peek, KeyCode::KeyV),
        (Control::Skip, KeyCode::KeyK),
        (Control::Pause, KeyCode::KeyP),
        (Control::Faster, KeyCode::Period),
        (Control::Slower, KeyCode::Comma),
        (Control::Undo, KeyCode::KeyZ),
        (Control::Redo, KeyCode::KeyY),
        (Control::FullScreen, KeyCode::F11),
    ])
    .with_multiple(ORDER_KEYS.map(|(letter, key)| (Control::Order(letter), key)))
    .with(Control::Point, MouseButton::Left)
    .with_one_to_many(Control::Grab, [MouseButton::Right, MouseButton::Middle])
    .with_dual_axis(Control::Pan, VirtualDPad::arrow_keys())
    .with_axis(Control::Wheel, MouseScrollAxis::Y)
    .with_axis(Control::Zoom, VirtualAxis::new(KeyCode::Minus, KeyCode::Equal))
}

pub type Controls<'w, 's> = Single<'w, 's, &'static ActionState<Control>>;

/// leafwing sees only what is down when a frame starts, so it would miss a tap that fits between
/// two frames. This keeps such a button down for one frame.
fn hold_taps<B: Copy + Eq + Hash + Send + Sync + 'static>(
    mut input: ResMut<ButtonInput<B>>,
    mut held: Local<Vec<B>>,
) {
    for button in held.drain(..).filter(|&button| !input.just_pressed(button)).collect::<Vec<_>>() {
        input.release(button);
    }
    held.extend(input.get_just_pressed().filter(|&&button| !input.pressed(button)));
    for &button in held.iter() {
        input.press(button);
        input.clear_just_released(button);
    }
}

/// Keys typed into a text box are not commands.
fn yield_to_typing(mut egui: EguiContexts, mut actions: Single<&mut ActionState<Control>>) {
    match egui.ctx_mut().is_ok_and(|context| context.text_edit_focused()) {
        true => actions.disable(),
        false if actions.disabled() => actions.enable(),
        false => {}
    }
}
