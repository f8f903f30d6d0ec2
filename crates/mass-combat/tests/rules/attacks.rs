//! Melee, charges and shooting.

use crate::prelude::*;

#[test]
fn meeting_the_defense_hits_and_each_ten_over_it_adds_a_die_for_each_level() {
    let cases: [(&[u16], u32); 4] = [
        (&[6], 0),
        (&[7, 1, 2, 3, 4], 10),
        (&[16, 1, 2, 3, 4], 10),
        (&[17, 1, 2, 3, 4, 5, 6, 3], 24),
    ];
    for (faces, casualties) in cases {
        let (mut scene, us, them) = duel(spears(), raiders());
        scene.act(melee(them), faces);
        assert_eq!((scene.unit(them).casualties, scene.turn().beats), (casualties, 1));
        assert!(scene.unit(us).foes.contains(them) && scene.unit(them).foes.contains(us));
    }
}

#[test]
fn a_natural_twenty_deals_half_as_much_again() {
    let (scene, _, them) = duel(raiders(), spears());
    assert_eq!(scene.toll(melee(them), &[20, 2, 2, 3, 3, 4, 4, 5, 6], them), 43);
}

#[test]
fn a_natural_one_can_hit_and_deals_half() {
    let (scene, _, them) = duel(horse(), bows());
    assert_eq!(scene.toll(melee(them), &[1, 1, 4, 5], them), 4);
}

#[test]
fn a_natural_twenty_can_miss() {
    let (mut scene, _, them) = duel(spears(), raiders().with(|unit| unit.gear.armor.bonus = 5));
    assert_eq!(scene.using(them, Tactic::Defensive).toll(melee(them), &[20], them), 0);
}

#[test]
fn an_edge_and_a_hindrance_cancel() {
    let (mut scene, us, them) = duel(raiders(), spears());
    scene.using(us, Tactic::Defensive).using(them, Tactic::Aggressive);
    assert_eq!(scene.toll(melee(them), &[15, 3, 3, 3, 3], them), 12);
}

#[test]
fn larger_creatures_gain_one_in_melee_for_each_size_and_smaller_ones_lose_nothing() {
    let giants = bows().with(|unit| unit.creature = CreatureSize::Huge);
    let (scene, us, them) =
        duel(giants, raiders().with(|unit| unit.creature = CreatureSize::Small));
    assert_eq!(scene.attack(us, melee(them)).0, 6 + 3);
    assert_eq!((scene.attack(us, shoot(them)).0, scene.attack(them, melee(us)).0), (8, 8));
}

#[test]
fn melee_needs_an_enemy_in_the_zone_and_an_engaged_unit_strikes_only_its_foes() {
    let (mut scene, [us, ally, near, other]) = stage(&[spears(), bows()], &[raiders(), horse()]);
    scene.turn_of(us).engage(us, near);
    assert_eq!(scene.refusal(melee(ally)), Refusal::NotAnEnemy);
    assert_eq!(scene.refusal(melee(other)), Refusal::NotItsFoe);
    assert_eq!(scene.refusal(march(A, RearCenter)), Refusal::Engaged);
    assert_eq!(scene.put(other, at(B, FrontCenter)).refusal(melee(other)), Refusal::NotTogether);
    assert_eq!(scene.refusal(charge(other)), Refusal::Engaged);
    scene.act(melee(near), &[2]);
    assert_eq!(scene.refusal(melee(near)), Refusal::Beats { needs: 2, left: 1 });
}

#[test]
fn both_allies_flank_once_both_are_engaged() {
    let (mut scene, [first, second, them]) = stage(&[spears(), spears()], &[raiders()]);
    scene.engage(first, them);
    assert_eq!([first, second].map(|id| scene.attack(id, melee(them)).1), [0, 1]);
    scene.engage(second, them);
    assert_eq!([first, second].map(|id| scene.attack(id, melee(them)).1), [1, 1]);
}

#[test]
fn a_unit_moves_once_for_each_ten_feet_and_may_pass_through_enemies() {
    let (mut scene, us, them) = duel(spears().with(|unit| unit.movement.speed = 20), raiders());
    scene.put(them, at(B, FrontCenter));
    assert_eq!(scene.refusal(march(A, RearLeft)), Refusal::TooFar);
    scene.act(march(B, FrontCenter), &[]).act(march(B, RearCenter), &[]);
    assert_eq!((scene.unit(us).place, scene.turn().beats), (at(B, RearCenter), 1));
    assert_eq!(scene.refusal(march(B, CommandCenter)), Refusal::NoMovesLeft(20));
}

#[test]
fn a_charge_is_a_move_of_one_zone_and_counts_against_speed() {
    let (mut scene, _, them) = duel(raiders().with(|unit| unit.movement.speed = 10), bows());
    assert_eq!(scene.refusal(charge(them)), Refusal::AlreadyThere);
    assert_eq!(scene.put(them, at(B, RearCenter)).refusal(charge(them)), Refusal::TooFarToCharge);
    scene.act(march(B, FrontCenter), &[]);
    assert_eq!(scene.refusal(charge(them)), Refusal::NoMovesLeft(10));
}

#[test]
fn a_charger_gives_edge_to_every_attack_until_its_next_turn() {
    let (mut scene, us, them) = duel(raiders(), bows());
    scene.put(them, at(B, FrontCenter)).act(charge(them), &[1, 2]);
    assert_eq!(scene.unit(us).place, at(B, FrontCenter));
    assert_eq!(scene.attack(them, melee(us)).1, 1);
    assert_eq!(scene.turn_of(us).attack(them, melee(us)).1, 0);
}

/// Bows in our Front Center with 5 Goods, and Raiders in the enemy's `area` with Spears beside them.
fn archery(area: Area) -> (Scene, [UnitId; 3]) {
    let archers = bows().with(|unit| unit.supply.goods = 5);
    let (mut scene, [us, ally, them]) = stage(&[archers, spears()], &[raiders()]);
    scene.put(them, at(B, area)).put(ally, at(B, area)).turn_of(us);
    (scene, [us, ally, them])
}

#[test]
fn a_shot_loses_two_for_each_zone_and_uses_ammunition() {
    let (mut scene, [us, _, them]) = archery(CommandCenter);
    assert_eq!(scene.toll(shoot(them), &[11], them), 0);
    scene.act(shoot(them), &[12, 3, 6]);
    assert_eq!((scene.unit(them).casualties, scene.unit(us).goods), (9, 3));
    assert!(!scene.unit(us).is_engaged());
}

#[test]
fn a_shot_into_a_melee_is_hindered_and_a_miss_still_uses_ammunition() {
    let (mut scene, [us, ally, them]) = archery(RearCenter);
    scene.engage(ally, them).act(shoot(them), &[18, 9]);
    assert_eq!([them, ally].map(|id| scene.unit(id).casualties), [0, 0]);
    assert_eq!(scene.unit(us).goods, 3);
}

#[test]
fn a_fumbled_shot_into_a_melee_hurts_and_disheartens_the_ally_in_it() {
    let (mut scene, [_, ally, them]) = archery(RearCenter);
    assert_eq!(scene.toll(shoot(them), &[1], ally), 0);
    scene.engage(ally, them).act(shoot(them), &[13, 1, 4, 5]);
    assert_eq!([them, ally].map(|id| scene.unit(id).casualties), [0, 4]);
    assert_eq!(scene.morale([ally]), [9]);
}

#[test]
fn a_die_picks_which_of_several_allies_a_stray_shot_hits() {
    let (mut scene, [us, first, second, them]) = stage(&[bows(), spears(), horse()], &[raiders()]);
    scene.engage(first, them).engage(second, them).turn_of(us).act(shoot(them), &[1, 1, 2, 6, 6]);
    assert_eq!([first, second].map(|id| scene.unit(id).casualties), [0, 6]);
}

#[test]
fn a_shot_needs_range_ammunition_and_free_hands() {
    let (scene, [_, _, them]) = archery(Camp);
    assert_eq!(scene.refusal(shoot(them)), Refusal::OutOfRange { distance: 4, reach: 3 });
    let (mut scene, [us, _, them]) = archery(RearCenter);
    scene.act(shoot(them), &[2]).turn_of(us).act(shoot(them), &[2]).turn_of(us);
    assert_eq!(scene.refusal(shoot(them)), Refusal::Goods { needs: 2, has: 1 });
    let (mut scene, us, them) = duel(bows(), raiders());
    assert_eq!(scene.engage(us, them).refusal(shoot(them)), Refusal::Engaged);
}

#[test]
fn a_lone_figure_is_sheltered_by_a_steady_larger_ally_until_it_is_engaged() {
    let (mut scene, [us, hero, guard]) = stage(&[bows()], &[troops("Hero", 1, 9, 2), raiders()]);
    assert_eq!(scene.turn_of(us).refusal(shoot(hero)), Refusal::Sheltered);
    assert!(scene.clone().routed_in(guard, 1).allows(shoot(hero)));
    assert!(scene.clone().put(guard, at(B, FrontCenter)).allows(shoot(hero)));
    assert!(scene.engage(us, hero).allows(melee(hero)));
}

#[test]
fn a_lone_figure_deals_only_its_degree_dice() {
    let (scene, _, them) = duel(troops("Hero", 1, 9, 2), raiders());
    assert_eq!(scene.toll(melee(them), &[12], them), 0);
    assert_eq!(scene.toll(melee(them), &then(&[13], 9, 2), them), 18);
}

#[test]
fn a_half_wounded_unit_is_hindered_on_every_d20() {
    for (wounded, edge) in [(59, 0), (60, -1)] {
        let (scene, us, them) = duel(spears().with(|unit| unit.wounded = wounded), raiders());
        assert_eq!(scene.attack(us, melee(them)).1, edge);
        assert_eq!([Test::Rout, Test::Analyze(them)].map(|t| scene.test(us, t).1), [edge; 2]);
    }
}
