//! Who sits at the table, and how they have agreed to play.

use serde::{Deserialize, Serialize};

use crate::{MAX_SIDES, Seat};

const NAME_LENGTH: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub seat: Seat,
    #[serde(default)]
    name: Name,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
struct Name(String);

impl From<String> for Name {
    fn from(typed: String) -> Name {
        let printable = typed.chars().map(|c| if c.is_control() { ' ' } else { c });
        let short: String = printable.skip_while(|c| c.is_whitespace()).take(NAME_LENGTH).collect();
        Name(short.trim_end().to_owned())
    }
}

impl Player {
    /// The name is kept as one line of at most 60 characters. It may be empty.
    pub fn new(seat: Seat, name: impl Into<String>) -> Player {
        Player { seat, name: name.into().into() }
    }

    pub fn name(&self) -> &str {
        &self.name.0
    }
}

impl From<Seat> for Player {
    fn from(seat: Seat) -> Player {
        Player::new(seat, "")
    }
}

/// How a person's reactions are answered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reactions {
    #[default]
    Ask,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Everyone sees every secret.
    pub open_table: bool,
    /// By side.
    pub reactions: [Reactions; MAX_SIDES],
}
