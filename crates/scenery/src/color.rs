//! Colours as vectors of sRGB channels from 0 to 255, so that they mix with `lerp`.

use glam::Vec3A;

/// Blue, red, gold and white.
pub const SIDE_COLORS: [[u8; 3]; 4] =
    [[0x2f, 0x6f, 0xd6], [0xc9, 0x3a, 0x26], [0xf2, 0xc2, 0x30], [0xe6, 0xe0, 0xf4]];

/// The flat colour that the ground fades to at its edges.
pub const BACKDROP: [u8; 3] = [0x1e, 0x33, 0x22];

pub(crate) type Color = Vec3A;

pub(crate) const INK: u32 = 0x221812;

pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    from_bytes([r, g, b])
}

pub(crate) const fn from_bytes([r, g, b]: [u8; 3]) -> Color {
    Color::new(r as f32, g as f32, b as f32)
}

#[inline]
pub(crate) fn to_bytes(color: Color) -> [u8; 3] {
    // Adding 2^23 rounds into a float's lowest bits, which is far cheaper than three casts.
    let bits = color.max(Color::ZERO).min(Color::splat(255.0)) + 8_388_608.0;
    [bits.x.to_bits() as u8, bits.y.to_bits() as u8, bits.z.to_bits() as u8]
}

pub(crate) fn to_hex(color: Color) -> u32 {
    let [r, g, b] = to_bytes(color);
    u32::from_be_bytes([0, r, g, b])
}

pub(crate) fn side_color(side: usize) -> Color {
    from_bytes(SIDE_COLORS[side % SIDE_COLORS.len()])
}

/// Eases from 0 at `from` to 1 at `to`, which may lie on either side of it.
#[inline]
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
