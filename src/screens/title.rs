//! The title screen, and the battle that goes on behind it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use fyrd_tabletop::Seat;

use super::requests::open;
use super::saves::Shelf;
use super::{Launch, Opening, Panels, Request, Screen, fresh_seed, next_on};
use crate::catalog::{Catalog, FIRST_SCENARIO};
use crate::input::{Control, Controls};
use crate::stage::Lens;
use crate::table::Mode;
use crate::ui::theme::*;
use crate::ui::widgets::{main_button, text, wide_button};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), raise_backdrop);
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(Panels::Screen).run_if(in_state(Screen::Title)),
    );
}

const PANEL_WIDTH: f32 = 380.0;

fn raise_backdrop(world: &mut World) -> Result {
    if let Some(launch) = world.resource_mut::<Opening>().0.take() {
        open(world, launch);
    } else if *world.resource::<Mode>() != Mode::Backdrop {
        let launch = next_on(world.resource::<Catalog>(), Mode::Backdrop, None, fresh_seed())?;
        open(world, launch);
    }
    Ok(())
}

/// Lays a slate panel down the left of the window, and leaves the rest to the backdrop.
pub(super) fn side_panel(
    context: &egui::Context,
    lens: &mut Lens,
    width: f32,
    add: impl FnOnce(&mut egui::Ui),
) {
    let mut root = crate::ui::root(context);
    let frame = egui::Frame::new().fill(SLATE).inner_margin(egui::Margin::symmetric(32, 22));
    let panel =
        egui::Panel::left("side").exact_size(width).resizable(false).show_separator_line(false);
    let rect = panel.frame(frame).show(&mut root, add).response.rect;
    root.painter().vline(rect.right() - 1.0, rect.y_range(), (2.0, GOLD));
    crate::ui::leave_to_field(&root, lens);
}

fn draw(
    mut egui: EguiContexts,
    (catalog, shelf, controls, mut lens): (Res<Catalog>, Res<Shelf>, Controls, ResMut<Lens>),
    mut requests: MessageWriter<Request>,
) -> Result {
    let mut quick = controls.just_pressed(&Control::Confirm);
    let mut watch = false;
    side_panel(egui.ctx_mut()?, &mut lens, PANEL_WIDTH, |ui| {
        let size = vec2(ui.available_width(), 42.0);
        let credit = "Mass Combat follows the army rules of Jaywaii.";
        ui.painter().text(
            ui.max_rect().center_bottom(),
            Align2::CENTER_BOTTOM,
            credit,
            sans(12.0),
            DIM,
        );
        ui.add_space((ui.available_height() - 600.0).max(0.0) * 0.4);
        ui.vertical_centered(|ui| {
            ui.label(text("Fyrd", serif(104.0), GOLD));
            ui.label(text("Mass battles by the tabletop rules", serif(18.0), TEXT));
            ui.add_space(30.0);
            ui.spacing_mut().item_spacing.y = 9.0;
            quick |= main_button(ui, "Quick Battle", "Space", vec2(size.x, 54.0)).clicked();
            ui.label(text("Ten minutes against the computer. No rules needed.", sans(12.5), MUTED));
            ui.add_space(8.0);
            if let Some((path, header)) = shelf.unfinished() {
                let about = format!("{}, round {}", header.name, header.round.max(1));
                if wide_button(ui, "Continue", size).on_hover_text(about).clicked() {
                    requests.write(Request::Load { path: path.clone(), replay: false });
                }
            }
            watch = wide_button(ui, "Watch battles", size).clicked();
            for (label, request) in [
                ("New battle", Request::Go(Screen::Setup)),
                ("Saved battles", Request::Go(Screen::Saves)),
                ("Quit", Request::Quit),
            ] {
                requests.write_batch(wide_button(ui, label, size).clicked().then_some(request));
            }
        });
    });
    if watch {
        requests.write(Request::Open(Box::new(next_on(
            &catalog,
            Mode::Programme,
            None,
            fresh_seed(),
        )?)));
    } else if quick {
        let launch = Launch::new(
            catalog.resolve(FIRST_SCENARIO, 0)?,
            [Seat::Human, Seat::Recruit],
            fresh_seed(),
        );
        requests.write(Request::Open(Box::new(launch)));
    }
    Ok(())
}
