//! Every look and prop makes a clean picture.

mod common;

use common::{ARMORS, BODIES, MOUNTS, WEAPONS};
use fyrd_scenery::{Art, Picture, Pose, Prop, SIDE_COLORS};
use fyrd_tabletop::look::{Look, Mount};

fn pixels(picture: &Picture) -> &[[u8; 4]] {
    picture.rgba.as_chunks().0
}

/// In world units, above the feet.
fn height(picture: &Picture) -> f32 {
    picture.origin.y / picture.density
}

fn assert_uncut(picture: &Picture) {
    let (width, height) = (picture.width as usize, picture.height as usize);
    assert_eq!(pixels(picture).len(), width * height);
    for (i, pixel) in pixels(picture).iter().enumerate() {
        let on_edge =
            [0, width - 1].contains(&(i % width)) || [0, height - 1].contains(&(i / width));
        assert!(!on_edge || pixel[3] < 8);
    }
}

fn shows(picture: &Picture, side: usize) -> bool {
    let near = |pixel: &[u8; 4]| (0..3).all(|c| pixel[c].abs_diff(SIDE_COLORS[side][c]) < 40);
    pixels(picture).iter().any(|pixel| pixel[3] == 255 && near(pixel))
}

#[test]
fn every_body_armor_and_weapon_draws_whole_in_its_sides_colour() {
    let art = common::art();
    // The other choices cycle at periods that pair each with each.
    for i in 0..BODIES.len() * ARMORS.len() * WEAPONS.len() {
        let (body, armor, weapon) = (BODIES[i % 10], ARMORS[i / 10 % 4], WEAPONS[i / 40]);
        let look = Look { body, armor, weapon, mount: MOUNTS[i % 11 % 4], wings: i % 13 < 3 };
        let (side, pose) = (i % 17 % 4, Pose::ALL[i % 7]);
        let picture = art.figure(look, side, pose, i as u8);
        assert_uncut(&picture);
        assert!(shows(&picture, side), "{look:?} {pose:?} of side {side}");
        assert!(side == 0 || !shows(&picture, 0), "{look:?} {pose:?} is left blue");
    }
}

#[test]
fn poses_differ_and_figures_stand_to_scale() {
    let art = common::art();
    for weapon in WEAPONS {
        let poses =
            Pose::ALL.map(|pose| art.figure(Look { weapon, ..Look::default() }, 0, pose, 0));
        assert!((0..poses.len()).all(|i| !poses[..i].contains(&poses[i])), "{weapon:?}");
    }
    let standing =
        |mount| height(&art.figure(Look { mount, ..Look::default() }, 0, Pose::Stand, 0));
    assert!((37.0..44.0).contains(&standing(None)));
    assert!((47.0..55.0).contains(&standing(Some(Mount::Horse))));
    assert!((90.0..103.0).contains(&height(&art.prop(Prop::Banner(0)))));
}

#[test]
fn a_sides_props_and_portraits_wear_its_colour() {
    let art = common::art();
    for side in 0..4 {
        let objective = |side| Prop::Objective(Some(side));
        for prop in
            [Prop::Banner, Prop::Shield, Prop::Catapult, Prop::Boat, Prop::Pavilion, objective]
        {
            let picture = art.prop(prop(side));
            assert_uncut(&picture);
            assert!(shows(&picture, side), "{:?}", prop(side));
        }
        let portrait = art.portrait(Look::default(), side);
        assert_eq!((portrait.width, portrait.height), (192, 192));
        assert!(shows(&portrait, side) && pixels(&portrait).iter().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn sheets_saved_on_windows_read_the_same() {
    let saved =
        |(stem, text): (String, String)| (stem, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let art = Art::new(common::sheets().into_iter().map(saved)).unwrap();
    assert!(art.prop(Prop::Banner(1)) == common::art().prop(Prop::Banner(1)));
}

#[test]
fn bad_art_is_named() {
    let error = |heads: &str| {
        let others = common::sheets().into_iter().filter(|(stem, _)| stem != "heads");
        Art::new(others.chain([("heads".into(), heads.into())])).err().unwrap().to_string()
    };
    assert!(error("<svg><g></svg>").starts_with("heads.svg is not valid SVG"));
    assert_eq!(error("<svg/>"), "no art file draws the part HeadHuman");
    assert_eq!(
        error(r#"<svg><g id="Sword"/></svg>"#),
        "heads.svg draws the part Sword, which is already drawn"
    );
}

#[test]
fn a_standard_keeps_its_sides_shape_and_colour_and_differs_from_the_next() {
    let art = common::art();
    for (side, color) in SIDE_COLORS.into_iter().enumerate() {
        let banner = art.prop(Prop::Banner(side));
        let dyed = |picture: &Picture| {
            let near = |pixel: &&[u8; 4]| (0..3).all(|c| pixel[c].abs_diff(color[c]) < 60);
            pixels(picture).iter().filter(near).count()
        };
        for device in (0..15).chain([u32::MAX]) {
            let [own, next] = [device, device.wrapping_add(1)]
                .map(|device| art.prop(Prop::Standard { side, device }));
            assert_eq!((own.width, own.height), (banner.width, banner.height));
            assert!(dyed(&own) * 2 > dyed(&banner), "side {side}, device {device}");
            let unlike = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|c| a[c].abs_diff(b[c]) > 60);
            let changed = pixels(&own).iter().zip(pixels(&next)).filter(unlike).count();
            assert!(changed * 6 > dyed(&banner), "side {side}, device {device}");
        }
    }
}

#[test]
fn the_die_is_centred_on_its_origin() {
    let die = common::art().prop(Prop::Die);
    let size = glam::vec2(die.width as f32, die.height as f32);
    assert!(die.origin.abs_diff_eq(size / 2.0, 1.0));
    assert!((54.0..58.0).contains(&(size.x / die.density)));
}
