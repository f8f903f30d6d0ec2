//! Puts the battle's questions to people, and answers those that are not worth a click.

use std::time::Duration;

use bevy::prelude::*;
use fyrd_mass_combat::{Action, Battle, Choice, Decision};
use fyrd_sound::Sound;
use fyrd_tabletop::record::Reactions;
use fyrd_tabletop::{Ruleset, SideId, SideSet, UnitId, Viewer};

use super::orders::Curtain;
use super::prompt::Means;
use super::{Journal, Orders, is_secret_hot_seat, viewer};
use crate::idle::Awake;
use crate::input::{Control, Controls};
use crate::stage::Cue;
use crate::table::{Advance, Answers, Mode, Playback, Table};

pub fn plugin(app: &mut App) {
    app.init_resource::<Orders>().add_systems(Advance, answer_routinely);
}

/// A second click within this time is the tail of a double click, and lifts no curtain.
const CURTAIN_DELAY: Duration = Duration::from_millis(700);

/// The choice that a person's standing wishes settle, or the free Analyze Unit of a unit that has
/// nothing else left to do.
fn routine(journal: &Journal, conceding: SideSet) -> Option<Choice> {
    let (battle, side) = (journal.present(), journal.awaited()?);
    let spent =
        || [Action::Resupply, Action::Transfer].iter().all(|&free| battle.why_not(free).is_some());
    match battle.decision()? {
        Decision::React(..) => match journal.options.reactions[side.index()] {
            Reactions::Ask => None,
            wish => Some(Choice::React(wish == Reactions::Always)),
        },
        Decision::Stand(_) if conceding.contains(side) => Some(Choice::Concede),
        Decision::Stand(_) => Some(Choice::FightOn),
        Decision::Act(_) if battle.turn().beats == 0 && spent() => {
            Some(battle.view(Viewer::Side(side)).best_analysis().unwrap_or(Choice::EndTurn))
        }
        _ => None,
    }
}

fn answer_routinely(mut table: Table<Battle>, orders: Res<Orders>) -> Result {
    let choice = routine(&table.journal, orders.conceding).filter(|_| table.answers.is_empty());
    Ok(choice.map_or(Ok(()), |choice| table.choose(choice))?)
}

/// What a prompt was made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Question {
    side: SideId,
    wanted: Option<UnitId>,
    viewer: Viewer,
}

/// Sets the curtain, the viewer and the prompt.
pub(super) fn ask(
    (journal, playback, answers): (Res<Journal>, Res<Playback>, Res<Answers<Battle>>),
    (mode, time, controls): (Res<Mode>, Res<Time<Real>>, Controls),
    (mut orders, mut awake): (ResMut<Orders>, ResMut<Awake>),
    mut cues: MessageWriter<Cue>,
    (mut asked, mut peeker): (Local<Option<Question>>, Local<Option<SideId>>),
) {
    let ready =
        *mode == Mode::Play && answers.is_empty() && playback.has_shown(journal.events().len());
    let side = journal.awaited().filter(|_| ready && routine(&journal, orders.conceding).is_none());
    let decision = journal.present().decision();
    let private = matches!(decision, Some(Decision::Pick(_))) || orders.just_loaded;
    orders.curtain =
        match (side.filter(|_| private && is_secret_hot_seat(&journal)), orders.curtain) {
            (None, _) => Curtain::Up,
            (Some(side), Curtain::LiftedFor(lifted)) if side == lifted => orders.curtain,
            (_, Curtain::Down { since, .. }) => {
                Curtain::Down { since, armed: time.elapsed() - since > CURTAIN_DELAY }
            }
            _ => Curtain::Down { since: time.elapsed(), armed: false },
        };
    // The key belongs to whoever pressed it, and shows nothing once the turn has passed.
    if controls.just_pressed(&Control::Peek) || !controls.pressed(&Control::Peek) {
        *peeker = side.filter(|_| controls.pressed(&Control::Peek));
    }
    let peeking = match orders.curtain {
        Curtain::LiftedFor(side) => Some(side),
        Curtain::Down { .. } => None,
        Curtain::Up => side.filter(|_| side == *peeker),
    };
    if matches!(orders.curtain, Curtain::Down { armed: false, .. }) {
        awake.stay();
    }
    orders.viewer = viewer(&journal, *mode, peeking);

    let question = side.map(|side| Question { side, wanted: orders.wanted, viewer: orders.viewer });
    let last = std::mem::replace(&mut *asked, question);
    if last == question && !journal.is_changed() && orders.prompt.is_some() == side.is_some() {
        return;
    }
    awake.stay();
    // Peeking keeps the order in hand.
    if journal.is_changed() || last.map(|last| last.wanted) != question.map(|now| now.wanted) {
        (orders.means, orders.folded) = (Means { energy: orders.means.energy, ..default() }, false);
    }
    orders.prompt = None;
    side.into_iter().for_each(|side| orders.open(journal.present(), side));
    if last.is_none()
        && side.is_some()
        && matches!(decision, Some(Decision::Activate(_) | Decision::React(..)))
    {
        cues.write(Cue::Sound { sound: Sound::YourTurn, at: None, delay: 0.0 });
    }
}
