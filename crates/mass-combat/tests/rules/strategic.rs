//! Armies that fight as wholes.

use crate::prelude::*;

const US: UnitId = UnitId(0);
const THEM: UnitId = UnitId(1);

/// The start of a strategic battle against 900 troops with a leader of +2 and a defense of 14.
fn campaign(ours: &[UnitSpec], edit: impl FnOnce(&mut UnitSpec)) -> Scene {
    let host = troops("Host", 900, 4, 2).with(|unit| unit.gear.armor.bonus = 2).with(edit);
    let mut scene = Scene::new(armies(&[ours, &[host]]).with(|field| field.strategic = true));
    let declares = |unit: &UnitSpec| unit.abilities.iter().any(|&one| one != Ability::Gunslinger);
    let mut all = scene.scenario().armies.iter().flat_map(|army| &army.units);
    let initiative: &[u16] = if all.any(declares) { &[] } else { &[19, 2] };
    scene.phase(Phase::Tactical, initiative);
    scene
}

/// 600 troops under a leader of +3, with weapons and armor of +2, 80 of them at level 9.
fn with_experts(ability: Ability) -> [UnitSpec; 3] {
    [
        troops("Guard", 120, 3, 3).with(|unit| unit.gear.melee.bonus = 2),
        troops("Levy", 400, 1, 0).with(|unit| unit.gear.armor.bonus = 2),
        knowing(troops("Experts", 80, 9, 5), ability),
    ]
}

/// The experts have lent `ability`, and it is our army's turn.
fn invoking(ability: Ability, faces: &[u16], enemy: impl FnOnce(&mut UnitSpec)) -> Scene {
    let mut scene = campaign(&with_experts(ability), enemy);
    scene.act(Choice::Invoke { member: 2, ability }, faces).act(Choice::Ready, &[19, 2]).go_on(&[]);
    scene
}

#[test]
fn an_army_lends_an_ability_for_a_penalty_attacks_three_times_and_the_enemy_saves_once() {
    let mut scene = invoking(Ability::EnchantedDefenses, &[], |_| {});
    assert_eq!((scene.attack(US, melee(THEM)), scene.attack(THEM, melee(US)).2), ((10, 0, 14), 24));
    assert_eq!(scene.refusal(march(B, FrontCenter)), Refusal::Strategic);
    scene.act(melee(THEM), &[3]).act(melee(THEM), &then(&[8], 16, 3));
    scene.act(melee(THEM), &then(&[14], 25, 4));
    assert_eq!((scene.unit(THEM).casualties, scene.decision()), (148, Some(Decision::Act(THEM))));
    scene.act(Choice::EndTurn, &[]).go_on(&[10, 10]);
    assert_eq!(scene.test(THEM, Test::Casualties), (12, 0, 24));
    let unit = scene.go_on(&[11]).unit(THEM);
    assert_eq!(
        (unit.living, unit.wounded, unit.morale, scene.size_modifier(THEM)),
        (752, 0, 9, 16)
    );
}

#[test]
fn an_ability_and_its_penalty_last_one_round_and_each_unit_lends_only_one() {
    let mut ours = with_experts(Ability::InspireCourage);
    ours[2].abilities.push(Ability::Tracking);
    let mut scene = campaign(&ours, |_| {});
    let invoke = |member, ability| Choice::Invoke { member, ability };
    assert_eq!(scene.refusal(invoke(0, Ability::Tracking)), Refusal::NotKnown);
    scene.act(invoke(2, Ability::InspireCourage), &[]);
    assert_eq!(scene.refusal(invoke(2, Ability::Tracking)), Refusal::OncePerTurn);
    assert_eq!(scene.attack(US, melee(THEM)).0, 14 + 5 - 4);
    assert_eq!(scene.phase(Phase::Tactical, &[]).attack(US, melee(THEM)).0, 14);
}

#[test]
fn lent_abilities_use_the_lenders_own_level_and_size() {
    assert_eq!(invoking(Ability::HealingMagic, &[], |_| {}).unit(US).healing, 5 * 5);
    let blast = invoking(Ability::MagicalBlast, &[], |host| host.traits.push(Trait::Incorporeal));
    assert_eq!(blast.attack(US, melee(THEM)).0, 9 + 3 + 5 - 4);
    assert_eq!(blast.toll(melee(THEM), &then(&[2], 16, 1), THEM), 8);
    let mut foul = invoking(Ability::DirtyFighting, &[], |_| {});
    assert_eq!(foul.act(melee(THEM), &then(&[4], 16, 1)).attack(THEM, melee(US)).1, -1);
    let tracking = invoking(Ability::Tracking, &[], |host| host.traits.push(Trait::Invisible));
    assert_eq!(tracking.attack(THEM, melee(US)).0, 6);
}

#[test]
fn stealth_gives_the_first_attack_edge_and_sneak_attack_dice_unless_the_enemy_is_tracking() {
    let mut ours = with_experts(Ability::Stealth);
    ours[1].abilities.push(Ability::SneakAttack);
    let mut scene = campaign(&ours, |host| host.abilities.push(Ability::Tracking));
    scene.act(Choice::Invoke { member: 2, ability: Ability::Stealth }, &[5]);
    scene
        .act(Choice::Invoke { member: 1, ability: Ability::SneakAttack }, &[])
        .act(Choice::Ready, &[]);
    let tracking = Choice::Invoke { member: 0, ability: Ability::Tracking };
    assert_eq!(scene.clone().act(tracking, &[]).attack(US, melee(THEM)).1, 0);
    scene.act(Choice::Ready, &[19, 2]).go_on(&[]).act(melee(THEM), &then(&[2, 12], 16 + 4, 1));
    assert_eq!((scene.unit(THEM).casualties, scene.attack(US, melee(THEM)).1), (20, 0));
}

#[test]
fn an_army_has_its_best_weapons_of_either_kind_and_the_weighted_mean_of_morale() {
    let archers = bows().with(|unit| unit.morale = 2);
    let scene = campaign(&[raiders().with(|unit| unit.troops = 120), archers], |_| {});
    assert_eq!((scene.attack(US, melee(THEM)).0, scene.morale([US])), (5 + 3 + 2, [8]));
}

#[test]
fn an_army_has_a_trait_only_if_more_than_half_of_its_troops_do() {
    let undead = |count| {
        let dead = having(troops("Dead", count, 1, 2), Trait::Undead);
        campaign(&[raiders(), dead], |_| {}).unit(US).traits.undead
    };
    assert_eq!([100, 101].map(undead), [false, true]);
}

#[test]
fn a_timed_trait_counts_on_the_days_that_it_lasts_through() {
    let mut scene = campaign(&[raiders()], |host| host.timed_traits = vec![(Trait::Invisible, 47)]);
    assert!(scene.unit(THEM).traits.invisible);
    scene.state.round = 2;
    assert!(!scene.phase(Phase::Tactical, &[19, 2]).unit(THEM).traits.invisible);
}

#[test]
fn losses_are_shared_in_proportion_with_the_largest_remainders_first() {
    let mut scene = invoking(Ability::Tracking, &[], |_| {});
    scene.unit_mut(US).casualties = 296;
    scene.unit_mut(US).morale = 30;
    let members = &scene.phase(Phase::Casualties, &[19]).army(A).members;
    // 148 killed are 29.6, 98.7 and 19.7; 148 wounded of the rest are 29.8, 98.6 and 19.6.
    let left = members.iter().map(|member| (member.living, member.wounded));
    assert_eq!(Vec::from_iter(left), [(91, 30), (301, 98), (60, 20)]);
}

#[test]
fn an_army_loses_by_routing_disbanding_withdrawing_or_falling_to_a_third_unhurt() {
    let start = campaign(&[raiders()], |_| {});
    let winners = |scene: &Scene| scene.state.outcome.map(|outcome| outcome.winners);
    let won = Some(SideSet::only(A));
    assert_eq!(winners(start.clone().phase(Phase::Rout, &[9, 1])), won);
    let mut scene = start.clone();
    assert_eq!(winners(scene.phase(Phase::Rout, &[9, 9])), None);
    assert_eq!(winners(scene.act(Choice::FightOn, &[]).act(Choice::Concede, &[])), won);
    for (wounded, expected) in [(599, None), (600, won)] {
        let mut scene = start.clone();
        scene.unit_mut(THEM).wounded = wounded;
        assert_eq!(winners(scene.phase(Phase::Rout, &[9, 9, 9])), expected);
    }
    let mut scene = start;
    (scene.unit_mut(THEM).morale, scene.unit_mut(THEM).casualties) = (1, 90);
    assert_eq!(winners(scene.phase(Phase::Casualties, &[2, 2]).go_on(&[9])), won);
}
