//! Sheets: which art shares one, where it lies, and the files that point into it.

mod art_cache;
mod bake;
mod build;
mod choose;
mod encode;
mod index;
mod loads;

pub use art_cache::ArtCache;
pub use build::{Page, Sheets};
pub use choose::{Group, choose};
pub use loads::may_pair_frames_with_images;
