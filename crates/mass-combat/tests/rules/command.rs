//! Deployment, initiative, the order of turns, and the commander.

use crate::prelude::*;

fn drilled(spec: UnitSpec) -> UnitSpec {
    spec.with(|unit| unit.tactics.clear())
}

#[test]
fn each_side_in_turn_deploys_its_own_units_behind_its_front() {
    let picket = horse().with(|unit| unit.area = FrontLeft);
    let mut scene = Scene::deploying(armies(&[&[spears(), picket], &[raiders()]]));
    let deploy = |id, area| Choice::Deploy { unit: UnitId(id), area, layer: Layer::Surface };
    assert_eq!(scene.refusal(deploy(0, FrontLeft)), Refusal::NotADeploymentZone);
    assert_eq!(scene.refusal(deploy(1, Camp)), Refusal::FixedStart);
    assert_eq!(scene.refusal(deploy(2, Camp)), Refusal::NotYours);
    scene.act(deploy(0, Camp), &[]).act(Choice::Ready, &[]).act(deploy(2, RearLeft), &[]);
    scene.act(Choice::Ready, &[]);
    let places: Vec<_> = scene.units.iter().map(|unit| unit.place).collect();
    assert_eq!(places, [at(A, Camp), at(A, FrontLeft), at(B, RearLeft)]);
    assert_eq!((scene.state.round, scene.state.phase), (1, Phase::Tactical));
}

#[test]
fn armies_rank_by_their_best_initiative_and_then_take_turns() {
    let guard = troops("Guard", 100, 4, 2);
    let rosters = ([spears(), bows(), horse()].map(drilled), [raiders(), guard].map(drilled));
    let mut scene = Scene::new(armies(&[&rosters.0, &rosters.1]));
    scene.phase(Phase::Tactical, &[11, 17, 5, 14, 9]).go_on(&[]);
    assert_eq!(Vec::from_iter(scene.units.iter().map(|u| u.initiative)), [13, 18, 7, 17, 11]);
    assert_eq!(scene.refusal(Choice::EndTurn), Refusal::OutOfTurn);
    // The commander is free to begin with the slowest unit.
    for (side, id) in [(A, 2), (B, 3), (A, 0), (B, 4), (A, 1)] {
        assert_eq!(scene.decision(), Some(Decision::Activate(side)));
        scene.act(Choice::Activate(UnitId(id)), &[]).act(Choice::EndTurn, &[]);
    }
    assert_eq!(scene.state.phase, Phase::Fatigue);
}

#[test]
fn tied_armies_roll_off_until_they_differ_and_one_with_no_unit_left_is_skipped() {
    let unit = || drilled(spears());
    let mut scene = Scene::new(armies(&[&[unit(), unit()], &[unit()], &[unit()]]));
    scene.phase(Phase::Tactical, &[10, 3, 10, 11, 7, 7, 4, 5]).go_on(&[]);
    for (side, id) in [(C, 3), (B, 2), (A, 0)] {
        assert_eq!(scene.decision(), Some(Decision::Activate(side)));
        scene.act(Choice::Activate(UnitId(id)), &[]).act(Choice::EndTurn, &[]);
    }
    assert_eq!(scene.refusal(Choice::Activate(UnitId(0))), Refusal::AlreadyActed);
    assert!(scene.allows(Choice::Activate(UnitId(1))));
}

#[test]
fn the_phases_of_a_round_run_in_order_and_picks_come_before_initiative() {
    let mut scene = Scene::new(armies(&[&[spears()], &[drilled(raiders())]]));
    let pick = |boon| Choice::Pick(Picks { tactic: Tactic::Pincer, boon });
    assert_eq!(
        scene.phase(Phase::Tactical, &[]).refusal(pick(Some(Boon::Shock))),
        Refusal::NotKnown
    );
    scene.act(pick(None), &[15, 5]).go_on(&[]);
    for id in scene.ids() {
        scene.act(Choice::Activate(id), &[]).act(Choice::EndTurn, &[]);
    }
    for (phase, faces) in
        [(Phase::Fatigue, &[9, 9][..]), (Phase::Casualties, &[]), (Phase::Rout, &[9, 9])]
    {
        assert_eq!(scene.state.phase, phase);
        scene.go_on(faces);
    }
    scene.act(Choice::FightOn, &[]).act(Choice::FightOn, &[]).go_on(&[]);
    assert_eq!((scene.state.round, scene.decision()), (2, Some(Decision::Pick(UnitId(0)))));
    assert!(scene.units.iter().all(|unit| !unit.acted));
}

/// Raiders (leader +3) command Bows (+1) and two companies of Spears (+2), all in the Rear.
fn chain_of_command() -> (Scene, [UnitId; 4]) {
    let scene = Scene::new(armies(&[&[raiders(), bows(), spears(), spears()], &[staff()]]));
    (scene, [0, 1, 2, 3].map(UnitId))
}

#[test]
fn the_commander_adds_to_morale_checks_while_on_the_field_and_to_its_own_only_once() {
    let (mut scene, [chief, archers, ..]) = chain_of_command();
    assert_eq!([chief, archers].map(|id| scene.test(id, Test::Rout).0), [13, 14]);
    assert_eq!(scene.put(chief, at(A, Camp)).routed_in(chief, 1).test(archers, Test::Rout).0, 14);
    scene.unit_mut(chief).status = Status::Destroyed;
    assert_eq!(scene.test(archers, Test::Rout).0, 11);
}

#[test]
fn the_best_leader_left_takes_command_in_the_next_tactical_phase() {
    let (mut scene, [chief, archers, heir, _]) = chain_of_command();
    scene.unit_mut(chief).status = Status::Retreated;
    assert!(!scene.in_command(archers));
    scene.phase(Phase::Tactical, &[]);
    assert_eq!((scene.army(A).commander, scene.test(archers, Test::Rout).0), (heir, 13));
    assert_eq!(scene.decision(), Some(Decision::Pick(archers)));
}

#[test]
fn with_the_commander_in_camp_far_units_keep_their_picks_and_act_last_by_initiative() {
    let (mut scene, [chief, near, slow, quick]) = chain_of_command();
    scene.put(chief, at(A, Camp)).put(near, at(A, CommandLeft)).using(slow, Tactic::Pincer);
    scene.phase(Phase::Tactical, &[]).act(Choice::Pick(Picks::PLAIN), &[]);
    scene.act(Choice::Pick(Picks::PLAIN), &[2, 2, 10, 15, 1]).go_on(&[]);
    assert_eq!(scene.unit(slow).picks.tactic, Tactic::Pincer);
    assert_eq!(scene.refusal(Choice::Activate(quick)), Refusal::ActsLater);
    scene.unit_mut(UnitId(4)).acted = true;
    for id in [near, chief] {
        scene.act(Choice::Activate(id), &[]).act(Choice::EndTurn, &[]);
    }
    assert_eq!(scene.refusal(Choice::Activate(slow)), Refusal::ActsLater);
    scene.act(Choice::Activate(quick), &[]);
    assert_eq!(scene.refusal(Choice::ChangeTactics(Tactic::Pincer)), Refusal::OutOfCommand);
}

#[test]
fn orders_reach_the_army_from_any_zone_but_its_own_camp_unless_the_commander_is_routed() {
    let (mut scene, [chief, archers, ..]) = chain_of_command();
    assert!(scene.put(chief, at(B, Camp)).in_command(archers));
    assert!(!scene.routed_in(chief, 1).in_command(archers));
}

#[test]
fn allied_armies_flank_support_and_mourn_together_under_their_own_commanders() {
    let bards = adepts(Ability::InspireCourage);
    let three = armies(&[&[spears()], &[raiders()], &[troops("Lords", 8, 1, 5), bards]]);
    let mut scene = Scene::new(three.with(|field| field.armies[2].alliance = 0)).gathered();
    let [us, them, lords, bards] = [0, 1, 2, 3].map(UnitId);
    assert_eq!([us, bards].map(|id| scene.test(id, Test::Rout).0), [12, 17]);
    scene.engage(lords, them).turn_of(bards).act(support(us, Aid::InspireCourage), &[]);
    assert_eq!(scene.attack(us, melee(them)), (10, 1, 14));
    assert_eq!(scene.turn_of(us).refusal(melee(lords)), Refusal::NotAnEnemy);
    scene.unit_mut(lords).casualties = 8;
    assert_eq!(scene.phase(Phase::Casualties, &[1]).morale([us, them, bards]), [8, 11, 8]);
}

#[test]
fn fighting_a_common_enemy_does_not_make_rivals_flank_for_each_other() {
    let mut scene = Scene::new(armies(&[&[spears()], &[raiders()], &[horse()]])).gathered();
    let [us, them, rival] = [0, 1, 2].map(UnitId);
    assert_eq!(scene.engage(rival, them).attack(us, melee(them)).1, 0);
    assert!(scene.turn_of(us).allows(march(B, FrontCenter)) && scene.allows(march(C, FrontCenter)));
}
