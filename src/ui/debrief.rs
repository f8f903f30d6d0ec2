//! A battle in hindsight: the chances, the turning points, the losses and the luck.

use bevy_egui::egui::{self, Align2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use fyrd_tabletop::SideId;
use fyrd_tactics::debrief::{Chance, Debrief};

use super::pictures;
use super::theme::*;
use super::widgets::{part, percent, tag, text};

/// Returns the event that the player asked to watch from.
pub fn show(ui: &mut Ui, debrief: &Debrief) -> Option<usize> {
    ui.set_min_size(ui.available_size());
    let (left, right) = ui.max_rect().split_left_right_at_fraction(0.53);
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut part(ui, "tables", right), |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        losses(ui, debrief);
        ui.add_space(6.0);
        luck(ui, debrief);
    });
    let ui = &mut part(ui, "story", left.with_max_x(left.right() - 24.0));
    heading(
        ui,
        "Chance to win",
        &format!("from {} battles between captains at each point", debrief.samples),
    );
    let plotted = plot(ui, debrief);
    heading(ui, "Turning points", "click one to watch it");
    let mut watched = plotted;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    for (number, point) in (1..).zip(&debrief.turning_points) {
        let name = &debrief.sides[point.side.index()].name;
        let swing = format!(
            "Round {}. {name}: {} to {}",
            point.round,
            percent(point.from),
            percent(point.to)
        );
        let words = format!("{} {number}  {}", icon::PLAY, point.sentence);
        let button = egui::Button::new(words).right_text(text(
            format!("{} {} {}", percent(point.from), icon::ARROW_RIGHT, percent(point.to)),
            bold(12.5),
            side_text(point.side),
        ));
        if ui.add(button.min_size(vec2(ui.available_width(), 34.0))).on_hover_text(swing).clicked()
        {
            watched = Some(point.event);
        }
    }
    watched
}

fn heading(ui: &mut Ui, title: &str, note: &str) {
    ui.horizontal(|ui| {
        ui.label(text(title, serif(19.0), GOLD));
        ui.label(text(note, sans(12.0), MUTED));
    });
}

fn plot(ui: &mut Ui, debrief: &Debrief) -> Option<usize> {
    let (frame, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 236.0), Sense::click());
    let plot = Rect::from_min_max(frame.min + vec2(44.0, 12.0), frame.max - vec2(12.0, 22.0));
    let painter = ui.painter();
    painter.rect_filled(frame, 5, DEEP);
    for share in [0.0, 0.5, 1.0] {
        let y = plot.bottom() - plot.height() * share as f32;
        painter.hline(plot.x_range(), y, (1.0, RAISED));
        painter.text(
            pos2(plot.left() - 6.0, y),
            Align2::RIGHT_CENTER,
            percent(share),
            sans(12.0),
            MUTED,
        );
    }
    let last = debrief.chances.last()?.events.max(1) as f32;
    let at = |events: usize, chance: f64| {
        plot.lerp_inside(vec2(events as f32 / last, 1.0 - chance as f32))
    };
    for round in
        debrief.chances.chunk_by(|a, b| a.round == b.round).filter(|round| round[0].round > 0)
    {
        let foot = at(round[0].events, 0.0);
        painter.vline(foot.x, plot.y_range(), (1.0, RAISED));
        painter.text(foot + vec2(2.0, 3.0), Align2::LEFT_TOP, round[0].round, sans(12.0), MUTED);
    }
    for side in SideId::all(debrief.sides.len()) {
        // Allies share a line, so each is drawn a little apart.
        let point = |chance: &Chance| {
            at(chance.events, chance.wins[side.index()]) + vec2(0.0, f32::from(side.0))
        };
        painter.add(Shape::line(
            debrief.chances.iter().map(point).collect(),
            Stroke::new(2.5, side_color(side)),
        ));
    }
    for (number, point) in (1..).zip(&debrief.turning_points) {
        let after = debrief.chances.partition_point(|chance| chance.events <= point.event);
        let span =
            &debrief.chances[after.saturating_sub(1)..(after + 1).min(debrief.chances.len())];
        let [from, to] =
            [span.first()?, span.last()?].map(|end| at(end.events, end.wins[point.side.index()]));
        let centre =
            from.lerp(to, ((at(point.event, 0.0).x - from.x) / (to.x - from.x).max(1.0)).min(1.0));
        tag(painter, centre, Align2::CENTER_CENTER, &format!("{number}"), bold(12.0), (INK, GOLD));
    }
    let pointer = response.hover_pos()?;
    let gap = |events| (at(events, 0.0).x - pointer.x).abs();
    let nearest = debrief.chances.iter().min_by(|a, b| gap(a.events).total_cmp(&gap(b.events)))?;
    painter.vline(at(nearest.events, 0.0).x, plot.y_range(), (1.0, GOLD));
    let chances = debrief
        .sides
        .iter()
        .zip(&nearest.wins)
        .map(|(side, &wins)| format!("{}: {}\n", side.name, percent(wins)));
    let help = chances.collect::<String>() + "Click to watch from here.";
    response.on_hover_text_at_pointer(help).clicked().then_some(nearest.events)
}

fn table(ui: &mut Ui, name: &str, heads: &[&str], rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(name).striped(true).min_col_width(54.0).spacing([10.0, 1.0]).show(ui, |ui| {
        heads.iter().for_each(|&head| _ = ui.label(text(head, sans(12.0), MUTED)));
        ui.end_row();
        rows(ui);
    });
}

fn named(ui: &mut Ui, side: SideId, name: &str) {
    ui.allocate_ui_with_layout(
        vec2(170.0, 18.0),
        egui::Layout::left_to_right(egui::Align::Center),
        |ui| {
            ui.set_width(170.0);
            pictures::inline_crest(ui, side, 16.0);
            ui.add(egui::Label::new(text(name, bold(13.0), side_text(side))).truncate());
        },
    );
}

fn losses(ui: &mut Ui, debrief: &Debrief) {
    heading(ui, "Losses", "");
    table(ui, "losses", &["Unit", "Troops", "Killed", "Wounded", "Fate"], |ui| {
        for loss in &debrief.losses {
            named(ui, loss.side, &loss.name);
            [loss.troops, loss.killed, loss.wounded]
                .iter()
                .for_each(|count| _ = ui.label(count.to_string()));
            ui.label(loss.fate);
            ui.end_row();
        }
    });
}

fn luck(ui: &mut Ui, debrief: &Debrief) {
    heading(ui, "Luck", "the percentile is how many in 100 would have rolled worse");
    table(ui, "luck", &["", "Rolls", "Expected", "Actual", "Percentile"], |ui| {
        for (side, report) in SideId::all(debrief.sides.len()).zip(&debrief.sides) {
            named(ui, side, &report.name);
            (0..3).for_each(|_| _ = ui.label(""));
            ui.label(text(report.luck.percentile.to_string(), bold(13.5), GOLD));
            ui.end_row();
            for tally in &report.luck.tallies {
                let figures = [
                    tally.rolls.to_string(),
                    format!("{:.1}", tally.expected),
                    format!("{:.0}", tally.actual),
                ];
                ui.label(format!("      {}", tally.measure));
                figures
                    .into_iter()
                    .chain([tally.percentile.to_string()])
                    .for_each(|figure| _ = ui.label(figure));
                ui.end_row();
            }
        }
    });
}
