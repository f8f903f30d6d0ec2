//! The card beside whatever is under the pointer: an order's odds, a unit's sheet, a zone's ground.

use bevy_egui::egui::{self, Align2, Id, Rect, Ui, vec2};
use fyrd_mass_combat::{
    Action, Attack, Battle, Choice, Manner, Target, TerrainRule, Test, Why, Zone,
};
use fyrd_tabletop::Viewer;
use fyrd_tabletop::check::Part;
use fyrd_tabletop::look::Terrain;

use super::{Scene, Stagecraft, actions, ribbon, unit_card};
use crate::mass_combat::prompt::{Aim, Prompt};
use crate::ui::odds;
use crate::ui::theme::*;
use crate::ui::widgets::{diamonds, line, percent, row, text};

const WIDTH: f32 = 286.0;

pub(super) fn show(context: &egui::Context, scene: Scene, craft: &Stagecraft, within: Rect) {
    let (unit, zone) = scene.orders.hovered;
    let aim = &scene.orders.aim;
    let scenario = &scene.setup().scenario;
    let notable = zone.filter(|&zone| {
        let objective = scenario.objectives.iter().any(|goal| goal.place.zone == zone);
        !scenario.strategic && (objective || scenario.terrain_at(zone) != Terrain::Open)
    });
    let Some(pointer) = context.pointer_latest_pos() else { return };
    let worth_a_card =
        unit.is_some() || matches!(aim, Aim::Order(..) | Aim::Refused(_)) || notable.is_some();
    if !worth_a_card || context.input(|input| input.pointer.is_decidedly_dragging()) {
        return;
    }
    // Beside the target, on the side away from the unit in hand if there is room.
    let target = unit
        .and_then(|id| craft.outline(id))
        .unwrap_or(Rect::from_center_size(pointer, vec2(60.0, 0.0)));
    let from = scene
        .prompt()
        .and_then(|prompt| craft.outline(prompt.selected?))
        .map_or(0.0, |from| from.center().x);
    let (viewport, room) = (within.shrink(6.0), WIDTH + 46.0);
    let right = target.right() + room < viewport.right()
        && (from <= target.center().x || target.left() < room);
    let (pivot, at) = match right {
        true => (Align2::LEFT_CENTER, target.right_center() + vec2(14.0, 0.0)),
        false => (Align2::RIGHT_CENTER, target.left_center() - vec2(14.0, 0.0)),
    };
    let area = egui::Area::new(Id::new("hover")).order(egui::Order::Tooltip).interactable(false);
    area.pivot(pivot).fixed_pos(at).constrain_to(viewport).show(context, |ui| {
        scroll().show(ui, |ui| {
            ui.set_width(WIDTH);
            write_in_ink(ui);
            match (aim, scene.prompt(), unit, zone) {
                (&Aim::Order(way, Some(choice)), Some(prompt), ..) => {
                    order(ui, prompt, way, choice, scene.orders.viewer)
                }
                (&Aim::Order(way, None), Some(prompt), _, Some(zone)) => {
                    let way = &prompt.ways[way];
                    title(ui, &format!("March to {}", zone.area), way.moves());
                    if way.place().layer != prompt.ways[0].place().layer {
                        ui.label(format!("Arrives at {}.", way.place().layer));
                    }
                    ground(ui, scene, zone);
                }
                (_, _, Some(id), _) => unit_card::sheet(ui, scene, id),
                (.., Some(zone)) => {
                    title(ui, &zone.area.to_string(), 0);
                    ground(ui, scene, zone);
                }
                _ => {}
            }
            if let Aim::Refused(refusal) = aim {
                ui.label(text(refusal.to_string(), bold(13.0), BAD));
            }
        });
    });
}

fn title(ui: &mut Ui, words: &str, beats: u8) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 24.0));
    let marks = 16.0 * f32::from(beats);
    line(
        ui.painter(),
        rect.left_center(),
        Align2::LEFT_CENTER,
        words,
        (serif(19.0), INK),
        rect.width() - marks - 4.0,
    );
    diamonds(
        ui.painter(),
        rect.right_center() - vec2(marks / 2.0, 0.0),
        5.5,
        beats,
        beats,
        GOLD.lerp_to_gamma(INK, 0.25),
    );
}

/// What `choice` would do at the end of one of the prompt's ways. Draw it in ink.
pub fn order(ui: &mut Ui, prompt: &Prompt, way: usize, choice: Choice, viewer: Viewer) {
    let (way, Some(action)) = (&prompt.ways[way], choice.action()) else { return };
    let (battle, id) = (&way.battle, way.battle.turn().unit);
    let verb = match action {
        Action::Melee => "Attack",
        Action::Transfer => "Supply",
        _ => actions::card(action).label,
    };
    let target = choice.target().map_or("", |target| battle.setup.name(target));
    title(ui, &format!("{verb} {target}"), way.moves() + battle.beats(battle.turn(), action));
    ui.separator();
    let chance = |ui: &mut Ui, test, what: &str| {
        ui.label(text(percent(battle.trial(id, test).chance()), serif(30.0), ROYAL));
        ui.label(what);
    };
    match (battle.attack_of(id, &choice), choice) {
        (Some(attack), _) => attack_odds(ui, battle, attack, viewer),
        (_, Choice::Bombard(zone)) => {
            ui.label("The stones are as likely to fall on each of these:");
            for attack in battle.stones_fall_on(id, zone) {
                let Target::Unit(victim) = attack.target else { continue };
                let hit = percent(battle.prospect(attack, viewer).plain.hit_chance());
                let color = if battle.allied(id, victim) { BAD } else { INK };
                row(
                    ui,
                    battle.setup.name(victim),
                    text(format!("{hit} to hit"), bold(13.0), color),
                );
            }
        }
        (_, Choice::Analyze { target, subject }) => {
            chance(
                ui,
                Test::Analyze(target),
                &format!("to learn their {}", format!("{subject:?}").to_lowercase()),
            );
        }
        (_, Choice::Feint(target)) => {
            chance(ui, Test::Feint(target), "to get past Defensive for this turn")
        }
        (_, Choice::Support { aid, .. }) => {
            ui.label(text(
                format!("+{}", aid.amount(battle.spec(id), battle.size_modifier(id))),
                serif(30.0),
                ROYAL,
            ));
            ui.label(actions::card(action).help);
        }
        (_, Choice::Transfer { goods, .. }) => _ = ui.label(format!("Hands over {goods} Goods.")),
        _ => {}
    }
    if way.moves() > 0 {
        let place = way.place().zone.area;
        ui.label(text(format!("Marches to {place} first."), sans(12.5), FADED_INK));
    }
}

fn attack_odds(ui: &mut Ui, battle: &Battle, attack: Attack, viewer: Viewer) {
    let prospect = battle.prospect(attack, viewer);
    let (profile, check) = (&prospect.plain, &prospect.plain.check);
    let dealt =
        if matches!(attack.target, Target::Wall(_)) { "Damage" } else { "Casualties dealt" };
    if !prospect.cases.is_empty() {
        ui.label(text("Unless their secret picks change it:", sans(12.0), FADED_INK));
    }
    odds::headline(ui, profile.hit_chance(), &profile.distribution(), dealt);
    ui.separator();
    // The unit's standing figures go in one row, and whatever the moment adds in the rest.
    let standing = |why| {
        matches!(
            why,
            Why::Base | Why::Level | Why::Leader | Why::Weapons | Why::Armor | Why::NaturalArmor
        )
    };
    let sum = |part| {
        check
            .terms()
            .iter()
            .filter(|t| t.part == part && standing(t.why))
            .map(|t| t.amount)
            .sum::<i32>()
    };
    let base = format!("{:+} vs {}", sum(Part::Bonus), sum(Part::Target));
    row(
        ui,
        format!("{} against defense", actions::arms_name(attack.arms)),
        text(base, bold(13.0), INK),
    );
    for term in check.terms().iter().filter(|term| !standing(term.why)) {
        odds::term(ui, term.part, &term.why.to_string(), term.amount, (GOOD, BAD));
    }
    if profile.damage.harmless {
        row(ui, "Incorporeal", text("needs magic", bold(13.0), BAD));
    } else if profile.damage.halvings > 0 {
        row(
            ui,
            "Hard to harm",
            text(format!("\u{f7}{} casualties", 1 << profile.damage.halvings), bold(13.0), BAD),
        );
    }
    if let (Manner::Charge, Target::Unit(target)) = (attack.manner, attack.target) {
        row(ui, "Until your next turn", text("foes +1 edge", bold(13.0), BAD));
        if battle.may_brace(target, attack.attacker) {
            let counter = battle
                .prospect(battle.reflex(target, attack.attacker, Manner::Brace), viewer)
                .plain;
            let cost = format!("costs {:.0} on average", counter.distribution().mean());
            row(ui, "They can brace", text(cost, bold(13.0), BAD));
        }
    }
    if !prospect.cases.is_empty() {
        ui.separator();
    }
    for (secret, case) in &prospect.cases {
        let figures = format!("{}, {:.1}", percent(case.hit_chance()), case.distribution().mean());
        row(
            ui,
            text(format!("If they picked {secret}"), sans(13.0), FADED_INK),
            text(figures, bold(13.0), FADED_INK),
        );
    }
    if battle.suspected(attack.attacker, viewer).next().is_some() {
        ui.label(text("Before your own secret picks: hold V.", sans(12.0), FADED_INK));
    }
}

fn ground(ui: &mut Ui, scene: Scene, zone: Zone) {
    let scenario = &scene.setup().scenario;
    let terrain = scenario.terrain_at(zone);
    if terrain != Terrain::Open {
        ui.label(text(format!("{terrain:?}"), bold(13.0), INK));
        effects(scenario.rule_at(zone)).into_iter().for_each(|effect| _ = ui.label(effect));
    }
    for objective in scenario.objectives.iter().filter(|goal| goal.place.zone == zone) {
        let layer = Some(objective.place.layer).filter(|&layer| layer != Default::default());
        ui.label(text(
            format!("{}{}", objective.name, layer.map_or(String::new(), |l| format!(" ({l})"))),
            bold(13.0),
            INK,
        ));
        ui.label(ribbon::objective_terms(objective));
    }
}

fn effects(rule: TerrainRule) -> Vec<String> {
    let numbers = [
        (rule.defense, "defense"),
        (rule.defense_against_ranged, "defense against ranged attacks"),
        (rule.defense_against_charge, "defense against a Charge"),
        (i32::from(rule.extra_range), "zone of range"),
    ];
    let flags = [
        (rule.water, "Only for swimmers, flyers and boats."),
        (rule.blocks_sight, "Blocks sight through it."),
        (rule.cancels_mounted_edge, "Riders lose their edge here."),
        (rule.ends_movement, "Entering ends the turn's movement."),
        (rule.no_charge_in, "No Charge into it."),
        (rule.no_charge_out, "No Charge out of it."),
    ];
    let numbers =
        numbers.into_iter().filter(|&(n, _)| n != 0).map(|(n, what)| format!("{n:+} {what}."));
    numbers
        .chain(flags.into_iter().filter(|&(on, _)| on).map(|(_, words)| words.to_owned()))
        .collect()
}
