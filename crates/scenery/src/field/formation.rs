//! Stands a unit's figures in ranks within its slot.

use fyrd_tabletop::look::{Body, Look};
use glam::{Vec2, vec2};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Slot;
use crate::color::ramp;

#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    /// Front rank first.
    pub spots: Vec<Spot>,
    /// Below 1 where a tight slot needs smaller figures, and up to 1.15 in a roomy one.
    pub scale: f32,
    /// The foot of the banner, from the slot's centre.
    pub banner: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The feet, from the slot's centre, with its facing applied.
    pub at: Vec2,
    pub front_rank: bool,
    pub variant: u8,
}

/// The distance between ranks, and between neighbours in a rank.
fn spacing(look: Look) -> Vec2 {
    let body = match look.body {
        Body::Giant => 1.75,
        Body::Goblin if look.mount.is_none() => 0.86,
        _ => 1.0,
    };
    body * match (look.mount, look.wings) {
        (Some(_), _) => vec2(44.0, 29.0),
        (None, true) => vec2(34.0, 25.0),
        (None, false) => vec2(26.5, 22.0),
    }
}

/// Up to `wanted` figures, as many as the slot holds, and at least one.
pub fn formation(look: Look, wanted: usize, slot: &Slot, seed: u64) -> Formation {
    let scale = ((slot.size + vec2(30.0, 40.0)) / vec2(84.0, 76.0)).min_element().clamp(0.4, 1.0);
    let scale = scale + 0.15 * ramp(96.0, 136.0, slot.size.x).min(ramp(52.0, 80.0, slot.size.y));
    let step = spacing(look) * scale;
    // Long figures keep back from the slot's ends, so that their bodies stay out of the next one.
    let room = (slot.size - vec2((step.x - 25.0 * scale).max(0.0) * 0.6, 0.0)).max(Vec2::ZERO);
    let stagger = (step.x * 0.42).min(room.x);
    let most = (vec2(room.x - stagger * 0.8, room.y) / step).as_usizevec2() + 1;
    let count = wanted.clamp(1, most.x * most.y);
    let abreast =
        ((count as f32).sqrt().ceil() as usize).max(count.div_ceil(most.x)).min(most.y).min(count);
    let ranks = count.div_ceil(abreast);

    let stagger = if abreast > 1 { stagger } else { 0.0 };
    let between = ((room.x - stagger) / (ranks - 1).max(1) as f32).min(step.x * 1.25);
    let apart = (room.y / (abreast - 1).max(1) as f32).min(step.y * 1.25);
    let length = between * (ranks - 1) as f32 + stagger;
    // A short block steps forward, to stay in reach of a foe.
    let front = (length / 2.0 + 12.0).min(room.x / 2.0);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let half = slot.size.max(Vec2::ZERO) / 2.0;
    let place = |at: Vec2| at.clamp(-half, half) * vec2(slot.facing, 1.0);
    let spots = (0..count).map(|i| {
        let rank = i / abreast;
        let row = i % abreast + (abreast - (count - rank * abreast).min(abreast)) / 2;
        let x = front - rank as f32 * between - (row % 2) as f32 * stagger;
        let y = (row as f32 - (abreast - 1) as f32 / 2.0) * apart;
        let jitter = vec2(rng.random_range(-2.0..2.0), rng.random_range(-1.6..1.6)) * scale;
        Spot {
            at: place(vec2(x, y) + jitter),
            front_rank: rank == 0,
            variant: rng.random_range(0..3),
        }
    });
    let back = if count == 1 { 18.0 } else { length * 0.66 };
    let banner = place(vec2(front - back, (abreast - 1) as f32 * apart / 2.0 - 6.0));
    Formation { spots: spots.collect(), scale, banner }
}
