//! A script's `cc.CallFunc`. In the engine, its clones call through the original, and do nothing once that is released.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_lang::tr;

use super::instant::CALL;
use super::{Action, Behavior};
use crate::{Callback, Class, NodeId, Value, World};

pub struct CallFunc {
    original: Rc<Original>,
    is_clone: bool,
}

struct Original {
    /// Gets the target, and `data` if there is any.
    callback: Callback,
    data: Value,
    /// The frame in which it was made, and which it outlives only if something holds it.
    frame: u32,
    /// How many running or retained actions it is part of.
    holders: Cell<u32>,
}

pub fn call_func(world: &World, callback: Callback, data: Value) -> Action {
    let original = Original { callback, data, frame: world.director.frames(), holders: Cell::new(0) };
    Action::untimed(CallFunc { original: Rc::new(original), is_clone: false })
}

/// Calls a CallFunc's function now, for whatever keeps one without running it. It gets the target, or else nil.
pub fn execute(world: &mut World, action: &Action, target: Option<NodeId>) -> Result {
    let other = || Error::engine_asserts("a cc.CallFunc was expected, and this is another action");
    action.behavior::<CallFunc>().ok_or_else(other)?.original.call(world, target.map_or(Value::Nil, Value::Node))
}

impl Original {
    fn call(&self, world: &mut World, target: Value) -> Result {
        let count = if matches!(self.data, Value::Nil) { 1 } else { 2 };
        self.callback.run(world, &[target, self.data.clone()][..count])
    }
}

impl Behavior for CallFunc {
    fn class(&self) -> &'static Class {
        &CALL
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn duplicate(&self, _: f32) -> Action {
        Action::untimed(Self { original: self.original.clone(), is_clone: true })
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration))
    }

    fn holders(&self) -> Option<&Cell<u32>> {
        (!self.is_clone).then_some(&self.original.holders)
    }

    fn update(&self, world: &mut World, target: NodeId, _: f32) -> Result {
        let Original { frame, holders, .. } = &*self.original;
        if self.is_clone && holders.get() == 0 && *frame != world.director.frames() {
            world.remark(target, tr!("orphaned-call"));
            return Ok(());
        }
        self.original.call(world, Value::Node(target))
    }
}
