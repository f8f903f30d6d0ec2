//! The battle in plain sentences, with each roll on hover.

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Label, ScrollArea, Sense, TextFormat, Ui, text::LayoutJob};
use fyrd_tabletop::story::{Line, Weight};
use fyrd_tabletop::{Ruleset, SideSet, Viewer};

use super::theme::*;
use super::widgets::text;
use super::{odds, pictures};

/// How many lines the short log looks back.
const RECENT: usize = 60;

struct Entry {
    event: usize,
    audience: SideSet,
    line: Line,
}

/// Each event is put into words once, and kept for when the show comes back to it.
#[derive(Resource, Default)]
pub struct Log {
    entries: Vec<Entry>,
    told: usize,
    shown: usize,
}

impl Log {
    /// Shows the first `shown` of a battle's events.
    pub fn follow<R: Ruleset>(&mut self, battle: &R, events: &[R::Event], shown: usize) {
        for (index, event) in events.iter().enumerate().take(shown).skip(self.told) {
            let entry = |line| Entry { event: index, audience: R::audience(event), line };
            self.entries.extend(battle.tell(event).map(entry));
        }
        (self.told, self.shown) = (self.told.max(shown), shown);
    }

    /// The events from this one on have been taken back.
    pub fn forget_from(&mut self, event: usize) {
        self.entries.truncate(self.entries.partition_point(|entry| entry.event < event));
        self.told = self.told.min(event);
    }

    pub fn lines(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Line> {
        let shown = &self.entries[..self.entries.partition_point(|entry| entry.event < self.shown)];
        shown.iter().filter(move |entry| viewer.is_among(entry.audience)).map(|entry| &entry.line)
    }

    /// The last line that is more than routine.
    pub fn news(&self, viewer: Viewer) -> Option<&Line> {
        self.lines(viewer).rfind(|line| line.weight > Weight::Routine)
    }

    /// The latest lines, newest last. A long run of routine ones is told as one.
    pub fn latest(&self, ui: &mut Ui, viewer: Viewer) {
        let mut lines: Vec<_> = self.lines(viewer).rev().take(RECENT).collect();
        lines.reverse();
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 17.0;
        let area = ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).animated(false);
        let routine = |line: &Line| line.weight == Weight::Routine;
        area.show(ui, |ui| {
            for run in lines.chunk_by(|a, b| routine(a) && routine(b)) {
                match run {
                    [line] if !routine(line) => sentence(ui, line, egui::TextWrapMode::Wrap),
                    _ if run.len() < 5 => {}
                    _ => {
                        let words = text(
                            format!("{} routine saves and checks.", run.len()),
                            sans(12.5),
                            MUTED,
                        );
                        ui.label(words).on_hover_text("The whole log has each of them.");
                    }
                }
            }
        });
    }

    /// Everything, a line to a row. With `routine`, also the saves that nothing came of.
    pub fn whole(&self, ui: &mut Ui, viewer: Viewer, routine: bool) {
        let lines: Vec<_> =
            self.lines(viewer).filter(|l| routine || l.weight > Weight::Routine).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 22.0;
        let area = ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).animated(false);
        area.show_rows(ui, 22.0, lines.len(), |ui, rows| {
            lines[rows].iter().for_each(|line| sentence(ui, line, egui::TextWrapMode::Truncate));
        });
    }
}

/// A line as text in its side's colour.
pub fn styled(line: &Line, size: f32) -> LayoutJob {
    let (font, color) = match line.weight {
        Weight::Routine => (sans(size), MUTED),
        Weight::Normal => (sans(size), TEXT),
        Weight::Major => (bold(size), TEXT),
        Weight::Heading => (bold(size), GOLD),
    };
    let mut job = LayoutJob::default();
    if let Some(side) = line.side {
        job.append(
            &format!("{} ", line.subject),
            0.0,
            TextFormat::simple(bold(size), side_text(side)),
        );
    }
    job.append(&line.text, 0.0, TextFormat::simple(font, color));
    job
}

fn sentence(ui: &mut Ui, line: &Line, wrap: egui::TextWrapMode) {
    let top = egui::Layout::left_to_right(egui::Align::Min);
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, top, |ui| {
        ui.set_min_height(size.y);
        line.side.into_iter().for_each(|side| pictures::inline_crest(ui, side, 17.0));
        let label = ui.add(Label::new(styled(line, 13.0)).wrap_mode(wrap).sense(Sense::hover()));
        if !line.rolls.is_empty() {
            label.on_hover_ui(|ui| rolls(ui, line));
        }
    });
}

fn rolls(ui: &mut Ui, line: &Line) {
    ui.set_width(290.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 16.0;
    // An army's initiative is many rolls, which must still fit the window.
    let brief = line.rolls.len() > 3;
    for roll in &line.rolls {
        if brief {
            ui.label(text(format!("{}: {}", roll.title, roll.summary), sans(12.0), TEXT));
            continue;
        }
        ui.label(text(&roll.title, bold(13.0), GOLD));
        ui.label(&roll.summary);
        for (part, name, amount) in &roll.terms {
            odds::term(ui, *part, name, *amount, (FIT, ALARM));
        }
        ui.add_space(4.0);
    }
}
