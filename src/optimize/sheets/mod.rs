//! Sheets: which art shares one, where it lies, and the files that point into it.

mod bake;
mod build;
mod choose;
mod encode;
mod index;
mod library;
mod loads;

pub use build::{Page, Sheets};
pub use choose::{Group, choose};
pub use library::Library;
pub use loads::may_pair_frames_with_images;
