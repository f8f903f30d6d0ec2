//! Runs recorded inputs through today's rules: to reach an earlier battle, or to check a record.

use std::sync::Arc;

use super::{Input, Moment, Record, Recorded, count_decisions};
use crate::Next;

/// Where today's rules first tell another story than a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules give another result than the record in round {round}, at event {event}")]
pub struct Divergence {
    pub event: usize,
    pub round: u32,
}

impl<R: Recorded> Record<R> {
    /// Fights the battle again from its content, seed and choices, and compares every event and
    /// every snapshot.
    pub fn verify(&self) -> Result<(), Divergence> {
        let mut again =
            Record::<R>::new(self.content.clone(), self.players.clone(), self.seed).present;
        let at = |event| Divergence { event, round: self.round_at(event) };
        for stored in self.checkpoints.iter().map(Arc::as_ref).chain([&self.present]) {
            self.advance(&mut again, stored.entries).map_err(at)?;
            if again != *stored {
                return Err(at(self.events_of(stored.entries)));
            }
        }
        Ok(())
    }

    /// A new record that ends at the last decision before the event of this index happens. If a
    /// rule has changed, it ends at the last point of that round that the rules still reach.
    pub fn branch(&self, event: usize) -> Self {
        let decides = |&at: &usize| match self.entries.get(at) {
            Some(entry) => entry.input.choice().is_some(),
            None => matches!(self.present.battle.next(), Next::Decide(_)),
        };
        let last = (0..=self.entries_before(event)).rev().find(decides);
        let moment = self.reach(last.unwrap_or(0));
        let entries = &self.entries[..moment.entries];
        let earlier = self.checkpoints.iter().filter(|stored| stored.entries <= moment.entries);
        Record {
            content: self.content.clone(),
            players: self.players.clone(),
            seed: self.seed,
            options: self.options,
            thumbnail: None,
            entries: entries.to_vec(),
            events: self.events[..self.events_of(moment.entries)].to_vec(),
            decisions: count_decisions(entries),
            checkpoints: earlier.cloned().collect(),
            resumed: Some(Arc::new(moment.clone())),
            present: moment,
            undone: Vec::new(),
        }
    }

    /// The battle as it was just before the step or choice that had the event of this index, and
    /// how many events it had had. A changed rule can make that earlier, as for [`Record::branch`].
    pub fn before(&self, event: usize) -> (R, usize) {
        let moment = self.reach(self.entries_before(event));
        (moment.battle, self.events_of(moment.entries))
    }

    /// How many entries were over before the event of this index.
    fn entries_before(&self, event: usize) -> usize {
        self.entries.partition_point(|entry| entry.events <= event)
    }

    /// The battle after `entries` entries, or as near before that as today's rules can bring it.
    pub(super) fn reach(&self, entries: usize) -> Moment<R> {
        let stored = self.checkpoints.iter().chain(&self.resumed).map(Arc::as_ref);
        let earlier = stored.chain([&self.present]).filter(|stored| stored.entries <= entries);
        let from = earlier.max_by_key(|stored| stored.entries).expect("the start is stored");
        let mut moment = from.clone();
        match self.advance(&mut moment, entries) {
            Ok(()) => moment,
            Err(_) => self.reach(moment.entries),
        }
    }

    /// Runs `moment` on until it has had `entries` entries. The error is the index of the first
    /// event that differs; of `moment`, only its count of sound entries then means anything.
    fn advance(&self, moment: &mut Moment<R>, entries: usize) -> Result<(), usize> {
        let mut events = Vec::new();
        for entry in &self.entries[moment.entries..entries] {
            let (battle, dice) = (&mut moment.battle, &mut moment.dice);
            let (first, unrolled) = (self.events_of(moment.entries), dice.clone());
            events.clear();
            match (battle.next(), &entry.input) {
                (Next::Step, Input::Step) => battle.step(dice, &mut events),
                (Next::Decide(due), Input::Order(side, choice) | Input::Choice(side, choice))
                    if due == *side =>
                {
                    battle.apply(choice, dice, &mut events).map_err(|_| first)?;
                }
                _ => return Err(first),
            }
            let stored = &self.events[first..entry.events];
            if events != stored || entry.rolled != (*dice != unrolled) {
                return Err(first + events.iter().zip(stored).take_while(|(a, b)| a == b).count());
            }
            moment.entries += 1;
        }
        Ok(())
    }
}
