//! Every sprite of a battle, drawn once and packed into a few textures so that they batch.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageFilterMode;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;
use fyrd_scenery::{Art, Picture, Pose, Prop};
use fyrd_tabletop::look::Look;
use rayon::prelude::*;

const PAGE: u32 = 2048;
/// Even, like every cell's corner, so that cells stay apart at half size too.
const GUTTER: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Figure {
        look: Look,
        side: usize,
        pose: Pose,
        variant: u8,
    },
    Prop(Prop),
    /// White, to be tinted: one world unit across.
    Ring,
    Puff,
}

struct Cell {
    page: usize,
    rect: Rect,
    size: Vec2,
    anchor: Anchor,
}

#[derive(Resource)]
pub struct Sheet {
    pages: Vec<Handle<Image>>,
    cells: HashMap<Key, Cell>,
}

pub fn color([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

impl Sheet {
    pub fn pack(art: &Art, wanted: impl Iterator<Item = Key>, images: &mut Assets<Image>) -> Sheet {
        let mut keys = Vec::new();
        let mut seen = bevy::platform::collections::HashSet::new();
        keys.extend(wanted.filter(|&key| seen.insert(key)));
        let mut pictures: Vec<_> = keys.into_par_iter().map(|key| (key, draw(art, key))).collect();
        pictures.sort_by_key(|(_, picture)| std::cmp::Reverse(picture.height));

        let padded = |length: u32| length.next_multiple_of(2) + GUTTER;
        let (mut pages, mut cells) = (vec![Vec::new()], HashMap::new());
        let (mut at, mut shelf) = (UVec2::splat(GUTTER), 0);
        for (key, picture) in pictures {
            let extent = UVec2::new(picture.width, picture.height);
            if at.x + padded(extent.x) > PAGE {
                (at, shelf) = (UVec2::new(GUTTER, at.y + shelf), 0);
            }
            if at.y + padded(extent.y) > PAGE {
                pages.push(Vec::new());
                (at, shelf) = (UVec2::splat(GUTTER), 0);
            }
            shelf = shelf.max(padded(extent.y));
            let page = pages.len() - 1;
            pages[page].resize(((at.y + shelf) * PAGE * 4) as usize, 0);
            for (y, row) in picture.rgba.chunks(extent.x as usize * 4).enumerate() {
                let start = ((at.y as usize + y) * PAGE as usize + at.x as usize) * 4;
                pages[page][start..start + row.len()].copy_from_slice(row);
            }
            let rect = URect::from_corners(at, at + extent).as_rect();
            let (size, anchor) = (rect.size() / picture.density, anchor(&picture));
            cells.insert(key, Cell { page, rect, size, anchor });
            at.x += padded(extent.x);
        }
        let pages: Vec<_> = pages.into_par_iter().map(with_half_size).collect();
        Sheet { pages: pages.into_iter().map(|page| images.add(page)).collect(), cells }
    }

    /// A sprite whose origin is the picture's feet.
    pub fn sprite(&self, key: Key) -> (Sprite, Anchor) {
        let Cell { page, rect, size, anchor } = self.cells[&key];
        let image = self.pages[page].clone();
        (Sprite { image, rect: Some(rect), custom_size: Some(size), ..default() }, anchor)
    }
}

pub fn anchor(picture: &Picture) -> Anchor {
    let share = picture.origin / UVec2::new(picture.width, picture.height).as_vec2();
    Anchor(Vec2::new(share.x - 0.5, 0.5 - share.y))
}

pub fn texture(width: u32, height: u32, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    Image::new(size, TextureDimension::D2, rgba, format, usage)
}

fn draw(art: &Art, key: Key) -> Picture {
    match key {
        Key::Figure { look, side, pose, variant } => art.figure(look, side, pose, variant),
        Key::Prop(prop) => art.prop(prop),
        Key::Ring => disc(256, |r| {
            let line = (1.0 - (r - 0.95).abs() / 0.04).clamp(0.0, 0.6) / 0.6;
            line.max(if r < 0.95 { 0.1 + 0.3 * r.powi(6) } else { 0.0 })
        }),
        Key::Puff => disc(64, |r| (1.0 - r * r).max(0.0).powi(2)),
    }
}

/// A white disc whose opacity depends on the distance from its centre, where 1 is its rim.
fn disc(across: u32, opacity: impl Fn(f32) -> f32) -> Picture {
    let origin = Vec2::splat(across as f32 / 2.0);
    let pixel = |index: u32| {
        let at = UVec2::new(index % across, index / across).as_vec2() + 0.5;
        [255, 255, 255, (opacity(at.distance(origin) / origin.x) * 255.0) as u8]
    };
    let rgba = (0..across * across).flat_map(pixel).collect();
    Picture { width: across, height: across, rgba, origin, density: across as f32 }
}

/// A page with one mip level, which keeps small figures from sparkling. More would blur them.
fn with_half_size(rgba: Vec<u8>) -> Image {
    let (pixels, width) = (rgba.as_chunks::<4>().0, PAGE as usize);
    let mut half = Vec::with_capacity(rgba.len() / 4);
    for rows in pixels.chunks_exact(2 * width) {
        for x in (0..width).step_by(2) {
            let quad = [rows[x], rows[x + 1], rows[width + x], rows[width + x + 1]];
            let cover: u32 = quad.iter().map(|pixel| u32::from(pixel[3])).sum();
            let mean = |channel: usize| {
                let sum: u32 =
                    quad.iter().map(|p| u32::from(p[channel]) * (u32::from(p[3]) + 1)).sum();
                (sum / (cover + 4)) as u8
            };
            half.extend([mean(0), mean(1), mean(2), (cover / 4) as u8]);
        }
    }
    let mut image = texture(PAGE, (pixels.len() / width) as u32, rgba);
    image.texture_descriptor.mip_level_count = 2;
    // Blending the two levels would cost a software renderer a seventh of its frame.
    image.sampler.get_or_init_descriptor().set_filter(ImageFilterMode::Linear).mipmap_filter =
        ImageFilterMode::Nearest;
    image.data.get_or_insert_default().extend(half);
    image
}
