//! The baked ground tells the truth about the zones.

#[allow(dead_code, reason = "only the art is needed here")]
mod common;

use fyrd_scenery::{BACKDROP, Field, Ground, Landscape, Prop, Tree, bake};
use fyrd_tabletop::look::{Biome, Terrain};
use glam::{Vec2, vec2};

fn landscape(seed: u64, biome: Biome, features: &[(usize, Terrain)]) -> Landscape {
    let mut terrain = vec![Terrain::Open; 40];
    features.iter().for_each(|&(zone, kind)| terrain[zone] = kind);
    Landscape { seed, biome, terrain, walls: vec![4] }
}

fn is_water(ground: &Ground, at: Vec2) -> bool {
    let pixel = (ground.picture.origin + at * vec2(1.0, -1.0)).as_uvec2();
    let color = &ground.picture.rgba[(pixel.y * ground.picture.width + pixel.x) as usize * 4..];
    color[2].saturating_sub(color[0]) > 25
}

#[test]
fn scenery_stands_only_in_zones_that_have_it() {
    use Terrain::*;
    let art = common::art();
    let features =
        [(0, Forest), (2, Village), (3, Hill), (10, Water), (11, Ford), (13, Marsh), (15, Smoke)];
    for (sides, biome) in [(2, Biome::Grassland), (3, Biome::Desert), (4, Biome::Autumn)] {
        let (field, landscape) = (Field::new(sides), landscape(sides as u64, biome, &features));
        let ground = bake(&art, &field, &landscape);
        let mut seen = Vec::new();
        for placed in &ground.props {
            let needs = match placed.prop {
                Prop::Tree(kind, _) if kind != Tree::Dead => Forest,
                Prop::Cottage | Prop::Church | Prop::Mill => Village,
                Prop::Smoke => Smoke,
                _ => continue,
            };
            assert_eq!(field.zone_at(placed.at).map(|zone| landscape.terrain[zone]), Some(needs));
            seen.push(needs);
        }
        assert!([Forest, Village, Smoke].iter().all(|kind| seen.contains(kind)));

        for zone in 0..field.zone_count() {
            // A brook may run along a border.
            let inner = |hex: &Vec2| field.outline(zone).iter().all(|e| e[0].distance(*hex) > 25.0);
            let hexes: Vec<_> = field.hexes(zone).iter().copied().filter(inner).collect();
            let wet = hexes.iter().filter(|&&hex| is_water(&ground, hex)).count() as f32
                / hexes.len() as f32;
            let expected = match landscape.terrain[zone] {
                Water => 0.8..=1.0,
                Ford | Marsh => 0.03..=0.5,
                _ => 0.0..=0.0,
            };
            assert!(expected.contains(&wet), "{sides} sides, zone {zone} is {wet} water");
        }

        let (picture, width) = (&ground.picture, ground.picture.width as usize);
        assert!(picture.width.max(picture.height) <= 4096);
        let pixels = picture.rgba.as_chunks::<4>().0;
        assert!(pixels.iter().all(|pixel| pixel[3] == 255));
        let ends = pixels.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
        let mut edge = ends.chain(&pixels[..width]).chain(&pixels[pixels.len() - width..]);
        assert!(edge.all(|pixel| pixel[..3] == BACKDROP));
    }
}

#[test]
fn fords_side_by_side_carry_one_river_right_across_the_field() {
    let field = Field::new(2);
    let fords = [10, 11, 12].map(|zone| (zone, Terrain::Ford));
    let ground = bake(&common::art(), &field, &landscape(9, Biome::Coast, &fords));
    let (min, max) = field.bounds();
    for y in (min.y as i32 - 60..max.y as i32 + 60).step_by(7) {
        assert!((10..500).any(|x| is_water(&ground, vec2(x as f32, y as f32))), "dry at {y}");
    }
}

#[test]
fn a_lone_ford_or_lake_is_joined_to_both_edges_of_the_field() {
    let (art, field) = (common::art(), Field::new(2));
    let (min, max) = field.bounds();
    for feature in [(1, Terrain::Ford), (14, Terrain::Water)] {
        let ground = bake(&art, &field, &landscape(4, Biome::Desert, &[feature]));
        let rows: Vec<_> = (min.y as i32 - 60..max.y as i32 + 60).step_by(7).collect();
        let dry = |&&y: &&i32| (-999..999).all(|x| !is_water(&ground, vec2(x as f32, y as f32)));
        // Border lines cross the brook here and there.
        assert!(rows.iter().filter(dry).count() * 20 < rows.len(), "{feature:?}");
    }
}

#[test]
fn the_seed_decides_the_ground() {
    let (art, field) = (common::art(), Field::new(2));
    let [a, b, c] = [1, 1, 2]
        .map(|seed| bake(&art, &field, &landscape(seed, Biome::Snow, &[(0, Terrain::Forest)])));
    assert!(a.picture == b.picture && a.props == b.props);
    assert!(a.picture != c.picture && a.props != c.props);
}
