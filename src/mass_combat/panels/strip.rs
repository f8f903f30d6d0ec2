//! What floats just above the bar: a unit's special actions, and the options of the order in hand.

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Action, Arms, Choice, Decision, Energy, Layer, Place, Subject};
use fyrd_tabletop::{Ruleset, UnitId};

use super::{Presses, Scene, actions, bar, plates};
use crate::mass_combat::Intent;
use crate::mass_combat::prompt::{Means, Prompt, Way};
use crate::ui::theme::*;
use crate::ui::widgets::{floating, text, toggle};

/// Returns what is left of `viewport`.
pub fn show(context: &egui::Context, scene: Scene, viewport: Rect, presses: &mut Presses) -> Rect {
    let Some(prompt) = scene.prompt() else { return viewport };
    let mut rows: Vec<Row> = Vec::new();
    match (prompt.decision, prompt.ways.first(), prompt.selected) {
        (_, Some(here), _) => {
            rows.extend(options(prompt, here, scene.orders.means).into_iter().chain(specials(
                prompt,
                here,
                scene.orders.means,
            )))
        }
        (Decision::Deploy(_), _, Some(unit)) => rows.extend(heights(prompt, unit)),
        (Decision::Declare(_), ..) => {
            rows.push(Box::new(|ui, intents| declarations(ui, prompt, intents)))
        }
        _ => {}
    }
    let mut at = viewport.center_bottom() - vec2(0.0, 5.0);
    for (index, row) in rows.into_iter().rev().enumerate() {
        let height =
            floating(context, &format!("strip {index}"), Align2::CENTER_BOTTOM, at, |ui| {
                let frame = card().inner_margin(5).stroke(egui::Stroke::new(1.0, EDGE));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                frame
                    .show(ui, |ui| ui.horizontal(|ui| row(ui, &mut presses.intents)))
                    .response
                    .rect
                    .height()
            });
        at.y -= height + 4.0;
    }
    viewport.with_max_y(at.y)
}

type Row<'a> = Box<dyn FnOnce(&mut Ui, &mut Vec<Intent>) + 'a>;

fn layer_label(from: Layer, to: Layer) -> String {
    format!("{} {to}", if to < from { icon::ARROW_UP } else { icon::ARROW_DOWN })
}

/// The actions that not every unit has, and Moves up and down.
fn specials<'a>(prompt: &'a Prompt, here: &'a Way, means: Means) -> Option<Row<'a>> {
    let battle = &here.battle;
    let special: Vec<_> =
        actions::offered(battle).filter(|&action| !bar::is_tile(action)).collect();
    let vertical = |choice: &Choice| match *choice {
        Choice::Move(Place { layer, .. }) if layer != here.place().layer => Some((layer, *choice)),
        _ => None,
    };
    let climbs: Vec<_> = here.choices.iter().filter_map(vertical).collect();
    (!special.is_empty() || !climbs.is_empty()).then_some(Box::new(move |ui, intents| {
        for action in special {
            let actions::Card { label, icon, key, .. } = actions::card(action);
            let beats = icon::DIAMOND.repeat(usize::from(battle.beats(battle.turn(), action)));
            let button = |ui: &mut Ui| {
                toggle(ui, format!("{icon} {label} ({key}) {beats}"), means.action == Some(action))
            };
            let response = ui.add_enabled_ui(battle.why_not(action).is_none(), button).inner;
            if bar::explained(response, prompt, action, means).clicked() {
                intents.push(Intent::Act(action));
            }
        }
        for (layer, choice) in climbs {
            let label = format!("{} {}", layer_label(here.place().layer, layer), icon::DIAMOND);
            if ui
                .button(label)
                .on_hover_text("One Move changes height or depth by a layer.")
                .clicked()
            {
                intents.push(Intent::Give(here.then(choice)));
            }
        }
    }))
}

/// The ways that the order in hand can be carried out.
fn options<'a>(prompt: &'a Prompt, here: &'a Way, means: Means) -> Option<Row<'a>> {
    let (action, id) = (means.action?, prompt.actor()?);
    let say = |ui: &mut Ui, words: &str| _ = ui.label(text(format!(" {words} "), sans(13.5), GOLD));
    Some(Box::new(move |ui, intents| match action {
        Action::ChangeTactics => {
            say(ui, "Change to");
            // All are offered, so that a shared screen does not show which one is in use.
            for tactic in prompt.view.spec(id).known_tactics() {
                let button = ui.button(format!("{} {tactic}", plates::tactic_icon(tactic)));
                if button.on_hover_text(tactic.summary()).clicked() {
                    intents.push(Intent::Give(here.then(Choice::ChangeTactics(tactic))));
                }
            }
        }
        Action::Analyze => {
            say(ui, "Click an enemy to study its");
            for subject in Subject::BOTH {
                if toggle(ui, format!("{subject:?}"), means.subject == subject).clicked() {
                    intents.push(Intent::Use(Means { subject, ..means }));
                }
            }
        }
        Action::Resupply | Action::Transfer => {
            say(
                ui,
                if action == Action::Resupply {
                    "Take from the reserve"
                } else {
                    "Click an ally to give"
                },
            );
            let goods = amount(ui, here, action, means, intents);
            if action == Action::Resupply && ui.button("Take").clicked() {
                intents.push(Intent::Give(here.then(Choice::Resupply { goods })));
            }
        }
        Action::Melee | Action::Charge | Action::Shoot => {
            say(ui, "Click a ringed enemy");
            arms(ui, prompt, action, means, intents);
        }
        Action::Move | Action::Bombard | Action::Batter => say(ui, "Click a lit zone"),
        Action::Feint => say(ui, "Click a ringed enemy"),
        _ => say(ui, "Click a ringed ally, or this unit itself"),
    }))
}

/// A slider over the amounts that the rules list for `action`. Returns the one chosen.
fn amount(ui: &mut Ui, here: &Way, action: Action, means: Means, intents: &mut Vec<Intent>) -> u32 {
    let listed = here.choices.iter().filter(|choice| choice.action() == Some(action));
    let mut amounts = listed.filter_map(|choice| match *choice {
        Choice::Resupply { goods } | Choice::Transfer { goods, .. } => Some(goods),
        _ => None,
    });
    let most = amounts.clone().max().unwrap_or(1);
    let mut goods = means.goods.or(amounts.next()).unwrap_or(1);
    let slider = ui.add(egui::Slider::new(&mut goods, 1..=most).suffix(" Goods"));
    if slider
        .on_hover_text("A heavy load slows a unit. The amount first offered does not.")
        .changed()
    {
        intents.push(Intent::Use(Means { goods: Some(goods), ..means }));
    }
    goods
}

fn arms(ui: &mut Ui, prompt: &Prompt, action: Action, means: Means, intents: &mut Vec<Intent>) {
    let all = prompt.arms_for(action);
    for &arms in all.iter().filter(|_| all.len() > 1) {
        let chosen = means.arms == Some(arms);
        if toggle(ui, actions::arms_name(arms), chosen).clicked() {
            intents.push(Intent::Use(Means { arms: Some(arms).filter(|_| !chosen), ..means }));
        }
    }
    let usual = prompt.actor().map(|id| prompt.view.spec(id).energy);
    for &energy in
        Energy::ALL.iter().filter(|_| all.iter().any(|arms| matches!(arms, Arms::Blast(_))))
    {
        if toggle(ui, energy.to_string(), means.energy.or(usual) == Some(energy)).clicked() {
            intents.push(Intent::Use(Means { energy: Some(energy), ..means }));
        }
    }
}

/// The other layers that a unit could be deployed in.
fn heights(prompt: &Prompt, unit: UnitId) -> Option<Row<'_>> {
    let place = prompt.view.unit(unit).place;
    let choices =
        Layer::ALL.map(|layer| (layer, Choice::Deploy { unit, area: place.zone.area, layer }));
    let choices: Vec<_> =
        choices.into_iter().filter(|(_, choice)| prompt.view.check(choice).is_ok()).collect();
    (!choices.is_empty()).then_some(Box::new(move |ui, intents| {
        for (layer, choice) in choices {
            if ui.button(layer_label(place.layer, layer)).clicked() {
                intents.push(Intent::Give(vec![choice]));
            }
        }
    }))
}

fn declarations(ui: &mut Ui, prompt: &Prompt, intents: &mut Vec<Intent>) {
    let (mut choices, units) = (Vec::new(), &prompt.view.scenario().army(prompt.side).units);
    prompt.view.choices(&mut choices);
    let penalty = prompt.view.ability_penalty(prompt.view.army(prompt.side).commander);
    ui.vertical(|ui| {
        ui.label(text(format!(" Attack rolls so far: {:+} ", -penalty), sans(13.5), GOLD));
        egui::ScrollArea::vertical().max_height(240.0).min_scrolled_height(240.0).show(ui, |ui| {
            for choice in choices {
                let Choice::Invoke { member, ability } = choice else { continue };
                let (at, setup) = (usize::from(member), &prompt.view.setup);
                let price =
                    setup.sizes.of(prompt.view.army(prompt.side).members[at].living).modifier();
                let button =
                    ui.button(format!("{}: {ability}, for -{price} to attack", units[at].name));
                if button.on_hover_text(ability.summary()).clicked() {
                    intents.push(Intent::Give(vec![choice]));
                }
            }
        });
    });
}
