//! A save in each format stays readable, whatever becomes of the rules and the opponents.

use std::path::PathBuf;

use fyrd_mass_combat::{Battle, Event};
use fyrd_tabletop::record::{FORMAT, Header, Player, Record};
use fyrd_tabletop::{Ruleset, Seat, SideId};

use crate::{Table, bundled};

fn path(format: u32) -> PathBuf {
    format!("{}/tests/saves/format-{format}.fyrd", env!("CARGO_MANIFEST_DIR")).into()
}

#[test]
fn every_format_loads_whole_tells_its_story_and_can_be_played_on() {
    for format in 1..=FORMAT {
        let (header, record) =
            (Header::load(&path(format)).unwrap(), Record::<Battle>::load(&path(format)).unwrap());
        assert_eq!(record.players()[0], Player::new(Seat::Human, "Zoë"));
        let (events, outcome) = (record.events(), record.outcome().unwrap());
        assert_eq!(
            (header.outcome, record.rounds().count()),
            (Some(outcome), outcome.rounds as usize)
        );
        assert!(events.iter().any(|event| matches!(event, Event::Attacked(_))));
        let story: Vec<_> = events.iter().filter_map(|event| record.start().tell(event)).collect();
        assert!(story.iter().any(|line| line.text == "Round 1"));
        let winner = outcome.winners.iter().next().unwrap();
        assert_eq!(story.last().unwrap().subject, header.sides[winner.index()]);

        let mut branch = record.branch(events.len() / 2);
        branch.player_mut(SideId(0)).seat = Seat::Captain;
        assert!(branch.outcome().is_none() && branch.play_out().outcome.rounds > 0);
    }
}

/// Run it when the format's number is raised. A released format's sample is never written again.
#[test]
#[ignore = "writes the sample, if FYRD_WRITE_SAMPLE is set"]
fn write_the_sample() {
    if std::env::var_os("FYRD_WRITE_SAMPLE").is_none() {
        return;
    }
    let players = vec![Player::new(Seat::Human, "Zoë"), Seat::Captain.into()];
    let mut table = Table::new(Record::new(bundled("siege"), players, 1));
    table.answer(table.advice(Seat::Captain).unwrap(), true);
    table.play_until(Seat::Recruit, |_| false);
    table.record.save(&path(FORMAT)).unwrap();
}
