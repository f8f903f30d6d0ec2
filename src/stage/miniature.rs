//! A small picture of the field, to know a save by. It shows nothing that is secret.

use bevy::prelude::*;
use fyrd_scenery::{Picture, SIDE_COLORS};

use super::{Post, Troop};
use crate::render::encode_png;

const SIZE: UVec2 = UVec2::new(256, 144);

#[derive(Resource, Clone)]
pub struct Miniature {
    rgb: Vec<[u8; 3]>,
    /// The part of the world that it shows.
    area: Rect,
}

impl Miniature {
    pub(super) fn of(ground: &Picture, field: Rect) -> Miniature {
        let size = SIZE.as_vec2() * (field.size() / SIZE.as_vec2()).max_element();
        let area = Rect::from_center_size(field.center(), size);
        let last = UVec2::new(ground.width, ground.height) - 1;
        let sample = |pixel: Vec2| {
            let world = Vec2::new(area.min.x, area.max.y)
                + pixel / SIZE.as_vec2() * size * Vec2::new(1.0, -1.0);
            let at = (ground.origin + world * Vec2::new(1.0, -1.0) * ground.density)
                .as_uvec2()
                .min(last);
            &ground.rgba[(at.y * ground.width + at.x) as usize * 4..]
        };
        let pixel = |index: u32| {
            let corner = UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2();
            let taps = [(0.1, 0.35), (0.35, 0.85), (0.6, 0.1), (0.85, 0.6)]
                .map(|tap| sample(corner + Vec2::from(tap)));
            [0, 1, 2].map(|channel| {
                (taps.iter().map(|tap| u16::from(tap[channel])).sum::<u16>() / 4) as u8
            })
        };
        Miniature { rgb: (0..SIZE.x * SIZE.y).map(pixel).collect(), area }
    }

    /// With a block of its side's colour for each troop.
    pub fn with<'a>(&self, troops: impl Iterator<Item = (&'a Troop, &'a Post)>) -> Miniature {
        let mut marked = self.clone();
        for (troop, post) in troops.filter(|(_, post)| !post.leaving) {
            let share = (post.slot.centre - self.area.min) / self.area.size();
            let centre = Vec2::new(share.x, 1.0 - share.y) * SIZE.as_vec2();
            let block =
                Rect::from_center_size(centre, post.slot.size / self.area.size() * SIZE.as_vec2());
            for (rect, color) in
                [(block.inflate(1.0), [0x22, 0x18, 0x12]), (block, SIDE_COLORS[troop.side])]
            {
                let (min, max) = (rect.min.as_uvec2(), rect.max.as_uvec2().min(SIZE));
                for y in min.y..max.y {
                    (min.x..max.x).for_each(|x| marked.rgb[(y * SIZE.x + x) as usize] = color);
                }
            }
        }
        marked
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        encode_png(SIZE, self.rgb.as_flattened())
    }
}
