//! The debrief agrees with the battle, and its survivors can fight again.

use fyrd_mass_combat::{Battle, Event, Scenario, Status};
use fyrd_tabletop::record::{Player, Record, Reviewed};
use fyrd_tabletop::{Ruleset, Seat, SideId, UnitId};
use fyrd_tactics::debrief::{Chance, Study, debrief};

use crate::{LIBRARY, bundled, fought, varied};

#[test]
fn the_chances_end_in_the_result_and_each_turning_point_lies_in_its_swing() {
    let record = fought(bundled("first-clash"), Seat::Captain, 2);
    let (debrief, winners) = (debrief(&record), record.outcome().unwrap().winners);
    let (first, last) = (&debrief.chances[0], debrief.chances.last().unwrap());
    assert_eq!((first.events, last.events), (0, record.events().len()));
    assert!(
        last.wins.iter().copied().eq(SideId::all(2).map(|side| f64::from(winners.contains(side))))
    );
    assert!(first.wins.iter().all(|&chance| chance < 1.0) && debrief.samples >= 50);

    assert_eq!(debrief.turning_points.len(), 3);
    assert!(debrief.turning_points.is_sorted_by_key(|point| point.event));
    for point in &debrief.turning_points {
        let after = debrief.chances.partition_point(|chance| chance.events <= point.event);
        let [from, to] = [after - 1, after].map(|at| debrief.chances[at].wins[point.side.index()]);
        assert!((point.from, point.to) == (from, to) && from != to);
        let told = record.start().tell(&record.events()[point.event]).unwrap();
        assert_eq!(
            (&point.sentence, point.round),
            (&told.to_string(), record.round_at(point.event))
        );
    }
}

#[test]
fn the_chances_are_taken_evenly_and_at_the_start_of_each_round() {
    for seed in 0..4 {
        let record = fought(bundled("first-clash"), Seat::Captain, seed);
        let mut study = Study::new(&record);
        study.advance();
        let chances = study.debrief().chances;
        assert!(chances.len() <= 25);
        let even = record.events().len() / (chances.len() - 1);
        for [from, to] in chances.array_windows() {
            // Only one long step, which cannot be cut, may make a gap twice as wide as the mean.
            let (_, step) = record.before(to.events.saturating_sub(2 * even));
            assert!(step <= from.events, "{seed}: {from:?} to {to:?}");
        }
        for (round, event) in record.rounds() {
            let first = chances.iter().find(|chance| chance.round == round).unwrap();
            assert_eq!(first.events, record.before(event).1, "{seed}: round {round}");
        }
        assert!(chances.iter().filter(|chance| chance.round == 1).count() > 2, "{seed}");
    }
}

/// Few samples make noisy chances, which often move against the events.
#[test]
fn a_turning_point_is_never_a_miss_or_an_event_against_its_swing() {
    let mut checked = 0;
    for seed in 0..42 {
        let record = fought(varied(seed), Seat::Captain, seed);
        let (battle, mut study) = (record.present(), Study::new(&record));
        study.advance();
        for point in study.debrief().turning_points {
            let event = &record.events()[point.event];
            assert!(!matches!(event, Event::Attacked(blow) if blow.damage == 0), "{point:?}");
            let (befell, gain) = battle.import(event).unwrap();
            let [a, b] = [befell, point.side].map(|it| battle.setup.roster(it).next().unwrap());
            let helped = battle.allied(a, b) == (gain > 0.0);
            assert_eq!(helped, point.to > point.from, "{seed}: {point:?}");
            checked += 1;
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn markdown_repeats_no_row_of_chances() {
    let mut debrief = Study::new(&fought(bundled("first-clash"), Seat::Captain, 0)).debrief();
    let points = [(1, 0.5), (1, 0.5), (2, 0.999), (2, 1.0), (2, 1.0), (3, 1.0)];
    let chance = |(events, (round, won))| Chance { events, round, wins: vec![won, 1.0 - won] };
    debrief.chances = points.into_iter().enumerate().map(chance).collect();
    let rows = "| Start | 50% | 50% |\n| 1 | 50% | 50% |\n| 2 | 100% | 0% |\n| 3 | 100% | 0% |\n\n";
    assert!(debrief.markdown().contains(rows), "{}", debrief.markdown());
}

#[test]
fn a_sequel_is_named_for_its_survivors_once_and_has_no_hints() {
    let sequel = |name: &str| {
        let (name, hints) = (name.into(), vec!["Hold the mill.".into()]);
        Battle::new(Scenario { name, hints, ..Scenario::clone(&varied(0)) }.into()).sequel()
    };
    let (longest, spaced) = ("é".repeat(60), "a".repeat(48) + " ford");
    for (name, stem) in [("Ford", "Ford"), (&longest, &"é".repeat(49)), (&spaced, &spaced[..48])] {
        let first = LIBRARY.scenario(&LIBRARY.write(&sequel(name)).unwrap()).unwrap();
        assert_eq!(first.name, format!("{stem}: survivors"));
        assert!(first.hints.is_empty());
        assert_eq!(sequel(&first.name).name, first.name);
    }
}

#[test]
fn a_study_can_be_read_at_any_stage() {
    let mut study = Study::new(&fought(varied(0), Seat::Captain, 0));
    let early = study.debrief();
    assert!(early.chances.is_empty() && !early.losses.is_empty() && study.progress() == 0.0);
    assert!(study.advance() && study.progress() < 0.2);
    assert!(study.debrief().chances.len() > 2);
}

#[test]
fn the_killed_are_those_that_the_log_tells_of() {
    for seed in 0..21 {
        let record = fought(varied(seed), Seat::Captain, seed);
        let mut living: Vec<_> = record.start().units.iter().map(|unit| unit.living).collect();
        for event in record.events() {
            if let Event::Became { unit, now } = event {
                living[unit.index()] = now.living;
            }
        }
        for side in SideId::all(record.players().len()) {
            let losses = record.present().losses().into_iter().filter(|loss| loss.side == side);
            let roster = record.start().setup.roster(side);
            let left: u32 = losses.map(|loss| loss.troops - loss.killed).sum();
            assert_eq!(left, roster.map(|id| living[id.index()]).sum::<u32>(), "{seed}");
        }
    }
}

/// With fair dice, a percentile is spread evenly: a fifth of 400 is 80, with a deviation of 8.
#[test]
fn luck_over_many_battles_is_what_fair_dice_give() {
    let (mut fifths, mut expected, mut actual) = ([0; 5], 0.0, 0.0);
    for seed in 0..200 {
        for side in Study::new(&fought(varied(0), Seat::Captain, seed)).debrief().sides {
            fifths[usize::from(side.luck.percentile / 20)] += 1;
            let hits = side.luck.tallies.iter().find(|tally| tally.measure == "Hits").unwrap();
            (expected, actual) = (expected + hits.expected, actual + hits.actual);
        }
    }
    assert!(fifths.iter().all(|count| (50..=110).contains(count)), "{fifths:?}");
    assert!((actual / expected - 1.0).abs() < 0.03, "{actual} hits, {expected} expected");
}

#[test]
fn names_stay_text_in_markdown() {
    let mut scenario = Scenario { name: "# <b>Zoë</b>".into(), ..Scenario::clone(&varied(0)) };
    scenario.armies[0].name = "A|B *x* &amp;".into();
    scenario.armies[0].units[0].name = r"[a](http://b.c) `d`\".into();
    let players = vec![Player::new(Seat::Captain, "_me_ www.x.org"), Seat::Captain.into()];
    let mut record = Record::<Battle>::new(scenario.into(), players, 1);
    record.play_out();
    let mut study = Study::new(&record);
    study.advance();
    let page = study.debrief().markdown();
    assert!(page.starts_with("# \\# \\<b\\>Zoë\\<\\/b\\>\n"), "{page}");
    assert!(page.contains(r"| A\|B \*x\* \&amp\; | \_me\_ www\.x\.org (captain) |"), "{page}");
    assert!(page.contains(r"| \[a\]\(http\:\/\/b\.c\) \`d\`\\ |"), "{page}");
    assert!(["A|B", "*x*", "[a]"].iter().all(|raw| !page.contains(raw)), "{page}");
    assert!(
        ["Losses", "Turning points", "Chance to win", "Luck"]
            .iter()
            .all(|part| page.contains(&format!("\n## {part}\n")))
    );
}

#[test]
fn survivors_keep_their_wounded_and_morale_up_to_20_but_the_disbanded_are_gone() {
    let mut battle = Battle::new(bundled("mirror-field"));
    let first = battle.unit_mut(UnitId(0));
    (first.living, first.wounded, first.morale, first.fatigue) = (9, 4, 23, 2);
    battle.unit_mut(UnitId(1)).status = Status::Disbanded;
    let third = battle.unit_mut(UnitId(2));
    (third.status, third.morale) = (Status::Retreated, 3);
    let units = battle.survivors(SideId(0)).unwrap().units;
    assert_eq!(
        (units[0].troops, units[0].wounded, units[0].morale, units[0].fatigue),
        (9, 4, 20, 0)
    );
    assert_eq!((&units[1].name, units[1].morale), (&battle.spec(UnitId(2)).name, 3));

    battle
        .units
        .iter_mut()
        .filter(|unit| unit.side == SideId(1))
        .for_each(|unit| unit.wounded = unit.living);
    assert_eq!(battle.survivors(SideId(1)), None);
    assert_eq!(battle.sequel().armies[1], battle.scenario().armies[1]);
}

#[test]
fn the_survivors_of_any_battle_make_a_scenario_file_that_can_be_fought() {
    for seed in 0..28 {
        let sequel = fought(varied(seed), Seat::Captain, seed).present().sequel();
        let file = LIBRARY.write(&sequel).unwrap_or_else(|error| panic!("{seed}: {error}"));
        let read_back = LIBRARY.scenario(&file).unwrap();
        assert!(read_back == sequel, "{seed}");
        assert!(fought(read_back.into(), Seat::Captain, seed).outcome().is_some());
    }
}
