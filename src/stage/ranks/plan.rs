//! Where a troop's soldiers, engines, boats and banner stand within its slot.

use bevy::prelude::*;
use fyrd_scenery::formation;

use super::{Post, Stance, Troop, scatter};

/// The places of a troop's parts, from its slot's centre.
pub struct Plan {
    /// With whether each is in the front rank.
    pub soldiers: Vec<(Vec2, bool)>,
    pub engines: Vec<Vec2>,
    pub boats: Vec<Vec2>,
    pub banner: Vec2,
    pub scale: f32,
}

pub fn plan(troop: &Troop, post: &Post) -> Plan {
    let block = formation(troop.look, troop.figures, &post.slot, troop.seed);
    let mut soldiers: Vec<_> = block.spots.iter().map(|spot| (spot.at, spot.front_rank)).collect();
    let half = post.slot.size / 2.0 * Vec2::new(post.slot.facing, 1.0);
    let rows = [-0.75, 0.55].into_iter().take(troop.engines);
    let engines: Vec<_> = rows.map(|y| half * Vec2::new(0.45, y)).collect();
    if !engines.is_empty() && soldiers.len() > 1 {
        soldiers.iter_mut().for_each(|(at, _)| at.x = at.x * 0.5 - half.x * 0.55);
        soldiers = soldiers.into_iter().step_by(2).collect();
    }
    let mut boats = Vec::new();
    if post.afloat {
        let berths = [(0.55, 0.7), (0.4, -0.8), (-0.6, 0.45), (-0.7, -1.0)];
        boats = berths.map(|berth| half * Vec2::from(berth)).to_vec();
        let seats = [(13.0, 6.0), (-2.0, 10.0), (-15.0, 6.0)].map(Vec2::from);
        let crews =
            boats.iter().flat_map(|&boat| seats.map(|seat| (boat + seat * block.scale, true)));
        soldiers = crews.take(troop.figures).collect();
    }
    soldiers.truncate((soldiers.len() as f32 * post.share).ceil().max(1.0) as usize);
    boats.truncate(soldiers.len().div_ceil(3));
    if post.stance == Stance::Scattered && !post.afloat {
        for (index, (at, _)) in soldiers.iter_mut().enumerate() {
            *at = Vec2::new(scatter(troop.seed, 2 * index), scatter(troop.seed, 2 * index + 1))
                * half;
        }
    }
    // The banner keeps among those who are left.
    let nearest = soldiers.iter().map(|&(at, _)| at).min_by(|a, b| {
        a.distance_squared(block.banner).total_cmp(&b.distance_squared(block.banner))
    });
    let banner = nearest.unwrap_or_default() + Vec2::new(-9.0 * post.slot.facing, 2.0);
    Plan { soldiers, engines, boats, banner, scale: block.scale }
}
