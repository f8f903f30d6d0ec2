//! Typed ids for sides and units, and small `Copy` sets of them.

use serde::{Deserialize, Serialize};

pub const MAX_SIDES: usize = 4;
pub const MAX_UNITS: usize = 256;

/// A side's position in its scenario.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct SideId(pub u8);

impl SideId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` sides, in order.
    #[inline]
    pub fn all(count: usize) -> impl Iterator<Item = SideId> + Clone {
        (0..count).map(|index| SideId(index as u8))
    }
}

/// A unit's position in its battle: by side, then in roster order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct UnitId(pub u8);

impl UnitId {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The first `count` units, in order.
    #[inline]
    pub fn all(count: usize) -> impl Iterator<Item = UnitId> + Clone {
        (0..count).map(|index| UnitId(index as u8))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SideSet(u8);

impl SideSet {
    pub const NONE: SideSet = SideSet(0);
    pub const ALL: SideSet = SideSet((1 << MAX_SIDES) - 1);

    #[inline]
    pub const fn only(side: SideId) -> SideSet {
        SideSet(1 << side.0)
    }

    #[inline]
    pub const fn contains(self, side: SideId) -> bool {
        self.0 & (1 << side.0) != 0
    }

    #[inline]
    pub const fn union(self, other: SideSet) -> SideSet {
        SideSet(self.0 | other.0)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = SideId> + Clone {
        SideId::all(MAX_SIDES).filter(move |&side| self.contains(side))
    }
}

impl FromIterator<SideId> for SideSet {
    fn from_iter<I: IntoIterator<Item = SideId>>(sides: I) -> Self {
        let sets = sides.into_iter().map(SideSet::only);
        sets.fold(SideSet::NONE, SideSet::union)
    }
}

/// A set of units, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<UnitId>", into = "Vec<UnitId>")]
pub struct UnitSet([u64; MAX_UNITS / 64]);

impl UnitSet {
    pub const NONE: UnitSet = UnitSet([0; MAX_UNITS / 64]);

    #[inline]
    pub fn contains(&self, unit: UnitId) -> bool {
        self.0[unit.index() / 64] & (1 << (unit.0 % 64)) != 0
    }

    #[inline]
    pub fn insert(&mut self, unit: UnitId) {
        self.0[unit.index() / 64] |= 1 << (unit.0 % 64);
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0[unit.index() / 64] &= !(1 << (unit.0 % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The units in id order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        let (mut words, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(UnitId((at * 64 + bit) as u8))
        })
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        let mut set = UnitSet::NONE;
        units.into_iter().for_each(|unit| set.insert(unit));
        set
    }
}

impl From<Vec<UnitId>> for UnitSet {
    fn from(units: Vec<UnitId>) -> Self {
        units.into_iter().collect()
    }
}

impl From<UnitSet> for Vec<UnitId> {
    fn from(set: UnitSet) -> Self {
        set.iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_set_yields_its_units_in_order_across_words() {
        let mut set: UnitSet = [255, 3, 64, 63].into_iter().map(UnitId).collect();
        set.remove(UnitId(3));
        assert_eq!(Vec::from(set), [UnitId(63), UnitId(64), UnitId(255)]);
        assert_eq!(set.len(), 3);
    }
}
