//! The controls of the show: pace, undo, and the timeline of a replay.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::Battle;
use fyrd_tabletop::record::Record;
use fyrd_tabletop::{Ruleset, Seat, SideId, Viewer};

use super::{Overlay, Request};
use crate::mass_combat::Journal;
use crate::stage::Tempo;
use crate::table::{Mode, Playback};
use crate::ui::theme::*;
use crate::ui::widgets::{floating, icon_button, main_button, text, toggle};

/// Who a replay is first shown as. Until a battle is over, that is no more than its players know.
pub(super) fn first_viewer(record: &Record<Battle>) -> Viewer {
    let sides = SideId::all(record.players().len());
    let people: Vec<_> =
        sides.filter(|side| record.players()[side.index()].seat == Seat::Human).collect();
    match people[..] {
        _ if record.outcome().is_some() || record.options.open_table => Viewer::Referee,
        [] => Viewer::Referee,
        [side] => Viewer::Side(side),
        _ => Viewer::Public,
    }
}

/// The buttons in the corner of the field.
pub fn pace_controls(
    context: &egui::Context,
    viewport: Rect,
    (journal, mode): (&Journal, Mode),
    (tempo, manual_camera): (&Tempo, bool),
    requests: &mut Vec<Request>,
) {
    floating(context, "pace", Align2::RIGHT_TOP, viewport.right_top() + vec2(-8.0, 8.0), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding = vec2(6.0, 3.0);
        ui.horizontal(|ui| {
            let mut button = |ui: &mut Ui, mark, name: &str, refusal: Option<String>, request| {
                let response =
                    ui.add_enabled_ui(refusal.is_none(), |ui| icon_button(ui, mark, name)).inner;
                requests.extend(
                    response
                        .on_disabled_hover_text(refusal.unwrap_or_default())
                        .clicked()
                        .then_some(request),
                );
            };
            if manual_camera {
                button(ui, icon::CORNERS_OUT, "Frame the battle (F)", None, Request::Reframe);
            }
            if mode == Mode::Play && !journal.people().is_empty() {
                let undo = journal.can_undo().err().map(|stop| format!("Undo: {stop}"));
                let redo = (!journal.can_redo()).then(|| "There is nothing to redo.".to_owned());
                button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Undo (Z)", undo, Request::Undo);
                button(ui, icon::ARROW_CLOCKWISE, "Redo (Y)", redo, Request::Redo);
                ui.add_space(6.0);
            }
            let (mark, name) =
                if tempo.paused { (icon::PLAY, "Play (P)") } else { (icon::PAUSE, "Pause (P)") };
            button(ui, mark, name, None, Request::Pause);
            button(ui, icon::MINUS, "Slower (,)", None, Request::Speed(-1));
            let frame = egui::Frame::new()
                .fill(DEEP)
                .corner_radius(4)
                .inner_margin(egui::Margin::symmetric(6, 4));
            frame.show(ui, |ui| {
                ui.add(
                    egui::Label::new(text(format!("{}\u{d7}", tempo.speed), bold(13.0), GOLD))
                        .extend(),
                )
            });
            button(ui, icon::PLUS, "Faster (.)", None, Request::Speed(1));
        });
    });
}

/// What fills the middle of the bar while nobody is being asked anything.
pub struct Transport<'a> {
    pub journal: &'a Journal,
    pub playback: &'a Playback,
    pub mode: Mode,
    /// What is happening, in a sentence.
    pub caption: Option<egui::text::LayoutJob>,
}

impl Transport<'_> {
    pub fn show(self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let over = self.journal.outcome().is_some()
            && self.playback.has_shown(self.journal.events().len());
        let (left, right) = ui.max_rect().split_left_right_at_x(ui.max_rect().right() - 92.0);
        let right = right.with_min_y(right.top() + 27.0);
        let (label, key, request) = match self.mode {
            Mode::Replay(_) => ("Leave", "", Request::LeaveReplay),
            _ if over => ("Result", "", Request::Show(Overlay::Result)),
            _ => ("Skip", "K", Request::Skip),
        };
        let mut corner = ui.new_child(egui::UiBuilder::new().id_salt("transport").max_rect(right));
        requests.extend(
            main_button(&mut corner, label, key, right.size()).clicked().then_some(request),
        );

        let ui = &mut ui.new_child(
            egui::UiBuilder::new().id_salt("show").max_rect(left.with_max_x(left.right() - 12.0)),
        );
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        let watching = self.mode.is_replay() || self.journal.people().is_empty();
        if !self.mode.is_replay() {
            ui.add_space(if watching { 16.0 } else { 42.0 });
        }
        ui.label(self.caption.clone().unwrap_or_else(|| {
            egui::text::LayoutJob::simple_singleline(" ".into(), sans(17.0), TEXT)
        }));
        if self.mode.is_replay() {
            self.timeline(ui, requests);
        } else {
            ui.add_space(12.0);
        }
        if watching {
            ui.horizontal(|ui| self.viewing(ui, requests));
        }
    }

    fn viewing(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (journal, sides) = (self.journal, SideId::all(self.journal.start().sides()));
        let name = |side| journal.content().army(side).name.as_str();
        requests.extend(
            icon_button(ui, icon::SKIP_FORWARD, "One step").clicked().then_some(Request::Step),
        );
        if let (Mode::Replay(now), Viewer::Referee) = (self.mode, first_viewer(journal)) {
            ui.label(text(" See as", sans(12.5), MUTED));
            requests.extend(
                toggle(ui, "All", now == Viewer::Referee)
                    .clicked()
                    .then_some(Request::Replay(Viewer::Referee)),
            );
            for side in sides.clone() {
                let button = side_button(
                    ui,
                    side,
                    now == Viewer::Side(side),
                    &format!("See as {}", name(side)),
                );
                requests.extend(button.then_some(Request::Replay(Viewer::Side(side))));
            }
        }
        ui.label(text(" Take command from here", sans(12.5), MUTED));
        // Taking an enemy's seat in a battle that is still going on would show its secrets.
        let open = |side: &SideId| {
            first_viewer(journal) == Viewer::Referee || journal.people().contains(*side)
        };
        for side in sides.filter(open) {
            let button = side_button(ui, side, false, &format!("Take command of {}", name(side)));
            requests.extend(button.then_some(Request::TakeCommand(side)));
        }
    }

    fn timeline(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (journal, events) = (self.journal, self.journal.events());
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::slider(true, self.playback.cursor as f64, "Timeline"));
        let track =
            Rect::from_x_y_ranges(rect.x_range().shrink(7.0), rect.top() + 9.0..=rect.top() + 17.0);
        let x =
            |event: usize| track.left() + track.width() * event as f32 / events.len().max(1) as f32;
        let painter = ui.painter();
        painter.rect_filled(track, 3, RAISED);
        painter.rect_filled(track.with_max_x(x(self.playback.cursor)), 3, OLD_GOLD);
        for (round, event) in journal.rounds() {
            painter.vline(x(event), track.top()..=track.bottom() + 8.0, (1.0, MUTED));
            painter.text(
                pos2(x(event) + 3.0, track.bottom() + 3.0),
                Align2::LEFT_TOP,
                round,
                sans(12.0),
                MUTED,
            );
        }
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let moments = journal
            .key_moments()
            .filter_map(|event| Some((event, journal.start().tell(&events[event])?)));
        let mut nearest = None;
        for (event, line) in moments {
            let at = pos2(x(event), track.center().y);
            painter.circle(at, 4.0, line.side.map_or(TEXT, side_color), Stroke::new(1.0, TEXT));
            if pointer.is_some_and(|pointer| pointer.distance(at) < 6.0) {
                nearest = Some((event, line));
            }
        }
        painter.rect_filled(
            Rect::from_center_size(
                pos2(x(self.playback.cursor), track.center().y),
                vec2(5.0, 20.0),
            ),
            2,
            GOLD,
        );
        if let Some(pointer) = pointer.filter(|_| response.clicked() || response.dragged()) {
            let under =
                ((pointer.x - track.left()) / track.width() * events.len() as f32).round() as usize;
            let moment = nearest.as_ref().filter(|_| response.clicked()).map(|&(event, _)| event);
            requests.push(Request::Seek(moment.unwrap_or(under)));
        }
        nearest
            .into_iter()
            .for_each(|(_, line)| _ = response.clone().on_hover_text_at_pointer(line.to_string()));
    }
}

fn side_button(ui: &mut Ui, side: SideId, chosen: bool, name: &str) -> bool {
    let response = toggle(ui, "    ", chosen);
    response.widget_info(|| WidgetInfo::labeled(egui::WidgetType::Button, true, name));
    crate::ui::pictures::crest(ui.painter(), side, response.rect.shrink(3.0));
    response.on_hover_text(name).clicked()
}
