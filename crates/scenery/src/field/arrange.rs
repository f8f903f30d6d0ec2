//! Gives each unit in a zone its own ground.

use glam::{Vec2, vec2};

use super::Field;
use super::rings::ZONES_PER_SIDE;

/// The gap between the front ranks of a melee.
pub const CONTACT: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub side: usize,
    /// The index, among the zone's occupants, of the unit that it fights.
    pub foe: Option<usize>,
    pub on_wall: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub centre: Vec2,
    /// The ground that the feet may cover.
    pub size: Vec2,
    /// 1 to face right, -1 to face left.
    pub facing: f32,
}

impl Slot {
    pub(super) const UNPLACED: Slot = Slot { centre: Vec2::ZERO, size: Vec2::ZERO, facing: 1.0 };
}

impl Field {
    /// One slot for each occupant, in the same order. Slots shrink as the zone fills.
    pub fn arrange(&self, zone: usize, walled: bool, occupants: &[Occupant]) -> Vec<Slot> {
        let muster = Muster { field: self, zone, walled, occupants };
        let bands = muster.bands();
        let clear = muster.spread(&bands).or_else(|| muster.garrison(&bands));
        let mut slots = clear.unwrap_or_else(|| muster.pack(&bands));
        muster.face(&mut slots);
        slots
    }
}

pub(super) struct Muster<'a> {
    pub field: &'a Field,
    pub zone: usize,
    pub walled: bool,
    pub occupants: &'a [Occupant],
}

impl Muster<'_> {
    pub fn foe(&self, unit: usize) -> Option<usize> {
        self.occupants[unit].foe.filter(|&foe| foe != unit && foe < self.occupants.len())
    }

    /// Whether the unit belongs inside the zone's wall.
    pub fn defends(&self, unit: usize) -> bool {
        self.on_wall(unit) || self.occupants[unit].side == self.zone / ZONES_PER_SIDE
    }

    pub fn on_wall(&self, unit: usize) -> bool {
        self.walled && self.occupants[unit].on_wall
    }

    pub fn camp(&self, unit: usize) -> Vec2 {
        self.field.rings.camp(self.occupants[unit].side)
    }

    /// Pairs off the melees, mutual ones first. The rest follow singly, those on the wall first.
    fn bands(&self) -> Vec<Vec<usize>> {
        let units = 0..self.occupants.len();
        let mut free = vec![true; units.len()];
        let mut bands = Vec::new();
        for mutual in [true, false] {
            for unit in units.clone() {
                let Some(foe) = self.foe(unit) else { continue };
                let parted = self.on_wall(unit) || self.on_wall(foe);
                if free[unit] && free[foe] && !parted && (!mutual || self.foe(foe) == Some(unit)) {
                    (free[unit], free[foe]) = (false, false);
                    let leftmost = self.camp(unit).x <= self.camp(foe).x;
                    bands.push(if leftmost { vec![unit, foe] } else { vec![foe, unit] });
                }
            }
        }
        let mut singles: Vec<_> = units.filter(|&unit| free[unit]).collect();
        singles.sort_by_key(|&unit| {
            (!self.on_wall(unit), self.on_wall(unit) && self.foe(unit).is_none())
        });
        bands.extend(singles.into_iter().map(|unit| vec![unit]));
        bands
    }

    /// Where a band would stand if the zone were empty.
    pub fn home(&self, members: &[usize]) -> Vec2 {
        let zone = &self.field.zones[self.zone];
        let &[unit] = members else { return zone.centre };
        let reach = ((zone.bounds.1 - zone.bounds.0) * 0.17).min(vec2(50.0, 20.0));
        zone.centre + (self.camp(unit) - zone.centre).clamp_length_max(200.0) / 200.0 * reach
    }

    /// Turns each unit toward its foe, its attacker, or else the enemy's ground.
    fn face(&self, slots: &mut [Slot]) {
        for unit in 0..slots.len() {
            let attackers = (0..slots.len()).filter(|&other| self.foe(other) == Some(unit));
            let distance = |&other: &usize| slots[other].centre.distance(slots[unit].centre) as u32;
            let toward = match self.foe(unit).or_else(|| attackers.min_by_key(distance)) {
                Some(foe) => slots[foe].centre.x - slots[unit].centre.x,
                None => self.field.rings.camp(self.zone / ZONES_PER_SIDE).x - self.camp(unit).x,
            };
            slots[unit].facing =
                if toward.abs() < 1.0 { -self.camp(unit).x } else { toward }.signum();
        }
    }
}
