//! Gives a raster its outline and shadow, and crops it.

use glam::{IVec2, Vec2};

use super::drawing::Raster;
use crate::color::{Color, INK, rgb, to_bytes};
use crate::picture::Picture;

const SHADOW_OPACITY: f32 = 0.4;
const SHADOW_COLOR: Color = rgb(0x16201c);

#[derive(Clone, Copy)]
pub struct Finish {
    /// The width of the ink round the silhouette, in world units.
    pub outline: f32,
    /// How far the shadow reaches right and down per unit of height, if there is one.
    pub shadow: Option<Vec2>,
}

impl Finish {
    /// Figures are mirrored to face left, so their shadows lean little.
    pub const FIGURE: Finish = Finish { outline: 0.9, shadow: Some(Vec2::new(0.24, 0.17)) };
    pub const STANDING: Finish = Finish { outline: 0.6, shadow: Some(Vec2::new(0.55, 0.26)) };
    pub const OUTLINED: Finish = Finish { outline: 0.5, shadow: None };
    pub const BARE: Finish = Finish { outline: 0.0, shadow: None };

    pub fn apply(self, raster: &Raster, density: f32) -> Picture {
        let source = IVec2::new(raster.pixmap.width() as i32, raster.pixmap.height() as i32);
        let pad = (3.0 * density) as i32 + 2;
        let origin = raster.origin + pad as f32;
        let cast = self.shadow.unwrap_or_default();
        let size = source + 2 * pad + (cast * raster.origin.y.max(0.0)).as_ivec2();
        let width = size.x as usize;

        let mut paint = vec![[0u8; 4]; width * size.y as usize];
        let rows = raster.pixmap.data().as_chunks::<4>().0.chunks(source.x as usize);
        for (y, row) in rows.enumerate() {
            paint[(y + pad as usize) * width + pad as usize..][..row.len()].copy_from_slice(row);
        }
        let alpha: Vec<u8> = paint.iter().map(|pixel| pixel[3]).collect();
        let ink = dilate(&alpha, width, self.outline * density);
        let shadow = match self.shadow {
            Some(cast) => cast_shadow(&ink, width, origin.y, cast, density),
            None => vec![0; ink.len()],
        };

        let feet = origin.as_ivec2().clamp(IVec2::ONE, size - 2);
        let (mut min, mut max) = (feet, feet);
        let fringe = to_bytes(rgb(if self.outline > 0.0 { INK } else { 0x8c8a84 }));
        let masks = ink.chunks(width).zip(shadow.chunks(width));
        for (y, (row, (ink, shadow))) in (0..).zip(paint.chunks_mut(width).zip(masks)) {
            let (mut left, mut right) = (i32::MAX, -1);
            for x in 0..width {
                if ink[x] | shadow[x] == 0 {
                    row[x] = [fringe[0], fringe[1], fringe[2], 0];
                } else {
                    row[x] = layer(row[x], ink[x], shadow[x]);
                    (left, right) = (left.min(x as i32), x as i32);
                }
            }
            if right >= 0 {
                (min, max) = (min.min(IVec2::new(left, y)), max.max(IVec2::new(right, y)));
            }
        }
        let (min, max) = ((min - 1).max(IVec2::ZERO), (max + 1).min(size - 1));
        let rows = paint.chunks(width).take(max.y as usize + 1).skip(min.y as usize);
        let rows: Vec<_> =
            rows.map(|row| row[min.x as usize..=max.x as usize].as_flattened()).collect();
        Picture {
            width: (max.x - min.x + 1) as u32,
            height: (max.y - min.y + 1) as u32,
            rgba: rows.concat(),
            origin: origin - min.as_vec2(),
            density,
        }
    }
}

/// Lays premultiplied paint over ink over shadow, giving straight alpha.
fn layer(paint: [u8; 4], ink: u8, shadow: u8) -> [u8; 4] {
    if paint[3] == 255 {
        return paint;
    }
    let solid = f32::from(ink) / 255.0;
    let shadow = f32::from(shadow) / 255.0 * SHADOW_OPACITY * (1.0 - solid);
    let color = Color::new(paint[0].into(), paint[1].into(), paint[2].into())
        + rgb(INK) * (solid - f32::from(paint[3]) / 255.0)
        + SHADOW_COLOR * shadow;
    let [r, g, b] = to_bytes(color / (solid + shadow));
    [r, g, b, ((solid + shadow) * 255.0 + 0.5) as u8]
}

/// Grows a mask by `radius` pixels. The mask must have that much clear border.
fn dilate(mask: &[u8], width: usize, radius: f32) -> Vec<u8> {
    let mut grown = mask.to_vec();
    let reach = radius.ceil() as isize;
    for dy in -reach..=reach {
        for dx in -reach..=reach {
            let cover = (radius + 1.0 - (dx as f32).hypot(dy as f32)).clamp(0.0, 1.0);
            let cover = (cover * 256.0) as u16;
            if cover == 0 {
                continue;
            }
            let shift = dy * width as isize + dx;
            let from = &mask[shift.max(0) as usize..];
            overlay(&mut grown[(-shift).max(0) as usize..], from, cover);
        }
    }
    grown
}

/// Raises each of `onto` to at least `share` 256ths of its match in `from`.
///
/// The arithmetic here and in [`blur`] cannot overflow. It wraps so that it is vectorised even in
/// builds that check.
fn overlay(onto: &mut [u8], from: &[u8], share: u16) {
    let length = onto.len().min(from.len());
    let (onto, from) = (&mut onto[..length], &from[..length]);
    for i in 0..length {
        let alpha = (u16::from(from[i]).wrapping_mul(share) >> 8) as u8;
        onto[i] = if alpha > onto[i] { alpha } else { onto[i] };
    }
}

/// Averages each value with those `step` before and after it.
fn blur(mask: &mut [u8], step: usize) {
    let (sharp, length) = (mask.to_vec(), mask.len() - 2 * step);
    let [a, b, c] = [0, step, 2 * step].map(|start| &sharp[start..][..length]);
    let soft = &mut mask[step..][..length];
    for i in 0..length {
        soft[i] = (u16::from(a[i]).wrapping_add(b[i].into()).wrapping_add(c[i].into()) / 3) as u8;
    }
}

/// Lays the silhouette on the ground, away from a sun in the upper left, and softens it.
fn cast_shadow(mask: &[u8], width: usize, ground: f32, cast: Vec2, density: f32) -> Vec<u8> {
    let mut shadow = vec![0u8; mask.len()];
    let highest = ground - 2.2 * density;
    for (y, row) in mask.chunks(width).enumerate() {
        let height = (ground - y as f32).max(0.0);
        let onto = (y as f32 - 2.0 * density).max(highest + height * cast.y) as usize;
        if let Some(target) = shadow.chunks_mut(width).nth(onto) {
            overlay(&mut target[(height * cast.x) as usize..], row, 256);
        }
    }
    let passes = (density * density) as usize + 1;
    let unlit = &mut shadow[(highest as usize).saturating_sub(passes + 1) * width..];
    [1, width].repeat(passes).into_iter().for_each(|step| blur(unlit, step));
    shadow
}
