//! The hex grid and the zones' borders.

use glam::Vec2;

use super::survey::Survey;
use crate::color::{Color, INK, from_bytes, rgb, side_color, to_bytes};
use crate::field::rings::ZONES_PER_SIDE;

/// Lines of one style, in pixels. Where they meet they do not darken each other.
struct Layer {
    lines: Vec<[Vec2; 2]>,
    color: Color,
    width: f32,
    opacity: f32,
}

pub struct Markings(Vec<Layer>);

impl Markings {
    pub fn new(survey: &Survey) -> Markings {
        let field = survey.field;
        let corners = field.hex_corners();
        let hexes = (0..field.zone_count()).flat_map(|zone| field.hexes(zone));
        let grid =
            hexes.flat_map(|&hex| (0..3).map(move |i| [hex + corners[i], hex + corners[i + 1]]));

        let (mut columns, mut rim, mut casing) = (Vec::new(), Vec::new(), Vec::new());
        let mut bands = vec![Vec::new(); field.sides()];
        for zone in 0..field.zone_count() {
            let side = zone / ZONES_PER_SIDE;
            for (edge, beyond) in field.borders(zone) {
                match beyond {
                    None => rim.push(edge),
                    // Each side of a frontier is drawn in its own colour.
                    Some(other) if other / ZONES_PER_SIDE != side => {
                        let normal = (edge[1] - edge[0]).perp().normalize();
                        let inward =
                            field.zone_at(edge[0].midpoint(edge[1]) + normal * 4.0) == Some(zone);
                        let edge = edge.map(|end| end + normal * if inward { 2.6 } else { -2.6 });
                        bands[side].push(edge);
                        casing.push(edge);
                    }
                    Some(other) if other < zone => {}
                    Some(other) if other % ZONES_PER_SIDE / 3 == zone % ZONES_PER_SIDE / 3 => {
                        columns.push(edge)
                    }
                    Some(_) => {
                        bands[side].push(edge);
                        casing.push(edge);
                    }
                }
            }
        }

        let layer = |lines: &[[Vec2; 2]], color, width, opacity| Layer {
            lines: lines.iter().map(|line| line.map(|end| survey.frame.pixel(end))).collect(),
            color,
            width,
            opacity,
        };
        let (ink, chalk) = (rgb(INK), rgb(0xfbf4dc));
        let mut layers = vec![
            layer(&grid.collect::<Vec<_>>(), survey.palette.shade, 1.1, 0.2),
            layer(&rim, ink, 2.6, 0.36),
            layer(&columns, survey.palette.border[1], 6.4, 0.5),
            layer(&columns, survey.palette.border[0], 3.0, 0.9),
            layer(&casing, ink, 7.4, 0.55),
        ];
        for (side, lines) in bands.iter().enumerate() {
            layers.push(layer(lines, side_color(side).lerp(chalk, 0.1), 4.6, 1.0));
            // White takes its heraldry's violet, or it would pass for a column's border.
            let thread = if side == 3 { rgb(0x5a3a92) } else { side_color(side).lerp(chalk, 0.65) };
            layers.push(layer(lines, thread, 1.4, 0.9));
        }
        Markings(layers)
    }

    /// Draws on rows that are `width` wide, the first of which is row `top` of the picture.
    pub fn paint(&self, pixels: &mut [u8], width: usize, top: usize) {
        let pixels = pixels.as_chunks_mut::<4>().0;
        let size = Vec2::new(width as f32, (pixels.len() / width) as f32);
        let (mut cover, mut touched) = (vec![0u8; pixels.len()], Vec::new());
        for layer in &self.0 {
            let reach = layer.width / 2.0 + 0.5;
            for line in &layer.lines {
                let [from, to] = line.map(|end| end - Vec2::new(0.5, top as f32 + 0.5));
                let min = (from.min(to) - reach + 1.0).max(Vec2::ZERO).as_usizevec2();
                let max = (from.max(to) + reach + 1.0).min(size).as_usizevec2();
                let along = (to - from) / from.distance_squared(to);
                for y in min.y..max.y {
                    for x in min.x..max.x {
                        let offset = Vec2::new(x as f32, y as f32) - from;
                        let gap = offset
                            .distance_squared((to - from) * offset.dot(along).clamp(0.0, 1.0));
                        if gap < reach * reach {
                            let i = y * width + x;
                            cover[i] = cover[i].max(((reach - gap.sqrt()) * 255.0) as u8);
                            touched.push(i);
                        }
                    }
                }
            }
            for i in touched.drain(..) {
                let strength = f32::from(std::mem::take(&mut cover[i])) / 255.0 * layer.opacity;
                let [r, g, b, _] = pixels[i];
                pixels[i][..3]
                    .copy_from_slice(&to_bytes(from_bytes([r, g, b]).lerp(layer.color, strength)));
            }
        }
    }
}
