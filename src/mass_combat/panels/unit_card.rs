//! The parchment card of the unit in hand, and the fuller sheet of any unit.

use bevy_egui::egui::{Align2, Id, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use fyrd_mass_combat::{Arms, Subject, UnitSpec};
use fyrd_tabletop::UnitId;

use super::{Scene, actions, plates};
use crate::ui::pictures;
use crate::ui::theme::*;
use crate::ui::widgets::{line, row, text, troop_bar};

pub fn show(ui: &Ui, rect: Rect, scene: Scene, id: Option<UnitId>) {
    let painter = ui.painter();
    painter.rect(rect, 5, PARCHMENT, Stroke::new(1.0, INK), StrokeKind::Inside);
    painter.rect_stroke(rect.shrink(3.0), 3, Stroke::new(1.0, GOLD), StrokeKind::Inside);
    let inside = rect.shrink(8.0);
    let Some(id) = id else {
        let briefing = &scene.setup().scenario.briefing;
        let mut job = bevy_egui::egui::text::LayoutJob::simple(
            briefing.clone(),
            sans(12.5),
            INK,
            inside.width() - 6.0,
        );
        job.wrap.max_rows = 5;
        let galley = painter.layout_job(job);
        painter.galley(inside.left_center() + vec2(3.0, -galley.size().y / 2.0), galley, INK);
        ui.interact(rect, Id::new("unit card"), Sense::hover()).on_hover_text(briefing);
        return;
    };
    let (unit, spec) = (scene.shown.unit(id), &scene.setup().units[id.index()].spec);
    let (now, [fit, pending, wounded]) = (unit.standing, unit.troops());
    let side = if rect.width() < 400.0 { 64.0 } else { inside.height() };
    let portrait = Rect::from_min_size(inside.min, vec2(side, side));
    pictures::portrait(painter, spec.look, scene.shown.side(id), portrait);
    painter.rect_stroke(portrait, 2, Stroke::new(1.0, INK), StrokeKind::Inside);

    let body = inside.with_min_x(portrait.right() + 9.0);
    let level = format!("Level {}", spec.level);
    let level = painter.text(
        body.right_top() + vec2(0.0, 4.0),
        Align2::RIGHT_TOP,
        level,
        sans(12.0),
        FADED_INK,
    );
    line(
        painter,
        body.min,
        Align2::LEFT_TOP,
        &spec.name,
        (serif(21.0), INK),
        level.left() - body.left() - 4.0,
    );
    let bar = Rect::from_min_size(body.min + vec2(0.0, 27.0), vec2(body.width(), 8.0));
    troop_bar(painter, bar, [fit, pending, wounded], spec.troops);
    let y = body.top() + 49.0;
    let fit = painter.text(
        pos2(body.left(), y),
        Align2::LEFT_CENTER,
        format!("{fit} fit"),
        bold(12.5),
        INK,
    );
    let rest = format!("{wounded} wounded   {pending} pending");
    let color = if pending > 0 { BAD } else { INK };
    line(
        painter,
        pos2(fit.right() + 10.0, y),
        Align2::LEFT_CENTER,
        &rest,
        (sans(12.5), color),
        body.right() - fit.right() - 10.0,
    );

    let morale = if now.traits.mindless { "\u{2013}".to_owned() } else { now.morale.to_string() };
    let attack = spec.best_melee_bonus().max(spec.best_ranged_bonus().unwrap_or(i32::MIN));
    let figures = [
        ("Attack", format!("{attack:+}")),
        ("Defense", spec.defense().to_string()),
        ("Morale", morale),
        ("Fatigue", now.fatigue.to_string()),
    ];
    let left = if side < inside.height() { inside.left() } else { body.left() };
    let width = (inside.right() - left + 3.0) / figures.len() as f32;
    for (index, (name, value)) in figures.into_iter().enumerate() {
        let cell = Rect::from_min_size(
            pos2(left + width * index as f32, inside.bottom() - 21.0),
            vec2(width - 3.0, 21.0),
        );
        painter.rect_filled(cell, 3, VELLUM);
        painter.text(
            cell.left_center() + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            sans(12.0),
            INK,
        );
        painter.text(
            cell.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            value,
            bold(13.5),
            INK,
        );
    }
    ui.interact(rect, Id::new("unit card"), Sense::hover()).on_hover_ui(|ui| {
        scroll().show(ui, |ui| {
            ui.set_width(280.0);
            write_in_ink(ui);
            sheet(ui, scene, id);
        });
    });
}

/// All that the viewer knows of a unit. Draw it in ink.
pub fn sheet(ui: &mut Ui, scene: Scene, id: UnitId) {
    let (unit, spec) = (scene.shown.unit(id), &scene.setup().units[id.index()].spec);
    let (now, [fit, pending, wounded]) = (unit.standing, unit.troops());
    let value = |words: String| text(words, bold(13.0), INK);
    ui.horizontal(|ui| {
        pictures::inline_crest(ui, scene.shown.side(id), 20.0);
        ui.label(text(&spec.name, serif(19.0), INK));
    });
    let size = scene.setup().sizes.of(now.living).name();
    let leader = if spec.leader.name.is_empty() { "leader" } else { &spec.leader.name };
    ui.label(text(
        format!("Level {} {size} \u{b7} {leader} {:+}", spec.level, spec.leader.modifier()),
        sans(12.0),
        FADED_INK,
    ));
    ui.separator();
    row(ui, "Fit / wounded / pending", value(format!("{fit} / {wounded} / {pending}")));
    ui.label(text("Before fatigue, picks and ground:", sans(12.0), FADED_INK));
    for (arms, bonus) in spec.arms().filter_map(|arms| Some((arms, spec.attack_bonus(arms)?))) {
        let range =
            spec.armament(arms).and_then(|armament| armament.range).filter(|&range| range > 0);
        let name = match arms {
            Arms::Melee if spec.gear.polearms => "Polearms, can brace",
            Arms::Melee => "Melee",
            _ => actions::arms_name(arms),
        };
        row(
            ui,
            name,
            value(range.map_or(format!("{bonus:+}"), |range| format!("{bonus:+}, range {range}"))),
        );
    }
    row(ui, "Defense", value(spec.defense().to_string()));
    row(ui, "Speed", value(format!("{} ft{}", spec.geared_speed(), gait(spec))));
    ui.separator();
    let speed = scene.prompt().map(|prompt| prompt.view.speed(id));
    if let Some(speed) = speed.filter(|&speed| speed != spec.geared_speed()) {
        row(ui, "Speed now", value(format!("{speed} ft")));
    }
    if !now.traits.mindless {
        row(ui, "Morale", value(now.morale.to_string()));
    }
    if !now.traits.undead {
        row(ui, "Next Fatigue save", value(format!("DC {}", now.fatigue_dc)));
    }
    if spec.spends_goods() || now.goods > 0 {
        row(ui, "Goods carried", value(now.goods.to_string()));
    }
    for subject in Subject::BOTH.into_iter().filter(|_| !scene.setup().scenario.strategic) {
        let pick = unit.pick(subject, scene.orders.viewer);
        let words = pick.map_or("unknown".into(), |secret| {
            secret.map_or("none".into(), |secret| secret.to_string())
        });
        row(ui, format!("{subject:?}"), value(words));
    }
    let talents = talents(spec, now.traits);
    if !talents.is_empty() {
        ui.label(text(talents.join(", "), sans(13.0), ROYAL));
    }
    for badge in plates::badges(scene, id) {
        ui.label(text(format!("{} {}", badge.mark, badge.meaning), sans(12.0), FADED_INK));
    }
}

fn gait(spec: &UnitSpec) -> String {
    let travels = spec.travels();
    let ways = [
        (spec.is_mounted(), ", mounted"),
        (travels.flies, ", flies"),
        (travels.swims, ", swims"),
        (spec.gear.boats, ", boats"),
    ];
    ways.into_iter().filter_map(|(has, words)| has.then_some(words)).collect()
}

fn talents(spec: &UnitSpec, traits: fyrd_mass_combat::Traits) -> Vec<String> {
    let magical = spec.arms().filter_map(|arms| spec.armament(arms)?.craft);
    let magical: Vec<_> =
        magical.chain([&spec.gear.armor.craft]).filter(|craft| craft.is_magical()).collect();
    let flags = [
        (spec.healing_arts, "Healing Arts"),
        (traits.undead, "Undead"),
        (traits.mindless, "Mindless"),
        (traits.natural_armor > 0, "Natural armor"),
        (!magical.is_empty(), "Enchanted gear"),
        (spec.unfed, "Unfed"),
        (spec.unpaid, "Unpaid"),
    ];
    let mut talents: Vec<_> = spec.abilities.iter().map(ToString::to_string).collect();
    talents.extend(flags.into_iter().filter(|&(has, _)| has).map(|(_, name)| name.to_owned()));
    talents.extend(magical.iter().flat_map(|craft| &craft.properties).map(ToString::to_string));
    talents.extend(spec.gear.banner.map(|banner| format!("Banner of {banner:?}")));
    talents.extend(spec.alignment.iter().map(|alignment| format!("Aligned with {alignment:?}")));
    talents.extend(
        spec.timed_traits.iter().map(|(name, hours)| format!("{name:?} for {hours} hours")),
    );
    talents
}
