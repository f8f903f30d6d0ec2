//! A GIF that stores only what changes from one frame to the next.

use std::time::Duration;

use bevy::math::UVec2;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

/// The palette's last entry: this pixel stays as it was.
const UNCHANGED: u8 = 255;
/// Colours whose channels are all this close count as the same. Runs of one colour pack well.
const TOLERANCE: u8 = 9;

pub struct Clip {
    encoder: Encoder<Vec<u8>>,
    size: (u16, u16),
    /// What each pixel was when it was last written.
    written: Vec<[u8; 4]>,
    palette: Option<Palette>,
}

struct Palette {
    colors: NeuQuant,
    /// The nearest entry to each colour of six bits a channel, once looked up.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    fn of(rgba: &[u8]) -> Palette {
        Palette {
            colors: NeuQuant::new(3, usize::from(UNCHANGED), rgba),
            nearest: vec![None; 1 << 18],
        }
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        let key = pixel[..3].iter().fold(0, |key, &channel| key << 6 | usize::from(channel >> 2));
        *self.nearest[key].get_or_insert_with(|| self.colors.index_of(&pixel) as u8)
    }
}

impl Clip {
    pub fn new(size: UVec2) -> anyhow::Result<Clip> {
        let size = (size.x.try_into()?, size.y.try_into()?);
        let mut encoder = Encoder::new(Vec::new(), size.0, size.1, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Clip { encoder, size, written: Vec::new(), palette: None })
    }

    pub fn add(&mut self, rgba: &[u8], lasts: Duration) -> anyhow::Result<()> {
        let pixels = rgba.as_chunks::<4>().0;
        let differs =
            |new: &[u8; 4], old: &[u8; 4]| (0..3).any(|c| new[c].abs_diff(old[c]) > TOLERANCE);
        let kept = pixels.iter().zip(&self.written).filter(|(new, old)| !differs(new, old)).count();
        // A cut, or a change of light, gets a palette of its own.
        let whole = kept < pixels.len() / 2;
        if whole {
            (self.palette, self.written) = (None, pixels.to_vec());
        }
        let palette = self.palette.get_or_insert_with(|| Palette::of(rgba));
        let mut run: Option<([u8; 4], u8)> = None;
        let index = |(&new, old): (&[u8; 4], &mut [u8; 4])| {
            if !whole && !differs(&new, old) {
                return UNCHANGED;
            }
            *old = new;
            run.take_if(|(first, _)| differs(&new, first));
            run.get_or_insert_with(|| (new, palette.index(new))).1
        };
        let indexes: Vec<_> = pixels.iter().zip(&mut self.written).map(index).collect();
        let colors = palette.colors.color_map_rgb().into_iter().chain([0; 3]).collect::<Vec<_>>();
        let mut frame =
            Frame::from_palette_pixels(self.size.0, self.size.1, indexes, colors, Some(UNCHANGED));
        (frame.delay, frame.dispose) = ((lasts.as_millis() / 10) as u16, DisposalMethod::Keep);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_stores_only_the_pixels_that_changed() {
        let (green, red) = ([40, 160, 60, 255], [200, 30, 30, 255]);
        let first: Vec<_> = (0..64 * 64).map(|at| if at < 64 * 32 { green } else { red }).collect();
        let mut second = first.clone();
        second[5] = red;
        let mut clip = Clip::new(UVec2::splat(64)).unwrap();
        for frame in [&first, &second] {
            clip.add(frame.as_flattened(), Duration::from_millis(100)).unwrap();
        }
        let gif = clip.finish().unwrap();
        let frames: Vec<_> =
            gif::Decoder::new(&gif[..]).unwrap().into_iter().map(Result::unwrap).collect();
        let written =
            |frame: &Frame| frame.buffer.iter().filter(|&&index| index != UNCHANGED).count();
        assert_eq!(frames.iter().map(written).collect::<Vec<_>>(), [64 * 64, 1]);
        assert_eq!(frames[1].buffer[5], frames[0].buffer[64 * 64 - 1]);
    }
}
