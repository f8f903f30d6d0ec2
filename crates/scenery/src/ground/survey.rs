//! Where everything lies: the distance fields that the painters and planters read.

use fastnoise_lite::FastNoiseLite;
use fyrd_tabletop::look::Terrain;
use glam::{Vec2, vec2};
use rayon::prelude::*;

use super::grid::{FAR, Frame, Grid};
use super::palette::Palette;
use super::{Landscape, waters};
use crate::Field;
use crate::color::ramp;

/// The woods round the zones, in world units. Windows are wider than fields.
const MARGIN: Vec2 = vec2(300.0, 210.0);
const ROAD_HALF_WIDTH: f32 = 13.0;

pub struct Survey<'a> {
    pub field: &'a Field,
    pub landscape: &'a Landscape,
    pub palette: Palette,
    pub frame: Frame,
    pub zones: Grid<Option<u8>>,
    /// The depth inside the field, negative in the woods.
    pub inside: Grid,
    /// The depth inside each terrain that the field has.
    terrains: Vec<(Terrain, Grid)>,
    /// The distance from the shore, positive in water.
    water: Option<Grid>,
    /// The height of hills, from 0 at their feet to about 100.
    pub relief: Option<Grid>,
    noise: FastNoiseLite,
}

impl<'a> Survey<'a> {
    pub fn new(field: &'a Field, landscape: &'a Landscape) -> Self {
        let frame = Frame::around(field.bounds(), MARGIN);
        let zones = Grid::new(frame, |_, at| field.zone_at(at).map(|zone| zone as u8));
        let mut kinds: Vec<_> =
            (0..field.zone_count()).map(|zone| landscape.terrain_of(zone)).collect();
        kinds.sort_unstable();
        kinds.dedup();
        kinds.retain(|&kind| !matches!(kind, Terrain::Open | Terrain::Ford));
        let has = |i: usize, kind| {
            zones.nodes[i].is_some_and(|zone| landscape.terrain_of(zone.into()) == kind)
        };
        let (inside, terrains) = rayon::join(
            || Grid::depth_in(frame, |i, _| zones.nodes[i].is_some()),
            || {
                kinds
                    .par_iter()
                    .map(|&kind| (kind, Grid::depth_in(frame, |i, _| has(i, kind))))
                    .collect()
            },
        );
        let mut noise = FastNoiseLite::with_seed((landscape.seed ^ (landscape.seed >> 32)) as i32);
        noise.set_frequency(Some(1.0));
        let palette = Palette::of(landscape.biome);
        let mut survey = Survey {
            field,
            landscape,
            palette,
            frame,
            zones,
            inside,
            terrains,
            water: None,
            relief: None,
            noise,
        };
        (survey.water, survey.relief) =
            rayon::join(|| waters::flood(&survey), || survey.raise_hills());
        survey
    }

    /// Rounds the hill zones into mounds that keep within them.
    fn raise_hills(&self) -> Option<Grid> {
        let depth = self.terrain(Terrain::Hill)?;
        let mound = Grid::new(self.frame, |i, _| depth.nodes[i].max(-60.0)).blurred(&[2, 5, 11]);
        let summit = mound.nodes.iter().fold(30.0f32, |a, &b| a.max(b)).min(120.0);
        let height = |i: usize, at| match depth.nodes[i] {
            ..-60.0 => -60.0,
            depth => (100.0 * mound.nodes[i] / summit
                + 11.0 * self.noise(at, 250.0)
                + 3.0 * self.noise(at, 80.0))
            .min(1.8 * depth - 14.0),
        };
        Some(Grid::new(self.frame, height).blurred(&[1]))
    }

    /// Noise from -1 to 1 with features about `size` wide, squashed as the ground is.
    pub fn noise(&self, at: Vec2, size: f32) -> f32 {
        self.noise.get_noise_2d(at.x / size + size, at.y / (size * 0.72) - size)
    }

    pub fn terrain(&self, kind: Terrain) -> Option<&Grid> {
        self.terrains.iter().find(|(own, _)| *own == kind).map(|(_, grid)| grid)
    }

    /// The depth of a grid node inside a terrain, negative outside it.
    pub fn node_depth(&self, kind: Terrain, node: usize) -> f32 {
        self.terrain(kind).map_or(-FAR, |grid| grid.nodes[node])
    }

    pub fn depth(&self, kind: Terrain, at: Vec2) -> f32 {
        self.terrain(kind).map_or(-FAR, |grid| grid.at(at))
    }

    /// The distance from the nearest shore, positive in rivers, seas and a marsh's pools.
    pub fn water(&self, at: Vec2) -> f32 {
        let (open, marsh) =
            (self.water.as_ref().map_or(-FAR, |grid| grid.at(at)), self.depth(Terrain::Marsh, at));
        if marsh < -30.0 {
            return open;
        }
        let pools = 26.0 * (self.noise(at, 120.0) + 0.45 * self.noise(at, 47.0) - 0.2);
        open.max(pools.min(marsh - 18.0))
    }

    /// The distance from the middle of the road, as a share of its half width.
    pub fn road(&self, at: Vec2) -> f32 {
        let rings = &self.field.rings;
        let (side, local) = rings.nearest(at);
        if local.y.abs() > 130.0 {
            return 9.0;
        }
        // Each Camp's road is straight at its gate and where the roads meet.
        let sway = ramp(120.0, 420.0, local.x.abs()) * ramp(0.0, 330.0, rings.depth - local.x);
        let bend = 62.0 * sway * self.noise(vec2(local.x, side as f32 * 900.0), 760.0);
        ((local.y - bend).abs() / ROAD_HALF_WIDTH).min(9.0)
    }
}
