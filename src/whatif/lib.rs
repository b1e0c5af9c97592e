//! Edits that are tried on a running scene without touching its script. Knows no window.
//!
//! An [`Edit`] is a plain value. A [`WhatIf`] keeps a list of them in force on one [`World`]. To carry them into a
//! replay, give the same list to a new one.

mod confine;
mod edit;
mod lua;
mod siblings;

use std::sync::Arc;

use batchlab_base::error::Result;
use batchlab_base::source::{Origins, StackId};
use batchlab_scene::{NodeId, Tree, World};
use batchlab_session::Session;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::edit::{Change, Edit, Target};

batchlab_lang::messages!("whatif");

#[derive(Default)]
pub struct WhatIf {
    edits: Vec<Edit>,
    /// Nodes with a lower `birth` have already been checked against the edits.
    next_birth: u64,
    /// A stack's source line depends on the other stacks, so this is recomputed when one is added.
    origins: Arc<Origins>,
    latest_stack: StackId,
    /// For each edited node, the changes that restore the script's values.
    originals: FxHashMap<NodeId, Vec<Change>>,
    /// The order that siblings had before a local Z was edited among them.
    ranks: FxHashMap<NodeId, u64>,
    ranked: u64,
}

impl WhatIf {
    /// The edits take effect at the first [`Self::follow`].
    pub fn new(edits: Vec<Edit>) -> Self {
        Self { edits, ..Self::default() }
    }

    /// Runs one frame without drawing it, and edits the nodes that it made.
    pub fn advance(&mut self, session: &mut Session) -> Result {
        session.advance()?;
        self.follow(&mut session.world)
    }

    /// Edits the nodes made since the last call. To be called after every frame that runs, before it is drawn.
    pub fn follow(&mut self, world: &mut World) -> Result {
        if self.edits.is_empty() {
            return Ok(());
        }
        let met = self.meet_new_nodes(world);
        let latest = met.iter().map(|&id| world.tree[id].stack).max().unwrap_or_default();
        if met.is_empty() {
            Ok(())
        } else if latest > self.latest_stack {
            self.set(world, self.edits.clone())
        } else {
            self.forget_the_dead(world);
            self.apply(world, &met)
        }
    }

    /// Undoes the edits in force, sibling order included, and makes these in their order.
    pub fn set(&mut self, world: &mut World, edits: Vec<Edit>) -> Result {
        self.undo(world)?;
        self.edits = edits;
        if self.edits.is_empty() {
            return Ok(());
        }
        let nodes = self.meet_all_nodes(&world.tree);
        self.origins = world.sources.origins();
        self.latest_stack = nodes.iter().map(|&id| world.tree[id].stack).fold(self.latest_stack, Ord::max);
        self.apply(world, &nodes)
    }

    /// The living nodes, oldest first.
    fn meet_all_nodes(&mut self, tree: &Tree) -> Vec<NodeId> {
        let mut nodes: Vec<_> = tree.ids().filter(|&id| tree[id].references() > 0).collect();
        nodes.sort_unstable_by_key(|&id| tree.birth(id));
        self.next_birth = nodes.last().map_or(self.next_birth, |&id| tree.birth(id) + 1);
        nodes
    }

    fn meet_new_nodes(&mut self, world: &World) -> Vec<NodeId> {
        let mut nodes = world.newborn().to_vec();
        nodes.retain(|&id| {
            let is_new = world.tree.is_alive(id) && world.tree.birth(id) >= self.next_birth;
            if is_new {
                self.next_birth = world.tree.birth(id) + 1;
            }
            is_new
        });
        nodes
    }

    fn apply(&mut self, world: &mut World, nodes: &[NodeId]) -> Result {
        let (among, mut ranked_parents) = (FxHashSet::from_iter(nodes), FxHashSet::default());
        for Edit { target, change } in self.edits.clone() {
            let mut chosen = match target {
                Target::Node(id) => Vec::from_iter(among.contains(&id).then_some(id)),
                _ => target.nodes_among(world, &self.origins, nodes),
            };
            chosen.retain(|&id| change.current(&world.tree[id]) != change);
            for &id in &chosen {
                let parent = world.tree.parent(id).filter(|_| matches!(change, Change::LocalZ(_)));
                if let Some(parent) = parent.filter(|&parent| ranked_parents.insert(parent)) {
                    self.rank_children(world, parent);
                }
                let originals = self.originals.entry(id).or_default();
                if !originals.iter().any(|original| original.is_like(change)) {
                    originals.push(change.current(&world.tree[id]));
                }
                change.make(world, id)?;
            }
            if let (Target::Line { .. }, Change::LocalZ(_)) = (target, change) {
                siblings::merge(&mut world.tree, &chosen, Tree::birth);
            }
        }
        Ok(())
    }

    fn rank_children(&mut self, world: &mut World, parent: NodeId) {
        for child in siblings::in_order(&mut world.tree, parent) {
            self.ranked += 1;
            self.ranks.entry(child).or_insert(self.ranked);
        }
    }

    fn undo(&mut self, world: &mut World) -> Result {
        let mut moved = Vec::new();
        for (id, changes) in std::mem::take(&mut self.originals) {
            if world.tree.is_alive(id) {
                moved.extend(changes.iter().any(|change| matches!(change, Change::LocalZ(_))).then_some(id));
                changes.iter().try_for_each(|change| change.make(world, id))?;
            }
        }
        let ranks = std::mem::take(&mut self.ranks);
        siblings::merge(&mut world.tree, &moved, |_, id| ranks.get(&id).copied().unwrap_or(u64::MAX));
        Ok(())
    }

    fn forget_the_dead(&mut self, world: &World) {
        if self.originals.len().max(self.ranks.len()) > 2 * world.tree.count() {
            self.originals.retain(|&id, _| world.tree.is_alive(id));
            self.ranks.retain(|&id, _| world.tree.is_alive(id));
        }
    }
}
