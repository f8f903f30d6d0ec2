//! The smooth shape of the zones, before it is cut into hexes.
//!
//! Each side has a local frame with its Camp at the origin: x runs toward the field's centre and
//! y to that army's right. Bands are rings round the Camp.

use glam::{Vec2, vec2};

pub const ZONES_PER_SIDE: usize = 10;
/// The Camp's index among a side's zones.
pub const CAMP_ZONE: usize = 9;

/// The outer radius of the Camp and of the Command band.
pub const CAMP: f32 = 165.0;
const COMMAND: f32 = 340.0;
const HALF_WIDTH: f32 = 585.0;

#[derive(Clone, Copy)]
pub struct Rings {
    sides: usize,
    /// From each Camp to the centre.
    pub depth: f32,
    /// The outer radius of the Rear. A field of two has the width to spare for a deep one.
    rear: f32,
    /// Widens the squarer fields toward the shape of a window.
    stretch: Vec2,
    /// From each Camp toward the centre.
    headings: [Vec2; 4],
}

impl Rings {
    pub fn new(sides: usize) -> Rings {
        let (depth, rear, stretch, first) = match sides {
            2 => (1140.0, 690.0, Vec2::ONE, 0.0),
            3 => (1190.0, 610.0, vec2(1.12, 0.96), 0.0),
            4 => (1330.0, 610.0, vec2(1.15, 0.95), -45.0),
            _ => panic!("a field has 2 to 4 sides, not {sides}"),
        };
        let heading =
            |side| Vec2::from_angle((first - 360.0 * side as f32 / sides as f32).to_radians());
        Rings { sides, depth, rear, stretch, headings: std::array::from_fn(heading) }
    }

    pub fn local(&self, side: usize, point: Vec2) -> Vec2 {
        let (heading, point) = (self.headings[side], point / self.stretch);
        vec2(point.dot(heading) + self.depth, point.perp_dot(heading))
    }

    pub fn world(&self, side: usize, local: Vec2) -> Vec2 {
        let heading = self.headings[side];
        (heading * (local.x - self.depth) - heading.perp() * local.y) * self.stretch
    }

    pub fn camp(&self, side: usize) -> Vec2 {
        self.world(side % self.sides, Vec2::ZERO)
    }

    /// The side whose Camp is nearest, and the point in that side's frame.
    pub fn nearest(&self, point: Vec2) -> (usize, Vec2) {
        let frames = (0..self.sides).map(|side| (side, self.local(side, point)));
        frames.min_by(|a, b| a.1.x.total_cmp(&b.1.x)).expect("there are sides")
    }

    pub fn zone_at(&self, point: Vec2) -> Option<usize> {
        let (side, local) = self.nearest(point);
        let (radius, across) = (local.length(), local.y.abs());
        let band = match radius {
            ..=CAMP => return Some(side * ZONES_PER_SIDE + CAMP_ZONE),
            ..=COMMAND => 2,
            _ if radius <= self.rear => 1,
            _ => 0,
        };
        if across > HALF_WIDTH || across > 530.0 + 1.5 * local.x || local.x < -105.0 {
            return None;
        }
        let column = match local.y {
            _ if across < (25.0 + 0.55 * radius).min(252.0) => 1,
            ..0.0 => 0,
            _ => 2,
        };
        Some(side * ZONES_PER_SIDE + band * 3 + column)
    }

    /// The radius of a wall in the zone. The wider bands leave attackers room outside it.
    pub fn wall_radius(&self, zone: usize) -> f32 {
        match zone % ZONES_PER_SIDE / 3 {
            0 => self.rear + 190.0,
            1 => COMMAND.midpoint(self.rear) - 8.0,
            2 => COMMAND - 24.0,
            _ => CAMP - 22.0,
        }
    }

    /// The greatest y that troops may stand at: a Camp's far end is kept for its pavilion.
    pub fn ceiling(&self, zone: usize) -> f32 {
        match zone % ZONES_PER_SIDE {
            CAMP_ZONE => self.camp(zone / ZONES_PER_SIDE).y + 75.0,
            _ => f32::MAX,
        }
    }

    /// How far a point lies outside the zone's wall; negative within it.
    pub fn beyond_wall(&self, zone: usize, point: Vec2) -> f32 {
        self.local(zone / ZONES_PER_SIDE, point).length() - self.wall_radius(zone)
    }
}
