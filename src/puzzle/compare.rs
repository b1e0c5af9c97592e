//! Compares one frame of an attempt with the level's own, node by node.

use std::cell::RefCell;

use batchlab_assets::TextureId;
use batchlab_base::error::Result;
use batchlab_batch::{Command, Vertex};
use batchlab_gl::Camera;
use batchlab_lang::{Message, message, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::nodes::{NamedNode, NamedNodes};
use crate::pictures::look_alike_alone;
use crate::rules::{Fix, Move};

/// How far a corner may be off, in pixels, for rounding after a change of parent.
const SLACK: f32 = 0.01;

pub struct Comparison<'a> {
    start: NamedNodes<'a>,
    attempt: NamedNodes<'a>,
    fix: &'a Fix,
    /// Whether a texture of the start and one of the attempt hold the same pixels.
    textures: RefCell<FxHashMap<(TextureId, TextureId), bool>>,
}

impl<'a> Comparison<'a> {
    pub fn new(start: &'a Snapshot, attempt: &'a Snapshot, fix: &'a Fix) -> Self {
        Self { start: NamedNodes::new(start), attempt: NamedNodes::new(attempt), fix, textures: RefCell::default() }
    }

    /// At most one for each node.
    pub fn faults(&self, camera: &mut Camera) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for old in &self.start.all {
            faults.extend(match self.attempt.named(&old.name) {
                None => (!self.is_free_group(old)).then(|| tr!("node-missing", node = old.name)),
                Some(new) => self.change(old, new, camera)?,
            });
        }
        let added = self.attempt.all.iter().filter(|new| self.start.named(&new.name).is_none());
        faults.extend(added.filter(|new| !self.is_free_group(new)).map(|new| tr!("node-added", node = new.name)));
        if faults.is_empty() {
            faults.extend(self.sibling_fault());
        }
        Ok(faults)
    }

    /// The order of `addChild` calls decides ties, so changing it counts as a local Z move.
    fn sibling_fault(&self) -> Option<String> {
        self.start.all.iter().find_map(|old| {
            let new = self.attempt.named(&old.name)?;
            let before = kept_children(&self.start, old, &self.attempt);
            let (was, is) = before.zip(kept_children(&self.attempt, new, &self.start)).find(|(was, is)| was != is)?;
            self.unless(Move::LocalZ, tr!("node-order", is, was))
        })
    }

    fn change(&self, old: &NamedNode, new: &NamedNode, camera: &mut Camera) -> Result<Option<String>> {
        let (start, attempt) = (&self.start, &self.attempt);
        let same_class = old.node.class == new.node.class;
        let same_parent = start.parent_name(old) == attempt.parent_name(new);
        let [was, is] = [(start, old), (attempt, new)].map(|(nodes, named)| nodes.tree.to_world(named.id));
        let [old_textures, new_textures] =
            [(start, old), (attempt, new)].map(|(nodes, named)| texture_names(nodes, named));
        let words = |message: Message| message.format(&[("node", &old.name)]);
        let blends = |named: &NamedNode| Some(named.draws.first()?.draw()?.material.blend);

        let cheats = [
            (attempt.is_hidden(new) && !start.is_hidden(old), message!("node-hidden")),
            (same_class && !was.abs_diff_eq(is, SLACK), message!("node-moved")),
            (new.draws.is_empty() && !old.draws.is_empty(), message!("node-undrawn")),
            (same_class && old_textures == new_textures && blends(old) != blends(new), message!("node-blend")),
        ];
        let moves = [
            (!same_class, Move::NodeKind, message!("node-kind")),
            (!self.same_commands(&old.stencil_draws, &new.stencil_draws), Move::NodeKind, message!("node-stencil")),
            (!same_parent, Move::Reparent, message!("node-parent")),
            (same_class && old_textures != new_textures, Move::Sheets, message!("node-texture")),
            (same_parent && old.node.local_z != new.node.local_z, Move::LocalZ, message!("node-local-z")),
            (old.node.global_z != new.node.global_z, Move::GlobalZ, message!("node-global-z")),
            (old.node.camera_mask != new.node.camera_mask, Move::CameraMask, message!("node-camera-mask")),
        ];
        let cheat = cheats.into_iter().find_map(|(made, cheat)| made.then(|| words(cheat)));
        let made = || moves.into_iter().filter(|(made, ..)| *made);
        let refusal = |(_, kind, change)| match self.lock_on(old) {
            Some(lock) => Some(tr!("fault-locked", fault = words(change), lock)),
            None => self.unless(kind, words(change)),
        };
        if let Some(fault) = cheat.or_else(|| made().find_map(refusal)) {
            return Ok(Some(fault));
        }
        // Each node is drawn alone. That way another node cannot draw for it, or hide a change to it.
        let same_look = self.same_commands(&old.draws, &new.draws)
            || look_alike_alone(camera, [(start.frame, &old.draws), (attempt.frame, &new.draws)])?;
        Ok((!same_look).then(|| words(message!("node-look"))))
    }

    /// Whether it draws nothing, and the level allows such nodes to be added and removed.
    fn is_free_group(&self, named: &NamedNode) -> bool {
        let allows = |kind| self.fix.moves.contains(&kind);
        named.draws.is_empty() && allows(Move::Reparent) && (named.node.is_plain() || allows(Move::NodeKind))
    }

    /// The name of the locked node that it is, or is under.
    fn lock_on(&self, old: &NamedNode) -> Option<&str> {
        let tree = self.start.tree;
        tree.lineage(old.id).map(|id| &*tree[id].name).find(|name| self.fix.locked.iter().any(|lock| lock == name))
    }

    fn unless(&self, kind: Move, fault: String) -> Option<String> {
        (!self.fix.moves.contains(&kind)).then(|| tr!("fault-move", fault, moves = self.fix.allowed()))
    }

    fn same_commands(&self, old: &[Command], new: &[Command]) -> bool {
        let (before, after) = (&self.start.frame.list, &self.attempt.frame.list);
        let same_vertex =
            |(a, b): (Vertex, Vertex)| a.position.abs_diff_eq(b.position, SLACK) && (a.uv, a.color) == (b.uv, b.color);
        old.len() == new.len()
            && old.iter().zip(new).filter_map(|(old, new)| old.draw().zip(new.draw())).all(|(old, new)| {
                (old.material.blend, old.material.program) == (new.material.blend, new.material.program)
                    && before.index_count(old.geometry) == after.index_count(new.geometry)
                    && before.vertices_of(old.geometry).zip(after.vertices_of(new.geometry)).all(same_vertex)
                    && self.same_texture(old.material.texture, new.material.texture)
            })
    }

    /// Compares pixels, since the player's folder may have another file of the same name.
    fn same_texture(&self, old: TextureId, new: TextureId) -> bool {
        *self.textures.borrow_mut().entry((old, new)).or_insert_with(|| {
            match (self.start.frame.list.textures.get(&old), self.attempt.frame.list.textures.get(&new)) {
                (Some(old), Some(new)) => old.state().image == new.state().image,
                (old, new) => old.is_none() && new.is_none(),
            }
        })
    }
}

/// File names without their folders, since those differ between the two scenes.
fn texture_names<'a>(nodes: &NamedNodes<'a>, named: &NamedNode) -> Vec<&'a str> {
    let textures =
        named.draws.iter().filter_map(|command| nodes.frame.list.textures.get(&command.draw()?.material.texture));
    textures.filter_map(|texture| texture.name.rsplit('/').next()).collect()
}

/// The names of the children that a node has in both runs, in order.
fn kept_children<'a>(
    nodes: &'a NamedNodes,
    parent: &'a NamedNode,
    other: &'a NamedNodes,
) -> impl Iterator<Item = &'a str> {
    let children = nodes.tree.children(parent.id).iter().filter_map(|&child| nodes.get(child));
    let stays = |name: &&str| other.named(name).is_some_and(|twin| other.parent_name(twin) == Some(&parent.name));
    children.map(|child| child.name.as_str()).filter(stays)
}
