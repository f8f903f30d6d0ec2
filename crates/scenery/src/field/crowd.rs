//! Packs a crowded zone's units into lanes.

use glam::{Vec2, vec2};

use super::Slot;
use super::arrange::{CONTACT, Muster};
use super::lanes::{Lane, Lanes, Tier};
use super::rings::ZONES_PER_SIDE;

/// The most of a lane that one formation takes, and the widest that its feet spread.
const ROOMY_PITCH: f32 = 172.0;
const WIDEST: f32 = 118.0;
/// How much farther a unit walks to avoid each formation already in a lane.
const ELBOW_ROOM: f32 = 200.0;

/// Occupants that stand side by side in contact, from left to right.
#[derive(Clone)]
struct Band {
    members: Vec<usize>,
    /// Where it would like its middle.
    x: f32,
}

impl Muster<'_> {
    /// Slots at the roomiest tier of lanes that holds every band.
    pub fn pack(&self, bands: &[Vec<usize>]) -> Vec<Slot> {
        let lanes = &self.field.zones[self.zone].lanes;
        let lanes = lanes.get_or_init(|| Lanes::survey(self.field, self.zone));
        let tiers = &lanes[usize::from(self.walled)].tiers;
        let slots = tiers.iter().enumerate().find_map(|(i, (tier, lanes))| {
            let rows = self.assign(bands, lanes, i + 1 == tiers.len())?;
            // Defenders close up a good way before any of them leaves the wall.
            let manned = tier.margins < 0.8 || self.wall_is_manned(&rows, lanes);
            manned.then(|| self.lay_out(rows, lanes, *tier))
        });
        slots.expect("the last tier takes any number")
    }

    /// The x that a band would take in a lane, and how much it dislikes that place.
    fn place_in(&self, members: &[usize], wish: Vec2, lane: &Lane, lanes: &[Lane]) -> (f32, f32) {
        let half = (65.0 * members.len() as f32).min(lane.length() / 2.0 - 0.01);
        let at = |x: f32| vec2(x.clamp(lane.left + half, lane.right - half), lane.y);
        let beyond = |point| self.field.rings.beyond_wall(self.zone, point);
        let (unit, mut spot, mut cost) = (members[0], at(wish.x), 0.0);
        if self.walled && members.len() == 1 {
            if self.on_wall(unit) {
                let spots = [lane.left, wish.x, lane.right].map(at).into_iter();
                // A wall has no back: behind the Camp, its ring is open.
                let side = self.zone / ZONES_PER_SIDE;
                let off_wall =
                    |spot| beyond(spot).abs() - self.field.rings.local(side, spot).x.min(0.0);
                spot = super::best(spots, |spot| -off_wall(spot)).unwrap_or(spot);
                cost += 10.0 * off_wall(spot);
                // An assault happens where the attackers have ground to stand on.
                if self.foe(unit).is_some() {
                    let outside = lanes.iter().filter(|other| beyond(other.middle()) > 0.0);
                    let reach = outside.map(|other| {
                        spot.distance(vec2(spot.x.clamp(other.left, other.right), other.y))
                    });
                    cost += 6.0 * reach.fold(300.0, f32::min);
                }
            }
            if self.defends(unit) != (beyond(lane.middle()) < 0.0) {
                cost += if self.on_wall(unit) { 5000.0 } else { 1000.0 };
            }
        }
        (spot.x, cost + spot.distance(wish))
    }

    /// Puts each band in a lane, or fails if they do not fit and may not overflow.
    fn assign(
        &self,
        bands: &[Vec<usize>],
        lanes: &[Lane],
        overflow: bool,
    ) -> Option<Vec<Vec<Band>>> {
        let room: usize = lanes.iter().map(|lane| lane.capacity).sum();
        if room < self.occupants.len() && !overflow {
            return None;
        }
        let mut rows = vec![Vec::<Band>::new(); lanes.len()];
        let mut filled = vec![0; lanes.len()];
        let mut placed = vec![None::<(usize, usize)>; self.occupants.len()];
        for members in bands {
            let unit = members[0];
            let mut wish = self.home(members);
            if let Some(foe) = self.foe(unit).filter(|_| members.len() == 1 && !self.on_wall(unit))
                && let Some((row, index)) = placed[foe]
            {
                let band = &mut rows[row][index];
                let (first, last) = (band.members[0], band.members[band.members.len() - 1]);
                if filled[row] < lanes[row].capacity
                    && !self.on_wall(foe)
                    && (foe == first || foe == last)
                {
                    band.members.insert(if foe == first { 0 } else { band.members.len() }, unit);
                    (filled[row], placed[unit]) = (filled[row] + 1, Some((row, index)));
                    continue;
                }
                wish = vec2(
                    band.x + 60.0f32.copysign(self.camp(unit).x - self.camp(foe).x),
                    lanes[row].y,
                );
            }
            let offers = lanes.iter().enumerate().filter_map(|(row, lane)| {
                let excess = (filled[row] + members.len()).saturating_sub(lane.capacity);
                (excess == 0 || overflow).then(|| {
                    let (x, cost) = self.place_in(members, wish, lane, lanes);
                    (
                        row,
                        x,
                        cost + ELBOW_ROOM * filled[row] as f32
                            + 1e4 * excess as f32 / lane.capacity as f32,
                    )
                })
            });
            let (row, x, _) = offers.min_by(|a, b| a.2.total_cmp(&b.2))?;
            for &member in members {
                placed[member] = Some((row, rows[row].len()));
            }
            filled[row] += members.len();
            rows[row].push(Band { members: members.clone(), x });
        }
        Some(rows)
    }

    fn wall_is_manned(&self, rows: &[Vec<Band>], lanes: &[Lane]) -> bool {
        rows.iter().zip(lanes).all(|(row, lane)| {
            !row.iter().flat_map(|band| &band.members).any(|&unit| self.on_wall(unit))
                || self.field.rings.beyond_wall(self.zone, lane.middle()) < 0.0
        })
    }

    /// Spreads each lane's bands as near their wishes as their neighbours allow.
    fn lay_out(&self, rows: Vec<Vec<Band>>, lanes: &[Lane], tier: Tier) -> Vec<Slot> {
        let mut slots = vec![Slot::UNPLACED; self.occupants.len()];
        for (mut row, lane) in rows.into_iter().zip(lanes) {
            row.sort_by(|a, b| a.x.total_cmp(&b.x));
            let mut waiting: usize = row.iter().map(|band| band.members.len()).sum();
            let pitch =
                (lane.length() / waiting as f32).min(if self.walled { 130.0 } else { ROOMY_PITCH });
            let gap = (CONTACT * tier.margins).min(pitch * 0.6);
            let mut edge = lane.left;
            for Band { members, x } in row {
                let count = members.len() as f32;
                let start =
                    (x - count * pitch / 2.0).min(lane.right - waiting as f32 * pitch).max(edge);
                // Units that are not in contact stand visibly farther apart than those that are.
                let width = match members.len() {
                    1 if !self.walled => (pitch - 1.3 * gap).min(WIDEST),
                    _ => (pitch - gap).min(100.0),
                };
                for (i, &unit) in members.iter().enumerate() {
                    let x = start
                        + count * pitch / 2.0
                        + (i as f32 - (count - 1.0) / 2.0) * (width + gap);
                    slots[unit].centre = vec2(x, lane.y);
                    slots[unit].size = vec2(width, tier.depth);
                }
                (edge, waiting) = (start + count * pitch, waiting - members.len());
            }
        }
        slots
    }
}
