//! The light of each hour, and the weather that drifts over the field.

use fyrd_tabletop::look::Weather;
use glam::{Vec2, Vec3, vec2, vec3};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::color::ramp;
use crate::{Art, Picture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// An sRGB multiplier for every sprite and the ground.
    pub tint: [f32; 3],
    /// From 0 by day to 1 at night.
    pub night: f32,
}

/// Bright for a night, and with enough red left that the sides stay apart.
const MOONLIGHT: Vec3 = vec3(0.56, 0.61, 1.0);

/// The hour, tint and depth of night that a clear day passes through.
const DAY: [(f32, Vec3, f32); 10] = [
    (0.0, MOONLIGHT, 1.0),
    (4.0, MOONLIGHT, 1.0),
    (6.0, vec3(0.94, 0.79, 0.84), 0.35),
    (8.0, vec3(1.0, 0.97, 0.93), 0.0),
    (11.0, Vec3::ONE, 0.0),
    (15.0, Vec3::ONE, 0.0),
    (18.0, vec3(1.0, 0.87, 0.68), 0.0),
    (20.0, vec3(0.82, 0.68, 0.8), 0.6),
    (22.0, MOONLIGHT, 1.0),
    (24.0, MOONLIGHT, 1.0),
];

/// The light at an hour of the day. Hours past 24 run on into the next day.
pub fn daylight(hour: f32, weather: Weather) -> Daylight {
    let hour = hour.rem_euclid(24.0);
    let next = DAY.partition_point(|key| key.0 <= hour).clamp(1, DAY.len() - 1);
    let (from, to) = (DAY[next - 1], DAY[next]);
    let share = ramp(from.0, to.0, hour);
    let (clear, night) = (from.1.lerp(to.1, share), from.2 + (to.2 - from.2) * share);
    let (overcast, cover) = match weather {
        Weather::Clear => (clear, 0.0),
        Weather::Rain => (vec3(0.74, 0.79, 0.9), 0.75),
        Weather::Snow => (vec3(0.88, 0.92, 1.0), 0.55),
        Weather::Fog => (vec3(0.88, 0.9, 0.94), 0.6),
    };
    // Cloud greys the day, but leaves the night as easy to read as it was.
    Daylight { tint: clear.lerp(overcast, cover * (1.0 - night)).to_array(), night }
}

const TILE: i32 = 512;

/// A soft ellipse of rain, snow or fog.
struct Fleck {
    radii: Vec2,
    /// Pixels to the right for each pixel down.
    slant: f32,
    opacity: f32,
    /// Above 1, the middle is solid and the edge crisp.
    hardness: f32,
}

impl Art {
    /// A tile of weather, 512 pixels square, that repeats without a seam. Rain falls one pixel to
    /// the right for every four down.
    pub fn veil(weather: Weather) -> Option<Picture> {
        let fleck = |radii, slant, opacity, hardness| Fleck { radii, slant, opacity, hardness };
        let ([r, g, b], count, nearest) = match weather {
            Weather::Clear => return None,
            Weather::Rain => ([0xdc, 0xe8, 0xf8], 190, fleck(vec2(2.6, 30.0), 0.25, 0.66, 1.3)),
            Weather::Snow => ([0xff, 0xff, 0xff], 210, fleck(vec2(5.0, 5.0), 0.0, 0.95, 2.0)),
            Weather::Fog => ([0xe4, 0xea, 0xee], 26, fleck(vec2(190.0, 95.0), 0.5, 0.24, 1.0)),
        };
        let mut clear = vec![1.0f32; (TILE * TILE) as usize];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for i in 0..count {
            // Steps of the plastic ratio spread evenly, so no clump gives the repeat away.
            let even = (vec2(0.754_877_7, 0.569_840_3) * i as f32).fract();
            let centre = (even + 0.09 * vec2(rng.random(), rng.random())) * TILE as f32;
            nearest.veil(&mut clear, centre, 0.5 + 0.5 * rng.random::<f32>().powi(2));
        }
        let rgba = clear.iter().flat_map(|clear| [r, g, b, ((1.0 - clear) * 255.0) as u8]);
        let (size, origin) = (TILE as u32, Vec2::splat(TILE as f32 / 2.0));
        Some(Picture { width: size, height: size, rgba: rgba.collect(), origin, density: 1.0 })
    }
}

impl Fleck {
    /// Dims the tile's transparency. Far flecks, with `nearness` below 1, are smaller and fainter.
    fn veil(&self, clear: &mut [f32], centre: Vec2, nearness: f32) {
        let radii = self.radii * nearness;
        let reach = (radii + Vec2::X * self.slant * radii.y).ceil().as_ivec2();
        let (centre, opacity) = (centre.as_ivec2(), self.opacity * nearness.sqrt());
        for y in -reach.y..=reach.y {
            for x in -reach.x..=reach.x {
                let offset = vec2(x as f32 - self.slant * y as f32, y as f32) / radii;
                let cover = (1.0 - offset.length_squared()).max(0.0).powi(2) * self.hardness;
                let at = (centre.y + y).rem_euclid(TILE) * TILE + (centre.x + x).rem_euclid(TILE);
                clear[at as usize] *= 1.0 - opacity * cover.min(1.0);
            }
        }
    }
}
