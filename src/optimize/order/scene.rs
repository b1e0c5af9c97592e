//! A frame, prepared for the search for a draw order.

use std::sync::Arc;

use batchlab_base::source::StackId;
use batchlab_patch::Patch;
use batchlab_session::Session;
use batchlab_snapshot::{NodeId, Snapshot};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Game, Place};
use crate::survey::places;

/// A snapshot in which hidden nodes are made visible. Its stacks have the line numbers of the unpatched scripts.
pub struct Scene {
    pub snapshot: Snapshot,
    stacks: FxHashMap<StackId, Arc<[Place]>>,
}

impl Scene {
    pub fn of(game: &Game, patch: &Patch, session: &mut Session) -> Self {
        let tree = &mut session.world.tree;
        let hidden = Vec::from_iter(tree.ids().filter(|&id| !tree[id].visible && !tree[id].is_inner()));
        hidden.iter().for_each(|&id| tree[id].visible = true);
        let snapshot = session.snapshot();
        hidden.iter().for_each(|&id| session.world.tree[id].visible = false);

        let old_lines = patch.old_lines();
        let as_written = |Place { path, line }: &Place| Place { line: old_lines.of(path, *line), path: path.clone() };
        let stacks = FxHashSet::from_iter(snapshot.tree.nodes().map(|node| snapshot.tree.stack_of(node.id)));
        let own = |stack| (stack, game.own_frames(&places(&session.world, stack)).map(as_written).collect());
        Self { stacks: stacks.into_iter().map(own).collect(), snapshot }
    }

    /// The stack that made a node, innermost first, with only the game's own scripts.
    pub fn stack(&self, id: NodeId) -> &Arc<[Place]> {
        &self.stacks[&self.snapshot.tree.stack_of(id)]
    }
}
