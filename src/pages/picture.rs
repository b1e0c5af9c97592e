//! Images as `data:` addresses.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use batchlab_assets::Image;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbaImage};
use maud::{Markup, html};

const JPEG_QUALITY: u8 = 85;

#[derive(Clone)]
pub struct Picture {
    address: String,
    pub size: UVec2,
}

impl Picture {
    /// Every pixel of a frame, as it is.
    pub fn exact(frame: &Image) -> Result<Self> {
        Self::png(&copy(frame).into_rgb8().into())
    }

    /// A frame in a fraction of the bytes, at most so many pixels a side.
    pub fn compact(frame: &Image, side: u32) -> Result<Self> {
        let (image, mut bytes) = (shrunk(frame, side).into_rgb8(), Vec::new());
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).map_err(Error::new)?;
        Ok(Self::new("jpeg", &bytes, image.dimensions()))
    }

    /// A texture with its transparency, at most so many pixels a side.
    pub fn thumbnail(texture: &Image, side: u32) -> Result<Self> {
        let mut image = shrunk(texture, side).into_rgba8();
        for pixel in image.pixels_mut().filter(|pixel| texture.premultiplied && pixel[3] > 0) {
            let alpha = u32::from(pixel[3]);
            pixel.0[..3].iter_mut().for_each(|channel| *channel = (u32::from(*channel) * 255 / alpha).min(255) as u8);
        }
        Self::png(&image.into())
    }

    pub fn img(&self, description: &str) -> Markup {
        html! { img src=(self.address) alt=(description) width=(self.size.x) height=(self.size.y) draggable="false"; }
    }

    fn png(image: &DynamicImage) -> Result<Self> {
        let mut bytes = Vec::new();
        image.write_to(Cursor::new(&mut bytes), ImageFormat::Png).map_err(Error::new)?;
        Ok(Self::new("png", &bytes, (image.width(), image.height())))
    }

    fn new(kind: &str, bytes: &[u8], size: (u32, u32)) -> Self {
        Self { address: format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes)), size: size.into() }
    }
}

fn copy(image: &Image) -> DynamicImage {
    let pixels = image.pixels.as_flattened().to_vec();
    RgbaImage::from_raw(image.size.x, image.size.y, pixels).expect("an image has all its pixels").into()
}

fn shrunk(image: &Image, side: u32) -> DynamicImage {
    if image.size.max_element() > side { copy(image).thumbnail(side, side) } else { copy(image) }
}
