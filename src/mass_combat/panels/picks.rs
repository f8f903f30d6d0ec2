//! The whole army's tactics and boons on one screen, and the curtain that keeps them secret.

use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Picks, Tactic};
use fyrd_tabletop::story::Weight;
use fyrd_tabletop::{UnitId, Viewer};

use super::{Presses, Scene, plates};
use crate::mass_combat::Intent;
use crate::mass_combat::orders::Curtain;
use crate::mass_combat::prompt::Prompt;
use crate::screens::side_title;
use crate::ui::theme::*;
use crate::ui::widgets::{floating, icon_button, main_button, text, toggle};
use crate::ui::{log, pictures};

pub fn show(
    context: &egui::Context,
    scene: Scene,
    prompt: &Prompt,
    viewport: Rect,
    presses: &mut Presses,
) {
    let folded = scene.orders.folded;
    floating(
        context,
        "picks",
        Align2::CENTER_BOTTOM,
        viewport.center_bottom() - vec2(0.0, 6.0),
        |ui| {
            card().inner_margin(10).show(ui, |ui| {
                ui.spacing_mut().button_padding = vec2(7.0, 3.0);
                ui.spacing_mut().interact_size.y = 24.0;
                ui.horizontal(|ui| {
                    let (mark, name) = if folded {
                        (icon::CARET_UP, "Show the picks")
                    } else {
                        (icon::CARET_DOWN, "Look at the field")
                    };
                    if icon_button(ui, mark, name).clicked() {
                        presses.intents.push(Intent::FoldPicks);
                    }
                    ui.label(text("Tactics and boons", serif(20.0), GOLD));
                    let advice = "Fill in what a captain would pick, from what you know.";
                    if !folded
                        && ui
                            .button(format!("{} Suggest", icon::LIGHTBULB))
                            .on_hover_text(advice)
                            .clicked()
                    {
                        presses.intents.extend(
                            prompt
                                .pickers()
                                .map(|id| Intent::Draft(id, prompt.view.suggested_picks(id))),
                        );
                    }
                });
                if !folded {
                    let height = viewport.height() - 110.0;
                    let area =
                        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    area.show(ui, |ui| table(ui, scene, prompt, &mut presses.intents));
                }
            });
        },
    );
}

pub fn table(ui: &mut Ui, scene: Scene, prompt: &Prompt, intents: &mut Vec<Intent>) {
    let pickers: Vec<_> = prompt.pickers().collect();
    let draft = |id: UnitId| scene.orders.drafts[&id];
    let knowing =
        |tactic| pickers.iter().copied().filter(move |&id| prompt.view.spec(id).knows(tactic));
    let tactics: Vec<_> =
        Tactic::ALL.iter().copied().filter(|&tactic| knowing(tactic).next().is_some()).collect();
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    egui::Grid::new("picks").spacing([4.0, 4.0]).show(ui, |ui| {
        ui.label(text("Whole army", sans(13.0), MUTED));
        for &tactic in &tactics {
            let all = egui::Button::new(text(format!("All {tactic}"), sans(12.0), MUTED))
                .frame_when_inactive(false);
            if ui.add(all).on_hover_text(tactic.summary()).clicked() {
                intents.extend(
                    knowing(tactic).map(|id| Intent::Draft(id, Picks { tactic, ..draft(id) })),
                );
            }
        }
        ui.label(text("    Boon", sans(13.0), MUTED));
        ui.end_row();
        for &id in &pickers {
            let (spec, unit) = (prompt.view.spec(id), prompt.view.unit(id));
            ui.horizontal(|ui| {
                let (_, portrait) = ui.allocate_space(vec2(26.0, 26.0));
                pictures::portrait(ui.painter(), spec.look, unit.side, portrait);
                ui.label(text(&spec.name, bold(13.5), TEXT));
                let state = if unit.is_engaged() {
                    format!("{} in melee ", icon::SWORD)
                } else {
                    " ".into()
                };
                ui.label(text(state, sans(12.0), ALARM));
            });
            for &tactic in &tactics {
                let label = format!("{} {tactic}", plates::tactic_icon(tactic));
                let button = |ui: &mut Ui| toggle(ui, label, draft(id).tactic == tactic);
                let response = ui
                    .add_enabled_ui(spec.knows(tactic), button)
                    .inner
                    .on_hover_text(tactic.summary());
                if response.on_disabled_hover_text("This unit has not learned it.").clicked() {
                    intents.push(Intent::Draft(id, Picks { tactic, ..draft(id) }));
                }
            }
            ui.horizontal(|ui| {
                ui.add_space(14.0);
                for &boon in &spec.leader.boons {
                    if toggle(ui, boon.to_string(), draft(id).boon == Some(boon))
                        .on_hover_text(boon.summary())
                        .clicked()
                    {
                        intents.push(Intent::Draft(id, Picks { boon: Some(boon), ..draft(id) }));
                    }
                }
            });
            ui.end_row();
        }
    });
    let left_out = prompt
        .view
        .setup
        .roster(prompt.side)
        .filter(|id| prompt.view.unit(*id).is_steady() && !prompt.view.in_command(*id));
    let names: Vec<_> = left_out.map(|id| prompt.view.setup.name(id)).collect();
    if !names.is_empty() {
        let words = format!(
            "Orders do not reach these, so they keep their last picks: {}.",
            names.join(", ")
        );
        ui.add(egui::Label::new(text(words, sans(12.5), ALARM)).wrap());
    }
}

/// Covers the window until the next player is ready, with a recap of what has happened meanwhile.
pub fn curtain(context: &egui::Context, scene: Scene, presses: &mut Presses) {
    let (Some(prompt), Curtain::Down { armed, .. }) = (scene.prompt(), scene.orders.curtain) else {
        return;
    };
    let modal =
        egui::Modal::new(egui::Id::new("curtain")).backdrop_color(DEEP.gamma_multiply(0.97));
    modal.frame(card().inner_margin(22)).show(context, |ui| {
        ui.set_width(520.0);
        ui.vertical_centered(|ui| {
            pictures::inline_crest(ui, prompt.side, 56.0);
            ui.label(text(
                side_title(scene.journal, prompt.side),
                serif(30.0),
                side_text(prompt.side),
            ));
            ui.label("Take the screen. Everyone else, look away.");
        });
        // The lines of the last round that has any, less the heading of the one that is starting.
        let lines =
            scene.log.lines(Viewer::Public).rev().filter(|line| line.weight > Weight::Routine);
        let lines = lines.skip_while(|line| line.weight == Weight::Heading);
        let recap: Vec<_> = lines.take_while(|line| line.weight != Weight::Heading).collect();
        if !recap.is_empty() && scene.shown.round > 0 {
            ui.separator();
            ui.label(text("What has happened", bold(13.0), GOLD));
            egui::ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    recap.into_iter().rev().for_each(|line| _ = ui.label(log::styled(line, 13.0)));
                },
            );
        }
        ui.add_space(8.0);
        ui.vertical_centered(|ui| {
            if ui
                .add_enabled_ui(armed, |ui| {
                    main_button(ui, "I have the screen", "Space", vec2(300.0, 46.0))
                })
                .inner
                .clicked()
            {
                presses.intents.push(Intent::Confirm);
            }
        });
    });
}
