//! The decisions that concern a whole army: deployment, the order of turns, and giving up.

use fyrd_tabletop::{Ruleset, SideId, SideSet, UnitId};

use super::worth::{FUTILE, Role};
use super::{Best, Mind};
use crate::{Aid, Area, Battle, Choice, Layer, Place, Tactic, Zone};

// How soon each kind of unit takes its turn: the highest first.
const BOOSTER: f64 = 20.0;
const SHOOTER: f64 = 0.0;
const FREE_FIGHTER: f64 = -3.0;
const FLANKER: f64 = 7.0;
const DUELLIST: f64 = -6.0;
const SPARE_TURN: f64 = 4.5;
const HEALER: f64 = -20.0;
/// Added for a unit whose guard is down, for one whose foes have all had their turns, and for
/// each hundred of a unit's points.
const UNGUARDED: f64 = -2.5;
const UNOPPOSED: f64 = 8.0;
const WEIGHT: f64 = -1.5;

/// In percentage points of starting strength.
const FAR_BEHIND: u8 = 30;

/// Keeps the scenario's deployment, but brings out of Camp whoever has no business there, and puts
/// someone on each of the army's empty walls.
pub fn deploy(battle: &Battle, side: SideId) -> Choice {
    let legal = |choice: &Choice| battle.check(choice).is_ok();
    let place = |id| battle.unit(id).place;
    let roster = battle.setup.roster(side);
    let post = |unit, area| Choice::Deploy { unit, area, layer: Layer::Surface };

    let empty = |zone: Zone| roster.clone().all(|id| place(id) != zone.into());
    let walls = battle.state.walls.iter().map(|wall| wall.zone);
    for wall in walls.filter(|&zone| zone.side == side && empty(zone)) {
        let idle = |&id: &UnitId| !battle.unit(id).on_wall && !battle.spec(id).is_mounted();
        let mut sentries = roster.clone().filter(idle).map(|id| post(id, wall.area));
        if let Some(sentry) = sentries.find(legal) {
            return sentry;
        }
    }

    let camp = Place::from(Zone::new(side, Area::Camp));
    let prized = battle.scenario().objectives.iter().any(|objective| objective.place == camp);
    let stray = |&id: &UnitId| place(id) == camp && !battle.unit(id).on_wall && !prized;
    let line = [Area::RearCenter, Area::RearLeft, Area::RearRight, Area::CommandCenter];
    let mut orders = roster.filter(stray).flat_map(|id| line.map(|area| post(id, area)));
    orders.find(legal).unwrap_or(Choice::Ready)
}

/// Flankers strike while their foe is pinned. A fighter with no flank waits: for an enemy to be
/// pinned, or for its foe to have had its turn, so that it can drop its guard unanswered.
pub fn next_unit(battle: &Battle, side: SideId, mind: &mut Mind) -> UnitId {
    let mut next = Best::any();
    for id in battle.due(side).iter() {
        let haste = if mind.is_captain() { haste(battle, id) } else { 0.0 };
        next.offer(id, haste + mind.chance() / 100.0);
    }
    next.option.expect("an army is called on only while it has a unit to activate")
}

fn haste(battle: &Battle, id: UnitId) -> f64 {
    let (unit, spec) = (battle.unit(id), battle.spec(id));
    let gives = |aid: Aid| aid.ability().map_or(spec.healing_arts, |ability| spec.has(ability));
    let kind = match battle.role(id) {
        _ if unit.routed.is_some() => SPARE_TURN,
        Role::Helper if gives(Aid::HealingMagic) || gives(Aid::HealingArts) => HEALER,
        Role::Helper => BOOSTER,
        _ if unit.foes.iter().any(|foe| battle.unit(foe).foes.len() > 1) => FLANKER,
        _ if unit.is_engaged() => DUELLIST,
        Role::Shooter(_) => SHOOTER,
        Role::Fighter => FREE_FIGHTER,
    };
    let unopposed = unit.is_engaged() && unit.foes.iter().all(|foe| battle.unit(foe).acted);
    kind + UNGUARDED * f64::from(unit.picks.tactic != Tactic::Defensive)
        + UNOPPOSED * f64::from(unopposed)
        + WEIGHT * battle.points(id) / 100.0
}

/// Whether an army, with its allies, is far behind, has no objective or wall to win by, and has no
/// unit left with the heart and the means to hurt an enemy.
pub fn is_hopeless(battle: &Battle, side: SideId) -> bool {
    let allies = battle.setup.allies(side);
    let ours = |&id: &UnitId| allies.contains(battle.unit(id).side);
    let has_fight = |id: UnitId| {
        let unit = battle.unit(id);
        let mortal =
            |enemy| battle.bite(id, enemy) >= FUTILE || !battle.spec(enemy).timed_traits.is_empty();
        let shoots = matches!(battle.role(id), Role::Shooter(_));
        (unit.routed.is_none() || unit.morale > 0)
            && (unit.on_wall || shoots || battle.enemies(id).any(mortal))
    };
    let prize = battle.scenario().objectives.iter().any(|objective| objective.wins_after.is_some());
    if prize || battle.present().filter(ours).any(has_fight) {
        return false;
    }
    let rivals: SideSet = battle.standing_sides().filter(|&s| !allies.contains(s)).collect();
    battle.share(rivals).leads(&battle.share(allies), FAR_BEHIND)
}
