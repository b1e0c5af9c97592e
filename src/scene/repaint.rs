//! Turns the world into a frame, redoing only what changed.
//!
//! Edited subtrees are visited again. If they give commands of the same shape as before, their geometry is copied
//! over the old and the batches stand. Anything else rebuilds the frame.

use std::time::Instant;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Affine2;
use batchlab_batch::{Command, DisplayList, Frame, Op, Options, Owner, Pass, SharedFrame, Span, StateChange};

use crate::camera::{MAX_CAMERAS, default_camera, is_standard, pose_of, running_cameras};
use crate::canvas::standard_to_clip;
use crate::node::{Body, Flag};
use crate::{CAMERA, Camera, Canvas, DEFAULT_MASK, NodeId, Tree, World};

impl World {
    /// Brings `frame` up to date. It must be the frame that this was last called with.
    pub fn draw(&mut self, frame: &mut SharedFrame, options: Options) -> Result {
        let start = Instant::now();
        self.settle()?;
        let edits = self.tree.take_edits().filter(|_| frame.options == options);
        let edits = edits.filter(|edits| edits.is_empty() || frame.list.is_patchable());
        let patched = edits.and_then(|edits| self.patch(frame, &edits));
        if patched.is_none() {
            let frame = frame.to_rebuild();
            frame.options = options;
            self.visit_all(&mut frame.list).inspect_err(|_| *frame = Frame::default())?;
        }
        self.timings.visit = start.elapsed();
        match patched {
            Some(commands) if commands.is_empty() => {}
            Some(commands) => frame.to_patch().note_patched(commands),
            None => frame.to_patch().rebatch(),
        }
        self.timings.batch = start.elapsed() - self.timings.visit;
        Ok(())
    }

    fn visit_all(&mut self, list: &mut DisplayList) -> Result {
        list.clear();
        (list.size, list.viewport, list.clear_color) =
            (self.view.frame_size(), self.view.viewport(), self.director.clear_color());
        let flat = standard_to_clip(self).w_axis;
        (list.depth_test, list.flat_depth) = (self.director.depth_test, (flat.z / flat.w) as f32);
        let mut canvas = Canvas::new(self, list);
        self.singletons.iter().for_each(|singleton| singleton.before_visit(&mut canvas));
        match canvas.profile.scenes_have_a_camera {
            true => visit_passes(self, &mut canvas),
            false => {
                begin_pass(self, &mut canvas, None, Owner::default());
                self.director.roots().for_each(|root| canvas.visit(root, &self.view.to_pixels()));
            }
        }
        self.singletons.iter().for_each(|singleton| singleton.after_visit(&mut canvas));
        canvas.finish(self).inspect_err(|_| self.tree.invalidate())
    }

    /// Gives the spans of commands that it rewrote, or `None` if the frame must be rebuilt.
    fn patch(&self, frame: &mut SharedFrame, edits: &[u32]) -> Option<Vec<Span>> {
        if edits.is_empty() {
            return Some(Vec::new());
        }
        // A node remembers its commands of only one pass.
        if self.tree.has_masks || self.director.depth_test || !has_plain_camera(self) {
            return None;
        }
        let mut roots = Vec::new();
        // Walking up from each edit must not cost more than the visit that it saves.
        let mut steps_left = 256 + self.tree.count();
        for index in edits.iter().copied().chain(moved_followers(&self.tree, &frame.list)) {
            roots.extend(self.patch_root(self.tree.id_at(index), &mut steps_left)?);
        }
        roots.sort_unstable();
        roots.dedup();
        let spans: Vec<Span> = roots.iter().map(|&root| self.tree[root].commands.get()).collect();
        if spans.iter().map(|span| span.len as usize).sum::<usize>() > 16 + frame.list.commands.len() / 2 {
            return None;
        }
        let mut fresh = DisplayList { size: frame.list.size, ..DisplayList::default() };
        for (&root, span) in roots.iter().zip(&spans) {
            fresh.clear();
            let mut canvas = Canvas::new(self, &mut fresh);
            canvas.first_command = span.start as usize;
            let overlay = self.director.notification_node().filter(|_| canvas.profile.scenes_have_a_camera);
            if overlay.is_some() && self.tree.lineage(root).last() == overlay {
                canvas.stop_culling();
            }
            canvas.visit(root, &parent_transform(&self.tree, root, self.view.to_pixels()));
            if canvas.has_failed() || !fresh.is_patchable() || fresh.commands.len() != span.len as usize {
                return None;
            }
            let list = &mut frame.to_patch().list;
            for (index, new) in span.range().zip(&fresh.commands) {
                overwrite(list, list.commands[index], &fresh, new)?;
            }
        }
        Some(spans)
    }

    /// The subtree to visit again for an edited node: `Some(None)` if there is no need, `None` if it cannot be told.
    fn patch_root(&self, edited: NodeId, steps_left: &mut usize) -> Option<Option<NodeId>> {
        if self.tree[edited].class.is(&CAMERA) {
            return None;
        }
        let (mut root, mut top) = (Some(edited), edited);
        for id in self.tree.lineage(edited) {
            let node = &self.tree[id];
            *steps_left = steps_left.checked_sub(1)?;
            // Such a node is drawn from somewhere other than its parent.
            if node.flags.has(Flag::Held) || (node.parent().is_some() && self.director.roots().any(|shown| shown == id))
            {
                return None;
            }
            if node.flags.has(Flag::Spatial) && id != edited {
                return None;
            }
            if id != edited && (!node.visible || self.tree.was_edited(node)) {
                root = None;
            } else if matches!(&node.body, Body::Other(content) if !content.visits_children_plainly()) {
                root = root.and(Some(id));
            }
            top = id;
        }
        Some(root.filter(|_| self.director.roots().any(|shown| shown == top)))
    }
}

/// Whether the scene has only its default camera, and that has not been moved.
fn has_plain_camera(world: &World) -> bool {
    let scene = world.director.running_scene().filter(|_| world.engine.profile().scenes_have_a_camera);
    let (tree, Some(scene)) = (&world.tree, scene) else { return true };
    matches!(running_cameras(world)[..], [camera] if default_camera(tree, scene) == Some(camera)
        && tree.get::<Camera>(camera).flag == DEFAULT_MASK
        && is_standard(world, camera, pose_of(tree, camera)))
}

/// Each camera draws the nodes that have its flag. The notification node comes last, with nothing culled.
fn visit_passes(world: &World, canvas: &mut Canvas) {
    if let Some(scene) = world.director.running_scene() {
        for camera in running_cameras(world) {
            // Nobody wrote the line that made a scene's own camera.
            let brought_by =
                world.tree.parent(camera).filter(|&parent| default_camera(&world.tree, parent) == Some(camera));
            let inner = brought_by.unwrap_or(camera).owner();
            if canvas.list.passes.len() == MAX_CAMERAS {
                let error = Error::new(format!("the scene has more than the limit of {MAX_CAMERAS} cameras"));
                canvas.fault.get_or_insert((inner, error.with_note("every Scene inside it brings one")));
                return;
            }
            begin_pass(world, canvas, Some(camera), inner);
            canvas.brush(camera);
            canvas.visit_scene(scene, camera, default_camera(&world.tree, scene) == Some(camera));
        }
    }
    if let Some(node) = world.director.notification_node() {
        begin_pass(world, canvas, None, node.owner());
        canvas.stop_culling();
        canvas.visit(node, &world.view.to_pixels());
    }
}

/// `owner` is to blame for the pass. What scripts have queued already is part of the first.
fn begin_pass(world: &World, canvas: &mut Canvas, camera: Option<NodeId>, owner: Owner) {
    let list = &mut *canvas.list;
    if !list.passes.is_empty() {
        list.push(Command { owner, global_z: 0.0, op: Op::State(StateChange::NextPass) });
    }
    let seen_by = camera.map(|camera| world.tree.get::<Camera>(camera));
    let projection = match seen_by.map_or(world.director.is_orthographic, |camera| camera.lens.is_orthographic) {
        true => Pass::orthographic(list.area()),
        false => Pass::perspective(list.area().size),
    };
    list.passes.push(Pass {
        camera: camera.map(NodeId::owner),
        flag: seen_by.map_or(u16::MAX, |camera| camera.flag),
        projection,
    });
}

/// The nodes that must be redrawn because a node that they follow, such as a bone, was edited. Each comes once.
fn moved_followers(tree: &Tree, list: &DisplayList) -> impl Iterator<Item = u32> {
    // Outside the running scene, a change of parent leaves no mark.
    let has_moved = |&(_, node): &(Owner, NodeId)| {
        !tree.is_alive(node) || !tree[node].is_running() || tree.lineage(node).any(|id| tree.was_edited(&tree[id]))
    };
    let followers = list.followers.chunk_by(|one, next| one.0 == next.0);
    followers.filter(move |followed| followed.iter().any(has_moved)).map(|followed| followed[0].0.0)
}

/// Multiplies in the order of a full visit, so that both round alike.
fn parent_transform(tree: &Tree, id: NodeId, outermost: Affine2) -> Affine2 {
    let ancestors: smallvec::SmallVec<[NodeId; 16]> = tree.lineage(id).skip(1).collect();
    ancestors.iter().rev().fold(outermost, |outer, &ancestor| outer * tree[ancestor].placement.to_parent())
}

/// Copies the geometry of `new` over that of `old`, if nothing else sets them apart.
fn overwrite(list: &mut DisplayList, old: Command, fresh: &DisplayList, new: &Command) -> Option<()> {
    let (Op::Draw(was), Op::Draw(is)) = (old.op, new.op) else {
        // A clip's threshold and depth are not in its commands, and both reach beyond its subtree.
        return (old == *new && old.op != Op::OpenGroup).then_some(());
    };
    if (old.owner, old.global_z, was.kind, was.material) != (new.owner, new.global_z, is.kind, is.material) {
        return None;
    }
    list.patch(was.geometry, fresh, is.geometry)
}
