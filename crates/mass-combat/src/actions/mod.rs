//! Carrying out a choice that has passed the check.

mod fight;
mod manoeuvre;
mod support;

use fyrd_tabletop::dice::Dice;
use fyrd_tabletop::{Sink, UnitId};

use crate::run::Run;
use crate::{Choice, Decision, Event, Gait, Place, Reaction, Resume, Subject, Test, Zone};

impl<D: Dice, S: Sink<Event>> Run<'_, D, S> {
    pub fn carry_out(&mut self, decision: Decision, choice: Choice) {
        if !matches!(choice, Choice::Deploy { .. } | Choice::Invoke { .. }) {
            self.state.agenda.pop();
        }
        match (decision, choice) {
            (Decision::Deploy(side), Choice::Deploy { unit, area, layer }) => {
                let place = Place { zone: Zone::new(side, area), layer };
                self.unit_mut(unit).place = place;
                self.man_wall(unit);
                self.emit(|_| Event::Moved { unit, path: vec![place], gait: Gait::March });
            }
            (Decision::Declare(side), Choice::Invoke { member, ability }) => {
                self.invoke(side, member, ability);
            }
            (Decision::Pick(id), Choice::Pick(picks)) => self.repick(id, picks, &Subject::BOTH),
            (Decision::Activate(_), Choice::Activate(id)) => self.begin_turn(id),
            (Decision::Act(id), choice) => self.act(id, choice),
            (Decision::React(id, reaction), Choice::React(true)) => self.react(id, reaction),
            (Decision::Stand(side), Choice::Concede) => self.concede(side),
            _ => {}
        }
    }

    fn act(&mut self, id: UnitId, choice: Choice) {
        let beats = choice.action().map_or(0, |action| self.beats(self.turn(), action));
        self.turn_mut().beats -= beats;
        match choice {
            Choice::Analyze { target, subject } => {
                self.turn_mut().analyzed = true;
                if self.test(id, Test::Analyze(target), |_, _| {}).passed() {
                    self.reveal(target, subject, self.allies_of(id));
                }
            }
            Choice::Move(to) => self.march(id, to, Gait::March),
            Choice::Charge { target, arms } => self.charge(id, target, arms),
            Choice::Melee { .. } | Choice::Shoot { .. } | Choice::Batter(_) => {
                let attack = self.attack_of(id, &choice).expect("these choices are attacks");
                self.strike(attack);
            }
            Choice::Bombard(zone) => {
                let attacks: Vec<_> = self.stones_fall_on(id, zone).collect();
                let attack = self.draw(id, &attacks);
                self.strike(attack);
            }
            Choice::Disengage => self.disengage(id),
            Choice::ChangeTactics(tactic) => self.change_tactics(id, tactic),
            Choice::Occupy => self.occupy(id),
            Choice::Resupply { goods } => self.supply(id, None, goods),
            Choice::Transfer { to, goods } => self.supply(to, Some(id), goods),
            Choice::Support { target, aid } => self.support(id, target, aid),
            Choice::Hide => {
                self.test(id, Test::Hide, |unit, degree| unit.hidden = degree.passed());
                self.spot_hidden(false);
            }
            Choice::Feint(target) => {
                if self.test(id, Test::Feint(target), |_, _| {}).passed() {
                    self.turn_mut().feinted.insert(target);
                }
            }
            Choice::Rest => self.rest(id),
            Choice::Retreat => self.retreat(id),
            Choice::Flee => self.flee(id),
            Choice::Rally => self.rally(id),
            _ => self.end_turn(),
        }
    }

    fn react(&mut self, id: UnitId, reaction: Reaction) {
        if matches!(reaction, Reaction::Brace | Reaction::Opportunity) {
            self.unit_mut(id).reaction = false;
        }
        match self.reaction_attack(id, reaction) {
            Some(attack) if reaction != Reaction::Opportunity => self.strike(attack),
            // These wait until every enemy has answered.
            _ => self.turn_mut().reacting.insert(id),
        }
    }

    pub fn resume(&mut self, resume: Resume) {
        let id = self.turn().unit;
        match resume {
            Resume::Charge { target, arms } => {
                let attack = self.attack_of(id, &Choice::Charge { target, arms });
                self.strike(attack.expect("a Charge is an attack"));
                self.spot_hidden(false);
            }
            Resume::ChangeTactics(tactic) => self.finish_changing_tactics(id, tactic),
            Resume::RollDisengage => self.roll_disengage(id),
            Resume::BreakFree => {
                self.part(id);
                self.emit(|_| Event::Disengaged { unit: id, free: true });
            }
            Resume::Retreat => self.finish_retreat(id),
            Resume::Flee => self.flee(id),
        }
    }
}
