//! The kinds of node that need only one file each.

pub mod auto_polygon;
mod bindings;
pub mod clipping;
pub mod draw_node;
pub mod layer;
pub mod layer_input;
pub mod motion_streak;
pub mod multiplex;
pub mod parallax;
pub mod placeholder;
pub mod progress_timer;
pub mod sprite_batch;

pub use bindings::bind;
