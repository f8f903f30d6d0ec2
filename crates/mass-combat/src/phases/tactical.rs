//! The Tactical Phase: command, secret picks and initiative.

use std::cmp::Reverse;

use fyrd_tabletop::dice::{Dice, Label};
use fyrd_tabletop::{MAX_SIDES, SideId, Sink, UnitId, UnitSet};

use crate::run::Run;
use crate::{Ability, Boon, Cause, Decision, Event, Test, Why, strategic};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    /// Ruling: the free roll to hide is always made, since failing it costs nothing.
    pub(super) fn finish_deployment(&mut self) {
        for id in self.ids() {
            if self.spec(id).has(Ability::Stealth) && !self.is_watched(id) {
                self.test(id, Test::Hide, |unit, degree| unit.hidden = degree.passed());
            }
        }
        self.spot_hidden(false);
        self.next_phase();
    }

    pub(super) fn tactical_step(&mut self) {
        if std::mem::replace(&mut self.state.opened, true) {
            self.roll_initiative();
            self.sap_the_routed();
            return self.next_phase();
        }
        self.begin_round();
        let standing: Vec<_> = self.standing_sides().collect();
        if self.scenario().strategic {
            standing.iter().for_each(|&side| self.recall_abilities(side));
            let has_any = |&side: &SideId| {
                let mut abilities =
                    self.scenario().army(side).units.iter().flat_map(|u| &u.abilities);
                abilities.any(|&ability| strategic::is_declared(ability))
            };
            let declaring: Vec<_> = standing.into_iter().filter(has_any).collect();
            return self.ask_all(declaring.into_iter().map(Decision::Declare));
        }
        standing.into_iter().for_each(|side| self.pass_on_command(side));
        let pickers: UnitSet = self.present().filter(|&id| self.has_a_pick(id)).collect();
        self.ask_all(pickers.iter().map(Decision::Pick));
    }

    fn begin_round(&mut self) {
        let round = self.state.round;
        for id in self.ids() {
            let traits = match self.scenario().strategic {
                true => {
                    let army = self.scenario().army(self.unit(id).side);
                    let hour = round * strategic::HOURS_A_ROUND;
                    strategic::shared_traits(army, hour).into_iter().collect()
                }
                false => self.spec(id).traits_at(round),
            };
            let unit = self.unit_mut(id);
            (unit.acted, unit.dazed) = (false, unit.dazed.filter(|&until| until >= round));
            if std::mem::replace(&mut unit.traits, traits) != traits && unit.is_present() {
                self.emit(|_| Event::TraitsFaded { unit: id });
            }
        }
    }

    /// Whether a unit picks this round: it must be steady and in command, with something to choose.
    ///
    /// Ruling: until its first pick, a unit is openly Balanced with its leader's first boon. A leader
    /// who knows a boon must pick one.
    fn has_a_pick(&self, id: UnitId) -> bool {
        let (unit, spec) = (self.unit(id), self.spec(id));
        let boons = spec.leader.boons.len();
        let choice = !spec.tactics.is_empty() || boons > usize::from(unit.picks.boon.is_some());
        choice && unit.is_steady() && self.in_command(id)
    }

    /// Ruling: among equal leaders the first in the roster takes over, even if routed.
    fn pass_on_command(&mut self, side: SideId) {
        if self.unit(self.army(side).commander).is_present() {
            return;
        }
        let leaders = self.setup.roster(side).filter(|&id| self.unit(id).is_present());
        if let Some(unit) = leaders.min_by_key(|&id| Reverse(self.spec(id).leader.modifier())) {
            self.armies[side.index()].commander = unit;
            self.emit(|_| Event::CommandPassed { unit });
        }
    }

    fn roll_initiative(&mut self) {
        let mut best = [i32::MIN; MAX_SIDES];
        let mut rolls = Vec::new();
        for id in self.ids() {
            if !self.unit(id).is_present() {
                continue;
            }
            let mut trial = self.leader_check(id);
            if trial.roller.is(Boon::QuickOrders) {
                trial.check.add_bonus(Why::Own(Boon::QuickOrders.into()), 5);
            }
            let roll = trial.check.roll(self.label(id, "Initiative"), self.dice);
            self.give_away(trial.roller);
            let unit = self.unit_mut(id);
            unit.initiative = roll.total();
            best[unit.side.index()] = best[unit.side.index()].max(roll.total());
            if S::LISTENING {
                rolls.push((id, roll));
            }
        }
        let mut ranks: Vec<_> = self.standing_sides().map(|s| (best[s.index()], s)).collect();
        self.rank(&mut ranks);
        self.state.order = ranks.into_iter().map(|(_, side)| side).collect();
        self.emit(|battle| Event::Initiative { rolls, order: battle.state.order.to_vec() });
    }

    /// Sorts sides by score, highest first. Those that tie roll off.
    fn rank(&mut self, sides: &mut [(i32, SideId)]) {
        sides.sort_by_key(|&(score, _)| Reverse(score));
        for tied in sides.chunk_by_mut(|a, b| a.0 == b.0).filter(|tied| tied.len() > 1) {
            for (score, side) in tied.iter_mut() {
                let label = Label { side: *side, purpose: "Initiative roll-off" };
                *score = i32::from(self.dice.d20(label, 0).kept);
            }
            self.rank(tied);
        }
    }

    fn sap_the_routed(&mut self) {
        for id in self.ids() {
            if self.unit(id).routed.is_some_and(|round| self.state.round > round + 1) {
                self.shift_morale(id, -1, Cause::StillRouted);
            }
        }
    }
}
