//! The order of siblings with equal local Z, which setting a Z loses.

use batchlab_scene::{NodeId, Tree};
use rustc_hash::FxHashSet;

/// A node's inner children and then its others, each in visit order.
pub fn in_order(tree: &mut Tree, parent: NodeId) -> Vec<NodeId> {
    tree.sort_children();
    tree.all_children(parent).collect()
}

/// Inserts each moved node before the first sibling of the same local Z that has a greater key. The others keep their
/// order.
pub fn merge(tree: &mut Tree, moved: &[NodeId], key: impl Fn(&Tree, NodeId) -> u64) {
    let parents: FxHashSet<NodeId> = moved.iter().filter_map(|&id| tree.parent(id)).collect();
    let moved = FxHashSet::from_iter(moved);
    for parent in parents {
        let (children, mut order) = (in_order(tree, parent), Vec::new());
        let level = |id: NodeId| (tree[id].is_inner(), tree[id].local_z());
        for equals in children.chunk_by(|&a, &b| level(a) == level(b)) {
            let (mut movers, stayers): (Vec<NodeId>, Vec<NodeId>) = equals.iter().partition(|id| moved.contains(id));
            movers.sort_by_key(|&id| key(tree, id));
            let mut movers = movers.into_iter().peekable();
            for stayer in stayers {
                order.extend(std::iter::from_fn(|| movers.next_if(|&mover| key(tree, mover) < key(tree, stayer))));
                order.push(stayer);
            }
            order.extend(movers);
        }
        order.into_iter().for_each(|id| tree.reorder(id, tree[id].local_z()));
    }
}
