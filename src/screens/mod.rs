//! The screens, and what lies over them: title, setup, saves, menu and result.

mod exports;
mod menu;
mod programme;
mod requests;
mod result;
mod saves;
mod setup;
mod title;
mod transport;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use fyrd_mass_combat::{Battle, Scenario};
use fyrd_tabletop::record::{Player, Reactions, Record};
use fyrd_tabletop::{MAX_SIDES, Seat, SideId};

pub use exports::Export;
pub use programme::next_on;
pub use requests::Request;
pub use transport::{Transport, pace_controls};

use crate::app::Frame;
use crate::idle::{Awake, stay_awake};
use crate::input::Controls;
use crate::mass_combat::{Journal, replay_viewer};
use crate::table::Mode;
use crate::ui::theme::{self, INK};
use crate::ui::widgets::text;

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_resource::<Overlay>().init_resource::<Notice>();
    app.configure_sets(EguiPrimaryContextPass, (Panels::Screen, Panels::Overlay).chain());
    app.add_plugins((requests::plugin, title::plugin, setup::plugin, saves::plugin));
    app.add_plugins((menu::plugin, result::plugin, programme::plugin));
    app.add_systems(Update, stay_awake.run_if(in_state(Screen::Loading)));
    app.add_systems(Update, clear_notice.before(Frame::Input));
    app.add_systems(EguiPrimaryContextPass, show_notice.after(Panels::Overlay));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    /// The built-in assets would not load.
    Broken,
    Title,
    Setup,
    Saves,
    Battle,
}

/// What lies over a battle.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Menu,
    Log,
    Keys,
    Result,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panels {
    Screen,
    Overlay,
}

/// A battle to put on the table.
#[derive(Clone, Debug)]
pub struct Launch {
    pub record: Record<Battle>,
    pub mode: Mode,
    /// The save that it was loaded from.
    pub file: Option<PathBuf>,
}

impl Launch {
    /// A new battle, with one player for each side.
    pub fn new(
        scenario: impl Into<Arc<Scenario>>,
        players: impl IntoIterator<Item = impl Into<Player>>,
        seed: u64,
    ) -> Launch {
        let mut record =
            Record::new(scenario.into(), players.into_iter().map(Into::into).collect(), seed);
        // A reaction costs little and is nearly always worth making.
        record.options.reactions = [Reactions::Always; MAX_SIDES];
        Launch { record, mode: Mode::Play, file: None }
    }

    /// A battle to watch from its start.
    pub fn replay(record: Record<Battle>) -> Launch {
        Launch { mode: Mode::Replay(replay_viewer(&record)), record, file: None }
    }

    /// A saved battle, to play on with or to replay.
    pub fn saved(record: Record<Battle>, file: PathBuf, replay: bool) -> Launch {
        let launch = Launch { file: Some(file), ..Launch::replay(record) };
        if replay { launch } else { Launch { mode: Mode::Play, ..launch } }
    }
}

/// The battle to open with, in place of the title screen.
#[derive(Resource)]
pub struct Opening(pub Option<Launch>);

/// A fresh seed is short, so that it is easy to type again and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub fn player_name(player: &Player) -> String {
    match (player.name(), player.seat) {
        ("", Seat::Human) => "a person".into(),
        (_, Seat::Human) => player.name().into(),
        (_, seat) => format!("the computer ({seat})"),
    }
}

/// The name of the person who plays a side, or else of its army.
pub fn side_title(journal: &Journal, side: SideId) -> &str {
    match &journal.players()[side.index()] {
        player if player.seat == Seat::Human && !player.name().is_empty() => player.name(),
        _ => &journal.content().army(side).name,
    }
}

/// A message that stays until the next click or key.
#[derive(Resource, Default)]
pub struct Notice(Option<String>);

impl Notice {
    pub fn post(&mut self, message: impl Display) {
        self.0 = Some(message.to_string());
    }
}

fn clear_notice(controls: Controls, mut notice: ResMut<Notice>, mut awake: ResMut<Awake>) {
    if notice.is_changed() {
        awake.stay();
    } else if notice.0.is_some() && !controls.get_just_pressed().is_empty() {
        notice.0 = None;
    }
}

fn show_notice(mut egui: EguiContexts, notice: Res<Notice>) -> Result {
    let (context, Some(message)) = (egui.ctx_mut()?, &notice.0) else { return Ok(()) };
    let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).interactable(false);
    area.anchor(egui::Align2::CENTER_TOP, [0.0, 140.0]).show(context, |ui| {
        ui.set_max_width(640.0);
        theme::scroll()
            .stroke((2.0, theme::GOLD))
            .show(ui, |ui| ui.label(text(message, theme::bold(14.0), INK)));
    });
    Ok(())
}
