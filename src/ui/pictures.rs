//! Crests and portraits for the panels, drawn when first shown.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, ColorImage, Id, Rect, TextureHandle, TextureOptions, pos2};
use fyrd_scenery::{Art, Picture, Prop};
use fyrd_tabletop::SideId;
use fyrd_tabletop::look::Look;

pub fn install(context: &egui::Context, art: Arc<Art>) {
    context.data_mut(|data| data.insert_temp(Id::NULL, art));
}

pub fn crest(painter: &egui::Painter, side: SideId, within: Rect) {
    paint(painter, Id::new(("crest", side)), within, |art| art.prop(Prop::Shield(side.index())));
}

pub fn portrait(painter: &egui::Painter, look: Look, side: SideId, within: Rect) {
    paint(painter, Id::new((look, side)), within, |art| art.portrait(look, side.index()));
}

pub fn die(painter: &egui::Painter, within: Rect) {
    paint(painter, Id::new("die"), within, |art| art.prop(Prop::Die));
}

/// A crest in a row of widgets.
pub fn inline_crest(ui: &mut egui::Ui, side: SideId, height: f32) {
    let (_, rect) = ui.allocate_space(egui::vec2(height * 0.85, height));
    crest(ui.painter(), side, rect);
}

fn paint(painter: &egui::Painter, id: Id, within: Rect, draw: impl FnOnce(&Art) -> Picture) {
    let context = painter.ctx();
    let Some(art) = context.data(|data| data.get_temp::<Arc<Art>>(Id::NULL)) else { return };
    let texture = context.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let Picture { width, height, rgba, .. } = draw(&art);
        let image = ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &rgba);
        let texture = context.load_texture("picture", image, TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let size = texture.size_vec2() * (within.size() / texture.size_vec2()).min_elem();
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    painter.image(
        texture.id(),
        Rect::from_center_size(within.center(), size),
        whole,
        Color32::WHITE,
    );
}
