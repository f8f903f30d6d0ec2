//! Mass Combat as a [`Recorded`] rule set.

mod content;
mod events;
mod review;
mod state;
mod survivors;

use std::sync::Arc;

use fyrd_tabletop::SideId;
use fyrd_tabletop::content::Rules;
use fyrd_tabletop::record::Recorded;
use serde::{Deserialize, Serialize};

use crate::{Army, Battle, Choice, Event, Hold, Phase, Scenario, State, Status, Test, Unit};

/// A [`Battle`] without its setup.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    units: Vec<Unit>,
    armies: Vec<Army>,
    state: State,
}

impl Recorded for Battle {
    const RULES: Rules = Rules::MassCombat;

    type Content = Scenario;
    type Snapshot = Snapshot;

    fn title(scenario: &Scenario) -> &str {
        &scenario.name
    }

    fn side_name(scenario: &Scenario, side: SideId) -> &str {
        &scenario.army(side).name
    }

    fn check_content(scenario: &Scenario) -> Result<(), String> {
        content::check(scenario)
    }

    fn begin(scenario: Arc<Scenario>) -> Battle {
        Battle::new(scenario)
    }

    fn snapshot(&self) -> Snapshot {
        let Battle { units, armies, state, setup: _ } = self.clone();
        Snapshot { units, armies, state }
    }

    fn restore(&self, Snapshot { units, armies, state }: Snapshot) -> Result<Battle, String> {
        let battle = Battle { setup: self.setup.clone(), units, armies, state };
        state::check(&battle).map(|()| battle).map_err(String::from)
    }

    fn check_event(&self, event: &Event) -> Result<(), String> {
        events::check(&self.setup, event).map_err(String::from)
    }

    /// A pick that left no choice is announced as it is made, which tells nobody anything.
    fn reveals(events: &[Event]) -> bool {
        let picks = |event: &Event| matches!(event, Event::Picked { .. });
        let reveals = |event: &Event| matches!(event, Event::Revealed { .. });
        events.iter().any(reveals) && !events.iter().any(picks)
    }

    fn shows_plan(choice: &Choice, open_table: bool) -> bool {
        match choice {
            Choice::Pick(_) => open_table,
            Choice::FightOn => false,
            _ => true,
        }
    }

    fn round_begun(event: &Event) -> Option<u32> {
        match *event {
            Event::PhaseBegan { round, phase: Phase::Tactical } => Some(round),
            _ => None,
        }
    }

    fn is_key_moment(event: &Event) -> bool {
        match *event {
            Event::Tested { test: Test::Rout, degree, .. } => !degree.passed(),
            Event::Tested { test: Test::Rally, degree, .. } => degree.passed(),
            Event::Left { status, .. } => !matches!(status, Status::Withdrawn | Status::Present),
            Event::Held { hold: Hold { rounds: 1, .. }, .. }
            | Event::Breached { .. }
            | Event::ReserveLost { .. }
            | Event::ArmyLeft { .. }
            | Event::Ended { .. } => true,
            _ => false,
        }
    }
}

/// The error says what is wrong.
type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}
