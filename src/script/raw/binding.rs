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

/// A node's setter that also has a fast path. No script may be called from that path: trying stops the scene. The last
/// three kinds notify a node's class and children. So they take the fast path only for a node with nothing to notify.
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
