//! Draws the figures and some staged fields, for judging the art by eye:
//! `cargo run -p fyrd-scenery --example contact_sheet -- FOLDER`.
//! The pictures are PAM files, which ImageMagick and GIMP open.

#[path = "../tests/common/mod.rs"]
mod common;

use std::{error::Error, fs, path::Path, time::Instant};

use common::{ARMORS, BODIES, MOUNTS, WEAPONS};
use fyrd_scenery::*;
use fyrd_tabletop::look::{Armor, Biome, Body, Look, Terrain, Weapon, Weather};
use glam::{Vec2, vec2};
use resvg::tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapPaint, Transform};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name a folder for the pictures")?;
    fs::create_dir_all(&folder)?;
    let save = |name: &str, pixmap: Pixmap| {
        let (width, height) = (pixmap.width(), pixmap.height());
        let header = format!(
            "P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
        );
        fs::write(
            Path::new(&folder).join(name).with_extension("pam"),
            [header.as_bytes(), pixmap.data()].concat(),
        )
    };
    let art = common::art();
    save("figures", figures(&art))?;
    save("heraldry", heraldry(&art))?;
    use Terrain::*;
    let fields = [
        (
            "grassland",
            2,
            Biome::Grassland,
            vec![
                (0, Hill),
                (2, Village),
                (5, Forest),
                (10, Ford),
                (11, Ford),
                (12, Ford),
                (15, Marsh),
            ],
            vec![],
        ),
        (
            "coast",
            2,
            Biome::Coast,
            vec![(2, Water), (10, Water), (5, Water), (11, Ford), (0, Smoke), (4, Hill)],
            vec![13, 14, 15],
        ),
        (
            "desert",
            2,
            Biome::Desert,
            vec![(1, Ford), (12, Forest), (13, Hill), (3, Village)],
            vec![10, 11, 9],
        ),
        (
            "autumn",
            3,
            Biome::Autumn,
            vec![(0, Forest), (12, Hill), (21, Water), (24, Village), (2, Ford)],
            vec![14],
        ),
        ("snow", 4, Biome::Snow, vec![(0, Forest), (12, Hill), (20, Ford), (32, Marsh)], vec![31]),
    ];
    for (seed, (name, sides, biome, features, walls)) in (1..).zip(fields) {
        let mut terrain = vec![Open; sides * 10];
        features.into_iter().for_each(|(zone, kind)| terrain[zone] = kind);
        let field = stage(&art, sides, &Landscape { seed, biome, terrain, walls });
        if seed == 1 {
            save("skies", skies(&field))?;
        }
        save(name, field)?;
    }
    Ok(())
}

/// Draws a picture with its origin at a pixel. A negative x in `scale` mirrors it.
fn draw(canvas: &mut Pixmap, picture: &Picture, at: Vec2, scale: Vec2) {
    let mut sprite = Pixmap::new(picture.width, picture.height).expect("pictures are not empty");
    for (out, &[r, g, b, a]) in sprite.pixels_mut().iter_mut().zip(picture.rgba.as_chunks().0) {
        *out = ColorU8::from_rgba(r, g, b, a).premultiply();
    }
    let scale = scale / picture.density;
    let corner = at - picture.origin * scale;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    canvas.draw_pixmap(
        0,
        0,
        sprite.as_ref(),
        &paint,
        Transform::from_row(scale.x, 0.0, 0.0, scale.y, corner.x, corner.y),
        None,
    );
}

fn figures(art: &Art) -> Pixmap {
    let mut canvas = Pixmap::new(2100, 1750).expect("the size is not zero");
    canvas.fill(resvg::tiny_skia::Color::from_rgba8(0xa5, 0xb0, 0x62, 255));
    let look = |body, armor, weapon, mount| Look { body, armor, weapon, mount, wings: false };
    let mut rows: Vec<Vec<_>> = Vec::new();
    let started = Instant::now();
    let poses = |look, side| Pose::ALL.map(|pose| art.figure(look, side, pose, 0));
    for (row, weapons) in WEAPONS.chunks(3).enumerate() {
        let armed = |(i, &weapon): (usize, _)| {
            let armor =
                if weapon == Weapon::Staff { Armor::Robes } else { ARMORS[(i + 2 - row) % 3] };
            poses(look(Body::Human, armor, weapon, None), (row + i) % 2)
        };
        rows.push(weapons.iter().enumerate().flat_map(armed).collect());
    }
    for (row, armor) in ARMORS.into_iter().enumerate() {
        let figure = |i: usize| {
            let weapon = if armor == Armor::Robes { Weapon::Staff } else { WEAPONS[(i + row) % 5] };
            art.figure(
                look(BODIES[i / 2], armor, weapon, None),
                (i + row / 2 * 2 + i / 2 * 2) % 4,
                Pose::ALL[i % 2 * 3],
                i as u8,
            )
        };
        rows.push((0..20).map(figure).collect());
    }
    let rider = |i: usize| {
        look(
            [Body::Human, Body::Goblin, Body::Elf][i],
            ARMORS[2 - i],
            WEAPONS[[2, 1, 4][i]],
            MOUNTS[i + 1],
        )
    };
    let angel = Look { wings: true, armor: Armor::Plate, ..Look::default() };
    rows.push([poses(rider(0), 0), poses(rider(1), 1)].concat());
    rows.push([poses(rider(2), 2), poses(angel, 3)].concat());
    println!(
        "a figure takes {:.2?}",
        started.elapsed() / rows.iter().map(Vec::len).sum::<usize>() as u32
    );
    let props = (0..4).flat_map(|side| [Prop::Banner(side), Prop::Shield(side)]);
    let others =
        [Prop::Catapult(1), Prop::Boat(0), Prop::Objective(None), Prop::Arrow, Prop::Stone];
    rows.push(props.chain(others).map(|prop| art.prop(prop)).collect());
    for (y, row) in rows.iter().enumerate() {
        for (x, picture) in row.iter().enumerate() {
            let at = vec2(
                (x as f32 + 0.5) * 2060.0 / row.len() as f32,
                125.0 + y as f32 * 145.0 + (y / 9 * 60) as f32,
            );
            draw(&mut canvas, picture, at, Vec2::splat(2.0));
        }
    }
    for i in 0..10 {
        let portrait = art.portrait(
            if i < 3 { rider(i) } else { look(BODIES[i - 1], ARMORS[i % 3], WEAPONS[i % 7], None) },
            i % 4,
        );
        draw(
            &mut canvas,
            &portrait,
            vec2(40.0 + i as f32 * 204.0, 1545.0) + portrait.origin,
            Vec2::splat(portrait.density),
        );
    }
    canvas
}

fn heraldry(art: &Art) -> Pixmap {
    let mut canvas = Pixmap::new(1900, 840).expect("the size is not zero");
    canvas.fill(resvg::tiny_skia::Color::from_rgba8(0xa5, 0xb0, 0x62, 255));
    for side in 0..4 {
        let standards = (0..15).map(|device| Prop::Standard { side, device });
        for (x, prop) in standards.chain([Prop::Banner(side), Prop::Die]).enumerate() {
            let at = vec2(40.0 + x as f32 * 112.0, 205.0 + side as f32 * 205.0);
            draw(&mut canvas, &art.prop(prop), at, Vec2::splat(2.0));
        }
    }
    canvas
}

/// The middle of a field at several hours and in each weather.
fn skies(field: &Pixmap) -> Pixmap {
    use Weather::*;
    let mut canvas = Pixmap::new(4096, 2048).expect("the size is not zero");
    let hours = [6.0, 12.0, 18.0, 20.0, 0.0].map(|hour| (hour, Clear));
    for (i, (hour, weather)) in
        hours.into_iter().chain([Rain, Snow, Fog].map(|weather| (12.0, weather))).enumerate()
    {
        let middle = resvg::tiny_skia::IntRect::from_xywh(1100, 290, 1024, 1024);
        let mut view = middle.and_then(|rect| field.clone_rect(rect)).expect("it is on the field");
        if let Some(veil) = Art::veil(weather) {
            for tile in [(1.0, 1.0), (3.0, 1.0), (1.0, 3.0), (3.0, 3.0)] {
                draw(&mut view, &veil, Vec2::from(tile) * 256.0, Vec2::ONE);
            }
        }
        let tint = daylight(hour, weather).tint;
        for pixel in view.data_mut().chunks_mut(4) {
            (0..3).for_each(|c| pixel[c] = (f32::from(pixel[c]) * tint[c]) as u8);
        }
        let (x, y) = (i as i32 % 4 * 1024, i as i32 / 4 * 1024);
        canvas.draw_pixmap(
            x,
            y,
            view.as_ref(),
            &PixmapPaint::default(),
            Transform::default(),
            None,
        );
    }
    canvas
}

/// Eight units meet in the first Front Center; other zones hold a few.
fn occupants(zone: usize, walled: bool) -> Vec<Occupant> {
    let (own, other) = (zone / 10, usize::from(zone < 10));
    let unit = |side, foe| Occupant { side, foe, on_wall: walled && side == own };
    match zone % 10 {
        _ if zone == 1 => (0..8).map(|i| unit(i % 2, (i < 6).then_some(i ^ 1))).collect(),
        _ if walled => vec![unit(own, Some(2)), unit(own, None), unit(other, Some(0))],
        0 => vec![unit(own, Some(1)), unit(other, Some(0))],
        4 => vec![unit(own, None); 3 - own % 2],
        3 if own == 1 => vec![unit(own, None); 2],
        1 | 2 | 5 | 7 => vec![unit(own, None)],
        _ => Vec::new(),
    }
}

fn stage(art: &Art, sides: usize, landscape: &Landscape) -> Pixmap {
    let started = Instant::now();
    let field = Field::new(sides);
    let laid_out = started.elapsed();
    let Ground { picture, mut props } = bake(art, &field, landscape);
    println!(
        "{sides} sides, {} x {}: laid out in {laid_out:.0?}, baked in {:.0?}",
        picture.width,
        picture.height,
        started.elapsed() - laid_out
    );
    for (&zone, standing) in landscape.walls.iter().zip([1.0, 0.5, 0.0]) {
        props.extend(wall(&field, zone, standing));
    }
    let mut sprites: Vec<_> = props
        .iter()
        .map(|p| (art.prop(p.prop), p.at, vec2(if p.flip { -1.0 } else { 1.0 }, 1.0) * p.scale))
        .collect();
    let mut plates = Vec::new();
    for zone in 0..field.zone_count() {
        let walled = landscape.walls.contains(&zone);
        let units = occupants(zone, walled);
        for (i, (unit, slot)) in units.iter().zip(field.arrange(zone, walled, &units)).enumerate() {
            let n = zone * 3 + i;
            let (weapon, body) =
                (WEAPONS[n * 2 % 7], if n % 3 == 0 { BODIES[n / 3 % 9] } else { Body::Human });
            let armor = if weapon == Weapon::Staff { Armor::Robes } else { ARMORS[n / 2 % 3] };
            let look =
                Look { body, armor, weapon, mount: MOUNTS[usize::from(n % 7 == 1)], wings: false };
            let ranks = formation(look, 20, &slot, n as u64);
            plates.push(slot.centre - Vec2::Y * slot.size.y / 2.0);
            for spot in ranks.spots {
                let fighting = unit.foe.is_some() && spot.front_rank;
                let pose = if fighting {
                    Pose::ALL[3 + usize::from(spot.variant % 2)]
                } else {
                    Pose::Stand
                };
                sprites.push((
                    art.figure(look, unit.side, pose, spot.variant),
                    slot.centre + spot.at,
                    vec2(slot.facing, 1.0) * ranks.scale,
                ));
            }
            sprites.push((
                art.prop(Prop::Standard { side: unit.side, device: n as u32 }),
                slot.centre + ranks.banner,
                Vec2::splat(ranks.scale),
            ));
        }
    }
    sprites.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));
    let size = resvg::tiny_skia::IntSize::from_wh(picture.width, picture.height);
    let mut canvas = size
        .and_then(|size| Pixmap::from_vec(picture.rgba, size))
        .expect("the ground fills its size");
    for (sprite, at, scale) in sprites {
        draw(&mut canvas, &sprite, picture.origin + at * vec2(1.0, -1.0), scale);
    }
    // The game's plates, as they are at half size.
    let rgba = [0x1c, 0x23, 0x2c, 230].repeat(126 * 48);
    let plate = Picture { width: 126, height: 48, rgba, origin: vec2(63.0, -4.0), density: 1.0 };
    for at in plates {
        draw(&mut canvas, &plate, picture.origin + at * vec2(1.0, -1.0), Vec2::ONE);
    }
    canvas
}
