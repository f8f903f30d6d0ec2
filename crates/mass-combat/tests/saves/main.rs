//! Saves, undo, replay and the debrief, through Mass Combat.

mod debrief;
mod files;
mod forgery;
mod mutations;
mod replay;
mod sample;
mod undo;

use std::sync::{Arc, LazyLock};

use fyrd_mass_combat::{Battle, Choice, Library, Scenario};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::record::{Record, SaveError};
use fyrd_tabletop::{Next, Ruleset, Seat, Viewer};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let units = include_str!("../../../../assets/mass-combat/units.ron");
    Library::new(units, include_str!("../../../../assets/mass-combat/terrain.ron")).unwrap()
});

fn bundled(id: &str) -> Arc<Scenario> {
    let path = format!("{}/../../assets/scenarios/{id}.ron", env!("CARGO_MANIFEST_DIR"));
    LIBRARY.scenario(&std::fs::read_to_string(path).unwrap()).unwrap().into()
}

/// Between them: walls, water, flyers, the undead, three sides, and a strategic battle.
static VARIED: LazyLock<Vec<Arc<Scenario>>> = LazyLock::new(|| {
    let ids = ["first-clash", "siege", "coastal-raid", "sky-raid", "undead-host", "three-crowns"];
    let strategic = Scenario { strategic: true, ..Scenario::clone(&bundled("mirror-field")) };
    ids.into_iter().map(bundled).chain([strategic.into()]).collect()
});

fn varied(seed: u64) -> Arc<Scenario> {
    VARIED[seed as usize % VARIED.len()].clone()
}

fn record(scenario: Arc<Scenario>, seat: Seat, seed: u64) -> Record<Battle> {
    let players = vec![seat.into(); scenario.armies.len()];
    Record::new(scenario, players, seed)
}

fn fought(scenario: Arc<Scenario>, seat: Seat, seed: u64) -> Record<Battle> {
    let mut record = record(scenario, seat, seed);
    record.play_out();
    record
}

fn bytes(record: &Record<Battle>) -> Vec<u8> {
    let mut bytes = Vec::new();
    record.write_to(&mut bytes).unwrap();
    bytes
}

fn read(mut bytes: &[u8]) -> Result<Record<Battle>, SaveError> {
    Record::read_from(&mut bytes)
}

/// Holds the live battle and dice beside the record, as the window does.
#[derive(Clone, Debug, PartialEq)]
struct Table {
    battle: Battle,
    dice: Seeded,
    record: Record<Battle>,
}

impl Table {
    /// At the record's next decision.
    fn new(record: Record<Battle>) -> Table {
        let (battle, dice) = record.resume();
        let mut table = Table { battle, dice, record };
        table.settle();
        table
    }

    fn settle(&mut self) {
        while self.battle.next() == Next::Step {
            let mut events = Vec::new();
            self.battle.step(&mut self.dice, &mut events);
            self.record.append(None, &events, &self.battle, &self.dice);
        }
    }

    fn answer(&mut self, choice: Choice, starts_order: bool) {
        let mut events = Vec::new();
        self.battle.apply(&choice, &mut self.dice, &mut events).unwrap();
        self.record.append(Some(choice), &events, &self.battle, &self.dice);
        if starts_order {
            self.record.mark_order();
        }
        self.settle();
    }

    /// What `seat` would choose now; none once the battle is over.
    fn advice(&self, seat: Seat) -> Option<Choice> {
        let Next::Decide(side) = self.battle.next() else { return None };
        let view = self.battle.view(Viewer::Side(side));
        Some(seat.decide(&view, self.record.seed(), self.record.decisions()))
    }

    /// Lets `seat` play until `stop` says so, or to the end.
    fn play_until(&mut self, seat: Seat, mut stop: impl FnMut(&Table) -> bool) {
        while let Some(choice) = self.advice(seat).filter(|_| !stop(self)) {
            self.answer(choice, false);
        }
    }
}
