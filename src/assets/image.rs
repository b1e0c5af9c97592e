//! Pixels in memory.

use batchlab_base::geometry::{Rgba, UVec2};

/// The widest and tallest image that loads, in pixels.
pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Rows run from the top down.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub size: UVec2,
    pub pixels: Vec<Rgba>,
    pub premultiplied: bool,
}

impl Image {
    pub fn filled(size: UVec2, color: Rgba, premultiplied: bool) -> Self {
        Self { size, pixels: vec![color; size.x as usize * size.y as usize], premultiplied }
    }

    /// Takes alpha from the red of another image, and premultiplies by it.
    pub fn take_alpha_from(&mut self, mask: &Self) -> Result<(), String> {
        if mask.size != self.size {
            return Err(format!(
                "it is {}x{}, and its image {}x{}",
                mask.size.x, mask.size.y, self.size.x, self.size.y
            ));
        }
        self.pixels.iter_mut().zip(&mask.pixels).for_each(|(pixel, mask)| pixel[3] = mask[0]);
        self.pixels.iter_mut().for_each(premultiply);
        self.premultiplied = true;
        Ok(())
    }

    /// How far each pixel is from that of an image of the same size, in the channel that differs most.
    pub fn gaps<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u8> + 'a {
        let gap = |(one, other): (&Rgba, &Rgba)| (0..4).map(|i| one[i].abs_diff(other[i])).fold(0, u8::max);
        self.pixels.iter().zip(&other.pixels).map(gap)
    }

    /// Images of two sizes differ everywhere.
    pub fn pixels_changed(&self, other: &Self) -> usize {
        if self.size != other.size {
            return self.pixels.len().max(other.pixels.len());
        }
        self.gaps(other).filter(|&gap| gap > 0).count()
    }

    pub fn check_size(size: UVec2) -> Result<(), String> {
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            return Err(format!("the image is {}x{}; a side may be 1 to {MAX_IMAGE_SIDE} pixels", size.x, size.y));
        }
        Ok(())
    }
}

/// Rounds as the engine does.
pub(crate) fn premultiply(pixel: &mut Rgba) {
    let factor = u16::from(pixel[3]) + 1;
    pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * factor) >> 8) as u8);
}
