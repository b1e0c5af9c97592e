//! Notices a script that sets one state's uniform for each node in turn, as if each had a state of its own.

use batchlab_scene::NodeId;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct UniformWrites {
    /// The node that the state was last given to or taken from, and how often that has changed.
    node: Option<NodeId>,
    turn: u64,
    /// The frame and the turn in which each uniform was last set.
    last: FxHashMap<String, (u32, u64)>,
    pub overwritten: Option<String>,
}

impl UniformWrites {
    pub fn note_node(&mut self, node: NodeId) {
        self.turn += u64::from(self.node.replace(node) != Some(node));
    }

    pub fn note_write(&mut self, name: &str, frame: u32, is_change: bool) {
        let was_for_last_node = |(then, turn)| then == frame && turn + 1 == self.turn;
        if self.last.insert(name.into(), (frame, self.turn)).is_some_and(was_for_last_node) && is_change {
            self.overwritten = Some(name.into());
        }
    }
}
