//! Finds and decodes images, sheets, maps and emitters. Knows no nodes, no Lua and no GL.

mod budget;
mod error;
mod files;
mod image;
pub mod particles;
pub mod plist;
mod pvr;
mod sheet;
mod texture;
pub mod tile_map;
mod unpack;
mod xml;

pub use budget::Budget;
pub use error::AssetError;
pub use files::{BUILT_IN_SCRIPTS, Files, MissingFile, SCRATCH, built_in_scripts, resolve};
pub use image::{Image, MAX_IMAGE_SIDE};
pub use sheet::{Outline, Region, Sheet};
pub use texture::{Filter, Sampling, Texture, TextureId, TextureState, Wrap};
