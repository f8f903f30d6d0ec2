//! The odds of an attack, and the modifiers behind any roll.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use fyrd_tabletop::check::Part;
use fyrd_tabletop::odds::Distribution;

use super::theme::*;
use super::widgets::{percent, row, text};

const BARS: u32 = 10;

/// The chance to hit beside a histogram of the damage. Draw it in ink.
pub fn headline(ui: &mut Ui, hit: f64, damage: &Distribution, dealt: &str) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 76.0));
    let painter = ui.painter();
    painter.text(rect.min + vec2(0.0, -2.0), Align2::LEFT_TOP, percent(hit), serif(38.0), ROYAL);
    painter.text(rect.min + vec2(0.0, 39.0), Align2::LEFT_TOP, "to hit", sans(13.0), INK);
    let mean = format!("{:.1} on average", damage.mean());
    painter.text(rect.left_bottom(), Align2::LEFT_BOTTOM, mean, bold(13.0), INK);
    painter.text(rect.right_top(), Align2::RIGHT_TOP, dealt, sans(12.0), FADED_INK);

    // The last bar takes the long tail.
    let mut tail = 0.0;
    let rare = damage.iter().rev().find(|&(_, chance)| {
        tail += chance;
        tail > 0.01 * hit
    });
    let step = rare.map_or(1, |(top, _)| top.div_ceil(BARS).max(1));
    let mut bars = [0.0; BARS as usize + 1];
    damage
        .iter()
        .for_each(|(value, chance)| bars[value.div_ceil(step).min(BARS) as usize] += chance);
    let plot = Rect::from_min_max(rect.min + vec2(118.0, 18.0), rect.max - vec2(4.0, 17.0));
    let (tallest, width) =
        (bars.iter().copied().fold(0.0, f64::max), plot.width() / bars.len() as f32);
    for (index, chance) in (0..).zip(bars) {
        let (left, height) =
            (plot.left() + index as f32 * width, (chance / tallest) as f32 * plot.height());
        let bar = Rect::from_min_max(
            pos2(left, plot.bottom() - height),
            pos2(left + width - 2.0, plot.bottom()),
        );
        painter.rect_filled(bar, 0, if index == 0 { FADED_INK.gamma_multiply(0.6) } else { BAD });
        if index % 5 == 0 {
            let label = (index * step).to_string();
            painter.text(
                pos2(bar.center().x, rect.bottom()),
                Align2::CENTER_BOTTOM,
                label,
                sans(12.0),
                FADED_INK,
            );
        }
    }
    painter.hline(plot.x_range(), plot.bottom(), (1.0, FADED_INK));
}

/// One named modifier, coloured by whether it helps the roller.
pub fn term(ui: &mut Ui, part: Part, name: &str, amount: i32, (good, bad): (Color32, Color32)) {
    let (value, helps) = match part {
        Part::Bonus => (format!("{amount:+}"), amount > 0),
        Part::Edge if amount > 0 => (format!("{amount:+} edge"), true),
        Part::Edge => (format!("{} hindrance", -amount), false),
        Part::Target => (format!("{amount:+} to beat"), amount < 0),
    };
    row(ui, name, text(value, bold(13.0), if helps { good } else { bad }));
}
