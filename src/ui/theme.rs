//! Colours, type and frames.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, vec2,
};
use fyrd_scenery::SIDE_COLORS;
use fyrd_tabletop::SideId;

pub const SLATE: Color32 = Color32::from_rgb(0x1C, 0x23, 0x2C);
pub const DEEP: Color32 = Color32::from_rgb(0x14, 0x19, 0x20);
pub const RAISED: Color32 = Color32::from_rgb(0x2A, 0x34, 0x40);
pub const HOVER: Color32 = Color32::from_rgb(0x38, 0x46, 0x56);
pub const EDGE: Color32 = Color32::from_rgb(0x4A, 0x57, 0x67);
pub const PARCHMENT: Color32 = Color32::from_rgb(0xEF, 0xE2, 0xC0);
pub const VELLUM: Color32 = Color32::from_rgb(0xE0, 0xD0, 0xA6);
pub const GOLD: Color32 = Color32::from_rgb(0xE2, 0xB6, 0x53);
/// The fill of whatever is chosen.
pub const OLD_GOLD: Color32 = Color32::from_rgb(0x54, 0x43, 0x20);
pub const TEXT: Color32 = Color32::from_rgb(0xEF, 0xE6, 0xD0);
pub const MUTED: Color32 = Color32::from_rgb(0xA3, 0xAD, 0xB8);
pub const DIM: Color32 = Color32::from_rgb(0x6C, 0x78, 0x86);
pub const INK: Color32 = Color32::from_rgb(0x22, 0x18, 0x12);
pub const FADED_INK: Color32 = Color32::from_rgb(0x66, 0x55, 0x3E);
pub const ROYAL: Color32 = Color32::from_rgb(0x27, 0x52, 0x9E);
pub const FIT: Color32 = Color32::from_rgb(0x86, 0xC4, 0x6A);
pub const PENDING: Color32 = Color32::from_rgb(0xD8, 0x44, 0x2E);
pub const WOUNDED: Color32 = Color32::from_rgb(0xE9, 0xB4, 0x4C);
/// For and against, on parchment.
pub const GOOD: Color32 = Color32::from_rgb(0x25, 0x6B, 0x25);
pub const BAD: Color32 = Color32::from_rgb(0xA8, 0x2A, 0x18);
/// A warning, on slate.
pub const ALARM: Color32 = Color32::from_rgb(0xFF, 0x8F, 0x78);

pub fn side_color(side: SideId) -> Color32 {
    let [red, green, blue] = SIDE_COLORS[side.index()];
    Color32::from_rgb(red, green, blue)
}

/// A side's colour, light enough to read on slate.
pub fn side_text(side: SideId) -> Color32 {
    side_color(side).lerp_to_gamma(Color32::WHITE, 0.45)
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

const SHADOW: Shadow =
    Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };

/// A slate card that floats over the field.
pub fn card() -> Frame {
    let frame = Frame::new().fill(SLATE).stroke(Stroke::new(1.5, GOLD.gamma_multiply(0.8)));
    frame.corner_radius(6).inner_margin(14).shadow(SHADOW)
}

/// Use it with [`write_in_ink`].
pub fn scroll() -> Frame {
    card().fill(PARCHMENT).stroke(Stroke::new(1.5, INK)).inner_margin(Margin::symmetric(12, 9))
}

pub fn write_in_ink(ui: &mut egui::Ui) {
    ui.visuals_mut().override_text_color = Some(INK);
    ui.visuals_mut().widgets.noninteractive.bg_stroke = Stroke::new(1.0, GOLD);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
}

pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Heading, serif(23.0)),
            (TextStyle::Body, sans(13.5)),
            (TextStyle::Button, sans(13.5)),
            (TextStyle::Small, sans(12.0)),
        ]);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.tooltip_width = 340.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        // Delays and blinking would keep the game from sleeping.
        style.interaction.tooltip_delay = 0.0;
        style.interaction.show_tooltips_only_when_still = false;
        style.animation_time = 0.0;
        dress(&mut style.visuals);
    });
}

fn dress(visuals: &mut egui::Visuals) {
    visuals.text_cursor.blink = false;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (SLATE, SLATE, DEEP);
    visuals.faint_bg_color = Color32::from_white_alpha(3);
    visuals.weak_text_color = Some(MUTED);
    (visuals.window_stroke, visuals.popup_shadow) = (Stroke::new(1.0, EDGE), SHADOW);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (OLD_GOLD, Stroke::new(1.0, GOLD));
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, SLATE, RAISED),
        (&mut widgets.inactive, RAISED, EDGE),
        (&mut widgets.hovered, HOVER, GOLD),
        (&mut widgets.active, OLD_GOLD, GOLD),
        (&mut widgets.open, HOVER, EDGE),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.expansion) = (fill, fill, 0.0);
        (state.bg_stroke, state.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.5, TEXT));
        state.corner_radius = CornerRadius::same(4);
    }
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let serif = include_bytes!(concat!(env!("OUT_DIR"), "/serif.otf"));
    for (name, bytes) in [
        ("sans", notosans::REGULAR_TTF),
        ("bold", notosans::BOLD_TTF),
        ("serif", serif),
        ("icons", egui_phosphor::Variant::Regular.font_bytes()),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let named = |name: &'static str| (FontFamily::Name(name.into()), name);
    for (family, face) in [(FontFamily::Proportional, "sans"), named("bold"), named("serif")] {
        let own = [face, "icons"].map(String::from);
        fonts.families.insert(family, own.into_iter().chain(fallbacks.clone()).collect());
    }
    fonts
}
