//! The mouse over the field: what it points at, and its clicks and drags.

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContexts, egui};

use super::{Lens, Ranks};
use crate::app::Frame;
use crate::input::{Control, Controls};

pub fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().add_message::<FieldGesture>();
    app.add_systems(Update, (locate, read_gestures).chain().before(Frame::Input));
}

/// How far the mouse must move, in points, for a press to be a drag.
const DRAG: f32 = 8.0;

#[derive(Resource, Default)]
pub struct Pointer {
    /// None while a panel has the mouse.
    pub screen: Option<Vec2>,
    pub world: Option<Vec2>,
    pub troop: Option<Entity>,
    /// The troop that is being dragged.
    pub carrying: Option<Entity>,
    /// The troops that may be dragged. A drag that begins anywhere else pans.
    pub movable: Vec<Entity>,
    /// The panels' plates, which stand for their troops.
    pub plates: Vec<(Entity, Rect)>,
    anywhere: Option<Vec2>,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum FieldGesture {
    Click,
    /// A click of the other button.
    Dismiss,
    Drop(Entity),
    /// By so many points.
    Pan(Vec2),
}

fn locate(
    (window, lens): (Single<&Window>, Res<Lens>),
    troops: Query<(Entity, &Ranks)>,
    mut egui: EguiContexts,
    mut pointer: ResMut<Pointer>,
    (mut events, mut moved_to): (MessageReader<WindowEvent>, Local<Option<Vec2>>),
) {
    let Ok(context) = egui.ctx_mut() else { return };
    // In a slow frame the mouse may have moved on since its button went down.
    let mut pressed_at = None;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => *moved_to = Some(moved.position),
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => {
                pressed_at = *moved_to
            }
            _ => {}
        }
    }
    pointer.anywhere = pressed_at.or(window.cursor_position()).map(|at| at / context.zoom_factor());
    // Panels on egui's background layer do not count as egui's, so the viewport keeps them out.
    let free = |&at: &Vec2| {
        let layer = context.layer_id_at(egui::pos2(at.x, at.y));
        lens.viewport.contains(at)
            && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    };
    pointer.screen = pointer.anywhere.filter(free);
    pointer.world = pointer.screen.map(|at| lens.to_world(at));
    pointer.troop = pointer.screen.zip(pointer.world).and_then(|(screen, world)| {
        let plate = pointer.plates.iter().rev().find(|(_, plate)| plate.contains(screen));
        let under =
            troops.iter().filter(|(_, ranks)| ranks.is_visible() && ranks.outline.contains(world));
        let gap = |ranks: &Ranks| ranks.outline.center().distance_squared(world);
        let nearest = under.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        plate.map(|&(troop, _)| troop).or(nearest.map(|(troop, _)| troop))
    });
}

struct Press {
    button: Control,
    last: Vec2,
    troop: Option<Entity>,
    dragging: bool,
}

fn read_gestures(
    controls: Controls,
    mut pointer: ResMut<Pointer>,
    mut gestures: MessageWriter<FieldGesture>,
    mut held: Local<Option<Press>>,
) {
    if let (None, Some(last)) = (&*held, pointer.screen) {
        let button = [Control::Point, Control::Grab].into_iter().find(|b| controls.just_pressed(b));
        let troop =
            pointer.troop.filter(|t| button == Some(Control::Point) && pointer.movable.contains(t));
        *held = button.map(|button| Press { button, last, troop, dragging: false });
        return;
    }
    let Some(press) = &mut *held else { return };
    let at = pointer.anywhere.unwrap_or(press.last);
    press.dragging |= at.distance(press.last) > DRAG;
    pointer.carrying = press.troop.filter(|_| press.dragging);
    if press.dragging && press.troop.is_none() {
        gestures.write(FieldGesture::Pan(at - std::mem::replace(&mut press.last, at)));
    }
    if controls.pressed(&press.button) {
        return;
    }
    gestures.write_batch(match pointer.carrying.take() {
        Some(troop) => Some(FieldGesture::Drop(troop)),
        None if press.dragging => None,
        None if press.button == Control::Point => Some(FieldGesture::Click),
        None => Some(FieldGesture::Dismiss),
    });
    *held = None;
}
