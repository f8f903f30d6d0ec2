//! The ground, and line of sight.

use crate::prelude::*;

/// Ours in our Front Center, and theirs in their own, which has `terrain`.
fn facing(terrain: Terrain, ours: UnitSpec, theirs: UnitSpec) -> (Scene, UnitId, UnitId) {
    let (mut scene, us, them) = duel_on(ours, theirs, ground(B, FrontCenter, terrain));
    scene.put(them, at(B, FrontCenter));
    (scene, us, them)
}

#[test]
fn each_terrain_gives_its_own_cover_against_shots_charges_and_melee() {
    use Terrain::*;
    let covers = [
        (Forest, [2, 0, 0]),
        (Hill, [0, 2, 0]),
        (Village, [2, 2, 2]),
        (Smoke, [0; 3]),
        (Marsh, [0; 3]),
    ];
    for (terrain, cover) in covers {
        let (scene, us, them) = facing(terrain, bows(), raiders());
        let attacks = [shoot(them), charge(them), melee(them)];
        assert_eq!(attacks.map(|blow| scene.attack(us, blow).2 - 14), cover, "{terrain:?}");
    }
}

#[test]
fn forest_hill_and_smoke_block_sight_through_them_but_not_into_or_out_of_them() {
    use Terrain::*;
    for terrain in [Open, Forest, Hill, Marsh, Ford, Village, Smoke] {
        let (mut scene, us, them) = facing(terrain, bows(), raiders());
        assert!(scene.allows(shoot(them)) && scene.has_sight(them, us));
        let verdict = scene.put(them, at(B, RearCenter)).check(&shoot(them));
        assert_eq!(
            verdict.err(),
            [Forest, Hill, Smoke].contains(&terrain).then_some(Refusal::NoSight)
        );
    }
}

#[test]
fn one_clear_shortest_path_is_enough_and_units_block_nothing() {
    let (mut scene, [us, screen, them]) =
        stage_on(&[bows()], &[spears(), raiders()], ground(B, FrontCenter, Terrain::Forest));
    scene.put(screen, at(A, FrontRight)).put(them, at(B, FrontLeft));
    assert!(scene.turn_of(us).allows(shoot(them)));
}

#[test]
fn riders_lose_their_edge_in_a_forest_but_not_by_charging_out_of_one() {
    let (mut scene, us, them) = facing(Terrain::Forest, horse(), raiders());
    assert_eq!(scene.attack(us, charge(them)).1, 1);
    assert_eq!(scene.put(us, at(B, FrontCenter)).attack(us, melee(them)).1, 0);
    assert_eq!(scene.put(them, at(B, RearCenter)).attack(us, charge(them)).1, 2);
}

#[test]
fn a_hill_adds_a_zone_of_range() {
    let (mut scene, _, them) = duel_on(bows(), raiders(), ground(A, FrontCenter, Terrain::Hill));
    assert!(scene.put(them, at(B, Camp)).allows(shoot(them)));
}

#[test]
fn marsh_and_ford_end_movement_and_allow_no_charge_in_or_out() {
    for terrain in [Terrain::Marsh, Terrain::Ford] {
        let (mut scene, us, them) = facing(terrain, horse(), raiders());
        assert_eq!(scene.refusal(charge(them)), Refusal::NoChargeIn);
        assert!(!scene.allows(march(B, RearCenter)));
        assert_eq!(
            scene.act(march(B, FrontCenter), &[]).refusal(march(B, RearCenter)),
            Refusal::Halted
        );
        assert!(scene.allows(melee(them)));
        assert_eq!(
            scene.turn_of(them).put(us, at(B, RearCenter)).refusal(charge(us)),
            Refusal::NoChargeOut
        );
        assert!(scene.allows(march(B, RearCenter)));
    }
}

#[test]
fn a_village_can_be_charged_out_of_but_not_into() {
    let (mut scene, us, them) = facing(Terrain::Village, horse(), raiders());
    assert_eq!(scene.refusal(charge(them)), Refusal::NoChargeIn);
    assert!(scene.turn_of(them).allows(charge(us)));
}

#[test]
fn water_is_only_for_swimmers_flyers_and_boats() {
    let means: [fn(&mut UnitSpec); 3] = [
        |unit| unit.movement.swims = true,
        |unit| unit.movement.flies = true,
        |unit| unit.gear.boats = true,
    ];
    let entry = |spec| {
        duel_on(spec, raiders(), ground(B, FrontCenter, Terrain::Water))
            .0
            .check(&march(B, FrontCenter))
    };
    assert_eq!(entry(spears()), Err(Refusal::Impassable));
    assert_eq!(means.map(|gift| entry(spears().with(gift))), [Ok(()); 3]);
}
