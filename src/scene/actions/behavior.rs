//! What sets one kind of action apart from the others.

use std::any::Any;
use std::cell::Cell;

use batchlab_base::error::Result;

use super::Action;
use super::ease::Ease;
use super::flow::{Forever, Sequence};
use super::travel::Travel;
use super::tween::Tween;
use crate::{Class, NodeId, World};

/// What one kind of action does. Callbacks may reach an action while it runs, so its state is in cells.
pub trait Behavior: Any {
    fn class(&self) -> &'static Class;

    /// A copy that shares no state.
    fn duplicate(&self, duration: f32) -> Action;

    fn reversed(&self, _duration: f32) -> Result<Action> {
        Err(Action::irreversible(self.class()))
    }

    fn start(&self, _world: &mut World, _target: NodeId) -> Result {
        Ok(())
    }

    /// Shows the moment `time`, from 0 to 1. An ease may overshoot both.
    fn update(&self, _world: &mut World, _target: NodeId, _time: f32) -> Result {
        Ok(())
    }

    /// Its parts have been stopped already, unless [`Self::running_parts`] leaves them out.
    fn stop(&self, _world: &mut World, _target: NodeId) -> Result {
        Ok(())
    }

    /// Lets seconds pass. Only an outermost action, or one inside a loop or a speed, is stepped.
    #[inline(always)]
    fn step(&self, action: &Action, world: &mut World, seconds: f32) -> Result {
        action.tick(self, world, seconds)
    }

    /// Whether it happens at once, and takes no time.
    #[inline]
    fn is_instant(&self) -> bool {
        false
    }

    /// When it can be done.
    fn ending(&self) -> Ending {
        Ending::WithItsTime
    }

    /// Whether it is done, at a moment when its [`Self::ending`] allows that.
    fn is_done(&self, _world: &World) -> bool {
        true
    }

    /// Whether starting it gives it its target's tag.
    fn takes_tag(&self) -> bool {
        false
    }

    fn parts(&self) -> &[Action] {
        &[]
    }

    /// The parts that stop with it.
    fn running_parts(&self) -> &[Action] {
        self.parts()
    }

    /// A node besides the target, which stays alive while the action runs.
    fn other_node(&self) -> Option<NodeId> {
        None
    }

    /// A counter of the running and retained actions that contain it, if it needs one.
    fn holders(&self) -> Option<&Cell<u32>> {
        None
    }

    fn stored(self) -> Stored
    where
        Self: Sized,
    {
        Stored::Other(Box::new(self))
    }
}

/// When an action can end. Knowing this saves most actions a call to `is_done` on most frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    WithItsTime,
    AtAnyTime,
    Never,
}

/// The kinds that most running actions are made of are stored in place, and stepped without a virtual call.
#[repr(u8)]
pub enum Stored {
    Forever(Forever),
    Sequence(Sequence),
    Ease(Ease),
    Travel(Travel),
    Tween(Tween),
    Other(Box<dyn Behavior>),
}

/// Evaluates an expression with the behaviour as its own type.
macro_rules! dispatch {
    ($stored:expr, |$behavior:ident| $body:expr) => {
        match $stored {
            Stored::Forever($behavior) => $body,
            Stored::Sequence($behavior) => $body,
            Stored::Ease($behavior) => $body,
            Stored::Travel($behavior) => $body,
            Stored::Tween($behavior) => $body,
            Stored::Other(boxed) => {
                let $behavior = &**boxed;
                $body
            }
        }
    };
}
pub(super) use dispatch;

impl std::ops::Deref for Stored {
    type Target = dyn Behavior;

    fn deref(&self) -> &dyn Behavior {
        dispatch!(self, |behavior| behavior)
    }
}
