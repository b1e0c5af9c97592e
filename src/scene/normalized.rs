//! Positions given as a share of the parent's size. Like the engine, this applies them just before the visit.

use batchlab_base::geometry::Vec2;
use rustc_hash::FxHashMap;

use crate::{NodeId, Tree};

/// Each node's share, and the position that it last had from it.
#[derive(Default)]
pub struct NormalizedPositions(FxHashMap<NodeId, (Vec2, Vec2)>);

impl NormalizedPositions {
    pub fn set(&mut self, tree: &Tree, id: NodeId, share: Vec2) {
        self.0.insert(id, (share, tree[id].placement.position));
    }

    pub fn get(&self, id: NodeId) -> Vec2 {
        self.0.get(&id).map_or(Vec2::ZERO, |&(share, _)| share)
    }

    pub(crate) fn follow_parent_sizes(&mut self, tree: &mut Tree) {
        self.0.retain(|&id, (share, applied)| {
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
