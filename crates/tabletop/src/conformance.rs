//! The tests that every rule set must pass, written once. A rule set's tests implement [`Hooks`]
//! for what is particular to it, and give its battles to [`examine`].
//!
//! Every function here reports a fault by panicking.

mod frequencies;
mod secrecy;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::check::{Check, Part};
use crate::dice::{Scripted, Seeded};
use crate::{Next, Opponents, Outcome, Pieces, Ruleset, Seat, SideId, Silence, Viewer};
pub use frequencies::Claim;

/// No battle within the limits takes this many steps and decisions.
const ENDLESS: u64 = 2_000_000;
/// Arbitrary choices tried at each position that is inspected.
const ARBITRARY_CHOICES: usize = 40;

/// A value that a save holds.
pub trait Saved: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Saved for T {}

pub type ChoiceOf<H> = <<H as Hooks>::Battle as Ruleset>::Choice;
pub type EventOf<H> = <<H as Hooks>::Battle as Ruleset>::Event;

/// What the suite needs to know about one rule set.
pub trait Hooks {
    type Battle: Opponents + Pieces<Unit: Saved, Army: Saved> + Ruleset<Choice: Saved, Event: Saved>;
    /// What a stage would show one viewer of a battle.
    type Shown: PartialEq + Debug;
    /// Any of the odds that the interface shows.
    type Odds: PartialEq + Debug;

    /// Panics unless the battle's own invariants hold.
    fn check_invariants(battle: &Self::Battle);

    /// Any value of the choice type: mostly near misses, and sometimes wild ids and amounts.
    fn arbitrary_choice(battle: &Self::Battle, whim: &mut Seeded) -> ChoiceOf<Self>;

    /// Whether a choice takes any amount, and so may be legal without being listed.
    fn takes_amount(choice: &ChoiceOf<Self>) -> bool;

    fn shown(battle: &Self::Battle, viewer: Viewer) -> Self::Shown;

    /// Updates what is shown from one event that the viewer may know of, knowing no rules.
    fn fold(shown: &mut Self::Shown, event: &EventOf<Self>);

    /// What is left besides units and armies, with its changing part sent through [`reloaded`].
    fn reload_rest(rest: <Self::Battle as Pieces>::Rest) -> <Self::Battle as Pieces>::Rest;

    /// Changes only what `viewer` may not know, to something else that it could have been.
    fn change_secrets(battle: &mut Self::Battle, viewer: Viewer, whim: &mut Seeded);

    /// The odds that `viewer` is shown for a legal choice.
    fn odds(battle: &Self::Battle, viewer: Viewer, choice: &ChoiceOf<Self>) -> Self::Odds;

    /// What the odds say of a legal choice, or of the next step, when every secret is known.
    fn claims(battle: &Self::Battle, choice: Option<&ChoiceOf<Self>>) -> Vec<Claim<EventOf<Self>>>;

    /// Panics unless an event is sound in itself. See [`assert_terms_add_up`].
    fn check_event(event: &EventOf<Self>);
}

/// How hard to look. Invariants and events are checked throughout, whatever this says.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Choices, views and saves are inspected at one position in this many.
    pub inspect_one_in: usize,
    /// Odds are compared with rolls at one position in this many.
    pub roll_one_in: usize,
    /// The rolls made for each comparison. It takes 8,000 to catch odds that are one face out.
    pub rolls: u32,
}

/// What a run got to test, so that a caller can make sure that it was not nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    pub decisions: u64,
    pub refusals: u64,
    pub secrets_changed: u64,
    pub claims: u64,
}

/// Plays one battle between computer `seats`, testing as it goes. Returns its events.
pub fn examine<H: Hooks>(
    start: &H::Battle,
    seats: &[Seat],
    seed: u64,
    effort: Effort,
    coverage: &mut Coverage,
) -> Vec<EventOf<H>> {
    let (mut battle, mut dice) = (start.clone(), Seeded::new(seed));
    let whim = &mut Seeded::stream(seed, u64::MAX);
    let mut stages: Vec<_> = viewers(start).map(|eye| (eye, H::shown(start, eye))).collect();
    let (mut events, mut decisions) = (Vec::new(), 0);
    for _ in 0..ENDLESS {
        H::check_invariants(&battle);
        let next = battle.next();
        let inspected = whim.below(effort.inspect_one_in) == 0 || matches!(next, Next::Over(_));
        if inspected {
            check_choices::<H>(&battle, whim, coverage);
            check_saving::<H>(&battle);
            secrecy::check::<H>(&battle, whim, coverage);
        }
        let choice = match next {
            Next::Over(outcome) => {
                coverage.decisions += decisions;
                check_replay(start, seats, seed, &battle, outcome);
                return events;
            }
            Next::Step => None,
            Next::Decide(side) => {
                decisions += 1;
                let view = battle.view(Viewer::Side(side));
                Some(seats[side.index()].decide(&view, seed, decisions - 1))
            }
        };
        if whim.below(effort.roll_one_in) == 0 {
            coverage.claims +=
                frequencies::check::<H>(&battle, choice.as_ref(), effort.rolls, whim);
        }
        let told = events.len();
        advance(&mut battle, choice.as_ref(), &mut dice, &mut events);
        for event in &events[told..] {
            H::check_event(event);
            if inspected {
                assert_eq!(&reloaded(event), event);
                assert_eq!(battle.tell(event), start.tell(event), "a line depends on the state");
            }
        }
        for (viewer, shown) in &mut stages {
            let heard = events[told..].iter().filter(|e| viewer.is_among(H::Battle::audience(e)));
            heard.for_each(|event| H::fold(shown, event));
            assert_eq!(*shown, H::shown(&battle, *viewer), "{viewer:?} is misled by {choice:?}");
        }
    }
    panic!("the battle does not end");
}

fn viewers(battle: &impl Ruleset) -> impl Iterator<Item = Viewer> {
    SideId::all(battle.sides()).map(Viewer::Side).chain([Viewer::Public, Viewer::Referee])
}

/// Makes a legal choice or, given none, runs the next step.
fn advance<R: Ruleset>(
    battle: &mut R,
    choice: Option<&R::Choice>,
    dice: &mut Seeded,
    events: &mut Vec<R::Event>,
) {
    match choice {
        None => battle.step(dice, events),
        Some(choice) => {
            let applied = battle.apply(choice, dice, events);
            applied.unwrap_or_else(|refusal| panic!("{choice:?} was refused: {refusal}"));
        }
    }
}

fn listed<R: Ruleset>(battle: &R) -> Vec<R::Choice> {
    let mut choices = Vec::new();
    battle.choices(&mut choices);
    choices
}

/// Listed choices pass the check, and others are refused with nothing changed, rolled or told.
fn check_choices<H: Hooks>(battle: &H::Battle, whim: &mut Seeded, coverage: &mut Coverage) {
    let choices = listed(battle);
    match battle.next() {
        Next::Decide(_) => {
            assert!(!choices.iter().all(H::Battle::resigns), "there is no way to fight on");
            let at = whim.below(choices.len());
            let (choice, earlier) = (&choices[at], &choices[..at]);
            assert!(!earlier.contains(choice), "{choice:?} is listed twice");
            assert_eq!(&reloaded(choice), choice);
            // Also reaches the choices that no seat would make.
            check_applying::<H>(battle, choice, whim);
        }
        Next::Step | Next::Over(_) => assert_eq!(choices, [], "nobody has to decide"),
    }
    for choice in &choices {
        battle.check(choice).unwrap_or_else(|why| panic!("{choice:?} is listed, but: {why}"));
    }
    let mut copy = battle.clone();
    for _ in 0..ARBITRARY_CHOICES {
        let choice = H::arbitrary_choice(battle, whim);
        if battle.check(&choice).is_ok() {
            assert!(
                H::takes_amount(&choice) || choices.contains(&choice),
                "{choice:?} is unlisted"
            );
            check_applying::<H>(battle, &choice, whim);
            continue;
        }
        let mut events = Vec::new();
        // An empty script panics if anything is rolled.
        let applied = copy.apply(&choice, &mut Scripted::default(), &mut events);
        assert!(applied.is_err(), "{choice:?} fails the check, but was applied");
        assert!(copy == *battle && events.is_empty(), "refusing {choice:?} had an effect");
        coverage.refusals += 1;
    }
}

fn check_applying<H: Hooks>(battle: &H::Battle, choice: &ChoiceOf<H>, whim: &mut Seeded) {
    let mut after = battle.clone();
    advance(&mut after, Some(choice), whim, &mut Vec::new());
    H::check_invariants(&after);
}

/// A battle survives being taken apart, saved, loaded and put together.
fn check_saving<H: Hooks>(battle: &H::Battle) {
    let (units, armies, rest) = battle.clone().split();
    let again = H::Battle::join(reloaded(&units), reloaded(&armies), H::reload_rest(rest));
    assert!(again == *battle, "the battle changed in being saved and loaded");
}

/// The plain loop, with nobody listening, fights the same battle.
fn check_replay<R: Opponents>(start: &R, seats: &[Seat], seed: u64, end: &R, outcome: Outcome) {
    let mut again = start.clone();
    let played = crate::play(&mut again, seats, seed, &mut Silence);
    assert!(played.outcome == outcome && again == *end, "the seed gave another battle");
    assert!(outcome.winners.iter().all(|side| side.index() < start.sides()), "a stranger won");
}

/// `value`, written as text and read back.
pub fn reloaded<T: Saved>(value: &T) -> T {
    let text = ron::to_string(value).expect("the value can be written");
    ron::from_str(&text).unwrap_or_else(|error| panic!("{text} cannot be read: {error}"))
}

/// The modifiers that a roll lists are all that went into it.
pub fn assert_terms_add_up<Why: Debug>(check: &Check<Why>) {
    let sum = |part| -> i32 {
        check.terms().iter().filter(|term| term.part == part).map(|term| term.amount).sum()
    };
    let sums = [Part::Bonus, Part::Edge, Part::Target].map(sum);
    assert_eq!(sums, [check.bonus(), check.edge(), check.target()], "{check:?}");
}
