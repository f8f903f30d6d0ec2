//! Where one Move can take a unit.

use fyrd_tabletop::UnitId;

use crate::{Battle, Layer, Place, Refusal, Zone};

/// One Move: to `to`, through `via` when mounts cover two zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub via: Option<Zone>,
    pub to: Place,
}

impl Battle {
    /// How `id` would reach `to` in one Move, whatever its beats and engagements.
    ///
    /// Ruling: mounts cover two zones only within one layer, and never through a wall or ground
    /// that ends movement. A wall stops its own side too, but nobody in the air.
    pub fn route(&self, id: UnitId, to: Place) -> Result<Route, Refusal> {
        let (unit, spec, setup) = (self.unit(id), self.spec(id), &*self.setup);
        let from = unit.place;
        if to.zone.side.index() >= setup.sides() {
            return Err(Refusal::Absent);
        }
        let reach = if spec.is_mounted() && to.layer == from.layer { 2 } else { 1 };
        let distance = setup.distance(from, to);
        if to == from {
            return Err(Refusal::AlreadyThere);
        } else if distance > reach {
            return Err(Refusal::TooFar);
        } else if !setup.can_stand(spec, to) {
            return Err(Refusal::Impassable);
        }
        let way_back = unit.came_from.filter(|_| !unit.on_wall && self.is_walled(from.zone));
        let may_leave_by = |zone: Zone| zone == from.zone || way_back.is_none_or(|way| way == zone);
        if distance == 1 {
            let route = may_leave_by(to.zone).then_some(Route { via: None, to });
            return route.ok_or(Refusal::WallInTheWay);
        }
        let mut refusal = Refusal::TooFar;
        for &zone in setup.neighbours(from.zone) {
            let via = Place { zone, layer: from.layer };
            if setup.zone_distance(zone, to.zone) != 1
                || !setup.can_stand(spec, via)
                || setup.ground(via).ends_movement
            {
                continue;
            }
            if may_leave_by(zone) && !(via.layer == Layer::Surface && self.is_walled(zone)) {
                return Ok(Route { via: Some(zone), to });
            }
            refusal = Refusal::WallInTheWay;
        }
        Err(refusal)
    }

    /// Every place that `id` could reach in one Move, whatever its beats and engagements.
    pub fn destinations(&self, id: UnitId) -> impl Iterator<Item = Place> {
        let from = self.unit(id).place;
        let setup = &*self.setup;
        let reach = 1 + u8::from(self.spec(id).is_mounted());
        let near = move |&zone: &Zone| (1..=reach).contains(&setup.zone_distance(from.zone, zone));
        let level = Zone::all(setup.sides()).filter(near).map(move |zone| Place { zone, ..from });
        let vertical = self.spec(id).layers().iter().map(move |&layer| Place { layer, ..from });
        level.chain(vertical).filter(move |&to| self.route(id, to).is_ok())
    }

    /// The route of a Charge at `to`.
    ///
    /// Ruling: a layer counts as a zone here, so flyers can charge from Low altitude straight down.
    pub fn charge_route(&self, id: UnitId, to: Place) -> Result<Route, Refusal> {
        let route = self.route(id, to).map_err(|refusal| match refusal {
            Refusal::TooFar => Refusal::TooFarToCharge,
            other => other,
        })?;
        if self.setup.ground(self.unit(id).place).no_charge_out {
            Err(Refusal::NoChargeOut)
        } else if self.setup.ground(to).no_charge_in {
            Err(Refusal::NoChargeIn)
        } else {
            Ok(route)
        }
    }

    /// Whether an unrouted enemy of `id` stands on the wall in `zone`.
    pub fn wall_held_against(&self, id: UnitId, zone: Zone) -> bool {
        self.enemies(id).any(|enemy| {
            let enemy = self.unit(enemy);
            enemy.on_wall && enemy.place.zone == zone && enemy.is_steady()
        })
    }

    /// Whether a wall that the enemy holds keeps `id` from passing through `place`.
    pub(crate) fn is_barred(&self, id: UnitId, place: Place) -> bool {
        place.layer == Layer::Surface
            && self.is_walled(place.zone)
            && self.wall_held_against(id, place.zone)
    }

    /// For every place, the fewest steps from it to one of `goals` by ways open to `id`. A wall
    /// that the enemy holds can be reached and left, but not passed.
    pub fn steps_to(&self, id: UnitId, goals: impl IntoIterator<Item = Place>) -> StepMap {
        let (spec, setup) = (self.spec(id), &*self.setup);
        let layers = spec.layers();
        let mut map = StepMap([[StepMap::UNREACHED; Layer::ALL.len()]; StepMap::ZONES]);
        let mut queue: smallvec::SmallVec<[Place; 64]> =
            goals.into_iter().filter(|&goal| setup.can_stand(spec, goal)).collect();
        queue.iter().for_each(|&goal| *map.slot(goal) = 0);
        let mut done = 0;
        while let Some(&place) = queue.get(done) {
            done += 1;
            let steps = *map.slot(place);
            if steps > 0 && self.is_barred(id, place) {
                continue;
            }
            let level = setup.neighbours(place.zone).iter().map(|&zone| Place { zone, ..place });
            let next_layers = layers.iter().filter(|&&l| setup.layer_gap(l, place.layer) == 1);
            for next in level.chain(next_layers.map(|&layer| Place { layer, ..place })) {
                if *map.slot(next) == StepMap::UNREACHED && setup.can_stand(spec, next) {
                    *map.slot(next) = steps + 1;
                    queue.push(next);
                }
            }
        }
        map
    }
}

/// The result of [`Battle::steps_to`].
pub struct StepMap([[u8; Layer::ALL.len()]; StepMap::ZONES]);

impl StepMap {
    const ZONES: usize = fyrd_tabletop::MAX_SIDES * crate::Area::ALL.len();
    /// Greater than any number of steps.
    pub const UNREACHED: u8 = u8::MAX;

    pub fn from(&self, place: Place) -> u8 {
        self.0[place.zone.index()][place.layer as usize]
    }

    fn slot(&mut self, place: Place) -> &mut u8 {
        &mut self.0[place.zone.index()][place.layer as usize]
    }
}
