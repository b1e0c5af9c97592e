//! What-if edits, differences, and the window.

mod diff;
mod whatif;
