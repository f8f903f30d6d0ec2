//! A battle goes on from a save, a branch or a replay exactly as it would have.

use fyrd_mass_combat::{Battle, Decision, Event};
use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::story::Weight;
use fyrd_tabletop::{Next, Ruleset, Seat, SideId, SideSet, play};
use serde_json::json;

use crate::forgery::Forgery;
use crate::{Table, bundled, bytes, fought, read, record, varied};

fn is_reacting(battle: &Battle) -> bool {
    matches!(battle.decision(), Some(Decision::React(..)))
}

/// Says whether the save fell in the middle of a reaction.
fn save_and_load_once(seed: u64) -> bool {
    let seat = [Seat::Random, Seat::Recruit, Seat::Captain][seed as usize % 3];
    let mut straight = Vec::new();
    let played = play(
        &mut Battle::new(varied(seed)),
        &vec![seat; varied(seed).armies.len()],
        seed,
        &mut straight,
    );

    let stop = Seeded::stream(1, seed).below(played.decisions as usize) as u64;
    let mut table = Table::new(record(varied(seed), seat, seed));
    let early = |table: &Table| seed.is_multiple_of(2) && is_reacting(&table.battle);
    table.play_until(seat, |table| table.record.decisions() == stop || early(table));
    let mut loaded = read(&bytes(&table.record)).unwrap_or_else(|error| panic!("{seed}: {error}"));
    assert!(
        loaded == table.record && loaded.resume() == (table.battle.clone(), table.dice),
        "{seed}"
    );
    assert_eq!(loaded.play_out(), played, "{seed}");
    assert!(loaded.events() == straight, "{seed}");
    is_reacting(&table.battle)
}

#[test]
fn saving_and_loading_at_any_decision_changes_no_later_event() {
    let reacting: usize = std::thread::scope(|scope| {
        let quarter = |at: u64| {
            move || (250 * at..250 * (at + 1)).filter(|&seed| save_and_load_once(seed)).count()
        };
        [0, 1, 2, 3]
            .map(|at| scope.spawn(quarter(at)))
            .into_iter()
            .map(|part| part.join().unwrap())
            .sum()
    });
    assert!(reacting >= 50, "only {reacting} saves fell in a reaction");
}

#[test]
fn a_reload_and_the_same_order_give_the_same_dice() {
    let mut table = Table::new(record(varied(0), Seat::Human, 5));
    let attacks = |table: &Table| {
        table.advice(Seat::Captain).is_some_and(|choice| {
            table
                .battle
                .state
                .turn
                .is_some_and(|turn| table.battle.attack_of(turn.unit, &choice).is_some())
        })
    };
    table.play_until(Seat::Captain, attacks);
    let (save, order) = (bytes(&table.record), table.advice(Seat::Captain).unwrap());
    let mut again = Table::new(read(&save).unwrap());
    for table in [&mut table, &mut again] {
        table.answer(order, true);
        table.play_until(Seat::Captain, |table| !is_reacting(&table.battle));
    }
    assert_ne!(table.dice, read(&save).unwrap().resume().1);
    assert!(again == table);
}

#[test]
fn a_branch_ends_at_the_last_decision_before_its_event_and_plays_on_alike() {
    for seed in 0..14 {
        // Each decision with the number of events before it.
        let mut decisions = Vec::new();
        let mut table = Table::new(record(varied(seed), Seat::Recruit, seed));
        table.play_until(Seat::Recruit, |table| {
            decisions.push((table.record.events().len(), table.battle.clone(), table.dice.clone()));
            false
        });
        let whole = read(&bytes(&table.record)).unwrap();
        assert_eq!(whole.verify(), Ok(()));
        let (mut pick, first) = (Seeded::new(seed), decisions[0].0);
        for _ in 0..6 {
            let event = first + pick.below(whole.events().len() + 10);
            let at = decisions.iter().rposition(|decision| decision.0 <= event).unwrap();
            let (told, battle, dice) = decisions[at].clone();
            let mut branch = whole.branch(event);
            assert!(
                branch.resume() == (battle, dice) && branch.events() == &whole.events()[..told]
            );
            assert_eq!(branch.decisions(), at as u64);
            branch.play_out();
            assert!(branch == whole, "{seed} at {event}");
        }
    }
}

#[test]
fn the_timeline_has_every_round_and_only_public_moments_of_weight() {
    for seed in 0..14 {
        let record = fought(varied(seed), Seat::Captain, seed);
        let (events, rounds) = (record.events(), record.outcome().unwrap().rounds);
        assert!(record.rounds().map(|(round, _)| round).eq(1..=rounds));
        for (round, event) in record.rounds() {
            let unit = if record.content().strategic { "Day" } else { "Round" };
            assert_eq!(
                record.start().tell(&events[event]).unwrap().text,
                format!("{unit} {round}")
            );
            assert_eq!(record.round_at(event), round);
        }
        for event in record.key_moments().map(|index| &events[index]) {
            assert!(record.start().tell(event).unwrap().weight >= Weight::Major, "{event:?}");
            assert_eq!(Battle::audience(event), SideSet::ALL);
        }
        assert!(matches!(events[record.key_moments().last().unwrap()], Event::Ended { .. }));
    }
}

#[test]
fn the_computer_can_take_over_a_seat() {
    let mut table = Table::new(record(varied(0), Seat::Human, 3));
    table.play_until(Seat::Captain, |table| table.record.decisions() == 30);
    SideId::all(2).for_each(|side| table.record.player_mut(side).seat = Seat::Captain);
    let mut loaded = read(&bytes(&table.record)).unwrap();
    loaded.play_out();
    assert!(loaded == fought(varied(0), Seat::Captain, 3));
}

/// An attack that did other damage than today's rules give stands in for a corrected rule.
#[test]
fn a_save_from_other_rules_still_replays_and_plays_on_but_fails_to_verify() {
    let original = fought(bundled("mirror-field"), Seat::Captain, 1);
    let attack =
        original.events().iter().position(|event| matches!(event, Event::Attacked(_))).unwrap();
    let mut forgery = Forgery::of(&original);
    forgery.body["events"][attack]["Attacked"]["damage"] = json!(777);
    let old = read(&forgery.bytes()).unwrap();
    assert!(matches!(&old.events()[attack], Event::Attacked(blow) if blow.damage == 777));
    assert!(old.events()[attack + 1..] == original.events()[attack + 1..]);
    let divergence = old.verify().unwrap_err();
    assert_eq!((divergence.event, divergence.round), (attack, original.round_at(attack)));

    let (_, next_round) = old.rounds().find(|&(_, event)| event > attack).unwrap();
    assert!(old.branch(next_round - 1).events().len() <= attack);
    let mut later = old.branch(old.events().len());
    assert!(later.events().len() > attack && matches!(later.present().next(), Next::Decide(_)));
    assert_eq!(later.play_out().outcome, original.outcome().unwrap());
}

#[test]
fn verifying_notices_a_changed_snapshot_or_seed() {
    let original = fought(varied(0), Seat::Captain, 1);
    for pointer in ["/snapshots/2/battle/units/0/morale", "/seed"] {
        let mut forgery = Forgery::of(&original);
        *forgery.body.pointer_mut(pointer).unwrap() = json!(99);
        assert!(read(&forgery.bytes()).unwrap().verify().is_err(), "{pointer}");
    }
}
