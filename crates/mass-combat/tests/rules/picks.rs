//! The effect of each tactic and boon.

use crate::prelude::*;

#[test]
fn aggressive_trades_edge_both_ways_and_stamina_for_speed() {
    let (mut scene, us, them) = duel(bows(), bows());
    scene.using(us, Tactic::Aggressive);
    assert_eq!([melee(them), shoot(them)].map(|blow| scene.attack(us, blow).1), [1, 0]);
    assert_eq!([melee(us), shoot(us)].map(|blow| scene.attack(them, blow).1), [1, 1]);
    assert_eq!((scene.speed(us), scene.test(us, Test::Fatigue).1), (40, -1));
}

/// The attacks of a Defensive unit in melee and at range, and the same against it.
fn defensive(edit: impl FnOnce(&mut Scenario)) -> [(i32, i32, i32); 4] {
    let (mut scene, us, them) = duel_on(bows(), bows(), edit);
    assert_eq!(scene.using(us, Tactic::Defensive).speed(us), 20);
    let attacks = [(us, melee(them)), (us, shoot(them)), (them, melee(us)), (them, shoot(us))];
    attacks.map(|(id, blow)| scene.attack(id, blow))
}

#[test]
fn defensive_takes_ten_off_attackers_but_hinders_melee_and_slows() {
    assert_eq!(defensive(|_| {}), [(6, -1, 11), (8, 0, 11), (-4, 0, 11), (-2, 0, 11)]);
}

#[test]
fn under_shield_wall_defensive_takes_only_four_off_and_hinders_shooting_too() {
    let expected = [(6, -1, 11), (8, -1, 11), (2, 0, 11), (4, 0, 11)];
    assert_eq!(defensive(house(HouseRule::ShieldWall)), expected);
}

#[test]
fn a_pincer_gets_round_the_guard_of_a_unit_that_an_ally_is_fighting() {
    let (mut scene, [us, riders, them, other]) = stage(&[spears(), horse()], &[raiders(), bows()]);
    scene.using(them, Tactic::Defensive).turn_of(us);
    assert_eq!(scene.clone().using(us, Tactic::Pincer).attack(us, melee(them)).0, 7 - 10);
    assert_eq!(scene.engage(riders, them).toll(melee(them), &[5, 12], them), 0);
    scene.using(us, Tactic::Pincer).act(melee(them), &[5, 12, 4, 4, 2, 1]);
    assert_eq!((scene.blows()[0].roll.total(), scene.unit(them).casualties), (21, 11));
    assert_eq!([them, other].map(|id| scene.attack(id, melee(us)).2), [14, 12]);
}

#[test]
fn a_pincer_lowers_the_disengage_dc_for_every_pursuer() {
    let (mut scene, [us, riders, them]) = stage(&[spears(), horse()], &[raiders()]);
    scene.engage(us, them).engage(riders, them).using(us, Tactic::Pincer);
    assert_eq!([us, riders].map(|id| scene.test(id, Test::Contest(them)).2), [25, 25]);
}

/// The bonus and edge of the free attack that Spears get by catching Raiders.
fn parting_blow(theirs: impl Into<Secret>, ours: impl Into<Secret>) -> (i32, i32) {
    let (mut scene, them, us) = duel(raiders(), spears());
    scene.engage(us, them).using(them, theirs).using(us, ours);
    scene.act(Choice::Disengage, &[]).act(YES, &[20]);
    let check = scene.profile(scene.reaction_attack(us, Reaction::FreeAttack).unwrap()).check;
    (check.bonus(), check.edge())
}

#[test]
fn skirmishers_who_are_caught_are_struck_with_edge() {
    assert_eq!(parting_blow(Tactic::Skirmish, Tactic::Balanced), (7, 1));
}

fn boon(spec: UnitSpec, boon: Boon) -> (Scene, UnitId, UnitId) {
    let (mut scene, us, them) = duel(spec, raiders());
    scene.using(us, boon);
    (scene, us, them)
}

#[test]
fn steadfast_gives_edge_on_rout_saves_for_one_off_attacks() {
    let (scene, us, them) = boon(bows(), Boon::Steadfast);
    assert_eq!([Test::Rout, Test::Casualties].map(|test| scene.test(us, test).1), [1, 0]);
    assert_eq!([melee(them), shoot(them)].map(|blow| scene.attack(us, blow).0), [5, 7]);
}

#[test]
fn press_home_adds_three_in_melee_only() {
    let (scene, us, them) = boon(bows(), Boon::PressHome);
    assert_eq!([melee(them), shoot(them)].map(|blow| scene.attack(us, blow).0), [9, 8]);
}

#[test]
fn close_ranks_adds_two_to_defense() {
    let (scene, us, them) = boon(spears(), Boon::CloseRanks);
    assert_eq!(scene.attack(them, melee(us)).2, 16);
}

#[test]
fn last_stand_turns_the_hindrance_of_wounds_into_five_on_attacks() {
    let (mut scene, us, them) = boon(spears(), Boon::LastStand);
    assert_eq!(scene.attack(us, melee(them)), (7, 0, 14));
    scene.unit_mut(us).wounded = 60;
    assert_eq!((scene.attack(us, melee(them)), scene.test(us, Test::Rout).1), ((12, 0, 14), -1));
}

#[test]
fn marksmen_ignore_range_and_the_press_of_a_melee() {
    let (mut scene, [us, ally, them]) = stage(&[bows(), spears()], &[raiders()]);
    scene.engage(ally, them).put(us, at(A, Camp));
    assert_eq!(scene.attack(us, shoot(them)), (2, -1, 14));
    assert_eq!(scene.using(us, Boon::Marksmen).attack(us, shoot(them)), (8, 0, 14));
}

#[test]
fn field_surgeons_remove_casualties_before_the_save() {
    for (casualties, save, living) in [(24, &[1][..], 100), (4, &[], 120)] {
        let (mut scene, us) = alone(spears());
        scene.using(us, Boon::FieldSurgeons).unit_mut(us).casualties = casualties;
        assert_eq!(scene.phase(Phase::Casualties, save).unit(us).living, living);
    }
}

#[test]
fn shock_adds_half_the_size_in_dice_to_a_charge_only() {
    let (mut scene, _, them) = boon(spears(), Boon::Shock);
    assert_eq!(scene.toll(melee(them), &then(&[7], 4, 1), them), 4);
    assert_eq!(
        scene.put(them, at(B, FrontCenter)).toll(charge(them), &then(&[7, 7], 6, 1), them),
        6
    );
}

#[test]
fn slip_away_adds_five_to_the_disengage_dc() {
    let (mut scene, us, them) = boon(spears(), Boon::SlipAway);
    assert_eq!(scene.engage(us, them).test(them, Test::Contest(us)).2, 25 + 5);
}

#[test]
fn no_quarter_adds_five_to_catch_a_foe_and_two_to_the_free_attack() {
    let (mut scene, us, them) = boon(spears(), Boon::NoQuarter);
    assert_eq!(scene.engage(us, them).test(us, Test::Contest(them)).0, 14 + 5);
    assert_eq!(scene.attack(us, melee(them)).0, 7);
    assert_eq!(parting_blow(Tactic::Balanced, Boon::NoQuarter), (9, 0));
}

#[test]
fn quick_orders_add_five_to_initiative_and_to_changing_tactics() {
    let (mut scene, us) = alone(spears().with(|unit| unit.tactics.clear()));
    assert_eq!(scene.using(us, Boon::QuickOrders).test(us, Test::ChangeTactics(1)).0, 14 + 5);
    assert_eq!(scene.phase(Phase::Tactical, &[10, 1, 1]).unit(us).initiative, 17);
}

#[test]
fn hard_marchers_are_a_step_faster_and_have_edge_against_fatigue() {
    let (scene, us, _) = boon(spears(), Boon::HardMarchers);
    assert_eq!((scene.speed(us), scene.test(us, Test::Fatigue).1), (40, 1));
}
