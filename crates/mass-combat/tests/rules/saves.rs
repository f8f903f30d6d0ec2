//! The Fatigue and Casualties Phases, and Rest.

use crate::prelude::*;

fn tiring(dc: i32) -> (Scene, UnitId) {
    let (mut scene, id) = alone(spears());
    scene.unit_mut(id).fatigue_dc = dc;
    (scene, id)
}

/// The unit's fatigue and Fatigue DC after its save.
fn after_save(scene: &mut Scene, id: UnitId, faces: &[u16]) -> (i32, i32) {
    let unit = scene.phase(Phase::Fatigue, faces).unit(id);
    (unit.fatigue, unit.fatigue_dc)
}

#[test]
fn a_fatigue_save_raises_the_dc_or_brings_a_second_wind_or_tires_the_unit() {
    let cases =
        [(20, 6, (0, 25)), (20, 5, (1, 0)), (20, 20, (0, 15)), (0, 1, (1, 0)), (0, 20, (0, 0))];
    for (dc, face, expected) in cases {
        let (mut scene, id) = tiring(dc);
        assert_eq!(after_save(&mut scene, id, &[face]), expected);
    }
}

#[test]
fn an_aggressive_unit_keeps_the_lower_die_against_fatigue() {
    let (mut scene, id) = tiring(20);
    assert_eq!(after_save(scene.using(id, Tactic::Aggressive), id, &[15, 5]), (1, 0));
}

#[test]
fn rest_lowers_the_dc_and_lifts_morale_before_the_save() {
    let (mut scene, id) = tiring(20);
    scene.turn_of(id).act(Choice::Rest, &[]);
    assert_eq!((scene.unit(id).fatigue_dc, scene.morale([id])), (15, [11]));
    assert_eq!(after_save(&mut scene, id, &[5]), (0, 20));
}

#[test]
fn a_unit_may_rest_while_engaged_and_is_off_its_guard_until_its_next_turn() {
    let (mut scene, us, them) = duel(spears(), raiders());
    scene.engage(us, them).act(Choice::Rest, &[]);
    assert_eq!((scene.attack(them, melee(us)).1, scene.unit(us).fatigue_dc), (1, 0));
    scene.turn_of(them).act(Choice::ChangeTactics(Tactic::Skirmish), &[]);
    assert_eq!(scene.decision(), Some(Decision::Act(them)));
    assert_eq!(scene.turn_of(us).attack(them, melee(us)).1, 0);
}

#[test]
fn each_level_of_fatigue_takes_one_off_every_figure_and_a_step_off_speed() {
    for (fatigue, expected) in [(1, (6, 13, 13, 20)), (3, (4, 11, 11, 10))] {
        let (scene, us, them) = duel(spears().with(|unit| unit.fatigue = fatigue), raiders());
        let (attack, defense) = (scene.attack(us, melee(them)).0, scene.attack(them, melee(us)).2);
        assert_eq!((attack, defense, scene.test(us, Test::Rout).0, scene.speed(us)), expected);
    }
}

#[test]
fn the_casualties_save_decides_how_many_are_only_wounded() {
    for (face, living, wounded, morale) in [(2, 107, 12, 9), (20, 120, 25, 10), (1, 95, 0, 8)] {
        let (mut scene, id) = alone(spears());
        scene.unit_mut(id).casualties = 25;
        assert_eq!(scene.test(id, Test::Casualties), (14, 0, 12));
        let unit = scene.phase(Phase::Casualties, &[face]).unit(id);
        assert_eq!((unit.living, unit.wounded, unit.morale), (living, wounded, morale));
        assert_eq!(unit.casualties, 0);
    }
}

#[test]
fn losses_shrink_a_unit_and_hinder_it_from_that_rounds_rout_save_on() {
    let (mut scene, id) = alone(raiders());
    let unit = scene.unit_mut(id);
    (unit.living, unit.wounded, unit.casualties) = (60, 10, 31);
    assert_eq!(scene.test(id, Test::Casualties), (15, 0, 13));
    let unit = scene.phase(Phase::Casualties, &[8]).unit(id);
    assert_eq!((unit.living, unit.wounded, unit.morale), (44, 25, 8));
    assert_eq!((scene.size_modifier(id), scene.test(id, Test::Rout).1), (2, -1));
}

#[test]
fn the_wounded_never_outnumber_the_survivors() {
    let (mut scene, id) = alone(raiders());
    scene.unit_mut(id).casualties = 150;
    let unit = scene.phase(Phase::Casualties, &[15]).unit(id);
    assert_eq!((unit.living, unit.wounded, unit.morale), (25, 25, 3));
}

#[test]
fn a_doomed_unit_still_takes_its_turn_at_full_strength() {
    let (mut scene, us, them) = duel(spears(), raiders());
    scene.unit_mut(us).casualties = 1_000;
    assert_eq!(scene.toll(melee(them), &[7, 1, 1, 1, 1], them), 4);
}

#[test]
fn hunger_and_arrears_raise_the_dc_of_every_morale_check() {
    let (mut scene, id) = alone(spears().with(|unit| (unit.unfed, unit.unpaid) = (true, true)));
    assert_eq!([Test::Rout, Test::Fatigue].map(|test| scene.test(id, test).2), [25, 15]);
    assert_eq!(scene.phase(Phase::Rout, &[4]).unit(id).routed, Some(1));
    let (scene, id) = alone(spears().with(|unit| unit.unfed = true));
    assert_eq!(scene.test(id, Test::Fatigue).2, 5);
}
