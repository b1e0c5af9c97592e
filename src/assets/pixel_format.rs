//! How a texture is stored on the GPU, and what converting an image to that costs its pixels.

use batchlab_base::geometry::Rgba;

use crate::Image;

/// In the order of the engine's `Texture2D::PixelFormat`, whose numbers scripts use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PixelFormat {
    /// Whatever the file has.
    Auto,
    Bgra8888,
    #[default]
    Rgba8888,
    Rgb888,
    Rgb565,
    A8,
    I8,
    Ai88,
    Rgba4444,
    Rgb5A1,
    Pvrtc4,
    Pvrtc4A,
    Pvrtc2,
    Pvrtc2A,
    Etc,
    Dxt1,
    Dxt3,
    Dxt5,
    AtcRgb,
    AtcExplicitAlpha,
    AtcInterpolatedAlpha,
}

use PixelFormat::*;

impl PixelFormat {
    #[rustfmt::skip]
    pub const ALL: [Self; 21] = [
        Auto, Bgra8888, Rgba8888, Rgb888, Rgb565, A8, I8, Ai88, Rgba4444, Rgb5A1, Pvrtc4, Pvrtc4A, Pvrtc2, Pvrtc2A, Etc,
        Dxt1, Dxt3, Dxt5, AtcRgb, AtcExplicitAlpha, AtcInterpolatedAlpha,
    ];

    /// By its name in a sheet's metadata.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "RGBA8888" => Rgba8888,
            "RGB888" => Rgb888,
            "RGB565" => Rgb565,
            "A8" | "ALPHA" => A8,
            "I8" => I8,
            "AI88" | "ALPHA_INTENSITY" => Ai88,
            "RGBA4444" => Rgba4444,
            "RGB5A1" | "RGBA5551" => Rgb5A1,
            _ => return None,
        })
    }

    /// For each pixel.
    pub fn bits(self) -> u64 {
        match self {
            Auto | Bgra8888 | Rgba8888 => 32,
            Rgb888 => 24,
            Rgb565 | Ai88 | Rgba4444 | Rgb5A1 => 16,
            A8 | I8 | Dxt3 | Dxt5 | AtcExplicitAlpha | AtcInterpolatedAlpha => 8,
            Pvrtc4 | Pvrtc4A | Etc | Dxt1 | AtcRgb => 4,
            Pvrtc2 | Pvrtc2A => 2,
        }
    }

    pub fn has_alpha(self) -> bool {
        !matches!(self, Rgb888 | Rgb565 | I8 | Pvrtc4 | Pvrtc2 | Etc | Dxt1 | AtcRgb)
    }

    pub fn is_compressed(self) -> bool {
        self as u8 >= Pvrtc4 as u8
    }

    /// Such as "RGBA4444".
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    /// Converts an image of this format to `wanted`, if the engine can. Gives the format that it then has.
    pub fn convert(self, image: &mut Image, wanted: Self) -> Self {
        let convert: fn(Rgba) -> Rgba = match (self, wanted) {
            _ if self == wanted || !matches!(self, Rgba8888 | Rgb888 | Ai88 | I8) => return self,
            (_, Rgba8888) => return wanted,
            (I8, A8) => return self,
            (Rgb888, A8) => |pixel| [0, 0, 0, intensity(pixel)],
            (_, A8) => |pixel| [0, 0, 0, pixel[3]],
            (_, I8) => |pixel| gray(pixel, 255),
            (_, Ai88) => |pixel| gray(pixel, pixel[3]),
            (_, Rgb888) => |pixel| truncate(pixel, [8, 8, 8, 0]),
            (_, Rgb565) => |pixel| truncate(pixel, [5, 6, 5, 0]),
            (_, Rgba4444) => |pixel| truncate(pixel, [4, 4, 4, 4]),
            (_, Rgb5A1) => |pixel| truncate(pixel, [5, 5, 5, 1]),
            _ => return self,
        };
        image.pixels.iter_mut().for_each(|pixel| *pixel = convert(*pixel));
        wanted
    }
}

/// Widens a channel of so many bits to eight. One of no bits is full.
pub(crate) fn widen(channel: u32, bits: u32) -> u8 {
    let most = (1 << bits) - 1;
    ((channel & most) * 255 + most / 2).checked_div(most).unwrap_or(255) as u8
}

fn truncate(pixel: Rgba, bits: [u32; 4]) -> Rgba {
    std::array::from_fn(|channel| widen(u32::from(pixel[channel]) >> (8 - bits[channel]), bits[channel]))
}

fn gray(pixel: Rgba, alpha: u8) -> Rgba {
    let gray = intensity(pixel);
    [gray, gray, gray, alpha]
}

/// Rec. 601 luma.
fn intensity(pixel: Rgba) -> u8 {
    let [red, green, blue, _] = pixel.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}
