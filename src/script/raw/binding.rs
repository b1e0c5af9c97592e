//! What the VM needs to know of a bound method.

use std::ffi::c_int;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::Vec2;
use batchlab_scene::{Class, NodeId, SpriteFrame, World};

use super::Call;

pub trait Binding: 'static {
    fn class(&self) -> &'static Class;

    fn name(&self) -> &'static str;

    /// With its class, as errors name it.
    fn full_name(&self) -> String;

    fn hot(&self) -> Option<Hot>;

    /// Gives the number of results that it pushed.
    fn invoke(&self, call: &mut Call) -> Result<c_int>;
}

/// A setter of a node that also gets a fast path. A script cannot be called from there, and trying stops the scene.
/// So the last three, which a node's class and children hear of, take it only for a node that has nobody to tell.
#[derive(Clone, Copy)]
pub enum Hot {
    Number(fn(&mut World, NodeId, f64)),
    /// Takes a point, or X and Y.
    Pair(fn(&mut World, NodeId, Vec2)),
    Flag(fn(&mut World, NodeId, bool)),
    Text(fn(&mut World, NodeId, &str) -> Result),
    Opacity(fn(&mut World, NodeId, u8) -> Result),
    Color(fn(&mut World, NodeId, [u8; 3]) -> Result),
    Frame(fn(&mut World, NodeId, Rc<SpriteFrame>) -> Result),
}
