//! The one reader of content files: bytes to text, text to raw RON values, and every fault in
//! either traced to its line.
//!
//! Field and variant names may be typed in any letter case, and `Some(..)` may be left out.

mod any_case;
mod error;
mod lists;
mod locate;
mod names;

use std::fs::File;
use std::io::Read;
use std::marker::PhantomData;
use std::path::Path;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use error::{At, ContentError, Fault, Step};
pub use lists::{Entries, at_most};
pub use names::{choose, same_name};

pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// The `rules` field that opens every scenario file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    MassCombat,
}

impl Rules {
    /// The name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Rules::MassCombat => "mass-combat",
        }
    }
}

/// Which rule set a scenario file is for, whatever else it says.
pub fn rules_of(text: &str) -> Result<Rules, ContentError> {
    #[derive(Deserialize)]
    struct Head {
        rules: Rules,
    }
    load(text, |head: Head| Ok(head.rules))
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn read(path: &Path) -> Result<String, ContentError> {
    let text = || {
        let unreadable = |error| ContentError::new(format!("cannot read it: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        check_size(file.metadata().map_err(unreadable)?.len())?;
        // A pipe has no length to check beforehand.
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        check_size(bytes.len() as u64)?;
        decode(&bytes)
    };
    text().map_err(|error| error.in_file(path.display()))
}

fn check_size(bytes: u64) -> Result<(), ContentError> {
    match bytes > MAX_FILE_BYTES {
        true => {
            Err(ContentError::new(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20)))
        }
        false => Ok(()),
    }
}

fn decode(bytes: &[u8]) -> Result<String, ContentError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
    let error = ContentError::new("this is not UTF-8 text; save the file as UTF-8");
    Err(ContentError { line: line.map(|index| index + 1), ..error })
}

/// Parses `text` as a `Raw` and hands it to `check`, whose fault is traced back to its line.
pub fn load<Raw: DeserializeOwned, T>(
    text: &str,
    check: impl FnOnce(Raw) -> Result<T, Fault>,
) -> Result<T, ContentError> {
    // Line ends and no-break spaces depend on the editor or the web page that the text came from.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    if text.trim().is_empty() {
        return Err(ContentError { line: Some(1), ..ContentError::new("the file is empty") });
    }
    let raw = options().from_str_seed(&text, any_case::AnyCase::new(PhantomData::<Raw>));
    let raw = raw.map_err(|error| ContentError::of_parser(error, &text))?;
    check(raw).map_err(|fault| ContentError {
        line: locate::line(&text, fault.path()),
        ..ContentError::new(fault.to_string())
    })
}

/// `value` as text that [`load`] reads back, with whatever lies deeper than `depth` on one line.
pub fn write(value: &impl Serialize, depth: usize) -> Result<String, ContentError> {
    let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    let text = options().to_string_pretty(value, style);
    text.map(|text| text + "\n").map_err(|error| ContentError::new(error.to_string()))
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}
