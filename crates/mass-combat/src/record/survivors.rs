//! What is left of each army, fit to take the field again.

use std::cmp::Reverse;

use fyrd_tabletop::SideId;

use crate::{ArmySpec, Battle, Scenario, Status, Unit, UnitSpec};

/// The furthest that Morale can be from zero between battles.
const MORALE_CAP: i32 = 20;
const SEQUEL_SUFFIX: &str = ": survivors";
/// What the suffix leaves of the length that a scenario file allows a name.
const STEM_LENGTH: usize = crate::file::limits::NAME_LENGTH - SEQUEL_SUFFIX.len();

/// One of the scenario's units as it is now.
pub(super) struct Remnant<'a> {
    pub spec: &'a UnitSpec,
    /// In a strategic battle, its whole army.
    pub unit: &'a Unit,
    pub living: u32,
    pub wounded: u32,
    morale: i32,
    goods: u32,
}

impl Battle {
    /// In the order of the scenario's roster.
    pub(super) fn remnants(&self, side: SideId) -> impl Iterator<Item = Remnant<'_>> {
        let specs = self.scenario().army(side).units.iter();
        specs.zip(self.setup.roster(side).cycle()).enumerate().map(move |(at, (spec, id))| {
            let unit = self.unit(id);
            let morale = spec.morale + unit.morale - self.spec(id).morale;
            let (living, wounded, goods) = match self.army(side).members.get(at) {
                Some(member) => (member.living, member.wounded, spec.supply.goods),
                None => (unit.living, unit.wounded, unit.goods),
            };
            Remnant { spec, unit, living, wounded, morale, goods }
        })
    }

    /// A side's army for its next battle, unless none of it is fit to fight.
    ///
    /// Ruling: units keep their wounded, their Morale up to 20 and the Goods that they can still
    /// carry, and have slept off their fatigue. A disbanded unit is gone.
    pub fn survivors(&self, side: SideId) -> Option<ArmySpec> {
        let (before, army) = (self.scenario().army(side), self.army(side));
        let kept = self
            .remnants(side)
            .filter(|left| left.living > 0 && left.unit.status != Status::Disbanded);
        let units: Vec<_> = kept.map(|left| self.muster_again(&left)).collect();
        let leader = match self.scenario().strategic {
            true => &before.units[before.commander],
            false => self.spec(army.commander),
        };
        let rank =
            |&at: &usize| (units[at].name != leader.name, Reverse(units[at].leader.modifier()));
        let commander = (0..units.len()).min_by_key(rank)?;
        let fit = units.iter().any(|unit| unit.wounded < unit.troops);
        let (name, alliance) = (before.name.clone(), before.alliance);
        fit.then_some(ArmySpec { name, alliance, commander, reserve: army.reserve, units })
    }

    fn muster_again(&self, left: &Remnant) -> UnitSpec {
        let mut unit = UnitSpec {
            troops: left.living,
            wounded: left.wounded,
            morale: left.morale.clamp(-MORALE_CAP, MORALE_CAP),
            fatigue: 0,
            ..left.spec.clone()
        };
        let size = self.setup.sizes.of(unit.troops).modifier().max(1);
        if let Some(engines) = &mut unit.gear.catapults {
            engines.count = engines.count.min(size);
        }
        let mut room = unit.geared_speed() as u32 * size - 1;
        unit.supply.goods = left.goods;
        let supply = &mut unit.supply;
        for store in [&mut supply.goods, &mut supply.food, &mut supply.magic, &mut supply.wealth] {
            *store = room.min(*store);
            room -= *store;
        }
        unit
    }

    /// The same field with each side's [`Battle::survivors`], for [`crate::Library::write`]. A
    /// side with none comes as it first did, since a scenario needs all its armies. It is
    /// named "NAME: survivors", and has no hints.
    pub fn sequel(&self) -> Scenario {
        let scenario = self.scenario();
        let original = scenario.name.strip_suffix(SEQUEL_SUFFIX).unwrap_or(&scenario.name);
        let stem: String = original.chars().take(STEM_LENGTH).collect();
        let name = format!("{}{SEQUEL_SUFFIX}", stem.trim_end());
        let mut briefing = format!("The survivors of {original}.");
        let army = |side| {
            self.survivors(side).unwrap_or_else(|| {
                let fresh = scenario.army(side).clone();
                briefing += &format!(" {} had none fit to fight, and is raised anew.", fresh.name);
                fresh
            })
        };
        let armies = SideId::all(self.armies.len()).map(army).collect();
        Scenario { name, armies, briefing, hints: Vec::new(), ..scenario.clone() }
    }
}
