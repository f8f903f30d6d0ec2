//! Folds flat masonry parts into a length of wall that runs in any direction.

use glam::{Affine2, Vec2, vec2};

use super::drawing::{Drawing, scaled, turned};
use super::{Prop, part::Part};

/// The height of a face and half the width of the walk, as the parts are drawn.
const FACE: f32 = 20.0;
const WALK: f32 = 8.0;
/// Half the width of the base. The faces lean in, so both show on a wall that runs up the screen.
const BASE: f32 = 15.0;

pub fn draw(drawing: &mut Drawing, heading: u8, broken: bool) {
    let along = Vec2::from_angle(-f32::from(heading) * Prop::WALL_TURN);
    // Toward the viewer, and foreshortened.
    let across = along.perp() * along.x.signum() * vec2(1.0, 0.7);
    let top = Vec2::NEG_Y * if broken { 9.0 } else { FACE };
    let plane = |base: Vec2, rise: Vec2| Affine2::from_cols(along * 1.04, -rise / FACE, base);

    let shadow = vec2(0.55, 0.28) * -top.y;
    let lee = across * BASE * across.dot(shadow).signum();
    drawing.place(Part::WallShade, plane(lee, shadow) * Affine2::from_scale(vec2(0.93, 1.0)));
    let end = along * Prop::WALL_LENGTH / 2.0 * along.y.signum();
    drawing.place(Part::WallFace, Affine2::from_cols(across * 0.9, -top / FACE, end));
    for outward in [-across, across] {
        let face = plane(outward * BASE, top - outward * (BASE - WALK));
        drawing.place(Part::WallFace, face);
        if outward.dot(shadow) > 0.0 {
            drawing.place(Part::WallShade, face);
        }
    }
    drawing.place(Part::WallWalk, Affine2::from_cols(along * 1.04, across, top));
    if broken {
        drawing.place(Part::Rubble, turned(top, 0.0) * scaled(0.8));
        return;
    }
    for edge in [-1.0, 1.0] {
        for step in [-0.5, 0.5] {
            drawing
                .place(Part::Merlon, turned(top + across * edge * (WALK - 1.5) + end * step, 0.0));
        }
    }
}
