//! A battle's menu, its whole log, and the list of keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use fyrd_tabletop::record::Reactions;
use fyrd_tabletop::{Ruleset, Seat, SideId};

use super::setup::{OPEN_TABLE, seat_buttons};
use super::{Export, Overlay, Panels, Request, Screen, side_title};
use crate::mass_combat::{Intent, Journal, Orders, replay_viewer};
use crate::stage::Loudspeaker;
use crate::table::Mode;
use crate::ui::log::Log;
use crate::ui::pictures;
use crate::ui::theme::*;
use crate::ui::widgets::{dialog, main_button, text, toggle, wide_button};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Panels::Overlay).run_if(in_state(Screen::Battle)),
    );
}

const KEYS: [(&str, &str); 13] = [
    ("Click", "Take a unit in hand, attack a ringed enemy, or march to a lit zone"),
    ("Drag, arrows", "Pan"),
    ("Wheel, + and -", "Zoom"),
    ("F", "Give the camera back to the game"),
    ("Space, Enter", "Begin, Confirm or End turn"),
    ("Letters", "The order that shows that letter"),
    ("Right click, Esc", "Drop the order in hand; Esc also opens the menu"),
    ("N", "Next unit"),
    ("Z, Y", "Undo, redo"),
    ("Hold V", "See your own picks on a shared screen"),
    ("P, K", "Pause, skip"),
    (", and .", "Slower, faster"),
    ("F11", "Full screen"),
];

fn draw(
    mut egui: EguiContexts,
    (overlay, journal, mode): (Res<Overlay>, Res<Journal>, Res<Mode>),
    (orders, log, speaker): (Res<Orders>, Res<Log>, Res<Loudspeaker>),
    (mut writer, mut intents): (MessageWriter<Request>, MessageWriter<Intent>),
    mut routine: Local<bool>,
) -> Result {
    if matches!(*overlay, Overlay::None | Overlay::Result) {
        return Ok(());
    }
    let mut requests = Vec::new();
    dialog(egui.ctx_mut()?, &format!("{:?}", *overlay), |ui| {
        ui.set_width(640.0);
        match *overlay {
            Overlay::Log => {
                ui.horizontal(|ui| {
                    ui.label(text("The log", serif(26.0), GOLD));
                    ui.add_space(20.0);
                    ui.checkbox(&mut routine, "Show routine saves too");
                    ui.label(text("Hover over a line for its dice.", sans(12.5), MUTED));
                });
                let size = vec2(640.0, ui.ctx().content_rect().height() - 220.0);
                ui.allocate_ui(size, |ui| log.whole(ui, orders.viewer, *routine));
            }
            Overlay::Keys => {
                ui.label(text("Mouse and keys", serif(26.0), GOLD));
                egui::Grid::new("keys").spacing([24.0, 2.0]).striped(true).show(ui, |ui| {
                    for (key, effect) in KEYS {
                        ui.label(text(key, bold(13.5), GOLD));
                        ui.label(effect);
                        ui.end_row();
                    }
                });
            }
            _ => menu(ui, (&journal, &orders, *mode), &mut requests, &mut |intent| {
                _ = intents.write(intent)
            }),
        }
        if *overlay == Overlay::Menu {
            ui.horizontal(|ui| requests.extend(volume(ui, &speaker)));
        }
        ui.add_space(6.0);
        if main_button(ui, "Back to the field", "Esc", vec2(640.0, 40.0)).clicked() {
            requests.push(Request::Show(Overlay::None));
        }
    });
    writer.write_batch(requests);
    Ok(())
}

fn menu(
    ui: &mut Ui,
    (journal, orders, mode): (&Journal, &Orders, Mode),
    requests: &mut Vec<Request>,
    intend: &mut dyn FnMut(Intent),
) {
    ui.label(text(&journal.content().name, serif(26.0), GOLD));
    ui.label(&journal.content().briefing);
    let playing = mode == Mode::Play && !journal.people().is_empty() && journal.outcome().is_none();
    if playing {
        let mut options = journal.options;
        for side in SideId::all(journal.start().sides()) {
            ui.separator();
            let seat = journal.players()[side.index()].seat;
            ui.horizontal(|ui| {
                pictures::inline_crest(ui, side, 22.0);
                ui.label(text(side_title(journal, side), serif(17.0), side_text(side)));
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    requests.extend(seat_buttons(ui, seat).map(|seat| Request::Seat(side, seat)));
                });
            });
            if seat == Seat::Human {
                ui.horizontal(|ui| {
                    wishes(ui, side, &mut options.reactions[side.index()], orders, intend)
                });
            }
        }
        ui.separator();
        ui.checkbox(&mut options.open_table, "Open table").on_hover_text(OPEN_TABLE);
        requests.extend((options != journal.options).then_some(Request::Options(options)));
    }
    ui.add_space(4.0);
    let entries = [
        (true, "Save a copy", vec![Request::SaveCopy]),
        (
            !mode.is_replay(),
            "Replay so far",
            vec![Request::Replay(replay_viewer(journal)), Request::Seek(0)],
        ),
        (playing, "Let the captain finish", vec![Request::Finish]),
        (true, "Save a picture", vec![Request::Export(Export::Picture)]),
        (true, "Save a clip", vec![Request::Export(Export::Clip)]),
        (true, "Mouse and keys", vec![Request::Show(Overlay::Keys)]),
        (true, "Full screen", vec![Request::FullScreen]),
        (true, "Title screen", vec![Request::Go(Screen::Title)]),
        (true, "Quit", vec![Request::Quit]),
    ];
    ui.horizontal_wrapped(|ui| {
        for (_, label, asked) in entries.into_iter().filter(|&(offered, ..)| offered) {
            if wide_button(ui, label, vec2(209.0, 34.0)).clicked() {
                requests.extend(asked);
            }
        }
    });
}

/// A person's standing wishes.
fn wishes(
    ui: &mut Ui,
    side: SideId,
    reactions: &mut Reactions,
    orders: &Orders,
    intend: &mut dyn FnMut(Intent),
) {
    ui.label("Reactions")
        .on_hover_text("Bracing, opportunity attacks, and stopping a unit that disengages.");
    for wish in [Reactions::Ask, Reactions::Always, Reactions::Never] {
        if toggle(ui, format!("{wish:?}"), *reactions == wish).clicked() {
            *reactions = wish;
        }
    }
    ui.add_space(24.0);
    let mut conceding = orders.conceding.contains(side);
    if ui.checkbox(&mut conceding, "Concede when this round ends").changed() {
        intend(Intent::Concede(side, conceding));
    }
}

fn volume(ui: &mut Ui, speaker: &Loudspeaker) -> Option<Request> {
    let (mut level, mut muted) = (speaker.volume, speaker.muted);
    ui.spacing_mut().slider_width = 200.0;
    let label = ui.label("Volume");
    let slid = ui
        .add(egui::Slider::new(&mut level, 0.0..=1.0).show_value(false))
        .labelled_by(label.id)
        .changed();
    (ui.checkbox(&mut muted, "Mute").changed() || slid).then_some(Request::Volume { level, muted })
}
