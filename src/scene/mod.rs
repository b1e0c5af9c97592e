//! The engine without its scripting and its GL: the node tree, time and input.
//!
//! Everything lives in one [`World`], and a node is a [`NodeId`] into it. Each file here adds the methods for one job.

pub mod actions;
pub mod cache;
mod canvas;
mod children;
mod class;
mod color;
mod director;
pub mod effects;
pub mod events;
mod hierarchy;
mod lifecycle;
mod log;
mod node;
pub mod nodes;
mod normalized;
mod placement;
mod repaint;
pub mod retained;
mod scheduler;
mod search;
pub mod studio;
pub mod transition;
mod tree;
mod value;
mod view;
pub mod widgets;
mod world;

/// An id stays safe to use for the rest of the frame in which its node is released. After that, ask
/// [`Tree::is_alive`].
pub use crate::batch::NodeId;
pub use cache::{Cache, SPRITE_FRAME, SpriteFrame, TEXTURE};
pub use canvas::{Canvas, Paint, Place};
pub use children::Key;
pub use class::{Class, NODE, Notice, REF};
pub use director::{CAMERA, Director, SCENE, STEP, TRANSITION};
pub use hierarchy::{MAX_DEPTH, STACK_BYTES};
pub use log::Log;
pub use node::{Content, NO_TAG, Node};
pub use placement::Placement;
pub use scheduler::Scheduler;
pub use tree::{MAX_NODES, Tree};
pub use value::{Callback, Object, Returned, Value};
pub use view::{Policy, View};
pub use world::{Setup, Timings, World};
