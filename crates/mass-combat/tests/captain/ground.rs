//! Water, walls, the air and the places worth holding.

use fyrd_mass_combat::Area::{self, *};
use fyrd_mass_combat::{Arms, Choice, Layer, Objective, Scenario, Tactic, UnitSpec};
use fyrd_tabletop::look::Terrain;
use fyrd_tabletop::{SideId, UnitId};

use crate::common::*;
use crate::{US, always, field, opens, with_enemy};

fn on(ours: &[UnitSpec], theirs: &[UnitSpec], edit: impl FnOnce(&mut Scenario)) -> (Scene, UnitId) {
    with_enemy(Scene::new(staffed(&[ours, theirs]).with(edit)))
}

fn walls(side: SideId, areas: &[Area]) -> impl FnOnce(&mut Scenario) {
    move |scenario| scenario.walls = areas.iter().map(|&area| zone(side, area)).collect()
}

fn flood(side: SideId, areas: &[Area]) -> impl FnOnce(&mut Scenario) {
    move |scenario| {
        scenario.terrain.extend(areas.iter().map(|&area| (zone(side, area), Terrain::Water)))
    }
}

fn prize(place: fyrd_mass_combat::Place) -> Objective {
    Objective { name: "Prize".into(), place, morale: 0, wins_after: Some(2) }
}

#[test]
fn foot_go_round_water_and_boats_go_over_it() {
    let river = || flood(A, &[FrontLeft, FrontCenter]);
    let (mut scene, _) = on(&[raiders()], &[bows()], river());
    opens(&mut scene, &[Choice::Move(at(A, RearRight)), Choice::Move(at(A, FrontRight))]);
    let (mut scene, _) = on(&[raiders().with(|unit| unit.gear.boats = true)], &[bows()], river());
    opens(&mut scene, &[Choice::Move(at(A, FrontCenter))]);
}

#[test]
fn it_goes_round_a_manned_wall_to_reach_those_behind() {
    let behind = bows().with(|unit| unit.area = CommandCenter);
    let (mut scene, _) = on(&[raiders()], &[spears(), behind], walls(B, &[RearCenter]));
    scene.put(US, at(B, FrontCenter));
    always(&mut scene, |_, after| {
        let unit = after.unit(US);
        !unit.is_engaged()
            && [RearLeft, RearRight, CommandLeft, CommandRight].contains(&unit.place.zone.area)
    });
}

#[test]
fn it_mans_its_empty_wall_and_then_stays_on_it() {
    let (mut scene, enemy) = on(&[spears()], &[raiders()], walls(A, &[RearCenter]));
    scene.put(enemy, at(A, FrontCenter));
    always(&mut scene, |_, after| after.unit(US).on_wall);
    opens(scene.put(US, at(A, CommandCenter)), &[Choice::Move(at(A, RearCenter)), Choice::Occupy]);
}

#[test]
fn it_takes_a_wall_whose_defenders_have_routed() {
    let (mut scene, enemy) = on(&[raiders()], &[spears()], walls(B, &[RearCenter]));
    scene.put(US, at(B, RearCenter)).unit_mut(enemy).routed = Some(0);
    opens(&mut scene, &[Choice::Occupy]);
}

#[test]
fn only_those_who_can_hurt_a_walls_defenders_assault_it() {
    let assaults = |ours: UnitSpec| {
        let (mut scene, enemy) = on(&[ours, crew()], &[spears()], walls(B, &[RearCenter]));
        scene.put(US, at(B, FrontCenter));
        let turns = crate::turns(&mut scene);
        turns.iter().filter(|(_, after)| after.unit(US).foes.contains(enemy)).count() as u64
    };
    assert_eq!(assaults(troops("Titans", 60, 20, 6)), crate::SEEDS);
    assert_eq!(assaults(raiders()), 0);
}

#[test]
fn catapults_batter_the_manned_wall_that_is_nearest_to_falling() {
    let defenders = [RearLeft, RearRight].map(|area| spears().with(|unit| unit.area = area));
    let (mut scene, _) = on(&[crew()], &defenders, walls(B, &[RearLeft, RearRight]));
    scene.put(US, at(A, FrontCenter)).state.walls[1].hit_points = 500;
    opens(&mut scene, &[Choice::Batter(zone(B, RearRight))]);
}

#[test]
fn master_gunners_bombard_an_enemy_that_no_move_would_bring_into_sight() {
    let masters = crew().with(|unit| unit.level = 20);
    let (mut scene, _) = on(&[masters], &[spears()], ground(B, FrontCenter, Terrain::Hill));
    always(&mut scene, |deeds, _| deeds.contains(&Choice::Bombard(zone(B, RearCenter))));
}

#[test]
fn flyers_fly_over_a_line_of_walls() {
    let row = [FrontLeft, FrontCenter, FrontRight];
    let mut theirs = row.map(|area| spears().with(|unit| unit.area = area)).to_vec();
    theirs.push(bows().with(|unit| unit.area = CommandCenter));
    let flyers = raiders().with(|unit| (unit.movement.flies, unit.area) = (true, FrontCenter));
    let (mut scene, _) = on(&[flyers], &theirs, walls(B, &row));
    always(&mut scene, |_, after| {
        let place = after.unit(US).place;
        place.layer == Layer::Low && place.zone.side == B
    });
}

#[test]
fn flying_archers_rise_out_of_reach() {
    let (mut scene, enemy) = field(&[bows().with(|unit| unit.movement.flies = true)], &[raiders()]);
    scene.put(enemy, at(A, FrontCenter)).using(US, Tactic::Defensive);
    always(&mut scene, |_, after| after.unit(US).place.layer == Layer::Low);
}

#[test]
fn flyers_drop_stones_on_braced_pikes_rather_than_stoop() {
    let flyers = raiders().with(|unit| (unit.movement.flies, unit.supply.goods) = (true, 36));
    let pikes = spears().with(|unit| unit.level = 12);
    let (mut scene, target) = field(&[flyers], &[pikes.clone(), pikes]);
    scene.put(US, at_layer(B, RearCenter, Layer::Low)).unit_mut(target).living = 119;
    always(&mut scene, |deeds, _| matches!(deeds[0], Choice::Shoot { arms: Arms::Dropped, .. }));
}

#[test]
fn swimmers_dive_for_a_prize_on_the_seafloor() {
    let floor = at_layer(A, FrontCenter, Layer::Seafloor);
    let (mut scene, _) =
        on(&[spears().with(|unit| unit.movement.swims = true)], &[spears()], |scenario| {
            flood(A, &[FrontCenter])(scenario);
            (scenario.sea.floor, scenario.objectives) = (true, vec![prize(floor)]);
        });
    always(&mut scene, |_, after| after.unit(US).place == floor);
}

#[test]
fn it_contests_an_objective_that_would_lose_it_the_battle_and_stays_on_one_that_would_win() {
    let place = at(A, FrontLeft);
    let (mut scene, holder) =
        on(&[raiders()], &[spears(), bows()], |s| s.objectives = vec![prize(place)]);
    let bait = scene.id(B, 1);
    scene.put(holder, place).using(holder, Tactic::Defensive).put(bait, at(A, RearRight));
    scene.state.holds[0] = fyrd_mass_combat::Hold { by: scene.allies_of(holder), rounds: 1 };
    always(&mut scene, |_, after| after.unit(US).place == place);

    scene.put(holder, at(B, Camp)).put(US, place).put(bait, at(A, FrontCenter));
    scene.state.holds[0].by = scene.allies_of(US);
    always(&mut scene, |_, after| after.unit(US).place == place);
}

#[test]
fn it_sacks_the_camp_that_the_enemys_archers_need() {
    let (mut scene, archers) = field(&[raiders()], &[bows()]);
    let staff = scene.id(B, 1);
    scene.put(US, at(B, CommandCenter)).put(archers, at(A, FrontLeft)).put(staff, at(A, FrontLeft));
    (scene.armies[1].reserve, scene.unit_mut(archers).goods) = (100, 0);
    always(&mut scene, |_, after| after.unit(US).place == at(B, Camp));
}
