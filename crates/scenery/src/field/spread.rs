//! Spreads a few units over a zone, clear of its borders and of each other's plates and banners.

use glam::{Vec2, vec2};

use super::Slot;
use super::arrange::{CONTACT, Muster};
use super::lanes::WALL;
use super::rings::ZONES_PER_SIDE;
use super::room::STEP;

/// The room that each unit gets at one degree of crowding.
#[derive(Clone, Copy)]
pub struct Grade {
    size: Vec2,
    /// The height kept clear above the feet.
    above: f32,
    /// The least gap between feet and a border.
    verge: f32,
    /// Whether defenders may stand in front of their wall.
    pub sally: bool,
}

pub const fn grade(width: f32, depth: f32, above: f32, verge: f32) -> Grade {
    Grade { size: vec2(width, depth), above, verge, sally: false }
}

/// From roomy to close. The first four leave room for a banner.
const GRADES: [Grade; 6] = [
    grade(148.0, 92.0, 104.0, 30.0),
    grade(132.0, 80.0, 104.0, 20.0),
    grade(116.0, 70.0, 96.0, 14.0),
    grade(100.0, 66.0, 90.0, 12.0),
    grade(100.0, 56.0, 60.0, 12.0),
    grade(76.0, 56.0, 60.0, 12.0),
];
/// The room that a plate takes, under the feet, at the least zoom that shows its text whole.
const PLATE: Vec2 = vec2(132.0, 56.0);
/// How far figures reach past their feet, sideways and up.
const BODY: Vec2 = vec2(16.0, 46.0);
/// The gap that units like between them. Plates and banners already part those above each other.
const AIR: Vec2 = vec2(70.0, 10.0);
const MOST_BANDS: usize = 6;
/// How much a defender dislikes the front of its wall: more than any place behind it.
const EXPOSED: f32 = 3000.0;

/// A place where a band can stand, and how much it dislikes it.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: Vec2,
    cost: f32,
}

pub struct Seeker {
    /// The best liked first.
    pub places: Vec<Place>,
    /// Half the size of all that it shows, from its plates to its banners.
    half: Vec2,
    /// The band that holds its foe, unless that is itself.
    quarry: Option<usize>,
}

impl Seeker {
    /// The gap along each axis between all that two bands show. They overlap if both are negative.
    pub fn gaps(&self, at: Vec2, other: &Seeker, other_at: Vec2) -> Vec2 {
        (at - other_at).abs() - self.half - other.half
    }
}

impl Muster<'_> {
    /// The largest slots at which nothing hides anything else, if there are any.
    pub fn spread(&self, bands: &[Vec<usize>]) -> Option<Vec<Slot>> {
        if bands.len() > MOST_BANDS {
            return None;
        }
        // Bands arrive one by one, so that a newcomer moves the others little.
        let (mut grades, mut centres) = (GRADES.as_slice(), Vec::new());
        while centres.len() < bands.len() {
            match self.admit(&bands[..=centres.len()], &centres, *grades.first()?) {
                Some(settled) => centres = settled,
                None => grades = &grades[1..],
            }
        }
        Some(self.slots_at(bands, centres, grades[0]))
    }

    pub fn slots_at(&self, bands: &[Vec<usize>], centres: Vec<Vec2>, grade: Grade) -> Vec<Slot> {
        let (size, mut slots) = (grade.size, vec![Slot::UNPLACED; self.occupants.len()]);
        for (members, centre) in bands.iter().zip(centres) {
            for (i, &unit) in members.iter().enumerate() {
                let along = i as f32 - (members.len() - 1) as f32 / 2.0;
                slots[unit].centre = centre + Vec2::X * along * (size.x + CONTACT);
                slots[unit].size = size;
            }
        }
        slots
    }

    /// Finds room for the last band, among others that stood at `before`.
    fn admit(&self, bands: &[Vec<usize>], before: &[Vec2], grade: Grade) -> Option<Vec<Vec2>> {
        let seekers = self.seekers(bands, before, grade)?;
        // Starting far apart finds the fits that starting at home misses.
        let starts = [AIR, vec2(670.0, 310.0), vec2(270.0, 610.0)];
        let tries = starts.into_iter().filter_map(|air| {
            // The last sweep takes any clear place over a near miss.
            let sweeps = [(air, 12.0), (air, 12.0), (AIR, 12.0), (AIR, 12.0), (AIR, 1e3)];
            settle(&seekers, Vec::new(), &sweeps)
        });
        tries.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, centres)| centres)
    }

    /// What each band wants, unless one has nowhere to stand.
    pub fn seekers(
        &self,
        bands: &[Vec<usize>],
        before: &[Vec2],
        grade: Grade,
    ) -> Option<Vec<Seeker>> {
        let Grade { size, above, .. } = grade;
        let seeker = |(own, members): (usize, &Vec<usize>)| {
            let count = members.len() as f32;
            let half = vec2(count * size.x + (count - 1.0) * CONTACT, size.y) / 2.0;
            let mut places = self.places(members, half, grade);
            if let Some(&stood) = before.get(own) {
                places.iter_mut().for_each(|place| place.cost += 0.6 * place.at.distance(stood));
            }
            places.sort_unstable_by_key(|place| (place.cost * 16.0) as u32);
            let foe = self.foe(members[0]).filter(|_| members.len() == 1);
            let quarry = foe.and_then(|foe| bands.iter().position(|band| band.contains(&foe)));
            let reach = BODY.x.max((PLATE.x - size.x) / 2.0);
            let half = half + vec2(reach, PLATE.y.midpoint(above));
            (!places.is_empty()).then_some(Seeker { places, half, quarry })
        };
        bands.iter().enumerate().map(seeker).collect()
    }

    /// Everywhere that a band can stand whose feet reach `half` from its middle.
    fn places(
        &self,
        members: &[usize],
        half: Vec2,
        Grade { above, verge, sally, .. }: Grade,
    ) -> Vec<Place> {
        let (zone, home) = (&self.field.zones[self.zone], self.home(members));
        let (min, max) = (zone.bounds.0 + half + verge, zone.bounds.1 - half - verge);
        let count = ((max - min) / STEP + 1.0).as_usizevec2();
        let row = |y| (0..count.x).map(move |x| min + vec2(x as f32, y as f32) * STEP);
        let place = |at: Vec2| {
            let trespass = |below: Vec2, above: Vec2| {
                zone.room.trespass(at - half - below, at + half + above) as f32
            };
            if trespass(Vec2::splat(verge), Vec2::splat(verge)) > 0.0 {
                return None;
            }
            let (below, above) = (vec2(BODY.x, PLATE.y), vec2(BODY.x, above));
            let outside = 0.6 * trespass(below, BODY) + 0.2 * trespass(below + 30.0, above + 30.0);
            let wall = if self.walled { self.wall_cost(members, at, half, sally)? } else { 0.0 };
            Some(Place { at, cost: outside + wall + 0.5 * at.distance(home) })
        };
        (0..count.y).flat_map(row).filter_map(place).collect()
    }

    /// How much a band dislikes standing there, or none if it would be across the wall or on the
    /// wrong side of it.
    fn wall_cost(&self, members: &[usize], at: Vec2, half: Vec2, sally: bool) -> Option<f32> {
        let (rings, side) = (&self.field.rings, self.zone / ZONES_PER_SIDE);
        let camp = rings.camp(side);
        let within = -rings.beyond_wall(self.zone, at + half.copysign(at - camp)) - WALL;
        let without = rings.beyond_wall(self.zone, camp.clamp(at - half, at + half)) - WALL;
        match *members {
            [_] if sally && without > 0.0 => Some(EXPOSED + 6.0 * without),
            // A wall has no back: behind the Camp, its ring is open.
            [unit] if self.on_wall(unit) => {
                (within > 0.0).then(|| 6.0 * (within - rings.local(side, at).x.min(0.0)))
            }
            [unit] if self.defends(unit) => (within > 0.0).then_some(0.0),
            [_] => (without > 0.0).then_some(0.0),
            _ => (within.max(without) > 0.0).then_some(0.0),
        }
    }
}

/// Moves each band in turn to its best place, once for each sweep: the air that bands want around
/// them, and the cost of overlap. Returns their total unease and their places, unless any overlap.
pub fn settle(
    seekers: &[Seeker],
    mut centres: Vec<Vec2>,
    sweeps: &[(Vec2, f32)],
) -> Option<(f32, Vec<Vec2>)> {
    let mut total = 0.0;
    let gaps = |a: usize, at: Vec2, b: usize, other: Vec2| seekers[a].gaps(at, &seekers[b], other);
    for &(air, firmness) in sweeps {
        total = 0.0;
        for (own, seeker) in seekers.iter().enumerate() {
            let among_others = |&Place { at, cost }: &Place| {
                let others = centres.iter().enumerate().filter(|&(other, _)| other != own);
                let strain = others.map(|(other, &centre)| {
                    let apart = gaps(own, at, other, centre);
                    let engaged =
                        seeker.quarry == Some(other) || seekers[other].quarry == Some(own);
                    let unease = match engaged {
                        true => apart.x.abs() + (at.y - centre.y).abs(),
                        false => (air - apart).min_element().max(0.0),
                    };
                    2.0 * unease - firmness * apart.max_element().min(0.0)
                });
                Place { at, cost: cost + strain.sum::<f32>() }
            };
            let mut best = among_others(&seeker.places[0]);
            for place in &seeker.places {
                // Others only add to a place's cost, so no later one can win.
                if place.cost >= best.cost {
                    break;
                }
                best =
                    std::cmp::min_by(best, among_others(place), |a, b| a.cost.total_cmp(&b.cost));
            }
            total += best.cost;
            match centres.get_mut(own) {
                Some(centre) => *centre = best.at,
                None => centres.push(best.at),
            }
        }
    }
    let clear = |a: usize| (0..a).all(|b| gaps(a, centres[a], b, centres[b]).max_element() >= 0.0);
    (0..centres.len()).all(clear).then_some((total, centres))
}
