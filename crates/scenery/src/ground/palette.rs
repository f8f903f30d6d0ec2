//! The colours and trees of each biome.

use fyrd_tabletop::look::Biome;

use crate::Tree;
use crate::color::{Color, INK, rgb};

pub struct Palette {
    pub grass: Color,
    pub dry: Color,
    pub lush: Color,
    pub mud: Color,
    pub road: Color,
    /// The floor of a wood.
    pub litter: Color,
    /// Slopes toward the sun, and away from it.
    pub sun: Color,
    pub shade: Color,
    pub shallows: Color,
    pub deeps: Color,
    /// The line between two columns, and its casing.
    pub border: [Color; 2],
    pub flowers: [Color; 2],
    /// From the kind that gathers where the woods' noise is low to where it is high.
    pub trees: [Tree; 6],
    /// The share of places in a wood that have a tree.
    pub cover: f32,
}

impl Palette {
    pub fn of(biome: Biome) -> Palette {
        use Tree::*;
        let grassland = Palette {
            grass: rgb(0x93a648),
            dry: rgb(0xc6bc5c),
            lush: rgb(0x5f8c3e),
            mud: rgb(0x9c8050),
            road: rgb(0xd6bc84),
            litter: rgb(0x466634),
            sun: rgb(0xf4e892),
            shade: rgb(0x24463c),
            shallows: rgb(0x74bdb2),
            deeps: rgb(0x2e7698),
            border: [rgb(0xfbf4dc), rgb(INK)],
            flowers: [rgb(0xfbf6dc), rgb(0xf6d85a)],
            trees: [Pine, Pine, Oak, Oak, Oak, GoldenOak],
            cover: 1.0,
        };
        match biome {
            Biome::Grassland => grassland,
            Biome::Autumn => Palette {
                grass: rgb(0xaaa04c),
                dry: rgb(0xd2ac5c),
                lush: rgb(0x7c883e),
                litter: rgb(0x7a5a2e),
                shade: rgb(0x40382c),
                flowers: [rgb(0xc8582a), rgb(0xeca83a)],
                trees: [Pine, Oak, GoldenOak, GoldenOak, RedOak, RedOak],
                ..grassland
            },
            Biome::Snow => Palette {
                grass: rgb(0xc8d6e2),
                dry: rgb(0xf4f4ee),
                lush: rgb(0x8eaac6),
                mud: rgb(0x80705f),
                road: rgb(0xb09c82),
                litter: rgb(0x62808c),
                sun: rgb(0xfffdf4),
                shade: rgb(0x34507c),
                shallows: rgb(0xa4ccd8),
                deeps: rgb(0x3a6488),
                border: [rgb(0x2c3c5c), rgb(0xffffff)],
                flowers: [rgb(0x5c6c4c), rgb(0x8a7450)],
                trees: [Pine, Pine, Pine, Pine, Pine, Dead],
                cover: 1.0,
            },
            Biome::Desert => Palette {
                grass: rgb(0xd8ba7c),
                dry: rgb(0xead49a),
                lush: rgb(0xc09c60),
                mud: rgb(0xb08454),
                road: rgb(0xeedcae),
                litter: rgb(0x94884c),
                sun: rgb(0xfff0c0),
                shade: rgb(0x6a4434),
                shallows: rgb(0x6cc8b8),
                flowers: [rgb(0xf4e8c8), rgb(0x8c7450)],
                trees: [Dead, Palm, Palm, Palm, Palm, Palm],
                cover: 0.55,
                ..grassland
            },
            Biome::Coast => Palette {
                grass: rgb(0x8eb060),
                dry: rgb(0xdcd094),
                lush: rgb(0x5c9a5c),
                road: rgb(0xe8d8a8),
                shallows: rgb(0x78d0c4),
                deeps: rgb(0x2c84a2),
                flowers: [rgb(0xf4b8d0), rgb(0xfbf6dc)],
                trees: [Pine, Pine, Pine, Oak, Oak, Oak],
                cover: 0.85,
                ..grassland
            },
        }
    }
}
