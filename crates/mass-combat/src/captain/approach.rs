//! The ways in which a unit can come to blows with an enemy in what is left of its turn.

use fyrd_tabletop::UnitId;
use smallvec::SmallVec;

use super::turn::Actor;
use super::worth::Role;
use crate::{Action, BEATS, Manner, Place};

#[derive(Clone, Copy)]
pub struct Way {
    /// A Charge, or else a plain melee attack.
    pub manner: Manner,
    /// The Move that must come first.
    pub step: Option<Place>,
}

pub struct Approach<'a> {
    actor: &'a Actor<'a>,
    /// How many it may make, a Charge included.
    moves: u8,
    /// Where one Move leads, once that is needed.
    steps: Option<SmallVec<[Place; 16]>>,
}

impl<'a> Approach<'a> {
    pub fn of(actor: &'a Actor) -> Approach<'a> {
        // Shooters and helpers take a fight that is at hand, but do not go looking for one.
        let keen = actor.turn.beats == BEATS && actor.role == Role::Fighter;
        let moves = if actor.may(Action::Move) { 1 + u8::from(keen) } else { 0 };
        Approach { actor, moves, steps: None }
    }

    pub fn ways(&mut self, target: UnitId) -> [Option<Way>; 2] {
        let Actor { battle, id, unit, .. } = *self.actor;
        let (place, distance) = (battle.unit(target).place, battle.distance(id, target));
        let held = unit.is_engaged() && !unit.foes.contains(target);
        if held
            || distance > self.moves * battle.stride(id)
            || battle.may_target(id, target).is_err()
        {
            return [None, None];
        }
        let way = |manner, step| Some(Way { manner, step });
        if place == unit.place {
            return [way(Manner::Melee, None), None];
        }
        let charge = way(Manner::Charge, None).filter(|_| battle.charge_route(id, place).is_ok());
        if self.moves < 2 || (charge.is_some() && !battle.may_brace(target, id)) {
            [charge, None]
        } else if battle.route(id, place).is_ok() {
            [charge, way(Manner::Melee, Some(place))]
        } else {
            [self.springboard(place).and_then(|step| way(Manner::Charge, Some(step))), None]
        }
    }

    /// A Move after which a Charge at `place` should be open. The rules judge that after the Move.
    fn springboard(&mut self, place: Place) -> Option<Place> {
        let Actor { battle, id, turn, .. } = *self.actor;
        let setup = &battle.setup;
        let open = !setup.ground(place).no_charge_in && setup.can_stand(battle.spec(id), place);
        if !open || battle.speed(id) / 10 <= i32::from(turn.moves) + 1 {
            return None;
        }
        let serves = |&step: &Place| {
            let ground = setup.ground(step);
            let reach = if step.layer == place.layer { battle.stride(id) } else { 1 };
            setup.distance(step, place) <= reach
                && !(ground.ends_movement || ground.no_charge_out || battle.is_barred(id, step))
        };
        let steps = self.steps.get_or_insert_with(|| battle.destinations(id).collect());
        steps.iter().copied().filter(serves).min_by_key(|&step| setup.distance(step, place))
    }
}
