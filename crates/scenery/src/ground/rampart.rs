//! A zone's wall, as a row of props.

use std::f32::consts::PI;

use glam::Vec2;

use super::Placed;
use crate::field::rings::ZONES_PER_SIDE;
use crate::{Field, Prop};

const BLOCK: f32 = Prop::WALL_LENGTH;
/// The most blocks between two towers.
const CURTAIN: usize = 12;

/// A low stone rampart across the zone, facing the field's centre. `standing` is its share of
/// hit points: breaches open as that falls, and at 0 it is all rubble.
pub fn wall(field: &Field, zone: usize, standing: f32) -> Vec<Placed> {
    let radius = field.rings.wall_radius(zone);
    let on_arc =
        |angle: f32| field.rings.world(zone / ZONES_PER_SIDE, Vec2::from_angle(angle) * radius);
    // Every zone of a band walks the same arc, so that neighbouring walls meet.
    let (mut line, mut angle) = (Vec::new(), -1.9);
    while angle < 1.9 {
        let tangent = (on_arc(angle + 0.01) - on_arc(angle - 0.01)) / 0.02;
        if field.zone_at(on_arc(angle)) == Some(zone) {
            let heading = (tangent.to_angle() / Prop::WALL_TURN)
                .round()
                .rem_euclid((PI / Prop::WALL_TURN).round());
            line.push((on_arc(angle), heading as u8));
        }
        angle += BLOCK / tangent.length();
    }
    let span = line.len().saturating_sub(1).max(1);
    let curtains = span.div_ceil(CURTAIN);
    let piece = |(i, (at, heading)): (usize, (Vec2, u8))| {
        let tower = (0..=curtains).any(|k| k * span / curtains == i);
        // The share of hit points at which this block falls; neighbours fall together.
        let along = i as f32 + zone as f32 * 7.0;
        let falls = 0.38 + 0.24 * (along * 0.7).sin() + 0.12 * (along * 1.9).sin();
        let (prop, scale) = match standing {
            share if tower && share > falls * 0.4 => (Prop::WallTower, 1.2),
            share if share > falls => (Prop::Wall { heading, broken: share < falls + 0.2 }, 1.0),
            _ => (Prop::Rubble, 1.15 + 0.3 * (along * 2.3).sin()),
        };
        Placed { prop, at, scale, flip: prop == Prop::Rubble && i % 2 == 1 }
    };
    line.into_iter().enumerate().map(piece).collect()
}

/// The foot of each block and tower of the zone's wall, in order along it.
pub fn wall_spots(field: &Field, zone: usize) -> Vec<Vec2> {
    wall(field, zone, 1.0).into_iter().map(|piece| piece.at).collect()
}
