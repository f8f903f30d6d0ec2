//! A battle written down as it is fought. One [`Record`] is its save, its replay and its undo.

mod disk;
mod format;
mod players;
mod rerun;
mod review;
mod undo;

use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::Rules;
use crate::dice::Seeded;
use crate::{Next, Opponents, Outcome, Played, Ruleset, Seat, SideId, SideSet, seat};

pub use disk::{EXTENSION, FileError, Listing, is_save, list};
pub use format::{FORMAT, Header, MAX_SAVE_BYTES, SaveError, Thumbnail};
pub use players::{Options, Player, Reactions};
pub use rerun::Divergence;
pub use review::{Loss, Reviewed, Throw};
pub use undo::UndoStop;

/// What a rule set adds so that its battles can be recorded.
///
/// The checks stand between a file and the game: no rule, opponent or screen may panic, hang or
/// allocate without bound on what they pass. Their errors name the part that is wrong.
pub trait Recorded:
    Ruleset<Choice: Serialize + DeserializeOwned, Event: Serialize + DeserializeOwned>
{
    const RULES: Rules;

    /// All that a battle starts from.
    type Content: PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// All that changes in a battle.
    type Snapshot: Serialize + DeserializeOwned;

    fn title(content: &Self::Content) -> &str;

    fn side_name(content: &Self::Content, side: SideId) -> &str;

    fn check_content(content: &Self::Content) -> Result<(), String>;

    fn begin(content: Arc<Self::Content>) -> Self;

    fn snapshot(&self) -> Self::Snapshot;

    /// This battle in the state of `snapshot`, if that is sound.
    fn restore(&self, snapshot: Self::Snapshot) -> Result<Self, String>;

    /// Whether `event` can be told and shown. Reads only what never changes.
    fn check_event(&self, event: &Self::Event) -> Result<(), String>;

    /// Whether the events of one step or choice let a side learn a secret.
    fn reveals(events: &[Self::Event]) -> bool;

    /// Whether other sides learn anything of a side's plan from seeing it make `choice`.
    fn shows_plan(choice: &Self::Choice, open_table: bool) -> bool;

    /// The round that `event` begins.
    fn round_begun(event: &Self::Event) -> Option<u32>;

    /// Whether `event` earns a mark on the timeline. It must be public, and have a sentence.
    fn is_key_moment(event: &Self::Event) -> bool;
}

/// What made the battle go on. A new kind of input is a new variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Input<C> {
    Step,
    /// The first choice of a person's order.
    Order(SideId, C),
    Choice(SideId, C),
}

impl<C> Input<C> {
    fn choice(&self) -> Option<(SideId, &C)> {
        match self {
            Input::Step => None,
            Input::Order(side, choice) | Input::Choice(side, choice) => Some((*side, choice)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry<C> {
    input: Input<C>,
    /// How many events the battle had by the end of it.
    events: usize,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    rolled: bool,
}

/// A battle, or its snapshot, after so many entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Moment<B> {
    entries: usize,
    battle: B,
    dice: Seeded,
}

/// A clone shares the content and the snapshots, so take one to write on another thread.
#[derive(Clone, Debug)]
pub struct Record<R: Recorded> {
    content: Arc<R::Content>,
    players: Vec<Player>,
    seed: u64,
    pub options: Options,
    pub thumbnail: Option<Thumbnail>,
    entries: Vec<Entry<R::Choice>>,
    events: Vec<R::Event>,
    decisions: u64,
    /// The start, and then the start of each round.
    checkpoints: Vec<Arc<Moment<R>>>,
    present: Moment<R>,
    /// Where a loaded battle was taken up: undo reaches it even if the rules have changed since.
    resumed: Option<Arc<Moment<R>>>,
    /// The last order undone is last.
    undone: Vec<Arc<undo::Tail<R>>>,
}

/// Records are equal when their files would be. What can be redone is not saved.
impl<R: Recorded> PartialEq for Record<R> {
    fn eq(&self, other: &Self) -> bool {
        (&self.content, &self.players, self.seed) == (&other.content, &other.players, other.seed)
            && (&self.options, &self.thumbnail) == (&other.options, &other.thumbnail)
            && (&self.entries, &self.events) == (&other.entries, &other.events)
            && (&self.checkpoints, &self.present) == (&other.checkpoints, &other.present)
    }
}

impl<R: Recorded> Record<R> {
    /// A battle that has not begun. Take it and its dice from [`Record::resume`].
    ///
    /// # Panics
    /// Unless there is one player for each side.
    pub fn new(content: Arc<R::Content>, players: Vec<Player>, seed: u64) -> Self {
        let start =
            Moment { entries: 0, battle: R::begin(content.clone()), dice: Seeded::new(seed) };
        assert_eq!(players.len(), start.battle.sides(), "each side needs one player");
        Record {
            content,
            players,
            seed,
            options: Options::default(),
            thumbnail: None,
            entries: Vec::new(),
            events: Vec::new(),
            decisions: 0,
            checkpoints: vec![Arc::new(start.clone())],
            present: start,
            resumed: None,
            undone: Vec::new(),
        }
    }

    /// Adds the step (no `choice`) or the choice that has just been carried out, with its events
    /// and the battle and dice that it left. Nothing can be redone afterward.
    ///
    /// # Panics
    /// If the battle as last recorded did not call for it.
    pub fn append(
        &mut self,
        choice: Option<R::Choice>,
        events: &[R::Event],
        battle: &R,
        dice: &Seeded,
    ) {
        let input = match (self.present.battle.next(), choice) {
            (Next::Step, None) => Input::Step,
            (Next::Decide(side), Some(choice)) => Input::Choice(side, choice),
            (next, choice) => panic!("{choice:?} was recorded when the battle was at {next:?}"),
        };
        self.undone.clear();
        self.decisions += u64::from(input.choice().is_some());
        self.events.extend_from_slice(events);
        let rolled = *dice != self.present.dice;
        self.entries.push(Entry { input, events: self.events.len(), rolled });
        self.present.entries = self.entries.len();
        self.present.battle.clone_from(battle);
        self.present.dice.clone_from(dice);
        if events.iter().any(|event| R::round_begun(event).is_some()) {
            self.checkpoints.push(Arc::new(self.present.clone()));
        }
    }

    /// Marks the choice just appended as the first of a person's order. [`Record::undo`] goes
    /// back to before the last such choice.
    pub fn mark_order(&mut self) {
        if let Some(Entry { input, .. }) = self.entries.last_mut()
            && let Input::Choice(side, choice) = input
        {
            *input = Input::Order(*side, choice.clone());
        }
    }

    /// Plays on to the end, as [`crate::play`] does from the start.
    ///
    /// # Panics
    /// If a person has to decide.
    pub fn play_out(&mut self) -> Played
    where
        R: Opponents,
    {
        let (mut battle, mut dice) = self.resume();
        let seats: Vec<_> = self.players.iter().map(|player| player.seat).collect();
        let table = seat::Table { seats: &seats, seed: self.seed, decisions: self.decisions };
        table.play(&mut battle, &mut dice, &mut Vec::new(), |choice, events, battle, dice| {
            self.append(choice, events, battle, dice);
            events.clear();
        })
    }

    pub fn content(&self) -> &Arc<R::Content> {
        &self.content
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// By side.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The sides that people play.
    pub fn people(&self) -> SideSet {
        let sides = SideId::all(self.players.len());
        sides.filter(|side| self.players[side.index()].seat == Seat::Human).collect()
    }

    /// To change a seat or a name, at any time.
    pub fn player_mut(&mut self, side: SideId) -> &mut Player {
        &mut self.players[side.index()]
    }

    /// Every event, secret ones too: show each only to its [`Ruleset::audience`].
    pub fn events(&self) -> &[R::Event] {
        &self.events
    }

    /// How many choices have been made: the number that [`crate::Seat::decide`] takes.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// The battle before its first event.
    pub fn start(&self) -> &R {
        &self.checkpoints[0].battle
    }

    /// The battle after its last event.
    pub fn present(&self) -> &R {
        &self.present.battle
    }

    /// A copy of the present battle and its dice, to play on with.
    pub fn resume(&self) -> (R, Seeded) {
        (self.present.battle.clone(), self.present.dice.clone())
    }

    /// None until the battle is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.present.battle.next() {
            Next::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// Each round's number, and the index of the event that begins it.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = (u32, usize)> {
        let events = self.events.iter().enumerate();
        events.filter_map(|(index, event)| Some((R::round_begun(event)?, index)))
    }

    /// The round in which the event of this index falls, or the last; 0 before the first.
    pub fn round_at(&self, event: usize) -> u32 {
        self.events.iter().take(event.saturating_add(1)).rev().find_map(R::round_begun).unwrap_or(0)
    }

    /// The indexes of the events that earn a mark on the timeline.
    pub fn key_moments(&self) -> impl Iterator<Item = usize> {
        (0..self.events.len()).filter(|&index| R::is_key_moment(&self.events[index]))
    }

    /// How many events the first `entries` entries had.
    fn events_of(&self, entries: usize) -> usize {
        entries.checked_sub(1).map_or(0, |last| self.entries[last].events)
    }
}

fn count_decisions<C>(entries: &[Entry<C>]) -> u64 {
    entries.iter().filter(|entry| entry.input.choice().is_some()).count() as u64
}
