//! Paints the bare ground. Soft colour is mixed on the coarse grid; edges are cut per pixel.

use fyrd_tabletop::look::Terrain;
use glam::{Vec2, Vec4, vec2};
use rand::RngExt;

use super::grid::{FAR, Grid, STEP};
use super::survey::Survey;
use crate::color::{Color, from_bytes, ramp, rgb, side_color, to_bytes};
use crate::field::rings::{CAMP, ZONES_PER_SIDE};

/// The heights at which a hill steps up, and the pixels that each step rises.
const TERRACES: [f32; 3] = [16.0, 48.0, 78.0];
const RISE: f32 = 19.0;

#[derive(Clone, Copy)]
struct Texel {
    color: Color,
    /// Water's distance from the shore, the road's from its middle, the height of a hill, and a
    /// ripple of fine noise.
    shape: Vec4,
    water: Color,
}

impl Texel {
    fn lerp(self, other: Texel, t: f32) -> Texel {
        Texel {
            color: self.color.lerp(other.color, t),
            shape: self.shape.lerp(other.shape, t),
            water: self.water.lerp(other.water, t),
        }
    }
}

pub struct Texels<'a> {
    survey: &'a Survey<'a>,
    grid: Grid<Texel>,
}

/// White noise from -1 to 1.
fn grain(x: usize, y: usize) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) as i32 as f32 / i32::MAX as f32
}

impl<'a> Texels<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Texels { survey, grid: Grid::new(survey.frame, |node, at| texel(survey, node, at)) }
    }

    /// Fills the rows of `pixels`, the first of which is row `top` of the picture.
    pub fn paint(&self, pixels: &mut [u8], top: usize) {
        let (width, columns) = (self.survey.frame.width, self.grid.columns);
        let pixels = pixels.as_chunks_mut::<4>().0;
        for (y, row) in (top..).zip(pixels.chunks_mut(width)) {
            let (above, below) = self.grid.nodes[y / STEP * columns..].split_at(columns);
            let down = (y % STEP) as f32 / STEP as f32;
            let mut left = above[0].lerp(below[0], down);
            for (column, run) in row.chunks_mut(STEP).enumerate() {
                let right = above[column + 1].lerp(below[column + 1], down);
                let plain = left.shape.x < -24.0 && left.shape.y > 2.4 && left.shape.z < -30.0;
                // Trees hide the floor of the deep woods.
                if plain && self.survey.inside.nodes[y / STEP * columns + column] < -130.0 {
                    let [r, g, b] = to_bytes(left.color);
                    run.fill([r, g, b, 255]);
                    left = right;
                    continue;
                }
                for (i, pixel) in run.iter_mut().enumerate() {
                    let (x, across) = (column * STEP + i, i as f32 / STEP as f32);
                    let color = if plain {
                        left.color.lerp(right.color, across) * (1.0 + 0.03 * grain(x, y))
                    } else {
                        self.shade(left.lerp(right, across), x, y)
                    };
                    let [r, g, b] = to_bytes(color);
                    *pixel = [r, g, b, 255];
                }
                left = right;
            }
        }
        self.sow(pixels, top);
    }

    fn shade(&self, texel: Texel, x: usize, y: usize) -> Color {
        let palette = &self.survey.palette;
        let [water, road, hill, ripple] = texel.shape.to_array();
        let (mut color, speck) = (texel.color, grain(x, y));
        if hill > -30.0 {
            color = self.terrace(color, x, y, ripple);
        }
        if road < 2.0 {
            let edge = road + 0.16 * ripple + 0.07 * speck;
            let rut = 1.0 - 0.1 * ramp(0.2, 0.0, (road - 0.42).abs());
            color = color.lerp(palette.mud, 0.45 * ramp(1.7, 0.9, edge));
            color = color.lerp(palette.road * (rut + 0.03 * ripple), 0.88 * ramp(1.05, 0.8, edge));
        }
        color *= 1.0 + 0.03 * speck;
        if water > -2.5 {
            color = color.lerp(palette.shade, 0.6 * ramp(-2.5, -0.8, water));
            let foam = 0.5 * ramp(1.3, 0.2, (water - 3.6 - 1.5 * ripple).abs());
            let surface = (texel.water * (1.0 + 0.008 * speck)).lerp(rgb(0xeaf8f0), foam);
            color = color.lerp(surface, ramp(0.0, 1.3, water));
        }
        color
    }

    /// Raises a hill in steps: each top is its foot shifted up, and the bank shows between them.
    fn terrace(&self, mut color: Color, x: usize, y: usize, ripple: f32) -> Color {
        let (Some(hill), palette) = (&self.survey.relief, &self.survey.palette) else {
            return color;
        };
        let depth = |lift: f32| hill.at_pixel(vec2(x as f32, y as f32 + lift)) + 0.7 * ripple;
        let depths = [-0.6, 0.4, 1.4, 2.4].map(|steps| depth(steps * RISE));
        for (i, level) in TERRACES.into_iter().enumerate() {
            let (foot, top) = (depths[i] - level, depths[i + 1] - level);
            if top < 1.0 && foot > -8.0 && foot > top {
                let height = (foot / (foot - top + 0.01)).clamp(0.0, 1.0);
                let streaks = 0.07 * grain(x / 2, (y + x * 7) / 9) + 0.05 * ripple;
                let earth = palette.mud.lerp(palette.shade, 0.42 - 0.3 * height) * (1.0 + streaks);
                let turf = color.lerp(palette.shade, 0.58 - 0.26 * height);
                // The turf breaks to bare earth only here and there.
                let bare = 0.5 + 0.55 * self.survey.noise(vec2(x as f32, y as f32), 150.0);
                let bank = earth.lerp(turf, ramp(bare - 0.06, bare + 0.06, height + 2.0 * streaks));
                color = color
                    .lerp(palette.shade, 0.3 * ramp(-8.0, 0.0, foot))
                    .lerp(bank, ramp(-0.8, 0.8, foot));
            }
            color = color.lerp(palette.shade, 0.55 * ramp(1.4, 0.2, (top + 0.6).abs()));
            color =
                color.lerp(palette.sun, ramp(0.0, 0.9, top) * (0.07 + 0.24 * ramp(12.0, 0.0, top)));
        }
        color
    }

    /// Scatters tufts and flowers on grass, and glints on water.
    fn sow(&self, pixels: &mut [[u8; 4]], top: usize) {
        let (palette, width) = (&self.survey.palette, self.survey.frame.width);
        let (rows, mut rng) = (pixels.len() / width, self.survey.landscape.rng(1000 + top));
        let mut dab = |x: usize, y: usize, color: Color, strength: f32| {
            if let Some(pixel) = pixels.get_mut(y.wrapping_mul(width).wrapping_add(x)) {
                let [r, g, b] =
                    to_bytes(from_bytes([pixel[0], pixel[1], pixel[2]]).lerp(color, strength));
                *pixel = [r, g, b, 255];
            }
        };
        for _ in 0..width * rows / 110 {
            let (x, y) = (rng.random_range(4..width - 16), rng.random_range(0..rows));
            let node = (top + y) / STEP * self.grid.columns + x / STEP;
            let [water, road, _, ripple] = self.grid.nodes[node].shape.to_array();
            let (luck, length): (f32, usize) = (rng.random(), rng.random_range(3..7));
            if water > 16.0 && luck < 0.1 {
                (0..length * 2).for_each(|i| dab(x + i, y, rgb(0xeaf8f0), 0.2 + 2.5 * luck));
            } else if water > -10.0 || road < 1.3 || self.survey.inside.nodes[node] < -90.0 {
                continue;
            } else if luck > 0.6
                && self.survey.noise(vec2(x as f32, (top + y) as f32), 190.0) > 0.66
            {
                let color = palette.flowers[usize::from(ripple > 0.3)];
                (0..4).for_each(|i| dab(x + i % 2, y + i / 2, color, 0.8 - 0.12 * i as f32));
            } else {
                let (color, strength) =
                    if luck < 0.6 { (palette.shade, 0.2) } else { (palette.sun, 0.3) };
                for i in 0..length.min(y + 1) {
                    dab(x, y - i, color, strength);
                    if i + 1 < length {
                        dab(x - 1 - i / 2, y - i, color, strength * 0.8);
                        dab(x + 1 + i / 2, y - i, color, strength * 0.8);
                    }
                }
            }
        }
    }
}

fn texel(survey: &Survey, node: usize, at: Vec2) -> Texel {
    let palette = &survey.palette;
    let (inside, depth) = (survey.inside.nodes[node], |kind| survey.node_depth(kind, node));
    let (broad, patch, ripple) =
        (survey.noise(at, 520.0), survey.noise(at, 170.0), survey.noise(at, 23.0));
    let mottle = survey.noise(at, 58.0) + 0.6 * ripple;
    let mix = broad + 0.45 * patch + 0.14 * mottle;
    let mut color = palette
        .grass
        .lerp(palette.dry, 0.7 * ramp(0.0, 1.1, mix))
        .lerp(palette.lush, 0.75 * ramp(0.0, -1.2, mix));
    color *= 1.0 + 0.022 * mottle;
    let within = |kind| ramp(-4.0, 30.0, depth(kind) + 7.0 * mottle);

    let wooded =
        (0.8 * within(Terrain::Forest)).max(0.9 * ramp(-5.0, -80.0, inside + 10.0 * mottle));
    color = color.lerp(palette.litter * (1.0 + 0.09 * mottle + 0.1 * patch), wooded);
    color = color.lerp(
        palette.lush.lerp(rgb(0x545a30), 0.5) * (1.0 + 0.07 * mottle),
        0.8 * within(Terrain::Marsh),
    );
    if within(Terrain::Smoke) > 0.0 {
        // Scorched stubble, burnt black in patches whose edges still glow.
        let burn = survey.noise(at, 110.0) + 0.25 * mottle;
        let burnt = rgb(0x9a8450)
            .lerp(rgb(0x3c322e) * (1.0 + 0.2 * ripple), ramp(-0.2, 0.0, burn))
            .lerp(rgb(0x847c76), 0.7 * ramp(0.45, 0.9, burn))
            .lerp(rgb(0xf07824), ramp(0.12, 0.0, (burn + 0.06).abs()) * ramp(-0.4, 0.5, patch));
        color = color.lerp(burnt, 0.88 * within(Terrain::Smoke));
    }
    let trodden = palette.mud.lerp(palette.road, 0.45 + 0.16 * mottle);
    color = color
        .lerp(trodden, 0.75 * within(Terrain::Village) * ramp(-0.5, 0.3, patch + 0.2 * mottle));
    let (side, local) = survey.field.rings.nearest(at);
    color =
        color.lerp(trodden, 0.85 * ramp(CAMP + 5.0, CAMP - 55.0, local.length() + 12.0 * mottle));
    if survey.zones.nodes[node].is_some() {
        let band = survey.zones.nodes[node].map_or(0, usize::from) % ZONES_PER_SIDE / 3;
        color = color.lerp(side_color(side), [0.0, 0.035, 0.075, 0.05][band]);
    }

    let hill = survey.relief.as_ref().map_or(-FAR, |relief| relief.nodes[node]);
    // Open ground rolls a little; `slope` is positive toward the sun.
    let mut slope = 0.26 * (survey.noise(at + vec2(16.0, -12.0), 520.0) - broad);
    if let Some(relief) = survey.relief.as_ref().filter(|_| hill > -55.0) {
        let height = |at: Vec2| ramp(-30.0, 115.0, relief.at(at - Vec2::Y * RISE));
        color = color.lerp(palette.dry, 0.45 * height(at));
        slope += 1.5 * (height(at + vec2(15.0, -12.0)) - height(at - vec2(15.0, -12.0)));
    }
    color = color.lerp(if slope > 0.0 { palette.sun } else { palette.shade }, slope.abs().min(0.5));

    let water = survey.water(at);
    let murk = ramp(-10.0, 10.0, depth(Terrain::Marsh));
    let sand = palette.road.lerp(palette.mud * 0.8, murk);
    color = color.lerp(palette.lush, 0.4 * ramp(-50.0, -15.0, water) * (1.0 - murk));
    color =
        color.lerp(sand, ramp(-15.0 + 8.0 * murk, -7.0 + 6.0 * murk, water + 2.5 * mottle) * 0.9);
    let deep = 0.42
        + 0.58 * ramp(-50.0, 30.0, depth(Terrain::Water) + 1.3 * (50.0 - inside).clamp(0.0, 400.0));
    let surface =
        palette.shallows.lerp(palette.deeps, deep * ramp(0.0, 70.0 * deep, water + 6.0 * patch));
    let surface = (surface * (1.0 + 0.05 * broad + 0.02 * patch))
        .lerp(sand, (1.0 - deep) * 0.5 * ramp(0.2, 1.2, mottle))
        .lerp(rgb(0x4c7464), 0.6 * murk);
    let road = survey.road(at);
    let shape = Vec4::new(water, road, hill, ripple);
    Texel {
        color,
        shape,
        water: (surface * (1.0 + 0.018 * mottle))
            .lerp(sand, 0.4 * ramp(2.4, 0.6, road) * ramp(1.0, 0.6, deep)),
    }
}
