//! Turns a person's clicks, keys and buttons into choices.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use fyrd_mass_combat::{Action, Battle, Choice, Decision, Picks, Refusal, Zone};
use fyrd_sound::Sound;
use fyrd_tabletop::record::Reactions;
use fyrd_tabletop::{Ruleset, SideId, SideSet, UnitId, Viewer};

use super::panels::actions;
use super::prompt::{Aim, Means, Prompt};
use super::{Cast, Journal, is_secret_hot_seat, viewer};
use crate::app::Frame;
use crate::idle::Awake;
use crate::input::{Control, Controls};
use crate::screens::{Notice, Overlay, Screen};
use crate::stage::{Cue, FieldGesture, Pointer, Set};
use crate::table::{Advance, Answers, Mode, Playback, Table};

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().init_resource::<Orders>();
    let playing = || in_state(Screen::Battle).and_then(resource_exists::<Cast>);
    let hands_free = resource_equals(Overlay::None);
    let input = ((point, press_keys).run_if(hands_free), obey).chain();
    app.add_systems(Update, input.in_set(Frame::Input).run_if(playing()));
    let asking = ask.after(Frame::Playback).before(Frame::Stage).run_if(resource_exists::<Cast>);
    app.add_systems(Update, asking).add_systems(Advance, answer_routinely);
}

/// A second click within this time is the tail of a double click, and lifts no curtain.
const CURTAIN_DELAY: Duration = Duration::from_millis(700);

/// What a button or key asks for.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Intent {
    /// Carry it out, or take it in hand if it needs a target.
    Act(Action),
    Give(Vec<Choice>),
    Use(Means),
    Select(UnitId),
    Draft(UnitId, Picks),
    /// The main button.
    Confirm,
    DismissHint,
    /// A click on something that the rules do not allow.
    Refused(Refusal),
    Concede(SideId, bool),
}

/// Hides the screen while a shared one changes hands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Curtain {
    #[default]
    Up,
    /// Since this time. It cannot be lifted until it is `armed`.
    Down { since: Duration, armed: bool },
    /// This side has the screen to itself.
    LiftedFor(SideId),
}

#[derive(Resource)]
pub struct Orders {
    /// None while the show catches up, or a computer seat decides.
    pub prompt: Option<Prompt>,
    pub means: Means,
    pub aim: Aim,
    pub hovered: (Option<UnitId>, Option<Zone>),
    pub viewer: Viewer,
    pub curtain: Curtain,
    /// A loaded game waits behind the curtain whatever its first decision is.
    pub just_loaded: bool,
    /// Each unit's picks on the picks screen, kept from round to round.
    pub drafts: BTreeMap<UnitId, Picks>,
    /// The sides that will concede when the round ends.
    pub conceding: SideSet,
    pub hints_seen: usize,
    wanted: Option<UnitId>,
    /// The decision, and the unit wanted, that the prompt was made for.
    asked: Option<(u64, Option<UnitId>)>,
}

impl Default for Orders {
    fn default() -> Orders {
        Orders {
            prompt: None,
            means: Means::default(),
            aim: Aim::Nothing,
            hovered: (None, None),
            viewer: Viewer::Public,
            curtain: Curtain::Up,
            just_loaded: false,
            drafts: BTreeMap::new(),
            conceding: SideSet::NONE,
            hints_seen: 0,
            wanted: None,
            asked: None,
        }
    }
}

impl Orders {
    pub fn is_curtained(&self) -> bool {
        matches!(self.curtain, Curtain::Down { .. })
    }

    /// The number of the scenario's hint that fits the prompt, if it has not been put away.
    pub fn hint(&self) -> Option<usize> {
        let prompt = self.prompt.as_ref().filter(|prompt| prompt.view.state.round <= 1)?;
        let number = match prompt.decision {
            Decision::Deploy(_) => 0,
            Decision::Pick(_) => 1,
            Decision::Activate(_) | Decision::Act(_) => 2,
            _ => return None,
        };
        (number >= self.hints_seen).then_some(number)
    }

    /// Answers `intent`, with the order to give if it comes to one.
    pub fn heed(&mut self, intent: Intent) -> Result<Vec<Choice>, Refusal> {
        let hint = self.hint();
        match (intent, &self.prompt) {
            (Intent::Concede(side, yes), _) => {
                let others = self.conceding.iter().filter(|&other| other != side);
                self.conceding = others.chain(yes.then_some(side)).collect();
            }
            (_, None) => {}
            (Intent::Confirm, Some(prompt)) if self.is_curtained() => {
                if matches!(self.curtain, Curtain::Down { armed: true, .. }) {
                    (self.curtain, self.just_loaded) = (Curtain::LiftedFor(prompt.side), false);
                }
            }
            _ if self.is_curtained() => {}
            (Intent::Confirm, Some(prompt)) => return self.confirm(prompt),
            (Intent::Give(order), _) => return Ok(order),
            (Intent::Act(action), Some(prompt)) => {
                let Some(here) = prompt.ways.first() else { return Ok(Vec::new()) };
                if let Some(refusal) = here.battle.why_not(action) {
                    return Err(refusal);
                } else if let Some(choice) = actions::immediate(action) {
                    return Ok(here.then(choice));
                }
                let action = Some(action).filter(|&action| self.means.action != Some(action));
                self.means = Means { action, energy: self.means.energy, ..default() };
            }
            (Intent::Refused(refusal), _) => return Err(refusal),
            (Intent::Use(means), _) => self.means = means,
            (Intent::Select(id), _) => self.wanted = Some(id),
            (Intent::Draft(id, picks), _) => _ = self.drafts.insert(id, picks),
            (Intent::DismissHint, _) => {
                self.hints_seen = hint.map_or(self.hints_seen, |hint| hint + 1)
            }
        }
        Ok(Vec::new())
    }

    fn confirm(&self, prompt: &Prompt) -> Result<Vec<Choice>, Refusal> {
        Ok(match (prompt.decision, prompt.ways.first()) {
            (_, Some(here)) if here.choices.contains(&Choice::Flee) => here.then(Choice::Flee),
            (_, Some(here)) => {
                let closing = here.battle.best_analysis().into_iter().chain([Choice::EndTurn]);
                here.steps.iter().copied().chain(closing).collect()
            }
            (Decision::Pick(_), _) => {
                prompt.pickers().map(|id| Choice::Pick(self.drafts[&id])).collect()
            }
            (Decision::React(..), _) => vec![Choice::React(true)],
            (Decision::Stand(_), _) => vec![Choice::FightOn],
            _ => vec![Choice::Ready],
        })
    }

    /// Makes the prompt for `side`'s decision in `battle`.
    pub fn open(&mut self, battle: &Battle, side: SideId, open_table: bool) {
        let view = battle.view(if open_table { Viewer::Referee } else { Viewer::Side(side) });
        self.prompt = Prompt::new(view, side, self.wanted);
        self.means = Means { energy: self.means.energy, ..default() };
        let Some(prompt) = &self.prompt else { return };
        for id in prompt.pickers() {
            self.drafts.entry(id).or_insert_with(|| prompt.view.suggested_picks(id));
        }
    }
}

/// The choices that are not worth a click: those that a person's standing wishes settle, and the
/// free Analyze Unit of a unit that has nothing else left to do.
fn routine(journal: &Journal, conceding: SideSet) -> Option<Choice> {
    let (battle, side) = (journal.present(), journal.awaited()?);
    match battle.decision()? {
        Decision::React(..) => match journal.options.reactions[side.index()] {
            Reactions::Ask => None,
            wish => Some(Choice::React(wish == Reactions::Always)),
        },
        Decision::Stand(_) if conceding.contains(side) => Some(Choice::Concede),
        Decision::Stand(_) => Some(Choice::FightOn),
        Decision::Act(_)
            if battle.turn().beats == 0 && battle.why_not(Action::Resupply).is_some() =>
        {
            Some(battle.view(Viewer::Side(side)).best_analysis().unwrap_or(Choice::EndTurn))
        }
        _ => None,
    }
}

fn answer_routinely(mut table: Table<Battle>, orders: Res<Orders>) -> Result {
    // The rest of an order waits until a reaction that interrupts it has been answered.
    let reacting = matches!(table.journal.present().decision(), Some(Decision::React(..)));
    if let Some(choice) =
        routine(&table.journal, orders.conceding).filter(|_| reacting || table.answers.is_empty())
    {
        table.choose(choice)?;
    }
    Ok(())
}

fn ask(
    (journal, playback, answers): (Res<Journal>, Res<Playback>, Res<Answers<Battle>>),
    (mode, time, controls): (Res<Mode>, Res<Time<Real>>, Controls),
    (mut orders, mut awake): (ResMut<Orders>, ResMut<Awake>),
    mut cues: MessageWriter<Cue>,
) {
    let ready =
        *mode == Mode::Play && answers.is_empty() && playback.has_shown(journal.events().len());
    let side = journal.awaited().filter(|_| ready && routine(&journal, orders.conceding).is_none());
    let asked = side.map(|_| (journal.decisions(), orders.wanted));
    if std::mem::replace(&mut orders.asked, asked) != asked || journal.is_changed() {
        let fresh = orders.prompt.take().is_none();
        side.into_iter()
            .for_each(|side| orders.open(journal.present(), side, journal.options.open_table));
        let yours = |prompt: &Prompt| {
            matches!(prompt.decision, Decision::Activate(_) | Decision::React(..))
        };
        let chime = Cue::Sound { sound: Sound::YourTurn, at: None, delay: 0.0 };
        cues.write_batch((fresh && orders.prompt.as_ref().is_some_and(yours)).then_some(chime));
        awake.stay();
    }
    let picking =
        orders.prompt.as_ref().is_some_and(|prompt| matches!(prompt.decision, Decision::Pick(_)));
    let private = side.filter(|_| is_secret_hot_seat(&journal) && (picking || orders.just_loaded));
    orders.curtain = match (private, orders.curtain) {
        (None, _) => Curtain::Up,
        (Some(side), Curtain::LiftedFor(lifted)) if side == lifted => orders.curtain,
        (_, Curtain::Down { since, .. }) => {
            Curtain::Down { since, armed: time.elapsed() - since > CURTAIN_DELAY }
        }
        _ => Curtain::Down { since: time.elapsed(), armed: false },
    };
    let peeking = match orders.curtain {
        Curtain::LiftedFor(side) => Some(side),
        Curtain::Down { armed, .. } => {
            if !armed {
                awake.stay();
            }
            None
        }
        Curtain::Up => side.filter(|_| controls.pressed(&Control::Peek)),
    };
    orders.viewer = viewer(&journal, *mode, peeking);
}

fn point(
    (cast, set, mut pointer, mut orders): (Res<Cast>, Res<Set>, ResMut<Pointer>, ResMut<Orders>),
    mut gestures: MessageReader<FieldGesture>,
    mut intents: MessageWriter<Intent>,
) {
    let zone = pointer.world.and_then(|at| set.field.zone_at(at)).map(Zone::from_index);
    let unit = pointer.troop.and_then(|troop| cast.unit_of(troop));
    (orders.hovered, orders.aim) = ((unit, zone), Aim::Nothing);
    pointer.movable.clear();
    let Some(prompt) = orders.prompt.as_ref().filter(|_| !orders.is_curtained()) else {
        return gestures.clear();
    };
    if let Decision::Deploy(side) = prompt.decision {
        pointer.movable.extend(prompt.view.setup.roster(side).map(|id| cast.troops[id.index()]));
    }
    let carried = pointer.carrying.and_then(|troop| cast.unit_of(troop));
    intents.write_batch(carried.filter(|&id| prompt.selected != Some(id)).map(Intent::Select));
    let aim = prompt.aim(unit.filter(|_| carried.is_none()), zone, &orders.means);
    for gesture in gestures.read() {
        let aim = match (*gesture, zone) {
            (FieldGesture::Click, _) => aim.clone(),
            (FieldGesture::Drop(troop), Some(zone)) if zone.side == prompt.side => {
                cast.unit_of(troop).map_or(Aim::Nothing, |unit| prompt.deployment(unit, zone.area))
            }
            (FieldGesture::Dismiss, _) => {
                intents.write(Intent::Use(Means::default()));
                continue;
            }
            _ => continue,
        };
        match aim {
            Aim::Nothing => {}
            Aim::Select(id) => _ = intents.write(Intent::Select(id)),
            Aim::Deploy(choice) => _ = intents.write(Intent::Give(vec![choice])),
            Aim::Order(way, choice) => {
                let steps = prompt.ways[way].steps.iter().copied();
                intents.write(Intent::Give(steps.chain(choice).collect()));
            }
            Aim::Refused(refusal) => _ = intents.write(Intent::Refused(refusal)),
        }
    }
    orders.aim = aim;
}

fn press_keys(controls: Controls, orders: Res<Orders>, mut intents: MessageWriter<Intent>) {
    let Some(prompt) = &orders.prompt else { return };
    if controls.just_pressed(&Control::Confirm) {
        intents.write(Intent::Confirm);
    }
    if controls.just_pressed(&Control::NextUnit) {
        let units: Vec<_> = match prompt.decision {
            Decision::Deploy(side) => prompt.view.setup.roster(side).collect(),
            _ => prompt.view.due(prompt.side).iter().collect(),
        };
        let next = units.iter().find(|&&id| Some(id) > prompt.selected).or(units.first());
        intents.write_batch(next.copied().map(Intent::Select));
    }
    let Some(here) = prompt.ways.first() else { return };
    let pressed =
        |&action: &Action| controls.just_pressed(&Control::Order(actions::card(action).key));
    intents.write_batch(actions::offered(&here.battle).filter(pressed).map(Intent::Act));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut cues: MessageWriter<Cue>,
    (mut orders, mut answers, mut notice): (
        ResMut<Orders>,
        ResMut<Answers<Battle>>,
        ResMut<Notice>,
    ),
) {
    for intent in intents.read() {
        match orders.heed(intent.clone()) {
            Ok(order) if order.is_empty() => {}
            Ok(order) => {
                // An attack shows that the last hint has been understood.
                if order.iter().any(|choice| {
                    matches!(choice.action(), Some(Action::Charge | Action::Melee | Action::Shoot))
                }) {
                    orders.hints_seen = usize::MAX;
                }
                answers.give(order);
                (orders.prompt, orders.aim, orders.asked) = (None, Aim::Nothing, None);
            }
            Err(refusal) => {
                notice.post(refusal);
                cues.write(Cue::Sound { sound: Sound::Refuse, at: None, delay: 0.0 });
            }
        }
    }
}
