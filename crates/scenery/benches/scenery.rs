//! `cargo bench -p fyrd-scenery`

#[allow(dead_code, reason = "only the art is needed here")]
#[path = "../tests/common/mod.rs"]
mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use fyrd_scenery::{Field, Landscape, Occupant, Pose, bake};
use fyrd_tabletop::look::{Armor, Biome, Look, Mount, Terrain};

fn scenery(c: &mut Criterion) {
    let (art, field) = (common::art(), Field::new(2));
    let foot = Look { armor: Armor::Mail, ..Look::default() };
    for (name, look) in [("foot", foot), ("rider", Look { mount: Some(Mount::Horse), ..foot })] {
        c.bench_function(name, |b| b.iter(|| art.figure(look, 0, Pose::Ready, 0)));
    }
    let crowd: Vec<_> =
        (0..40).map(|i| Occupant { side: i % 2, foe: Some(i ^ 1), on_wall: false }).collect();
    c.bench_function("arrange 40", |b| b.iter(|| field.arrange(1, false, &crowd)));
    c.bench_function("arrange 4", |b| b.iter(|| field.arrange(4, false, &crowd[2..6])));
    c.bench_function("lay out two sides", |b| b.iter(|| Field::new(2)));
    let terrain = vec![Terrain::Hill, Terrain::Ford, Terrain::Forest, Terrain::Village];
    let landscape = Landscape { seed: 1, biome: Biome::Grassland, terrain, walls: Vec::new() };
    c.bench_function("bake two sides", |b| b.iter(|| bake(&art, &field, &landscape)));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = scenery
}
criterion_main!(benches);
