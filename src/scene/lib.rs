//! The core of the engine: the node tree, time and events, with the textures and the sprite that all else draws with.
//!
//! Everything lives in one [`World`], and a node is a [`NodeId`] into it. The core knows no other kind of node. A kind
//! joins in through its [`Class`], its [`Content`] and, for what it keeps between nodes, a [`Singleton`].

pub mod actions;
pub mod cache;
pub mod camera;
mod canvas;
mod children;
mod class;
mod color;
pub mod components;
mod director;
pub mod events;
mod hierarchy;
mod lens;
mod lifecycle;
mod log;
mod model_views;
mod node;
mod normalized;
mod picking;
mod placement;
mod platform;
pub mod purge;
mod repaint;
pub mod retained;
mod scheduler;
pub mod search;
mod singleton;
mod spatial;
pub mod sprite;
mod sprite_frame;
mod tree;
mod value;
mod view;
mod world;

use batchlab_batch::DEFAULT_MASK;
/// An id stays safe to use for the rest of the frame in which its node is released. After that, ask
/// [`Tree::is_alive`].
pub use batchlab_batch::NodeId;
pub use cache::Cache;
pub use camera::{CAMERA, Camera};
pub use canvas::{Canvas, Paint, Place};
pub use children::Key;
pub use class::{Class, NODE, Notice, REF};
pub use director::{Director, SCENE, STEP, TRANSITION};
pub use hierarchy::{MAX_DEPTH, STACK_BYTES};
pub use lens::{Lens, eye_distance};
pub use log::Log;
pub use model_views::PlacedInEveryPass;
pub use node::{Content, NO_TAG, Node, SharesProgram};
pub use placement::Placement;
pub use platform::Platform;
pub use scheduler::Scheduler;
pub use singleton::{Singleton, Singletons};
pub use spatial::{Facing, Spatial};
pub use sprite_frame::{SPRITE_FRAME, SpriteFrame, TEXTURE};
pub use tree::{MAX_NODES, Tree};
pub use value::{Callback, Object, Returned, Value};
pub use view::{Policy, View};
pub use world::{Setup, Timings, World};

batchlab_lang::messages!("remarks");
