//! The camera: it frames what it is told to until the player pans or zooms.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;

use super::{FieldGesture, Pointer, Set, frame_seconds};
use crate::app::Frame;
use crate::idle::Awake;
use crate::input::{Control, Controls};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lens>().init_resource::<Framing>();
    // Sprites are smoothed when they are drawn; multisampling would double a software frame.
    app.world_mut().spawn((Camera2d, Msaa::Off, Tonemapping::None, PrimaryEguiContext));
    let systems = (steer, follow, point_camera).chain().run_if(resource_exists::<Set>);
    app.add_systems(Update, systems.in_set(Frame::Stage));
}

const CLOSEST: f32 = 2.0;
/// The closest that the camera comes by itself.
const CLOSEST_FRAMED: f32 = 1.15;

/// Maps the world to the screen, in the panels' points with y down.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The world point at the middle of `viewport`.
    centre: Vec2,
    /// Points for each world unit.
    pub zoom: f32,
    /// The whole window, and the part of it that panels leave free. The panels set these.
    pub screen: Vec2,
    pub viewport: Rect,
}

impl Default for Lens {
    fn default() -> Lens {
        let screen = Vec2::new(1280.0, 720.0);
        Lens {
            centre: Vec2::ZERO,
            zoom: 0.5,
            screen,
            viewport: Rect { min: Vec2::ZERO, max: screen },
        }
    }
}

impl Lens {
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.viewport.center() + (world - self.centre) * Vec2::new(self.zoom, -self.zoom)
    }

    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.centre + (screen - self.viewport.center()) / Vec2::new(self.zoom, -self.zoom)
    }

    pub fn zoom_to_fit(&self, area: Rect) -> f32 {
        (self.viewport.size() / area.size()).min_element()
    }
}

/// What the camera keeps in view.
#[derive(Resource, Default)]
pub struct Framing {
    pub subject: Option<Rect>,
    /// The player has taken the camera.
    pub manual: bool,
    /// Cut from shot to shot, and hold still between: a clip then stays small.
    pub cuts: bool,
    /// The area that the camera is making for. It stays put while it serves the subject.
    shot: Option<Rect>,
}

impl Framing {
    pub fn resume(&mut self) {
        self.manual = false;
    }
}

fn steer(
    (controls, pointer, time, set): (Controls, Res<Pointer>, Res<Time>, Res<Set>),
    mut gestures: MessageReader<FieldGesture>,
    (mut lens, mut framing, mut awake): (ResMut<Lens>, ResMut<Framing>, ResMut<Awake>),
) {
    if controls.just_pressed(&Control::Frame) {
        framing.resume();
    }
    let dragged = gestures.read().filter_map(|gesture| match gesture {
        FieldGesture::Pan(by) => Some(*by * Vec2::new(-1.0, 1.0)),
        _ => None,
    });
    let pan =
        dragged.sum::<Vec2>() + controls.axis_pair(&Control::Pan) * 900.0 * frame_seconds(&time);
    // A wheel counts in notches and a touchpad in pixels; the limit suits both.
    let wheel = pointer.screen.map_or(0.0, |_| controls.value(&Control::Wheel).clamp(-2.0, 2.0));
    let zoom = wheel * 0.13 + controls.value(&Control::Zoom) * 1.5 * frame_seconds(&time);
    if pan == Vec2::ZERO && zoom == 0.0 {
        return;
    }
    let field = set.bounds();
    let pivot = pointer.screen.unwrap_or(lens.viewport.center());
    let held = lens.to_world(pivot);
    lens.zoom = (lens.zoom * zoom.exp()).min(CLOSEST).max(lens.zoom_to_fit(field.inflate(120.0)));
    let centre = lens.centre + held - lens.to_world(pivot) + pan / lens.zoom;
    lens.centre = centre.clamp(field.min, field.max);
    framing.manual = true;
    awake.stay();
}

fn follow(
    (time, set): (Res<Time>, Res<Set>),
    (mut lens, mut framing, mut awake): (ResMut<Lens>, ResMut<Framing>, ResMut<Awake>),
) {
    let Some(subject) = framing.subject.filter(|_| !framing.manual) else { return };
    let cut = framing.cuts || framing.shot.is_none();
    let serves = |shot: &Rect| {
        shot.union(subject) == *shot && lens.zoom_to_fit(subject) < 1.25 * lens.zoom_to_fit(*shot)
    };
    let shot = framing.shot.filter(serves).unwrap_or(subject.inflate(16.0));
    framing.shot = Some(shot);
    let zoom = lens.zoom_to_fit(shot).min(CLOSEST_FRAMED);
    // Show no more of the dark beyond the woods than the shot needs.
    let (field, half) = (set.bounds().inflate(130.0).union(shot), lens.viewport.half_size() / zoom);
    let slack = (field.half_size() - half).max(Vec2::ZERO);
    let centre = shot.center().clamp(field.center() - slack, field.center() + slack);
    let arrived =
        lens.centre.distance(centre) * zoom < 1.0 && (lens.zoom / zoom - 1.0).abs() < 0.002;
    let share = if cut || arrived { 1.0 } else { 1.0 - (-6.0 * frame_seconds(&time)).exp() };
    (lens.centre, lens.zoom) = (lens.centre.lerp(centre, share), lens.zoom.lerp(zoom, share));
    if !arrived {
        awake.stay();
    }
}

fn point_camera(
    lens: Res<Lens>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = lens.to_world(lens.screen / 2.0).extend(0.0);
    if let Projection::Orthographic(flat) = &mut *projection {
        let Vec2 { x: width, y: height } = lens.screen / lens.zoom;
        flat.scaling_mode = bevy::camera::ScalingMode::Fixed { width, height };
    }
}
