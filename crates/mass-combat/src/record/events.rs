//! Checks the events in a save: all that they name exists, and no number is beyond reason.

use fyrd_tabletop::check::Roll;
use fyrd_tabletop::dice::Pool;
use fyrd_tabletop::{SideId, SideSet, UnitId};

use super::{Verdict, require};
use crate::{Blow, Event, Setup, Standing, Target, Test, WALL_HIT_POINTS, Why, Zone};

// Each is far above what a battle at the limits of a scenario can reach, and low enough that no
// sum overflows and no pool of dice grows large.
const MAX_CASUALTIES: u32 = 100_000_000;
const MAX_GOODS: u32 = 100_000_000;
const MAX_HEALING: u32 = 2_000_000;
const MAX_MORALE: u32 = 1_000_000;
const MAX_FATIGUE: u32 = 500;
const MAX_BONUS: u32 = 200;
const MAX_MODIFIER: u32 = 100_000_000;
const MAX_EDGE: u32 = 30;

pub(super) fn check(setup: &Setup, event: &Event) -> Verdict {
    let known = Known(setup);
    match *event {
        Event::PhaseBegan { round, .. } => known.round(round),
        Event::Became { unit, ref now } => known.standing(unit, now),
        Event::Strength { side, .. }
        | Event::ReserveLost { side }
        | Event::ArmyLeft { side, .. } => known.side(side),
        Event::Picked { unit, .. }
        | Event::Veiled { unit, .. }
        | Event::Revealed { unit, .. }
        | Event::CommandPassed { unit }
        | Event::TurnBegan { unit }
        | Event::TurnEnded { unit }
        | Event::Disengaged { unit, .. }
        | Event::ChangedTactics { unit }
        | Event::Occupied { unit }
        | Event::Spotted { unit }
        | Event::Rested { unit }
        | Event::TraitsFaded { unit }
        | Event::Left { unit, .. } => known.unit(unit),
        Event::Initiative { ref rolls, ref order } => {
            require(rolls.len() <= setup.units.len(), "there are more rolls than units")?;
            rolls.iter().try_for_each(|(unit, roll)| known.unit(*unit).and(check_roll(roll)))?;
            order.iter().try_for_each(|&side| known.side(side))
        }
        Event::Invoked { side, member, .. } => {
            known.side(side)?;
            require(usize::from(member) < setup.scenario.army(side).units.len(), NO_UNIT)
        }
        Event::Moved { unit, ref path, .. } => {
            require((1..=8).contains(&path.len()), "a move has no likely path")?;
            known.unit(unit).and(path.iter().try_for_each(|place| known.zone(place.zone)))
        }
        Event::Attacked(ref blow) => known.blow(blow),
        Event::FriendlyFire { shooter, victim, casualties, ref pool } => {
            known.unit(shooter).and(known.unit(victim))?;
            at_most(casualties, MAX_CASUALTIES).and(check_pools(pool.as_slice()))
        }
        Event::Tested { unit, test, ref roll, .. } => {
            if let Test::Contest(other) | Test::Analyze(other) | Test::Feint(other) = test {
                known.unit(other)?;
            }
            known.unit(unit).and(roll.as_deref().map_or(Ok(()), check_roll))
        }
        Event::Breached { zone } => known.wall(zone),
        Event::Supplied { unit, from, goods, reserve } => {
            known.unit(unit).and(known.unit(from.unwrap_or(unit)))?;
            at_most(goods.max(reserve), MAX_GOODS)
        }
        Event::Supported { unit, target, amount, .. } => {
            known.unit(unit).and(known.unit(target)).and(at_most(amount, MAX_HEALING))
        }
        Event::Healed { unit, casualties, wounded, ref dice } => {
            known.troops(unit, wounded).and(at_most(casualties, MAX_CASUALTIES))?;
            check_pools(dice)
        }
        Event::Losses { unit, killed, wounded } => known.troops(unit, killed.max(wounded)),
        Event::Morale { unit, change, .. } => {
            known.unit(unit).and(at_most(change.unsigned_abs(), MAX_MORALE))
        }
        Event::Held { objective, hold } => {
            require(objective < setup.scenario.objectives.len(), "an objective does not exist")?;
            known.sides(hold.by).and(known.round(hold.rounds))
        }
        Event::Ended { outcome, .. } => {
            known.sides(outcome.winners).and(known.round(outcome.rounds))
        }
    }
}

const NO_UNIT: &str = "a unit does not exist";

pub(super) fn at_most(number: u32, most: u32) -> Verdict {
    require(number <= most, "a number is out of range")
}

/// Checks against what a battle was set up with.
#[derive(Clone, Copy)]
pub(super) struct Known<'a>(pub &'a Setup);

impl Known<'_> {
    pub fn unit(self, id: UnitId) -> Verdict {
        require(id.index() < self.0.units.len(), NO_UNIT)
    }

    pub fn side(self, side: SideId) -> Verdict {
        require(side.index() < self.0.sides(), "a side does not exist")
    }

    pub fn sides(self, sides: SideSet) -> Verdict {
        require(sides == sides.iter().collect(), "a side does not exist")?;
        sides.iter().try_for_each(|side| self.side(side))
    }

    pub fn zone(self, zone: Zone) -> Verdict {
        self.side(zone.side)
    }

    pub fn round(self, round: u32) -> Verdict {
        require(round <= self.0.scenario.last_round(), "a round is past the limit")
    }

    pub fn goods(self, goods: u32) -> Verdict {
        at_most(goods, MAX_GOODS)
    }

    fn wall(self, zone: Zone) -> Verdict {
        require(self.0.scenario.walls.contains(&zone), "a wall does not exist")
    }

    fn troops(self, id: UnitId, count: u32) -> Verdict {
        self.unit(id)?;
        require(
            count <= self.0.units[id.index()].spec.troops,
            "a unit has more troops than it began with",
        )
    }

    pub fn standing(self, id: UnitId, now: &Standing) -> Verdict {
        self.troops(id, now.living)?;
        require(now.wounded <= now.living, "a unit has more wounded than living")?;
        self.zone(now.place.zone)?;
        now.foes.iter().try_for_each(|foe| self.unit(foe))?;
        // A negative number wraps around, and so is refused too.
        let numbers = [
            (now.casualties, MAX_CASUALTIES),
            (now.morale.unsigned_abs(), MAX_MORALE),
            (now.fatigue as u32, MAX_FATIGUE),
            (now.fatigue_dc as u32, 5 * MAX_FATIGUE),
            (now.goods, MAX_GOODS),
            (now.traits.natural_armor as u32, MAX_BONUS),
            (now.ward as u32, MAX_BONUS),
            (now.courage as u32, MAX_BONUS),
            (now.healing, MAX_HEALING),
        ];
        numbers.into_iter().try_for_each(|(number, most)| at_most(number, most))
    }

    fn blow(self, blow: &Blow) -> Verdict {
        self.unit(blow.attack.attacker)?;
        match blow.attack.target {
            Target::Unit(target) => self.unit(target)?,
            Target::Wall(zone) => self.wall(zone).and(at_most(blow.total, WALL_HIT_POINTS))?,
        }
        at_most(blow.damage.max(blow.total), MAX_CASUALTIES)?;
        at_most(blow.degrees.unwrap_or(0), MAX_BONUS)?;
        check_roll(&blow.roll).and(check_pools(&blow.pools))
    }
}

fn check_roll(Roll { check, d20 }: &Roll<Why>) -> Verdict {
    let real = d20.faces.iter().all(|face| (1..=20).contains(face));
    require(real && d20.faces.contains(&d20.kept), "a d20 shows no face of a d20")?;
    at_most(check.edge().unsigned_abs(), MAX_EDGE)?;
    require(d20.faces.len() <= 1 + MAX_EDGE as usize, "a roll has too many dice")?;
    require(check.terms().len() <= 100, "a roll has too many modifiers")?;
    let amounts = check.terms().iter().map(|term| term.amount);
    let mut amounts = amounts.chain([check.bonus(), check.target()]);
    amounts.try_for_each(|amount| at_most(amount.unsigned_abs(), MAX_MODIFIER))
}

fn check_pools(pools: &[Pool]) -> Verdict {
    let mut sum = 0_u32;
    for &Pool { count, sides, ref faces, total } in pools {
        let possible = u64::from(count)..=u64::from(count) * u64::from(sides);
        let listed = faces.is_empty() || faces.len() == count as usize;
        require(sides > 0 && listed && possible.contains(&total.into()), "dice do not add up")?;
        sum = sum.saturating_add(total);
    }
    at_most(sum, MAX_CASUALTIES)
}
