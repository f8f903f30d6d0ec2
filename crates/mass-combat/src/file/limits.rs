//! The bounds on what a file may say. Within them, none of a battle's arithmetic can overflow.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use fyrd_tabletop::content::{At, Fault};

pub type Bounds = RangeInclusive<i64>;

pub const TROOPS: Bounds = 1..=crate::MAX_TROOPS as i64;
pub const LEVEL: Bounds = 1..=20;
pub const SCORE: Bounds = -5..=15;
pub const SPEED: Bounds = 10..=200;
pub const BONUS: Bounds = 0..=20;
pub const MAGIC: Bounds = 0..=10;
pub const RANGE: Bounds = 1..=10;
pub const NATURAL_ARMOR: Bounds = 0..=100;
pub const MORALE: Bounds = -20..=20;
pub const FATIGUE: Bounds = 0..=20;
pub const SUPPLY: Bounds = 0..=100_000;
pub const RESERVE: Bounds = 0..=10_000_000;
/// Also the hours of a trait: a round is an hour.
pub const ROUNDS: Bounds = 1..=200;
pub const HOUR: Bounds = 0..=23;
pub const ALLIANCE: Bounds = 0..=9;
pub const OBJECTIVE_MORALE: Bounds = 0..=5;
pub const TERRAIN_DEFENSE: Bounds = -20..=20;
pub const TERRAIN_RANGE: Bounds = 0..=5;
pub const NAME_LENGTH: usize = 60;
pub const TEXT_LENGTH: usize = 2_000;
pub const HINTS: usize = 3;

/// Refuses `field` for `cause` unless `holds`.
pub fn require(holds: bool, field: &str, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(cause()).at(field)) }
}

pub fn needed<T>(field: &str, value: Option<T>) -> Result<T, Fault> {
    value.ok_or_else(|| Fault::new(format!("`{field}` is missing")))
}

pub fn number<T: TryFrom<i64>>(field: &str, value: i64, bounds: Bounds) -> Result<T, Fault> {
    let fits = T::try_from(value).ok().filter(|_| bounds.contains(&value));
    let (least, most) = bounds.into_inner();
    fits.ok_or_else(|| Fault::new(format!("must be from {least} to {most}, not {value}")).at(field))
}

/// Prose without the spaces around its lines.
pub fn text(typed: &str) -> Result<String, Fault> {
    let lines: Vec<_> = typed.trim().lines().map(|line| line.trim().replace('\t', " ")).collect();
    printable(lines.join("\n"), TEXT_LENGTH, |c| c == '\n')
}

/// A trimmed name, which may be empty.
pub fn optional_name(typed: &str) -> Result<String, Fault> {
    printable(typed.trim().to_owned(), NAME_LENGTH, |_| false).at("name")
}

pub fn name(typed: Option<&str>) -> Result<String, Fault> {
    let name = optional_name(needed("name", typed)?)?;
    require(!name.is_empty(), "name", || "must not be empty".into())?;
    Ok(name)
}

fn printable(text: String, most: usize, allowed: fn(char) -> bool) -> Result<String, Fault> {
    if let Some(control) = text.chars().find(|&c| c.is_control() && !allowed(c)) {
        return Err(Fault::new(format!("must not hold the control character {control:?}")));
    }
    match text.chars().count() {
        length if length > most => {
            Err(Fault::new(format!("has {length} characters; the limit is {most}")))
        }
        _ => Ok(text),
    }
}

/// Refuses a repeat. `T` has few values, so one turns up early in a list of any length.
pub fn distinct<T: PartialEq + Debug>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, Fault> {
    let mut seen = Vec::new();
    for (index, item) in items.into_iter().enumerate() {
        if seen.contains(&item) {
            return Err(Fault::new(format!("{item:?} is listed twice")).at(index));
        }
        seen.push(item);
    }
    Ok(seen)
}

/// A list that was given, checked for repeats.
pub fn list<T: Copy + PartialEq + Debug>(
    field: &str,
    items: &Option<Vec<T>>,
) -> Result<Vec<T>, Fault> {
    distinct(items.iter().flatten().copied()).at(field)
}
