//! Actions.

pub mod curve;

use super::{NodeId, World};
use crate::error::Result;

/// An attachment that lets the progress actions drive a node.
#[derive(Clone, Copy)]
pub struct Gauge {
    pub get: fn(&World, NodeId) -> f32,
    pub set: fn(&mut World, NodeId, f32) -> Result,
}

#[derive(Default)]
pub struct Actions {}

impl World {
    pub fn stop_all_actions(&mut self, _id: NodeId) {}

    pub fn set_actions_paused(&mut self, _id: NodeId, _paused: bool) {}

    pub fn has_running_actions(&self) -> bool {
        false
    }

    pub(super) fn step_actions(&mut self, _step: f32) -> Result {
        Ok(())
    }
}
