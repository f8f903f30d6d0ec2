//! The finished image that the game uploads as a texture.

use glam::Vec2;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Straight alpha, sRGB, top row first. Clear pixels carry the colour of the edge beside them,
    /// so linear filtering shows no fringe.
    pub rgba: Vec<u8>,
    /// The feet, in pixels from the top left.
    pub origin: Vec2,
    /// Pixels per world unit.
    pub density: f32,
}

impl Picture {
    /// Blends this picture, pixel for pixel, onto opaque RGBA rows that are `width` pixels wide,
    /// with its origin at the pixel `at`.
    pub fn stamp(&self, canvas: &mut [u8], width: usize, at: Vec2) {
        let corner = (at - self.origin + 0.5).floor().as_ivec2();
        let (own_width, height) = (self.width as i32, (canvas.len() / 4 / width) as i32);
        let (left, right) = (corner.x.max(0), (corner.x + own_width).min(width as i32));
        if left >= right {
            return;
        }
        let run = (right - left) as usize;
        let (source, target) = (self.rgba.as_chunks::<4>().0, canvas.as_chunks_mut::<4>().0);
        for y in corner.y.max(0)..(corner.y + self.height as i32).min(height) {
            let from = &source[((y - corner.y) * own_width + left - corner.x) as usize..][..run];
            let onto = &mut target[y as usize * width + left as usize..][..run];
            for (over, under) in from.iter().zip(onto) {
                match u16::from(over[3]) {
                    0 => {}
                    255 => *under = *over,
                    alpha => {
                        for c in 0..3 {
                            let sum =
                                u16::from(over[c]) * alpha + u16::from(under[c]) * (255 - alpha);
                            under[c] = (sum / 255) as u8;
                        }
                    }
                }
            }
        }
    }
}
