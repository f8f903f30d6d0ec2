//! The Action Phase: armies take turns to activate one unit each.

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId};

use crate::run::Run;
use crate::{Action, Decision, Event, Task, Turn};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub(super) fn action_step(&mut self) {
        if let Some(Task::Resume(resume)) = self.state.agenda.pop() {
            return self.resume(resume);
        }
        match self.state.turn {
            Some(turn) if self.has_more_to_do(&turn) => self.ask(Decision::Act(turn.unit)),
            Some(_) => self.end_turn(),
            None => self.call_next_army(),
        }
    }

    fn has_more_to_do(&self, turn: &Turn) -> bool {
        let open = |action| self.why_not(action).is_none();
        self.unit(turn.unit).is_present()
            && (turn.beats > 0
                || (turn.free_resupply && (open(Action::Resupply) || open(Action::Transfer)))
                || self.best_analysis().is_some())
    }

    fn call_next_army(&mut self) {
        for _ in 0..self.state.order.len() {
            let side = self.state.order[0];
            self.state.order.rotate_left(1);
            let Some(first) = self.due(side).iter().next() else { continue };
            return match self.scenario().strategic {
                true => self.begin_turn(first),
                false => self.ask(Decision::Activate(side)),
            };
        }
        self.next_phase();
    }

    pub fn begin_turn(&mut self, id: UnitId) {
        self.end_boost(id);
        let unit = self.unit_mut(id);
        (unit.reaction, unit.exposed, unit.resting) = (true, false, false);
        self.state.turn = Some(Turn::new(id));
        self.emit(|_| Event::TurnBegan { unit: id });
        self.ask(Decision::Act(id));
    }

    pub fn end_turn(&mut self) {
        let id = self.turn().unit;
        self.state.turn = None;
        self.unit_mut(id).acted = true;
        self.emit(|_| Event::TurnEnded { unit: id });
        self.spot_hidden(true);
    }
}
