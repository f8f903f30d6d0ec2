//! The key colours that the sheets are drawn in, and what replaces them.

use fyrd_tabletop::look::{Biome, Body, Look, Mount};

use crate::color::{Color, INK, ramp, rgb, side_color, to_hex};

pub const SIDE: u32 = 0x2f6fd6;
pub const SIDE_DARK: u32 = 0x2854a4;
/// Marks that must stand out on the side's colour.
pub const TRIM: u32 = 0xf3e2b9;
pub const SKIN: u32 = 0xf0bd90;
pub const HAIR: u32 = 0x8a5a2b;
pub const STEEL: u32 = 0xc3ccd2;
pub const COAT: u32 = 0x8f5a30;
pub const MANE: u32 = 0x483130;
pub const GLOW: u32 = 0x8ff2ff;
pub const WING: u32 = 0xf2eee5;
/// The two tinctures of a unit's arms.
pub const CHARGE: u32 = 0xfff3c9;
pub const DIVISION: u32 = 0xe2b654;

/// Dyes the side's colours. With no side, cloth is undyed.
pub fn livery(side: Option<usize>, key: u32) -> u32 {
    let cloth = side.map_or(rgb(0xb9a88e), side_color);
    let of_side = |choices: [u32; 4]| choices[side.unwrap_or(0) % 4];
    match key {
        SIDE => to_hex(cloth),
        SIDE_DARK => to_hex(shaded(cloth, 0.28)),
        TRIM => of_side([0xf6ecd2, 0xf3e2b8, 0x3a2818, 0x5a3a92]),
        STEEL => of_side([STEEL, 0xb8aeb0, 0xd8b878, 0xb4b0cc]),
        GLOW => of_side([GLOW, 0xb6ff7a, 0xffb45a, 0xd9a0ff]),
        other => other,
    }
}

/// Dyes one figure. Variants differ in skin, hair and coat.
pub fn figure(look: Look, side: usize, variant: usize, key: u32) -> u32 {
    let side = side % 4;
    let choices = match (key, look.body, look.mount) {
        // From afar a figure is mostly lines, so those within its outline take the side's hue.
        (INK, ..) => [[0x14285c, 0x54120e, 0x54380c, 0x382c54][side]; 3],
        (SIDE, ..) => [[0x2c74ee, 0xe03420, 0xf8c828, 0xf0ecfc][side]; 3],
        (STEEL, Body::Orc | Body::Goblin, _) => return figure(look, side, variant, SIDE),
        (SKIN, Body::Elf, _) => [0xf8d8b8, 0xf2cba4, 0xd9a880],
        (SKIN, Body::Orc, _) => [0x6f9a58, 0x5f8c5c, 0x7c9450],
        (SKIN, Body::Goblin, _) => [0xa9c84c, 0x93bd52, 0xbcc455],
        (SKIN, Body::Skeleton, _) => [0xefe6cc; 3],
        (SKIN, Body::Zombie, _) => [0xa3b598, 0x9aa8a4, 0xb0b48c],
        (SKIN, Body::Wraith, _) => [0xc4e4ea; 3],
        (SKIN, Body::Merfolk, _) => [0x93d8cc, 0x86c8d8, 0xa4dcbc],
        (SKIN, ..) => [SKIN, 0xe4a878, 0xb98058],
        (HAIR, Body::Elf, _) => [0xf2dc8c, 0xe8e8ec, 0x3a2c30],
        (HAIR, Body::Dwarf, _) => [0xc8642a, 0x7a4a26, 0xd8d4cc],
        (HAIR, ..) => [0xc8963c, 0x74461f, 0x3a2c28],
        (COAT, _, Some(Mount::Wolf)) => [0x8c8c94, 0x6c6a74, 0x9a8c7c],
        (COAT, _, Some(Mount::Griffon)) => [0xd6a552, 0xc8944a, 0xdcb468],
        (COAT, Body::Skeleton | Body::Zombie | Body::Wraith, _) => [0x55525f; 3],
        (COAT, Body::Elf, _) => [0xece8e0, 0xd4d4d8, 0xe4d4b4],
        (COAT, ..) if side % 2 == 1 => [0x8a8890, 0x5c5660, 0xa8a4a4],
        (COAT, ..) => [COAT, 0xb07a42, 0x74462a],
        (WING, _, Some(Mount::Griffon)) => [0xc9a070, 0xb88c5c, 0xd8b484],
        _ => return livery(Some(side), key),
    };
    choices[variant]
}

/// Turns greens to the biome's foliage and leaves bark and stone alone.
pub fn foliage(biome: Biome, key: u32) -> u32 {
    let color = rgb(key);
    if color.y <= color.x {
        return key;
    }
    let light = ramp(70.0, 150.0, color.y);
    to_hex(match biome {
        Biome::Grassland | Biome::Coast => color,
        Biome::Autumn => color.lerp(rgb(0x8a7a2c), 0.3 * light),
        Biome::Snow => {
            color.lerp(rgb(0x2c4a4c), 0.4).lerp(rgb(0xf2f7fc), ramp(92.0, 128.0, color.y))
        }
        Biome::Desert => color.lerp(rgb(0xa8a45c), 0.15 + 0.3 * light),
    })
}

/// Turns an autumn oak's golds to reds.
pub fn russet(key: u32) -> u32 {
    to_hex(rgb(key) * Color::new(1.04, 0.66, 0.8))
}

pub fn sunlit(color: Color) -> Color {
    color.lerp(rgb(0xfff6d7), 0.3)
}

pub fn shaded(color: Color, amount: f32) -> Color {
    color.lerp(rgb(0x1a1530), amount)
}
