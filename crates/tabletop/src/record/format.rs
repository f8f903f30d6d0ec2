//! The bytes of a save: a line that names the format, then three gzip members, each with its own
//! checksum. They hold the header as JSON, the thumbnail as PNG, and the battle as JSON.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Entry, Moment, Options, Player, Record, Recorded, count_decisions};
use crate::dice::Seeded;
use crate::{MAX_SIDES, Outcome, SideId, SideSet, content};

/// The version that is written. Raise it whenever an older game would misread a new save.
pub const FORMAT: u32 = 1;
/// For the file, and also for the battle in it once unpacked.
pub const MAX_SAVE_BYTES: u64 = 256 << 20;
const MAX_HEADER_BYTES: u64 = 64 << 10;
pub(super) const MAGIC: &str = "fyrd-save ";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not a Fyrd save")]
    NotASave,
    #[error("it is in save format {0}, from a newer Fyrd; this one reads up to format {FORMAT}")]
    Newer(u32),
    #[error("it is a battle of the {0} rules, which cannot be opened here")]
    OtherRules(String),
    #[error("it is over the limit of {} MiB for a save", MAX_SAVE_BYTES >> 20)]
    TooLarge,
    #[error("the save is cut short")]
    Truncated,
    #[error("the save is damaged: {0}")]
    Damaged(String),
    #[error("the file that is already there was left as it is, because {0}")]
    Occupied(Box<SaveError>),
}

/// Text from the file may be quoted in `cause`, so it is kept short and printable.
fn damaged(cause: impl ToString) -> SaveError {
    SaveError::Damaged(printable(&cause.to_string()))
}

fn printable(text: &str) -> String {
    text.chars().filter(|c| !c.is_control()).take(300).collect()
}

fn require(holds: bool, otherwise: &str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(damaged(otherwise)) }
}

/// A PNG picture of at most 1 MiB and 1,024 pixels a side. Only its size has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thumbnail(Arc<[u8]>);

impl Thumbnail {
    const MAX_BYTES: u64 = 1 << 20;

    /// None if it is no PNG, or too large.
    pub fn new(png: &[u8]) -> Option<Thumbnail> {
        let sizes = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?.get(..8)?;
        let small = sizes.as_chunks().0.iter().all(|&size| u32::from_be_bytes(size) <= 1024);
        (small && png.len() as u64 <= Thumbnail::MAX_BYTES).then(|| Thumbnail(png.into()))
    }

    pub fn png(&self) -> &[u8] {
        &self.0
    }
}

/// What a list of saves shows. It is read without the rest of the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// As [`content::Rules::id`] gives it.
    pub rules: String,
    pub name: String,
    /// 0 before the first round.
    pub round: u32,
    /// The name of each side's army.
    pub sides: Vec<String>,
    /// One for each side.
    pub players: Vec<Player>,
    /// None while the battle goes on.
    pub outcome: Option<Outcome>,
    /// Milliseconds since 1970.
    saved: u64,
    /// The length of the battle once unpacked.
    bytes: u64,
    #[serde(skip)]
    pub thumbnail: Option<Thumbnail>,
}

/// The last millisecond of the year 9999.
const END_OF_TIME: u64 = 253_402_300_799_999;

impl Header {
    pub fn saved(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_millis(self.saved.min(END_OF_TIME))
    }

    /// Reads no further than the end of the thumbnail.
    pub fn read_from(source: &mut impl BufRead) -> Result<Header, SaveError> {
        read_version(source)?;
        let mut header: Header = parse(&unpack(source, MAX_HEADER_BYTES)?)?;
        let sides = header.sides.len();
        require(sides == header.players.len() && sides <= MAX_SIDES, "its sides do not add up")?;
        let winners = header.outcome.map_or(SideSet::NONE, |outcome| outcome.winners);
        require(winners.iter().all(|side| side.index() < sides), "a winner is not a side")?;
        for name in header.sides.iter_mut().chain([&mut header.name, &mut header.rules]) {
            *name = printable(name);
        }
        let png = unpack(source, Thumbnail::MAX_BYTES)?;
        header.thumbnail = Thumbnail::new(&png);
        require(png.is_empty() || header.thumbnail.is_some(), "its picture is not a small PNG")?;
        Ok(header)
    }
}

fn read_version(source: &mut impl BufRead) -> Result<(), SaveError> {
    let mut line = Vec::new();
    source.take(32).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let Some(rest) = line.strip_prefix(MAGIC) else {
        return Err(if MAGIC.starts_with(&*line) {
            SaveError::Truncated
        } else {
            SaveError::NotASave
        });
    };
    match rest.strip_suffix('\n').map(str::parse) {
        Some(Ok(1..=FORMAT)) => Ok(()),
        Some(Ok(newer @ 1..)) => Err(SaveError::Newer(newer)),
        None if source.fill_buf()?.is_empty() => Err(SaveError::Truncated),
        _ => Err(damaged("its first line names no format")),
    }
}

/// The next gzip member, which may hold at most `most` bytes.
fn unpack(source: &mut impl BufRead, most: u64) -> Result<Vec<u8>, SaveError> {
    let mut bytes = Vec::new();
    GzDecoder::new(source).take(most + 1).read_to_end(&mut bytes).map_err(|error| {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => SaveError::Truncated,
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => damaged(error),
            _ => SaveError::Io(error),
        }
    })?;
    require(bytes.len() as u64 <= most, "a part of it is longer than it may be")?;
    Ok(bytes)
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, SaveError> {
    serde_json::from_str(str::from_utf8(json).map_err(damaged)?).map_err(damaged)
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Body<'a, R: Recorded> {
    /// In RON, whose maps take any key.
    content: String,
    seed: u64,
    #[serde(default)]
    options: Options,
    entries: Cow<'a, [Entry<R::Choice>]>,
    events: Cow<'a, [R::Event]>,
    /// The start, the start of each round, and the present.
    snapshots: Vec<Moment<R::Snapshot>>,
}

impl<R: Recorded> Record<R> {
    /// Writes the save to a stream. [`Record::save`] writes it to a file safely.
    pub fn write_to(&self, sink: &mut impl Write) -> Result<(), SaveError> {
        let moments = self.checkpoints.iter().map(Arc::as_ref).chain([&self.present]);
        let snapshot = |Moment { entries, battle, dice }: &Moment<R>| Moment {
            entries: *entries,
            battle: battle.snapshot(),
            dice: dice.clone(),
        };
        let body = Body::<R> {
            content: ron::to_string(&*self.content).map_err(io::Error::other)?,
            seed: self.seed,
            options: self.options,
            entries: Cow::Borrowed(&self.entries),
            events: Cow::Borrowed(&self.events),
            snapshots: moments.map(snapshot).collect(),
        };
        let body = serde_json::to_vec(&body).map_err(io::Error::other)?;
        if body.len() as u64 > MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge);
        }
        let header = serde_json::to_vec(&self.header(body.len())).map_err(io::Error::other)?;
        writeln!(sink, "{MAGIC}{FORMAT}")?;
        for part in [&header[..], self.thumbnail.as_ref().map_or(&[][..], Thumbnail::png), &body] {
            let mut member = GzEncoder::new(&mut *sink, Compression::fast());
            member.write_all(part)?;
            member.finish()?;
        }
        Ok(())
    }

    fn header(&self, bytes: usize) -> Header {
        let side_name = |side| R::side_name(&self.content, side).to_owned();
        Header {
            rules: R::RULES.id().to_owned(),
            name: R::title(&self.content).to_owned(),
            round: self.round_at(usize::MAX),
            sides: SideId::all(self.players.len()).map(side_name).collect(),
            players: self.players.clone(),
            outcome: self.outcome(),
            saved: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64),
            bytes: bytes as u64,
            thumbnail: None,
        }
    }

    /// Reads a save from a stream, and checks all of it.
    pub fn read_from(source: &mut impl BufRead) -> Result<Self, SaveError> {
        let header = Header::read_from(source)?;
        if header.rules != R::RULES.id() {
            return Err(SaveError::OtherRules(header.rules));
        } else if header.bytes > MAX_SAVE_BYTES {
            return Err(SaveError::TooLarge);
        }
        let body: Body<R> = parse(&unpack(source, header.bytes)?)?;
        require(source.fill_buf()?.is_empty(), "something follows its end")?;
        body.check(header)
    }
}

impl<R: Recorded> Body<'_, R> {
    fn check(self, header: Header) -> Result<Record<R>, SaveError> {
        require(self.content.len() as u64 <= content::MAX_FILE_BYTES, "its scenario is too long")?;
        let in_content = |cause: String| damaged(format!("in its scenario, {cause}"));
        let content =
            ron::from_str(&self.content).map_err(|error| in_content(error.to_string()))?;
        R::check_content(&content).map_err(in_content)?;
        let content = Arc::new(content);
        let start = R::begin(Arc::clone(&content));
        require(header.players.len() == start.sides(), "its players do not match its sides")?;

        let (entries, events) = (self.entries.into_owned(), self.events.into_owned());
        let told = entries.last().map_or(0, |entry| entry.events);
        let in_order = entries.is_sorted_by_key(|entry| entry.events);
        require(in_order && told == events.len(), "its events do not match its choices")?;
        for (index, event) in events.iter().enumerate() {
            start
                .check_event(event)
                .map_err(|cause| damaged(format!("in event {index}, {cause}")))?;
        }

        let restore = |(index, Moment { entries, battle, dice })| {
            require(can_roll(&dice), "its dice are stuck")?;
            let in_snapshot = |cause| damaged(format!("in snapshot {index}, {cause}"));
            Ok(Moment { entries, battle: start.restore(battle).map_err(in_snapshot)?, dice })
        };
        let moments = self.snapshots.into_iter().enumerate().map(restore);
        let mut moments = moments.collect::<Result<Vec<_>, SaveError>>()?;
        let in_order = moments.is_sorted_by_key(|moment| moment.entries);
        let present = moments.pop().filter(|last| in_order && last.entries == entries.len());
        let present = present.filter(|_| moments.first().is_some_and(|first| first.entries == 0));
        let present = present.ok_or_else(|| damaged("its snapshots do not match its choices"))?;
        Ok(Record {
            content,
            players: header.players,
            seed: self.seed,
            options: self.options,
            thumbnail: header.thumbnail,
            decisions: count_decisions(&entries),
            entries,
            events,
            checkpoints: moments.into_iter().map(Arc::new).collect(),
            resumed: Some(Arc::new(present.clone())),
            present,
            undone: Vec::new(),
        })
    }
}

/// A generator of all zeros never moves on, and would tie a roll-off for ever.
fn can_roll(dice: &Seeded) -> bool {
    let mut rolled = dice.clone();
    rolled.below(2);
    rolled != *dice
}
