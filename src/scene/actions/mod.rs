//! Actions.

use super::{NodeId, World};
use crate::error::Result;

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
