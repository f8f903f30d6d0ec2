//! Gathers parts and limbs into one SVG document, dyes it and rasterises it.

use glam::{Affine2, Vec2};
use resvg::{tiny_skia, usvg};

use super::{Art, dye, part::Part};
use crate::color::{INK, rgb, to_hex};

/// Marks the colour after it as one to fill with a gradient.
const LIT: &str = "url(#lit) ";

/// A drawing in the sheets' units: y points down and the feet are at the origin.
pub struct Drawing<'a> {
    art: &'a Art,
    elements: String,
}

/// A rasterised drawing, premultiplied.
pub struct Raster {
    pub pixmap: tiny_skia::Pixmap,
    pub origin: Vec2,
}

/// Places a part at a point, turned clockwise.
pub fn turned(at: Vec2, degrees: f32) -> Affine2 {
    Affine2::from_angle_translation(degrees.to_radians(), at)
}

pub fn scaled(factor: f32) -> Affine2 {
    Affine2::from_scale(Vec2::splat(factor))
}

/// Applies a transform about a pivot.
pub fn about(pivot: Vec2, transform: Affine2) -> Affine2 {
    turned(pivot, 0.0) * transform * turned(-pivot, 0.0)
}

impl<'a> Drawing<'a> {
    pub fn new(art: &'a Art) -> Self {
        Drawing { art, elements: String::with_capacity(8192) }
    }

    pub fn group(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self)) {
        let [a, b, c, d, e, f] = transform.to_cols_array();
        self.elements += &format!(r#"<g transform="matrix({a} {b} {c} {d} {e} {f})">"#);
        draw(self);
        self.elements += "</g>";
    }

    pub fn part(&mut self, part: Part) {
        self.elements += &self.art.parts[part as usize];
    }

    pub fn place(&mut self, part: Part, transform: Affine2) {
        self.group(transform, |drawing| drawing.part(part));
    }

    /// Draws only within the shape of a part. A drawing may do this once.
    pub fn clipped(&mut self, shape: Part, draw: impl FnOnce(&mut Self)) {
        self.elements += r#"<clipPath id="clip">"#;
        self.part(shape);
        self.elements += r#"</clipPath><g clip-path="url(#clip)">"#;
        draw(self);
        self.elements += "</g>";
    }

    /// An inked stroke through the joints.
    pub fn limb(&mut self, joints: &[Vec2], color: u32, width: f32) {
        let points: String = joints.iter().map(|p| format!("{},{} ", p.x, p.y)).collect();
        for (color, width) in [(INK, width + 1.3), (color, width)] {
            self.elements += &format!(
                r##"<polyline points="{points}" fill="none" stroke="#{color:06x}" stroke-width="{width}"/>"##
            );
        }
    }

    /// An inked disc, such as a hand or a hoof.
    pub fn knob(&mut self, Vec2 { x, y }: Vec2, color: u32, radius: f32) {
        self.elements += &format!(
            r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{color:06x}" stroke="#{INK:06x}" stroke-width=".6"/>"##
        );
    }

    /// Rasterises at `zoom` pixels per unit, with every colour passed through `dye`.
    pub fn rasterise(&self, zoom: f32, dye: impl Fn(u32) -> u32) -> Raster {
        let tree =
            usvg::Tree::from_str(&self.document(dye), &Default::default(), &Default::default())
                .expect("`Art::new` has parsed every part");
        let bounds = tree.root().abs_stroke_bounding_box();
        let [left, top, right, bottom] =
            bounds.map_or([0.0; 4], |b| [b.left(), b.top(), b.right(), b.bottom()]);
        let origin = (Vec2::new(-left, -top) * zoom).ceil();
        let size = (Vec2::new(right, bottom) * zoom).ceil() + origin;
        let size = size.max(Vec2::ONE).as_uvec2();
        let mut pixmap = tiny_skia::Pixmap::new(size.x, size.y).expect("the size is not zero");
        let transform = tiny_skia::Transform::from_row(zoom, 0.0, 0.0, zoom, origin.x, origin.y);
        resvg::render(&tree, transform, &mut pixmap.as_mut());
        Raster { pixmap, origin }
    }

    fn document(&self, dye: impl Fn(u32) -> u32) -> String {
        let mut svg = String::from(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" stroke-linejoin="round" stroke-linecap="round">"#,
        );
        let mut gradients = Vec::new();
        let mut copied = 0;
        for (at, _) in self.elements.match_indices('#') {
            let digits = self.elements.get(at + 1..at + 7);
            let Some(key) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
                continue;
            };
            let (before, color) = (&self.elements[copied..at], dye(key));
            if let Some(before) = before.strip_suffix(LIT) {
                svg += &format!("{before}url(#g{color:06x})");
                gradients.push(color);
            } else {
                svg += &format!("{before}#{color:06x}");
            }
            copied = at + 7;
        }
        svg += &self.elements[copied..];
        gradients.sort_unstable();
        gradients.dedup();
        for color in gradients {
            let light = to_hex(dye::sunlit(rgb(color)));
            let dark = to_hex(dye::shaded(rgb(color), 0.3));
            svg += &format!(
                r##"<linearGradient id="g{color:06x}" x1=".15" y1="0" x2=".85" y2="1"><stop stop-color="#{light:06x}"/><stop offset=".45" stop-color="#{color:06x}"/><stop offset="1" stop-color="#{dark:06x}"/></linearGradient>"##
            );
        }
        svg + "</svg>"
    }
}
