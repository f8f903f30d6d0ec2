//! A battle with its dice and its event sink in hand: the only thing that changes a battle.

use std::ops::{Deref, DerefMut};

use fyrd_tabletop::check::{Degree, Roll};
use fyrd_tabletop::dice::{Dice, Label, Pool};
use fyrd_tabletop::{SideSet, Sink, UnitId};

use crate::{
    Battle, Decision, Event, Method, Probe, Resume, Standing, Subject, Task, Test, Turn, Unit,
};

pub(crate) struct Run<'a, D, S> {
    battle: &'a mut Battle,
    pub dice: &'a mut D,
    sink: &'a mut S,
    /// Each unit as the sink last heard of it.
    told: Vec<Standing>,
}

impl<D, S> Deref for Run<'_, D, S> {
    type Target = Battle;

    #[inline]
    fn deref(&self) -> &Battle {
        self.battle
    }
}

impl<D, S> DerefMut for Run<'_, D, S> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Battle {
        self.battle
    }
}

impl<'a, D: Dice, S: Sink<Event>> Run<'a, D, S> {
    /// Runs `rule`, and reports any change to a unit that it left untold.
    #[inline]
    pub fn with(
        battle: &'a mut Battle,
        dice: &'a mut D,
        sink: &'a mut S,
        rule: impl FnOnce(&mut Self),
    ) {
        let units = if S::LISTENING { &battle.units[..] } else { &[] };
        let told = units.iter().map(Unit::standing).collect();
        let mut run = Run { battle, dice, sink, told };
        rule(&mut run);
        run.report_changes();
    }

    /// Change the battle first, then emit: the resulting values follow the event.
    #[inline]
    pub fn emit(&mut self, event: impl FnOnce(&Battle) -> Event) {
        if S::LISTENING {
            self.sink.emit(|| event(self.battle));
            self.report_changes();
        }
    }

    #[inline]
    fn report_changes(&mut self) {
        for (unit, told) in self.battle.ids().zip(&mut self.told) {
            let now = self.battle.unit(unit).standing();
            if now != *told {
                *told = now;
                self.sink.emit(|| Event::Became { unit, now });
            }
        }
    }

    pub fn ask(&mut self, decision: Decision) {
        self.state.agenda.push(Task::Ask(decision));
    }

    /// Asks each question, the first one first.
    pub fn ask_all(&mut self, decisions: impl IntoIterator<Item = Decision>) {
        let agenda = &mut self.state.agenda;
        let below = agenda.len();
        agenda.extend(decisions.into_iter().map(Task::Ask));
        agenda[below..].reverse();
    }

    /// Carries on with `resume` once everything added after it is done.
    pub fn later(&mut self, resume: Resume) {
        self.state.agenda.push(Task::Resume(resume));
    }

    pub fn turn_mut(&mut self) -> &mut Turn {
        self.state.turn.as_mut().expect("a unit is taking its turn")
    }

    pub fn label(&self, id: UnitId, purpose: &'static str) -> Label {
        Label { side: self.unit(id).side, purpose }
    }

    pub fn pool(&mut self, id: UnitId, purpose: &'static str, count: u32, sides: u16) -> Pool {
        let label = self.label(id, purpose);
        self.dice.pool(label, count, sides)
    }

    /// One of `items`, which must not be empty. A die is rolled only if there are several.
    pub fn draw<T: Copy>(&mut self, id: UnitId, items: &[T]) -> T {
        match items {
            [only] => *only,
            _ => items[self.pool(id, "Random target", 1, items.len() as u16).total as usize - 1],
        }
    }

    /// Makes a test, lets `effect` act on the result, and reports both.
    pub fn test(
        &mut self,
        id: UnitId,
        test: Test,
        effect: impl FnOnce(&mut Unit, Degree),
    ) -> Degree {
        let trial = self.trial(id, test);
        let label = self.label(id, test.name());
        let rolled = matches!(trial.method, Method::Rolled | Method::RolledWithoutFumble);
        let d20 = rolled.then(|| self.dice.d20(label, trial.check.edge()));
        let degree = trial.degree(d20.as_ref().map_or(10, |d20| d20.kept));
        if rolled {
            self.give_away(trial.roller);
            trial.other.into_iter().for_each(|other| self.give_away(other));
        }
        effect(self.unit_mut(id), degree);
        self.emit(|_| {
            let roll = d20.map(|d20| Box::new(Roll { check: trial.check, d20 }));
            Event::Tested { unit: id, test, roll, degree }
        });
        degree
    }

    /// Everyone sees a roll's modifiers, and so learns which of the picks it asked about are held.
    pub fn give_away(&mut self, probe: Probe) {
        if probe.asked.is_empty() {
            return;
        }
        let id = probe.unit;
        for subject in Subject::BOTH {
            let unit = self.unit_mut(id);
            if unit.intel.known_to(subject) == SideSet::ALL {
                continue;
            }
            let (news, held) = unit.intel.learn(subject, probe.asked, unit.picks);
            if held || (news && self.is_deducible(id, subject)) {
                self.reveal(id, subject, SideSet::ALL);
            }
        }
    }

    fn is_deducible(&self, id: UnitId, subject: Subject) -> bool {
        self.unit(id).intel.candidates(self.spec(id), subject).nth(1).is_none()
    }

    pub fn reveal(&mut self, id: UnitId, subject: Subject, audience: SideSet) {
        let unit = self.unit_mut(id);
        // What the last of four sides finds out is public, and must be told as such.
        let public = unit.intel.known_to(subject).union(audience) == SideSet::ALL;
        let audience = if public { SideSet::ALL } else { audience };
        unit.intel.reveal(subject, unit.picks, audience);
        if let Some(secret) = unit.picks.secret(subject) {
            self.emit(|_| Event::Revealed { unit: id, secret, audience });
        }
    }

    /// Gives a unit new picks. Each of `subjects` becomes a secret, if there was any choice in it.
    pub fn repick(&mut self, id: UnitId, picks: crate::Picks, subjects: &[Subject]) {
        let audience = self.allies_of(id);
        self.unit_mut(id).picks = picks;
        for &subject in subjects {
            self.unit_mut(id).intel.veil(subject, audience);
            match self.is_deducible(id, subject) {
                true => self.reveal(id, subject, SideSet::ALL),
                false => self.emit(|_| Event::Veiled { unit: id, subject }),
            }
        }
        self.emit(|_| Event::Picked { unit: id, picks, audience });
    }
}
