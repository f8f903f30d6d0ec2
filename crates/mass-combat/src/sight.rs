//! What a unit can see and aim at.

use fyrd_tabletop::UnitId;

use crate::{Ability, Arms, Battle, Layer, Place, Refusal, Zone};

impl Battle {
    /// Whether `from` has line of sight to `to`.
    pub fn has_sight(&self, from: UnitId, to: UnitId) -> bool {
        let to = self.unit(to);
        self.has_sight_of(from, to.place, to.on_wall)
    }

    pub fn has_sight_of(&self, from: UnitId, to: Place, on_wall: bool) -> bool {
        let from = self.unit(from);
        let (a, b) = (from.place.layer, to.layer);
        // Ruling: below the Shallow layer, sight reaches only the next layer of water.
        if a.max(b) > Layer::Shallow && self.setup.layer_gap(a, b) > 1 {
            return false;
        }
        if a.is_air() || b.is_air() || from.on_wall || on_wall {
            return true;
        }
        let walls = self.state.walls.iter().filter(|wall| wall.hit_points > 0);
        let blockers = walls.fold(self.setup.sight_blockers, |all, w| all | 1 << w.zone.index());
        blockers == 0 || self.is_clear(from.place.zone, to.zone, blockers)
    }

    /// Whether some shortest path has no blocking zone between its ends.
    fn is_clear(&self, from: Zone, to: Zone, blockers: u64) -> bool {
        let distance = self.setup.zone_distance(from, to);
        distance <= 1
            || self.setup.neighbours(from).iter().any(|&next| {
                self.setup.zone_distance(next, to) < distance
                    && blockers & 1 << next.index() == 0
                    && self.is_clear(next, to, blockers)
            })
    }

    /// Whether `viewer` can make out `other` at `distance`, invisible or not.
    #[inline]
    pub fn perceives(&self, viewer: UnitId, other: UnitId, distance: u8) -> bool {
        !self.unit(other).traits.invisible
            || self.spec(viewer).gear.sees_invisible()
            || (distance <= 1 && self.uses(viewer, Ability::Tracking))
    }

    /// Whether `target` is an enemy that `actor` may single out at all.
    #[inline]
    pub(crate) fn may_target(&self, actor: UnitId, target: UnitId) -> Result<(), Refusal> {
        let unit = self.units.get(target.index()).filter(|unit| unit.is_present());
        let unit = unit.ok_or(Refusal::Absent)?;
        let shelters = |other: UnitId| {
            let other = self.unit(other);
            other.living > 1 && other.is_steady() && other.place == unit.place
        };
        if self.allied(actor, target) {
            Err(Refusal::NotAnEnemy)
        } else if self.scenario().strategic {
            Ok(())
        } else if unit.hidden {
            Err(Refusal::Hidden)
        } else if unit.living == 1 && !unit.is_engaged() && self.friends(target).any(shelters) {
            Err(Refusal::Sheltered)
        } else {
            Ok(())
        }
    }

    /// Whether `actor` can see `target` well enough to shoot at it or study it.
    pub(crate) fn may_observe(&self, actor: UnitId, target: UnitId) -> Result<(), Refusal> {
        if !self.perceives(actor, target, self.distance(actor, target)) {
            return Err(Refusal::Invisible);
        }
        self.has_sight(actor, target).then_some(()).ok_or(Refusal::NoSight)
    }

    /// Whether a ranged attack with `arms` carries from `shooter` to `to`.
    pub fn carries(&self, shooter: UnitId, arms: Arms, to: Place) -> Result<(), Refusal> {
        let range = self.spec(shooter).armament(arms).and_then(|armament| armament.range);
        let range = range.ok_or(Refusal::Unarmed)?;
        let from = self.unit(shooter).place;
        let (upper, lower) = (from.layer.min(to.layer), from.layer.max(to.layer));
        let from_the_fringe = (upper, lower) == (Layer::Medium, Layer::Surface);
        let next_layer = self.setup.layer_gap(upper, lower) <= 1;
        let (layers_allow, distance, reach) = match arms {
            Arms::Dropped => {
                let over = from.layer.is_air() && to.layer == Layer::Surface;
                let distance = self.setup.zone_distance(from.zone, to.zone);
                (over && (next_layer || from_the_fringe), distance, 0)
            }
            _ => (
                next_layer || (from_the_fringe && arms == Arms::Catapults),
                self.setup.distance(from, to),
                range + self.setup.ground(from).extra_range,
            ),
        };
        if !layers_allow {
            Err(Refusal::WrongLayer)
        } else if distance > reach {
            Err(Refusal::OutOfRange { distance, reach })
        } else {
            Ok(())
        }
    }
}
