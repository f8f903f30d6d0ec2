//! Where choices come from: people's orders, and computer seats thinking on another thread.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{Next, Seat, Silence, Viewer};

use super::{Advance, Playable, Table};

pub fn plugin<R: Playable>(app: &mut App) {
    app.add_systems(Advance, (obey_people::<R>, obey_computers::<R>));
}

/// How far the computer seats think ahead in one go.
const SCRIPT_LENGTH: usize = 256;

/// People's choices that have yet to be carried out.
#[derive(Resource)]
pub struct Answers<R: Playable>(VecDeque<(R::Choice, bool)>);

impl<R: Playable> Default for Answers<R> {
    fn default() -> Self {
        Answers(VecDeque::new())
    }
}

impl<R: Playable> Answers<R> {
    /// One order: a run of choices that one undo takes back. If the battle refuses one of them,
    /// because what came before it has changed matters, the rest are dropped.
    pub fn give(&mut self, order: impl IntoIterator<Item = R::Choice>) {
        self.0.extend(order.into_iter().enumerate().map(|(index, choice)| (choice, index == 0)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The computer seats' coming choices.
#[derive(Resource)]
pub struct Script<R: Playable> {
    thinking: Option<Task<VecDeque<R::Choice>>>,
    choices: VecDeque<R::Choice>,
}

impl<R: Playable> Default for Script<R> {
    fn default() -> Self {
        Script { thinking: None, choices: VecDeque::new() }
    }
}

fn obey_people<R: Playable>(mut table: Table<R>) {
    if table.journal.awaited().is_none() {
        return;
    }
    let Some((choice, begins_order)) = table.answers.0.pop_front() else { return };
    match table.choose(choice) {
        Ok(()) if begins_order => table.journal.mark_order(),
        Ok(()) => {}
        Err(_) => table.answers.0.clear(),
    }
}

fn obey_computers<R: Playable>(mut table: Table<R>) -> Result {
    if !matches!(table.next(), Next::Decide(_)) || table.journal.awaited().is_some() {
        return Ok(());
    }
    if table.script.choices.is_empty() {
        let Table { script, journal, .. } = &mut table;
        let task = script.thinking.get_or_insert_with(|| think(journal));
        let Some(choices) = check_ready(task) else { return Ok(()) };
        **script = Script { thinking: None, choices };
    }
    let choice = table.script.choices.pop_front().ok_or("a computer seat had no answer")?;
    Ok(table.choose(choice).map_err(|refusal| refusal.to_string())?)
}

/// Plays a copy of the battle on until a person must decide. Each seat sees only its own view, and
/// the same choices on the table then meet the same dice.
fn think<R: Playable>(record: &Record<R>) -> Task<VecDeque<R::Choice>> {
    let ((mut battle, mut dice), seed, first) =
        (record.resume(), record.seed(), record.decisions());
    let seats: Vec<_> = record.players().iter().map(|player| player.seat).collect();
    AsyncComputeTaskPool::get().spawn(async move {
        let mut choices = VecDeque::new();
        while let Next::Decide(side) = battle.settle(&mut dice, &mut Silence)
            && seats[side.index()] != Seat::Human
            && choices.len() < SCRIPT_LENGTH
        {
            let view = battle.view(Viewer::Side(side));
            let choice = seats[side.index()].decide(&view, seed, first + choices.len() as u64);
            let refused = battle.apply(&choice, &mut dice, &mut Silence).is_err();
            choices.push_back(choice);
            if refused {
                break;
            }
        }
        choices
    })
}
