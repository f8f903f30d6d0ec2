//! The profile of every d20 test that is not an attack.

use fyrd_tabletop::UnitId;
use fyrd_tabletop::check::{Check, Degree};
use fyrd_tabletop::odds;

use crate::{Ability, Battle, Boon, HouseRule, Probe, Tactic, Test, Why};

/// How a test is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A natural 20 is a critical success, and a natural 1 a critical failure.
    Rolled,
    /// As `Rolled`, but a natural 1 is only a 1.
    RolledWithoutFumble,
    /// As if a 10 were rolled.
    TakeTen,
    Automatic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub check: Check<Why>,
    pub method: Method,
    pub roller: Probe,
    pub other: Option<Probe>,
}

impl Trial {
    #[inline]
    pub fn degree(&self, face: u8) -> Degree {
        match (self.method, face) {
            (Method::Automatic, _) => Degree::Success,
            (_, 20) => Degree::CriticalSuccess,
            (Method::Rolled, 1) => Degree::CriticalFailure,
            _ if self.check.margin(face) >= 0 => Degree::Success,
            _ => Degree::Failure,
        }
    }

    /// The chance of passing.
    pub fn chance(&self) -> f64 {
        let lowest = match self.method {
            Method::Automatic | Method::TakeTen => return f64::from(self.degree(10).passed()),
            Method::Rolled => 2,
            Method::RolledWithoutFumble => 1,
        };
        odds::at_least((-self.check.margin(0)).clamp(lowest, 20), self.check.edge())
    }
}

impl Battle {
    pub fn trial(&self, id: UnitId, test: Test) -> Trial {
        let mut trial = match test {
            Test::Analyze(_) | Test::Feint(_) | Test::Hide => self.leader_check(id),
            _ => self.morale_check(id, test),
        };
        let (unit, spec) = (self.unit(id), self.spec(id));
        let Trial { check, roller: own, method, other } = &mut trial;
        let base = match test {
            Test::Fatigue => unit.fatigue_dc,
            Test::ChangeTactics(_) => 20,
            _ => 10,
        };
        check.add_target(Why::Base, base);
        match test {
            Test::Fatigue => {
                if own.is(Tactic::Aggressive) {
                    check.add_edge(Why::Own(Tactic::Aggressive.into()), -1);
                }
                if own.is(Boon::HardMarchers) {
                    check.add_edge(Why::Own(Boon::HardMarchers.into()), 1);
                }
            }
            Test::Casualties => check.add_target(Why::Casualties, (unit.casualties / 10) as i32),
            Test::Rout => {
                if own.is(Boon::Steadfast) {
                    check.add_edge(Why::Own(Boon::Steadfast.into()), 1);
                }
                if self.scenario().plays(HouseRule::BreakingPoint) && *method == Method::Rolled {
                    let tenths = 10 * (spec.troops - unit.fit()) / spec.troops;
                    check.add_target(Why::BreakingPoint, tenths as i32);
                    *method = Method::RolledWithoutFumble;
                }
            }
            Test::Rally => check.add_edge(Why::Routed, -1),
            Test::Disband => {}
            Test::ChangeTactics(attackers) => {
                check.add_target(Why::Attackers, 5 * (i32::from(attackers) - 1));
                if own.is(Boon::QuickOrders) {
                    check.add_bonus(Why::Own(Boon::QuickOrders.into()), 5);
                }
            }
            Test::Contest(mover) => {
                self.add_pursuit(check, own, other.insert(self.probe(mover)));
            }
            Test::Analyze(target) => {
                let deceives = self.spec(target).has(Ability::DeceptiveTactics);
                check.add_target(Why::Leader, self.spec(target).leader.modifier());
                check.add_target(Why::Ability(Ability::DeceptiveTactics), 10 * i32::from(deceives));
            }
            Test::Feint(target) => {
                check.add_bonus(Why::Level, spec.level);
                check.add_target(Why::Level, self.spec(target).level);
                check.add_target(Why::Leader, self.spec(target).leader.modifier());
            }
            Test::Hide => {
                let lent = self.invoking(id, Ability::Stealth).map(|(member, _)| member.level);
                let watchers = self.enemies(id).map(|enemy| self.spec(enemy).leader.modifier());
                check.add_bonus(Why::Level, lent.max().unwrap_or(spec.level));
                check.add_target(Why::Leader, watchers.max().unwrap_or(0));
                check.add_target(Why::Size, self.size(id).rank());
            }
        }
        trial
    }

    pub(crate) fn leader_check(&self, id: UnitId) -> Trial {
        let mut check = Check::default();
        check.add_bonus(Why::Leader, self.spec(id).leader.modifier());
        check.add_edge(Why::HalfWounded, -i32::from(self.unit(id).is_half_wounded()));
        Trial { check, method: Method::Rolled, roller: self.probe(id), other: None }
    }

    fn morale_check(&self, id: UnitId, test: Test) -> Trial {
        let (unit, spec) = (self.unit(id), self.spec(id));
        let mut trial = self.leader_check(id);
        let check = &mut trial.check;
        check.add_bonus(Why::Morale, unit.morale_score());
        check.add_bonus(Why::Commander, self.commander_bonus(id));
        check.add_bonus(Why::Fatigue, -unit.fatigue);
        check.add_target(Why::Unfed, 5 * i32::from(spec.unfed));
        check.add_target(Why::Unpaid, 10 * i32::from(spec.unpaid));
        if unit.traits.mindless {
            trial.method = if test == Test::Fatigue { Method::TakeTen } else { Method::Automatic };
        } else if unit.courage < 2 && self.under_banner(id) {
            // Both are morale bonuses, so only the higher counts.
            check.add_bonus(Why::Banner, 2);
        } else {
            check.add_bonus(Why::Ability(Ability::InspireCourage), unit.courage);
        }
        trial
    }

    /// Ruling: a banner is seen from every layer of its zone, and also while its bearer is routed.
    fn under_banner(&self, id: UnitId) -> bool {
        self.setup.banner_bearers.iter().any(|&bearer| {
            let repels =
                |side: crate::Alignment| self.spec(id).alignment.contains(&side.opposite());
            self.unit(bearer).is_present()
                && self.unit(bearer).place.zone == self.unit(id).place.zone
                && self.allied(id, bearer)
                && !self.spec(bearer).gear.banner.is_some_and(repels)
        })
    }

    /// The Disengage DC beyond its first 10, and the pursuer's bonuses against it.
    ///
    /// Ruling: Pincer lowers the DC once, for every pursuer, however many of them use it.
    fn add_pursuit(&self, check: &mut Check<Why>, own: &mut Probe, their: &mut Probe) {
        let (mover, spec) = (self.unit(their.unit), self.spec(their.unit));
        check.add_target(Why::Level, spec.level);
        check.add_target(Why::Leader, spec.leader.modifier());
        check.add_target(Why::Morale, mover.morale_score());
        if their.is(Boon::SlipAway) {
            check.add_target(Why::Their(Boon::SlipAway.into()), 5);
        }
        if mover.foes.iter().any(|foe| self.unit(foe).picks.tactic == Tactic::Pincer) {
            check.add_target(Why::Own(Tactic::Pincer.into()), -2);
        }
        if own.is(Boon::NoQuarter) {
            check.add_bonus(Why::Own(Boon::NoQuarter.into()), 5);
        }
        if self.spec(own.unit).has(Ability::Tracking) {
            check.add_bonus(Why::Ability(Ability::Tracking), 5);
        }
        let faster_by = (self.probed_speed(own) - self.probed_speed(their)) / 10;
        if faster_by != 0 && their.is(Tactic::Skirmish) {
            check.add_bonus(Why::Their(Tactic::Skirmish.into()), 5 * faster_by.min(0));
        } else {
            check.add_bonus(Why::Speed, 4 * faster_by);
        }
    }
}
