//! Marks on the field: lit zones and targets, labels, and the arrow of the order under the pointer.

use bevy::prelude::Color;
use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};
use fyrd_mass_combat::{Area, Choice, Decision, Zone};
use fyrd_tabletop::look::Terrain;
use fyrd_tabletop::{UnitId, UnitSet};

use super::{Scene, Stagecraft};
use crate::mass_combat::Cast;
use crate::mass_combat::prompt::Aim;
use crate::stage::{Floaters, Glow, Lens, Lights};
use crate::ui::theme::*;
use crate::ui::widgets::{diamonds, tag};
use crate::ui::{color32, pictures, project};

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
            let open = |&area: &Area| {
                let mut units = prompt.view.setup.roster(side);
                units.any(|unit| !matches!(prompt.deployment(unit, area), Aim::Refused(_)))
            };
            zones =
                Area::ALL.into_iter().filter(open).map(|area| (Zone::new(side, area), 2)).collect();
        }
    }

    let (aimed_unit, aimed_zone) = aimed(scene);
    zones.sort_by_key(|&(zone, moves)| (aimed_zone == Some(zone), std::cmp::Reverse(moves)));
    for &(zone, moves) in &zones {
        let glow = match () {
            _ if aimed_zone == Some(zone) => Glow::Bright,
            _ if moves <= 1 => Glow::Lit,
            _ => Glow::Faint,
        };
        lights.zones.push((zone.index(), glow));
        let stroke = match glow {
            Glow::Bright => Stroke::new(3.5, GOLD),
            Glow::Lit => Stroke::new(2.5, GOLD),
            Glow::Faint => continue,
        };
        let clear = |edge: &[Pos2; 2]| {
            !craft.units.iter().flatten().any(|(outline, _)| outline.contains(edge[0]))
        };
        let edges = craft
            .set
            .field
            .outline(zone.index())
            .iter()
            .map(|edge| edge.map(|at| project(&craft.lens, at)));
        let edges: Vec<_> = edges.filter(clear).collect();
        // The dark casing keeps the line clear on sand and snow.
        for stroke in [Stroke::new(stroke.width + 2.0, INK.gamma_multiply(0.55)), stroke] {
            painter.extend(edges.iter().map(|&edge| Shape::line_segment(edge, stroke)));
        }
    }
    let deploying = prompt.is_some_and(|prompt| matches!(prompt.decision, Decision::Deploy(_)));
    for zone in Zone::all(scene.setup().sides()).filter(|_| !scene.setup().scenario.strategic) {
        let moves = zones.iter().find(|&&(lit, _)| lit == zone).map(|&(_, moves)| moves);
        let named = (moves.is_some()
            && (deploying && in_hand.is_some() || orders.means.action.is_some()))
            || orders.hovered.1 == Some(zone);
        label(painter, scene, craft, zone, named, moves.filter(|_| !deploying).unwrap_or(0));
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

/// A zone's name if `named`, the Moves that it takes to get there, and its objective and wall.
fn label(painter: &Painter, scene: Scene, craft: &Stagecraft, zone: Zone, named: bool, moves: u8) {
    let scenario = &scene.setup().scenario;
    let shade = side_color(zone.side).lerp_to_gamma(Color32::BLACK, 0.62).gamma_multiply(0.88);
    let put = |at: Pos2, words: &str, color| {
        tag(painter, at, Align2::CENTER_TOP, words, serif(14.0), (color, shade)).bottom() + 2.0
    };
    let standard = project(&craft.lens, craft.set.field.label_spot(zone.index())) + vec2(0.0, 2.0);
    let covered = craft
        .units
        .iter()
        .flatten()
        .any(|(outline, _)| outline.expand2(vec2(24.0, 30.0)).contains(standard));
    for objective in
        scenario.objectives.iter().filter(|objective| objective.place.zone == zone && !covered)
    {
        put(standard, &objective.name, GOLD);
    }
    let wall = scene.shown.walls.iter().find(|wall| wall.zone == zone && wall.hit_points > 0);
    if !named && moves == 0 && wall.is_none() {
        return;
    }
    let mut at = free_ground(craft, zone, standard) - vec2(0.0, 10.0);
    wall.into_iter()
        .for_each(|wall| at.y = put(at, &format!("Wall: {} hp", wall.hit_points), TEXT));
    match scenario.terrain_at(zone) {
        _ if !named => {}
        Terrain::Open => at.y = put(at, &zone.area.to_string(), TEXT),
        terrain => at.y = put(at, &format!("{} \u{b7} {terrain:?}", zone.area), TEXT),
    }
    if moves > 0 {
        let plate = Align2::CENTER_TOP.anchor_size(at, vec2(13.0 * f32::from(moves) + 7.0, 16.0));
        painter.rect_filled(plate, 8, DEEP.gamma_multiply(0.7));
        diamonds(painter, plate.center(), 4.0, moves, moves, GOLD);
    }
}

/// The hex nearest to a zone's middle where a label covers the least of units, plates and `standard`.
fn free_ground(craft: &Stagecraft, zone: Zone, standard: Pos2) -> Pos2 {
    let (field, lens) = (&craft.set.field, &craft.lens);
    let middle = project(lens, field.centre(zone.index()));
    let units = craft.units.iter().flatten().map(|&(outline, foot)| {
        outline.union(Rect::from_center_size(foot + vec2(0.0, 12.0), vec2(64.0, 26.0)))
    });
    let taken: Vec<_> = units.chain([Rect::from_center_size(standard, vec2(50.0, 50.0))]).collect();
    let cost = |at: Pos2| {
        let label = Rect::from_center_size(at, vec2(104.0, 30.0));
        let overlaps = taken
            .iter()
            .filter(|rect| rect.intersects(label))
            .map(|rect| rect.intersect(label).area());
        overlaps.sum::<f32>() / 4.0 + at.distance(middle)
    };
    let spots = field.hexes(zone.index()).iter().step_by(2).map(|&hex| project(lens, hex));
    spots.map(|at| (cost(at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(middle, |(_, at)| at)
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
        let mut painter = painter.clone();
        painter.multiply_opacity(opacity);
        if let Some(color) = floater.color {
            tag(
                &painter,
                at,
                Align2::CENTER_CENTER,
                &floater.text,
                bold(17.0),
                (color32(color), DEEP.gamma_multiply(0.85)),
            );
        } else {
            pictures::die(&painter, Rect::from_center_size(at, vec2(50.0, 50.0)));
            painter.text(
                at + vec2(0.0, 1.0),
                Align2::CENTER_CENTER,
                &floater.text,
                bold(16.0),
                INK,
            );
        }
    }
}
