//! What quality, magic, banners and mounts do in battle.

use crate::prelude::*;

fn with_property(property: Property) -> Craft {
    Craft { properties: vec![property], ..Craft::default() }
}

fn armed(property: Property) -> UnitSpec {
    spears().with(|unit| unit.gear.melee.craft = with_property(property))
}

#[test]
fn only_the_higher_of_quality_and_enchantment_counts_on_any_item() {
    for (quality, enchantment, gain) in
        [(Quality::Expert, 0, 1), (Quality::Master, 1, 2), (Quality::Legendary, 4, 4)]
    {
        let craft = Craft { quality, enchantment, ..Craft::default() };
        let fine = knowing(bows(), Ability::Gunslinger).with(|unit| {
            let gear = &mut unit.gear;
            (gear.melee.craft, gear.armor.craft) = (craft.clone(), craft.clone());
            gear.ranged.as_mut().unwrap().weapon.craft = craft.clone();
            gear.firearms = craft.clone();
            gear.catapults = Some(Catapults { count: 1, craft });
        });
        let (scene, us, target) = duel(fine, raiders());
        let shots = [Arms::Ranged, Arms::Firearms, Arms::Catapults];
        let shots = shots.map(|arms| scene.attack(us, Choice::Shoot { target, arms }).0 - gain);
        assert_eq!((scene.attack(us, melee(target)).0 - gain, shots), (6, [8, 7, 6]));
        assert_eq!(scene.attack(target, melee(us)).2, 11 + gain);
    }
}

#[test]
fn a_keen_weapon_deals_half_as_much_again_on_a_nineteen() {
    let toll = |spec, face| {
        let (scene, _, them) = duel(spec, raiders());
        scene.toll(melee(them), &then(&[face], 7, 2), them)
    };
    assert_eq!([18, 19, 20].map(|face| toll(armed(Property::Keen), face)), [14, 21, 21]);
    assert_eq!(toll(spears(), 19), 14);
}

#[test]
fn an_energy_weapon_adds_a_die_for_every_four_of_size_and_at_least_one() {
    for (count, dice) in [(40, 2 + 1), (120, 4 + 1), (300, 8 + 2)] {
        let (scene, _, them) =
            duel(armed(Property::Energy).with(|unit| unit.troops = count), raiders());
        assert_eq!(scene.toll(melee(them), &then(&[7], dice, 1), them), dice as u32);
    }
}

#[test]
fn a_seeking_weapon_shows_its_bearers_the_invisible() {
    let (scene, us, them) = duel(armed(Property::Seeking), having(raiders(), Trait::Invisible));
    assert_eq!(scene.toll(melee(them), &[7, 3, 3, 3, 3], them), 12);
    assert_eq!(scene.attack(them, melee(us)).0, 8);
}

#[test]
fn a_weapon_with_only_a_property_is_still_magical() {
    let (scene, _, them) = duel(armed(Property::Keen), having(raiders(), Trait::Incorporeal));
    assert_eq!(scene.toll(melee(them), &[7, 3, 3, 3, 3], them), 6);
}

#[test]
fn warded_armor_counts_in_full_against_the_incorporeal() {
    let warded = spears().with(|unit| unit.gear.armor.craft = with_property(Property::Warded));
    let (scene, us, them) = duel(having(raiders(), Trait::Incorporeal), warded);
    assert_eq!(scene.attack(us, melee(them)).2, 14);
}

const OPPOSED: [(Alignment, Alignment); 4] = {
    use Alignment::*;
    [(Good, Evil), (Evil, Good), (Law, Chaos), (Chaos, Law)]
};

fn bearers(banner: Alignment) -> UnitSpec {
    spears().with(|unit| unit.gear.banner = Some(banner))
}

#[test]
fn a_banner_steadies_allies_in_its_zone_unless_they_are_of_the_opposite_alignment() {
    for (banner, opposite) in OPPOSED {
        let ours =
            [bearers(banner), spears(), spears().with(|unit| unit.alignment = vec![opposite])];
        let (mut scene, ids @ [bearer, ..]) = stage::<4>(&ours, &[spears()]);
        assert_eq!(ids.map(|id| scene.test(id, Test::Rout).0), [16, 16, 14, 14]);
        scene.put(bearer, at(A, RearCenter));
        assert_eq!(ids.map(|id| scene.test(id, Test::Rout).0), [16, 14, 14, 14]);
    }
}

#[test]
fn banners_stack_neither_with_each_other_nor_with_courage() {
    let (mut scene, [us, _]) = stage(&[bearers(Alignment::Good), bearers(Alignment::Law)], &[]);
    for (courage, bonus) in [(0, 16), (1, 16), (3, 17)] {
        scene.unit_mut(us).courage = courage;
        assert_eq!(scene.test(us, Test::Rout).0, bonus);
    }
}

#[test]
fn a_banners_bearers_strike_the_opposite_alignment_at_plus_two_and_magically() {
    for (banner, opposite) in OPPOSED {
        let wraiths =
            |side| having(raiders(), Trait::Incorporeal).with(|u| u.alignment = vec![side]);
        let (scene, _, them) = duel(bearers(banner), wraiths(opposite));
        assert_eq!(scene.toll(melee(them), &[5, 3, 3, 3, 3], them), 6);
        let (scene, us, them) = duel(bearers(banner), wraiths(banner));
        assert_eq!((scene.attack(us, melee(them)).0, scene.toll(melee(them), &[9], them)), (7, 0));
    }
}

#[test]
fn riders_have_edge_in_melee_against_foot_only() {
    let (scene, [us, foot, riders]) = stage(&[horse()], &[raiders(), horse()]);
    assert_eq!([foot, riders].map(|id| scene.attack(us, melee(id))), [(10, 1, 14), (10, 0, 15)]);
}

#[test]
fn riders_cover_two_zones_with_each_move_at_their_mounts_speed() {
    let (mut scene, us, _) = duel(horse(), raiders());
    assert_eq!((scene.speed(us), scene.refusal(march(B, CommandCenter))), (40, Refusal::TooFar));
    scene.act(march(B, RearCenter), &[]).act(march(B, Camp), &[]);
    assert_eq!((scene.unit(us).place, scene.turn().beats), (at(B, Camp), 1));
}
