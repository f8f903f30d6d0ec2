//! Morale events, disbanding and Retreat.

use crate::prelude::*;

fn squad() -> UnitSpec {
    troops("Squad", 8, 1, 1)
}

#[test]
fn a_destroyed_unit_heartens_its_enemies_and_can_disband_a_shaken_ally() {
    for (check, status) in [(5, Status::Disbanded), (6, Status::Present)] {
        let shaken = spears().with(|unit| unit.morale = 2);
        let (mut scene, [lost, us, riders, them]) =
            stage(&[squad(), shaken, horse()], &[raiders()]);
        scene.engage(lost, them).unit_mut(lost).casualties = 20;
        scene.phase(Phase::Casualties, &[10, check]);
        assert_eq!([lost, us].map(|id| scene.unit(id).status), [Status::Destroyed, status]);
        assert_eq!(scene.morale([us, riders, them]), [0, 8, 11]);
        assert!(!scene.unit(them).is_engaged());
    }
}

#[test]
fn gains_come_before_losses_and_each_lost_ally_is_an_event_of_its_own() {
    let shaken = spears().with(|unit| unit.morale = 1);
    let (mut scene, [one, two, us, foe]) = stage(&[squad(), squad(), shaken], &[squad()]);
    for id in [one, two, us, foe] {
        scene.unit_mut(id).casualties = 12;
    }
    // Four failed saves. Then 1 + 1 - 1 needs no check, but -1 and -3 each do.
    scene.phase(Phase::Casualties, &[1, 1, 1, 1, 19, 19]);
    assert_eq!((scene.morale([us]), scene.unit(us).status), ([-3], Status::Present));
}

#[test]
fn a_gain_forces_no_check_however_low_morale_is() {
    let (mut scene, id) = alone(spears().with(|unit| unit.morale = -5));
    assert_eq!(scene.turn_of(id).act(Choice::Rest, &[]).morale([id]), [-4]);
}

#[test]
fn a_unit_that_disbands_in_the_action_phase_lets_go_of_everything_and_loses_its_casualties() {
    let bards = adepts(Ability::InspireCourage).with(|unit| unit.morale = 1);
    let (mut scene, [us, ally, them]) = stage(&[bows(), bards], &[raiders()]);
    scene.engage(ally, them).turn_of(ally).act(support(us, Aid::InspireCourage), &[]);
    scene.turn_of(us).act(shoot(them), &[1, 1, 4, 4, 2]);
    assert_eq!((scene.unit(ally).status, scene.unit(ally).living), (Status::Disbanded, 36));
    assert!(scene.events.contains(&Event::Losses { unit: ally, killed: 4, wounded: 0 }));
    assert_eq!((scene.unit(us).courage, scene.unit(them).is_engaged()), (0, false));
    assert_eq!(scene.morale([us, them]), [10, 10]);
}

#[test]
fn a_retreat_disheartens_allies_most_of_all_when_it_is_the_commanders() {
    for (commander, left) in [(3, 8), (0, 5)] {
        let led = |scenario: &mut Scenario| scenario.armies[0].commander = commander;
        let (mut scene, [us, pikes, riders, them]) =
            stage_on(&[bows(), spears(), horse()], &[raiders()], led);
        scene.put(us, at(A, CommandRight)).turn_of(us).act(Choice::Retreat, &[]);
        assert_eq!(scene.unit(us).status, Status::Retreated);
        assert_eq!(scene.morale([us, pikes, riders, them]), [9, left, left, 11]);
    }
}

#[test]
fn a_retreat_takes_a_whole_turn_in_ones_own_command_row_or_camp() {
    let (mut scene, us, _) = duel(bows(), raiders());
    assert_eq!(scene.put(us, at(B, Camp)).refusal(Choice::Retreat), Refusal::NotHome);
    assert!(scene.put(us, at(A, Camp)).allows(Choice::Retreat));
    assert_eq!(scene.put(us, at(A, RearLeft)).refusal(Choice::Retreat), Refusal::NotHome);
    scene.act(march(A, CommandLeft), &[]);
    assert_eq!(scene.refusal(Choice::Retreat), Refusal::Beats { needs: 3, left: 2 });
}

#[test]
fn an_engaged_unit_retreats_only_if_it_breaks_free_and_loses_its_turn_if_not() {
    let (mut scene, us, them) = duel(raiders(), spears());
    scene.put(us, at(A, Camp)).put(them, at(A, Camp)).engage(us, them).act(Choice::Retreat, &[]);
    assert_eq!(scene.clone().act(YES, &[12]).unit(us).status, Status::Retreated);
    scene.act(YES, &[13]).act(NO, &[]);
    assert!(scene.unit(us).is_engaged() && scene.unit(us).acted && scene.state.turn.is_none());
}

#[test]
fn pending_casualties_are_resolved_as_a_unit_retreats_and_may_destroy_it() {
    let cases = [(25, 107, Status::Retreated, 8), (120, 0, Status::Destroyed, 10)];
    for (casualties, living, status, morale) in cases {
        let (mut scene, [us, ally, them]) = stage(&[spears(), horse()], &[raiders()]);
        scene.put(us, at(A, Camp)).turn_of(us).unit_mut(us).casualties = casualties;
        scene.act(Choice::Retreat, &[2]);
        assert_eq!((scene.unit(us).living, scene.unit(us).status), (living, status));
        assert_eq!(scene.morale([us, ally, them]), [morale, 8, 11]);
    }
}

#[test]
fn a_unit_that_disbands_as_it_retreats_shakes_nobody_and_play_goes_on() {
    let (mut scene, [us, ally, them]) =
        stage(&[spears().with(|u| u.morale = 1), horse()], &[raiders()]);
    scene.put(us, at(A, Camp)).turn_of(us).act(Choice::Retreat, &[5]);
    assert_eq!((scene.unit(us).status, scene.morale([ally, them])), (Status::Disbanded, [10, 10]));
    assert!(matches!(scene.decision(), Some(Decision::Activate(_))));
}
