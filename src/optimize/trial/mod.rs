//! Tries to break a patch: plays the patched game beside the original, in ways that nobody recorded.

mod compare;
mod picture;
mod plays;

pub use compare::{Failure, Leeway, compare};
pub use picture::picture;
pub use plays::{Trial, invent};
