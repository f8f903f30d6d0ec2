//! Buttons, bars and small marks.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Id, Painter, Pos2, Rect, Response, RichText, Sense, Shape,
    Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme::*;

pub fn text(text: impl Into<String>, font: FontId, color: Color32) -> RichText {
    RichText::new(text).font(font).color(color)
}

/// One line of text at `at`, cut short with an ellipsis at `width`. Returns where it went.
pub fn line(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    words: &str,
    (font, color): (FontId, Color32),
    width: f32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(words.into(), font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = painter.layout_job(job);
    let rect = align.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// Text on a small rounded plate, as all text on the field is. Returns the plate.
pub fn tag(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    words: &str,
    font: FontId,
    (color, fill): (Color32, Color32),
) -> Rect {
    let galley = painter.layout_no_wrap(words.into(), font, color);
    let plate = align.anchor_size(at, galley.size() + vec2(10.0, 2.0));
    painter.rect_filled(plate, 5, fill);
    painter.galley(plate.min + vec2(5.0, 1.0), galley, color);
    plate
}

/// A panel that floats over the field at `at`.
pub fn floating<R>(
    context: &egui::Context,
    name: &str,
    pivot: Align2,
    at: Pos2,
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    egui::Area::new(Id::new(name)).pivot(pivot).fixed_pos(at).show(context, add).inner
}

/// A column of widgets in `rect`.
pub fn part(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let column = egui::Layout::top_down(egui::Align::Min);
    ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect).layout(column))
}

/// A card in the middle of the window that must be answered before anything else.
pub fn dialog<R>(context: &egui::Context, name: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let modal = egui::Modal::new(Id::new(name)).backdrop_color(Color32::from_black_alpha(90));
    modal.frame(card().inner_margin(20)).show(context, add).inner
}

/// The one button that moves a screen on, with its key.
pub fn main_button(ui: &mut Ui, label: &str, key: &str, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let enabled = ui.is_enabled();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, label));
    let fill = if response.hovered() { ROYAL.lerp_to_gamma(Color32::WHITE, 0.14) } else { ROYAL };
    let painter = ui.painter();
    painter.rect(rect, 5, fill, Stroke::new(1.5, GOLD), StrokeKind::Inside);
    let stacked = size.y > 56.0 && !key.is_empty();
    let at = rect.center() - vec2(0.0, if stacked { 9.0 } else { 0.0 });
    painter.text(at, Align2::CENTER_CENTER, label, serif(20.0), TEXT);
    match stacked {
        true => painter.text(at + vec2(0.0, 22.0), Align2::CENTER_CENTER, key, sans(12.0), TEXT),
        false => painter.text(
            rect.right_center() - vec2(10.0, 0.0),
            Align2::RIGHT_CENTER,
            key,
            sans(12.0),
            MUTED,
        ),
    };
    response
}

pub fn wide_button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    ui.add_sized(
        size,
        egui::Button::new(text(label, serif(17.0), TEXT)).wrap_mode(egui::TextWrapMode::Extend),
    )
}

/// A button that shows whether it is the one chosen.
pub fn toggle(ui: &mut Ui, label: impl Into<egui::WidgetText>, chosen: bool) -> Response {
    let button = egui::Button::new(label);
    ui.add(if chosen { button.fill(OLD_GOLD).stroke(Stroke::new(1.5, GOLD)) } else { button })
}

/// A small button that shows an icon, and its name on hover.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let response = ui.add(egui::Button::new(text(icon, sans(15.0), TEXT)));
    let enabled = ui.is_enabled();
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, name));
    response.on_hover_text(name)
}

/// A button of the action bar.
pub struct Tile<'a> {
    pub icon: &'a str,
    pub label: &'a str,
    pub key: char,
    pub beats: u8,
    pub enabled: bool,
    pub chosen: bool,
}

impl Tile<'_> {
    /// It reports hovering even when disabled, so that it can say why.
    pub fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let sense = if self.enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(size, sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, self.enabled, self.label));
        let (fill, edge, accent, words) = match () {
            _ if !self.enabled => (SLATE, RAISED, DIM, DIM),
            _ if self.chosen => (OLD_GOLD, GOLD, TEXT, TEXT),
            _ if response.hovered() => (HOVER, GOLD, GOLD, TEXT),
            _ => (RAISED, EDGE, GOLD, TEXT),
        };
        let painter = ui.painter();
        painter.rect(rect, 5, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
        let row = |share: f32| pos2(rect.center().x, rect.top() + size.y * share);
        let key = if self.enabled { MUTED } else { DIM };
        painter.text(rect.min + vec2(5.0, 2.0), Align2::LEFT_TOP, self.key, bold(12.0), key);
        painter.text(row(0.36), Align2::CENTER_CENTER, self.icon, sans(25.0), accent);
        painter.text(row(0.67), Align2::CENTER_CENTER, self.label, sans(12.0), words);
        diamonds(painter, row(0.87), 3.5, self.beats, self.beats, accent);
        response
    }
}

/// A row of `count` diamonds centred on `at`, of which the first `filled` are solid.
pub fn diamonds(painter: &Painter, at: Pos2, radius: f32, filled: u8, count: u8, color: Color32) {
    for index in 0..count {
        let centre = at + vec2((f32::from(index) - f32::from(count - 1) / 2.0) * radius * 2.9, 0.0);
        let corners =
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
        let fill = if index < filled { color } else { Color32::TRANSPARENT };
        painter.add(Shape::convex_polygon(corners.to_vec(), fill, Stroke::new(1.0, color)));
    }
}

/// A unit's troops: solid for the fit, hatched for pending casualties, half height for the wounded.
pub fn troop_bar(painter: &Painter, bar: Rect, [fit, pending, wounded]: [u32; 3], full: u32) {
    let x = |troops: u32| bar.left() + bar.width() * troops as f32 / full as f32;
    let span = |from, to| Rect::from_x_y_ranges(x(from)..=x(to), bar.y_range());
    let safe = fit.saturating_sub(pending);
    painter.rect_filled(bar, 1, Color32::from_rgb(8, 10, 12));
    painter.rect_filled(span(0, safe), 0, FIT);
    painter.rect_filled(span(fit, fit + wounded).split_top_bottom_at_fraction(0.5).1, 0, WOUNDED);
    let hatched = span(safe, fit);
    painter.rect_filled(hatched, 0, PENDING);
    let clipped = painter.with_clip_rect(hatched);
    for stripe in 0..((hatched.width() + bar.height()) / 5.0) as u16 {
        let top = pos2(hatched.left() + f32::from(stripe) * 5.0 + 2.0, bar.top());
        clipped
            .line_segment([top, top + vec2(-bar.height(), bar.height())], Stroke::new(1.0, TEXT));
    }
}

/// A name on the left and a value on the right.
pub fn row(ui: &mut Ui, name: impl Into<egui::WidgetText>, value: impl Into<egui::WidgetText>) {
    egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.label(value));
}

/// A chance as a whole percentage that says 0 or 100 only when it is certain.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        small if small > 1e-9 && small < 1.0 => "<1%".into(),
        large if large > 99.0 && large < 100.0 - 1e-9 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn only_a_certainty_reads_as_none_or_all() {
        let shown = [0.0, 0.0025, 0.625, 0.9975, 1.0].map(percent);
        assert_eq!(shown, ["0%", "<1%", "62%", ">99%", "100%"]);
    }
}
