//! Altitude and depth.

use Layer::*;

use crate::prelude::*;

fn here(layer: Layer) -> Place {
    at_layer(A, FrontCenter, layer)
}

/// Bows that fly and swim and have a catapult, against their like, where both Fronts are a sea.
fn at_sea(depth: Layer) -> (Scene, UnitId, UnitId) {
    let able = bows().with(|unit| {
        unit.movement = Movement { speed: 40, flies: true, swims: true };
        unit.gear.catapults = Some(Catapults { count: 1, ..Catapults::default() });
    });
    duel_on(able.clone(), able, |field| {
        field.terrain.extend([A, B].map(|side| (zone(side, FrontCenter), Terrain::Water)));
        field.sea = Sea { depth, floor: true };
    })
}

/// The bonus and edge of a shot from one layer of a zone to another, if it is allowed.
fn shot(arms: Arms, from: Layer, to: Layer) -> Option<(i32, i32)> {
    let (mut scene, us, target) = at_sea(Abyssal);
    let choice = Choice::Shoot { target, arms };
    scene.put(us, here(from)).put(target, here(to));
    scene.allows(choice).then(|| scene.attack(us, choice)).map(|(bonus, edge, _)| (bonus, edge))
}

#[test]
fn bows_reach_their_own_layer_and_the_next_and_lose_ten_through_the_waterline() {
    for (row, from) in Layer::ALL.into_iter().enumerate() {
        for (column, to) in Layer::ALL.into_iter().enumerate() {
            let expected = match (row.abs_diff(column), from, to) {
                (0, ..) => Some((8, 0)),
                (_, Surface, Shallow) | (_, Shallow, Surface) => Some((8 - 2 - 10, 0)),
                (1, ..) => Some((8 - 2, 0)),
                _ => None,
            };
            assert_eq!(shot(Arms::Ranged, from, to), expected, "{from} to {to}");
        }
    }
}

#[test]
fn catapults_reach_medium_altitude_but_not_high() {
    let shots = [Low, Medium, High].map(|to| shot(Arms::Catapults, Surface, to));
    assert_eq!(shots, [Some((6 - 2, 0)), Some((6 - 4, 0)), None]);
    assert_eq!(shot(Arms::Catapults, Medium, Surface), Some((6 - 4, 0)));
}

#[test]
fn dropped_items_have_no_weapon_bonus_or_range_penalty_and_are_hindered_from_medium() {
    let drops = [Surface, Low, Medium, High].map(|from| shot(Arms::Dropped, from, Surface));
    assert_eq!(drops, [None, Some((6, 0)), Some((6, -1)), None]);
    assert_eq!([Low, Shallow].map(|to| shot(Arms::Dropped, Medium, to)), [None, None]);
}

#[test]
fn dropped_items_cost_goods_and_fall_only_on_the_zone_below() {
    let (mut scene, us, target) = at_sea(Shallow);
    let drop = Choice::Shoot { target, arms: Arms::Dropped };
    assert!(!scene.put(us, at_layer(B, FrontCenter, Low)).allows(drop));
    scene.put(us, here(Low)).act(drop, &[5, 3, 4]);
    assert_eq!((scene.unit(target).casualties, scene.unit(us).goods), (7, 16));
}

#[test]
fn one_move_changes_the_zone_or_the_layer_by_one() {
    let (mut scene, us, _) = at_sea(Shallow);
    assert_eq!(scene.refusal(Choice::Move(here(Medium))), Refusal::TooFar);
    assert_eq!(scene.refusal(Choice::Move(at_layer(B, FrontCenter, Low))), Refusal::TooFar);
    for layer in [Low, Medium, High] {
        scene.act(Choice::Move(here(layer)), &[]);
    }
    assert_eq!((scene.unit(us).place, scene.unit(us).acted), (here(High), true));
}

#[test]
fn changing_layer_needs_wings_or_fins_of_the_troops_or_their_mounts() {
    let reach = |spec| {
        let (scene, ..) = duel_on(spec, bows(), ground(A, FrontCenter, Terrain::Water));
        [Low, Medium, Shallow].map(|layer| scene.allows(Choice::Move(here(layer))))
    };
    assert_eq!(reach(spears().with(|unit| unit.gear.boats = true)), [false; 3]);
    assert_eq!(reach(spears().with(|unit| unit.movement.swims = true)), [false, false, true]);
    let griffons = horse().with(|unit| unit.gear.mounts.as_mut().unwrap().movement.flies = true);
    assert_eq!(reach(griffons), [true, false, false]);
}

#[test]
fn the_seafloor_lies_just_under_the_lowest_water_and_there_is_no_water_under_land() {
    for (depth, to_floor) in [(Shallow, true), (Deep, false)] {
        let (mut scene, us, _) = at_sea(depth);
        scene.put(us, here(Shallow));
        assert_eq!(
            [Seafloor, Deep].map(|to| scene.allows(Choice::Move(here(to)))),
            [to_floor, !to_floor]
        );
        assert!(scene.allows(Choice::Move(at_layer(B, FrontCenter, Shallow))));
        assert_eq!(
            scene.refusal(Choice::Move(at_layer(A, RearCenter, Shallow))),
            Refusal::Impassable
        );
    }
}

#[test]
fn melee_needs_the_same_layer_so_flyers_charge_down_from_low_altitude() {
    let (mut scene, us, them) = at_sea(Shallow);
    assert_eq!(scene.put(us, here(Low)).refusal(melee(them)), Refusal::NotTogether);
    assert_eq!(scene.act(charge(them), &[2, 2]).unit(us).place, here(Surface));
}

#[test]
fn the_surface_sees_the_sky_and_the_shallows_but_not_the_deep() {
    let (mut scene, us, them) = at_sea(Abyssal);
    let seen = [High, Shallow, Deep, Abyssal]
        .map(|layer| (scene.put(them, here(layer)).has_sight(us, them), scene.has_sight(them, us)));
    assert_eq!(seen, [(true, true), (true, true), (false, false), (false, false)]);
}

#[test]
fn flyers_see_over_terrain_and_get_neither_its_cover_nor_its_mud() {
    let flyers = bows().with(|unit| unit.movement.flies = true);
    let (mut scene, us, them) = duel_on(flyers, bows(), |field| {
        ground(B, FrontCenter, Terrain::Forest)(field);
        ground(B, RearCenter, Terrain::Marsh)(field);
    });
    assert!(scene.put(them, at(B, RearCenter)).put(us, here(Low)).allows(shoot(them)));
    scene.act(Choice::Move(at_layer(B, FrontCenter, Low)), &[]);
    assert_eq!(scene.attack(them, shoot(us)), (8 - 4, 0, 11));
    scene.act(Choice::Move(at_layer(B, RearCenter, Low)), &[]);
    assert!(scene.allows(Choice::Move(at_layer(B, CommandCenter, Low))));
}
