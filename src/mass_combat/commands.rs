//! Turns a person's clicks, keys and buttons into choices.

use std::time::Duration;

use bevy::prelude::*;
use fyrd_mass_combat::{Action, Battle, Decision, Zone};
use fyrd_sound::Sound;

use super::panels::actions;
use super::prompt::{Aim, Means, rehearse};
use super::{Cast, Intent, Journal, Orders};
use crate::app::Frame;
use crate::input::{Control, Controls};
use crate::screens::{Notice, Overlay, Screen};
use crate::stage::{Cue, FieldGesture, Pointer, Set};
use crate::table::Answers;

pub fn plugin(app: &mut App) {
    let playing = in_state(Screen::Battle).and_then(resource_exists::<Cast>);
    let input = ((point, press_keys).run_if(resource_equals(Overlay::None)), obey).chain();
    app.add_message::<Intent>().add_systems(Update, input.in_set(Frame::Input).run_if(playing));
}

/// The main button answers one question after another, so a double click counts once.
const DOUBLE_CLICK: Duration = Duration::from_millis(350);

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
            Aim::Order(way, choice) => _ = intents.write(Intent::Give(prompt.order(way, choice))),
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
    (journal, time, mut cues): (Res<Journal>, Res<Time<Real>>, MessageWriter<Cue>),
    (mut orders, mut answers, mut notice): (
        ResMut<Orders>,
        ResMut<Answers<Battle>>,
        ResMut<Notice>,
    ),
    mut confirmed: Local<Duration>,
) {
    for intent in intents.read() {
        if *intent == Intent::Confirm
            && time.elapsed() - std::mem::replace(&mut *confirmed, time.elapsed()) < DOUBLE_CLICK
        {
            continue;
        }
        let order = orders.heed(intent.clone());
        match order.and_then(|order| rehearse(journal.present(), &order).map(|()| order)) {
            Ok(order) if order.is_empty() => {}
            Ok(order) => {
                // A unit's first order shows that the last hint has been understood.
                if order.iter().any(|choice| choice.action().is_some()) {
                    orders.hints_seen = usize::MAX;
                }
                answers.give(order);
                (orders.prompt, orders.aim) = (None, Aim::Nothing);
            }
            Err(refusal) => {
                notice.post(refusal);
                cues.write(Cue::Sound { sound: Sound::Refuse, at: None, delay: 0.0 });
            }
        }
    }
}
