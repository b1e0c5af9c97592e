//! Scrolls a layer so that a node in it stays in the middle of the screen.

use std::cell::Cell;

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rect, Vec2};

use super::{ACTION, Action, Behavior, Ending, classes};
use crate::{Class, NodeId, World};

classes!(ACTION: FOLLOW "cc.Follow");

#[derive(Clone)]
pub struct Follow {
    followed: NodeId,
    /// From the middle of the screen.
    offset: Vec2,
    /// The part of the layer that the screen may show.
    bounds: Rect,
    pub is_bounded: Cell<bool>,
}

impl Action {
    /// It ends when `followed` leaves the scene. Empty bounds are none.
    pub fn follow(followed: NodeId, offset: Vec2, bounds: Rect) -> Self {
        Self::untimed(Follow { followed, offset, bounds, is_bounded: Cell::new(bounds != Rect::default()) })
    }
}

impl Behavior for Follow {
    fn class(&self) -> &'static Class {
        &FOLLOW
    }

    fn duplicate(&self, _: f32) -> Action {
        Action::untimed(self.clone())
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration))
    }

    fn step(&self, action: &Action, world: &mut World, _: f32) -> Result {
        let Some(target) = action.target(world).filter(|_| world.tree.is_alive(self.followed)) else { return Ok(()) };
        let screen = world.view.design_size();
        let mut position = screen / 2.0 + self.offset - world.tree[self.followed].placement.position;
        if self.is_bounded.get() {
            let (least, most) = (screen - self.bounds.max(), -self.bounds.origin);
            if least.cmpge(most).all() {
                return Ok(());
            }
            position = Vec2::select(least.cmpgt(most), least.midpoint(most), position.max(least).min(most));
        }
        if world.tree[target].placement.position != position {
            world.tree[target].placement.position = position;
        }
        Ok(())
    }

    fn ending(&self) -> Ending {
        Ending::AtAnyTime
    }

    fn is_done(&self, world: &World) -> bool {
        !(world.tree.is_alive(self.followed) && world.tree[self.followed].is_running())
    }

    fn other_node(&self) -> Option<NodeId> {
        Some(self.followed)
    }
}
