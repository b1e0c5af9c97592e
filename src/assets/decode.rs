//! Decodes image files by their content, whatever their names say.

use std::io::Cursor;

use batchlab_base::geometry::{Rgba, UVec2};
use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::image::premultiply;
use crate::{Conversion, Decoded, Image, ImageError, PixelFormat, gpu_image, unpack};

impl Image {
    /// Gives the pixels that the engine would upload, or the cause of the failure.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        Decoded::from_file(bytes, false).map(|decoded| decoded.image).map_err(|error| error.to_string())
    }
}

impl Decoded {
    /// A version 2 PVR file cannot say whether it is premultiplied.
    pub fn from_file(bytes: &[u8], pvr_is_premultiplied: bool) -> Result<Self, ImageError> {
        Self::from_file_as(bytes, Conversion { pvr_is_premultiplied, ..Conversion::default() })
    }

    /// It is not yet converted to the format that is asked for.
    pub fn from_file_as(bytes: &[u8], conversion: Conversion) -> Result<Self, ImageError> {
        let bytes = unpack::file(bytes)?;
        gpu_image::decode(&bytes, conversion.pvr_is_premultiplied)
            .unwrap_or_else(|| Self::from_picture(&bytes, conversion.png_is_premultiplied))
    }

    fn from_picture(bytes: &[u8], png_is_premultiplied: bool) -> Result<Self, ImageError> {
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
        if premultiplied && !(png_is_premultiplied && kind == ImageFormat::Png) {
            pixels.iter_mut().for_each(premultiply);
        }
        Ok(Self::new(Image { size, pixels, premultiplied }, format))
    }
}
