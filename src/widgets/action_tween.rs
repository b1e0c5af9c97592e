//! cc.ActionTween: drives a number of the few nodes that take one, which are a switch's window and a cc.ScrollView.

use batchlab_scene::actions::{Action, Behavior, INTERVAL};

use crate::prelude::*;

pub static ACTION_TWEEN: Class = Class::new("cc.ActionTween", &INTERVAL);

/// The attachment of such a node. Each has one number, whatever key it is asked for.
#[derive(Clone, Copy)]
pub(crate) struct TweenTarget(pub fn(&mut World, NodeId, f32) -> Result);

pub fn action_tween(seconds: f32, from: f32, to: f32) -> Action {
    Action::interval(seconds, ActionTween { from, to })
}

struct ActionTween {
    from: f32,
    to: f32,
}

impl Behavior for ActionTween {
    fn class(&self) -> &'static Class {
        &ACTION_TWEEN
    }

    fn duplicate(&self, duration: f32) -> Action {
        action_tween(duration, self.from, self.to)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(action_tween(duration, self.to, self.from))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        setter(world, target).map(drop)
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        setter(world, target)?.0(world, target, self.from + (self.to - self.from) * time)
    }
}

fn setter(world: &World, target: NodeId) -> Result<TweenTarget> {
    let node = &world.tree[target];
    node.part().copied().ok_or_else(|| {
        Error::engine_asserts(format!("a cc.ActionTween cannot run on a {}", node.class.name))
            .with_note("cc.ActionFloat calls a function with each value")
    })
}
