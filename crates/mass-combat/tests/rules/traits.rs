//! The five traits.

use crate::prelude::*;

fn wraiths() -> UnitSpec {
    having(raiders(), Trait::Incorporeal)
}

#[test]
fn the_incorporeal_ignore_plain_armor_but_not_magic_or_hide() {
    let (scene, us, them) = duel(wraiths(), spears());
    assert_eq!(
        (scene.attack(us, melee(them)).2, scene.toll(melee(them), &[5, 3, 3, 3, 4], them)),
        (12, 13)
    );
    let craft = Craft { quality: Quality::Legendary, enchantment: 1, ..Craft::default() };
    let scaly = having(spears(), Trait::NaturalArmor(7)).with(|unit| unit.gear.armor.craft = craft);
    let (scene, us, them) = duel(wraiths(), scaly);
    assert_eq!(scene.attack(us, melee(them)).2, 12 + 1 + 10);
}

#[test]
fn plain_weapons_do_nothing_to_the_incorporeal_and_magic_ones_half() {
    let masterwork = spears().with(|unit| unit.gear.melee.craft.quality = Quality::Master);
    for plain in [spears(), masterwork] {
        let (scene, _, them) = duel(plain, wraiths());
        assert_eq!(scene.toll(melee(them), &[20], them), 0);
    }
    let (scene, _, them) =
        duel(spears().with(|unit| unit.gear.melee.craft.enchantment = 1), wraiths());
    assert_eq!(scene.toll(melee(them), &[10, 3, 3, 3, 4], them), 6);
    // Rounded once: 11 x 1.5 / 2, where halving first would give 7.
    assert_eq!(scene.toll(melee(them), &[20, 5, 1, 1, 1, 1, 1, 1], them), 8);
}

#[test]
fn the_invisible_attack_at_plus_ten() {
    let (scene, _, them) = duel(having(raiders(), Trait::Invisible), spears());
    assert_eq!(scene.toll(melee(them), &then(&[6], 8, 2), them), 16);
}

#[test]
fn the_invisible_take_half_in_melee_and_cannot_be_shot() {
    let (mut scene, us, them) = duel(spears(), having(raiders(), Trait::Invisible));
    assert_eq!(scene.engage(us, them).toll(melee(them), &[10, 5, 4, 4, 4], them), 8);
    let (scene, _, them) = duel(bows(), having(raiders(), Trait::Invisible));
    assert_eq!(scene.refusal(shoot(them)), Refusal::Invisible);
}

#[test]
fn the_mindless_take_ten_against_fatigue() {
    for (dc, fatigue) in [(15, 0), (20, 1)] {
        let (mut scene, id) = alone(having(raiders(), Trait::Mindless));
        scene.unit_mut(id).fatigue_dc = dc;
        assert_eq!(scene.test(id, Test::Fatigue).0, 5);
        assert_eq!(scene.phase(Phase::Fatigue, &[]).unit(id).fatigue, fatigue);
    }
}

#[test]
fn the_mindless_pass_other_checks_without_a_roll_or_a_critical_and_have_no_morale() {
    let (mut scene, id) = alone(having(raiders(), Trait::Mindless).with(|unit| unit.unpaid = true));
    scene.unit_mut(id).casualties = 60;
    let unit = scene.phase(Phase::Casualties, &[]).phase(Phase::Rout, &[]).unit(id);
    assert_eq!((unit.living, unit.wounded, unit.morale, unit.routed), (70, 30, 10, None));
    let (mut scene, us, them) = duel(having(raiders(), Trait::Mindless), spears());
    assert_eq!(scene.engage(us, them).test(them, Test::Contest(us)).2, 10 + 4 + 3);
}

#[test]
fn the_undead_never_tire_but_can_rout() {
    let (mut scene, id) = alone(having(raiders(), Trait::Undead));
    scene.unit_mut(id).fatigue_dc = 50;
    assert_eq!(scene.phase(Phase::Fatigue, &[]).unit(id).fatigue, 0);
    assert_eq!(scene.phase(Phase::Rout, &[1]).unit(id).routed, Some(1));
}

#[test]
fn natural_armor_counts_in_tens_from_seven_up() {
    let defense = |own| {
        let (scene, us, them) = duel(spears(), having(raiders(), Trait::NaturalArmor(own)));
        scene.attack(us, melee(them)).2 - 14
    };
    assert_eq!([6, 7, 16, 17, 27].map(defense), [0, 10, 10, 20, 30]);
}

#[test]
fn a_timed_trait_lasts_one_round_for_each_of_its_hours() {
    let timed = vec![(Trait::Invisible, 2), (Trait::NaturalArmor(7), 1)];
    let (mut scene, us, them) = duel(raiders().with(|unit| unit.timed_traits = timed), spears());
    for (round, attack, defense) in [(1, 18, 24), (2, 18, 14), (3, 8, 14)] {
        scene.state.round = round;
        scene.phase(Phase::Tactical, &[]);
        assert_eq!(
            (scene.attack(us, melee(them)).0, scene.attack(them, melee(us)).2),
            (attack, defense)
        );
        assert_eq!(scene.events.contains(&Event::TraitsFaded { unit: us }), round > 1);
    }
}
