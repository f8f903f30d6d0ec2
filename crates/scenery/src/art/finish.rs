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
    pub const FIGURE: Finish = Finish { outline: 0.6, shadow: Some(Vec2::new(0.24, 0.17)) };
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

        let (mut min, mut max) = (origin.as_ivec2().clamp(IVec2::ONE, size - 2), IVec2::ONE);
        max = max.max(min);
        for (i, pixel) in paint.iter_mut().enumerate() {
            if ink[i] | shadow[i] != 0 {
                *pixel = layer(*pixel, ink[i], shadow[i]);
                let at = IVec2::new((i % width) as i32, (i / width) as i32);
                (min, max) = (min.min(at), max.max(at));
            } else {
                let [r, g, b] = to_bytes(rgb(if self.outline > 0.0 { INK } else { 0x8c8a84 }));
                *pixel = [r, g, b, 0];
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
    [r, g, b, ((solid + shadow) * 255.0).round() as u8]
}

/// Grows a mask by `radius` pixels. The mask must have that much clear border.
fn dilate(mask: &[u8], width: usize, radius: f32) -> Vec<u8> {
    let mut grown = mask.to_vec();
    let reach = radius.ceil() as isize;
    for dy in -reach..=reach {
        for dx in -reach..=reach {
            let cover = (radius + 1.0 - (dx as f32).hypot(dy as f32)).clamp(0.0, 1.0);
            let cover = (cover * 256.0) as u16;
            let shift = dy * width as isize + dx;
            let from = &mask[shift.max(0) as usize..];
            for (out, &alpha) in grown[(-shift).max(0) as usize..].iter_mut().zip(from) {
                *out = (*out).max(((u16::from(alpha) * cover) >> 8) as u8);
            }
        }
    }
    grown
}

/// Lays the silhouette on the ground, away from a sun in the upper left, and softens it.
fn cast_shadow(mask: &[u8], width: usize, ground: f32, cast: Vec2, density: f32) -> Vec<u8> {
    let mut shadow = vec![0u8; mask.len()];
    for (y, row) in mask.chunks(width).enumerate() {
        let height = (ground - y as f32).max(0.0);
        let onto =
            (y as f32 - 2.0 * density).max(ground + height * cast.y - 2.2 * density) as usize;
        if let Some(target) = shadow.chunks_mut(width).nth(onto) {
            for (out, &alpha) in target.iter_mut().skip((height * cast.x) as usize).zip(row) {
                *out = (*out).max(alpha);
            }
        }
    }
    for step in [1, width].repeat((density * density) as usize + 1) {
        let sharp = shadow.clone();
        let taps = sharp.iter().zip(&sharp[step..]).zip(&sharp[2 * step..]);
        for (out, ((&a, &b), &c)) in shadow[step..].iter_mut().zip(taps) {
            *out = ((u16::from(a) + u16::from(b) + u16::from(c)) / 3) as u8;
        }
    }
    shadow
}
