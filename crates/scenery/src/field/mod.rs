//! The hex field: which hex belongs to which zone, and where formations stand.

mod arrange;
mod crowd;
mod formation;
mod garrison;
mod lanes;
pub(crate) mod rings;
mod room;
mod spread;

use std::sync::{Arc, OnceLock};

use glam::{Vec2, vec2};
use hexx::{EdgeDirection, Hex, HexLayout};

pub use arrange::{Occupant, Slot};
pub use formation::{Formation, Spot, formation};
use lanes::Lanes;
use rings::{CAMP, Rings, ZONES_PER_SIDE};
use room::Room;

/// Flat-top hexes, squashed by the view. The origin lies on an edge, so that a half turn maps
/// the grid onto itself and two sides get the same ground.
const LAYOUT: HexLayout =
    HexLayout::flat().with_scale(vec2(20.0, 15.0)).with_origin(vec2(15.0, 6.495));
/// Every field lies within this many hexes of the origin.
const REACH: i32 = 80;

/// The geometry of a battlefield. Cloning is cheap.
///
/// A zone's index is `side * 10 + band * 3 + column`. Bands are Front 0, Rear 1 and Command 2;
/// columns are the army's own Left 0, Center 1 and Right 2; the Camp is `side * 10 + 9`.
#[derive(Clone)]
pub struct Field {
    pub(crate) rings: Rings,
    /// The zone of each hex, by [`cell`].
    cells: Arc<[Option<u8>]>,
    zones: Arc<[Zone]>,
}

#[derive(Clone)]
struct Zone {
    hexes: Vec<Vec2>,
    outline: Vec<[Vec2; 2]>,
    /// The zone across each edge of the outline.
    beyond: Vec<Option<usize>>,
    bounds: (Vec2, Vec2),
    centre: Vec2,
    label: Vec2,
    room: Room,
    /// Without a wall and with one. Few zones are ever crowded enough to need them.
    lanes: OnceLock<[Lanes; 2]>,
}

fn cell(hex: Hex) -> Option<usize> {
    (hex.x.abs().max(hex.y.abs()) <= REACH)
        .then(|| ((hex.x + REACH) * (2 * REACH + 1) + hex.y + REACH) as usize)
}

fn bounds_of(points: impl Iterator<Item = Vec2>) -> (Vec2, Vec2) {
    points.fold((Vec2::MAX, Vec2::MIN), |(min, max), p| (min.min(p), max.max(p)))
}

fn best(points: impl Iterator<Item = Vec2>, score: impl Fn(Vec2) -> f32) -> Option<Vec2> {
    let scored = points.map(|point| (score(point), point));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

impl Field {
    /// With two sides, side 0's Camp is on the left.
    ///
    /// # Panics
    /// Unless there are 2 to 4 sides.
    pub fn new(sides: usize) -> Field {
        let rings = Rings::new(sides);
        let mut cells = vec![None; (2 * REACH + 1).pow(2) as usize];
        let mut members = vec![Vec::new(); sides * ZONES_PER_SIDE];
        for hex in Hex::ZERO.range(REACH as u32) {
            if let (Some(zone), Some(cell)) =
                (rings.zone_at(LAYOUT.hex_to_world_pos(hex)), cell(hex))
            {
                cells[cell] = Some(zone as u8);
                members[zone].push(hex);
            }
        }
        let mut field = Field { rings, cells: cells.into(), zones: Arc::new([]) };
        field.zones =
            members.iter().enumerate().map(|(zone, hexes)| field.survey(zone, hexes)).collect();
        let labels: Vec<_> = (0..members.len()).map(|zone| field.find_label_spot(zone)).collect();
        for (zone, label) in Arc::make_mut(&mut field.zones).iter_mut().zip(labels) {
            zone.label = label;
        }
        field
    }

    pub fn sides(&self) -> usize {
        self.zones.len() / ZONES_PER_SIDE
    }

    pub fn zone_count(&self) -> usize {
        self.zones.len()
    }

    /// The least and greatest corner of all zones.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        bounds_of(self.zones.iter().flat_map(|zone| [zone.bounds.0, zone.bounds.1]))
    }

    /// The least and greatest corner of one zone.
    pub fn zone_bounds(&self, zone: usize) -> (Vec2, Vec2) {
        self.zones[zone].bounds
    }

    pub fn zone_at(&self, point: Vec2) -> Option<usize> {
        let near = point.abs().cmplt(Vec2::splat(1e5)).all();
        near.then(|| self.zone_of(LAYOUT.world_pos_to_hex(point)))?
    }

    /// The centres of a zone's hexes.
    pub fn hexes(&self, zone: usize) -> &[Vec2] {
        &self.zones[zone].hexes
    }

    /// Offsets from a hex's centre, in order round it.
    pub fn hex_corners(&self) -> [Vec2; 6] {
        LAYOUT.center_aligned_hex_corners()
    }

    /// The hex edges that border a zone.
    pub fn outline(&self, zone: usize) -> &[[Vec2; 2]] {
        &self.zones[zone].outline
    }

    /// A point deep inside the zone, near its middle.
    pub fn centre(&self, zone: usize) -> Vec2 {
        self.zones[zone].centre
    }

    /// A point inside the zone where formations seldom stand.
    pub fn label_spot(&self, zone: usize) -> Vec2 {
        self.zones[zone].label
    }

    /// A point off the field, behind the side's Camp.
    pub fn exit(&self, side: usize) -> Vec2 {
        self.rings.world(side, vec2(-CAMP - 150.0, 0.0))
    }

    /// Each edge of the zone's outline, with the zone across it.
    pub(crate) fn borders(&self, zone: usize) -> impl Iterator<Item = ([Vec2; 2], Option<usize>)> {
        let zone = &self.zones[zone];
        zone.outline.iter().copied().zip(zone.beyond.iter().copied())
    }

    /// Where the zone's first few formations stand.
    pub(crate) fn usual_slots(&self, zone: usize, walled: bool, count: usize) -> Vec<Slot> {
        let occupant = Occupant { side: zone / ZONES_PER_SIDE, foe: None, on_wall: walled };
        self.arrange(zone, walled, &vec![occupant; count])
    }

    /// Where a melee stands that has the zone to itself.
    pub(crate) fn usual_melee(&self, zone: usize, walled: bool) -> Vec<Slot> {
        let side = zone / ZONES_PER_SIDE;
        let defender = Occupant { side, foe: Some(1), on_wall: walled };
        let attacker = Occupant { side: usize::from(side == 0), foe: Some(0), on_wall: false };
        self.arrange(zone, walled, &[defender, attacker])
    }

    fn zone_of(&self, hex: Hex) -> Option<usize> {
        self.cells[cell(hex)?].map(usize::from)
    }

    fn survey(&self, zone: usize, members: &[Hex]) -> Zone {
        let hexes: Vec<_> = members.iter().map(|&hex| LAYOUT.hex_to_world_pos(hex)).collect();
        let (outline, beyond): (Vec<_>, Vec<_>) = members
            .iter()
            .flat_map(|&hex| EdgeDirection::ALL_DIRECTIONS.map(|toward| (hex, toward)))
            .map(|(hex, toward)| {
                let corners = LAYOUT.hex_corners(hex);
                let ends =
                    toward.vertex_directions().map(|vertex| corners[usize::from(vertex.index())]);
                (ends, self.zone_of(hex.neighbor(toward)))
            })
            .filter(|&(_, beyond)| beyond != Some(zone))
            .unzip();
        let bounds = bounds_of(outline.iter().flatten().copied());
        let mean = hexes.iter().sum::<Vec2>() / hexes.len() as f32;
        let centre = best(hexes.iter().copied(), |hex| {
            let clearance = outline.iter().map(|edge| edge[0].distance_squared(hex));
            clearance.fold(f32::MAX, f32::min).sqrt() - 0.6 * hex.distance(mean)
        })
        .expect("every zone has hexes");
        let room = Room::survey(self, zone, bounds);
        Zone { hexes, outline, beyond, bounds, centre, label: centre, room, lanes: OnceLock::new() }
    }

    fn find_label_spot(&self, zone: usize) -> Vec2 {
        let (slots, centre) =
            ([1, 2].map(|count| self.usual_slots(zone, false, count)).concat(), self.centre(zone));
        let corners = [vec2(-52.0, -12.0), vec2(52.0, -12.0), vec2(-52.0, 12.0), vec2(52.0, 12.0)];
        let fits =
            |at: &Vec2| corners.iter().all(|&corner| self.zone_at(*at + corner) == Some(zone));
        let score = |at: Vec2| {
            let gaps = slots.iter().zip([1.0, 0.5, 0.5]).map(|(slot, weight)| {
                let gap = (at - slot.centre).abs() - slot.size / 2.0 - vec2(65.0, 70.0);
                weight * gap.max_element().min(10.0)
            });
            gaps.sum::<f32>() - 0.05 * at.distance(centre)
        };
        best(self.hexes(zone).iter().copied().filter(fits), score).unwrap_or(centre)
    }
}
