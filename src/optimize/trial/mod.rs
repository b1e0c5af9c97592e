//! Checks a patch by playing the patched game beside the original, on the given input and on generated input.

mod compare;
mod picture;
mod plays;

pub use compare::{Failure, Tolerance, compare};
pub use picture::picture;
pub use plays::{Trial, build_trials};
