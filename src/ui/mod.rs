//! The theme and the widgets that every screen shares. Widgets are plain functions of egui and
//! data, so that they can be tested without Bevy.

pub mod debrief;
pub mod log;
pub mod odds;
pub mod pictures;
pub mod theme;
pub mod widgets;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPreUpdateSet, egui};

use crate::assets::Studio;
use crate::stage::Lens;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    let systems =
        (install_theme.run_if(run_once), lend_art.run_if(resource_added::<Studio>), fit_to_window);
    let early = systems.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, early);
}

fn install_theme(mut egui: EguiContexts) -> Result {
    theme::install(egui.ctx_mut()?);
    Ok(())
}

fn lend_art(mut egui: EguiContexts, studio: Res<Studio>) -> Result {
    pictures::install(egui.ctx_mut()?, studio.0.clone());
    Ok(())
}

/// Panels keep their size from 1280x720 to 1600x900, and scale with the window outside that.
fn fit_to_window(mut egui: EguiContexts, camera: Single<&Camera>) -> Result {
    let Some(window) = camera.logical_target_size() else { return Ok(()) };
    let fit = |size: Vec2| (window / size).min_element();
    let zoom = fit(Vec2::new(1280.0, 720.0)).clamp(0.25, 1.0).max(fit(Vec2::new(1600.0, 900.0)));
    let context = egui.ctx_mut()?;
    context.set_zoom_factor(zoom);
    // Space and Enter belong to the screen's main button, not to whichever was last tabbed to.
    if !context.text_edit_focused() {
        context.memory_mut(|memory| {
            memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
        });
    }
    Ok(())
}

/// The whole window, for a screen to lay its panels out in.
pub fn root(context: &egui::Context) -> egui::Ui {
    let layer = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    egui::Ui::new(context.clone(), "root".into(), layer.max_rect(context.viewport_rect()))
}

/// Gives the field whatever the panels have left of `root`.
pub fn leave_to_field(root: &egui::Ui, lens: &mut Lens) {
    let (free, screen) = (root.available_rect_before_wrap(), root.ctx().viewport_rect().size());
    lens.screen = Vec2::new(screen.x, screen.y).max(Vec2::ONE);
    let min = Vec2::new(free.min.x, free.min.y);
    lens.viewport = Rect { min, max: Vec2::new(free.max.x, free.max.y).max(min + 1.0) };
}

/// Where a point of the world is on the screen.
pub fn project(lens: &Lens, world: Vec2) -> egui::Pos2 {
    lens.to_screen(world).to_array().into()
}

pub fn color32(color: Color) -> egui::Color32 {
    let [red, green, blue, alpha] = color.to_srgba().to_u8_array();
    egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
