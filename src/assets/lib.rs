//! Finds and decodes images, sheets, maps and emitters. Knows no nodes, no Lua and no GL.

mod budget;
mod decode;
mod decoded;
mod error;
mod files;
mod gpu_image;
mod image;
mod number;
pub mod particles;
mod pixel_format;
pub mod plist;
mod portability;
pub mod save;
mod shared_images;
mod sheet;
mod texture;
pub mod tile_map;
pub mod unpack;
pub mod xml;
pub mod xxtea;

pub use budget::Budget;
pub use decoded::{Decoded, ImageError};
pub use error::AssetError;
pub use files::{BUILT_IN_SCRIPTS, Files, MissingFile, SCRATCH, built_in_scripts, resolve};
pub use image::{Image, MAX_IMAGE_SIDE};
pub use number::{atof, atoi};
pub use pixel_format::PixelFormat;
pub use portability::{Unportable, UnportableFile};
pub use shared_images::{Conversion, Converted, SharedImages};
pub use sheet::{Outline, Region, Sheet};
pub use texture::{Filter, Load, Sampling, Texture, TextureId, TextureState, Wrap};
