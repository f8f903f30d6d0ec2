//! The picture's frame, and coarse grids of values over it.

use glam::{Vec2, vec2};
use rayon::prelude::*;

/// Pixels between the nodes of a grid.
pub const STEP: usize = 5;
/// A distance farther than any that matters.
pub const FAR: f32 = 2000.0;

#[derive(Clone, Copy)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    /// The pixel of the world's origin.
    pub origin: Vec2,
}

impl Frame {
    pub fn around((min, max): (Vec2, Vec2), margin: Vec2) -> Frame {
        let (min, max) = ((min - margin).floor(), (max + margin).ceil());
        let size = (max - min).as_usizevec2();
        Frame { width: size.x, height: size.y, origin: vec2(-min.x, max.y) }
    }

    pub fn pixel(&self, point: Vec2) -> Vec2 {
        self.origin + vec2(point.x, -point.y)
    }

    pub fn world(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) * vec2(1.0, -1.0)
    }

    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }
}

pub struct Grid<T = f32> {
    frame: Frame,
    pub columns: usize,
    pub nodes: Vec<T>,
}

impl<T: Send> Grid<T> {
    /// Computes each node from its index and its place in the world.
    pub fn new(frame: Frame, value: impl Fn(usize, Vec2) -> T + Sync) -> Self {
        let (columns, rows) = (frame.width / STEP + 2, frame.height / STEP + 2);
        let node = |i| {
            value(i, frame.world(vec2((i % columns * STEP) as f32, (i / columns * STEP) as f32)))
        };
        let nodes = (0..columns * rows).into_par_iter().with_min_len(4096).map(node).collect();
        Grid { frame, columns, nodes }
    }
}

impl Grid<bool> {
    /// Sets the nodes within a box of the world that pass a test.
    pub fn mark(&mut self, (min, max): (Vec2, Vec2), test: impl Fn(Vec2) -> bool) {
        let node = |at| self.frame.pixel(at).min(self.frame.size()).as_usizevec2() / STEP;
        let (first, last) = (node(vec2(min.x, max.y)), node(vec2(max.x, min.y)) + 1);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let at = self.frame.world(vec2(x as f32, y as f32) * STEP as f32);
                let node = &mut self.nodes[y * self.columns + x];
                *node = *node || test(at);
            }
        }
    }
}

impl Grid {
    /// The distance of each node from the edge of a region, positive inside it, with corners
    /// rounded.
    pub fn depth_in(frame: Frame, inside: impl Fn(usize, Vec2) -> bool + Sync) -> Grid {
        let mut grid = Grid::new(frame, |i, at| if inside(i, at) { FAR } else { -FAR });
        let (columns, step) = (grid.columns, STEP as f32);
        let diagonal = step * std::f32::consts::SQRT_2;
        // A chamfer transform: one sweep down the grid, and one over the grid turned round.
        for _ in 0..2 {
            for i in columns + 1..grid.nodes.len() {
                let own = grid.nodes[i];
                let via = |back: usize, length: f32| {
                    let other = grid.nodes[i - back] * own.signum();
                    if other < 0.0 { length / 2.0 } else { other + length }
                };
                let nearest = [
                    via(columns, step),
                    via(columns + 1, diagonal),
                    via(columns - 1, diagonal),
                    via(1, step),
                ];
                // The first and last columns have no neighbour on one side.
                let usable = match i % columns {
                    column if column == 0 || column == columns - 1 => &nearest[..1],
                    _ => &nearest[..],
                };
                grid.nodes[i] =
                    usable.iter().fold(own.abs(), |a, &b| if b < a { b } else { a }).copysign(own);
            }
            grid.nodes.reverse();
        }
        grid.blurred(&[1, 2])
    }

    /// Averages each node with those each of `reaches` away, across and down.
    pub fn blurred(mut self, reaches: &[usize]) -> Grid {
        for stride in reaches.iter().flat_map(|&reach| [reach, reach * self.columns]) {
            let sharp = self.nodes.clone();
            let taps = sharp.iter().zip(&sharp[stride..]).zip(&sharp[2 * stride..]);
            for (out, ((a, b), c)) in self.nodes[stride..].iter_mut().zip(taps) {
                *out = (a + b + c) / 3.0;
            }
        }
        self
    }

    pub fn at(&self, point: Vec2) -> f32 {
        self.at_pixel(self.frame.pixel(point))
    }

    pub fn at_pixel(&self, pixel: Vec2) -> f32 {
        let place = pixel.clamp(Vec2::ZERO, self.frame.size()) / STEP as f32;
        let node = place.as_uvec2();
        let (i, t) = (node.y as usize * self.columns + node.x as usize, place - node.as_vec2());
        let along = |i: usize| self.nodes[i] + (self.nodes[i + 1] - self.nodes[i]) * t.x;
        along(i) + (along(i + self.columns) - along(i)) * t.y
    }
}
