//! Reads a finished frame, and says why each draw call began and which script lines cost most.

mod causes;
pub mod diff;
mod model;
mod rule;
pub mod terminal;

pub use causes::{Analysis, Cause};
pub use model::{CauseReport, DrawReport, FORMAT, InertCall, NodeReport, Report};
pub use rule::Rule;

/// "1 draw call", "2 draw calls".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
