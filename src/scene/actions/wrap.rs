//! Actions that run another one faster, backwards, or on another node.

use std::cell::Cell;

use batchlab_base::error::Result;

use super::{ACTION, Action, Behavior, Ending, INTERVAL, classes};
use crate::{Class, NodeId, World};

classes!(ACTION: SPEED "cc.Speed");
classes!(INTERVAL: REVERSE_TIME "cc.ReverseTime", TARGETED "cc.TargetedAction");

impl Action {
    /// It only works as the outermost action.
    pub fn at_speed(self, factor: f32) -> Self {
        Self::untimed(Speed { inner: [self], factor: Cell::new(factor) })
    }

    /// Plays a copy from its end to its start.
    pub fn backwards(&self) -> Self {
        Self::interval(self.duration(), Backwards([self.duplicate()]))
    }

    /// Acts on `node`, whichever node runs it.
    pub fn aimed_at(self, node: NodeId) -> Self {
        Self::interval(self.duration(), Aimed { inner: [self], node })
    }
}

pub struct Speed {
    inner: [Action; 1],
    pub factor: Cell<f32>,
}

impl Behavior for Speed {
    fn class(&self) -> &'static Class {
        &SPEED
    }

    fn duplicate(&self, _: f32) -> Action {
        self.inner[0].duplicate().at_speed(self.factor.get())
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.inner[0].reversed()?.at_speed(self.factor.get()))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.inner[0].start(world, target)
    }

    fn step(&self, _: &Action, world: &mut World, seconds: f32) -> Result {
        self.inner[0].step(world, seconds * self.factor.get())
    }

    fn ending(&self) -> Ending {
        Ending::AtAnyTime
    }

    fn is_done(&self, world: &World) -> bool {
        self.inner[0].is_done(world)
    }

    fn parts(&self) -> &[Action] {
        &self.inner
    }
}

struct Backwards([Action; 1]);

impl Behavior for Backwards {
    fn class(&self) -> &'static Class {
        &REVERSE_TIME
    }

    fn duplicate(&self, _: f32) -> Action {
        self.0[0].backwards()
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.0[0].duplicate())
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.0[0].start(world, target)
    }

    fn update(&self, world: &mut World, _: NodeId, time: f32) -> Result {
        self.0[0].update(world, 1.0 - time)
    }

    fn parts(&self) -> &[Action] {
        &self.0
    }
}

pub struct Aimed {
    inner: [Action; 1],
    pub node: NodeId,
}

impl Behavior for Aimed {
    fn class(&self) -> &'static Class {
        &TARGETED
    }

    fn duplicate(&self, _: f32) -> Action {
        self.inner[0].duplicate().aimed_at(self.node)
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.inner[0].reversed()?.aimed_at(self.node))
    }

    fn start(&self, world: &mut World, _: NodeId) -> Result {
        self.inner[0].start(world, self.node)
    }

    fn update(&self, world: &mut World, _: NodeId, time: f32) -> Result {
        self.inner[0].update(world, time)
    }

    fn parts(&self) -> &[Action] {
        &self.inner
    }

    fn other_node(&self) -> Option<NodeId> {
        Some(self.node)
    }
}
