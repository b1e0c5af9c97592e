//! Emulates a quirk. The engine does not visit an empty label with no children, so it misses its ancestors' moves. If
//! it then gets text of its old size, nothing marks it dirty. It is drawn and culled at its old place, until it or an
//! ancestor changes.

use batchlab_base::error::Result;
use batchlab_base::geometry::{Affine2, Vec2};
use batchlab_scene::{NodeId, Singleton, Tree, World};
use rustc_hash::FxHashMap;

use crate::{LABEL, Label, LabelFont};

/// The labels that have lost their text, or are stale.
#[derive(Default)]
pub(crate) struct Emptied(FxHashMap<NodeId, Watch>);

impl Singleton for Emptied {
    fn before_layout(world: &mut World) -> Result {
        watch_emptied(world);
        Ok(())
    }

    fn after_layout(world: &mut World) -> Result {
        mark_stale(world);
        Ok(())
    }
}

struct Watch {
    /// As of its last visit.
    size: Vec2,
    own: Affine2,
    in_world: Affine2,
    parent: Option<NodeId>,
    /// As of the last frame. `None` while an ancestor is hidden.
    latest: Option<Affine2>,
}

/// Labels still have their old sizes.
fn watch_emptied(world: &mut World) {
    let (tree, mut emptied) = (&world.tree, Vec::new());
    for &id in world.awaiting_refresh().iter().filter(|&&id| tree.is_alive(id) && tree[id].class.is(&LABEL)) {
        let (node, Some(label)) = (&tree[id], tree[id].part::<Label>()) else { continue };
        let size = node.placement.size();
        if label.text().is_empty() && size != Vec2::ZERO && !matches!(label.font(), LabelFont::System { .. }) {
            let (own, parent) = (node.placement.to_parent(), tree.parent(id));
            let in_world = parent.map_or(own, |parent| tree.to_world(parent) * own);
            let watch = Watch { size, own, in_world, parent, latest: Some(in_world) };
            emptied.push((id, watch));
        }
    }
    for (id, watch) in emptied {
        world.singletons.get::<Emptied>().0.entry(id).or_insert(watch);
    }
}

fn mark_stale(world: &mut World) {
    let tree = &mut world.tree;
    world.singletons.get::<Emptied>().0.retain(|&id, watch| {
        if !tree.is_alive(id) {
            return false;
        }
        let is_empty = tree.get::<Label>(id).text().is_empty();
        let is_unchanged = watch.follow(tree, id, is_empty);
        let is_stale = is_unchanged && !is_empty && watch.latest != Some(watch.in_world);
        if tree.get::<Label>(id).stale.is_some() != is_stale {
            tree.edit::<Label>(id).stale = is_stale.then_some(watch.in_world);
        }
        is_stale || (is_unchanged && is_empty)
    });
}

/// Measuring an empty label changes its size, which marks it dirty.
pub(crate) fn note_measured(world: &mut World, id: NodeId) {
    if world.tree[id].placement.size() == Vec2::ZERO && world.singletons.get::<Emptied>().0.remove(&id).is_some() {
        world.tree.edit::<Label>(id).stale = None;
    }
}

impl Watch {
    /// Called once a frame. Returns whether the engine would still keep the label's old transform.
    fn follow(&mut self, tree: &Tree, id: NodeId, is_empty: bool) -> bool {
        let node = &tree[id];
        let placement = node.placement.resized(self.size);
        let is_shown = tree.lineage(id).all(|outer| tree[outer].visible);
        let now = tree.parent(id).filter(|_| is_shown).map(|parent| tree.to_world(parent) * self.own);
        let before = std::mem::replace(&mut self.latest, now);
        node.visible
            && tree.parent(id) == self.parent
            && tree.child_count(id) == 0
            && placement.to_parent() == self.own
            && (is_empty || (now.is_some() && now == before && node.placement.size() == self.size))
    }
}
