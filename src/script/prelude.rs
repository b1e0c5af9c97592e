//! What every file of bindings needs.

pub use std::rc::Rc;

pub use batchlab_base::error::{Error, Result};
pub use batchlab_base::geometry::{Rect, Rgba, Vec2, vec2};
pub use batchlab_scene::{Callback, Class, NODE, NodeId, REF, Value, World};

pub use crate::blend::bind_blend;
pub use crate::convert::{Bytes, Is, Text, arg, classed, numbered};
pub use crate::raw::Hot;
pub use crate::registry::{Api, bind};
pub use crate::types::{Color4F, Rgb, Size, the};
