//! The top of the screen: the round, its phases, the armies' strength and the terms of the battle.

use bevy_egui::egui::{self, Align2, Color32, Id, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Objective, Phase};
use fyrd_tabletop::{SideId, SideSet};

use super::{Presses, Scene};
use crate::mass_combat::Intent;
use crate::screens::{Overlay, Request};
use crate::ui::pictures;
use crate::ui::theme::*;
use crate::ui::widgets::{floating, icon_button, line, text};

const CHEVRON: f32 = 100.0;

/// With nowhere to report presses, there is no Menu button.
pub fn show(ui: &mut Ui, scene: Scene, presses: Option<&mut Presses>) {
    let (rect, scenario) = (ui.max_rect(), &scene.setup().scenario);
    let (painter, middle) = (ui.painter().clone(), rect.center().y - 1.0);
    painter.hline(rect.x_range(), rect.bottom() - 1.0, (2.0, GOLD));

    let phases = rect.center().x - CHEVRON * 2.5 - 10.0;
    let room = phases - if scene.shown.round == 0 { 156.0 } else { 130.0 };
    let natural = painter.layout_no_wrap(scenario.name.clone(), serif(22.0), TEXT).size().x;
    let size = (22.0 * room / natural).clamp(16.0, 22.0).floor();
    let title = line(
        &painter,
        pos2(16.0, middle),
        Align2::LEFT_CENTER,
        &scenario.name,
        (serif(size), TEXT),
        room,
    );
    ui.interact(title, Id::new("title"), Sense::hover()).on_hover_text(&scenario.briefing);
    painter.vline(title.right() + 13.0, middle - 13.0..=middle + 13.0, (1.0, EDGE));
    let round = match scene.shown.round {
        0 => "Deployment".to_owned(),
        round => format!("{} {round}", if scenario.strategic { "Day" } else { "Round" }),
    };
    let round = painter.text(
        pos2(title.right() + 26.0, middle),
        Align2::LEFT_CENTER,
        round,
        serif(20.0),
        GOLD,
    );
    let limit = format!("The battle ends after round {} at the latest.", scenario.last_round());
    ui.interact(round, Id::new("round"), Sense::hover()).on_hover_text(limit);

    for (index, phase) in Phase::ROUND.into_iter().enumerate() {
        let at = Rect::from_min_size(
            pos2(phases + CHEVRON * index as f32, middle - 15.0),
            vec2(CHEVRON, 30.0),
        );
        chevron(ui, at, phase, scene.shown.phase);
    }

    let mut right = rect.right();
    if let Some(presses) = presses {
        let menu = Rect::from_center_size(pos2(right - 44.0, middle), vec2(64.0, 30.0));
        presses.requests.extend(
            ui.put(menu, egui::Button::new("Menu"))
                .clicked()
                .then_some(Request::Show(Overlay::Menu)),
        );
        right = menu.left();
    }
    let (left, sides) = (phases + CHEVRON * 5.0 + 26.0, scene.setup().sides());
    let width = ((right - 6.0 - left) / sides as f32).min(200.0);
    for side in SideId::all(sides) {
        let x = right - 6.0 - width * (sides - side.index()) as f32;
        strength(
            ui,
            Rect::from_min_size(pos2(x, middle - 16.0), vec2(width - 8.0, 32.0)),
            scene,
            side,
        );
    }
}

fn chevron(ui: &Ui, rect: Rect, phase: Phase, now: Phase) {
    let (fill, color) = match phase.cmp(&now) {
        std::cmp::Ordering::Equal => (GOLD, INK),
        std::cmp::Ordering::Less => (RAISED, MUTED),
        std::cmp::Ordering::Greater => (RAISED, TEXT),
    };
    let (notch, tip) = (rect.left_center() + vec2(11.0, 0.0), rect.right_center() + vec2(8.0, 0.0));
    let (top, bottom) = (rect.right_top() - vec2(3.0, 0.0), rect.right_bottom() - vec2(3.0, 0.0));
    let painter = ui.painter();
    // Only convex shapes can be filled, and the line hides the seam between the two halves.
    painter.add(Shape::convex_polygon(vec![rect.left_top(), top, tip, notch], fill, Stroke::NONE));
    painter.add(Shape::convex_polygon(
        vec![notch, tip, bottom, rect.left_bottom()],
        fill,
        Stroke::NONE,
    ));
    painter.line_segment([notch, tip], Stroke::new(2.0, fill));
    let outline = vec![rect.left_top(), top, tip, bottom, rect.left_bottom(), notch];
    painter.add(Shape::closed_line(
        outline,
        Stroke::new(1.0, if phase == now { PARCHMENT } else { EDGE }),
    ));
    painter.text(rect.center() + vec2(5.0, 0.0), Align2::CENTER_CENTER, phase, serif(16.5), color);
    ui.interact(rect, Id::new(("phase", phase as u8)), Sense::hover()).on_hover_text(match phase {
        Phase::Deployment | Phase::Tactical => {
            "Each unit picks a tactic and a boon in secret. Then the armies roll initiative."
        }
        Phase::Action => "The armies take turns to activate one unit. It has three beats to spend.",
        Phase::Fatigue => {
            "Each unit saves against tiring. The save gets harder every round until it fails."
        }
        Phase::Casualties => "Pending casualties become killed or wounded, and losses cost Morale.",
        Phase::Rout => {
            "Each unit saves against routing. An army at a third of its strength breaks."
        }
    });
}

fn strength(ui: &Ui, rect: Rect, scene: Scene, side: SideId) {
    let (army, name) = (&scene.shown.armies[side.index()], &scene.setup().scenario.army(side).name);
    let painter = ui.painter();
    let (crest, rest) = rect.split_left_right_at_x(rect.left() + 27.0);
    pictures::crest(painter, side, crest.shrink2(vec2(2.0, 1.0)));
    let share = format!("{}%", army.strength / 10);
    let share =
        painter.text(rest.right_top(), Align2::RIGHT_TOP, share, bold(13.0), side_text(side));
    if share.left() - rest.left() > 36.0 {
        line(
            painter,
            rest.min,
            Align2::LEFT_TOP,
            name.trim_start_matches("The "),
            (sans(12.0), MUTED),
            share.left() - rest.left() - 3.0,
        );
    }
    let bar = Rect::from_min_max(rest.left_bottom() - vec2(0.0, 12.0), rest.max - vec2(0.0, 2.0));
    painter.rect_filled(bar, 2, DEEP);
    let left = bar.split_left_right_at_fraction((army.strength as f32 / 1000.0).min(1.0)).0;
    painter.rect_filled(left, 2, side_color(side));
    painter.vline(bar.left() + bar.width() / 3.0, bar.y_range().expand(2.0), (2.0, GOLD));
    let player = &scene.journal.players()[side.index()];
    let allies: SideSet = scene.setup().allies(side).iter().filter(|&ally| ally != side).collect();
    ui.interact(rect, Id::new(("strength", side)), Sense::hover()).on_hover_ui(|ui| {
        ui.label(text(name, bold(14.0), side_text(side)));
        ui.label(format!("Played by {}.", crate::screens::player_name(player)));
        if !allies.is_empty() {
            ui.label(format!("Allied with {}.", scene.setup().army_names(allies)));
        }
        ui.label("The bar is the army's strength. At the gold mark, a third, it breaks.");
        ui.label(format!("Its Camp holds {} Goods.", army.reserve));
    });
}

pub fn hint(ui: &mut Ui, words: &str, presses: &mut Presses) {
    ui.horizontal_top(|ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.label(text(icon::LIGHTBULB, sans(18.0), FADED_INK));
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 32.0);
            ui.add(egui::Label::new(text(words, sans(14.0), INK)).wrap());
        });
        ui.spacing_mut().button_padding = vec2(4.0, 0.0);
        presses.intents.extend(
            icon_button(ui, icon::X, "Put this away").clicked().then_some(Intent::DismissHint),
        );
    });
}

pub fn objective_terms(objective: &Objective) -> String {
    let mut terms =
        "Held by having a steady unit there, and no enemy, when a round ends.".to_owned();
    if objective.morale != 0 {
        terms += &format!(" The holder's units get {:+} Morale a round.", objective.morale);
    }
    if let Some(rounds) = objective.wins_after {
        terms += &format!(" Holding it for {rounds} rounds running wins the battle.");
    }
    terms
}

/// Labels for the house rules and objectives in force.
pub fn terms(context: &egui::Context, scene: Scene, viewport: Rect) {
    let scenario = &scene.setup().scenario;
    let chip = |ui: &mut Ui, words: String, color: Color32, help: &str| {
        let frame = egui::Frame::new().fill(SLATE.gamma_multiply(0.92)).corner_radius(5);
        let label = egui::Label::new(text(words, sans(12.0), color)).extend();
        frame
            .inner_margin(egui::Margin::symmetric(7, 3))
            .show(ui, |ui| ui.add(label))
            .response
            .on_hover_text(help);
    };
    floating(context, "terms", Align2::LEFT_TOP, viewport.min + vec2(8.0, 8.0), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (objective, hold) in scenario.objectives.iter().zip(&scene.shown.holds) {
            let (holder, color) = match (hold.by.iter().next(), objective.wins_after) {
                (None, _) => ("not held".to_owned(), TEXT),
                (Some(side), None) => (scene.setup().army_names(hold.by), side_text(side)),
                (Some(side), Some(needed)) => (
                    format!(
                        "{}, {} of {needed} rounds",
                        scene.setup().army_names(hold.by),
                        hold.rounds
                    ),
                    side_text(side),
                ),
            };
            chip(
                ui,
                format!("{} {}: {holder}", icon::FLAG_BANNER, objective.name),
                color,
                &objective_terms(objective),
            );
        }
        for side in SideId::all(scenario.armies.len()) {
            let allies = scene.setup().allies(side);
            if allies != SideSet::only(side) && allies.iter().next() == Some(side) {
                let words = format!("{} {}", icon::HANDSHAKE, scene.setup().army_names(allies));
                chip(
                    ui,
                    words,
                    side_text(side),
                    "Allies: they flank for each other, and win together.",
                );
            }
        }
        for rule in &scenario.house_rules {
            chip(ui, format!("House rule: {}", rule.name()), MUTED, rule.summary());
        }
    });
}
