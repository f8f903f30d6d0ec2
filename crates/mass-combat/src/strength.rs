//! An army's strength, as an exact fraction.

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use fyrd_tabletop::{SideId, SideSet};

use crate::Battle;
use crate::setup::Enlisted;

/// Every unit's worth for each fit trooper, over one common denominator.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Scales {
    per_trooper: Vec<UBig>,
    /// Each side's strength at full muster, doubled so that a routed unit's half is whole.
    full: Vec<UBig>,
}

impl Scales {
    pub fn new(units: &[Enlisted], sides: usize) -> Scales {
        let common = units.iter().fold(UBig::ONE, |multiple, unit| {
            let troops = UBig::from(unit.spec.troops);
            &troops / (&multiple).gcd(&troops) * multiple
        });
        let per_trooper: Vec<_> =
            units.iter().map(|u| &common / u.spec.troops * u.points).collect();
        let mut full = vec![UBig::ZERO; sides];
        for (unit, worth) in units.iter().zip(&per_trooper) {
            full[unit.side.index()] += worth * (2 * (unit.spec.troops - unit.spec.wounded));
        }
        Scales { per_trooper, full }
    }
}

/// Present strength over starting strength.
#[derive(Clone, Debug)]
pub struct Share {
    now: UBig,
    start: UBig,
}

impl Share {
    pub fn is_a_third_or_less(&self) -> bool {
        &self.now * 3_u8 <= self.start
    }

    /// Whether this is at least `points` percentage points above `other`.
    pub fn leads(&self, other: &Share, points: u8) -> bool {
        let (ours, theirs) = (&self.now * &other.start, &other.now * &self.start);
        ours * 100_u8 >= theirs * 100_u8 + &self.start * &other.start * points
    }

    /// Rounded down.
    pub fn thousandths(&self) -> u32 {
        u32::try_from(&self.now * 1000_u16 / &self.start).unwrap_or(u32::MAX)
    }
}

impl Battle {
    /// The share of their starting strength that `sides` have between them.
    ///
    /// Ruling: troops that begin wounded are no part of an army's starting strength, in a strategic
    /// battle too. Healing them can take its share above the whole.
    pub fn share(&self, sides: SideSet) -> Share {
        let scales = &self.setup.scales;
        let (mut now, mut start) = (UBig::ZERO, UBig::ZERO);
        for side in sides.iter() {
            start += &scales.full[side.index()];
            for id in self.setup.roster(side).filter(|&id| self.unit(id).is_present()) {
                let halves = if self.unit(id).routed.is_some() { 1 } else { 2 };
                now += &scales.per_trooper[id.index()] * (self.unit(id).fit() * halves);
            }
        }
        Share { now, start: start.max(UBig::ONE) }
    }

    /// Whether an army would leave the field if the round ended now.
    pub fn is_broken(&self, side: SideId) -> bool {
        let routed = self.scenario().strategic && !self.unit(self.army(side).commander).is_steady();
        routed || self.share(SideSet::only(side)).is_a_third_or_less()
    }
}
