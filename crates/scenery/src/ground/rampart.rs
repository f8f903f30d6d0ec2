//! A zone's wall, as a row of props.

use glam::Vec2;

use super::Placed;
use crate::field::rings::{Rings, ZONES_PER_SIDE};
use crate::{Field, Prop};

/// The distance between the blocks of a wall.
const BLOCK: f32 = 11.0;
/// About how many blocks stand between two towers.
const CURTAIN: usize = 19;

/// A low stone rampart across the zone, facing the field's centre. `standing` is its share of
/// hit points: breaches open as that falls, and at 0 it is all rubble.
pub fn wall(field: &Field, zone: usize, standing: f32) -> Vec<Placed> {
    let radius = Rings::wall_radius(zone);
    let blocks = (1.9 * radius / BLOCK) as i32;
    let line: Vec<_> = (-blocks..=blocks)
        .map(|i| {
            field
                .rings
                .world(zone / ZONES_PER_SIDE, Vec2::from_angle(i as f32 * BLOCK / radius) * radius)
        })
        .filter(|&at| field.zone_at(at) == Some(zone))
        .collect();
    let span = line.len().saturating_sub(3).max(1);
    let curtains = span.div_ceil(CURTAIN);
    let piece = |(i, &at): (usize, &Vec2)| {
        let tower = (0..=curtains).any(|k| 1 + k * span / curtains == i);
        // The share of hit points at which this block falls; neighbours fall together.
        let along = i as f32 + zone as f32 * 7.0;
        let falls = 0.36 + 0.22 * (along * 0.37).sin() + 0.12 * (along * 0.93).sin();
        let prop = match standing {
            share if tower && share > falls * 0.4 => Prop::WallTower,
            share if share > falls + 0.2 && i % 2 == 0 => Prop::WallMerlon,
            share if share > falls + 0.2 => Prop::Wall,
            share if share > falls => Prop::WallBroken,
            _ => Prop::Rubble,
        };
        let rubble = prop == Prop::Rubble;
        let strewn = if rubble { Vec2::X * 4.0 * (along * 2.3).sin() } else { Vec2::ZERO };
        Placed { prop, at: at + strewn, scale: 1.0, flip: rubble && i % 2 == 1 }
    };
    let mut pieces: Vec<_> = line.iter().enumerate().map(piece).collect();
    // A tower is wider than a block, and takes the place of those beside it.
    let towers: Vec<_> =
        pieces.iter().filter(|piece| piece.prop == Prop::WallTower).map(|piece| piece.at).collect();
    pieces.retain(|piece| {
        piece.prop == Prop::WallTower
            || towers.iter().all(|tower| tower.distance(piece.at) > 1.4 * BLOCK)
    });
    pieces
}
