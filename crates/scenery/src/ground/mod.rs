//! Bakes a field's ground into one picture, and places the scenery that stands on it.

mod dressing;
mod grid;
mod markings;
mod palette;
mod rampart;
mod surface;
mod survey;
mod waters;
mod woods;

use std::collections::HashMap;

use fyrd_tabletop::look::{Biome, Terrain};
use glam::Vec2;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::{Art, Field, Picture, Prop};
pub use rampart::{wall, wall_spots};
use survey::Survey;

/// The rows of pixels that one task paints.
const STRIP: usize = 96;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landscape {
    pub seed: u64,
    pub biome: Biome,
    /// By zone. Zones past its end are open.
    pub terrain: Vec<Terrain>,
    /// The zones that have a wall, which scenery keeps clear of. [`wall`] gives the wall itself.
    pub walls: Vec<usize>,
}

pub struct Ground {
    /// Opaque, one pixel per world unit. Its origin is the world's.
    pub picture: Picture,
    /// What stands inside zones, and must be sorted by y with the troops.
    pub props: Vec<Placed>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub prop: Prop,
    pub at: Vec2,
    pub scale: f32,
    pub flip: bool,
}

impl Placed {
    fn new(prop: Prop, at: Vec2, scale: f32) -> Placed {
        Placed { prop, at, scale, flip: false }
    }

    /// Baked props share a picture for each tenth of scale.
    fn sprite(&self) -> (Prop, u8) {
        (self.prop, (self.scale * 10.0).round() as u8)
    }
}

type Rng = Xoshiro256PlusPlus;

impl Landscape {
    fn terrain_of(&self, zone: usize) -> Terrain {
        self.terrain.get(zone).copied().unwrap_or_default()
    }

    fn rng(&self, stream: usize) -> Rng {
        Rng::seed_from_u64(self.seed ^ ((stream as u64) << 40))
    }
}

/// Paints the ground of the field and the woods round it, which fade to [`crate::BACKDROP`].
pub fn bake(art: &Art, field: &Field, landscape: &Landscape) -> Ground {
    let survey = Survey::new(field, landscape);
    let (texels, (dressing, sprites)) = rayon::join(
        || surface::Texels::new(&survey),
        || {
            let mut dressing = dressing::dress(&survey);
            dressing.baked.extend(woods::plant(&survey));
            dressing.baked.sort_by(|a, b| b.at.y.total_cmp(&a.at.y));
            let sprites = draw_sprites(art, &dressing.baked);
            (dressing, sprites)
        },
    );
    let markings = markings::Markings::new(&survey);

    let frame = survey.frame;
    let mut rgba = vec![0; frame.width * frame.height * 4];
    rgba.par_chunks_mut(frame.width * STRIP * 4).enumerate().for_each(|(strip, pixels)| {
        let top = strip * STRIP;
        texels.paint(pixels, top);
        markings.paint(pixels, frame.width, top);
        for placed in &dressing.baked {
            let at = frame.pixel(placed.at) - Vec2::Y * top as f32;
            if (-60.0..STRIP as f32 + 160.0).contains(&at.y) {
                sprites[&placed.sprite()].stamp(pixels, frame.width, at);
            }
        }
        woods::fade(&survey, pixels, top);
    });
    let (width, height) = (frame.width as u32, frame.height as u32);
    let picture = Picture { width, height, rgba, origin: frame.origin, density: 1.0 };
    Ground { picture, props: dressing.standing }
}

fn draw_sprites(art: &Art, props: &[Placed]) -> HashMap<(Prop, u8), Picture> {
    let kinds: std::collections::HashSet<_> = props.iter().map(Placed::sprite).collect();
    let draw = |(prop, tenths)| ((prop, tenths), art.prop_at(prop, f32::from(tenths) / 10.0, 1.0));
    kinds.into_par_iter().map(draw).collect()
}
