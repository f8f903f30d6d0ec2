//! Deployment, the order of turns, rest and flight, allies, conceding and strategic battles.

use fyrd_mass_combat::Area::*;
use fyrd_mass_combat::{Ability, Choice, Decision, Layer, Phase, Tactic, Task, Trait, UnitSpec};
use fyrd_tabletop::UnitId;

use crate::common::*;
use crate::{US, always, answer, field, opens, with_enemy};

fn asked(scene: &mut Scene, decision: Decision) -> Choice {
    scene.state.agenda.push(Task::Ask(decision));
    answer(scene)
}

#[test]
fn it_keeps_a_sound_deployment_and_mends_a_bad_one() {
    let deploy = |area| Choice::Deploy { unit: US, area, layer: Layer::Surface };
    let from = |area| armies(&[&[spears().with(|unit| unit.area = area)], &[spears()]]);
    assert_eq!(answer(&Scene::deploying(from(RearLeft))), Choice::Ready);
    assert_eq!(answer(&Scene::deploying(from(Camp))), deploy(RearCenter));
    let walled = from(RearLeft).with(|scenario| scenario.walls = vec![zone(A, RearRight)]);
    assert_eq!(answer(&Scene::deploying(walled)), deploy(RearRight));
}

#[test]
fn singers_go_before_the_fighters_and_healers_after() {
    let ours = [adepts(Ability::HealingMagic), spears(), adepts(Ability::InspireCourage)];
    let mut scene = Scene::new(armies(&[&ours, &[spears()]]));
    for next in [UnitId(2), UnitId(1)] {
        assert_eq!(asked(&mut scene, Decision::Activate(A)), Choice::Activate(next));
        scene.unit_mut(next).acted = true;
    }
}

#[test]
fn a_garrison_with_nothing_to_do_rests() {
    let walled = staffed(&[&[spears()], &[spears()]]).with(|s| s.walls = vec![zone(A, RearCenter)]);
    opens(&mut Scene::new(walled), &[Choice::Rest]);
}

#[test]
fn a_routed_unit_rallies_as_soon_as_it_may_unless_it_has_no_heart_left() {
    let (mut scene, _) = field(&[spears()], &[spears()]);
    (scene.state.round, scene.unit_mut(US).routed) = (2, Some(1));
    opens(&mut scene, &[Choice::Flee]);
    scene.state.round = 3;
    opens(&mut scene, &[Choice::Rally]);
    scene.unit_mut(US).morale = -12;
    opens(&mut scene, &[Choice::Flee]);
}

#[test]
fn a_remnant_of_wounded_retreats_before_it_is_ridden_down_and_a_fit_unit_does_not() {
    let (mut scene, enemy) = field(&[spears()], &[horse()]);
    scene.put(US, at(A, CommandRight)).put(enemy, at(A, RearRight));
    always(&mut scene, |deeds, _| !deeds.contains(&Choice::Retreat));
    let unit = scene.unit_mut(US);
    (unit.living, unit.wounded) = (8, 8);
    opens(&mut scene, &[Choice::Retreat]);
}

#[test]
fn it_flanks_for_an_allied_army() {
    let four = staffed(&[&[raiders()], &[spears()], &[spears()], &[spears()]]);
    let mut scene = Scene::new(four.with(|s| s.armies[2].alliance = 0)).gathered();
    let (ally, pinned) = (scene.id(C, 0), scene.id(D, 0));
    for enemy in [scene.id(B, 0), pinned] {
        scene.using(enemy, Tactic::Defensive);
    }
    always(scene.engage(ally, pinned), |_, after| after.unit(US).foes.iter().eq([pinned]));
}

#[test]
fn it_concedes_only_when_far_behind_and_unable_to_strike_back() {
    let stand = |enemy: UnitSpec, wounded| {
        let (mut scene, _) = with_enemy(Scene::new(armies(&[&[spears()], &[enemy]])));
        scene.unit_mut(US).wounded = wounded;
        asked(&mut scene, Decision::Stand(A))
    };
    let wraiths = || raiders().with(|unit| unit.traits = vec![Trait::Incorporeal]);
    assert_eq!(stand(wraiths(), 70), Choice::Concede);
    assert_eq!(stand(wraiths(), 10), Choice::FightOn);
    assert_eq!(stand(raiders(), 70), Choice::FightOn);
}

#[test]
fn a_whole_army_declares_an_ability_only_when_it_is_worth_the_penalty() {
    let declared = |ability, troops, level, wounded| {
        let host = spears().with(|unit| (unit.troops, unit.wounded) = (1_000, wounded));
        let lender = adepts(ability).with(|unit| (unit.troops, unit.level) = (troops, level));
        let enemy = spears().with(|unit| unit.troops = 1_000);
        let whole = armies(&[&[host, lender], &[enemy]]).with(|scenario| scenario.strategic = true);
        answer(Scene::new(whole).phase(Phase::Tactical, &[]))
    };
    use Ability::*;
    for ability in [EnchantedDefenses, InspireCourage, HealingMagic, MagicalBlast, Stealth] {
        assert_eq!(declared(ability, 1, 9, 100), Choice::Invoke { member: 1, ability });
        assert_eq!(declared(ability, 500, 2, 0), Choice::Ready, "{ability}");
    }
}
