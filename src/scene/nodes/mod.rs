//! The kinds of node, a file each.

pub mod clipping;
pub mod draw_node;
pub mod label;
pub mod layer;
pub mod layer_input;
pub mod motion_streak;
pub mod placeholder;
pub mod progress_timer;
pub mod sprite;
pub mod sprite_batch;
pub(super) mod stale_label;
