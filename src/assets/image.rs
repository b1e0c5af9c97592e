//! Decodes image files by their content, whatever their names say.

use std::io::Cursor;

use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{pvr, unpack};
use crate::geometry::{Rgba, UVec2};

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

    /// Gives the pixels that the engine would upload, or the cause of the failure.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Self::decode_assuming(bytes, false)
    }

    /// As [`Self::decode`], told whether a version 2 PVR file is premultiplied.
    pub fn decode_assuming(bytes: &[u8], pvr_is_premultiplied: bool) -> Result<Self, String> {
        let bytes = unpack::file(bytes)?;
        pvr::decode(&bytes, pvr_is_premultiplied).unwrap_or_else(|| Self::decode_picture(&bytes))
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

    fn decode_picture(bytes: &[u8]) -> Result<Self, String> {
        let format = image::guess_format(bytes).map_err(|_| "this is not a PNG, JPEG, WebP, PVR or PKM image")?;
        let damaged = |error| format!("the image cannot be decoded: {error}");
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let size = UVec2::from(decoder.dimensions());
        Self::check_size(size)?;
        // The engine premultiplies colour images with alpha, and leaves grey ones with alpha as they are.
        let premultiplied = matches!(decoder.color_type(), ColorType::Rgba8 | ColorType::Rgba16);
        if format == ImageFormat::Jpeg && !bytes.windows(2).rev().any(|marker| marker == [0xFF, 0xD9]) {
            return Err("the image is cut short".into());
        }
        let mut pixels: Vec<Rgba> = match DynamicImage::from_decoder(decoder).map_err(damaged)? {
            // The library takes grey to colour by way of floats, which is slow.
            DynamicImage::ImageLuma8(grey) => grey.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
            other => bytemuck::cast_slice_box(other.into_rgba8().into_raw().into_boxed_slice()).into_vec(),
        };
        if premultiplied {
            pixels.iter_mut().for_each(premultiply);
        }
        Ok(Self { size, pixels, premultiplied })
    }

    pub fn check_size(size: UVec2) -> Result<(), String> {
        if size.min_element() == 0 || size.max_element() > MAX_IMAGE_SIDE {
            return Err(format!("the image is {}x{}; a side may be 1 to {MAX_IMAGE_SIDE} pixels", size.x, size.y));
        }
        Ok(())
    }
}

/// Rounds as the engine does.
fn premultiply(pixel: &mut Rgba) {
    let factor = u16::from(pixel[3]) + 1;
    pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * factor) >> 8) as u8);
}
