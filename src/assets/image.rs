//! Decodes image files by their content, whatever their names say.

use std::io::Cursor;

use batchlab_base::geometry::{Rgba, UVec2};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{PixelFormat, gpu_image, unpack};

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
        Decoded::from_file(bytes, false).map(|decoded| decoded.image).map_err(|error| error.to_string())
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

/// An image, and how its file held it.
pub struct Decoded {
    pub image: Image,
    pub format: PixelFormat,
    /// The engine does not convert such an image to another format.
    pub has_mipmaps: bool,
    /// The engine looks for a second file with such an image's alpha.
    pub is_pkm: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    /// A sound file in a form that the engine declines, and then goes on without.
    #[error("{0}")]
    Unsupported(String),
    #[error("{0}")]
    Invalid(String),
}

impl From<String> for ImageError {
    fn from(cause: String) -> Self {
        Self::Invalid(cause)
    }
}

impl From<&str> for ImageError {
    fn from(cause: &str) -> Self {
        Self::Invalid(cause.into())
    }
}

impl Decoded {
    pub(crate) fn new(image: Image, format: PixelFormat) -> Self {
        Self { image, format, has_mipmaps: false, is_pkm: false }
    }

    /// A version 2 PVR file cannot say whether it is premultiplied.
    pub fn from_file(bytes: &[u8], pvr_is_premultiplied: bool) -> Result<Self, ImageError> {
        let bytes = unpack::file(bytes)?;
        gpu_image::decode(&bytes, pvr_is_premultiplied).unwrap_or_else(|| Self::from_picture(&bytes))
    }

    /// Converts it as the engine does when it makes a texture.
    pub fn convert(&mut self, wanted: PixelFormat) {
        if !self.has_mipmaps {
            self.format = self.format.convert(&mut self.image, wanted);
        }
    }

    fn from_picture(bytes: &[u8]) -> Result<Self, ImageError> {
        let kind = match (bytes, image::guess_format(bytes)) {
            // TGA has no signature: these are its types of true colour and grey.
            ([_, 0, 2 | 3 | 10, ..], _) => ImageFormat::Tga,
            ([_, 1, 1 | 9, ..] | [_, 0, 11, ..], _) => {
                return Err(ImageError::Unsupported("the engine reads no TGA with a palette or packed grey".into()));
            }
            (_, Ok(kind)) => kind,
            _ => return Err("this is not a PNG, JPEG, WebP, TIFF, TGA, PVR, PKM, DDS or KTX image".into()),
        };
        let damaged = |error| format!("the image cannot be decoded: {error}");
        let decoder = ImageReader::with_format(Cursor::new(bytes), kind).into_decoder().map_err(damaged)?;
        let size = UVec2::from(decoder.dimensions());
        Image::check_size(size)?;
        let format = match decoder.color_type() {
            ColorType::L8 | ColorType::L16 => PixelFormat::I8,
            ColorType::La8 | ColorType::La16 => PixelFormat::Ai88,
            ColorType::Rgb8 | ColorType::Rgb16 => PixelFormat::Rgb888,
            _ => PixelFormat::Rgba8888,
        };
        if kind == ImageFormat::Jpeg && !bytes.windows(2).rev().any(|marker| marker == [0xFF, 0xD9]) {
            return Err("the image is cut short".into());
        }
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if kind == ImageFormat::Tga {
            // The engine takes the bottom row for the top one.
            picture.apply_orientation(Orientation::FlipVertical);
        }
        let mut pixels: Vec<Rgba> = match picture {
            // The library takes grey to colour by way of floats, which is slow.
            DynamicImage::ImageLuma8(grey) => grey.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
            other => bytemuck::cast_slice_box(other.into_rgba8().into_raw().into_boxed_slice()).into_vec(),
        };
        // The engine premultiplies colour images with alpha, and leaves grey ones and TGA as they are.
        let premultiplied = format == PixelFormat::Rgba8888 && kind != ImageFormat::Tga;
        if premultiplied {
            pixels.iter_mut().for_each(premultiply);
        }
        Ok(Self::new(Image { size, pixels, premultiplied }, format))
    }
}

/// Rounds as the engine does.
fn premultiply(pixel: &mut Rgba) {
    let factor = u16::from(pixel[3]) + 1;
    pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * factor) >> 8) as u8);
}
