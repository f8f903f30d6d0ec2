//! Properties of the zones and of the places that formations get in them.

use fyrd_scenery::{Field, Occupant, Prop, Slot, formation, wall, wall_spots};
use fyrd_tabletop::look::{Body, Look, Mount};
use glam::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn each_zone(mut check: impl FnMut(&Field, usize)) {
    for field in (2..=4).map(Field::new) {
        (0..field.zone_count()).for_each(|zone| check(&field, zone));
    }
}

fn unit(side: usize, foe: Option<usize>) -> Occupant {
    Occupant { side, foe, on_wall: false }
}

fn camp(field: &Field, side: usize) -> Vec2 {
    field.centre(side * 10 + 9)
}

fn figures(slot: &Slot) -> usize {
    formation(Look::default(), 20, slot, 0).spots.len()
}

/// The widest clear gap between two slots along either axis; negative if they overlap.
fn gap(a: &Slot, b: &Slot) -> f32 {
    ((a.centre - b.centre).abs() - (a.size + b.size) / 2.0).max_element()
}

#[test]
fn every_point_of_a_zone_lies_in_it_and_its_outline_parts_it_from_the_rest() {
    each_zone(|field, zone| {
        for &point in field.hexes(zone).iter().chain(&[field.centre(zone), field.label_spot(zone)])
        {
            assert_eq!(field.zone_at(point), Some(zone));
        }
        for &[a, b] in field.outline(zone) {
            let sides = [0.2, -0.2]
                .map(|k| field.zone_at(a.midpoint(b) + (b - a).perp() * k) == Some(zone));
            assert_ne!(sides[0], sides[1]);
        }
        for off in [field.exit(zone / 10), Vec2::NAN, Vec2::MAX] {
            assert_eq!(field.zone_at(off), None);
        }
    });
}

#[test]
fn bands_ring_the_camp_and_the_fronts_are_largest() {
    each_zone(|field, zone| {
        let (side, home) = (zone / 10, camp(field, zone / 10));
        if zone % 10 < 6 {
            assert!(field.centre(zone).distance(home) > field.centre(zone + 3).distance(home));
        }
        if zone % 10 < 3 {
            let largest = (3..10).map(|inner| field.hexes(side * 10 + inner).len()).max();
            assert!(
                Some(field.hexes(zone).len()) > largest,
                "{} sides, zone {zone}",
                field.sides()
            );
        }
        if zone % 10 < 9 && zone % 10 % 3 != 1 {
            let on_the_left = (-home).perp_dot(field.centre(zone) - home) > 0.0;
            assert_eq!(on_the_left, zone % 10 % 3 == 0);
        }
    });
    assert!(camp(&Field::new(2), 0).x < 0.0);
}

#[test]
fn slots_stay_apart_and_inside_their_zone() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    each_zone(|field, zone| {
        for count in (0..=12).chain([17, 25, 40, 150]) {
            let walled = rng.random_bool(0.3);
            let occupant = |_| Occupant {
                side: rng.random_range(0..field.sides()),
                foe: rng.random_bool(0.5).then(|| rng.random_range(0..count + 1)),
                on_wall: rng.random_bool(0.3),
            };
            let slots = field.arrange(zone, walled, &(0..count).map(occupant).collect::<Vec<_>>());
            assert_eq!(slots.len(), count);
            let case = format!("{} sides, zone {zone}, {count} units", field.sides());
            for (i, slot) in slots.iter().enumerate() {
                assert!(slots[..i].iter().all(|other| gap(slot, other) > 0.0), "{case}");
                for k in 0..25 {
                    let foot = slot.centre
                        + slot.size * (vec2((k % 5) as f32, (k / 5) as f32) / 4.0 - 0.5);
                    assert_eq!(field.zone_at(foot), Some(zone), "{case}");
                }
            }
        }
    });
}

#[test]
fn a_rear_holds_three_full_formations_and_a_front_center_eight() {
    each_zone(|field, zone| {
        let side = zone / 10;
        let units = match zone % 10 {
            1 => (0..8).map(|i| unit(i % 2, (i < 4).then_some(i ^ 1))).collect(),
            0..6 => vec![unit(side, None); 3],
            _ => vec![unit(side, None)],
        };
        let slots = field.arrange(zone, false, &units);
        for (i, slot) in slots.iter().enumerate() {
            let case = format!("{} sides, zone {zone}: {slot:?}", field.sides());
            assert!(figures(slot) >= if units.len() == 8 { 9 } else { 12 }, "{case}");
            for other in &slots[..i] {
                // Room for plates of 120 by 34 and figures 40 tall.
                let apart = (slot.centre - other.centre).abs();
                assert!(apart.x >= 120.0 || apart.y >= slot.size.y + 74.0, "{case}");
            }
        }
    });
}

#[test]
fn with_two_sides_a_rear_or_front_shows_two_large_units_whole() {
    let field = Field::new(2);
    for (zone, count) in (0..20).filter(|zone| zone % 10 < 6).flat_map(|z| [(z, 1), (z, 2)]) {
        let slots = field.arrange(zone, false, &vec![unit(zone / 10, None); count]);
        for (i, slot) in slots.iter().enumerate() {
            let case = format!("zone {zone}: {slots:?}");
            let foot = formation(Look::default(), 20, slot, 0);
            let rider = Look { mount: Some(Mount::Horse), ..Look::default() };
            assert!(foot.spots.len() >= 16 && foot.scale > 1.1, "{case}");
            assert!(formation(rider, 12, slot, 0).spots.len() >= 9, "{case}");
            for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                let shoulder = slot.centre + corner * (slot.size / 2.0 + 12.0);
                assert_eq!(field.zone_at(shoulder), Some(zone), "{case}");
            }
            for other in &slots[..i] {
                // A plate is 53 tall at the usual least zoom, and a banner about 100.
                let clear = (slot.centre - other.centre).abs() - slot.size;
                assert!(clear.x >= 32.0 || clear.y >= 153.0, "{case}");
            }
        }
    }
}

#[test]
fn a_rear_wall_has_room_for_a_whole_unit_on_each_side() {
    let field = Field::new(2);
    for zone in 3..6 {
        let units = [Occupant { on_wall: true, ..unit(0, Some(1)) }, unit(1, Some(0))];
        let slots = field.arrange(zone, true, &units);
        let from_camp = |at: Vec2| at.distance(camp(&field, 0));
        let wall = from_camp(wall_spots(&field, zone)[3]);
        assert!(from_camp(slots[0].centre) < wall && wall < from_camp(slots[1].centre));
        assert!(slots.iter().all(|slot| figures(slot) >= 16), "zone {zone}: {slots:?}");
    }
}

#[test]
fn foes_stand_face_to_face_each_toward_its_own_camp() {
    each_zone(|field, zone| {
        let slots =
            field.arrange(zone, false, &[unit(1, Some(2)), unit(0, None), unit(0, Some(0))]);
        let (left, right) = (slots[2], slots[0]);
        assert_eq!((left.facing, right.facing), (1.0, -1.0));
        assert_eq!(left.centre.y, right.centre.y);
        assert!(left.centre.x < right.centre.x && gap(&left, &right) < 37.0);
    });
    let slots = Field::new(2).arrange(1, false, &[unit(1, None), unit(0, None)]);
    assert!(slots[1].centre.x < slots[0].centre.x);
    assert_eq!((slots[1].facing, slots[0].facing), (1.0, -1.0));
}

#[test]
fn a_newcomer_moves_the_others_little() {
    let mut moves = Vec::new();
    each_zone(|field, zone| {
        let units: Vec<_> =
            (0..if zone % 10 < 3 { 6 } else { 3 }).map(|i| unit(i % 2, None)).collect();
        for count in 1..units.len() {
            let [before, after] =
                [count, count + 1].map(|n| field.arrange(zone, false, &units[..n]));
            moves.extend(before.iter().zip(after).map(|(a, b)| a.centre.distance(b.centre)));
        }
    });
    let mean = moves.iter().sum::<f32>() / moves.len() as f32;
    assert!(mean < 74.0, "half a formation's width, but was {mean}");
}

#[test]
fn defenders_stand_just_behind_their_wall() {
    each_zone(|field, zone| {
        let home = camp(field, zone / 10);
        let slot =
            field.arrange(zone, true, &[Occupant { on_wall: true, ..unit(zone / 10, None) }])[0];
        let stones = wall_spots(field, zone).into_iter();
        let reach = |centre| gap(&slot, &Slot { centre, size: Vec2::ZERO, ..slot });
        let nearest = stones.min_by_key(|&at| reach(at) as i32).unwrap();
        let case = format!("{} sides, zone {zone}: {slot:?}, {nearest}", field.sides());
        assert!(slot.centre.distance(home) < nearest.distance(home), "{case}");
        assert!((0.0..50.0).contains(&reach(nearest)), "{case}");
    });
}

#[test]
fn a_garrison_spreads_out_until_no_plate_or_figure_covers_another() {
    let field = Field::new(2);
    // A plate is 135 by 55 under the feet, and a full-sized figure 40 tall.
    let shown = |slot: &Slot| {
        let heads = 40.0 * formation(Look::default(), 20, slot, 0).scale;
        let size = vec2(slot.size.x.max(135.0), 55.0 + slot.size.y + heads);
        Slot { centre: slot.centre + Vec2::Y * (heads - 55.0) / 2.0, size, ..*slot }
    };
    for zone in (0..20).filter(|zone| zone % 10 < 6) {
        let (side, stones) = (zone / 10, wall_spots(&field, zone));
        let from_camp = |at: Vec2| at.distance(camp(&field, side));
        let behind = |slot: &&Slot| {
            let nearest = stones.iter().min_by_key(|at| at.distance(slot.centre) as u32).unwrap();
            from_camp(slot.centre) < from_camp(*nearest)
        };
        let alone = (1..=7).map(|count| (count, 0));
        for (count, attackers) in alone.chain((1..=5).flat_map(|count| [(count, 1), (count, 2)])) {
            let mut units = vec![Occupant { on_wall: true, ..unit(side, None) }; count];
            units.extend(vec![unit(1 - side, Some(0)); attackers]);
            let slots = field.arrange(zone, true, &units);
            let case = format!("zone {zone}, {count} against {attackers}: {slots:?}");
            for (i, slot) in slots.iter().enumerate() {
                assert_eq!(field.zone_at(slot.centre), Some(zone), "{case}");
                assert!(attackers > 0 || figures(slot) >= 6, "{case}");
                let clear = |other| gap(&shown(slot), &shown(other)) >= 0.0;
                assert!(slots[..i].iter().all(clear), "{case}");
            }
            let sheltered = slots[..count].iter().filter(behind).count();
            assert!(sheltered >= if attackers > 0 { count } else { count.min(3) }, "{case}");
            assert_eq!(slots[count..].iter().filter(behind).count(), 0, "{case}");
        }
    }
}

#[test]
fn a_wall_crumbles_with_its_hit_points() {
    let field = Field::new(2);
    let rubble =
        |standing| wall(&field, 4, standing).iter().filter(|p| p.prop == Prop::Rubble).count();
    assert_eq!(rubble(1.0), 0);
    assert!(0 < rubble(0.5) && rubble(0.5) < rubble(0.2));
    assert_eq!(rubble(0.0), wall(&field, 4, 0.0).len());
}

#[test]
fn figures_keep_to_their_slot_and_apart_with_the_front_rank_first() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for seed in 0..3000 {
        let size = vec2(rng.random_range(0.0..130.0), rng.random_range(0.0..90.0));
        let slot =
            Slot { centre: Vec2::ZERO, size, facing: if seed % 2 == 0 { 1.0 } else { -1.0 } };
        let body = [Body::Human, Body::Goblin, Body::Giant][rng.random_range(0..3)];
        let look =
            Look { body, mount: rng.random_bool(0.3).then_some(Mount::Horse), ..Look::default() };
        let wanted = rng.random_range(0..30);
        let ranks = formation(look, wanted, &slot, seed);
        let spots = &ranks.spots;
        assert!((1..=wanted.max(1)).contains(&spots.len()));
        assert!(spots[0].front_rank && spots.is_sorted_by_key(|spot| !spot.front_rank));
        for (i, spot) in spots.iter().enumerate() {
            assert!(spot.at.abs().cmple(size / 2.0).all() && spot.variant < 3);
            assert!(spots[..i].iter().all(|other| other.at.distance(spot.at) > 13.0 * ranks.scale));
            assert!(spot.front_rank || (spots[0].at.x - spot.at.x) * slot.facing > 0.0);
        }
    }
}
