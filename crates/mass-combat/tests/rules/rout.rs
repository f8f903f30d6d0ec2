//! Routing, flight and rallying.

use crate::prelude::*;

#[test]
fn only_a_natural_one_routs_a_sound_unit() {
    for (face, routed) in [(1, Some(1)), (2, None)] {
        let (mut scene, id) = alone(raiders());
        assert_eq!(scene.phase(Phase::Rout, &[face]).unit(id).routed, routed);
    }
}

#[test]
fn a_battered_unit_routs_and_drops_its_tactic_and_boon() {
    let (mut scene, id) = alone(raiders().with(|u| (u.morale, u.fatigue, u.wounded) = (1, 1, 50)));
    scene.using(id, Tactic::Defensive).using(id, Boon::CloseRanks);
    assert_eq!(scene.test(id, Test::Rout), (5, -1, 10));
    let unit = scene.phase(Phase::Rout, &[14, 3]).unit(id);
    assert_eq!((unit.routed, unit.picks), (Some(1), Picks::PLAIN));
    // It makes no more saves.
    scene.phase(Phase::Rout, &[]);
}

#[test]
fn under_breaking_point_losses_raise_the_dc_and_a_natural_one_is_only_a_one() {
    for (wounded, dc, routed) in [(39, 16, false), (40, 17, true)] {
        let (mut scene, [id]) = stage_on(&[raiders()], &[], house(HouseRule::BreakingPoint));
        let unit = scene.unit_mut(id);
        (unit.living, unit.wounded) = (70, wounded);
        assert_eq!(scene.test(id, Test::Rout), (15, -1, dc));
        assert_eq!(scene.phase(Phase::Rout, &[1, 1]).unit(id).routed.is_some(), routed);
    }
}

#[test]
fn a_newly_routed_unit_can_only_flee_and_is_easy_prey_when_caught() {
    let (mut scene, us, them) = duel(raiders(), spears());
    scene.engage(us, them).routed_in(us, 1);
    assert_eq!(scene.refusal(melee(them)), Refusal::Routed);
    assert_eq!(scene.refusal(Choice::EndTurn), Refusal::Routed);
    assert_eq!(scene.refusal(Choice::Rally), Refusal::MustFlee);
    scene.act(Choice::Flee, &[]).act(YES, &[13]).act(YES, &[4, 12, 1, 2, 3, 4, 5, 6, 6]);
    assert_eq!(scene.unit(us).casualties, 27);
    assert!(scene.unit(us).is_engaged() && scene.unit(us).acted);
}

#[test]
fn a_routed_unit_breaks_free_runs_for_its_command_row_and_retreats_the_next_turn() {
    let (mut scene, us, them) = duel(raiders(), spears());
    scene.engage(us, them).routed_in(us, 1).act(Choice::Flee, &[]).act(YES, &[12]);
    assert_eq!((scene.unit(us).place, scene.unit(us).acted), (at(A, CommandCenter), true));
    assert_eq!(scene.turn_of(us).act(Choice::Flee, &[]).unit(us).status, Status::Retreated);
}

#[test]
fn flight_is_no_faster_than_the_units_speed() {
    let (mut scene, id) = alone(raiders().with(|unit| unit.fatigue = 2));
    scene.routed_in(id, 1).turn_of(id).act(Choice::Flee, &[]);
    assert_eq!(scene.unit(id).place, at(A, RearCenter));
}

#[test]
fn from_its_second_round_of_flight_a_unit_loses_morale_and_may_rally() {
    let (mut scene, id) = alone(raiders());
    assert_eq!(scene.routed_in(id, 1).phase(Phase::Tactical, &[9, 2, 3]).morale([id]), [10]);
    scene.state.round = 3;
    assert_eq!(scene.phase(Phase::Tactical, &[9, 2, 3]).morale([id]), [9]);
    assert_eq!(scene.test(id, Test::Rally), (14, -1, 10));
    for (faces, routed, morale) in [([12, 7], None, 9), ([20, 20], None, 10), ([1, 9], Some(1), 8)]
    {
        let unit = *scene.clone().turn_of(id).act(Choice::Rally, &faces).unit(id);
        assert_eq!((unit.routed, unit.morale, unit.acted), (routed, morale, true));
    }
}

#[test]
fn a_fumbled_rally_can_disband_a_unit_in_its_own_turn() {
    let (mut scene, us, them) = duel(raiders().with(|unit| unit.morale = 1), spears());
    scene.engage(us, them).routed_in(us, 1).state.round = 3;
    scene.act(Choice::Rally, &[1, 1, 4]);
    assert_eq!((scene.unit(us).status, scene.unit(them).is_engaged()), (Status::Disbanded, false));
    assert!(matches!(scene.decision(), Some(Decision::Activate(_))));
}
