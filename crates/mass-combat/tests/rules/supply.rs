//! Loads, Resupply and the reserve.

use crate::prelude::*;

#[test]
fn each_ten_of_capital_for_each_point_of_size_costs_a_step_of_speed() {
    let speed = |goods| {
        let supply = Capital { food: 2, goods, magic: 3, wealth: 5 };
        let (scene, id) = alone(bows().with(|unit| unit.supply = supply));
        scene.speed(id)
    };
    assert_eq!([19, 20, 40].map(|load| speed(load - 10)), [30, 20, 10]);
}

#[test]
fn losses_that_shrink_a_unit_make_its_load_heavier() {
    let (mut scene, id) = alone(bows());
    scene.unit_mut(id).living = 10;
    assert_eq!(scene.speed(id), 20);
}

/// It is the turn of Bows, in a Camp with this reserve. They carry 18 and can carry 59.
fn encamped(reserve: u32) -> (Scene, [UnitId; 3]) {
    let stocked = |field: &mut Scenario| field.armies[0].reserve = reserve;
    let (mut scene, ids @ [us, _, _]) = stage_on(&[bows(), bows()], &[raiders()], stocked);
    scene.put(us, at(A, Camp)).turn_of(us);
    (scene, ids)
}

#[test]
fn a_unit_in_its_camp_draws_any_amount_that_the_reserve_has_and_it_can_carry() {
    let draw = |goods| Choice::Resupply { goods };
    assert_eq!(encamped(5).0.refusal(draw(6)), Refusal::Reserve(5));
    let (mut scene, [us, ..]) = encamped(100);
    assert_eq!(
        [0, 42].map(|goods| scene.refusal(draw(goods))),
        [Refusal::NoAmount, Refusal::Overloaded]
    );
    assert_eq!(scene.clone().put(us, at(B, Camp)).refusal(draw(1)), Refusal::NotInCamp);
    scene.act(draw(41), &[]);
    assert_eq!((scene.unit(us).goods, scene.army(A).reserve, scene.turn().beats), (59, 59, 2));
}

#[test]
fn goods_pass_between_allies_in_any_one_zone() {
    let (mut scene, [us, ally, them]) = encamped(0);
    let give = |to, goods| Choice::Transfer { to, goods };
    assert_eq!(scene.refusal(give(ally, 5)), Refusal::NotTogether);
    scene.put(us, at(A, FrontCenter));
    assert_eq!(scene.refusal(give(them, 5)), Refusal::NotAnAlly);
    assert_eq!(scene.refusal(give(ally, 19)), Refusal::Goods { needs: 19, has: 18 });
    scene.act(give(ally, 5), &[]);
    assert_eq!(([us, ally].map(|id| scene.unit(id).goods), scene.turn().beats), ([13, 23], 2));
}

#[test]
fn a_rest_in_camp_includes_one_free_resupply_of_either_kind() {
    let (mut scene, [us, ally, _]) = encamped(100);
    scene.put(ally, at(A, Camp)).act(Choice::Rest, &[]);
    for (choice, goods) in
        [(Choice::Resupply { goods: 7 }, 25), (Choice::Transfer { to: ally, goods: 7 }, 11)]
    {
        let unit = *scene.clone().act(choice, &[]).unit(us);
        assert_eq!((unit.goods, unit.acted), (goods, true));
    }
    assert!(
        scene
            .put(ally, at(A, RearLeft))
            .put(us, at(A, RearLeft))
            .turn_of(us)
            .act(Choice::Rest, &[])
            .unit(us)
            .acted
    );
}

#[test]
fn a_steady_enemy_alone_in_a_camp_destroys_its_reserve_at_the_end_of_the_round() {
    for (guarded, raiders_save, left) in [(false, 9, 0), (true, 9, 100), (false, 1, 100)] {
        let (mut scene, [us, _, them]) = encamped(100);
        scene.put(them, at(A, Camp)).put(us, at(A, if guarded { Camp } else { RearLeft }));
        assert_eq!(scene.phase(Phase::Rout, &[9, 9, raiders_save]).army(A).reserve, left);
    }
}
