//! Cuts a crowded zone into level lanes that formations stand along, once for each degree of crowding.

use glam::{Vec2, vec2};

use super::Field;

/// The spacing of the samples that find a zone's extent.
const STEP: f32 = 5.0;
/// The room for a plate under a formation's feet, and for its figures above them.
const PLATE: f32 = 52.0;
const HEADS: f32 = 42.0;
/// Half the thickness of the ground that a wall takes.
pub const WALL: f32 = 13.0;

/// The room that each formation gets at one degree of crowding.
#[derive(Clone, Copy)]
pub struct Tier {
    /// The least distance between neighbours in a lane.
    pub pitch: f32,
    /// The depth of the ground that the feet cover.
    pub depth: f32,
    /// The share that remains of the usual gaps.
    pub margins: f32,
}

const fn tier(pitch: f32, depth: f32, margins: f32) -> Tier {
    Tier { pitch, depth, margins }
}

/// From roomy to packed. The first two keep all plates apart.
const TIERS: [Tier; 9] = [
    tier(130.0, 62.0, 1.0),
    tier(130.0, 44.0, 1.0),
    tier(98.0, 60.0, 1.0),
    tier(80.0, 56.0, 0.9),
    tier(80.0, 32.0, 0.8),
    tier(66.0, 26.0, 0.65),
    tier(54.0, 20.0, 0.5),
    tier(42.0, 14.0, 0.35),
    tier(30.0, 10.0, 0.25),
];

#[derive(Clone, Copy)]
pub struct Lane {
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub capacity: usize,
}

impl Lane {
    pub fn length(&self) -> f32 {
        self.right - self.left
    }

    pub fn middle(&self) -> Vec2 {
        vec2(self.left.midpoint(self.right), self.y)
    }
}

#[derive(Clone)]
pub struct Lanes {
    pub tiers: Vec<(Tier, Vec<Lane>)>,
}

impl Lanes {
    /// The lanes of a zone without a wall, and with one.
    pub fn survey(field: &Field, zone: usize) -> [Lanes; 2] {
        let ((min, max), centre) = (field.zone_bounds(zone), field.centre(zone));
        let size = ((max - min) / STEP).as_usizevec2() + 2;
        let samples = (0..size.x * size.y)
            .map(|i| min + vec2((i % size.x) as f32, (i / size.x) as f32) * STEP);
        let inside: Vec<_> =
            samples.map(|at| (field.zone_at(at) == Some(zone)).then_some(at)).collect();
        let ceiling = field.rings.ceiling(zone);
        let beyond = |at| field.rings.beyond_wall(zone, at);
        let floor = |walled: bool, free: &dyn Fn(Vec2) -> bool| {
            let mut headroom = vec![0u16; inside.len()];
            for i in (0..inside.len()).rev() {
                if inside[i].is_some_and(|at| at.y < ceiling && free(at)) {
                    headroom[i] = 1 + headroom.get(i + size.x).unwrap_or(&0);
                }
            }
            Floor { min, centre, columns: size.x, headroom, wall: walled.then_some(&beyond) }
        };
        let open = vec![floor(false, &|_| true)];
        let walled =
            vec![floor(true, &|at| beyond(at) < -WALL), floor(true, &|at| beyond(at) > WALL)];
        [open, walled].map(|floors| {
            let lanes = |tier| floors.iter().flat_map(|floor| floor.best_lanes(tier)).collect();
            Lanes { tiers: TIERS.iter().map(|&tier| (tier, lanes(tier))).collect() }
        })
    }
}

/// The free ground of a zone, sampled in rows from the bottom.
struct Floor<'a> {
    min: Vec2,
    centre: Vec2,
    columns: usize,
    /// How many samples are free from each one upward.
    headroom: Vec<u16>,
    /// The signed distance of a point from the wall, if there is one.
    wall: Option<&'a dyn Fn(Vec2) -> f32>,
}

impl Floor<'_> {
    /// Chooses rows, far enough apart, that hold the most formations.
    fn best_lanes(&self, tier: Tier) -> Vec<Lane> {
        let spacing = ((tier.depth + (PLATE + HEADS) * tier.margins) / STEP).ceil() as usize;
        let rows = self.headroom.len() / self.columns;
        let mut lanes: Vec<_> = (0..rows).map(|row| self.lanes_in(row, tier)).collect();
        let worth = |lane: &Lane| {
            let central = (1.0 - (lane.y - self.centre.y).abs() / 400.0).max(0.0);
            let foot = ((lane.middle() - self.min) / STEP).as_usizevec2();
            let above = f32::from(self.headroom[foot.y * self.columns + foot.x]) * STEP;
            let heads = ((above - tier.depth / 2.0) / HEADS).min(1.0);
            let by_wall = self.wall.map_or(0.0, |beyond| {
                let places =
                    [lane.left, lane.middle().x, lane.right].map(|x| beyond(vec2(x, lane.y)).abs());
                1.0 - places.into_iter().fold(100.0, f32::min) / 100.0
            });
            let room = 1.0 + lane.capacity as f32 + lane.length() / 1000.0;
            room + 0.6 * central + 0.4 * heads + 2.0 * by_wall
        };
        // `best[row]` is the most that the rows from `row` up can be worth.
        let mut best = vec![0.0f32; rows + spacing];
        for row in (0..rows).rev() {
            let taken = lanes[row].iter().map(worth).sum::<f32>() + best[row + spacing];
            best[row] = taken.max(best[row + 1]);
        }
        let (mut chosen, mut row) = (Vec::new(), 0);
        while row < rows {
            if best[row] > best[row + 1] {
                chosen.append(&mut lanes[row]);
                row += spacing;
            } else {
                row += 1;
            }
        }
        chosen
    }

    /// The lanes whose plates start at a row. Heads and the ends of plates may cross the border
    /// a little; feet never do.
    fn lanes_in(&self, row: usize, tier: Tier) -> Vec<Lane> {
        let under = if self.wall.is_some() { 0.3 } else { 0.5 } * PLATE * tier.margins;
        let over = (10.0 * tier.margins).max(STEP);
        let needed = ((under + tier.depth + over) / STEP).ceil() as u16 + 1;
        let overhang = 9.0 * tier.margins - STEP / 2.0;
        let (mut lanes, mut column) = (Vec::new(), 0);
        let samples = &self.headroom[row * self.columns..][..self.columns];
        for run in samples.chunk_by(|a, b| (*a >= needed) == (*b >= needed)) {
            let left = self.min.x + column as f32 * STEP - overhang;
            let length = (run.len() - 1) as f32 * STEP + 2.0 * overhang;
            // A wall leaves strips, each of which holds one narrower formation.
            let strip = self.wall.is_some() && length >= 0.62 * tier.pitch;
            let capacity = ((length / tier.pitch) as usize).max(strip.into());
            if run[0] >= needed && capacity > 0 {
                let y = self.min.y + row as f32 * STEP + under + tier.depth / 2.0;
                lanes.push(Lane { left, right: left + length, y, capacity });
            }
            column += run.len();
        }
        lanes
    }
}
