//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use ron::error::{Error, SpannedError};

use super::names::{same_name, unknown};

/// Shown as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ContentError {
    pub file: Option<String>,
    /// Counting from 1. None when the file as a whole is at fault.
    pub line: Option<usize>,
    pub cause: String,
}

impl ContentError {
    pub fn new(cause: impl Into<String>) -> ContentError {
        ContentError { file: None, line: None, cause: cause.into() }
    }

    pub fn in_file(self, file: impl Display) -> ContentError {
        ContentError { file: Some(file.to_string()), ..self }
    }
}

impl Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl ContentError {
    /// Rewords the errors that speak of Rust's types rather than of the file.
    pub(super) fn of_parser(SpannedError { code, span }: SpannedError, text: &str) -> ContentError {
        let mut cause = match code {
            Error::NoSuchEnumVariant { found, .. }
            | Error::ExpectedDifferentStructName { found, .. }
                if same_name(&found, "None") =>
            {
                "only what is optional can be `None`, with a capital N and the rest in lower case"
                    .into()
            }
            Error::NoSuchStructField { expected, found, .. } => unknown("field", &found, expected),
            Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", &found, expected),
            Error::MissingStructField { field, .. } => {
                format!("the entry that ends here needs a `{field}` field")
            }
            Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice"),
            Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
                "expected fields in parentheses, like `(field: value)`".into()
            }
            Error::ExpectedIdentifier => {
                "expected a name without quotes, or a closing bracket".into()
            }
            Error::ExpectedString => "expected text in straight double quotes".into(),
            Error::ExpectedStringEnd => "this text has no closing quote".into(),
            Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
                "expected a whole number".into()
            }
            Error::IntegerOutOfBounds => "this number is out of range".into(),
            Error::ExpectedComma => "expected a comma or a closing bracket before this".into(),
            Error::Eof => "the file ends too soon".into(),
            Error::TrailingCharacters => "there is more text after the last closing bracket".into(),
            Error::ExceededRecursionLimit => "the brackets nest too deeply".into(),
            other => other.to_string().replacen("Expected", "expected", 1),
        };
        // Curly quotes look right, and control characters do not show at all.
        let line = text.lines().nth(span.end.line - 1).unwrap_or_default();
        let is_odd =
            |c: &char| !(c.is_alphanumeric() || c.is_ascii_graphic() || c.is_ascii_whitespace());
        if let Some(odd) = line.chars().nth(span.end.col - 1).filter(is_odd) {
            cause += &format!("; found the character {odd:?}");
        }
        ContentError { line: Some(span.end.line), ..ContentError::new(cause) }
    }
}

/// One step of the way from the top of a file down to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A field, or a map's key that is a bare name.
    Name(String),
    /// A position in a list.
    Index(usize),
}

impl From<&str> for Step {
    fn from(name: &str) -> Step {
        Step::Name(name.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Step {
        Step::Index(index)
    }
}

/// Something wrong with a parsed value. It gathers its path, such as `armies[0].units[2].troops`,
/// on the way out: each caller adds its own step with [`At::at`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Fault {
    path: Vec<Step>,
    cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Fault {
        Fault { path: Vec::new(), cause: cause.into() }
    }

    pub fn path(&self) -> &[Step] {
        &self.path
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (depth, step) in self.path.iter().enumerate() {
            match step {
                Step::Name(name) => write!(f, "{}{name}", if depth > 0 { "." } else { "" })?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        write!(f, "{}{}", if self.path.is_empty() { "" } else { ": " }, self.cause)
    }
}

pub trait At {
    /// Says that a fault lies inside `step`.
    fn at(self, step: impl Into<Step>) -> Self;
}

impl At for Fault {
    fn at(mut self, step: impl Into<Step>) -> Fault {
        self.path.insert(0, step.into());
        self
    }
}

impl<T> At for Result<T, Fault> {
    fn at(self, step: impl Into<Step>) -> Self {
        self.map_err(|fault| fault.at(step))
    }
}
