//! Compares two pictures. Alpha is left out, since a screen does not show it.

use batchlab_assets::Image;
use batchlab_base::geometry::Rgba;

#[derive(Clone, Copy, Debug, Default)]
pub struct Difference {
    /// How many pixels differ by more than the tolerance.
    pub pixels: usize,
    /// The greatest difference in one channel of one pixel, of 255.
    pub largest: u8,
}

impl Difference {
    pub const MARK: Rgba = [255, 0, 255, 255];

    /// `None` if their sizes differ.
    pub fn between(expected: &Image, found: &Image, tolerance: u8) -> Option<Self> {
        let gaps = expected.pixels.iter().zip(&found.pixels).map(|(old, new)| gap(*old, *new));
        let add = |Self { pixels, largest }, gap: u8| Self {
            pixels: pixels + usize::from(gap > tolerance),
            largest: largest.max(gap),
        };
        (expected.size == found.size).then(|| gaps.fold(Self::default(), add))
    }

    /// The second picture in dim grey, with the pixels that differ by more than the tolerance in [`Self::MARK`].
    pub fn marked(expected: &Image, found: &Image, tolerance: u8) -> Image {
        if expected.size != found.size {
            return Image::filled(found.size, Self::MARK, found.premultiplied);
        }
        let mut image = found.clone();
        for (old, new) in expected.pixels.iter().zip(&mut image.pixels) {
            let grey = new[0] / 8 + new[1] / 8 + new[2] / 8;
            *new = if gap(*old, *new) > tolerance { Self::MARK } else { [grey, grey, grey, 255] };
        }
        image
    }

    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self { pixels: self.pixels.max(other.pixels), largest: self.largest.max(other.largest) }
    }
}

fn gap(old: Rgba, new: Rgba) -> u8 {
    old[0].abs_diff(new[0]).max(old[1].abs_diff(new[1])).max(old[2].abs_diff(new[2]))
}
