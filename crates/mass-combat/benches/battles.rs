//! The cost of a decision, with the rules that it sets off, over whole battles of three sizes; and
//! the rate of a forecast.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fyrd_mass_combat::{Battle, Library};
use fyrd_tabletop::{Seat, Silence, play};
use fyrd_tactics::forecast;

/// Each measurement plays the battles of these seeds.
const SEEDS: std::ops::Range<u64> = 0..8;

/// Mirror Field, with each army's roster cut short or repeated to `units` a side.
fn mirror_field(units: usize) -> Battle {
    let templates = include_str!("../../../assets/mass-combat/units.ron");
    let library = Library::new(templates, include_str!("../../../assets/mass-combat/terrain.ron"));
    let text = include_str!("../../../assets/scenarios/mirror-field.ron");
    let mut scenario = library.unwrap().scenario(text).unwrap();
    for army in &mut scenario.armies {
        let step = (army.units.len() / units).max(1);
        army.units = army.units.iter().step_by(step).cycle().take(units).cloned().collect();
    }
    Battle::new(scenario.into())
}

fn decisions(criterion: &mut Criterion) {
    for seat in [Seat::Random, Seat::Captain] {
        let mut group = criterion.benchmark_group(format!("decisions/{seat}"));
        group.sample_size(10);
        for units in [4, 8, 80] {
            let start = mirror_field(units);
            let battle = |seed| play(&mut start.clone(), &[seat; 2], seed, &mut Silence).decisions;
            let battles = || SEEDS.map(|seed| battle(black_box(seed))).sum::<u64>();
            group.throughput(Throughput::Elements(battles()));
            group.bench_function(format!("{} units", 2 * units), |bencher| bencher.iter(battles));
        }
        group.finish();
    }
}

/// On every core, or as many as `RAYON_NUM_THREADS` says.
fn forecasts(criterion: &mut Criterion) {
    const BATTLES: u64 = 200;
    let start = mirror_field(8);
    let mut group = criterion.benchmark_group("forecast");
    group.sample_size(10).throughput(Throughput::Elements(BATTLES));
    group.bench_function("captains", |bencher| {
        bencher.iter(|| forecast(&start, &[Seat::Captain; 2], black_box(1), BATTLES));
    });
    group.finish();
}

criterion_group!(benches, decisions, forecasts);
criterion_main!(benches);
