//! Walls and catapults.

use crate::prelude::*;

const WALL: Zone = Zone::new(B, RearCenter);
const BATTER: Choice = Choice::Batter(WALL);

fn walled(field: &mut Scenario) {
    field.walls.push(WALL);
}

/// Our unit in our Front Center, two zones from a wall that theirs stands on.
fn siege(ours: UnitSpec, theirs: UnitSpec) -> (Scene, UnitId, UnitId) {
    let mut scene = Scene::new(staffed(&[&[ours], &[theirs]]).with(walled));
    let (us, them) = (scene.id(A, 0), scene.id(B, 0));
    scene.put(us, at(A, FrontCenter)).turn_of(us);
    assert!(scene.unit(them).on_wall);
    (scene, us, them)
}

#[test]
fn catapults_deal_a_wall_twenty_five_for_each_pip_and_ordinary_degree_dice() {
    let cases: [(&[u16], u32); 3] =
        [(&[8], 2_000), (&[9, 2, 3, 4, 5], 1_650), (&[19, 2, 3, 4, 5, 1, 2, 3], 1_644)];
    for (faces, left) in cases {
        let (mut scene, us, _) = siege(crew(), raiders());
        assert_eq!((scene.attack(us, BATTER), scene.speed(us)), ((91, 0, 100), 20));
        scene.act(BATTER, faces);
        assert_eq!((scene.state.walls[0].hit_points, scene.unit(us).goods), (left, 32));
    }
}

#[test]
fn only_catapults_within_three_zones_can_batter_a_wall() {
    assert_eq!(siege(bows(), raiders()).0.refusal(BATTER), Refusal::Unarmed);
    let (mut scene, us, _) = siege(crew(), raiders());
    assert_eq!(scene.refusal(Choice::Batter(zone(B, RearLeft))), Refusal::NoWall);
    let too_far = Refusal::OutOfRange { distance: 4, reach: 3 };
    assert_eq!(scene.put(us, at(A, CommandCenter)).refusal(BATTER), too_far);
}

#[test]
fn a_breach_ends_every_effect_of_the_wall_at_once() {
    let (mut scene, us, them) = siege(crew(), raiders());
    scene.state.walls[0].hit_points = 100;
    scene.act(BATTER, &[9, 1, 1, 1, 1]);
    assert_eq!((scene.attack(us, melee(them)).2, scene.attack(them, melee(us)).1), (14, 0));
    scene.put(us, at(B, FrontCenter)).turn_of(us).act(march(B, RearCenter), &[]);
    assert!(scene.allows(march(B, CommandCenter)) && !scene.allows(Choice::Occupy));
}

#[test]
fn those_on_a_wall_gain_twenty_defense_and_edge_against_those_below() {
    let (mut scene, us, them) = siege(spears(), raiders());
    scene.put(us, WALL.into());
    assert_eq!(
        (scene.attack(us, melee(them)), scene.attack(them, melee(us))),
        ((7, 0, 34), (8, 1, 14))
    );
    assert_eq!(scene.toll(melee(them), &[20], them), 0);
    let (scene, us, them) = siege(having(spears(), Trait::Incorporeal), bows());
    assert_eq!((scene.attack(us, melee(them)).2, scene.attack(them, shoot(us)).1), (31, 1));
}

#[test]
fn a_sally_leaves_the_walls_protection_behind() {
    let (mut scene, us, them) = siege(spears(), raiders());
    scene.put(us, at(B, FrontCenter)).turn_of(them).act(charge(us), &[]);
    scene.act(YES, &[7, 2, 1, 1, 1, 1, 2, 2]);
    assert_eq!((scene.unit(them).on_wall, scene.unit(them).casualties), (false, 4));
}

#[test]
fn a_unit_under_a_held_wall_can_only_go_back_the_way_it_came() {
    let (mut scene, us, _) = siege(horse(), raiders());
    assert_eq!(
        scene.put(us, at(B, FrontCenter)).refusal(march(B, CommandCenter)),
        Refusal::WallInTheWay
    );
    scene.act(march(B, RearCenter), &[]);
    assert_eq!(scene.refusal(Choice::Occupy), Refusal::WallHeld);
    assert_eq!(
        [CommandCenter, RearLeft].map(|area| scene.refusal(march(B, area))),
        [Refusal::WallInTheWay; 2]
    );
    assert!(scene.allows(march(B, FrontCenter)));
}

#[test]
fn a_wall_held_only_by_the_routed_can_be_occupied_for_a_beat_and_passed() {
    let (mut scene, us, them) = siege(spears(), raiders());
    scene.routed_in(them, 1).put(us, at(B, FrontCenter)).act(march(B, RearCenter), &[]);
    assert_eq!(scene.clone().engage(us, them).refusal(Choice::Occupy), Refusal::Engaged);
    scene.act(Choice::Occupy, &[]);
    assert_eq!(
        ([us, them].map(|id| scene.unit(id).on_wall), scene.turn().beats),
        ([true, false], 1)
    );
    assert!(scene.allows(march(B, CommandCenter)));
}

#[test]
fn flyers_pass_over_a_wall() {
    let (mut scene, us, _) = siege(spears().with(|unit| unit.movement.flies = true), raiders());
    scene.put(us, at_layer(B, FrontCenter, Layer::Low));
    for area in [RearCenter, CommandCenter] {
        scene.act(Choice::Move(at_layer(B, area, Layer::Low)), &[]);
    }
    assert_eq!(scene.unit(us).place.zone, zone(B, CommandCenter));
}

#[test]
fn a_routed_unit_climbs_over_its_own_empty_wall() {
    let (mut scene, _, them) = siege(spears(), raiders());
    scene.put(them, at(B, FrontCenter)).routed_in(them, 1).turn_of(them).act(Choice::Flee, &[]);
    assert_eq!(scene.unit(them).place, at(B, CommandCenter));
}

#[test]
fn a_routed_unit_goes_round_a_wall_that_the_enemy_holds_even_from_its_foot() {
    let (mut scene, us, them) = siege(spears(), raiders());
    scene.put(us, WALL.into()).unit_mut(us).on_wall = true;
    scene.put(them, at(B, FrontCenter));
    let band_after_flight = |scene: &mut Scene| {
        scene.routed_in(them, 1).turn_of(them).act(Choice::Flee, &[]);
        let area = scene.unit(them).place.zone.area;
        assert_ne!(area.column(), Some(1));
        area.band()
    };
    assert_eq!(band_after_flight(&mut scene.clone()), Band::Command);
    assert_eq!(band_after_flight(scene.turn_of(them).act(march(B, RearCenter), &[])), Band::Rear);
}

#[test]
fn a_wall_blocks_sight_past_it_but_those_on_it_see_over_anything() {
    let (mut scene, us, them) = siege(bows(), raiders());
    assert_eq!(scene.put(them, at(B, CommandCenter)).refusal(shoot(them)), Refusal::NoSight);
    scene.state.walls[0].hit_points = 0;
    assert!(scene.has_sight(us, them));
    let (mut scene, us, them) = duel_on(bows(), raiders(), |field| {
        walled(field);
        ground(B, FrontCenter, Terrain::Forest)(field);
    });
    assert!(!scene.put(them, WALL.into()).has_sight(us, them));
    scene.unit_mut(them).on_wall = true;
    assert!(scene.has_sight(us, them) && scene.has_sight(them, us));
}

#[test]
fn catapults_shoot_at_a_unit_in_sight_like_any_ranged_weapon() {
    let (mut scene, _, target) = duel(crew(), raiders());
    assert_eq!(scene.put(target, WALL.into()).refusal(Choice::Bombard(WALL)), Refusal::InSight);
    assert_eq!(
        scene.toll(Choice::Shoot { target, arms: Arms::Catapults }, &[13, 1, 2, 3, 4], target),
        10
    );
}

#[test]
fn stones_thrown_out_of_sight_are_at_minus_twenty() {
    let (mut scene, us, them) = duel_on(crew(), raiders(), ground(B, FrontCenter, Terrain::Forest));
    scene.put(them, WALL.into()).act(Choice::Bombard(WALL), &[18]);
    assert_eq!((scene.blows()[0].roll.total(), scene.unit(them).casualties), (-1, 0));
    assert_eq!(scene.unit(us).goods, 32);
}

#[test]
fn blind_stones_fall_on_a_random_unit_in_the_zone_friends_included() {
    let masters = crew().with(|unit| unit.level = 18);
    let (mut scene, [us, ally, them]) =
        stage_on(&[masters, spears()], &[raiders()], ground(B, FrontCenter, Terrain::Hill));
    scene.put(ally, WALL.into()).put(them, WALL.into()).turn_of(us);
    assert_eq!(scene.toll(Choice::Bombard(WALL), &[2, 18, 1, 2, 3, 4], them), 10);
    scene.act(Choice::Bombard(WALL), &[1, 18, 1, 2, 3, 4]);
    assert_eq!((scene.unit(ally).casualties, scene.morale([ally])), (10, [9]));
}
