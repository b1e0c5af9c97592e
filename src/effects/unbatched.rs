//! In 4.0 and Axmol, a node that is once drawn with a state that cannot batch never batches again.

use batchlab_base::geometry::Rect;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, Tree, World};
use rustc_hash::FxHashSet;

/// The attachment of such a node.
struct Stuck;

#[derive(Default)]
pub struct Unbatched {
    /// The nodes that have not been drawn since they were given a state.
    pub waiting: FxHashSet<NodeId>,
    has_any: bool,
}

impl Unbatched {
    #[inline]
    pub fn holds(&self, tree: &Tree, id: NodeId) -> bool {
        self.has_any && tree[id].part::<Stuck>().is_some()
    }

    pub fn add(&mut self, tree: &mut Tree, id: NodeId) {
        self.has_any = true;
        tree[id].attach(Stuck);
    }
}

/// It is asked on every frame, and most frames are never visited.
pub fn is_drawn(world: &World, id: NodeId) -> bool {
    let (tree, node) = (&world.tree, &world.tree[id]);
    let is_culled = || {
        let bounds = Rect::of_size(node.placement.size()).transformed(&tree.to_world(id));
        let visible = world.view.visible();
        (bounds.max().cmplt(visible.origin) | bounds.origin.cmpgt(visible.max())).any()
    };
    node.is_running()
        && tree.lineage(id).all(|above| tree[above].visible)
        && !(node.part::<Sprite>().is_some() && is_culled())
}
