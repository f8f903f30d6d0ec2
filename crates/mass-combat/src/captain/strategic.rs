//! An army that fights as a whole.

use fyrd_tabletop::dice::Seeded;
use fyrd_tabletop::{Ruleset, SideId, Silence, UnitId};

use super::{Best, Mind, aid};
use crate::{Ability, Aid, BEATS, Battle, Choice, Manner, Test};

/// Declares, one at a time, each ability that gains more than its penalty loses.
pub fn declare(battle: &Battle, side: SideId, mind: &mut Mind) -> Choice {
    let id = battle.army(side).commander;
    let before = day(battle, id);
    let mut best = Best::above(0.0);
    for &ability in Ability::ALL {
        let members = (0..=u8::MAX).zip(&battle.scenario().army(side).units);
        let able = members.map(|(member, spec)| (Choice::Invoke { member, ability }, spec));
        let able = able.filter(|(choice, _)| battle.check(choice).is_ok());
        // The highest level gives the most, and the fewest troops cost the least.
        let Some((choice, _)) = able.min_by_key(|(_, spec)| (-spec.level, spec.troops)) else {
            continue;
        };
        let mut sketch = battle.clone();
        sketch.apply(&choice, &mut Seeded::new(0), &mut Silence).expect("it was checked");
        let mut after = day(&sketch, id);
        if ability == Ability::Stealth && !battle.unit(id).hidden {
            let mut given = |hidden| {
                sketch.unit_mut(id).hidden = hidden;
                day(&sketch, id)
            };
            let (unseen, seen) = (given(true), given(false));
            // Only the first of the day's attacks comes from hiding.
            let gain = (unseen - seen) / f64::from(BEATS);
            after = seen + sketch.trial(id, Test::Hide).chance() * gain;
        }
        best.offer(choice, mind.judge(after - before));
    }
    best.option.unwrap_or(Choice::Ready)
}

/// What an army expects to gain in a day's fighting, less what it expects to lose.
fn day(battle: &Battle, id: UnitId) -> f64 {
    let blow = |from, to| battle.profile(battle.reflex(from, to, Manner::Melee)).rough_mean();
    let (mut dealt, mut taken) = (0.0_f64, 0.0);
    for enemy in battle.enemies(id) {
        dealt = dealt.max(battle.loss(enemy, f64::from(BEATS) * blow(id, enemy)));
        taken += f64::from(BEATS) * blow(enemy, id) / battle.enemies(enemy).count() as f64;
    }
    let mut bled = battle.clone();
    let unit = bled.unit_mut(id);
    let healing = std::mem::take(&mut unit.healing);
    unit.casualties = taken as u32;
    dealt - battle.loss(id, taken) + aid::mending(&bled, id, Aid::HealingMagic, healing)
}

pub fn strike(battle: &Battle, id: UnitId, mind: &mut Mind) -> Choice {
    let mut choices = Vec::new();
    battle.choices(&mut choices);
    let mut best = Best::any();
    for choice in choices {
        let stake = battle.attack_of(id, &choice).map(|attack| mind.judge(battle.stake(attack)));
        best.offer(choice, stake.unwrap_or(-1.0));
    }
    best.option.expect("a unit in its turn has a choice")
}
