//! Finds a node again in another run, where its id and its line may both have changed.
//!
//! A node is identified by its name, or by its class if it has none, and by how many such nodes come before it. The
//! caller chooses which nodes to count: siblings for a path, or the whole scene if nodes may change parents.

use std::fmt;

use batchlab_batch::NodeId;
use rustc_hash::FxHashMap;

use crate::tree::{Node, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity<'a> {
    name: &'a str,
    class: &'a str,
    /// From 1.
    number: usize,
}

/// The identities of some nodes, each given as its name and its class.
pub fn identify<'a>(nodes: impl IntoIterator<Item = (&'a str, &'a str)>) -> impl Iterator<Item = Identity<'a>> {
    let mut counts = FxHashMap::<_, usize>::default();
    nodes.into_iter().map(move |(name, class)| Identity {
        name,
        class,
        number: *counts.entry((name, class)).and_modify(|count| *count += 1).or_insert(1),
    })
}

impl fmt::Display for Identity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            "" => write!(f, "the unnamed {}", self.class.rsplit('.').next().unwrap_or_default())?,
            name => write!(f, "\"{name}\"")?,
        }
        if self.number > 1 { write!(f, " (number {})", self.number) } else { Ok(()) }
    }
}

impl Node {
    /// The name and class for [`identify`]. A named node keeps its identity even if its class changes.
    pub fn key(&self) -> (&str, &'static str) {
        (&self.name, if self.name.is_empty() { self.class } else { "" })
    }
}

impl Tree {
    /// Each of the nodes with its identity among them, oldest first.
    pub fn identify(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<(NodeId, Identity<'_>)> {
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_unstable_by_key(|&id| self[id].birth);
        nodes.dedup();
        nodes.iter().copied().zip(identify(nodes.iter().map(|&id| self[id].key()))).collect()
    }

    fn identify_children(&self, parent: NodeId) -> impl Iterator<Item = (NodeId, Identity<'_>)> {
        self.identify(self.all_children(parent).iter().copied()).into_iter()
    }
}

/// From the running scene down to a node, each one's identity among its siblings.
pub struct NodePath<'a>(Vec<Identity<'a>>);

impl<'a> NodePath<'a> {
    /// `None` if the node is not in the running scene.
    pub fn of(tree: &'a Tree, id: NodeId) -> Option<Self> {
        let lineage: Vec<NodeId> = tree.lineage(tree.get(id)?.id).collect();
        lineage.last().filter(|&&top| tree.running_scene == Some(top))?;
        let step = |pair: &[NodeId]| Some(tree.identify_children(pair[1]).find(|&(id, _)| id == pair[0])?.1);
        lineage.windows(2).rev().map(step).collect::<Option<_>>().map(Self)
    }

    pub fn find(&self, tree: &Tree) -> Option<NodeId> {
        let child = |parent, step: &Identity| Some(tree.identify_children(parent).find(|(_, own)| own == step)?.0);
        self.0.iter().try_fold(tree.running_scene?, child)
    }
}
