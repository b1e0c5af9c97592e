//! The engine's 2D physics: rapier solves contacts and joints, and its parry finds what touches.
//!
//! The order within a step is the engine's, since games depend on it: bodies move, listeners hear of contacts, and only
//! then are velocities solved. So bodies keep their own state, and `solver` lends rapier those that a step constrains.

mod bindings;
mod body;
mod colliders;
mod contact;
mod debug_draw;
mod frame;
mod joint;
mod listener;
mod motion;
mod outline;
mod overlap;
mod shape;
mod solver;
mod space;
mod step;

use std::sync::atomic::{AtomicU64, Ordering};

pub use bindings::bind;

/// Rises with each call. Only the order of ids is ever used, so other runs in the process change nothing.
fn next_id() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}
