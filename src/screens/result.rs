//! The result of a battle, with its debrief.

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_egui::egui::{Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use fyrd_mass_combat::{Battle, Event};
use fyrd_sound::Sound;
use fyrd_tabletop::{Ruleset, Viewer};
use fyrd_tactics::debrief::{Debrief, Study};

use super::{Export, Overlay, Panels, Request, Screen, side_title};
use crate::app::Frame;
use crate::idle::Awake;
use crate::mass_combat::Journal;
use crate::stage::{Cue, Set};
use crate::table::{Mode, Playback};
use crate::ui::theme::*;
use crate::ui::widgets::{dialog, main_button, text, wide_button};
use crate::ui::{debrief, pictures};

pub fn plugin(app: &mut App) {
    let forget = forget.run_if(resource_exists_and_changed::<Set>);
    let systems = (
        forget,
        conclude.run_if(in_state(Screen::Battle)),
        study.run_if(resource_exists::<Hindsight>),
    );
    app.add_systems(Update, systems.chain().after(Frame::Playback));
    let shown = resource_equals(Overlay::Result).and_then(resource_exists::<Hindsight>);
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Panels::Overlay).run_if(shown));
}

/// The debrief of the battle that has just ended. Its chances fill in on another thread.
#[derive(Resource)]
pub(super) struct Hindsight {
    debrief: Debrief,
    work: Option<Task<(Study<Battle>, bool)>>,
}

impl Hindsight {
    /// None until the chances have filled in.
    pub fn finished(&self) -> Option<&Debrief> {
        self.work.is_none().then_some(&self.debrief)
    }
}

fn advance(mut study: Study<Battle>) -> Task<(Study<Battle>, bool)> {
    AsyncComputeTaskPool::get().spawn(async move {
        let more = study.advance();
        (study, more)
    })
}

fn forget(mut commands: Commands) {
    commands.remove_resource::<Hindsight>();
}

fn conclude(
    (journal, playback, mode): (Res<Journal>, Res<Playback>, Res<Mode>),
    (hindsight, mut overlay): (Option<Res<Hindsight>>, ResMut<Overlay>),
    mut cues: MessageWriter<Cue>,
    mut commands: Commands,
) {
    let over = journal.outcome().is_some() && playback.is_at_rest(journal.events().len());
    if hindsight.is_none() && (*overlay == Overlay::Result || (over && *mode == Mode::Play)) {
        let won = |side| journal.outcome().is_some_and(|outcome| outcome.winners.contains(side));
        let lost = !journal.people().is_empty() && !journal.people().iter().any(won);
        cues.write(Cue::Sound {
            sound: if lost { Sound::Defeat } else { Sound::Victory },
            at: None,
            delay: 0.0,
        });
        let study = Study::new(&journal.0);
        commands
            .insert_resource(Hindsight { debrief: study.debrief(), work: Some(advance(study)) });
        *overlay = Overlay::Result;
    }
}

fn study(mut hindsight: ResMut<Hindsight>, mut awake: ResMut<Awake>) {
    let Some(work) = &mut hindsight.work else { return };
    awake.stay();
    if let Some((study, more)) = check_ready(work) {
        *hindsight = Hindsight { debrief: study.debrief(), work: more.then(|| advance(study)) };
    }
}

fn draw(
    mut egui: EguiContexts,
    (journal, hindsight): (Res<Journal>, Res<Hindsight>),
    mut writer: MessageWriter<Request>,
) -> Result {
    let mut requests = Vec::new();
    dialog(egui.ctx_mut()?, "result", |ui| {
        ui.set_width(1080.0);
        verdict(ui, &journal);
        ui.separator();
        let watched =
            ui.allocate_ui(vec2(1080.0, 440.0), |ui| debrief::show(ui, &hindsight.debrief)).inner;
        requests.extend(
            watched
                .into_iter()
                .flat_map(|event| [Request::Replay(Viewer::Referee), Request::Seek(event)]),
        );
        ui.separator();
        ui.horizontal(|ui| buttons(ui, &mut requests));
    });
    writer.write_batch(requests);
    Ok(())
}

fn verdict(ui: &mut Ui, journal: &Journal) {
    let Some(outcome) = journal.outcome() else { return };
    let mut people = journal.people().iter().map(|side| outcome.winners.contains(side));
    let names: Vec<_> = outcome.winners.iter().map(|side| side_title(journal, side)).collect();
    let title = match people.clone().next() {
        _ if names.is_empty() => "A draw".to_owned(),
        Some(true) if people.clone().all(|won| won) => "Victory".to_owned(),
        Some(false) if people.all(|won| !won) => "Defeat".to_owned(),
        _ => format!("Victory for {}", names.join(" and ")),
    };
    ui.horizontal(|ui| {
        outcome.winners.iter().for_each(|side| pictures::inline_crest(ui, side, 52.0));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(text(title, serif(34.0), GOLD));
            let ends =
                |event: &&Event| matches!(event, Event::ArmyLeft { .. } | Event::Ended { .. });
            let mut how: Vec<_> = journal.events().iter().rev().filter(ends).take(2).collect();
            how.reverse();
            let how = how.into_iter().filter_map(|event| journal.start().tell(event));
            let how: String = how.map(|line| format!(" {line}")).collect();
            ui.label(format!("{}, round {}.{how}", journal.content().name, outcome.rounds));
        });
    });
}

fn buttons(ui: &mut Ui, requests: &mut Vec<Request>) {
    requests.extend(
        main_button(ui, "Rematch", "", vec2(170.0, 42.0))
            .clicked()
            .then_some(Request::Rematch { swap: false }),
    );
    for (label, help, asked) in [
        (
            "Swap sides",
            "A rematch, with each player moved along one seat.",
            vec![Request::Rematch { swap: true }],
        ),
        (
            "Watch the replay",
            "From the start, with every secret shown.",
            vec![Request::Replay(Viewer::Referee), Request::Seek(0)],
        ),
        ("Export debrief", "Writes this page as Markdown.", vec![Request::Export(Export::Debrief)]),
        (
            "Export survivors",
            "Writes a scenario of your own with the units that are left.",
            vec![Request::Export(Export::Survivors)],
        ),
        ("See the field", "Puts this page away.", vec![Request::Show(Overlay::None)]),
        ("Title screen", "Leaves this battle.", vec![Request::Go(Screen::Title)]),
    ] {
        if wide_button(ui, label, vec2(145.0, 42.0)).on_hover_text(help).clicked() {
            requests.extend(asked);
        }
    }
}
