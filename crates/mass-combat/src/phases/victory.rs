//! Broken armies, concession, and who wins.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Outcome, SideId, SideSet, Sink, UnitSet};

use crate::run::Run;
use crate::{Battle, Cause, Ending, Event, Status};

/// The lead in share of strength, in percentage points, below which a battle is drawn.
const WINNING_LEAD: u8 = 5;

impl Battle {
    /// The sides that have neither broken nor conceded.
    pub fn standing_sides(&self) -> impl Iterator<Item = SideId> + Clone {
        SideId::all(self.armies.len()).filter(|&side| self.army(side).standing)
    }

    /// The alliance of `sides`, if they are all in one.
    fn sole_alliance(&self, sides: SideSet) -> Option<SideSet> {
        let alliance = self.setup.allies(sides.iter().next()?);
        sides.iter().all(|side| alliance.contains(side)).then_some(alliance)
    }

    /// Of the alliances of `sides`, the one with a winning lead over every other; none for a draw.
    ///
    /// Ruling: allies add their strengths together, and an ally that has left shares in the win.
    fn strongest(&self, sides: SideSet) -> SideSet {
        let mut alliances = sides.iter().map(|side| self.setup.allies(side));
        let rivals = alliances.clone();
        let leads = |&ours: &SideSet| {
            let mut rivals = rivals.clone().filter(|&theirs| theirs != ours);
            rivals.all(|theirs| self.share(ours).leads(&self.share(theirs), WINNING_LEAD))
        };
        alliances.find(leads).unwrap_or(SideSet::NONE)
    }

    /// Ruling: to hold a wall is to have an unrouted unit on an intact one of one's own alliance.
    fn wall_holders(&self) -> SideSet {
        let holds = |unit: &&crate::Unit| {
            let own = self.setup.allies(unit.side).contains(unit.place.zone.side);
            unit.on_wall && unit.is_steady() && own
        };
        self.units.iter().filter(holds).map(|unit| unit.side).collect()
    }

    /// The standing sides that have held an objective for long enough to win.
    fn objective_winners(&self) -> SideSet {
        let objectives = self.scenario().objectives.iter().zip(&self.state.holds);
        let won =
            objectives.filter(|(goal, hold)| goal.wins_after.is_some_and(|n| hold.rounds >= n));
        won.flat_map(|(_, hold)| hold.by.iter()).filter(|&side| self.army(side).standing).collect()
    }
}

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    /// Ruling: an army that breaks cannot win by an objective in that round. Where rivals both win
    /// by objectives, or both hold walls at the limit, strength decides between them.
    pub(super) fn judge_the_round(&mut self) {
        let standing: SideSet = self.standing_sides().collect();
        let broken: SideSet = standing.iter().filter(|&side| self.is_broken(side)).collect();
        if broken == standing {
            return self.end(self.strongest(standing), Ending::AllBroke);
        }
        broken.iter().for_each(|side| self.withdraw(side, false));
        let standing = self.standing_sides().collect();
        if let Some(winners) = self.sole_alliance(standing) {
            return self.end(winners, Ending::LastStanding);
        }
        let (by_objective, on_walls) = (self.objective_winners(), self.wall_holders());
        if !by_objective.is_empty() {
            self.end(self.strongest(by_objective), Ending::Objective);
        } else if self.state.round >= self.scenario().last_round() {
            match on_walls.is_empty() {
                true => self.end(self.strongest(standing), Ending::RoundLimit),
                false => self.end(self.strongest(on_walls), Ending::WallHeld),
            }
        }
    }

    pub fn concede(&mut self, side: SideId) {
        self.withdraw(side, true);
        if let Some(winners) = self.sole_alliance(self.standing_sides().collect()) {
            self.end(winners, Ending::LastStanding);
        }
    }

    fn withdraw(&mut self, side: SideId, conceded: bool) {
        self.armies[side.index()].standing = false;
        self.emit(|_| Event::ArmyLeft { side, conceded });
        for id in self.setup.roster(side) {
            if self.unit(id).is_present() {
                self.leave(id, Status::Withdrawn);
            }
        }
    }

    fn end(&mut self, winners: SideSet, how: Ending) {
        let outcome = Outcome { winners, rounds: self.state.round };
        self.state.agenda.clear();
        self.state.outcome = Some(outcome);
        self.hearten(winners);
        self.emit(|_| Event::Ended { outcome, how });
    }

    /// Ruling: the Morale of victory goes to the units still on the field. The sizes compared are
    /// those of all the troops that the winners, and all their enemies, began with.
    fn hearten(&mut self, winners: SideSet) {
        let rank = |won: bool| {
            let units = self.setup.units.iter().filter(|unit| winners.contains(unit.side) == won);
            self.setup.sizes.of(units.map(|unit| unit.spec.troops).sum()).rank()
        };
        let gain = 4 + (rank(false) - rank(true)).max(0);
        for id in
            winners.iter().flat_map(|side| self.setup.roster(side)).collect::<UnitSet>().iter()
        {
            self.shift_morale(id, gain, Cause::Victory);
        }
    }

    pub(super) fn report_strength(&mut self) {
        for side in self.standing_sides().collect::<SideSet>().iter() {
            let share = |battle: &Battle| battle.share(SideSet::only(side)).thousandths();
            self.emit(|battle| Event::Strength { side, share: share(battle) });
        }
    }
}
