//! The controls of the show: pace, undo, and the timeline of a replay.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use egui_phosphor::regular as icon;
use fyrd_tabletop::story::Line;
use fyrd_tabletop::{Ruleset, SideId, Viewer};

use super::{Overlay, Request};
use crate::mass_combat::{Journal, may_undo, replay_viewer};
use crate::stage::Tempo;
use crate::table::{Mode, Playback};
use crate::ui::log;
use crate::ui::theme::*;
use crate::ui::widgets::{floating, icon_button, part, text, toggle, wide_button};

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
        let backing =
            egui::Frame::new().fill(SLATE.gamma_multiply(0.92)).corner_radius(6).inner_margin(3);
        backing.show(ui, |ui| {
            ui.horizontal(|ui| {
                let mut button =
                    |ui: &mut Ui, mark, name: &str, refusal: Option<String>, request| {
                        let response = ui
                            .add_enabled_ui(refusal.is_none(), |ui| icon_button(ui, mark, name))
                            .inner;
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
                    let undo = may_undo(journal).err().map(|stop| format!("Undo: {stop}"));
                    let redo =
                        (!journal.can_redo()).then(|| "There is nothing to redo.".to_owned());
                    button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Undo (Z)", undo, Request::Undo);
                    button(ui, icon::ARROW_CLOCKWISE, "Redo (Y)", redo, Request::Redo);
                    ui.add_space(6.0);
                }
                let (mark, name) = if tempo.paused {
                    (icon::PLAY, "Play (P)")
                } else {
                    (icon::PAUSE, "Pause (P)")
                };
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
            })
        });
    });
}

/// What the bar holds while nobody is being asked anything.
pub struct Transport<'a> {
    pub journal: &'a Journal,
    pub playback: &'a Playback,
    pub mode: Mode,
    /// What is happening.
    pub news: Option<&'a Line>,
}

impl Transport<'_> {
    /// Whether nobody is playing, so that the field can have nearly all the screen.
    pub fn is_a_show(&self) -> bool {
        self.mode.is_replay() || self.journal.people().is_empty()
    }

    /// The height of a show's bar.
    pub fn height(&self, filming: bool) -> f32 {
        match self.mode {
            _ if filming => 48.0,
            Mode::Replay(_) => 124.0,
            _ => 82.0,
        }
    }

    fn onward(&self) -> (&'static str, &'static str, Request) {
        let over = self.journal.outcome().is_some()
            && self.playback.has_shown(self.journal.events().len());
        if over {
            ("Result", "", Request::Show(Overlay::Result))
        } else {
            ("Skip", "K", Request::Skip)
        }
    }

    fn caption(&self, ui: &mut Ui, size: f32) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        match self.news {
            Some(line) => ui.label(log::styled(line, size)),
            None => ui.label(text("The armies take the field.", sans(size), MUTED)),
        };
    }

    /// The middle of a player's bar, while the other side moves. Nothing takes the main button's
    /// place, so that one click too many on that does no harm.
    pub fn show_to_player(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (label, key, request) = self.onward();
        let label = if key.is_empty() { label.to_owned() } else { format!("{label} ({key})") };
        ui.add_space(22.0);
        ui.vertical_centered(|ui| {
            self.caption(ui, 17.0);
            requests
                .extend(wide_button(ui, &label, vec2(130.0, 34.0)).clicked().then_some(request));
        });
    }

    /// The whole bar of a show: a caption to read from across the room, over a row of controls.
    pub fn show_to_audience(&self, ui: &mut Ui, filming: bool, requests: &mut Vec<Request>) {
        let whole = ui.max_rect();
        ui.painter().hline(whole.x_range(), whole.top() + 1.0, (2.0, GOLD));
        let ui = &mut part(ui, "show", whole.shrink2(vec2(12.0, 7.0)));
        ui.vertical_centered(|ui| self.caption(ui, 24.0));
        if filming {
            return;
        }
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        if self.mode.is_replay() {
            self.timeline(ui, requests);
        }
        let (left, right) =
            egui::Sides::new().show(ui, |ui| self.pace(ui), |ui| self.viewpoints(ui));
        requests.extend(left.into_iter().chain(right));
    }

    fn pace(&self, ui: &mut Ui) -> Vec<Request> {
        let (label, key, onward) = self.onward();
        let onward = if key.is_empty() {
            (label.to_owned(), onward)
        } else {
            (format!("Next round ({key})"), onward)
        };
        let leave = self.mode.is_replay().then(|| ("Leave".to_owned(), Request::LeaveReplay));
        let usual = [
            ("Step".to_owned(), Request::Step),
            onward,
            ("Log".to_owned(), Request::Show(Overlay::Log)),
        ];
        let buttons = usual.into_iter().chain(leave);
        buttons
            .filter(|(label, _)| ui.button(label).clicked())
            .map(|(_, request)| request)
            .collect()
    }

    /// Laid out from the right.
    fn viewpoints(&self, ui: &mut Ui) -> Vec<Request> {
        let (journal, mut requests) = (self.journal, Vec::new());
        let sides: Vec<_> = SideId::all(journal.start().sides()).collect();
        let name = |side| journal.content().army(side).name.as_str();
        // Another side's seat or view, in a battle that is still going on, would show its secrets.
        let open = replay_viewer(journal) == Viewer::Referee;
        for &side in sides.iter().rev().filter(|&&side| open || journal.people().contains(side)) {
            let button = side_button(ui, side, false, &format!("Take command of {}", name(side)));
            requests.extend(button.then_some(Request::TakeCommand(side)));
        }
        ui.label(text("Take command from here", sans(13.0), MUTED));
        if let (Mode::Replay(now), true) = (self.mode, open) {
            ui.add_space(18.0);
            for &side in sides.iter().rev() {
                let button = side_button(
                    ui,
                    side,
                    now == Viewer::Side(side),
                    &format!("See as {}", name(side)),
                );
                requests.extend(button.then_some(Request::Replay(Viewer::Side(side))));
            }
            let all = toggle(ui, "All revealed", now == Viewer::Referee).clicked();
            requests.extend(all.then_some(Request::Replay(Viewer::Referee)));
            ui.label(text("See as", sans(13.0), MUTED));
        }
        requests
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
