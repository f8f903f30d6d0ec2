//! The list of saved battles.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{self, ColorImage, TextureHandle, Ui, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_phosphor::regular as icon;
use fyrd_tabletop::record::{self, Header, Listing};

use super::title::side_panel;
use super::{Notice, Panels, Request, Screen, player_name};
use crate::saves::Home;
use crate::stage::Lens;
use crate::ui::theme::*;
use crate::ui::widgets::{icon_button, text, wide_button};

pub fn plugin(app: &mut App) {
    app.init_resource::<Shelf>();
    app.add_systems(OnEnter(Screen::Title), read_shelf)
        .add_systems(OnEnter(Screen::Saves), read_shelf);
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Panels::Screen).run_if(in_state(Screen::Saves)),
    );
}

const ROW: f32 = 108.0;

#[derive(Resource, Default)]
pub(super) struct Shelf {
    /// Newest first, each with its picture once that has been on screen.
    saves: Vec<(Listing, Option<Option<TextureHandle>>)>,
    /// The save whose Delete has been pressed once.
    doomed: Option<PathBuf>,
}

impl Shelf {
    /// The last battle that was left before its end.
    pub fn unfinished(&self) -> Option<(&PathBuf, &Header)> {
        let mut readable = self
            .saves
            .iter()
            .filter_map(|(save, _)| Some((&save.path, save.header.as_ref().ok()?)));
        readable.find(|(_, header)| header.outcome.is_none())
    }
}

fn read_shelf(mut shelf: ResMut<Shelf>, home: Res<Home>) {
    let saves = home.saves().map(|folder| record::list(&folder)).unwrap_or_default();
    *shelf = Shelf { saves: saves.into_iter().map(|save| (save, None)).collect(), doomed: None };
}

fn draw(
    mut egui: EguiContexts,
    (mut shelf, mut lens, mut notice): (ResMut<Shelf>, ResMut<Lens>, ResMut<Notice>),
    home: Res<Home>,
    mut requests: MessageWriter<Request>,
) -> Result {
    let (Shelf { saves, doomed }, mut deleted) = (&mut *shelf, None);
    side_panel(egui.ctx_mut()?, &mut lens, 860.0, |ui| {
        ui.label(text("Saved battles", serif(32.0), GOLD));
        let place = home
            .saves()
            .map_or(String::new(), |folder| format!(" They are kept in {}.", folder.display()));
        ui.label(text(
            format!("Every battle that you play is saved after each decision.{place}"),
            sans(12.5),
            MUTED,
        ));
        if saves.is_empty() {
            ui.label("There are none yet.");
        }
        let area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - 54.0);
        area.show_rows(ui, ROW, saves.len(), |ui, rows| {
            for (save, picture) in &mut saves[rows] {
                let picture = picture.get_or_insert_with(|| decode(ui.ctx(), save));
                let frame = egui::Frame::new().fill(RAISED).corner_radius(5).inner_margin(6);
                frame.show(ui, |ui| {
                    ui.set_height(ROW - 12.0);
                    ui.horizontal_centered(|ui| {
                        match row(
                            ui,
                            (save, home.is_autosave(&save.path)),
                            picture.as_ref(),
                            doomed,
                        ) {
                            Some(Press::Load { replay }) => {
                                _ = requests
                                    .write(Request::Load { path: save.path.clone(), replay })
                            }
                            Some(Press::Delete) => deleted = Some(save.path.clone()),
                            None => {}
                        }
                    });
                });
            }
        });
        requests.write_batch(
            wide_button(ui, "Back", vec2(120.0, 44.0))
                .clicked()
                .then_some(Request::Go(Screen::Title)),
        );
    });
    if let Some(path) = deleted {
        match std::fs::remove_file(&path) {
            Ok(()) => saves.retain(|(save, _)| save.path != path),
            Err(error) => notice.post(format!("Cannot delete {}: {error}", path.display())),
        }
    }
    Ok(())
}

enum Press {
    Load { replay: bool },
    Delete,
}

fn row(
    ui: &mut Ui,
    (save, automatic): (&Listing, bool),
    picture: Option<&TextureHandle>,
    doomed: &mut Option<PathBuf>,
) -> Option<Press> {
    let (_, frame) = ui.allocate_space(vec2(170.0, ROW - 12.0));
    ui.painter().rect_filled(frame, 3, DEEP);
    picture
        .into_iter()
        .for_each(|picture| egui::Image::new(picture).corner_radius(3).paint_at(ui, frame));
    ui.allocate_ui_with_layout(
        vec2(340.0, ROW - 12.0),
        egui::Layout::top_down(egui::Align::Min),
        |ui| {
            ui.set_width(340.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            match &save.header {
                Ok(header) => summary(ui, header, automatic),
                Err(error) => _ = ui.label(text(error.to_string(), sans(12.5), ALARM)),
            }
        },
    );
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        if doomed.as_ref() == Some(&save.path) {
            doomed.take_if(|_| ui.button("Keep").clicked());
            return ui
                .button(text("Delete for good", bold(13.5), ALARM))
                .clicked()
                .then_some(Press::Delete);
        }
        if icon_button(ui, icon::TRASH, "Delete").clicked() {
            *doomed = Some(save.path.clone());
        }
        let open = if save.header.as_ref().ok()?.outcome.is_some() { "Result" } else { "Continue" };
        let pressed = [("Replay", true), (open, false)]
            .map(|(label, replay)| ui.button(label).clicked().then_some(replay));
        pressed.into_iter().flatten().next().map(|replay| Press::Load { replay })
    })
    .inner
}

fn summary(ui: &mut Ui, header: &Header, automatic: bool) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    ui.label(text(&header.name, serif(20.0), TEXT));
    ui.label(header.players.iter().map(player_name).collect::<Vec<_>>().join(", "));
    let winners = header
        .outcome
        .map(|outcome| outcome.winners.iter().filter_map(|side| header.sides.get(side.index())));
    ui.label(match (winners.map(|names| names.cloned().collect::<Vec<_>>()), header.round) {
        (None, 0) => "At deployment".to_owned(),
        (None, round) => format!("In round {round}"),
        (Some(names), round) if names.is_empty() => format!("Drawn in round {round}"),
        (Some(names), round) => format!("Won by {} in round {round}", names.join(" and ")),
    });
    let kind = if automatic { "Autosave" } else { "Saved copy" };
    ui.label(text(format!("{kind}, {}", age(header.saved())), sans(12.0), MUTED));
}

fn age(saved: SystemTime) -> String {
    match saved.elapsed().unwrap_or_default().as_secs() / 60 {
        ..2 => "just now".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn decode(context: &egui::Context, save: &Listing) -> Option<TextureHandle> {
    let png = save.header.as_ref().ok()?.thumbnail.as_ref()?.png();
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().ok()?;
    let mut rgb = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut rgb).ok()?;
    let size = [frame.width as usize, frame.height as usize];
    let image = (rgb.len() == size[0] * size[1] * 3).then(|| ColorImage::from_rgb(size, &rgb))?;
    Some(context.load_texture("save", image, default()))
}
