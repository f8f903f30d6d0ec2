//! What a player waits for: saving, loading, seeking and the debrief.

use criterion::{Criterion, criterion_group, criterion_main};
use fyrd_mass_combat::{Battle, Library};
use fyrd_tabletop::Seat;
use fyrd_tabletop::record::Record;
use fyrd_tactics::debrief::{Debrief, debrief};

const SCENARIOS: [(&str, &str); 2] = [
    ("first-clash", include_str!("../../../assets/scenarios/first-clash.ron")),
    ("great-battle", include_str!("../../../assets/scenarios/great-battle.ron")),
];

fn saves(criterion: &mut Criterion) {
    let terrain = include_str!("../../../assets/mass-combat/terrain.ron");
    let library =
        Library::new(include_str!("../../../assets/mass-combat/units.ron"), terrain).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (id, text) in SCENARIOS {
        let (scenario, path) = (library.scenario(text).unwrap(), folder.path().join(id));
        let players = vec![Seat::Captain.into(); scenario.armies.len()];
        let mut record = Record::<Battle>::new(scenario.into(), players, 1);
        record.play_out();
        record.save(&path).unwrap();
        let (events, bytes) = (record.events().len(), path.metadata().unwrap().len());
        let Debrief { chances, samples, .. } = debrief(&record);
        println!(
            "{id}: {events} events, {bytes} bytes, {samples} battles at {} points",
            chances.len()
        );

        // The end of the longest round is furthest from a snapshot.
        let starts: Vec<_> = record.rounds().map(|(_, event)| event).collect();
        let [_, furthest] = *starts.array_windows().max_by_key(|[from, to]| to - from).unwrap();
        let mut group = criterion.benchmark_group(id);
        group.sample_size(10);
        group.bench_function("save", |bencher| bencher.iter(|| record.save(&path).unwrap()));
        group.bench_function("load", |bencher| {
            bencher.iter(|| Record::<Battle>::load(&path).unwrap())
        });
        group.bench_function("branch", |bencher| bencher.iter(|| record.branch(furthest - 1)));
        group.bench_function("clone", |bencher| bencher.iter(|| record.clone()));
        group.bench_function("debrief", |bencher| bencher.iter(|| debrief(&record)));
        group.finish();
    }
}

criterion_group!(benches, saves);
criterion_main!(benches);
