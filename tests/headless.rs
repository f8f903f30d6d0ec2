//! The entities and phase systems, in an app with no window.

use std::sync::Arc;

use bevy::prelude::*;
use fyrd::catalog::Catalog;
use fyrd::mass_combat::shown::Shown;
use fyrd::mass_combat::{Journal, rules_plugin};
use fyrd::screens::Launch;
use fyrd::table::{Answers, ArmyPiece, UnitPiece, lay_out};
use fyrd_mass_combat::{Area, Battle, Choice, Decision, Layer, Scenario, Subject};
use fyrd_tabletop::{Seat, SideId, UnitId, Viewer, play};

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, rules_plugin));
    app
}

/// Runs until the battle is over or waits for a person with nothing left to say.
fn run(app: &mut App) -> &Journal {
    let waits = |world: &World| {
        let journal = world.resource::<Journal>();
        let unanswered =
            journal.awaited().is_some() && world.resource::<Answers<Battle>>().is_empty();
        journal.outcome().is_some() || unanswered
    };
    while !waits(app.world()) {
        app.update();
        std::thread::yield_now();
    }
    app.world().resource()
}

fn scenarios() -> Vec<Arc<Scenario>> {
    let catalog = Catalog { folder: None, ..Catalog::open().unwrap() };
    catalog.entries().into_iter().map(|entry| Arc::new(entry.scenario.unwrap())).collect()
}

#[test]
fn the_app_and_the_plain_loop_give_the_same_events_for_100_seeds() {
    let (mut app, scenarios) = (app(), scenarios());
    for (seed, scenario) in (0..100).zip(scenarios.iter().cycle()) {
        let kinds = [Seat::Captain, Seat::Recruit, Seat::Random].into_iter().cycle();
        let seats: Vec<_> = kinds.skip(seed as usize % 3).take(scenario.armies.len()).collect();
        let (mut battle, mut events) = (Battle::new(scenario.clone()), Vec::new());
        play(&mut battle, &seats, seed, &mut events);

        lay_out(app.world_mut(), Launch::new(scenario.clone(), seats, seed).record);
        assert!(run(&mut app).events() == events, "{} with seed {seed}", scenario.name);

        let world = app.world_mut();
        assert_eq!(world.query::<&ArmyPiece<Battle>>().iter(world).count(), battle.armies.len());
        let mut units = world.query::<&UnitPiece<Battle>>();
        assert_eq!(units.iter(world).count(), battle.units.len());
        assert!(units.iter(world).all(|unit| unit.state == *battle.unit(unit.id)));
    }
}

#[test]
fn what_is_shown_at_any_point_is_what_the_battle_was() {
    for (seed, scenario) in (0..).zip(scenarios()) {
        let seats = vec![Seat::Captain; scenario.armies.len()];
        let mut record = Launch::new(scenario, seats, seed).record;
        record.play_out();
        for eighth in 0..=8 {
            let (battle, events) = record.before(record.events().len() * eighth / 8);
            let shown = Shown::after(record.start(), &record.events()[..events]);
            assert_eq!((shown.round, &shown.walls), (battle.state.round, &battle.state.walls));
            for id in battle.ids() {
                let unit = battle.unit(id);
                assert_eq!(shown.unit(id).standing, unit.standing());
                for (subject, side) in Subject::BOTH.into_iter().zip([SideId(0), SideId(1)]) {
                    let known = unit.intel.known_to(subject).contains(side);
                    let pick = shown.unit(id).pick(subject, Viewer::Side(side));
                    assert_eq!(pick, known.then(|| unit.picks.secret(subject)));
                }
            }
        }
    }
}

#[test]
fn the_table_waits_for_a_person_and_drops_the_rest_of_a_refused_order() {
    let mut app = app();
    lay_out(
        app.world_mut(),
        Launch::new(scenarios().remove(0), [Seat::Human, Seat::Captain], 1).record,
    );
    let deploy = |area| Choice::Deploy { unit: UnitId(0), area, layer: Layer::Surface };
    let order = [deploy(Area::Camp), deploy(Area::FrontCenter), Choice::Ready];
    app.world_mut().resource_mut::<Answers<Battle>>().give(order);

    let journal = run(&mut app);
    assert_eq!(journal.present().decision(), Some(Decision::Deploy(SideId(0))));
    assert_eq!(journal.present().unit(UnitId(0)).place.zone.area, Area::Camp);
    assert_eq!(journal.can_undo(), Ok(()));

    app.world_mut().resource_mut::<Answers<Battle>>().give([Choice::Ready]);
    assert!(matches!(run(&mut app).present().decision(), Some(Decision::Pick(_))));
}
