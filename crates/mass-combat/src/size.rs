//! How big a unit is, and how big its creatures are.

use serde::{Deserialize, Serialize};

pub const MAX_TROOPS: u32 = 1_000_000;

const NAMES: [&str; 10] = [
    "solo",
    "squad",
    "platoon",
    "company",
    "battalion",
    "regiment",
    "brigade",
    "legion",
    "corps",
    "army",
];

/// Where the size bands end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SizeTable {
    #[default]
    Standard,
    /// The house rule's narrower bands.
    ///
    /// Ruling: past 1,600 troops they go on doubling, so the size modifier is 128 up to 3,200.
    BloodyField,
}

/// A size band, from solo (0) to army (9).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitSize(u8);

impl SizeTable {
    #[inline]
    pub fn of(self, troops: u32) -> UnitSize {
        let ends: &[u32; 9] = match self {
            SizeTable::Standard => &[1, 10, 50, 200, 500, 2_000, 5_000, 10_000, 25_000],
            SizeTable::BloodyField => &[1, 10, 30, 100, 200, 400, 800, 1_600, 3_200],
        };
        UnitSize(ends.iter().filter(|&&end| troops > end).count() as u8)
    }
}

impl UnitSize {
    pub const PLATOON: UnitSize = UnitSize(2);
    pub const BATTALION: UnitSize = UnitSize(4);

    pub fn rank(self) -> i32 {
        i32::from(self.0)
    }

    /// The size modifier: 0, 1, 2, 4, 8 and so on.
    pub fn modifier(self) -> u32 {
        (1 << self.0) / 2
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CreatureSize {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
    Colossal,
}

impl CreatureSize {
    pub fn modifier(self) -> i32 {
        self as i32 - CreatureSize::Medium as i32
    }

    /// The usual speed of such a creature, in feet.
    pub fn speed(self) -> i32 {
        30 + 10 * self.modifier()
    }
}
