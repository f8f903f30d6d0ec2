//! Checks a snapshot in a save for all that the rules take for granted.

use fyrd_tabletop::{SideId, UnitId};

use super::events::{Known, at_most};
use super::{Verdict, require};
use crate::{
    Arms, BEATS, Battle, Decision, Phase, Resume, State, Status, Task, Turn, WALL_HIT_POINTS,
};

pub(super) fn check(battle: &Battle) -> Verdict {
    let setup = &*battle.setup;
    let whole = battle.units.len() == setup.units.len() && battle.armies.len() == setup.sides();
    require(whole, "the units and armies are not those of the scenario")?;
    battle.ids().try_for_each(|id| check_unit(battle, id))?;
    SideId::all(setup.sides()).try_for_each(|side| check_army(battle, side))?;
    check_field(battle)?;
    battle.state.turn.as_ref().map_or(Ok(()), |turn| check_turn(battle, turn))?;
    check_agenda(battle)
}

fn check_unit(battle: &Battle, id: UnitId) -> Verdict {
    let (known, unit) = (Known(&battle.setup), battle.unit(id));
    require(unit.side == battle.setup.units[id.index()].side, "a unit has changed sides")?;
    require(unit.healing.checked_add(unit.first_aid).is_some(), "a number is out of range")?;
    known.standing(id, &unit.standing())?;
    require(!unit.is_present() || unit.living > 0, "a unit on the field has no troops")?;
    require(unit.status != Status::Destroyed || unit.living == 0, "a destroyed unit has troops")?;
    let fights = |foe| battle.unit(foe).foes.contains(id) && battle.unit(foe).is_present();
    require(!unit.foes.contains(id) && unit.foes.iter().all(fights), "a melee has one side")?;
    unit.came_from.map_or(Ok(()), |zone| known.zone(zone))?;
    unit.boost.map_or(Ok(()), |boost| known.unit(boost.target))?;
    known.round(unit.routed.unwrap_or(0))?;
    at_most(unit.initiative.unsigned_abs(), 1_000)
}

fn check_army(battle: &Battle, side: SideId) -> Verdict {
    let (army, scenario) = (battle.army(side), battle.scenario());
    let mut roster = battle.setup.roster(side);
    require(
        roster.clone().any(|id| id == army.commander),
        "a commander leads no unit of its army",
    )?;
    let gone = |id| !battle.unit(id).is_present();
    require(army.standing || roster.all(gone), "an army has left the field without its units")?;
    Known(&battle.setup).goods(army.reserve)?;
    let specs = if scenario.strategic { &scenario.army(side).units[..] } else { &[] };
    let mut members = army.members.iter().zip(specs);
    let sound = army.members.len() == specs.len()
        && members
            .all(|(member, spec)| member.wounded <= member.living && member.living <= spec.troops);
    require(sound, "an army's members are not those of the scenario")?;
    let (whole, living) = (battle.unit(army.commander), army.members.iter().map(|m| m.living));
    require(
        specs.is_empty() || living.sum::<u32>() >= whole.living,
        "an army outnumbers its members",
    )
}

fn check_field(battle: &Battle) -> Verdict {
    let State { round, phase, order, walls, holds, outcome, .. } = &battle.state;
    let (known, scenario) = (Known(&battle.setup), battle.scenario());
    known.round(*round)?;
    require((*round == 0) == (*phase == Phase::Deployment), "the round does not fit the phase")?;
    require(order.len() <= battle.armies.len(), "a side has two places in the order")?;
    order.iter().try_for_each(|&side| known.side(side))?;

    let (zones, goals) = match scenario.strategic {
        true => (&[][..], 0),
        false => (&scenario.walls[..], scenario.objectives.len()),
    };
    let same = walls.iter().map(|wall| &wall.zone).eq(zones) && holds.len() == goals;
    require(same, "the walls and objectives are not those of the scenario")?;
    walls.iter().try_for_each(|wall| at_most(wall.hit_points, WALL_HIT_POINTS))?;
    for hold in holds {
        known.sides(hold.by).and(at_most(hold.rounds, *round))?;
    }
    if let Some(outcome) = outcome {
        return known.sides(outcome.winners).and(known.round(outcome.rounds));
    }
    let judged = *phase == Phase::Rout && battle.state.opened;
    require(!judged || *round < scenario.last_round(), "the battle has outlasted its last round")?;
    let mut standing = battle.standing_sides();
    let allies = standing.next().map(|side| battle.setup.allies(side));
    let opposed = allies.is_some_and(|allies| standing.any(|side| !allies.contains(side)));
    require(opposed, "the battle goes on with no enemies")
}

fn check_turn(battle: &Battle, turn: &Turn) -> Verdict {
    let known = Known(&battle.setup);
    known.unit(turn.unit)?;
    require(battle.state.phase == Phase::Action, "a unit is acting outside the Action Phase")?;
    require(turn.beats <= BEATS && turn.moves <= BEATS, "a turn has too many beats")?;
    turn.feinted.iter().try_for_each(|id| known.unit(id))?;
    let foes = battle.unit(turn.unit).foes;
    require(turn.reacting.iter().all(|id| foes.contains(id)), "a unit reacts from afar")
}

fn check_agenda(battle: &Battle) -> Verdict {
    let agenda = &battle.state.agenda;
    require(agenda.len() <= battle.units.len() + 8, "too much is waiting to happen")?;
    for (at, &task) in agenda.iter().enumerate() {
        let (below, above) = (&agenda[..at], &agenda[at + 1..]);
        let fits = !below.contains(&task)
            && match task {
                Task::Ask(decision) => may_be_asked(battle, decision, agenda.len() == 1),
                Task::Resume(resume) => may_resume(battle, resume, below, above),
            };
        require(fits, "what is waiting to happen does not fit the battle")?;
    }
    Ok(())
}

fn may_be_asked(battle: &Battle, decision: Decision, alone: bool) -> bool {
    let State { phase, turn, .. } = &battle.state;
    let stands = |side: SideId| battle.armies.get(side.index()).is_some_and(|army| army.standing);
    let strategic = battle.scenario().strategic;
    match decision {
        Decision::Deploy(side) => *phase == Phase::Deployment && !strategic && stands(side),
        Decision::Pick(id) => *phase == Phase::Tactical && !strategic && is_present(battle, id),
        Decision::Declare(side) => *phase == Phase::Tactical && strategic && stands(side),
        Decision::Stand(side) => *phase == Phase::Rout && battle.state.opened && stands(side),
        Decision::Activate(side) => {
            let between_turns = *phase == Phase::Action && turn.is_none() && alone;
            between_turns && stands(side) && !battle.due(side).is_empty()
        }
        Decision::Act(id) => alone && turn.is_some_and(|t| t.unit == id) && is_present(battle, id),
        Decision::React(id, _) => {
            is_present(battle, id) && turn.is_some_and(|turn| !battle.allied(turn.unit, id))
        }
    }
}

/// Only a Disengage interrupts another action: a Retreat or a flight.
fn may_resume(battle: &Battle, resume: Resume, below: &[Task], above: &[Task]) -> bool {
    let Some(turn) = battle.state.turn.filter(|turn| is_present(battle, turn.unit)) else {
        return false;
    };
    let only_reactions_above = above.iter().all(|task| matches!(task, Task::Ask(_)));
    match resume {
        Resume::Retreat | Resume::Flee => below.is_empty(),
        Resume::RollDisengage | Resume::BreakFree => only_reactions_above,
        Resume::ChangeTactics(_) => below.is_empty() && only_reactions_above,
        Resume::Charge { target, arms } => {
            let armed = matches!(arms, Arms::Melee | Arms::Blast(_))
                && battle.spec(turn.unit).armament(arms).is_some();
            let aimed = is_present(battle, target) && !battle.allied(turn.unit, target);
            armed && aimed && below.is_empty() && only_reactions_above
        }
    }
}

fn is_present(battle: &Battle, id: UnitId) -> bool {
    battle.units.get(id.index()).is_some_and(|unit| unit.is_present())
}
