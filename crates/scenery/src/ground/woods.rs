//! The woods that frame the field, and their fade into the backdrop.

use glam::{Vec2, vec2};
use rand::RngExt;

use super::grid::STEP;
use super::survey::Survey;
use super::{Placed, Rng};
use crate::color::{BACKDROP, ramp};
use crate::{Prop, Tree};

/// How far from the field the woods are lost in the dark.
const DUSK: f32 = 620.0;

/// Points over a box, about `spacing` apart, in no visible pattern.
pub fn scatter((min, max): (Vec2, Vec2), spacing: Vec2, rng: &mut Rng) -> Vec<Vec2> {
    let count = ((max - min) / spacing).as_usizevec2() + 1;
    let point = |i: usize| {
        let (column, row) = ((i % count.x) as f32, i / count.x);
        let jitter = vec2(rng.random_range(-0.33..0.33), rng.random_range(-0.33..0.33));
        min + (vec2(column + (row % 2) as f32 / 2.0, row as f32) + jitter) * spacing
    };
    (0..count.x * count.y).map(point).collect()
}

/// A tree of the kind that grows there. Kinds gather in stands.
pub fn tree(survey: &Survey, at: Vec2, rng: &mut Rng) -> Prop {
    let kinds = survey.palette.trees;
    let pick = 0.5 + 0.42 * survey.noise(at, 900.0) + rng.random_range(-0.24..0.24);
    let kind: Tree = kinds[((pick * kinds.len() as f32) as usize).min(kinds.len() - 1)];
    Prop::Tree(kind, survey.landscape.biome)
}

/// Everything that grows outside the zones. No crown hides any part of the field.
pub fn plant(survey: &Survey) -> Vec<Placed> {
    let (frame, biome, mut rng) = (survey.frame, survey.landscape.biome, survey.landscape.rng(0));
    let corners = (frame.world(frame.size() * Vec2::Y), frame.world(frame.size() * Vec2::X));
    let mut planted = Vec::new();
    for at in scatter(corners, vec2(46.0, 31.0), &mut rng) {
        let outside = -survey.inside.at(at);
        if !(14.0..DUSK).contains(&outside) || survey.water(at) > -16.0 || survey.road(at) < 2.6 {
            continue;
        }
        let clearance = outside.min(-survey.inside.at(at + vec2(0.0, 62.0)));
        let luck: f32 = rng.random();
        if clearance > 42.0 + 26.0 * survey.noise(at, 210.0) && luck < survey.palette.cover {
            let scale = [0.9, 1.1, 1.3][rng.random_range(0..3)];
            planted.push(Placed::new(tree(survey, at, &mut rng), at, scale));
        } else if outside > 22.0 && rng.random_bool(0.5) {
            let prop = if luck < 0.75 { Prop::Bush(biome) } else { Prop::Rocks(biome) };
            planted.push(Placed::new(prop, at, [0.7, 1.0][rng.random_range(0..2)]));
        }
    }
    planted
}

/// Darkens rows of the picture, from row `top`, with their distance from the field.
pub fn fade(survey: &Survey, pixels: &mut [u8], top: usize) {
    let frame = survey.frame;
    for (y, row) in (top..).zip(pixels.as_chunks_mut::<4>().0.chunks_mut(frame.width)) {
        for (column, run) in row.chunks_mut(STEP).enumerate() {
            let outside = -survey.inside.nodes[y / STEP * survey.inside.columns + column];
            if outside < 20.0 {
                continue;
            }
            let edge =
                (column * STEP).min(frame.width - column * STEP).min(y).min(frame.height - y);
            let light = ramp(DUSK, 20.0, outside) * ramp(6.0, 100.0, edge as f32);
            let light = (light * 256.0) as u16;
            for pixel in run {
                for (channel, dark) in pixel.iter_mut().zip(BACKDROP) {
                    *channel = ((u16::from(*channel) * light + u16::from(dark) * (256 - light))
                        >> 8) as u8;
                }
            }
        }
    }
}
