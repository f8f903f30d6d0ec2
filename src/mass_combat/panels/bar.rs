//! The bottom bar: the unit in hand, what it can do, and the log.

use bevy_egui::egui::{self, Align2, Rect, Response, Stroke, StrokeKind, Ui, pos2, vec2};
use egui_phosphor::regular as icon;
use fyrd_mass_combat::{Action, BEATS, Battle, Choice, Decision, Reaction, Test};
use fyrd_tabletop::UnitId;

use super::{Presses, Scene, actions, unit_card};
use crate::mass_combat::prompt::{Means, Prompt};
use crate::mass_combat::{Intent, is_secret_hot_seat};
use crate::screens::{Overlay, Request};
use crate::ui::pictures;
use crate::ui::theme::*;
use crate::ui::widgets::{
    Tile, diamonds, icon_button, line, main_button, part, percent, text, wide_button,
};

const MAIN_BUTTON: f32 = 92.0;
const GAP: f32 = 3.0;

/// `idle` fills the middle while nobody is being asked anything.
pub fn show(
    ui: &mut Ui,
    scene: Scene,
    presses: &mut Presses,
    idle: impl FnOnce(&mut Ui, &mut Presses),
) {
    let whole = ui.max_rect();
    ui.painter().hline(whole.x_range(), whole.top() + 1.0, (2.0, GOLD));
    let inside = Rect::from_min_max(whole.min + vec2(8.0, 8.0), whole.max - vec2(8.0, 5.0));
    let spare = inside.width() - 1264.0;
    let (card, rest) =
        inside.split_left_right_at_x(inside.left() + (312.0 + spare * 0.42).min(452.0));
    let (middle, log) = rest.split_left_right_at_x(rest.left() + (694.0 + spare * 0.25).min(820.0));
    let prompt = scene.prompt().filter(|_| !scene.orders.is_curtained());
    let in_hand =
        prompt.and_then(|prompt| prompt.selected).or(scene.shown.active).or(scene.orders.hovered.0);
    unit_card::show(ui, card, scene, in_hand);

    let mut middle = part(ui, "middle", middle.shrink2(vec2(9.0, 0.0)));
    match prompt {
        Some(prompt) => ask(&mut middle, scene, prompt, presses),
        None => idle(&mut middle, presses),
    }

    ui.painter().rect(log, 5, DEEP, Stroke::new(1.0, RAISED), StrokeKind::Inside);
    let lines = Rect::from_min_max(log.min + vec2(7.0, 4.0), log.max - vec2(24.0, 3.0));
    scene.log.latest(&mut part(ui, "log", lines), scene.orders.viewer);
    let mut corner = part(ui, "corner", log.with_min_x(log.right() - 23.0));
    corner.spacing_mut().button_padding = vec2(3.0, 2.0);
    if icon_button(&mut corner, icon::SCROLL, "The whole log").clicked() {
        presses.requests.push(Request::Show(Overlay::Log));
    }
}

fn ask(ui: &mut Ui, scene: Scene, prompt: &Prompt, presses: &mut Presses) {
    let (head, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + 27.0);
    let (left, right) = body.split_left_right_at_x(body.right() - MAIN_BUTTON);
    heading(ui, head, scene, prompt);
    let mut left = part(ui, "left", left.with_max_x(left.right() - GAP - 2.0));
    let explain = |ui: &mut Ui, words: &str| _ = ui.label(text(words, sans(13.5), TEXT));
    let confirm = match (prompt.decision, prompt.ways.first()) {
        (_, Some(here)) => {
            tiles(&mut left, scene, prompt, presses);
            if here.choices.contains(&Choice::Flee) { "Flee" } else { "End turn" }
        }
        (Decision::React(id, reaction), _) => {
            let (words, no) =
                left.max_rect().split_left_right_at_x(left.max_rect().right() - MAIN_BUTTON);
            explain(
                &mut part(ui, "question", words.shrink2(vec2(4.0, 0.0))),
                &question(&prompt.view, id, reaction, scene),
            );
            if wide_button(&mut part(ui, "no", no), "No", no.size()).clicked() {
                presses.intents.push(Intent::Give(vec![Choice::React(false)]));
            }
            "Yes"
        }
        (Decision::Deploy(_), _) => {
            explain(
                &mut left,
                "Drag a unit, or click it and then a lit zone. Armies begin in their Rear, Command or Camp.\nKeep the commander (the crown) out of Camp, or orders will not reach the field.",
            );
            "Begin"
        }
        (Decision::Declare(_), _) => {
            explain(
                &mut left,
                "Each unit may lend the army one ability for the day. Its size modifier comes off the army's attack rolls.",
            );
            "Ready"
        }
        _ => {
            explain(
                &mut left,
                "Each unit takes a tactic and a boon for this round. The enemy learns them only by studying the unit, or when they change a roll.",
            );
            "Confirm"
        }
    };
    let mut right_ui = part(ui, "right", right);
    if main_button(&mut right_ui, confirm, "Space", right.size()).clicked() {
        presses.intents.push(Intent::Confirm);
    }
}

/// Whose decision it is, and of what kind.
fn heading(ui: &Ui, rect: Rect, scene: Scene, prompt: &Prompt) {
    let (painter, y) = (ui.painter(), rect.center().y - 2.0);
    let shared = scene.journal.people().iter().count() > 1;
    let what = match (prompt.decision, shared) {
        (Decision::Deploy(_), _) => "Deploy your army",
        (Decision::Pick(_), _) => "Tactics and boons",
        (Decision::Declare(_), _) => "Declare abilities",
        (Decision::React(..), _) => "Your reaction",
        _ => "Your turn",
    };
    pictures::crest(
        painter,
        prompt.side,
        Rect::from_center_size(pos2(rect.left() + 9.0, y), vec2(18.0, 21.0)),
    );
    let words = match shared {
        true => format!(
            "{}: {}",
            crate::screens::side_title(scene.journal, prompt.side),
            what.to_lowercase()
        ),
        false => what.to_owned(),
    };
    let title = line(
        painter,
        pos2(rect.left() + 24.0, y),
        Align2::LEFT_CENTER,
        &words,
        (serif(19.0), GOLD),
        rect.width() * if prompt.ways.is_empty() { 0.9 } else { 0.5 },
    );
    let Some(here) = prompt.ways.first() else { return };
    let beats = here.battle.turn().beats;
    let left = format!("{beats} {} left", if beats == 1 { "beat" } else { "beats" });
    let left =
        painter.text(pos2(title.right() + 14.0, y), Align2::LEFT_CENTER, left, sans(13.0), MUTED);
    diamonds(painter, pos2(left.right() + 30.0, y), 5.5, beats, BEATS, GOLD);
    let others = prompt.view.due(prompt.side).len().saturating_sub(1);
    let note = match prompt.decision {
        _ if is_secret_hot_seat(scene.journal) => "Hold V to see your picks".to_owned(),
        Decision::Activate(_) if others > 0 => {
            format!("Or click another unit: {others} more waiting (N)")
        }
        _ => return,
    };
    line(
        painter,
        pos2(rect.right(), y),
        Align2::RIGHT_CENTER,
        &note,
        (sans(12.5), MUTED),
        rect.right() - left.right() - 64.0,
    );
}

fn tiles(ui: &mut Ui, scene: Scene, prompt: &Prompt, presses: &mut Presses) {
    let battle = &prompt.ways[0].battle;
    let count = actions::USUAL.len() as f32;
    let size = vec2((ui.available_width() + GAP) / count - GAP, ui.available_height());
    ui.spacing_mut().item_spacing.x = GAP;
    ui.horizontal_top(|ui| {
        for action in actions::offered(battle).filter(|&action| is_tile(action)) {
            let actions::Card { label, icon, key, .. } = actions::card(action);
            let (beats, enabled) =
                (battle.beats(battle.turn(), action), prompt.why_not(action).is_none());
            let tile = Tile {
                icon,
                label,
                key,
                beats,
                enabled,
                chosen: scene.orders.means.action == Some(action),
            };
            if explained(tile.show(ui, size), prompt, action, scene.orders.means).clicked() {
                presses.intents.push(Intent::Act(action));
            }
        }
    });
}

/// The other actions go in the strip above the bar.
pub fn is_tile(action: Action) -> bool {
    actions::USUAL.contains(&action) || matches!(action, Action::Flee | Action::Rally)
}

/// Says on hover what an action does, with its odds or the reason that it cannot be taken.
pub fn explained(response: Response, prompt: &Prompt, action: Action, means: Means) -> Response {
    let battle = &prompt.ways[0].battle;
    let tooltip = |ui: &mut Ui| {
        let (card, id) = (actions::card(action), battle.turn().unit);
        ui.set_max_width(300.0);
        ui.label(text(card.label, bold(14.0), GOLD));
        ui.label(card.help);
        let chance = |id, test| percent(battle.trial(id, test).chance());
        match (prompt.why_not(action), action) {
            (Some(refusal), _) => _ = ui.label(text(refusal.to_string(), bold(13.0), ALARM)),
            (_, Action::Hide) => _ = ui.label(format!("{} to hide.", chance(id, Test::Hide))),
            (_, Action::Rally) => _ = ui.label(format!("{} to rally.", chance(id, Test::Rally))),
            (_, Action::Disengage | Action::Retreat) => {
                for foe in battle.unit(id).foes.iter().filter(|&foe| battle.unit(foe).is_steady()) {
                    let name = battle.setup.name(foe);
                    ui.label(format!(
                        "{name}: {} to catch you, leaving aside secret picks.",
                        chance(foe, Test::Contest(id))
                    ));
                }
            }
            _ => {}
        }
    };
    // Once the order is in hand, the tooltip would cover its options.
    if response.contains_pointer() && means.action != Some(action) {
        egui::Tooltip::for_widget(&response).show(tooltip);
    }
    response
}

fn question(battle: &Battle, id: UnitId, reaction: Reaction, scene: Scene) -> String {
    let mover = battle.turn().unit;
    let (ours, theirs) = (battle.setup.name(id), battle.setup.name(mover));
    let question = match reaction {
        Reaction::Brace => {
            format!("{theirs} are charging {ours}. Use the reaction to brace and strike first?")
        }
        Reaction::Opportunity => {
            format!("{theirs} are changing tactics. Should {ours} use their reaction to attack?")
        }
        Reaction::Contest => {
            format!("{theirs} are trying to break away. Should {ours} try to stop them?")
        }
        Reaction::FreeAttack => format!("{ours} have caught {theirs}. Take the free attack?"),
    };
    match battle.reaction_attack(id, reaction) {
        Some(attack) => {
            let profile = battle.prospect(attack, scene.orders.viewer).plain;
            format!(
                "{question}\n{} to hit, {:.1} casualties on average.",
                percent(profile.hit_chance()),
                profile.distribution().mean()
            )
        }
        None => question,
    }
}
