//! Snapshots, what-if edits, differences, and the window.

mod diff;
mod display;
mod panels;
mod reload;
mod snapshots;
mod starter;
mod time;
mod whatif;
pub mod window;
