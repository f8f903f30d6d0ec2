//! The panels of a Mass Combat battle. They draw a [`Scene`] and report what was pressed.

pub mod actions;
pub mod bar;
mod field;
pub mod hover;
pub mod picks;
mod plates;
mod ribbon;
mod strip;
mod unit_card;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use fyrd_mass_combat::{Decision, Setup};
use fyrd_tabletop::UnitId;

use super::prompt::Prompt;
use super::shown::Shown;
use super::{Cast, Intent, Journal, Orders};
use crate::idle::Awake;
use crate::render::Filming;
use crate::screens::{self, Overlay, Panels, Request, Screen};
use crate::stage::{Floaters, Framing, Lens, Lights, Pointer, Ranks, Set, Tempo};
use crate::table::{Mode, Playback};
use crate::ui::log::Log;
use crate::ui::{self, theme};

pub fn plugin(app: &mut App) {
    let battle = draw.run_if(in_state(Screen::Battle).and_then(resource_exists::<Cast>));
    app.add_systems(EguiPrimaryContextPass, battle.in_set(Panels::Screen));
}

/// What the panels show.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub journal: &'a Journal,
    pub shown: &'a Shown,
    pub log: &'a Log,
    pub orders: &'a Orders,
}

impl<'a> Scene<'a> {
    fn setup(&self) -> &'a Setup {
        &self.journal.start().setup
    }

    fn prompt(&self) -> Option<&'a Prompt> {
        self.orders.prompt.as_ref()
    }

    /// The scenario's coaching for this moment. With none, a player's first decision has the briefing.
    fn hint(&self) -> Option<&'a str> {
        let (scenario, number) = (&self.setup().scenario, self.orders.hint()?);
        let briefing = Some(&scenario.briefing).filter(|words| number == 0 && !words.is_empty());
        scenario.hints.get(number).or(briefing).map(String::as_str)
    }
}

/// What was pressed.
#[derive(Default)]
pub struct Presses {
    pub intents: Vec<Intent>,
    pub requests: Vec<Request>,
}

/// Where things are on the screen.
struct Stagecraft<'a> {
    lens: Lens,
    set: &'a Set,
    /// By unit: the bounds of its figures, and the middle of their front edge.
    units: Vec<Option<(egui::Rect, egui::Pos2)>>,
}

impl Stagecraft<'_> {
    fn outline(&self, id: UnitId) -> Option<egui::Rect> {
        self.units[id.index()].map(|(outline, _)| outline)
    }

    fn viewport(&self) -> egui::Rect {
        let Rect { min, max } = self.lens.viewport;
        egui::Rect::from_min_max(min.to_array().into(), max.to_array().into())
    }
}

#[derive(SystemParam)]
struct Stage<'w, 's> {
    cast: Res<'w, Cast>,
    set: Res<'w, Set>,
    floaters: Res<'w, Floaters>,
    framing: Res<'w, Framing>,
    troops: Query<'w, 's, &'static Ranks>,
    lens: ResMut<'w, Lens>,
    lights: ResMut<'w, Lights>,
    pointer: ResMut<'w, Pointer>,
    awake: ResMut<'w, Awake>,
}

fn draw(
    mut egui: EguiContexts,
    (journal, shown, log, orders): (Res<Journal>, Res<Shown>, Res<Log>, Res<Orders>),
    (mode, playback, tempo, overlay): (Res<Mode>, Res<Playback>, Res<Tempo>, Res<Overlay>),
    filming: Option<Res<Filming>>,
    mut stage: Stage,
    (mut intents, mut requests): (MessageWriter<Intent>, MessageWriter<Request>),
) -> Result {
    let (context, filming) = (egui.ctx_mut()?.clone(), filming.is_some());
    let scene = Scene { journal: &journal, shown: &shown, log: &log, orders: &orders };
    let (mut root, mut presses) = (ui::root(&context), Presses::default());
    let frame = egui::Frame::new().fill(theme::SLATE);
    let top = egui::Panel::top("ribbon").exact_size(50.0).frame(frame).show_separator_line(false);
    top.resizable(false)
        .show(&mut root, |ui| ribbon::show(ui, scene, (!filming).then_some(&mut presses)));
    let transport = screens::Transport {
        journal: &journal,
        playback: &playback,
        mode: *mode,
        news: log.news(orders.viewer),
    };
    let height = if transport.is_a_show() { transport.height(filming) } else { 120.0 };
    let bottom =
        egui::Panel::bottom("bar").exact_size(height).frame(frame).show_separator_line(false);
    bottom.resizable(false).show(&mut root, |ui| match transport.is_a_show() {
        true => transport.show_to_audience(ui, filming, &mut presses.requests),
        false => bar::show(ui, scene, &mut presses, |ui, presses| {
            transport.show_to_player(ui, &mut presses.requests)
        }),
    });
    if let Some(words) = scene.hint() {
        let parchment =
            egui::Frame::new().fill(theme::PARCHMENT).inner_margin(egui::Margin::symmetric(14, 5));
        let note = egui::Panel::top(egui::Id::new(words)).frame(parchment).resizable(false);
        note.show(&mut root, |ui| ribbon::hint(ui, words, &mut presses));
    }
    ui::leave_to_field(&root, &mut stage.lens);

    let place = |&troop: &Entity| {
        let ranks = stage.troops.get(troop).ok().filter(|ranks| ranks.is_visible())?;
        let [min, max] =
            [ranks.outline.min, ranks.outline.max].map(|at| ui::project(&stage.lens, at));
        let foot = Vec2::new(ranks.footprint.center().x, ranks.outline.min.y);
        Some((egui::Rect::from_two_pos(min, max), ui::project(&stage.lens, foot)))
    };
    let craft = Stagecraft {
        lens: *stage.lens,
        set: &stage.set,
        units: stage.cast.troops.iter().map(place).collect(),
    };
    root.set_clip_rect(craft.viewport());
    let lights = field::show(&root, scene, &craft, &stage.cast);
    let plates = plates::show(&root, scene, &craft);
    field::floaters(root.painter(), &stage.floaters, &craft.lens);
    ribbon::terms(&context, scene, craft.viewport());
    if !filming {
        let pace = (&*tempo, stage.framing.manual);
        screens::pace_controls(
            &context,
            craft.viewport(),
            (&journal, *mode),
            pace,
            &mut presses.requests,
        );
    }
    match scene.prompt() {
        _ if *overlay != Overlay::None => {}
        Some(_) if orders.is_curtained() => picks::curtain(&context, scene, &mut presses),
        Some(prompt) if matches!(prompt.decision, Decision::Pick(_)) => {
            picks::show(&context, scene, prompt, craft.viewport(), &mut presses);
            hover::show(&context, scene, &craft, craft.viewport());
        }
        _ => {
            let free = strip::show(&context, scene, craft.viewport(), &mut presses);
            hover::show(&context, scene, &craft, free);
        }
    }

    let bounds = |rect: egui::Rect| Rect::new(rect.min.x, rect.min.y, rect.max.x, rect.max.y);
    stage.pointer.plates = plates
        .into_iter()
        .map(|(id, rect)| (stage.cast.troops[id.index()], bounds(rect)))
        .collect();
    if stage.lights.set_if_neq(lights) {
        stage.awake.stay();
    }
    intents.write_batch(presses.intents);
    requests.write_batch(presses.requests);
    Ok(())
}
