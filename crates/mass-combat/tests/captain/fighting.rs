//! Melee, shooting, tactics and reactions.

use fyrd_mass_combat::Area::*;
use fyrd_mass_combat::{Arms, Boon, Choice, Picks, Subject, Tactic, Trait};
use fyrd_tabletop::UnitId;

use crate::common::*;
use crate::{US, always, answer, field, opens, with_enemy};

fn melee(target: UnitId) -> Choice {
    Choice::Melee { target, arms: Arms::Melee }
}

fn charge(target: UnitId) -> Choice {
    Choice::Charge { target, arms: Arms::Melee }
}

fn untaught(unit: fyrd_mass_combat::UnitSpec) -> fyrd_mass_combat::UnitSpec {
    unit.with(|unit| unit.tactics.clear())
}

#[test]
fn it_strikes_the_foe_whose_guard_is_down() {
    let (mut scene, guarded) =
        with_enemy(Scene::clash(&[untaught(raiders())], &[spears(), spears()]));
    let open = scene.id(B, 1);
    scene.engage(US, guarded).engage(US, open).using(guarded, Tactic::Defensive);
    opens(&mut scene, &[melee(open)]);
}

#[test]
fn it_wastes_no_blow_on_a_unit_that_is_already_doomed() {
    let (mut scene, doomed) =
        with_enemy(Scene::clash(&[untaught(raiders())], &[spears(), spears()]));
    let other = scene.id(B, 1);
    scene.engage(US, doomed).engage(US, other).unit_mut(doomed).casualties = 300;
    opens(&mut scene, &[melee(other)]);
}

#[test]
fn it_analyzes_the_tactic_of_its_own_foe_first() {
    let (mut scene, bystander) = with_enemy(Scene::clash(&[raiders()], &[spears(), spears()]));
    let target = scene.id(B, 1);
    scene.picking(bystander, Picks::PLAIN).picking(target, Picks::PLAIN).engage(US, target);
    assert_eq!(answer(scene.turn_of(US)), Choice::Analyze { target, subject: Subject::Tactic });
}

#[test]
fn riders_move_and_charge_archers_four_zones_off() {
    let (mut scene, archers) = field(&[horse()], &[bows()]);
    scene.put(archers, at(B, CommandCenter));
    always(
        &mut scene,
        |deeds, _| matches!(deeds, [Choice::Move(_), last] if *last == charge(archers)),
    );
}

#[test]
fn it_walks_up_to_pikes_rather_than_charge_onto_them() {
    let pikes = spears().with(|unit| unit.level = 8);
    let (mut scene, pikes) = field(&[untaught(horse()), spears(), spears()], &[pikes]);
    scene.put(US, at(A, FrontCenter)).put(pikes, at(B, FrontCenter));
    scene.engage(UnitId(1), pikes).put(UnitId(1), at(B, FrontCenter));
    opens(&mut scene, &[Choice::Move(at(B, FrontCenter)), melee(pikes)]);
}

#[test]
fn it_turns_to_pincer_to_flank_a_defensive_enemy() {
    let (mut scene, pinned) =
        with_enemy(Scene::clash(&[raiders(), spears()], &[spears(), spears()]));
    let other = scene.id(B, 1);
    scene
        .engage(UnitId(1), pinned)
        .using(pinned, Tactic::Defensive)
        .using(other, Tactic::Defensive);
    opens(&mut scene, &[Choice::ChangeTactics(Tactic::Pincer), melee(pinned)]);
}

#[test]
fn it_does_not_ride_alone_into_a_whole_army() {
    let (mut scene, _) = field(&[horse()], &vec![raiders(); 5]);
    always(&mut scene, |_, after| !after.unit(US).is_engaged());
}

#[test]
fn archers_shoot_and_then_raise_their_guard_against_the_reply() {
    let (mut scene, target) = field(&[bows()], &[bows()]);
    scene.put(target, at(B, FrontCenter));
    let shot = Choice::Shoot { target, arms: Arms::Ranged };
    opens(&mut scene, &[shot, Choice::ChangeTactics(Tactic::Defensive)]);
}

#[test]
fn archers_step_into_range_and_shoot() {
    let (mut scene, target) = field(&[bows()], &[spears()]);
    scene.put(US, at(A, CommandCenter));
    opens(
        &mut scene,
        &[Choice::Move(at(A, RearCenter)), Choice::Shoot { target, arms: Arms::Ranged }],
    );
}

#[test]
fn archers_fall_back_from_swordsmen_after_shooting() {
    let (mut scene, target) = field(&[bows()], &[raiders()]);
    scene.put(US, at(A, FrontCenter)).put(target, at(B, FrontCenter)).using(US, Tactic::Defensive);
    always(&mut scene, |deeds, after| {
        deeds.contains(&Choice::Shoot { target, arms: Arms::Ranged })
            && after.distance(US, target) == 2
    });
}

#[test]
fn archers_disengage_from_a_slow_and_feeble_foe() {
    let rabble =
        troops("Rabble", 200, 1, -2).with(|unit| (unit.morale, unit.movement.speed) = (1, 10));
    let (mut scene, rabble) = with_enemy(Scene::clash(&[bows()], &[rabble]));
    opens(scene.engage(US, rabble), &[Choice::Disengage]);
}

#[test]
fn plain_steel_is_not_wasted_on_wraiths() {
    let wraiths = raiders().with(|unit| unit.traits = vec![Trait::Incorporeal]);
    let (mut scene, _) = with_enemy(Scene::clash(&[untaught(raiders())], &[wraiths, spears()]));
    let solid = scene.id(B, 1);
    opens(scene.using(solid, Tactic::Defensive), &[melee(solid)]);
}

#[test]
fn it_braces_and_takes_its_opportunities() {
    let (mut scene, enemy) = field(&[spears()], &[raiders()]);
    scene.put(US, at(A, FrontCenter)).put(enemy, at(B, FrontCenter));
    assert_eq!(answer(scene.clone().turn_of(enemy).act(charge(US), &[])), Choice::React(true));

    scene.put(enemy, at(A, FrontCenter)).engage(US, enemy).turn_of(enemy);
    assert_eq!(answer(scene.act(Choice::ChangeTactics(Tactic::Pincer), &[])), Choice::React(true));
}

#[test]
fn fighters_contest_a_disengage_and_strike_but_archers_let_the_enemy_go() {
    let leaving = |ours| {
        let (mut scene, enemy) = with_enemy(Scene::clash(&[ours], &[raiders()]));
        scene.engage(US, enemy).turn_of(enemy).act(Choice::Disengage, &[]);
        scene
    };
    let mut held = leaving(spears());
    assert_eq!(answer(&held), Choice::React(true));
    assert_eq!(answer(held.act(Choice::React(true), &[20])), Choice::React(true));
    assert_eq!(answer(&leaving(bows())), Choice::React(false));
}

#[test]
fn it_suggests_the_picks_that_suit_the_position() {
    let with_boons = |unit: fyrd_mass_combat::UnitSpec, boons: [Boon; 2]| {
        unit.with(|unit| unit.leader.boons = boons.to_vec())
    };
    let flankers = with_boons(raiders(), [Boon::CloseRanks, Boon::PressHome]);
    let (mut scene, enemy) = with_enemy(Scene::clash(&[flankers, spears()], &[spears()]));
    scene.engage(UnitId(1), enemy).using(enemy, Tactic::Defensive);
    assert_eq!(
        scene.suggested_picks(US),
        Picks { tactic: Tactic::Pincer, boon: Some(Boon::PressHome) }
    );

    let (scene, _) = field(&[with_boons(bows(), [Boon::PressHome, Boon::Marksmen])], &[bows()]);
    assert_eq!(
        scene.suggested_picks(US),
        Picks { tactic: Tactic::Defensive, boon: Some(Boon::Marksmen) }
    );

    let shaken =
        with_boons(spears(), [Boon::PressHome, Boon::Steadfast]).with(|unit| unit.morale = -3);
    let (mut scene, _) = field(&[shaken], &[spears()]);
    assert_eq!(scene.put(US, at(A, Camp)).suggested_picks(US).boon, Some(Boon::Steadfast));
}
