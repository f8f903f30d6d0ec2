//! Banners: a side's own, and the arms generated for each of its units.

use glam::{Vec2, vec2};

use super::drawing::{Drawing, scaled, turned};
use super::{dye, part::Part, part::Part::*};

const OR: u32 = 0xf8d04c;
const ARGENT: u32 = 0xfdf8ec;
const SABLE: u32 = 0x2a2024;
const VERT: u32 = 0x1c6a3c;
const PURPURE: u32 = 0x5a2f92;

/// The rule of tincture: metals go on blue and red, and colours on gold and white.
const TINCTURES: [[u32; 2]; 4] = [[OR, ARGENT], [ARGENT, OR], [SABLE, VERT], [PURPURE, SABLE]];

/// The lengths of these lists share no factor, so the next device differs in both.
const DIVISIONS: [Part; 7] = [PerFly, Flanks, Chequy, PerBend, Indented, Tierce, Barry];
const CHARGES: [Part; 15] = [
    Eagle, Cross, Stag, Key, Heart, Swords, Lily, Boar, Wheel, Fish, Hammer, Star, Chalice,
    Horseshoe, Raven,
];

pub fn mark(side: usize) -> Part {
    [MarkSun, MarkTower, MarkCrown, MarkMoon][side % 4]
}

/// Draws the arms of `device` on the side's shape of banner, or with none the side's own mark.
pub fn draw(drawing: &mut Drawing, side: usize, device: Option<u32>) {
    let cloth = [Swallowtail, Gonfalon, Pennant, Tongue][side % 4];
    let (division, charge) = match device.map(|device| device as usize) {
        Some(device) => (DIVISIONS[device % DIVISIONS.len()], CHARGES[device % CHARGES.len()]),
        None => (Piping, mark(side)),
    };
    // Cloths are drawn flying to the right, their hoist 16 from the charge at their origin.
    let hangs = matches!(cloth, Gonfalon | Tongue);
    let (centre, turn) = if hangs { (vec2(0.0, -69.0), 90.0) } else { (vec2(20.0, -74.0), 0.0) };
    drawing.part(Pole);
    drawing.group(turned(centre, 0.0) * scaled(1.2), |drawing| {
        drawing.group(turned(Vec2::ZERO, turn), |drawing| {
            drawing.part(cloth);
            drawing.clipped(cloth, |drawing| {
                drawing.part(division);
                drawing.part(Folds);
            });
        });
        drawing.place(charge, scaled(if device.is_some() { 1.0 } else { 1.15 }));
    });
    if hangs {
        drawing.part(Crossbar);
    }
}

pub fn dye(side: usize, device: u32, key: u32) -> u32 {
    let tincture = |pick: u32| TINCTURES[side % 4][pick as usize % 2];
    match key {
        dye::CHARGE => tincture(device),
        dye::DIVISION => tincture(device / 2),
        _ => dye::livery(Some(side), key),
    }
}
