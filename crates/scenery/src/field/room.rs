//! Measures how much of any rectangle lies outside a zone.

use glam::{UVec2, Vec2, vec2};

use super::Field;

/// The spacing of the samples.
pub const STEP: f32 = 10.0;
/// How far past the zone's bounds the samples go.
const PAD: f32 = 120.0;

/// A summed-area table of trespass: 3 in another zone, where a unit could be misread, and 1 in
/// the woods.
#[derive(Clone)]
pub struct Room {
    corner: Vec2,
    size: UVec2,
    /// The trespass of all samples below and left of each one.
    sums: Vec<u32>,
}

impl Room {
    pub fn survey(field: &Field, zone: usize, (min, max): (Vec2, Vec2)) -> Room {
        let (corner, ceiling) = (min - PAD, field.rings.ceiling(zone));
        let size = ((max + PAD - corner) / STEP).as_usizevec2() + 2;
        let mut sums = vec![0; size.x * size.y];
        for y in 1..size.y {
            let mut row = 0;
            for x in 1..size.x {
                let at = corner + (vec2(x as f32, y as f32) - 0.5) * STEP;
                row += match field.zone_at(at) {
                    Some(other) if other != zone => 3,
                    Some(_) if at.y < ceiling => 0,
                    _ => 1,
                };
                sums[y * size.x + x] = sums[(y - 1) * size.x + x] + row;
            }
        }
        Room { corner, size: size.as_uvec2(), sums }
    }

    /// The trespass of a rectangle. It is 0 if every sample in it lies in the zone.
    pub fn trespass(&self, min: Vec2, max: Vec2) -> u32 {
        let [min, max] =
            [min, max].map(|at| ((at - self.corner) / STEP + 0.5).as_uvec2().min(self.size - 1));
        let sum = |x: u32, y: u32| self.sums[(y * self.size.x + x) as usize];
        sum(max.x, max.y) + sum(min.x, min.y) - sum(min.x, max.y) - sum(max.x, min.y)
    }
}
