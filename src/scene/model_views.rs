//! Emulates the engine's cached model-view matrices. The engine updates a node's matrix only in the pass of a camera
//! that draws it, and only if it or an ancestor is dirty in that pass. So a node does not follow a parent that is under
//! another camera. This is tracked frame by frame, once any node has a camera mask.

use batchlab_base::geometry::Mat4;
use rustc_hash::FxHashMap;

use crate::camera::running_cameras;
use crate::{Camera, NodeId, Tree, World};

#[derive(Default)]
pub(crate) struct ModelViews {
    /// By the node's index.
    kept: Vec<Kept>,
    /// For a camera and a node: the node's matrix, where that does not follow from its parent's.
    pub stale: FxHashMap<(NodeId, NodeId), Mat4>,
}

/// The attachment of a node that works out its place in every pass, whatever its mask.
pub struct PlacedInEveryPass;

#[derive(Clone, Default)]
struct Kept {
    node: NodeId,
    /// The parent and the transform that it had when it was last worked out.
    from: Option<(Option<NodeId>, Mat4)>,
    matrix: Mat4,
}

/// One camera's walk.
struct Walk<'a> {
    tree: &'a Tree,
    views: &'a mut ModelViews,
    camera: NodeId,
    flag: u16,
    /// Nodes with a lower birth were drawn before tracking began, so their matrices are correct.
    watched_from: u64,
}

pub(crate) fn follow(world: &mut World) {
    let Some(scene) = world.director.running_scene().filter(|_| world.tree.has_masks) else { return };
    let (cameras, tree) = (running_cameras(world), &world.tree);
    let first_new = world.newborn().iter().map(|&id| tree.birth(id)).min().unwrap_or(u64::MAX);
    let views = &mut world.director.model_views;
    let watched_from = if views.kept.is_empty() { first_new } else { 0 };
    views.kept.resize(tree.ids().len(), Kept::default());
    let before = std::mem::take(&mut views.stale);
    for camera in cameras {
        let flag = tree.get::<Camera>(camera).flag;
        Walk { tree, views, camera, flag, watched_from }.node(scene, &Mat4::IDENTITY, false);
    }
    if views.stale != before {
        world.tree.invalidate();
    }
}

impl Walk<'_> {
    fn node(&mut self, id: NodeId, parent: &Mat4, mut is_marked: bool) {
        let (tree, kept) = (self.tree, &mut self.views.kept[id.index as usize]);
        if !tree[id].visible {
            // Making it visible again marks it dirty.
            kept.from = None;
            return;
        }
        let own = tree[id].matrix();
        let (from, fresh) = (Some((tree.parent(id), own)), *parent * own);
        if kept.node != id {
            let is_old = tree.birth(id) < self.watched_from;
            *kept = if is_old { Kept { node: id, from, matrix: fresh } } else { Kept { node: id, ..Kept::default() } };
        }
        if tree[id].camera_mask() & self.flag != 0 || tree[id].part::<PlacedInEveryPass>().is_some() {
            // The engine gives a camera an additional transform on every frame.
            is_marked |= kept.from != from || id == self.camera;
            if is_marked {
                (kept.from, kept.matrix) = (from, fresh);
            }
        }
        let matrix = kept.matrix;
        if matrix != fresh {
            self.views.stale.insert((self.camera, id), matrix);
        }
        // A transition's scenes are held by no list, and are left as they are.
        tree.all_children(id).for_each(|child| self.node(child, &matrix, is_marked));
    }
}
