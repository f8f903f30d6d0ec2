//! Abilities, training and supply.

use fyrd_mass_combat::Area::*;
use fyrd_mass_combat::{Ability, Aid, Arms, Choice, Energy, Tactic, Trait};
use fyrd_tabletop::UnitId;

use crate::common::*;
use crate::{US, always, field, opens, with_enemy};

const FRIEND: UnitId = UnitId(1);

/// Our helpers stand just behind a friend who is fighting, and beside one who is not.
fn behind_the_line(helpers: fyrd_mass_combat::UnitSpec) -> Scene {
    let helpers = helpers.with(|unit| unit.tactics.clear());
    let (mut scene, enemy) = field(&[helpers, spears(), spears()], &[raiders()]);
    scene.using(enemy, Tactic::Defensive);
    scene.put(FRIEND, at(A, FrontCenter)).put(enemy, at(A, FrontCenter)).engage(FRIEND, enemy);
    scene
}

#[test]
fn wards_and_songs_go_to_the_friend_who_is_fighting() {
    for aid in [Aid::EnchantedDefenses, Aid::InspireCourage] {
        let mut scene = behind_the_line(adepts(aid.ability().unwrap()));
        opens(&mut scene, &[Choice::Support { target: FRIEND, aid }]);
    }
}

#[test]
fn healing_magic_goes_to_the_friend_with_casualties_or_else_to_the_wounded() {
    let mut scene = behind_the_line(adepts(Ability::HealingMagic));
    let heal = |target| [Choice::Support { target, aid: Aid::HealingMagic }];
    scene.unit_mut(UnitId(2)).wounded = 30;
    opens(&mut scene, &heal(UnitId(2)));
    scene.unit_mut(FRIEND).casualties = 40;
    opens(&mut scene, &heal(FRIEND));
}

#[test]
fn surgeons_go_to_the_casualties_and_treat_them() {
    let surgeons = troops("Surgeons", 60, 1, 0)
        .with(|unit| (unit.healing_arts, unit.supply.goods) = (true, 9));
    let mut scene = behind_the_line(surgeons);
    scene.unit_mut(FRIEND).casualties = 40;
    let treat = Choice::Support { target: FRIEND, aid: Aid::HealingArts };
    opens(&mut scene, &[Choice::Move(at(A, FrontCenter)), treat]);
}

#[test]
fn mages_blast_wraiths_from_afar_and_hand_to_hand() {
    let wraiths = raiders().with(|unit| unit.traits = vec![Trait::Incorporeal]);
    let (mut scene, target) = field(&[adepts(Ability::MagicalBlast)], &[wraiths]);
    let arms = Arms::Blast(Energy::Fire);
    scene.put(target, at(A, FrontCenter));
    always(&mut scene, |deeds, _| deeds.contains(&Choice::Shoot { target, arms }));
    scene.put(US, at(A, FrontCenter)).engage(US, target).unit_mut(target).morale = 20;
    always(&mut scene, |deeds, _| deeds.contains(&Choice::Melee { target, arms }));
}

#[test]
fn gunners_fire() {
    let gunners = adepts(Ability::Gunslinger).with(|unit| unit.supply.goods = 18);
    let (mut scene, target) = field(&[gunners], &[spears()]);
    opens(scene.put(target, at(A, FrontCenter)), &[Choice::Shoot { target, arms: Arms::Firearms }]);
}

#[test]
fn the_stealthy_close_in_and_hide_when_they_cannot_yet_strike() {
    let (mut scene, _) = field(&[adepts(Ability::Stealth)], &[bows()]);
    opens(&mut scene, &[Choice::Move(at(A, FrontCenter)), Choice::Hide]);
}

#[test]
fn tricksters_feint_at_a_defensive_foe_and_only_at_one() {
    let tricksters = adepts(Ability::DeceptiveTactics).with(|unit| unit.tactics.clear());
    let (mut scene, target) = with_enemy(Scene::clash(&[tricksters], &[spears()]));
    let blow = Choice::Melee { target, arms: Arms::Melee };
    opens(scene.engage(US, target), &[blow]);
    opens(scene.using(target, Tactic::Defensive), &[Choice::Feint(target), blow]);
}

#[test]
fn sneak_attackers_and_dirty_fighters_go_for_the_flank() {
    for ability in [Ability::SneakAttack, Ability::DirtyFighting] {
        let (mut scene, _) =
            with_enemy(Scene::clash(&[adepts(ability), spears()], &[raiders(), raiders()]));
        let pinned = scene.id(B, 1);
        for enemy in [scene.id(B, 0), pinned] {
            scene.using(enemy, Tactic::Defensive);
        }
        always(scene.engage(FRIEND, pinned), |_, after| after.unit(US).foes.contains(pinned));
    }
}

#[test]
fn trackers_go_and_find_a_hidden_enemy() {
    let (mut scene, lurkers) = field(&[adepts(Ability::Tracking)], &[adepts(Ability::Stealth)]);
    scene.put(lurkers, at(B, FrontCenter)).unit_mut(lurkers).hidden = true;
    always(&mut scene, |_, after| after.unit(US).foes.contains(lurkers));
}

#[test]
fn empty_engines_go_back_to_camp_and_resupply() {
    let (mut scene, _) = field(&[crew()], &[spears()]);
    (scene.armies[0].reserve, scene.unit_mut(US).goods) = (100, 0);
    always(&mut scene, |deeds, _| {
        matches!(deeds, [Choice::Move(_), Choice::Move(_), Choice::Resupply { goods: 36 }])
    });
}

#[test]
fn carters_bring_their_goods_to_empty_archers() {
    let carters = spears().with(|unit| (unit.supply.goods, unit.area) = (30, CommandCenter));
    let (mut scene, _) = field(&[carters, bows()], &[spears()]);
    scene.unit_mut(FRIEND).goods = 0;
    opens(
        &mut scene,
        &[Choice::Move(at(A, RearCenter)), Choice::Transfer { to: FRIEND, goods: 18 }],
    );
}
