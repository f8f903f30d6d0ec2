//! The places that are worth standing in: objectives, walls and the enemy's Camp.

use fyrd_tabletop::UnitId;
use smallvec::SmallVec;

use super::worth::Role;
use crate::{Area, Battle, Place, Zone};

// Shares of the points of the unit that would stand there.
/// One point of Morale, for each friend that gets it.
const HEART: f64 = 0.012;
/// An objective that wins the battle this round. One that takes longer is worth that much less.
const VICTORY: f64 = 1.5;
/// A place on one's own wall, and being the only unit there.
const RAMPART: f64 = 0.25;
const LONE_SENTRY: f64 = 1.0;
/// The enemy's reserve, when one of its units is running short.
const PLUNDER: f64 = 0.12;

#[derive(Clone, Copy)]
pub struct Post {
    pub place: Place,
    /// What it is worth for this unit to end its turn there.
    pub worth: f64,
    /// What it adds to an attack on an enemy that stands there.
    urgency: f64,
}

pub struct Posts(SmallVec<[Post; 4]>);

impl Posts {
    pub fn of(battle: &Battle, id: UnitId) -> Posts {
        let (unit, allies, points) = (battle.unit(id), battle.allies_of(id), battle.points(id));
        let manned = |place: Place| {
            let there = |&other: &UnitId| other != id && battle.unit(other).place == place;
            battle.friends(id).filter(there).any(|friend| battle.unit(friend).is_steady())
        };
        let mut posts = SmallVec::new();
        for (objective, hold) in battle.scenario().objectives.iter().zip(&battle.state.holds) {
            let morale = f64::from(objective.morale) * battle.friends(id).count() as f64;
            let left = objective.wins_after.map(|rounds| rounds.saturating_sub(hold.rounds).max(1));
            let share = HEART * morale + left.map_or(0.0, |left| VICTORY / f64::from(left));
            let (place, worth) = (objective.place, share * points);
            // A second unit adds little to a place, but one that wins needs a guard against routs.
            let need = if !manned(place) { 1.0 } else { f64::from(left.is_some()) / 8.0 };
            posts.push(Post { place, worth: need * worth, urgency: worth / 4.0 });
        }
        let walls = battle.state.walls.iter().filter(|wall| wall.hit_points > 0);
        for wall in walls.filter(|wall| allies.contains(wall.zone.side)) {
            let place = wall.zone.into();
            let garrison = f64::from(!battle.spec(id).is_mounted()) * RAMPART;
            let share =
                if manned(place) { garrison * f64::from(unit.on_wall) } else { LONE_SENTRY };
            posts.push(Post { place, worth: share * points, urgency: 0.0 });
        }
        for side in battle.standing_sides().filter(|&side| !allies.contains(side)) {
            let place = Zone::new(side, Area::Camp).into();
            let near = battle.setup.distance(unit.place, place) <= 2 * battle.stride(id);
            if near && battle.army(side).reserve > 0 && battle.role(id) == Role::Fighter {
                let mut units = battle.setup.roster(side).filter(|&u| battle.unit(u).is_present());
                if units.any(|enemy| battle.is_short(enemy)) && !manned(place) {
                    posts.push(Post { place, worth: PLUNDER * points, urgency: 0.0 });
                }
            }
        }
        Posts(posts)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Post> {
        self.0.iter()
    }

    pub fn worth(&self, place: Place) -> f64 {
        self.iter().filter(|post| post.place == place).map(|post| post.worth).sum()
    }

    pub fn urgency(&self, place: Place) -> f64 {
        self.iter().filter(|post| post.place == place).map(|post| post.urgency).sum()
    }
}
