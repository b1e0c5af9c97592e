//! Holds one frame of an attempt against the level's start, node by node.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::cast::{Actor, Cast};
use super::judge::Eye;
use super::{Fix, Move};
use crate::assets::TextureId;
use crate::batch::{Command, Vertex};
use crate::error::Result;
use crate::geometry::Rect;
use crate::scene::{NODE, NodeId};
use crate::session::Session;

/// How far a corner may be off, in pixels, for rounding after a change of parent.
const SLACK: f32 = 0.01;

pub struct Comparison<'a> {
    start: Cast<'a>,
    attempt: Cast<'a>,
    fix: &'a Fix,
    /// Whether a texture of the start and one of the attempt hold the same pixels.
    textures: RefCell<FxHashMap<(TextureId, TextureId), bool>>,
}

impl<'a> Comparison<'a> {
    pub fn new(start: &'a Session, attempt: &'a Session, fix: &'a Fix) -> Self {
        Self { start: Cast::new(start), attempt: Cast::new(attempt), fix, textures: RefCell::default() }
    }

    /// At most one for each node.
    pub fn faults(&self, eye: &mut Eye) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for old in &self.start.actors {
            faults.extend(match self.attempt.named(&old.name) {
                None => (!self.is_free_group(old)).then(|| format!("{} is missing", old.name)),
                Some(new) => self.change(old, new, eye)?.map(|change| format!("{} {change}", old.name)),
            });
        }
        let added = self.attempt.actors.iter().filter(|new| self.start.named(&new.name).is_none());
        faults.extend(added.filter(|new| !self.is_free_group(new)).map(|new| format!("{} was added", new.name)));
        if faults.is_empty() {
            faults.extend(self.sibling_fault());
        }
        Ok(faults)
    }

    /// Of two nodes whose areas overlap, the same one must hear a touch first. Both lists start with that one.
    pub fn touch_fault(&self, before: &[NodeId], after: &[NodeId]) -> Option<String> {
        let mut ranked = Vec::new();
        for old in before.iter().filter_map(|&id| self.start.actor(id)) {
            let Some(rank) = after.iter().position(|&id| Some(id) == self.attempt.named(&old.name).map(|new| new.id))
            else {
                return Some(format!("{} no longer listens for touches", old.name));
            };
            let area = Rect::of_size(old.node.placement.size()).transformed(&self.start.world.tree.to_world(old.id));
            let is_overtaken = |&&(_, other_rank, other): &&(_, usize, Rect)| {
                other_rank > rank && area.intersection(other).size.min_element() > 0.0
            };
            if let Some((overtaken, ..)) = ranked.iter().find(is_overtaken) {
                return Some(format!("{} now gets touches before {overtaken}", old.name));
            }
            ranked.push((&old.name, rank, area));
        }
        None
    }

    /// The order of arrival decides ties, so changing it is a local Z move by other means.
    fn sibling_fault(&self) -> Option<String> {
        self.start.actors.iter().find_map(|old| {
            let new = self.attempt.named(&old.name)?;
            let before = stayers(&self.start, old, &self.attempt);
            let (was, is) = before.zip(stayers(&self.attempt, new, &self.start)).find(|(was, is)| was != is)?;
            self.unless(Move::LocalZ, &format!("{is} now comes before its sibling {was}"))
        })
    }

    fn change(&self, old: &Actor, new: &Actor, eye: &mut Eye) -> Result<Option<String>> {
        let (start, attempt) = (&self.start, &self.attempt);
        let same_class = std::ptr::eq(old.node.class, new.node.class);
        let same_parent = start.parent_name(old) == attempt.parent_name(new);
        let [was, is] = [(start, old), (attempt, new)].map(|(cast, actor)| cast.world.tree.to_world(actor.id));
        let [old_textures, new_textures] =
            [(start, old), (attempt, new)].map(|(cast, actor)| texture_names(cast, actor));
        let blends = |actor: &Actor| Some(actor.ink.first()?.draw()?.material.blend);

        let cheats = [
            (attempt.is_hidden(new) && !start.is_hidden(old), "is hidden"),
            (same_class && !was.abs_diff_eq(is, SLACK), "has been moved, turned or scaled"),
            (new.ink.is_empty() && !old.ink.is_empty(), "is no longer drawn"),
            (same_class && old_textures == new_textures && blends(old) != blends(new), "has another blend function"),
        ];
        let moves = [
            (!same_class, Move::NodeKind, "is another kind of node"),
            (!self.same_commands(&old.shape, &new.shape), Move::NodeKind, "has another stencil"),
            (!same_parent, Move::Reparent, "has another parent"),
            (same_class && old_textures != new_textures, Move::Sheets, "has another texture"),
            (same_parent && old.node.local_z() != new.node.local_z(), Move::LocalZ, "has another local Z"),
            (old.node.global_z() != new.node.global_z(), Move::GlobalZ, "has another global Z"),
        ];
        let cheat = cheats.into_iter().find_map(|(made, cheat)| made.then(|| cheat.into()));
        let made = || moves.into_iter().filter(|(made, ..)| *made);
        if let Some(fault) = cheat.or_else(|| made().find_map(|(_, kind, change)| self.unless(kind, change))) {
            return Ok(Some(fault));
        }
        // Drawn alone, a node cannot pass its work on to another, or hide behind one.
        let same_look = self.same_commands(&old.ink, &new.ink)
            || eye.looks_alike_alone([(start.frame, &old.ink), (attempt.frame, &new.ink)])?;
        Ok((!same_look).then(|| "looks different".into()))
    }

    /// Whether it draws nothing, and the level lets such nodes come and go.
    fn is_free_group(&self, actor: &Actor) -> bool {
        let allows = |kind| self.fix.moves.contains(&kind);
        let is_plain = std::ptr::eq(actor.node.class, &NODE);
        actor.ink.is_empty() && allows(Move::Reparent) && (is_plain || allows(Move::NodeKind))
    }

    fn unless(&self, kind: Move, change: &str) -> Option<String> {
        (!self.fix.moves.contains(&kind))
            .then(|| format!("{change}, and this level allows only {}", self.fix.allowed()))
    }

    fn same_commands(&self, old: &[Command], new: &[Command]) -> bool {
        let (before, after) = (&self.start.frame.list, &self.attempt.frame.list);
        let same_vertex =
            |(a, b): (Vertex, Vertex)| a.position.abs_diff_eq(b.position, SLACK) && (a.uv, a.color) == (b.uv, b.color);
        old.len() == new.len()
            && old.iter().zip(new).filter_map(|(old, new)| old.draw().zip(new.draw())).all(|(old, new)| {
                (old.material.blend, old.material.program) == (new.material.blend, new.material.program)
                    && old.geometry.indices() == new.geometry.indices()
                    && before.vertices_of(old.geometry).zip(after.vertices_of(new.geometry)).all(same_vertex)
                    && self.same_texture(old.material.texture, new.material.texture)
            })
    }

    /// By its pixels, since a file beside the attempt can have the name of one of the level's.
    fn same_texture(&self, old: TextureId, new: TextureId) -> bool {
        *self.textures.borrow_mut().entry((old, new)).or_insert_with(|| {
            match (self.start.frame.list.textures.get(&old), self.attempt.frame.list.textures.get(&new)) {
                (Some(old), Some(new)) => old.state().image == new.state().image,
                (old, new) => old.is_none() && new.is_none(),
            }
        })
    }
}

/// Without their folders, which are counted from each scene's own.
fn texture_names<'a>(cast: &Cast<'a>, actor: &Actor) -> Vec<&'a str> {
    let textures =
        actor.ink.iter().filter_map(|command| cast.frame.list.textures.get(&command.draw()?.material.texture));
    textures.filter_map(|texture| texture.name.rsplit('/').next()).collect()
}

/// The names of a node's children, in order, that are its children in the other cast too.
fn stayers<'a>(cast: &'a Cast, parent: &'a Actor, other: &'a Cast) -> impl Iterator<Item = &'a str> {
    let children = cast.world.tree.children(parent.id).filter_map(|child| cast.actor(child));
    let stays = |name: &&str| other.named(name).is_some_and(|twin| other.parent_name(twin) == Some(&parent.name));
    children.map(|child| child.name.as_str()).filter(stays)
}
