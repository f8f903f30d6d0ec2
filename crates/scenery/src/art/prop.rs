//! Everything on the field that is not a figure.

use fyrd_tabletop::look::Biome;
use glam::vec2;

use super::drawing::{Drawing, scaled, turned};
use super::finish::Finish;
use super::{Art, DENSITY, dye, heraldry, masonry, outfit, part::Part};
use crate::picture::Picture;

/// A `usize` is a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prop {
    Banner(usize),
    /// A unit's own banner: the side's shape and colour, with arms generated from `device`.
    Standard {
        side: usize,
        device: u32,
    },
    /// A blank twenty-sided die, face on, 56 units across, with its origin in its middle.
    Die,
    /// The side's crest for panels, about 64 pixels tall.
    Shield(usize),
    Catapult(usize),
    /// Three or four figures stand in it, their feet up to 16 units above its origin.
    Boat(usize),
    /// A standard on a cairn, undyed or in the holder's colour.
    Objective(Option<usize>),
    /// Points right, from an origin in its middle.
    Arrow,
    Stone,
    Pavilion(usize),
    Tent(usize),
    Stores,
    Campfire,
    Stake,
    /// A length of wall, whole or with its top knocked off. It runs at `heading` steps of
    /// [`Prop::WALL_TURN`] anticlockwise from level.
    Wall {
        heading: u8,
        broken: bool,
    },
    WallTower,
    Rubble,
    Tree(Tree, Biome),
    Bush(Biome),
    Reeds(Biome),
    Rocks(Biome),
    Smoke,
    Cottage,
    CottageTiled,
    Church,
    Mill,
    Hay,
    Wheat,
    Furrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tree {
    Oak,
    GoldenOak,
    RedOak,
    Pine,
    Palm,
    Dead,
}

impl Art {
    pub fn prop(&self, prop: Prop) -> Picture {
        self.prop_at(prop, 1.0, DENSITY)
    }

    pub(crate) fn prop_at(&self, prop: Prop, scale: f32, density: f32) -> Picture {
        let mut drawing = Drawing::new(self);
        match prop {
            Prop::Wall { heading, broken } => masonry::draw(&mut drawing, heading, broken),
            Prop::Banner(side) => heraldry::draw(&mut drawing, side, None),
            Prop::Standard { side, device } => heraldry::draw(&mut drawing, side, Some(device)),
            _ => drawing.part(prop.part()),
        }
        match prop {
            Prop::Shield(side) => {
                drawing.place(heraldry::mark(side), turned(vec2(0.0, -17.5), 0.0) * scaled(1.1));
            }
            Prop::Catapult(side) => {
                drawing.place(outfit::shield(side), turned(vec2(9.0, -21.0), 0.0) * scaled(0.85));
            }
            _ => {}
        }
        let raster = drawing.rasterise(scale * density, |key| prop.dye(key));
        prop.finish().apply(&raster, density)
    }
}

impl Prop {
    /// The length of a [`Prop::Wall`], in world units.
    pub const WALL_LENGTH: f32 = 22.0;
    /// The angle between the headings of a [`Prop::Wall`], in radians.
    pub const WALL_TURN: f32 = std::f32::consts::PI / 24.0;

    fn part(self) -> Part {
        use Part::*;
        match self {
            Prop::Banner(_) | Prop::Standard { .. } => Pole,
            Prop::Die => Die,
            Prop::Shield(_) => Crest,
            Prop::Catapult(_) => Catapult,
            Prop::Boat(_) => Boat,
            Prop::Objective(_) => Objective,
            Prop::Arrow => Arrow,
            Prop::Stone => Stone,
            Prop::Pavilion(_) => Pavilion,
            Prop::Tent(_) => Tent,
            Prop::Stores => Stores,
            Prop::Campfire => Campfire,
            Prop::Stake => Stake,
            Prop::Wall { .. } => WallWalk,
            Prop::WallTower => WallTower,
            Prop::Rubble => Rubble,
            Prop::Tree(Tree::Oak, _) => Oak,
            Prop::Tree(Tree::GoldenOak | Tree::RedOak, _) => OakAutumn,
            Prop::Tree(Tree::Pine, _) => Pine,
            Prop::Tree(Tree::Palm, _) => Palm,
            Prop::Tree(Tree::Dead, _) => DeadTree,
            Prop::Bush(_) => Bush,
            Prop::Reeds(_) => Reeds,
            Prop::Rocks(_) => Rocks,
            Prop::Smoke => Smoke,
            Prop::Cottage => Cottage,
            Prop::CottageTiled => CottageTiled,
            Prop::Church => Church,
            Prop::Mill => Mill,
            Prop::Hay => Hay,
            Prop::Wheat => Wheat,
            Prop::Furrows => Furrows,
        }
    }

    fn dye(self, key: u32) -> u32 {
        use Prop::*;
        match self {
            Banner(side) | Shield(side) | Catapult(side) | Boat(side) | Pavilion(side)
            | Tent(side) => dye::livery(Some(side), key),
            Standard { side, device } => heraldry::dye(side, device, key),
            Objective(holder) => dye::livery(holder, key),
            Tree(self::Tree::RedOak, _) => dye::russet(key),
            Tree(_, biome) | Bush(biome) | Reeds(biome) | Rocks(biome) => dye::foliage(biome, key),
            _ => key,
        }
    }

    fn finish(self) -> Finish {
        use Prop::*;
        match self {
            Smoke | Reeds(_) | Arrow | Wall { .. } | Wheat | Furrows => Finish::BARE,
            Shield(_) | Boat(_) | Stone | Die | Campfire | Rubble => Finish::OUTLINED,
            Banner(_) | Standard { .. } | Catapult(_) => Finish::FIGURE,
            _ => Finish::STANDING,
        }
    }
}
