//! Strategic battles: each army fights as one unit, and borrows its units' abilities.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{SideId, Sink, UnitId};
use serde::{Deserialize, Serialize};

use crate::gear::{Gear, Weapon};
use crate::run::Run;
use crate::{Ability, Aid, Arms, ArmySpec, Battle, Event, Leader, Test, Trait, Traits, UnitSpec};

pub(crate) const HOURS_A_ROUND: u32 = 24;

/// One unit of an army that fights as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub living: u32,
    pub wounded: u32,
    /// The ability that it lends the army this round.
    pub invoked: Option<Ability>,
}

impl Member {
    pub(crate) fn new(spec: &UnitSpec) -> Member {
        Member { living: spec.troops, wounded: spec.wounded, invoked: None }
    }
}

/// Whether an army can declare `ability`.
///
/// Ruling: firearms count as equipment, Deceptive Tactics has no tactics to work on, and Healing
/// Arts is not an ability. Armies declare openly, in order of side, and attack by initiative.
pub(crate) fn is_declared(ability: Ability) -> bool {
    !matches!(ability, Ability::Gunslinger | Ability::DeceptiveTactics)
}

/// An army as one unit.
///
/// Ruling: the creature size, alignment and debts of an army are those of more than half of its
/// troops, and its fatigue is the troop-weighted mean. It carries its first banner, has no use for
/// mounts or ammunition, and has a timed trait only on the days that it lasts through.
pub(crate) fn merge(army: &ArmySpec) -> UnitSpec {
    let units = &army.units;
    let troops: u32 = units.iter().map(|unit| unit.troops).sum();
    let mean = |value: fn(&UnitSpec) -> i32| {
        let sum: i64 =
            units.iter().map(|unit| i64::from(value(unit)) * i64::from(unit.troops)).sum();
        sum.div_euclid(i64::from(troops)) as i32
    };
    let most = |has: &dyn Fn(&UnitSpec) -> bool| most_troops(army, has);
    let largest = units.iter().max_by_key(|unit| unit.troops).expect("an army has units");
    let weapons = units.iter().flat_map(|unit| {
        let equipment = unit.arms().filter(|arms| !matches!(arms, Arms::Blast(_) | Arms::Dropped));
        equipment.filter_map(|arms| unit.armament(arms))
    });
    let best = weapons.max_by_key(|armament| armament.modifier).expect("every unit can melee");
    let craft = best.craft.cloned().unwrap_or_default();
    let armors = units.iter().map(|unit| &unit.gear.armor);
    let mut alignment: Vec<_> = units.iter().flat_map(|unit| unit.alignment.clone()).collect();
    alignment.retain(|side| most(&|unit| unit.alignment.contains(side)));
    let mut sizes = units.iter().map(|unit| unit.creature);
    UnitSpec {
        leader: Leader { boons: Vec::new(), ..units[army.commander].leader.clone() },
        gear: Gear {
            melee: Weapon { bonus: (best.modifier - craft.enhancement()) as u8, craft },
            armor: armors.max_by_key(|armor| armor.modifier()).cloned().unwrap_or_default(),
            banner: units.iter().find_map(|unit| unit.gear.banner),
            ..Gear::default()
        },
        creature: sizes.find(|&size| most(&|unit| unit.creature == size)).unwrap_or_default(),
        alignment,
        traits: shared_traits(army, HOURS_A_ROUND),
        wounded: units.iter().map(|unit| unit.wounded).sum(),
        morale: mean(|unit| unit.morale),
        fatigue: mean(|unit| unit.fatigue),
        unfed: most(&|unit| unit.unfed),
        unpaid: most(&|unit| unit.unpaid),
        look: largest.look,
        ..UnitSpec::plain(&army.name, troops, units.iter().map(|unit| unit.level).fold(1, i32::max))
    }
}

fn most_troops(army: &ArmySpec, has: &dyn Fn(&UnitSpec) -> bool) -> bool {
    let vote = |unit: &UnitSpec| i64::from(unit.troops) * if has(unit) { 1 } else { -1 };
    army.units.iter().map(vote).sum::<i64>() > 0
}

/// The traits that more than half of an army's troops have in the battle's `hour`th hour.
pub(crate) fn shared_traits(army: &ArmySpec, hour: u32) -> Vec<Trait> {
    let within = |one: Trait, all: Traits| match one {
        Trait::Incorporeal => all.incorporeal,
        Trait::Invisible => all.invisible,
        Trait::Mindless => all.mindless,
        Trait::Undead => all.undead,
        Trait::NaturalArmor(_) => all.natural_armor >= Traits::from_iter([one]).natural_armor,
    };
    let mut shared = Vec::new();
    for unit in &army.units {
        for &one in unit.traits.iter().chain(unit.timed_traits.iter().map(|(one, _)| one)) {
            if !shared.contains(&one) && most_troops(army, &|u| within(one, u.traits_at(hour))) {
                shared.push(one);
            }
        }
    }
    shared
}

/// Splits `total` in proportion to `weights`, largest remainders first.
fn apportion(total: u32, weights: &[u32]) -> Vec<u32> {
    let whole = weights.iter().map(|&weight| u64::from(weight)).sum::<u64>().max(1);
    let exact = |index: usize| u64::from(total) * u64::from(weights[index]);
    let mut shares: Vec<_> =
        (0..weights.len()).map(|index| (exact(index) / whole) as u32).collect();
    let mut order: Vec<_> = (0..weights.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(exact(index) % whole));
    let left = total - shares.iter().sum::<u32>();
    order.into_iter().take(left as usize).for_each(|index| shares[index] += 1);
    shares
}

impl Battle {
    /// The members of `id`'s army that lend it `ability` this round, with their size modifiers.
    #[inline]
    pub(crate) fn invoking(
        &self,
        id: UnitId,
        ability: Ability,
    ) -> impl Iterator<Item = (&UnitSpec, u32)> {
        let side = self.unit(id).side;
        let members = self.army(side).members.iter().enumerate();
        members.filter(move |(_, member)| member.invoked == Some(ability)).map(
            move |(at, member)| {
                (
                    &self.scenario().army(side).units[at],
                    self.setup.sizes.of(member.living).modifier(),
                )
            },
        )
    }

    /// What an army's declared abilities take from its attack rolls.
    #[inline]
    pub fn ability_penalty(&self, id: UnitId) -> i32 {
        let members = self.army(self.unit(id).side).members.iter();
        let busy = members.filter(|member| member.invoked.is_some());
        busy.map(|member| self.setup.sizes.of(member.living).modifier() as i32).sum()
    }

    /// Brings an army's members into line with the totals of the army as a whole.
    pub(crate) fn share_losses(&mut self, id: UnitId) {
        let unit = *self.unit(id);
        let members = &mut self.armies[unit.side.index()].members;
        if members.is_empty() {
            return;
        }
        let living: Vec<_> = members.iter().map(|member| member.living).collect();
        let killed = apportion(living.iter().sum::<u32>() - unit.living, &living);
        for (member, killed) in members.iter_mut().zip(killed) {
            member.living -= killed;
            member.wounded = member.wounded.min(member.living);
        }
        let hurt: Vec<_> = members.iter().map(|member| member.wounded).collect();
        let fit: Vec<_> = members.iter().map(|member| member.living - member.wounded).collect();
        let before: u32 = hurt.iter().sum();
        let healed = apportion(before.saturating_sub(unit.wounded), &hurt);
        let newly = apportion(unit.wounded.saturating_sub(before), &fit);
        for ((member, healed), newly) in members.iter_mut().zip(healed).zip(newly) {
            member.wounded = member.wounded - healed + newly;
        }
    }
}

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    /// Ruling: Stealth gives an army edge on its first attack unless an enemy is Tracking, but
    /// cannot keep it from being attacked.
    pub fn invoke(&mut self, side: SideId, member: u8, ability: Ability) {
        let (id, at) = (self.army(side).commander, usize::from(member));
        self.armies[side.index()].members[at].invoked = Some(ability);
        self.emit(|_| Event::Invoked { side, member, ability });
        if let Some(aid) = Aid::ALL.into_iter().find(|aid| aid.ability() == Some(ability)) {
            let size = self.setup.sizes.of(self.army(side).members[at].living).modifier();
            let amount = aid.amount(&self.scenario().army(side).units[at], size);
            self.grant(id, id, aid, amount);
        } else if ability == Ability::Stealth {
            self.test(id, Test::Hide, |unit, degree| unit.hidden |= degree.passed());
        }
        self.spot_hidden(false);
    }

    /// Yesterday's abilities end.
    pub fn recall_abilities(&mut self, side: SideId) {
        self.armies[side.index()].members.iter_mut().for_each(|member| member.invoked = None);
        let id = self.army(side).commander;
        let unit = self.unit_mut(id);
        (unit.ward, unit.courage, unit.hidden) = (0, 0, false);
    }
}

#[cfg(test)]
mod tests {
    use super::apportion;

    #[test]
    fn losses_are_shared_by_largest_remainder() {
        // Exactly 29.6, 98.67 and 19.73.
        assert_eq!(apportion(148, &[120, 400, 80]), [29, 99, 20]);
    }
}
