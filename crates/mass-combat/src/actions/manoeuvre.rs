//! Moving, taking walls, leaving the field, and what routed units do.

use fyrd_tabletop::check::Degree;
use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId};

use crate::run::Run;
use crate::{
    Ability, Area, BEATS, Cause, Event, Gait, Layer, Place, Resume, Status, StepMap, Test, Zone,
};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn march(&mut self, id: UnitId, to: Place, gait: Gait) {
        let via = self.route(id, to).expect("the Move was checked").via;
        let halted = self.setup.ground(to).ends_movement;
        let unit = self.unit_mut(id);
        let on_foot = unit.place.layer == Layer::Surface && to.layer == Layer::Surface;
        unit.came_from = on_foot.then_some(via.unwrap_or(unit.place.zone));
        (unit.place, unit.on_wall) = (to, false);
        let turn = self.turn_mut();
        (turn.moves, turn.halted) = (turn.moves + 1, halted);
        self.emit(|_| {
            let path = via.map(|zone| Place { zone, ..to }).into_iter().chain([to]).collect();
            Event::Moved { unit: id, path, gait }
        });
        if gait != Gait::Charge {
            self.spot_hidden(false);
        }
    }

    /// Trackers find hidden enemies within 1 zone. At the end of a turn, so does any unit that
    /// shares a zone with one.
    ///
    /// Ruling: a Charge lands before anyone is found, so a hidden charger keeps its edge.
    pub fn spot_hidden(&mut self, turn_over: bool) {
        for id in self.ids() {
            if !self.unit(id).hidden || !self.unit(id).is_present() {
                continue;
            }
            let tracks = |foe| self.uses(foe, Ability::Tracking) && self.distance(foe, id) <= 1;
            let searched = turn_over && !self.scenario().strategic;
            if (searched && self.is_watched(id)) || self.enemies(id).any(tracks) {
                self.unit_mut(id).hidden = false;
                self.emit(|_| Event::Spotted { unit: id });
            }
        }
    }

    /// Ruling: routed enemies still on the wall are thrown off it.
    pub(super) fn occupy(&mut self, id: UnitId) {
        let (zone, allies) = (self.unit(id).place.zone, self.allies_of(id));
        for unit in self.units.iter_mut().filter(|unit| unit.on_wall && unit.place.zone == zone) {
            if !allies.contains(unit.side) {
                (unit.on_wall, unit.came_from) = (false, None);
            }
        }
        self.unit_mut(id).on_wall = true;
        self.emit(|_| Event::Occupied { unit: id });
    }

    pub(super) fn retreat(&mut self, id: UnitId) {
        self.later(Resume::Retreat);
        if self.unit(id).is_engaged() {
            self.disengage(id);
        }
    }

    pub(super) fn finish_retreat(&mut self, id: UnitId) {
        if !self.unit(id).is_engaged() {
            self.leave_the_field(id);
        }
        self.end_turn();
    }

    /// Ruling: a unit that its pending casualties destroy or disband on the way out has not retreated.
    fn leave_the_field(&mut self, id: UnitId) {
        let tenths = self.resolve_casualties(id);
        let destroyed = self.unit(id).living == 0;
        if destroyed {
            self.leave(id, Status::Destroyed);
        } else {
            self.shift_morale(id, -tenths, Cause::Deaths);
            self.shift_morale(id, -1, Cause::Retreating);
            if !self.unit(id).is_present() {
                return;
            }
            self.leave(id, Status::Retreated);
        }
        let commands = self.army(self.unit(id).side).commander == id;
        for other in self.ids() {
            let (change, cause) = match (self.allied(id, other), destroyed) {
                (false, true) => (1, Cause::EnemyDestroyed),
                (false, false) => (1, Cause::EnemyRetreated),
                (true, true) => (-2, Cause::AllyDestroyed),
                (true, false) if commands => (-5, Cause::CommanderRetreated),
                (true, false) => (-2, Cause::AllyRetreated),
            };
            self.shift_morale(other, change, cause);
        }
    }

    /// One step of a routed unit's flight. It comes back here until the turn is spent.
    ///
    /// Ruling: a routed unit climbs over a wall that no steady enemy holds, for the usual beat.
    pub(super) fn flee(&mut self, id: UnitId) {
        let (unit, turn) = (*self.unit(id), *self.turn());
        let home = unit.place.zone.is_home_of(unit.side);
        if home && turn.beats == BEATS {
            return self.retreat(id);
        }
        if home || turn.beats == 0 || (unit.is_engaged() && turn.disengaged) {
            return self.end_turn();
        }
        let may_move = self.may_move(&turn).is_ok();
        let onward = if may_move { self.way_home(id) } else { None };
        let climbs = may_move && self.may_occupy(id).is_ok();
        if !unit.is_engaged() && onward.is_none() && !climbs {
            return self.end_turn();
        }
        self.turn_mut().beats -= 1;
        self.later(Resume::Flee);
        match onward {
            Some(to) => self.march(id, to, Gait::Flight),
            None if climbs => self.occupy(id),
            None => self.disengage(id),
        }
    }

    /// The Move that takes a unit nearest to its Command row, if any takes it nearer.
    ///
    /// Ruling: it goes round a wall that the enemy holds, and round bad ground if that is no longer.
    fn way_home(&self, id: UnitId) -> Option<Place> {
        let unit = self.unit(id);
        let row = [Area::CommandLeft, Area::CommandCenter, Area::CommandRight];
        let zones = row.map(|area| Zone::new(unit.side, area));
        let goals =
            zones.into_iter().flat_map(|zone| Layer::ALL.map(|layer| Place { zone, layer }));
        let steps = self.steps_to(id, goals);
        let left = |place| match steps.from(place) {
            1.. if self.is_barred(id, place) => StepMap::UNREACHED,
            steps => steps,
        };
        let nearer = self.destinations(id).filter(|&to| left(to) < left(unit.place));
        nearer.min_by_key(|&to| (steps.from(to), self.setup.ground(to).ends_movement))
    }

    pub(super) fn rally(&mut self, id: UnitId) {
        let degree = self.test(id, Test::Rally, |unit, degree| {
            unit.routed = unit.routed.filter(|_| !degree.passed());
        });
        match degree {
            Degree::CriticalSuccess => self.shift_morale(id, 1, Cause::Rally),
            Degree::CriticalFailure => self.shift_morale(id, -1, Cause::Rally),
            Degree::Success | Degree::Failure => {}
        }
        self.end_turn();
    }
}
