//! No file, however changed, makes the game panic, hang or allocate without bound.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;

use fyrd_mass_combat::Battle;
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::record::{MAX_SAVE_BYTES, Record, Recorded, SaveError};
use fyrd_tabletop::{Next, Ruleset, Seat, Viewer};
use fyrd_tactics::debrief::Study;
use serde_json::{Value, json};

use crate::forgery::Forgery;
use crate::{Table, bytes, read, record, varied};

/// Notes the largest block that each thread asks for.
struct Watchful;

thread_local!(static LARGEST: Cell<usize> = const { Cell::new(0) });

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

fn frugally<T>(work: impl FnOnce() -> T) -> T {
    LARGEST.set(0);
    let result = work();
    assert!(LARGEST.get() < 8 << 20, "a block of {} bytes", LARGEST.get());
    result
}

/// `FYRD_MUTATIONS=50` tries 50 times as many.
fn trials(usual: u64) -> u64 {
    usual * std::env::var("FYRD_MUTATIONS").map_or(1, |times| times.parse().unwrap())
}

fn partly_played(seed: u64, most_decisions: usize) -> Table {
    let (mut table, stop) = (
        Table::new(record(varied(seed), Seat::Recruit, seed)),
        Seeded::new(seed).below(most_decisions),
    );
    table.play_until(Seat::Recruit, |table| table.record.decisions() == stop as u64);
    table
}

/// Every part of a JSON value, by its pointer, and sorted by the field that holds it.
#[derive(Default)]
struct Parts(BTreeMap<String, Vec<(String, Value)>>);

impl Parts {
    fn add(&mut self, field: &str, pointer: &str, value: &Value) {
        match value {
            Value::Array(items) => items.iter().enumerate().for_each(|(at, item)| {
                self.add(&format!("{field}[]"), &format!("{pointer}/{at}"), item);
            }),
            Value::Object(fields) => {
                fields
                    .iter()
                    .for_each(|(name, item)| self.add(name, &format!("{pointer}/{name}"), item));
            }
            _ => {}
        }
        self.0.entry(field.into()).or_default().push((pointer.into(), value.clone()));
    }

    fn of(value: &Value) -> Parts {
        let mut parts = Parts::default();
        parts.add("", "", value);
        parts
    }

    /// Changes a part of `value`, often to what the same field holds elsewhere among these.
    /// Fields are equally likely, however often each occurs.
    fn mutate(&self, value: &mut Value, whim: &mut Seeded) {
        let alike = self.0.values().nth(whim.below(self.0.len())).unwrap();
        let found = (0..50).map(|_| &whim.pick(alike).0).find(|at| value.pointer(at).is_some());
        let Some(part) = found.and_then(|pointer| value.pointer_mut(pointer)) else { return };
        match (whim.below(3), &mut *part) {
            (0, _) => *part = whim.pick(alike).1.clone(),
            (_, Value::Number(_)) => *part = json!(whim.pick(&NUMBERS)),
            (_, Value::Bool(flag)) => *flag = !*flag,
            (1, Value::Array(items)) if !items.is_empty() => {
                drop(items.remove(whim.below(items.len())))
            }
            (_, Value::Array(items)) => {
                items.extend(whim.pick(alike).1.as_array().cloned().unwrap_or_default())
            }
            (1, _) => *part = Value::Null,
            _ => *part = whim.pick(alike).1.clone(),
        }
    }
}

const NUMBERS: [i64; 18] = [
    0,
    1,
    2,
    3,
    4,
    7,
    15,
    20,
    200,
    255,
    -1,
    -1_000_000,
    1_000_000,
    99_999_999,
    i32::MIN as i64,
    i32::MAX as i64,
    u32::MAX as i64,
    i64::MAX,
];

/// Plays on for a while with every kind of seat, telling all that happens.
fn play_on(mut battle: Battle, mut dice: Seeded, seed: u64) {
    let (mut events, mut idle) = (Vec::new(), 0);
    for turn in 0..150 {
        match battle.next() {
            Next::Over(_) => break,
            Next::Step => battle.step(&mut dice, &mut events),
            Next::Decide(side) => {
                let seat =
                    [Seat::Random, Seat::Captain, Seat::Recruit][(seed + turn / 20) as usize % 3];
                let choice = seat.decide(&battle.view(Viewer::Side(side)), seed, turn);
                battle.apply(&choice, &mut dice, &mut events).unwrap();
            }
        }
        idle = if events.is_empty() { idle + 1 } else { 0 };
        assert!(idle < 30, "the battle is stuck");
        events.drain(..).for_each(|event| drop(battle.tell(&event)));
    }
    drop(battle.sequel());
}

fn use_fully(mut record: Record<Battle>, seed: u64) {
    record.events().iter().for_each(|event| drop(record.start().tell(event)));
    let _ = (record.verify(), Study::new(&record).debrief().markdown());
    let branch = record.branch(Seeded::new(seed).below(record.events().len() + 1));
    let _ = (record.undo(), record.redo());
    for (battle, dice) in [record.resume(), branch.resume()] {
        play_on(battle, dice, seed);
    }
}

#[test]
fn a_save_with_a_changed_byte_is_refused_or_the_same() {
    let record = partly_played(0, 60).record;
    let (sound, mut whim) = (bytes(&record), Seeded::new(0));
    for trial in 0..trials(600) {
        let mut changed = sound.clone();
        changed[whim.below(if trial % 2 == 0 { 400 } else { sound.len() })] ^= 1 << whim.below(8);
        assert!(frugally(|| read(&changed)).ok().is_none_or(|loaded| loaded == record));
    }
}

#[test]
fn a_forged_save_is_refused_or_safe_to_use() {
    let (mut refused, mut used) = (0, 0);
    for seed in 0..trials(14) {
        let (sound, mut whim) = (Forgery::of(&partly_played(seed, 90).record), Seeded::new(seed));
        let (in_header, in_body) = (Parts::of(&sound.header), Parts::of(&sound.body));
        for trial in 0..60 {
            let mut forgery = sound.clone();
            match trial % 6 {
                0 => in_header.mutate(&mut forgery.header, &mut whim),
                1 | 2 => change_a_number(&mut forgery.body["content"], &mut whim),
                _ => in_body.mutate(&mut forgery.body, &mut whim),
            }
            let forged = forgery.bytes();
            match frugally(|| read(&forged).map(|record| use_fully(record, trial))) {
                Ok(()) => used += 1,
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100 && used > 100, "{refused} refused, {used} used");
}

fn change_a_number(content: &mut Value, whim: &mut Seeded) {
    let mut text = content.as_str().unwrap().to_owned();
    let digits: Vec<_> =
        text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
    let at = *whim.pick(&digits);
    text.replace_range(at..=at, &whim.pick(&NUMBERS).to_string());
    *content = text.into();
}

/// Snapshots are what the rules run on, so they get many more trials than whole files can.
#[test]
fn a_forged_snapshot_is_refused_or_can_be_played_on() {
    let (mut refused, mut played) = (0, 0);
    for seed in 0..trials(14) {
        let (mut whim, mut snapshots, mut parts) =
            (Seeded::new(seed), Vec::new(), Parts::default());
        let mut table = Table::new(record(varied(seed), Seat::Recruit, seed));
        table.play_until(Seat::Recruit, |table| {
            if whim.below(12) == 0
                || (table.battle.state.agenda.len() > 1 && table.battle.state.turn.is_some())
            {
                snapshots.push(serde_json::to_value(table.battle.snapshot()).unwrap());
            }
            false
        });
        snapshots.push(serde_json::to_value(table.battle.snapshot()).unwrap());
        snapshots.iter().for_each(|snapshot| parts.add("", "", snapshot));
        for trial in 0..300 {
            let mut forged = whim.pick(&snapshots).clone();
            (0..=trial % 3).for_each(|_| parts.mutate(&mut forged, &mut whim));
            match serde_json::from_value(forged).ok().and_then(|it| table.battle.restore(it).ok()) {
                Some(battle) => {
                    frugally(|| play_on(battle, Seeded::new(trial), trial));
                    played += 1;
                }
                None => refused += 1,
            }
        }
    }
    assert!(refused > 500 && played > 500, "{refused} refused, {played} played");
}

#[test]
fn every_state_and_event_that_the_rules_reach_is_accepted() {
    for seed in 0..trials(70) {
        let seat = [Seat::Random, Seat::Recruit][seed as usize % 2];
        let (mut battle, mut dice, mut events) =
            (Battle::new(varied(seed)), Seeded::new(seed), Vec::new());
        for turn in 0.. {
            assert_eq!(battle.restore(battle.snapshot()).err(), None, "{seed}: {:?}", battle.state);
            match battle.next() {
                Next::Over(_) => break,
                Next::Step => battle.step(&mut dice, &mut events),
                Next::Decide(_) => {
                    battle.apply(&seat.decide(&battle, seed, turn), &mut dice, &mut events).unwrap()
                }
            }
        }
        events.iter().for_each(|event| assert_eq!(battle.check_event(event), Ok(()), "{event:?}"));
    }
}

#[test]
fn dice_that_would_tie_for_ever_are_refused() {
    let mut forgery = Forgery::of(&record(varied(0), Seat::Human, 0));
    forgery.body["snapshots"][1]["dice"]["s"] = json!([0, 0, 0, 0]);
    assert_eq!(
        read(&forgery.bytes()).unwrap_err().to_string(),
        "the save is damaged: its dice are stuck"
    );
}

#[test]
fn a_save_is_not_unpacked_past_its_stated_length_or_the_limit() {
    let (forgery, spaces) = (Forgery::of(&record(varied(0), Seat::Human, 0)), vec![b' '; 20 << 20]);
    let lying = forgery.bytes_with(&spaces, 1_000);
    assert!(matches!(frugally(|| read(&lying)), Err(SaveError::Damaged(_))));
    let huge = forgery.bytes_with(&spaces, MAX_SAVE_BYTES + 1);
    assert!(matches!(frugally(|| read(&huge)), Err(SaveError::TooLarge)));
}
