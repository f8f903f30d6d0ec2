//! Brace, Change Tactics and Disengage.

use crate::prelude::*;

fn charging_horse() -> (Scene, UnitId, UnitId) {
    let (mut scene, us, them) = duel(horse(), spears());
    scene.put(them, at(B, RearCenter));
    (scene, us, them)
}

#[test]
fn polearms_strike_a_charger_first_and_it_still_strikes_at_full_strength() {
    let (mut scene, riders, pikes) = charging_horse();
    scene.act(charge(pikes), &[]);
    assert_eq!(scene.decision(), Some(Decision::React(pikes, Reaction::Brace)));
    scene.act(YES, &[4, 9, 2, 3, 4, 5, 3, 8, 15, 1, 2, 3, 4, 5, 6, 1, 2]);
    assert_eq!([riders, pikes].map(|id| scene.unit(id).casualties), [14, 24]);
    assert_eq!((scene.turn().beats, scene.unit(riders).living), (1, 50));
    assert!(scene.unit(riders).foes.contains(pikes) && !scene.unit(pikes).reaction);
    assert!(scene.turn_of(pikes).unit(pikes).reaction);
}

#[test]
fn declining_to_brace_keeps_the_reaction() {
    let (mut scene, riders, pikes) = charging_horse();
    scene.act(charge(pikes), &[]).act(NO, &[1, 2, 3]);
    assert!(scene.unit(pikes).reaction && scene.unit(riders).casualties == 0);
}

#[test]
fn a_spent_resting_or_routed_unit_cannot_brace() {
    let states: [fn(&mut Unit); 3] =
        [|unit| unit.reaction = false, |unit| unit.resting = true, |unit| unit.routed = Some(0)];
    for (state, d20s) in states.into_iter().zip([3, 4, 3]) {
        let (mut scene, riders, pikes) = charging_horse();
        state(scene.unit_mut(pikes));
        scene.act(charge(pikes), &vec![1; d20s]);
        assert_eq!(scene.decision(), Some(Decision::Act(riders)));
    }
}

/// It is the turn of Raiders, who are engaged with both Spears and Horse.
fn surrounded() -> (Scene, [UnitId; 3]) {
    let (mut scene, [pikes, riders, them]) = stage(&[spears(), horse()], &[raiders()]);
    scene.engage(pikes, them).engage(riders, them).turn_of(them);
    (scene, [pikes, riders, them])
}

#[test]
fn the_check_to_change_tactics_halves_each_opportunity_attack_or_foils_them_all() {
    let attacks = [3, 10, 3, 3, 4, 5, 2, 6, 9, 3, 4];
    for (check, attacks, casualties) in [(9, &attacks[..], 22), (10, &attacks, 10), (20, &[], 0)] {
        let (mut scene, [pikes, riders, them]) = surrounded();
        scene.act(Choice::ChangeTactics(Tactic::Defensive), &[]).act(YES, &[]);
        scene.act(YES, &[&[check], attacks].concat());
        assert_eq!(scene.unit(them).casualties, casualties);
        assert_eq!((scene.unit(them).picks.tactic, scene.turn().beats), (Tactic::Defensive, 2));
        assert!(!scene.unit(pikes).reaction && !scene.unit(riders).reaction);
    }
}

#[test]
fn the_dc_to_change_tactics_is_twenty_and_five_for_each_further_attacker() {
    let (scene, [.., them]) = surrounded();
    assert_eq!([1, 2, 3].map(|count| scene.test(them, Test::ChangeTactics(count)).2), [20, 25, 30]);
}

#[test]
fn nothing_is_rolled_to_change_tactics_when_nobody_attacks() {
    let (mut scene, [.., them]) = surrounded();
    assert_eq!(scene.refusal(Choice::ChangeTactics(Tactic::Balanced)), Refusal::SameTactic);
    scene.act(Choice::ChangeTactics(Tactic::Pincer), &[]).act(NO, &[]).act(NO, &[]);
    assert_eq!(scene.unit(them).picks.tactic, Tactic::Pincer);
}

#[test]
fn a_unit_cannot_change_to_a_tactic_that_it_has_not_learned() {
    let (scene, ..) = duel(spears().with(|unit| unit.tactics = vec![Tactic::Pincer]), raiders());
    assert_eq!(scene.refusal(Choice::ChangeTactics(Tactic::Skirmish)), Refusal::NotKnown);
}

fn contest(scene: &mut Scene, faces: [u16; 2]) {
    scene.act(Choice::Disengage, &[]).act(YES, &[]).act(YES, &faces);
}

#[test]
fn a_unit_that_nobody_catches_gets_away_untouched() {
    let (mut scene, [pikes, riders, them]) = surrounded();
    assert_eq!(scene.test(riders, Test::Contest(them)), (14 + 4, 0, 27));
    contest(&mut scene, [12, 8]);
    assert!([pikes, riders, them].iter().all(|&id| !scene.unit(id).is_engaged()));
    assert_eq!((scene.decision(), scene.turn().beats), (Some(Decision::Act(them)), 2));
}

#[test]
fn a_unit_that_only_some_catch_is_struck_while_still_flanked_and_then_gets_away() {
    let (mut scene, [_, riders, them]) = surrounded();
    contest(&mut scene, [12, 9]);
    scene.act(YES, &[5, 11, 2, 2, 6]);
    assert_eq!(scene.unit(them).casualties, 8);
    assert!(!scene.unit(them).is_engaged() && scene.unit(riders).reaction);
}

#[test]
fn a_unit_that_all_catch_stays_engaged_and_may_not_try_again() {
    let (mut scene, [pikes, riders, them]) = surrounded();
    contest(&mut scene, [13, 9]);
    assert_eq!(scene.decision(), Some(Decision::React(pikes, Reaction::FreeAttack)));
    scene.act(YES, &[1, 2]);
    assert_eq!(scene.decision(), Some(Decision::React(riders, Reaction::FreeAttack)));
    scene.act(NO, &[]);
    assert_eq!(scene.unit(them).foes.len(), 2);
    assert_eq!(scene.refusal(Choice::Disengage), Refusal::OncePerTurn);
}

#[test]
fn skirmishers_deny_faster_pursuers_their_bonus_and_outrun_slower_ones() {
    let (mut scene, [pikes, riders, them]) = surrounded();
    scene.using(them, Tactic::Skirmish).using(pikes, Tactic::Defensive);
    assert_eq!([pikes, riders].map(|id| scene.test(id, Test::Contest(them)).0), [14 - 5, 14]);
    contest(&mut scene, [17, 12]);
    assert_eq!(
        (scene.unit(them).is_engaged(), scene.decision()),
        (false, Some(Decision::Act(them)))
    );
}

#[test]
fn a_slower_pursuer_loses_four_for_each_step() {
    let (mut scene, us, them) = duel(horse(), raiders());
    assert_eq!(scene.engage(us, them).test(them, Test::Contest(us)), (15 - 4, 0, 10 + 6 + 2 + 10));
}

#[test]
fn a_foe_that_declines_or_is_routed_counts_as_failing() {
    let (mut scene, [.., them]) = surrounded();
    scene.act(Choice::Disengage, &[]).act(NO, &[]).act(YES, &[19]).act(NO, &[]);
    assert!(!scene.unit(them).is_engaged());
    let (mut scene, [pikes, _, them]) = surrounded();
    scene.routed_in(pikes, 1).act(Choice::Disengage, &[]).act(YES, &[19]).act(NO, &[]);
    assert!(!scene.unit(them).is_engaged());
}
