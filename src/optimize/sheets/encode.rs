//! Encodes a sheet's image, so that the engine loads exactly the pixels that are passed in.

use std::io::Write;

use batchlab_assets::Image;
use batchlab_base::geometry::Rgba;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

const PVR_3: u32 = 0x0352_5650;
const PVR_PREMULTIPLIED: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// The engine premultiplies it as it loads.
    Png,
    /// The engine loads its texels unchanged, so some may have straight alpha.
    Pvr,
}

impl Format {
    pub fn extension(self) -> &'static str {
        if self == Self::Png { "png" } else { "pvr.ccz" }
    }

    pub fn encode(self, image: &Image, is_final: bool) -> Vec<u8> {
        let (mut file, [width, height]) = (Vec::new(), image.size.to_array());
        if self == Self::Png {
            let pixels = Vec::from_iter(image.pixels.iter().map(|&pixel| straighten(pixel)));
            let compression = if is_final { CompressionType::Default } else { CompressionType::Fast };
            PngEncoder::new_with_quality(&mut file, compression, FilterType::Adaptive)
                .write_image(pixels.as_flattened(), width, height, ExtendedColorType::Rgba8)
                .expect("the image has as many pixels as its size says");
            return file;
        }
        let (channels, bits) = (u32::from_le_bytes(*b"rgba"), u32::from_le_bytes([8; 4]));
        let header =
            [PVR_3, PVR_PREMULTIPLIED, channels, bits, 0, 0, height, width, 1, 1, 1, 1, 0].map(u32::to_le_bytes);
        let parts = [header.as_flattened(), image.pixels.as_flattened()];
        file.extend(b"CCZ!\0\0\0\x02\0\0\0\0".iter().chain(&((parts[0].len() + parts[1].len()) as u32).to_be_bytes()));
        let mut zlib = ZlibEncoder::new(file, if is_final { Compression::default() } else { Compression::fast() });
        parts
            .iter()
            .try_for_each(|part| zlib.write_all(part))
            .and_then(|()| zlib.finish())
            .expect("memory takes any write")
    }
}

/// The colour that the engine premultiplies to exactly this one.
fn straighten(pixel @ [red, green, blue, alpha]: Rgba) -> Rgba {
    let channel = |value: u8| (u32::from(value) * 256).div_ceil(u32::from(alpha) + 1).min(255) as u8;
    if alpha == 0 || alpha == u8::MAX { pixel } else { [channel(red), channel(green), channel(blue), alpha] }
}

/// The image with straight alpha. A transparent texel takes the colour of its most opaque neighbour, so that filtering
/// does not blend in black.
pub fn straightened(image: &Image) -> Image {
    let (size, mut straight) = (image.size.as_ivec2(), image.clone());
    for (pixel, place) in straight.pixels.iter_mut().zip(0..) {
        let near = |step: i32| {
            let (x, y) = (
                (place % size.x + step % 3 - 1).clamp(0, size.x - 1),
                (place / size.x + step / 3 - 1).clamp(0, size.y - 1),
            );
            image.pixels[(y * size.x + x) as usize]
        };
        let source = if pixel[3] == 0 { (0..9).map(near).max_by_key(|near| near[3]).unwrap_or(*pixel) } else { *pixel };
        let [red, green, blue, _] = straighten(source);
        *pixel = [red, green, blue, pixel[3]];
    }
    straight
}
