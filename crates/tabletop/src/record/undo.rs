//! Taking back a person's orders, as far as that gives nobody a new roll or new knowledge.

use std::mem::replace;
use std::sync::Arc;

use super::{Entry, Input, Moment, Record, Recorded, count_decisions};
use crate::dice::Seeded;

/// Why the last order cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UndoStop {
    #[error("There is no order to take back.")]
    NoOrder,
    #[error("Dice have been rolled since the last order.")]
    Rolled,
    #[error("A secret has come out since the last order.")]
    Revealed,
    #[error("Another side has shown its answer to the last order.")]
    Answered,
    #[error("The last order was given under an earlier version of the rules.")]
    RulesChanged,
}

/// What one undo cut from the end of a record.
#[derive(Clone, Debug)]
pub(super) struct Tail<R: Recorded> {
    entries: Vec<Entry<R::Choice>>,
    events: Vec<R::Event>,
    checkpoints: Vec<Arc<Moment<R>>>,
    present: Moment<R>,
}

impl<R: Recorded> Record<R> {
    /// Whether the last order may be taken back. Cheap enough to ask on every frame.
    pub fn can_undo(&self) -> Result<(), UndoStop> {
        self.last_order().map(drop)
    }

    /// Takes back the last order and all that followed from it, and gives the battle and dice to
    /// play on with.
    pub fn undo(&mut self) -> Result<(R, Seeded), UndoStop> {
        let order = self.last_order()?;
        let moment = self.reach(order);
        if moment.entries != order {
            return Err(UndoStop::RulesChanged);
        }
        let kept = self.checkpoints.partition_point(|stored| stored.entries <= order);
        let tail = Tail {
            events: self.events.split_off(self.events_of(order)),
            entries: self.entries.split_off(order),
            checkpoints: self.checkpoints.split_off(kept),
            present: replace(&mut self.present, moment),
        };
        self.resumed.take_if(|resumed| resumed.entries > order);
        self.decisions -= count_decisions(&tail.entries);
        self.undone.push(Arc::new(tail));
        Ok(self.resume())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Puts back what the last undo took, and gives the battle and dice to play on with.
    pub fn redo(&mut self) -> Option<(R, Seeded)> {
        let tail = Arc::unwrap_or_clone(self.undone.pop()?);
        self.decisions += count_decisions(&tail.entries);
        self.entries.extend(tail.entries);
        self.events.extend(tail.events);
        self.checkpoints.extend(tail.checkpoints);
        self.present = tail.present;
        Some(self.resume())
    }

    /// The position of the entry that began the last order, if nothing since forbids an undo.
    fn last_order(&self) -> Result<usize, UndoStop> {
        let order =
            self.entries.iter().enumerate().rev().find_map(|(at, entry)| match entry.input {
                Input::Order(side, _) => Some((at, side)),
                _ => None,
            });
        let (order, giver) = order.ok_or(UndoStop::NoOrder)?;
        let since = &self.entries[order..];
        let reveals = |at| R::reveals(&self.events[self.events_of(at)..self.events_of(at + 1)]);
        let answers =
            |(side, choice)| side != giver && R::shows_plan(choice, self.options.open_table);
        if since.iter().any(|entry| entry.rolled) {
            Err(UndoStop::Rolled)
        } else if (order..self.entries.len()).any(reveals) {
            Err(UndoStop::Revealed)
        } else if since.iter().filter_map(|entry| entry.input.choice()).any(answers) {
            Err(UndoStop::Answered)
        } else {
            Ok(order)
        }
    }
}
