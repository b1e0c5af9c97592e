//! Compares two pictures.

use crate::assets::Image;
use crate::geometry::Rgba;

pub struct Difference {
    /// How many pixels differ by more than the tolerance.
    pub pixels: usize,
    /// The greatest difference in one channel of one pixel.
    pub largest: u8,
    /// The second picture in dim grey, with those pixels in [`Self::MARK`].
    pub image: Image,
}

impl Difference {
    pub const MARK: Rgba = [255, 0, 255, 255];

    /// `None` if their sizes differ. Alpha is not compared, since a screen does not show it.
    pub fn between(expected: &Image, found: &Image, tolerance: u8) -> Option<Self> {
        (expected.size == found.size).then_some(())?;
        let mut difference = Self { pixels: 0, largest: 0, image: found.clone() };
        for (old, new) in expected.pixels.iter().zip(&mut difference.image.pixels) {
            let gap = old[0].abs_diff(new[0]).max(old[1].abs_diff(new[1])).max(old[2].abs_diff(new[2]));
            let grey = new[0] / 8 + new[1] / 8 + new[2] / 8;
            difference.largest = difference.largest.max(gap);
            difference.pixels += usize::from(gap > tolerance);
            *new = if gap > tolerance { Self::MARK } else { [grey, grey, grey, 255] };
        }
        Some(difference)
    }
}
