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
    /// Keep the view full of field, even if the subject then does not fit.
    pub fills: bool,
    /// The centre and zoom that the camera is making for. They stay while they serve the subject.
    shot: Option<(Vec2, f32)>,
}

impl Framing {
    pub fn resume(&mut self) {
        self.manual = false;
    }

    /// Starts afresh, with cuts.
    pub fn film(&mut self) {
        (self.cuts, self.shot) = (true, None);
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
    mut viewport: Local<Rect>,
    (time, set): (Res<Time>, Res<Set>),
    (mut lens, mut framing, mut awake): (ResMut<Lens>, ResMut<Framing>, ResMut<Awake>),
) {
    let Some(subject) = framing.subject.filter(|_| !framing.manual) else { return };
    framing.shot.take_if(|_| *viewport != lens.viewport);
    *viewport = lens.viewport;
    let cut = framing.cuts || framing.shot.is_none();
    let laxity = if framing.cuts { 1.6 } else { 1.25 };
    let closest = lens.zoom_to_fit(subject.inflate(16.0)).min(CLOSEST_FRAMED);
    let full = (lens.viewport.size() / set.bounds().inflate(130.0).size()).max_element();
    let closest = if framing.fills { closest.max(full) } else { closest };
    let view =
        |(centre, zoom): (Vec2, f32)| Rect::from_center_size(centre, lens.viewport.size() / zoom);
    let serves =
        |&shot: &(Vec2, f32)| view(shot).union(subject) == view(shot) && closest < laxity * shot.1;
    let (centre, zoom) = framing.shot.filter(serves).unwrap_or_else(|| {
        // Show no more of the dark beyond the woods than the subject needs.
        let field = set.bounds().inflate(130.0).union(subject.inflate(16.0));
        let slack = (field.half_size() - lens.viewport.half_size() / closest).max(Vec2::ZERO);
        (subject.center().clamp(field.center() - slack, field.center() + slack), closest)
    });
    framing.shot = Some((centre, zoom));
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
