//! Nodes, and the engine's other objects.

use std::any::Any;
use std::ffi::c_int;
use std::marker::PhantomData;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_scene::{Class, NODE, NodeId, Object, World};

use super::{Arg, Classed, Ret, ret};
use crate::raw::Call;

ret!(NodeId, NODE.name, |call, id| call.push_node(id));

impl Arg<'_> for NodeId {
    fn lua_type() -> String {
        NODE.name.into()
    }

    #[inline]
    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.node(index).filter(|&id| call.world.tree.is_alive(id))
    }

    #[inline]
    fn is_of(&self, world: &World, class: &'static Class) -> bool {
        std::ptr::eq(class, &NODE) || world.tree[*self].class.is(class)
    }
}

/// A node of `T`'s class. As a result, it tells editors that class.
pub struct Is<T>(pub NodeId, PhantomData<T>);

impl<T> Is<T> {
    pub fn new(id: NodeId) -> Self {
        Self(id, PhantomData)
    }
}

impl<T: Classed> Arg<'_> for Is<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.read::<NodeId>(index).filter(|id| id.is_of(call.world, T::CLASS)).map(Self::new)
    }
}

impl<T: Classed> Ret for Is<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn push(self, call: &Call) -> Result<c_int> {
        self.0.push(call)
    }
}

impl<T: Classed + Object> Arg<'_> for Rc<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        (call.object(index)? as Rc<dyn Any>).downcast().ok()
    }

    fn is_of(&self, _: &World, class: &'static Class) -> bool {
        self.class().is(class)
    }
}

impl<T: Classed + Object> Ret for Rc<T> {
    fn lua_type() -> String {
        T::CLASS.name.into()
    }

    fn push(self, call: &Call) -> Result<c_int> {
        call.push_object(self);
        Ok(1)
    }
}
