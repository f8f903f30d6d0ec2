//! Fits a crowded garrison along its wall, in shallow formations whose plates stay clear.

use glam::{Vec2, vec2};

use super::Slot;
use super::arrange::Muster;
use super::spread::{Grade, Seeker, grade, settle};

/// From three figures abreast down to one.
const GRADES: [Grade; 5] = [
    grade(100.0, 44.0, 40.0, 6.0),
    grade(76.0, 44.0, 40.0, 6.0),
    grade(76.0, 24.0, 40.0, 6.0),
    grade(76.0, 14.0, 30.0, 6.0),
    grade(40.0, 14.0, 30.0, 6.0),
];
const MOST_BANDS: usize = 12;
/// Sweeps that share out the spare length of the wall and never trade a clear place for it.
const LOOSEN: [(Vec2, f32); 3] = [(vec2(70.0, 60.0), 1e6); 3];

impl Muster<'_> {
    /// The largest slots at which no plate hides anything, if the zone is walled and there are any.
    /// An army that has the zone to itself also takes the ground in front of the wall.
    pub fn garrison(&self, bands: &[Vec<usize>]) -> Option<Vec<Slot>> {
        if !self.walled || bands.len() > MOST_BANDS {
            return None;
        }
        let unopposed = (0..self.occupants.len())
            .all(|unit| self.defends(unit) && self.occupants[unit].side == self.occupants[0].side);
        // Stacks grow from each edge of the zone, leaning slightly to either side to break ties.
        let ways = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X]
            .map(|way| [way.perp(), -way.perp()].map(|across| way + across * 1e-3));
        GRADES.into_iter().find_map(|mut grade| {
            grade.sally = unopposed;
            let seekers = self.seekers(bands, &[], grade)?;
            let stacks = ways.as_flattened().iter().filter_map(|&way| self.stack(&seekers, way));
            let tries = stacks.filter_map(|centres| settle(&seekers, centres, &LOOSEN));
            let (_, centres) = tries.min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(self.slots_at(bands, centres, grade))
        })
    }

    /// Gives each band the first clear place along `way`, behind the wall while any is left there.
    fn stack(&self, seekers: &[Seeker], way: Vec2) -> Option<Vec<Vec2>> {
        let mut centres = Vec::new();
        for seeker in seekers {
            let clear = |&at: &Vec2| {
                let mut others = seekers.iter().zip(&centres);
                others.all(|(other, &centre)| seeker.gaps(at, other, centre).max_element() >= 0.0)
            };
            let behind = |at| self.field.rings.beyond_wall(self.zone, at) < 0.0;
            let places = seeker.places.iter().map(|place| place.at).filter(clear);
            centres.push(super::best(places, |at| 1e4 * f32::from(behind(at)) - at.dot(way))?);
        }
        Some(centres)
    }
}
