//! A battle in hindsight: its losses, its luck and the events that mattered.

use fyrd_tabletop::check::Check;
use fyrd_tabletop::record::{Loss, Reviewed, Throw};
use fyrd_tabletop::{SideId, UnitId, odds};

use crate::{Battle, Event, Method, Status, Target, Test, Trial, Why};

impl Reviewed for Battle {
    fn losses(&self) -> Vec<Loss> {
        let of_side = |side| {
            self.remnants(side).map(move |left| Loss {
                side,
                name: left.spec.name.clone(),
                troops: left.spec.troops,
                killed: left.spec.troops - left.living,
                wounded: left.wounded,
                fate: match left.unit.status {
                    _ if left.living == 0 => "destroyed",
                    Status::Destroyed => "destroyed",
                    Status::Disbanded => "disbanded",
                    Status::Retreated => "retreated",
                    _ if left.unit.routed.is_some() => "routed",
                    Status::Withdrawn => "withdrew",
                    Status::Present => "stood",
                },
            })
        };
        SideId::all(self.armies.len()).flat_map(of_side).collect()
    }

    fn throws(&self, event: &Event, out: &mut Vec<Throw>) {
        match *event {
            Event::Attacked(ref blow) => {
                let (side, check) = (self.unit(blow.attack.attacker).side, &blow.roll.check);
                if matches!(blow.attack.target, Target::Unit(id) if self.allied(blow.attack.attacker, id))
                {
                    // A blind stone that falls on friends is no luck, however well it hits.
                    return;
                }
                let chance = odds::at_least(-check.margin(0), check.edge());
                out.push(Throw::of_check(side, "Hits", chance, blow.degrees.is_some()));
                out.extend(blow.pools.iter().map(|pool| Throw::of_pool(side, "Damage dice", pool)));
            }
            Event::Tested { unit, test, roll: Some(ref roll), degree } => {
                let chance = self.chance_of(unit, test, &roll.check);
                let measure = if test == Test::Rout { "Rout saves" } else { "Other checks" };
                out.push(Throw::of_check(self.unit(unit).side, measure, chance, degree.passed()));
            }
            _ => {}
        }
    }

    /// In muster points. A blow that does no harm has none.
    fn import(&self, event: &Event) -> Option<(SideId, f64)> {
        let points = |id: UnitId| f64::from(self.setup.units[id.index()].points);
        let unit = |id, share: f64| Some((self.unit(id).side, share * points(id)));
        let army = |side, share: f64| {
            Some((side, share * self.setup.roster(side).map(points).sum::<f64>()))
        };
        let hurt = |id, troops: u32| {
            unit(id, -(f64::from(troops) / f64::from(self.spec(id).troops)).min(1.0))
        };
        match *event {
            Event::Attacked(ref blow) if blow.damage > 0 => match blow.attack.target {
                Target::Unit(target) => hurt(target, blow.damage),
                _ => unit(blow.attack.attacker, 0.05),
            },
            Event::FriendlyFire { victim, casualties, .. } => hurt(victim, casualties),
            Event::Tested { unit: id, test, degree, .. } => match (test, degree.passed()) {
                (Test::Rout, false) => unit(id, -0.5),
                (Test::Rally, true) => unit(id, 0.5),
                (Test::Fatigue | Test::Casualties, false) => unit(id, -0.03),
                _ => None,
            },
            // The blows that destroyed a unit have been counted already.
            Event::Left { unit: id, status: Status::Destroyed } => unit(id, -0.1),
            Event::Left { unit: id, status: Status::Disbanded | Status::Retreated } => {
                unit(id, -0.5)
            }
            Event::Held { hold, .. } => army(hold.by.iter().next()?, 0.05),
            Event::Breached { zone } => army(zone.side, -0.2),
            Event::ArmyLeft { side, conceded: true } => army(side, -0.5),
            _ => None,
        }
    }
}

impl Battle {
    /// The chance that a test once had, from the modifiers that it was rolled with.
    fn chance_of(&self, id: UnitId, test: Test, check: &Check<Why>) -> f64 {
        let today = self.trial(id, test);
        let method = match today.method {
            Method::RolledWithoutFumble => today.method,
            _ => Method::Rolled,
        };
        Trial { check: check.clone(), method, ..today }.chance()
    }
}
