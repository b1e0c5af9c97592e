//! Positions given as a share of the parent's size. Like the engine, this applies them just before the visit.

use batchlab_base::geometry::Vec2;
use rustc_hash::FxHashMap;

use crate::{NodeId, World};

/// Each node's share, and the position that it last had from it.
#[derive(Default)]
pub(crate) struct NormalizedPositions(FxHashMap<NodeId, (Vec2, Vec2)>);

impl World {
    pub fn set_normalized_position(&mut self, id: NodeId, share: Vec2) {
        self.normalized.0.insert(id, (share, self.tree[id].placement.position));
    }

    pub fn normalized_position(&self, id: NodeId) -> Vec2 {
        self.normalized.0.get(&id).map_or(Vec2::ZERO, |&(share, _)| share)
    }

    pub(crate) fn follow_parent_sizes(&mut self) {
        let tree = &mut self.tree;
        self.normalized.0.retain(|&id, (share, applied)| {
            // Any other way of moving the node ends the arrangement.
            if !tree.is_alive(id) || tree[id].placement.position != *applied {
                return false;
            }
            let position = tree.parent(id).map_or(*applied, |parent| *share * tree[parent].placement.size());
            if position != *applied {
                (tree[id].placement.position, *applied) = (position, position);
            }
            true
        });
    }
}
