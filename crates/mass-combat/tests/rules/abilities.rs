//! The ten abilities, and Healing Arts.

use crate::prelude::*;

/// Adepts have just given `aid` to Spears, who face Raiders.
fn aided(aid: Aid) -> (Scene, [UnitId; 3]) {
    let (mut scene, [giver, us, them]) =
        stage(&[adepts(aid.ability().unwrap()), spears()], &[raiders()]);
    scene.turn_of(giver).act(support(us, aid), &[]);
    assert_eq!(scene.turn().beats, 1);
    (scene, [giver, us, them])
}

#[test]
fn healing_magic_removes_casualties_and_then_heals_the_wounded() {
    let (mut scene, [_, us, _]) = aided(Aid::HealingMagic);
    let unit = scene.unit_mut(us);
    assert_eq!(unit.healing, 9);
    (unit.casualties, unit.wounded) = (13, 8);
    let unit = scene.phase(Phase::Casualties, &[4, 3, 2, 4]).unit(us);
    assert_eq!((unit.living, unit.wounded, unit.casualties), (120, 3, 0));
}

#[test]
fn casualties_that_outlast_the_healing_are_saved_against_and_unused_points_expire() {
    let (mut scene, [_, us, _]) = aided(Aid::HealingMagic);
    assert_eq!(scene.clone().phase(Phase::Casualties, &[]).unit(us).healing, 0);
    scene.unit_mut(us).casualties = 13;
    let unit = scene.phase(Phase::Casualties, &[&[1; 9][..], &[10]].concat()).unit(us);
    assert_eq!((unit.living, unit.wounded), (118, 2));
}

#[test]
fn enchanted_defenses_add_the_casters_level_until_its_next_turn() {
    let (mut scene, [giver, us, them]) = aided(Aid::EnchantedDefenses);
    assert_eq!(scene.turn_of(us).attack(them, melee(us)).2, 19);
    assert_eq!(scene.turn_of(them).toll(melee(us), &[10], us), 0);
    assert_eq!(scene.turn_of(giver).attack(them, melee(us)).2, 14);
}

#[test]
fn only_the_best_ward_counts_and_it_adds_to_enchanted_armor() {
    let warder = |level| adepts(Ability::EnchantedDefenses).with(|unit| unit.level = level);
    let ward = spears().with(|unit| unit.gear.armor.craft.enchantment = 1);
    let (mut scene, [high, low, us, them]) = stage(&[warder(7), warder(4), ward], &[raiders()]);
    for giver in [high, low] {
        scene.turn_of(giver).act(support(us, Aid::EnchantedDefenses), &[]);
    }
    assert_eq!(scene.attack(them, melee(us)).2, 15 + 7);
    assert_eq!(scene.turn_of(high).attack(them, melee(us)).2, 15 + 4);
}

#[test]
fn inspire_courage_adds_to_attacks_and_morale_checks_until_the_givers_next_turn() {
    let (mut scene, [giver, us, them]) = aided(Aid::InspireCourage);
    assert_eq!(scene.turn_of(us).toll(melee(them), &[4, 1, 1, 2, 2], them), 6);
    assert_eq!((scene.attack(us, melee(them)).0, scene.test(us, Test::Rout).0), (10, 17));
    assert_eq!(scene.turn_of(giver).attack(us, melee(them)).0, 7);
}

#[test]
fn spells_grow_at_each_odd_level() {
    let amounts = |aid: Aid| [2, 3, 4, 5].map(|level| aid.amount(&troops("Any", 40, level, 0), 2));
    assert_eq!(amounts(Aid::InspireCourage), [1, 2, 2, 3]);
    assert_eq!(amounts(Aid::HealingMagic), [3, 6, 6, 9]);
}

#[test]
fn support_reaches_the_user_and_allies_within_a_zone() {
    let (mut scene, [giver, us, them]) = aided(Aid::HealingMagic);
    let heal = |target| support(target, Aid::HealingMagic);
    assert!(
        scene.turn_of(giver).put(us, at(A, RearCenter)).allows(heal(us))
            && scene.allows(heal(giver))
    );
    let too_far = Refusal::OutOfRange { distance: 2, reach: 1 };
    assert_eq!(scene.put(us, at(A, RearLeft)).refusal(heal(us)), too_far);
    assert_eq!(scene.refusal(heal(them)), Refusal::NotAnAlly);
    assert_eq!(scene.refusal(support(giver, Aid::InspireCourage)), Refusal::NotKnown);
}

#[test]
fn healing_arts_cost_goods_need_calm_and_nearness_and_do_nothing_for_the_wounded() {
    let medics = spears().with(|unit| (unit.healing_arts, unit.supply.goods) = (true, 1));
    let (mut scene, [giver, us, them]) = stage(&[medics, horse()], &[raiders()]);
    let tend = support(us, Aid::HealingArts);
    scene.turn_of(giver);
    assert_eq!(scene.clone().engage(giver, them).refusal(tend), Refusal::Engaged);
    assert_eq!(scene.clone().put(us, at(A, RearCenter)).refusal(tend), Refusal::NotTogether);
    assert_eq!(
        scene.act(tend, &[]).turn_of(giver).refusal(tend),
        Refusal::Goods { needs: 1, has: 0 }
    );
    let unit = scene.unit_mut(us);
    assert_eq!(unit.first_aid, 4);
    (unit.casualties, unit.wounded) = (5, 8);
    let unit = scene.phase(Phase::Casualties, &[3, 2]).unit(us);
    assert_eq!((unit.living, unit.wounded), (50, 8));
}

#[test]
fn deceptive_tactics_baffle_analysis_and_a_feint_opens_a_guard_for_one_turn() {
    let (mut scene, us, them) = duel(adepts(Ability::DeceptiveTactics), raiders());
    assert_eq!(scene.test(them, Test::Analyze(us)), (3, 0, 22));
    assert_eq!(
        scene.clone().put(them, at(B, FrontCenter)).refusal(Choice::Feint(them)),
        Refusal::NotTogether
    );
    scene.using(them, Tactic::Defensive);
    // 7 against 17.
    assert_eq!(scene.clone().act(Choice::Feint(them), &[9]).attack(us, melee(them)).0, -3);
    assert_eq!(scene.act(Choice::Feint(them), &[10]).toll(melee(them), &[7, 2, 2], them), 4);
    assert_eq!(scene.turn_of(us).attack(us, melee(them)).0, -3);
}

fn fouled() -> (Scene, UnitId, UnitId) {
    let plain = |spec: UnitSpec| spec.with(|unit| unit.tactics.clear());
    let (mut scene, us, them) = duel(plain(adepts(Ability::DirtyFighting)), plain(raiders()));
    assert_eq!(scene.clone().act(melee(them), &[6]).attack(them, melee(us)).1, 0);
    scene.act(melee(them), &[7, 1, 1]).turn_of(us).act(melee(them), &[7, 1, 1]);
    (scene, us, them)
}

#[test]
fn dirty_fighting_hinders_one_attack_however_often_it_lands() {
    let (mut scene, us, them) = fouled();
    assert_eq!(scene.turn_of(them).act(melee(us), &[19, 2]).unit(us).casualties, 0);
    assert_eq!(scene.attack(them, melee(us)).1, 0);
}

#[test]
fn dirty_fighting_wears_off_at_the_end_of_the_next_round() {
    let (mut scene, us, them) = fouled();
    for (round, edge) in [(2, -1), (3, 0)] {
        scene.state.round = round;
        assert_eq!(scene.phase(Phase::Tactical, &[19, 1, 1, 1]).attack(them, melee(us)).1, edge);
    }
}

#[test]
fn firearms_reach_two_zones_at_plus_one_for_twice_the_ammunition() {
    let (mut scene, us, target) =
        duel(adepts(Ability::Gunslinger).with(|u| u.supply.goods = 7), raiders());
    let fire = Choice::Shoot { target, arms: Arms::Firearms };
    let too_far = Refusal::OutOfRange { distance: 3, reach: 2 };
    assert_eq!(scene.put(target, at(B, CommandCenter)).refusal(fire), too_far);
    assert_eq!(scene.put(target, at(B, RearCenter)).attack(us, fire).0, 7 + 1 - 4);
    assert_eq!(
        scene.act(fire, &[2]).turn_of(us).refusal(fire),
        Refusal::Goods { needs: 4, has: 3 }
    );
}

#[test]
fn a_blast_is_magical_needs_no_ammunition_and_replaces_the_weapon_near_or_far() {
    let mages = adepts(Ability::MagicalBlast).with(|unit| unit.gear.melee.bonus = 2);
    let (mut scene, us, target) = duel(mages, having(raiders(), Trait::Incorporeal));
    let arms = Arms::Blast(Energy::Cold);
    assert_eq!(scene.attack(us, Choice::Melee { target, arms }).0, 7 + 3);
    assert_eq!(scene.reflex(us, target, Manner::Parting).arms, Arms::Blast(Energy::Fire));
    let blast = Choice::Shoot { target, arms };
    assert_eq!(scene.put(target, at(B, RearCenter)).toll(blast, &[8, 4, 4], target), 4);
    assert!(!scene.put(target, at(B, CommandCenter)).allows(blast));
}

#[test]
fn a_sneak_attack_adds_dice_when_flanking_hidden_or_striking_the_routed() {
    let (mut scene, [us, ally, them]) =
        stage(&[knowing(spears(), Ability::SneakAttack), horse()], &[raiders()]);
    assert_eq!(scene.turn_of(us).toll(melee(them), &then(&[7], 4, 1), them), 4);
    assert_eq!(scene.clone().engage(ally, them).toll(melee(them), &then(&[7, 7], 6, 1), them), 6);
    assert_eq!(scene.clone().routed_in(them, 1).toll(melee(them), &then(&[7], 6, 1), them), 6);
    scene.unit_mut(us).hidden = true;
    assert_eq!(scene.toll(melee(them), &then(&[7, 7], 6, 1), them), 6);
}

/// Adepts in our Front Center, who hide at +7 against DC 10 + 3 + 2, and an enemy two zones off.
fn lurking(enemy: UnitSpec) -> (Scene, UnitId, UnitId) {
    let (mut scene, us, them) = duel(adepts(Ability::Stealth), enemy);
    assert_eq!(scene.refusal(Choice::Hide), Refusal::Watched);
    scene.put(them, at(B, RearCenter));
    assert!(!scene.clone().act(Choice::Hide, &[7]).unit(us).hidden);
    assert!(scene.act(Choice::Hide, &[8]).unit(us).hidden);
    (scene, us, them)
}

#[test]
fn a_hidden_unit_cannot_be_targeted_until_a_turn_ends_with_an_enemy_beside_it() {
    let (mut scene, us, them) = lurking(raiders());
    scene.turn_of(them).act(march(B, FrontCenter), &[]);
    assert_eq!(scene.refusal(charge(us)), Refusal::Hidden);
    assert_eq!(
        scene
            .act(march(A, FrontCenter), &[])
            .refusal(Choice::Analyze { target: us, subject: Subject::Boon }),
        Refusal::Hidden
    );
    assert!(!scene.act(Choice::EndTurn, &[]).unit(us).hidden);
}

#[test]
fn a_charge_from_hiding_has_edge_cannot_be_braced_and_gives_the_unit_away() {
    let (mut scene, us, them) = lurking(raiders().with(|unit| unit.gear.polearms = true));
    scene.put(them, at(B, FrontCenter)).turn_of(us).act(charge(them), &[1, 2, 7, 3, 3]);
    assert_eq!((scene.unit(them).casualties, scene.unit(us).hidden), (6, false));
}

#[test]
fn stealthy_units_roll_to_hide_as_deployment_ends() {
    let mut scene = Scene::deploying(armies(&[&[adepts(Ability::Stealth)], &[raiders()]]));
    assert!(scene.act(Choice::Ready, &[]).act(Choice::Ready, &[8]).unit(UnitId(0)).hidden);
}

#[test]
fn trackers_find_a_hidden_unit_as_soon_as_they_are_within_a_zone_of_it() {
    let (mut scene, us, them) = lurking(knowing(raiders(), Ability::Tracking));
    assert!(!scene.turn_of(them).act(march(B, FrontCenter), &[]).unit(us).hidden);
    assert!(!scene.turn_of(us).act(Choice::Hide, &[19]).unit(us).hidden);
}

#[test]
fn trackers_who_charge_find_what_is_hidden_near_their_target() {
    let trackers = knowing(raiders(), Ability::Tracking);
    let (mut scene, [us, lurker, bait]) = stage(&[trackers], &[adepts(Ability::Stealth), bows()]);
    scene.put(bait, at(B, FrontCenter)).put(lurker, at(B, RearCenter)).unit_mut(lurker).hidden =
        true;
    assert!(!scene.turn_of(us).act(charge(bait), &[2, 2]).unit(lurker).hidden);
}

#[test]
fn trackers_see_the_invisible_within_a_zone_and_are_hard_to_shake_off() {
    let (mut scene, us, them) =
        duel(knowing(bows(), Ability::Tracking), having(raiders(), Trait::Invisible));
    assert_eq!(
        (scene.attack(them, melee(us)).0, scene.test(us, Test::Contest(them)).0),
        (8, 13 + 5)
    );
    assert!(scene.put(them, at(B, FrontCenter)).allows(shoot(them)));
    assert_eq!(scene.put(them, at(B, RearCenter)).refusal(shoot(them)), Refusal::Invisible);
}
