//! Strength, objectives, and each way that a battle ends.

use crate::prelude::*;

/// 120 Spears who never rout, so that a round can end with no dice.
fn stalwarts() -> UnitSpec {
    having(spears(), Trait::Mindless)
}

/// One unit of 120 for each side, with this many left alive.
fn reduced(living: &[u32], edit: impl FnOnce(&mut Scenario)) -> Scene {
    let roster = [stalwarts()];
    let mut scene = Scene::new(armies(&vec![&roster[..]; living.len()]).with(edit));
    scene.units.iter_mut().zip(living).for_each(|(unit, &living)| unit.living = living);
    scene
}

fn ending(scene: &Scene) -> Option<(Vec<SideId>, Ending)> {
    scene.events.iter().find_map(|event| match *event {
        Event::Ended { outcome, how } => Some((outcome.winners.iter().collect(), how)),
        _ => None,
    })
}

fn end_of_round(scene: &mut Scene, round: u32) -> Option<(Vec<SideId>, Ending)> {
    scene.state.round = round;
    ending(scene.phase(Phase::Rout, &[]))
}

#[test]
fn strength_counts_only_the_fit_and_half_of_the_routed() {
    let units =
        [(120, 3, 3, 1), (100, 7, 3, 3), (60, 1, 1, 1)].map(|(count, level, leader, arms)| {
            troops("Foot", count, level, leader).with(|unit| unit.gear.melee.bonus = arms)
        });
    assert_eq!(units.each_ref().map(|unit| unit.points(SizeTable::Standard)), [60, 90, 30]);
    // 42.5 or 65 of 180.
    for (routed, thousandths, broken) in [(Some(1), 236, true), (None, 361, false)] {
        let mut scene = Scene::new(armies(&[&units, &[staff()]]));
        let [first, second, third] = &mut scene.units[..3] else { unreachable!() };
        (first.living, first.wounded, second.living, second.routed) = (70, 30, 50, routed);
        (third.living, third.status) = (0, Status::Destroyed);
        let share = scene.share(SideSet::only(A)).thousandths();
        assert_eq!((share, scene.is_broken(A)), (thousandths, broken));
    }
}

#[test]
fn an_army_breaks_at_exactly_a_third_and_the_last_one_standing_wins() {
    assert_eq!(end_of_round(&mut reduced(&[120, 41], |_| {}), 1), None);
    let mut scene = reduced(&[120, 40], |_| {});
    assert_eq!(end_of_round(&mut scene, 1), Some((vec![A], Ending::LastStanding)));
    assert_eq!(scene.unit(UnitId(1)).status, Status::Withdrawn);
}

#[test]
fn troops_that_begin_wounded_are_no_part_of_the_starting_strength() {
    let hurt = |field: &mut Scenario| field.armies[1].units[0].wounded = 90;
    assert_eq!(reduced(&[120, 120], hurt).share(SideSet::only(B)).thousandths(), 1_000);
    assert_eq!([101, 100].map(|living| reduced(&[120, living], hurt).is_broken(B)), [false, true]);
}

#[test]
fn when_all_break_together_a_lead_of_five_points_wins() {
    for (living, winners) in [([34, 40], vec![B]), ([35, 40], vec![])] {
        assert_eq!(
            end_of_round(&mut reduced(&living, |_| {}), 1),
            Some((winners, Ending::AllBroke))
        );
    }
}

#[test]
fn after_fifteen_rounds_a_lead_of_five_points_over_every_rival_wins() {
    assert_eq!(end_of_round(&mut reduced(&[120, 60], |_| {}), 14), None);
    for (living, winners) in [([120, 114, 60], vec![A]), ([120, 115, 60], vec![])] {
        assert_eq!(
            end_of_round(&mut reduced(&living, |_| {}), 15),
            Some((winners, Ending::RoundLimit))
        );
    }
    let mut brief = reduced(&[60, 120], |field| field.round_limit = Some(3));
    assert_eq!(end_of_round(&mut brief, 3), Some((vec![B], Ending::RoundLimit)));
}

#[test]
fn a_siege_lasts_twenty_rounds_and_a_defender_still_on_the_wall_wins_it() {
    let mut scene = reduced(&[120, 60], |field| field.walls.push(zone(B, RearCenter)));
    assert_eq!(end_of_round(&mut scene, 19), None);
    assert_eq!(end_of_round(&mut scene.clone(), 20), Some((vec![B], Ending::WallHeld)));
    assert_eq!(
        end_of_round(scene.put(UnitId(1), at(B, Camp)), 20),
        Some((vec![A], Ending::RoundLimit))
    );
}

#[test]
fn a_side_may_concede_at_the_end_of_a_round_and_the_rest_fight_on_unshaken() {
    let mut scene = Scene::new(armies(&[&[spears()], &[spears()], &[spears()]])).gathered();
    scene.engage(UnitId(0), UnitId(1));
    assert_eq!(scene.turn_of(UnitId(0)).refusal(Choice::Concede), Refusal::OutOfTurn);
    scene.phase(Phase::Rout, &[9, 9, 9]).act(Choice::Concede, &[]);
    assert_eq!((ending(&scene), scene.morale([UnitId(1), UnitId(2)])), (None, [10, 10]));
    assert!(!scene.unit(UnitId(1)).is_engaged());
    scene.act(Choice::FightOn, &[]).act(Choice::Concede, &[]);
    assert_eq!(ending(&scene), Some((vec![B], Ending::LastStanding)));
    assert_eq!(scene.refusal(Choice::FightOn), Refusal::OutOfTurn);
}

#[test]
fn allies_break_one_by_one_but_add_their_strength_and_win_together() {
    let allied = |field: &mut Scenario| field.armies[2].alliance = 0;
    let mut scene = reduced(&[120, 120, 40], allied);
    assert_eq!((end_of_round(&mut scene, 1), scene.army(C).standing), (None, false));
    scene.unit_mut(UnitId(1)).living = 40;
    assert_eq!(end_of_round(&mut scene, 2), Some((vec![A, C], Ending::LastStanding)));
    // The first side is the strongest, but with its ally has three quarters against five sixths.
    let verdict = end_of_round(&mut reduced(&[120, 100, 60], allied), 15);
    assert_eq!(verdict, Some((vec![B], Ending::RoundLimit)));
}

#[test]
fn victory_gives_four_morale_and_one_more_for_each_size_by_which_the_enemy_was_larger() {
    for (enemies, morale) in [(30, 14), (200, 14), (201, 15), (501, 16)] {
        let mut scene = Scene::new(armies(&[&[spears()], &[troops("Host", enemies, 1, 2)]]));
        scene.phase(Phase::Rout, &[9, 9]).act(Choice::FightOn, &[]).act(Choice::Concede, &[]);
        assert_eq!(scene.morale([UnitId(0), UnitId(1)]), [morale, 10]);
    }
}

fn prize(morale: i32, wins_after: Option<u32>) -> impl FnOnce(&mut Scenario) {
    let place = at(A, FrontCenter);
    move |field| {
        field.objectives.push(Objective { name: "Bridge".into(), place, morale, wins_after })
    }
}

#[test]
fn an_objective_heartens_the_whole_army_that_has_steady_units_alone_in_it() {
    let (mut scene, [holder, ally, them]) =
        stage_on(&[spears(), bows()], &[raiders()], prize(1, None));
    scene.put(ally, at(A, Camp));
    assert_eq!(scene.phase(Phase::Rout, &[9, 9, 9]).morale([holder, ally, them]), [10; 3]);
    scene.put(them, at(B, Camp));
    assert_eq!(scene.phase(Phase::Rout, &[9, 9, 9]).morale([holder, ally, them]), [11, 11, 10]);
    assert_eq!(scene.phase(Phase::Rout, &[1, 9, 9]).morale([holder, ally, them]), [11, 11, 10]);
}

#[test]
fn holding_an_objective_for_enough_rounds_running_wins() {
    let mut scene = reduced(&[60, 120], prize(0, Some(2)));
    for (round, area) in [(1, FrontCenter), (2, RearCenter), (3, FrontCenter)] {
        assert_eq!(end_of_round(scene.put(UnitId(0), at(A, area)), round), None);
    }
    assert_eq!(end_of_round(&mut scene.clone(), 4), Some((vec![A], Ending::Objective)));
    scene.unit_mut(UnitId(0)).living = 40;
    assert_eq!(end_of_round(&mut scene, 4), Some((vec![B], Ending::LastStanding)));
}
