//! A battle in plain sentences, for the log and the command line.

use std::fmt::{self, Display};

use crate::SideId;
use crate::check::{Part, Roll};
use crate::dice::Pool;

/// How much a line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Nothing came of it. The log gathers a run of these into one line.
    Routine,
    Normal,
    /// A rout, a breach, a unit lost.
    Major,
    /// The start of a round, or the result.
    Heading,
}

/// One sentence: the subject, drawn in its side's colour, and the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub side: Option<SideId>,
    /// May be empty.
    pub subject: String,
    pub text: String,
    pub weight: Weight,
    pub rolls: Vec<RollNote>,
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let gap = if self.subject.is_empty() { "" } else { " " };
        write!(f, "{}{gap}{}", self.subject, self.text)
    }
}

/// A roll spelled out for a tooltip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RollNote {
    pub title: String,
    /// The dice and what they came to.
    pub summary: String,
    pub terms: Vec<(Part, String, i32)>,
}

impl RollNote {
    pub fn of_roll<Why: Display>(title: impl Into<String>, roll: &Roll<Why>) -> RollNote {
        let Roll { check, d20 } = roll;
        let mut summary = format!("d20: {}", list(&d20.faces));
        if d20.faces.len() > 1 {
            summary += &format!(", keep {}", d20.kept);
        }
        summary += &format!(". {} {:+} = {}", d20.kept, check.bonus(), roll.total());
        if check.terms().iter().any(|term| term.part == Part::Target) {
            summary += &format!(" against {}", check.target());
        }
        let terms = check.terms().iter();
        let terms = terms.map(|term| (term.part, term.why.to_string(), term.amount)).collect();
        RollNote { title: title.into(), summary, terms }
    }

    pub fn of_pool(title: impl Into<String>, pool: &Pool) -> RollNote {
        let Pool { count, sides, faces, total } = pool;
        let summary = match faces.len() {
            0 | 1 => format!("{count}d{sides} = {total}"),
            _ => format!("{count}d{sides}: {} = {total}", list(faces)),
        };
        RollNote { title: title.into(), summary, terms: Vec::new() }
    }
}

fn list(faces: &[impl ToString]) -> String {
    faces.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
