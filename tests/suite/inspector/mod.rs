//! Snapshots, what-if edits, differences, and the window.

mod audit;
mod diff;
mod display;
mod languages;
mod panels;
mod reload;
mod snapshots;
mod source;
mod starter;
mod time;
mod whatif;
pub mod window;
