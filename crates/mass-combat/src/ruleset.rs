//! Mass Combat as a [`Ruleset`].

use std::sync::Arc;

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::story::Line;
use fyrd_tabletop::{Next, Pieces, Ruleset, SideSet, Sink, Viewer};

use crate::run::Run;
use crate::{
    Army, Battle, Choice, Decision, Event, Phase, Refusal, Resume, Setup, State, Tactic, Task,
    Unit, phases, story,
};

impl Ruleset for Battle {
    type Choice = Choice;
    type Refusal = Refusal;
    type Event = Event;

    fn sides(&self) -> usize {
        self.armies.len()
    }

    #[inline]
    fn next(&self) -> Next {
        use Decision::*;
        match (self.state.outcome, self.decision()) {
            (Some(outcome), _) => Next::Over(outcome),
            (_, None) => Next::Step,
            (_, Some(Deploy(side) | Declare(side) | Activate(side) | Stand(side))) => {
                Next::Decide(side)
            }
            (_, Some(Pick(id) | Act(id) | React(id, _))) => Next::Decide(self.unit(id).side),
        }
    }

    fn choices(&self, out: &mut Vec<Choice>) {
        self.list(out);
    }

    fn check(&self, choice: &Choice) -> Result<(), Refusal> {
        self.judge(choice)
    }

    fn apply(
        &mut self,
        choice: &Choice,
        dice: &mut impl Dice,
        sink: &mut impl Sink<Event>,
    ) -> Result<(), Refusal> {
        self.judge(choice)?;
        let decision = self.decision().ok_or(Refusal::OutOfTurn)?;
        Run::with(self, dice, sink, |run| run.carry_out(decision, *choice));
        Ok(())
    }

    fn step(&mut self, dice: &mut impl Dice, sink: &mut impl Sink<Event>) {
        match self.state.phase {
            Phase::Deployment => phases::deployment(self, dice, sink),
            Phase::Tactical => phases::tactical(self, dice, sink),
            Phase::Action => phases::action(self, dice, sink),
            Phase::Fatigue => phases::fatigue(self, dice, sink),
            Phase::Casualties => phases::casualties(self, dice, sink),
            Phase::Rout => phases::rout(self, dice, sink),
        }
    }

    fn conceal(&mut self, viewer: Viewer) {
        let setup = &*self.setup;
        let stranger = |unit: &Unit| !viewer.is_among(setup.allies(unit.side));
        if self.state.turn.is_some_and(|turn| stranger(&self.units[turn.unit.index()])) {
            for task in &mut self.state.agenda {
                if let Task::Resume(Resume::ChangeTactics(tactic)) = task {
                    *tactic = Tactic::Balanced;
                }
            }
        }
        for unit in self.units.iter_mut().filter(|unit| stranger(unit)) {
            unit.picks = unit.intel.conceal(unit.picks, viewer);
        }
    }

    fn audience(event: &Event) -> SideSet {
        match *event {
            Event::Picked { audience, .. } | Event::Revealed { audience, .. } => audience,
            _ => SideSet::ALL,
        }
    }

    fn tell(&self, event: &Event) -> Option<Line> {
        story::tell(&self.setup, event)
    }

    fn resigns(choice: &Choice) -> bool {
        *choice == Choice::Concede
    }
}

impl Pieces for Battle {
    type Unit = Unit;
    type Army = Army;
    type Rest = (Arc<Setup>, State);

    fn split(self) -> (Vec<Unit>, Vec<Army>, Self::Rest) {
        (self.units, self.armies, (self.setup, self.state))
    }

    fn join(units: Vec<Unit>, armies: Vec<Army>, (setup, state): Self::Rest) -> Battle {
        Battle { setup, units, armies, state }
    }
}
