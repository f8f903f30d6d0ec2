//! Marks on the field: lit zones and targets, labels, and the arrow of the order under the pointer.

use bevy::prelude::Color;
use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Ui, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Choice, Decision, Zone};
use fyrd_tabletop::look::Terrain;
use fyrd_tabletop::{UnitId, UnitSet};

use super::{Scene, Stagecraft};
use crate::mass_combat::Cast;
use crate::mass_combat::prompt::Aim;
use crate::stage::{Floaters, Glow, Lens, Lights};
use crate::ui::theme::*;
use crate::ui::widgets::tag;
use crate::ui::{color32, project};

const IN_HAND: Color = Color::srgb(1.0, 0.82, 0.25);
const HOSTILE: Color = Color::srgb(1.0, 0.25, 0.15);
const FRIENDLY: Color = Color::srgb(0.55, 1.0, 0.6);

/// Paints the marks that go over the figures, and returns those that go under them.
pub fn show(ui: &Ui, scene: Scene, craft: &Stagecraft, cast: &Cast) -> Lights {
    let (painter, orders) = (ui.painter(), scene.orders);
    let prompt = scene.prompt().filter(|_| !orders.is_curtained());
    let mut lights = Lights::default();
    let mut ring = |id: UnitId, color| lights.rings.push((cast.troops[id.index()], color));
    let in_hand = prompt.and_then(|prompt| prompt.selected).or(scene.shown.active);
    in_hand
        .filter(|&id| scene.shown.unit(id).is_present())
        .into_iter()
        .for_each(|id| ring(id, IN_HAND));
    let mut zones = Vec::new();
    if let Some(prompt) = prompt {
        let targets: UnitSet =
            prompt.targets(orders.means.action).filter(|&id| Some(id) != in_hand).collect();
        for id in targets.iter() {
            let allied = scene.setup().allies(prompt.side).contains(scene.shown.side(id));
            ring(id, if allied { FRIENDLY } else { HOSTILE });
        }
        zones = prompt.zones(&orders.means);
        if let (Decision::Deploy(side), None) = (prompt.decision, prompt.selected) {
            let own = Zone::all(scene.setup().sides()).filter(|zone| {
                zone.is_home_of(side)
                    || (zone.side == side && zone.area.band() == fyrd_mass_combat::Band::Rear)
            });
            zones = own.map(|zone| (zone, 2)).collect();
        }
    }

    let (aimed_unit, aimed_zone) = aimed(scene);
    for &(zone, moves) in &zones {
        let glow = match () {
            _ if aimed_zone == Some(zone) => Glow::Bright,
            _ if moves <= 1 => Glow::Lit,
            _ => Glow::Faint,
        };
        lights.zones.push((zone.index(), glow));
        if glow == Glow::Bright {
            let edges = craft.set.field.outline(zone.index()).iter();
            painter.extend(edges.map(|edge| {
                Shape::line_segment(edge.map(|at| project(&craft.lens, at)), (2.5, GOLD))
            }));
        }
    }
    let deploying = prompt.is_some_and(|prompt| matches!(prompt.decision, Decision::Deploy(_)));
    for zone in Zone::all(scene.setup().sides()).filter(|_| !scene.setup().scenario.strategic) {
        let lit = zones.iter().any(|&(lit, _)| lit == zone)
            && (deploying || orders.means.action.is_some());
        label(painter, scene, craft, zone, lit || orders.hovered.1 == Some(zone));
    }

    let centre = |zone: Zone| project(&craft.lens, craft.set.field.centre(zone.index()));
    let to = aimed_unit
        .and_then(|id| craft.outline(id))
        .map(|outline| outline.center())
        .or(aimed_zone.map(centre));
    if let (Some(from), Some(to)) = (in_hand.and_then(|id| craft.outline(id)), to) {
        arrow(painter, from.center(), to);
    }
    lights
}

/// The unit or the zone that a click would act on.
fn aimed(scene: Scene) -> (Option<UnitId>, Option<Zone>) {
    match scene.orders.aim {
        Aim::Order(_, Some(Choice::Bombard(zone) | Choice::Batter(zone))) => (None, Some(zone)),
        Aim::Order(_, Some(choice)) => (choice.target(), None),
        Aim::Order(_, None) | Aim::Deploy(_) => (None, scene.orders.hovered.1),
        _ => (None, None),
    }
}

/// A zone's name, if `named`, and always its objective and its wall.
fn label(painter: &Painter, scene: Scene, craft: &Stagecraft, zone: Zone, named: bool) {
    let scenario = &scene.setup().scenario;
    let mut at = project(&craft.lens, craft.set.field.label_spot(zone.index())) + vec2(0.0, 2.0);
    let shade = side_color(zone.side).lerp_to_gamma(Color32::BLACK, 0.62).gamma_multiply(0.88);
    let mut put = |words: String, color| {
        at.y = tag(painter, at, Align2::CENTER_TOP, &words, serif(14.0), (color, shade)).bottom()
            + 2.0;
    };
    for objective in scenario.objectives.iter().filter(|objective| objective.place.zone == zone) {
        put(objective.name.clone(), GOLD);
    }
    for wall in scene.shown.walls.iter().filter(|wall| wall.zone == zone && wall.hit_points > 0) {
        put(format!("{} {}", icon::WALL, wall.hit_points), TEXT);
    }
    match scenario.terrain_at(zone) {
        _ if !named => {}
        Terrain::Open => put(zone.area.to_string(), TEXT),
        terrain => put(format!("{} \u{b7} {terrain:?}", zone.area), TEXT),
    }
}

fn arrow(painter: &Painter, from: Pos2, to: Pos2) {
    let span = to - from;
    if span.length() < 30.0 {
        return;
    }
    let bend = from + span / 2.0 - vec2(0.0, span.x.abs() * 0.16);
    let (out, back) = ((bend - from).normalized(), (bend - to).normalized());
    let inset = (span.length() * 0.2).min(26.0);
    let (start, tip) = (from + out * inset, to + back * inset * 0.6);
    let neck = tip + back * 17.0;
    for (width, color) in [(9.0, INK), (6.0, GOLD)] {
        let shaft = [start, bend, neck - back * 2.0];
        painter.add(QuadraticBezierShape::from_points_stroke(
            shaft,
            false,
            Color32::TRANSPARENT,
            (width, color),
        ));
    }
    let head = vec![tip, neck + back.rot90() * 11.0, neck - back.rot90() * 11.0];
    painter.add(Shape::convex_polygon(head, GOLD, Stroke::new(1.5, INK)));
}

pub fn floaters(painter: &Painter, floaters: &Floaters, lens: &Lens) {
    for floater in floaters.0.iter().filter(|floater| floater.age >= 0.0) {
        let at = project(lens, floater.at) - vec2(0.0, 12.0 + 30.0 * floater.age.sqrt());
        let opacity = (4.0 - 4.0 * floater.age).min(1.0);
        let colors =
            (color32(floater.color).gamma_multiply(opacity), DEEP.gamma_multiply(0.85 * opacity));
        tag(painter, at, Align2::CENTER_CENTER, &floater.text, bold(17.0), colors);
    }
}
