//! Saves on disk: always whole, refused clearly when they are not, and never harmed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use fyrd_mass_combat::{Battle, Scenario};
use fyrd_tabletop::Seat;
use fyrd_tabletop::record::{
    self, Header, MAX_SAVE_BYTES, Player, Reactions, Record, SaveError, Thumbnail,
};
use tempfile::TempDir;

use crate::forgery::Forgery;
use crate::{bytes, fought, read, record, varied};

/// The start of a PNG file of this width, which is as far as a save reads one.
fn png(width: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..], &width.to_be_bytes(), &90_u32.to_be_bytes()].concat()
}

fn load(path: &Path) -> Record<Battle> {
    Record::load(path).unwrap()
}

#[test]
fn paths_and_names_outside_ascii_survive_with_the_options_and_picture() {
    const NAME: &str = r#"Zoë's "用户" / \ Guard"#;
    let mut scenario = Scenario { name: NAME.into(), ..Scenario::clone(&varied(0)) };
    scenario.armies[0].name = NAME.into();
    scenario.armies[1].units[0].name = NAME.into();
    let players = vec![Player::new(Seat::Captain, NAME), Player::new(Seat::Random, " A\u{1b}\nB ")];
    let mut record = Record::<Battle>::new(scenario.into(), players, u64::MAX);
    let outcome = record.play_out().outcome;
    (record.options.open_table, record.options.reactions[1]) = (true, Reactions::Never);
    record.thumbnail = Thumbnail::new(&png(160));

    let root = TempDir::new().unwrap();
    let (path, began) = (root.path().join("Zoë 用户/saves/été.fyrd"), SystemTime::now());
    record.save(&path).unwrap();
    assert!(load(&path) == record);
    let header = Header::load(&path).unwrap();
    assert_eq!([&header.name, &header.sides[0], header.players[0].name()], [NAME; 3]);
    assert_eq!(header.players[1].name(), "A  B");
    assert_eq!((header.round, header.outcome), (outcome.rounds, Some(outcome)));
    assert!(header.saved() + Duration::from_millis(1) >= began);
    assert_eq!(header.thumbnail.unwrap().png(), png(160));
}

#[test]
fn a_picture_must_be_a_small_png() {
    assert_eq!([&png(1025)[..], b"GIF89a"].map(Thumbnail::new), [None, None]);
    let forgery = Forgery { png: png(60_000), ..Forgery::of(&record(varied(0), Seat::Human, 0)) };
    assert!(matches!(read(&forgery.bytes()), Err(SaveError::Damaged(_))));
}

#[test]
fn the_list_is_newest_first_and_needs_only_the_headers() {
    let folder = TempDir::new().unwrap();
    let mut forgery = Forgery::of(&fought(varied(0), Seat::Captain, 0));
    for (name, saved) in [("b.fyrd", 1), ("c.FYRD", 2), ("notes.txt", 3)] {
        forgery.header["saved"] = saved.into();
        fs::write(folder.path().join(name), &forgery.bytes()[..1_000]).unwrap();
    }
    fs::write(folder.path().join("a.fyrd"), "hello").unwrap();
    let saves = record::list(folder.path());
    let listed = saves
        .iter()
        .map(|save| (save.path.file_name().unwrap().to_str().unwrap(), save.header.is_ok()));
    assert_eq!(listed.collect::<Vec<_>>(), [("c.FYRD", true), ("b.fyrd", true), ("a.fyrd", false)]);
    assert!(record::is_save(&folder.path().join("notes.txt")));
    assert!(record::list(&folder.path().join("nowhere")).is_empty());
}

#[test]
fn a_save_cut_short_anywhere_says_so() {
    let whole = bytes(&record(varied(0), Seat::Human, 0));
    for length in
        (0..400).chain((400..whole.len()).step_by(37)).chain(whole.len() - 12..whole.len())
    {
        let error = read(&whole[..length]).unwrap_err();
        assert!(matches!(error, SaveError::Truncated), "{length}: {error}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_fault_and_left_as_it_is() {
    let (folder, record) = (TempDir::new().unwrap(), record(varied(0), Seat::Human, 0));
    let (path, sound) = (folder.path().join("x.fyrd"), bytes(&record));
    let mut damaged = sound.clone();
    damaged[60] ^= 1;
    let cases = [
        ([b"fyrd-save 2\n", &sound[12..]].concat(), "save format 2, from a newer Fyrd"),
        (b"(rules: MassCombat)".to_vec(), "it is not a Fyrd save"),
        (sound[..50].to_vec(), "the save is cut short"),
        (damaged, "the save is damaged"),
    ];
    for (content, fault) in cases {
        fs::write(&path, &content).unwrap();
        for error in [Record::<Battle>::load(&path).unwrap_err(), record.save(&path).unwrap_err()] {
            assert!(
                error.to_string().contains("x.fyrd: ") && error.to_string().contains(fault),
                "{error}"
            );
        }
        assert_eq!(fs::read(&path).unwrap(), content);
    }
    fs::File::create(&path).unwrap().set_len(MAX_SAVE_BYTES + 1).unwrap();
    assert!(Record::<Battle>::load(&path).unwrap_err().to_string().contains("limit of 256 MiB"));
    assert!(record.save(folder.path()).is_err());
}

const TARGET: &str = "FYRD_TEST_SAVE";
const WRITER: [&str; 4] = ["files::writer", "--exact", "--ignored", "--nocapture"];

fn turns() -> [Record<Battle>; 2] {
    [0, 1].map(|seed| fought(varied(0), Seat::Captain, seed))
}

#[test]
#[ignore = "the other tests here run it, as a process to kill"]
fn writer() {
    let Some(path) = std::env::var_os(TARGET).map(PathBuf::from) else { return };
    // It ends by itself if its parent has died.
    for record in turns().iter().cycle().take(5_000) {
        if let Err(error) = record.save(&path) {
            return println!("failed: {error}");
        }
        println!("saved");
    }
}

#[test]
fn killing_the_process_during_saves_leaves_the_old_one_or_the_new() {
    let (folder, turns) = (TempDir::new().unwrap(), turns());
    let path = folder.path().join("auto.fyrd");
    for trial in 0..25 {
        let mut writer = Command::new(std::env::current_exe().unwrap());
        let mut writer =
            writer.args(WRITER).env(TARGET, &path).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(writer.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        // What a reader finds at any moment is what a kill at that moment would leave.
        let found: Vec<_> = (0..=40 * trial).map(|_| fs::read(&path).unwrap()).collect();
        writer.kill().unwrap();
        writer.wait().unwrap();
        for versions in found.chunk_by(|a, b| a == b) {
            assert!(turns.contains(&read(&versions[0]).unwrap()));
        }
        assert!(turns.contains(&load(&path)));
    }
    assert_eq!(record::list(folder.path()).len(), 1);
}

/// A limit on the size of files stands in for a full disk: the write fails part-way.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_save_and_no_litter() {
    let (folder, old) = (TempDir::new().unwrap(), record(varied(1), Seat::Human, 9));
    let path = folder.path().join("auto.fyrd");
    old.save(&path).unwrap();
    let mut writer = Command::new("sh");
    writer.args(["-c", r#"trap '' XFSZ; ulimit -f 2; exec "$@""#, "sh"]);
    let output = writer
        .arg(std::env::current_exe().unwrap())
        .args(WRITER)
        .env(TARGET, &path)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("failed: cannot save") && !said.contains("saved\n"), "{said}");
    assert!(load(&path) == old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
