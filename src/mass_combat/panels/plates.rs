//! The plate under each formation: its troops, Morale and fatigue, and badges for its state.

use bevy_egui::egui::{
    Align2, Color32, Id, Painter, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Decision, Layer, Phase, Secret, Subject, Tactic};
use fyrd_tabletop::UnitId;

use super::{Scene, Stagecraft};
use crate::ui::theme::*;
use crate::ui::widgets::{tag, troop_bar};

/// Below this zoom a plate is only its bar.
const LEGIBLE: f32 = 0.36;

/// Draws every plate, and returns where.
pub fn show(ui: &Ui, scene: Scene, craft: &Stagecraft) -> Vec<(UnitId, Rect)> {
    let zoom = craft.lens.zoom;
    let foot = |id: UnitId| craft.units[id.index()].map(|(_, foot)| (id, foot));
    let feet: Vec<_> = scene.shown.present().filter_map(foot).collect();
    let due = scene
        .prompt()
        .filter(|p| matches!(p.decision, Decision::Activate(_)))
        .map(|p| p.view.due(p.side));
    let mut plates: Vec<(UnitId, Rect)> = Vec::new();
    for &(id, foot) in &feet {
        // A plate narrows to keep clear of its neighbours, and steps down when that is not enough.
        let level = feet.iter().filter(|(other, at)| *other != id && (at.y - foot.y).abs() < 24.0);
        let room = level.map(|(_, at)| (at.x - foot.x).abs() - 3.0).fold(126.0 * zoom, f32::min);
        let size = match zoom < LEGIBLE {
            true => vec2(room.max(24.0), 9.0),
            false => vec2(room.clamp(60.0, 100.0), 24.0),
        };
        let mut rect = Align2::CENTER_TOP.anchor_size(foot, size);
        let under = plates.iter().filter(|(_, other)| other.intersects(rect.shrink(2.0)));
        let drop = under.map(|(_, other)| other.bottom() + 1.0 - rect.top()).fold(0.0, f32::max);
        rect = rect.translate(vec2(0.0, drop));
        plate(ui.painter(), rect, scene, id, due.is_some_and(|due| due.contains(id)));
        let name = scene.setup().name(id);
        let response = ui.interact(rect, Id::new(("plate", id)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, name));
        plates.push((id, rect));
    }
    plates
}

fn plate(painter: &Painter, rect: Rect, scene: Scene, id: UnitId, due: bool) {
    let (unit, side) = (scene.shown.unit(id), scene.shown.side(id));
    let (now, troops) = (unit.standing, unit.troops());
    let edge = if due { Stroke::new(1.5, GOLD) } else { Stroke::new(1.0, Color32::BLACK) };
    painter.rect(rect, 4, DEEP.gamma_multiply(0.94), edge, StrokeKind::Outside);
    let (stripe, body) = rect.split_left_right_at_x(rect.left() + 5.0);
    painter.rect_filled(
        stripe,
        bevy_egui::egui::CornerRadius { nw: 4, sw: 4, ne: 0, se: 0 },
        side_color(side),
    );
    let bar = Rect::from_min_max(body.left_bottom() + vec2(2.0, -7.0), body.max - vec2(2.0, 2.0));
    troop_bar(painter, bar, troops, scene.setup().units[id.index()].spec.troops);
    if rect.height() < 20.0 {
        return;
    }
    let spent = now.acted && scene.shown.phase == Phase::Action;
    let fit =
        if troops[0] < 10_000 { troops[0].to_string() } else { format!("{}k", troops[0] / 1000) };
    painter.text(
        body.min + vec2(2.0, 0.5),
        Align2::LEFT_TOP,
        fit,
        bold(12.0),
        if spent { MUTED } else { TEXT },
    );
    let morale = if now.traits.mindless { "\u{2013}".to_owned() } else { now.morale.to_string() };
    let color = if now.morale <= 3 && !now.traits.mindless { ALARM } else { GOLD };
    let morale = format!("{}{morale}", icon::FLAG);
    painter.text(body.right_top() + vec2(-2.0, 0.5), Align2::RIGHT_TOP, morale, bold(12.0), color);

    let mut at = rect.left_top() + vec2(0.0, -1.0);
    for Badge { mark, color, .. } in badges(scene, id) {
        let galley = painter.layout_no_wrap(mark, bold(12.0), color);
        let badge = Align2::LEFT_BOTTOM.anchor_size(at, vec2(galley.size().x + 4.0, 16.0));
        painter.rect_filled(badge, 4, DEEP.gamma_multiply(0.9));
        painter.galley(badge.center() - galley.size() / 2.0, galley, color);
        at.x = badge.right() + 1.0;
    }
    let below = pos2(rect.center().x, rect.bottom() + 2.0);
    if now.routed {
        tag(painter, below, Align2::CENTER_TOP, "ROUTED", bold(12.0), (BAD, PARCHMENT));
    } else if now.place.layer != Layer::Surface {
        let mark = if now.place.layer.is_air() { icon::BIRD } else { icon::WAVES };
        let words = format!("{mark} {:?}", now.place.layer);
        tag(painter, below, Align2::CENTER_TOP, &words, bold(12.0), (Color32::WHITE, ROYAL));
    }
}

pub struct Badge {
    pub mark: String,
    pub color: Color32,
    pub meaning: String,
}

pub fn tactic_icon(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::Balanced => icon::SCALES,
        Tactic::Aggressive => icon::HAND_FIST,
        Tactic::Defensive => icon::SHIELD,
        Tactic::Pincer => icon::ARROWS_IN_LINE_HORIZONTAL,
        Tactic::Skirmish => icon::WIND,
    }
}

pub fn badges(scene: Scene, id: UnitId) -> Vec<Badge> {
    let (unit, mut badges) = (scene.shown.unit(id), Vec::new());
    let now = unit.standing;
    let mut add = |shown: bool, mark: &str, color, meaning: &str| {
        if shown {
            badges.push(Badge { mark: mark.into(), color, meaning: meaning.into() });
        }
    };
    add(now.casualties > 0, &format!("\u{2212}{}", now.casualties), ALARM, "Casualties pending");
    add(now.acted && scene.shown.phase == Phase::Action, icon::CHECK, MUTED, "Has acted");
    let commands = scene.shown.armies[scene.shown.side(id).index()].commander == id;
    add(
        commands && !scene.setup().scenario.strategic,
        icon::CROWN_SIMPLE,
        GOLD,
        "Led by the army's commander",
    );
    if let Some(Some(Secret::Tactic(tactic))) = unit.pick(Subject::Tactic, scene.orders.viewer) {
        add(tactic != Tactic::Balanced, tactic_icon(tactic), TEXT, tactic.summary());
    }
    let tired =
        format!("Fatigue: -{} on attacks, defense and Morale checks, and slower", now.fatigue);
    add(now.fatigue > 0, &format!("{}{}", icon::DROP, now.fatigue), WOUNDED, &tired);
    add(now.on_wall, icon::CASTLE_TURRET, TEXT, "On the wall: +20 defense");
    add(now.exposed, icon::CARET_DOUBLE_RIGHT, ALARM, "Has charged: attackers have edge");
    add(now.resting, icon::TENT, ALARM, "Resting: attackers have edge");
    add(now.dazed, icon::SPIRAL, ALARM, "Its next attack is hindered");
    add(now.hidden, icon::EYE_SLASH, TEXT, "Hidden: it cannot be targeted");
    add(
        now.traits.invisible,
        icon::EYE_CLOSED,
        TEXT,
        "Invisible: it cannot be shot, and takes half in melee",
    );
    add(now.traits.incorporeal, icon::GHOST, TEXT, "Incorporeal: only magic harms it, and by half");
    add(now.ward > 0, icon::SHIELD_STAR, FIT, &format!("Warded: +{} defense", now.ward));
    add(
        now.courage > 0,
        icon::MUSIC_NOTES,
        FIT,
        &format!("Inspired: +{} on attacks and Morale checks", now.courage),
    );
    add(now.healing > 0, icon::FIRST_AID, FIT, &format!("{} healing points", now.healing));
    badges
}
