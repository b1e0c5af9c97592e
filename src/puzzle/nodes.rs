//! The nodes of one frame, with names that identify them across runs.

use std::collections::hash_map::Entry;

use batchlab_base::source::StackId;
use batchlab_batch::{Command, Draw, DrawKind, Frame, Geometry, Op, Span, Stencil};
use batchlab_snapshot::{Node, NodeId, Role, Snapshot, Tree};
use rustc_hash::FxHashMap;

pub struct NamedNodes<'a> {
    pub tree: &'a Tree,
    pub frame: &'a Frame,
    /// In the order in which they were made.
    pub all: Vec<NamedNode<'a>>,
    by_name: FxHashMap<String, usize>,
    by_id: FxHashMap<NodeId, usize>,
}

/// A node that a script put in the tree, together with its parts and its stencil.
pub struct NamedNode<'a> {
    /// Its name in quotes, or its class. Repeats get a number.
    pub name: String,
    pub id: NodeId,
    pub node: &'a Node,
    /// What it draws in colour, under the last camera that sees it.
    pub draws: Vec<Command>,
    /// What it draws into the stencil buffer.
    pub stencil_draws: Vec<Command>,
    pub pass: u8,
}

impl<'a> NamedNodes<'a> {
    pub fn new(Snapshot { tree, frame, .. }: &'a Snapshot) -> Self {
        let mut nodes = Self { tree, frame, all: Vec::new(), by_name: Default::default(), by_id: Default::default() };
        for (id, identity) in tree.identify(shown(tree)) {
            let (node, name) = (&tree[id], identity.to_string());
            nodes.by_name.insert(name.clone(), nodes.all.len());
            nodes.by_id.insert(id, nodes.all.len());
            nodes.all.push(NamedNode { name, id, node, draws: Vec::new(), stencil_draws: Vec::new(), pass: 0 });
        }
        nodes.assign_commands();
        nodes
    }

    pub fn named(&self, name: &str) -> Option<&NamedNode<'a>> {
        self.by_name.get(name).map(|&place| &self.all[place])
    }

    pub fn get(&self, id: NodeId) -> Option<&NamedNode<'a>> {
        self.by_id.get(&id).map(|&place| &self.all[place])
    }

    pub fn parent_name(&self, named: &NamedNode) -> Option<&str> {
        Some(&self.tree.lineage(named.id).skip(1).find_map(|above| self.get(above))?.name)
    }

    pub fn is_hidden(&self, named: &NamedNode) -> bool {
        self.tree.is_hidden(named.id)
    }

    /// Every draw is assigned to a node, so that the judge sees all that is drawn.
    fn assign_commands(&mut self) {
        let (tree, mut owner_of) = (self.tree, self.by_id.clone());
        for (place, named) in self.all.iter().enumerate() {
            let mut parts: Vec<_> = [tree.inner_children(named.id), tree.held(named.id)].concat();
            while let Some(part) = parts.pop() {
                if let Entry::Vacant(entry) = owner_of.entry(part) {
                    entry.insert(place);
                    parts.extend(tree.all_children(part).iter().chain(tree.held(part)));
                }
            }
        }
        for batch in &self.frame.batches {
            for (id, command) in self.frame.members(batch).flat_map(|&command| split_by_node(tree, command)) {
                let place = owner_of.get(&id).copied().unwrap_or_default();
                let Some(named) = self.all.get_mut(place) else { continue };
                if std::mem::replace(&mut named.pass, batch.state.pass) != batch.state.pass {
                    (named.draws, named.stencil_draws) = Default::default();
                }
                let is_stencil = matches!(batch.state.stencil, Stencil::Write { .. });
                if is_stencil { &mut named.stencil_draws } else { &mut named.draws }.push(command);
            }
        }
    }
}

/// The frame's nodes, without cameras and inner parts. A list's items are included, although an inner container holds
/// them.
fn shown(tree: &Tree) -> Vec<NodeId> {
    let (mut shown, mut waiting) = (Vec::new(), Vec::from_iter(tree.roots().map(|root| (root, false))));
    while let Some((id, is_in_part)) = waiting.pop() {
        let node = &tree[id];
        let counts = node.role == Role::Child && !(is_in_part && node.stack == StackId::default());
        shown.extend(counts.then_some(id));
        waiting.extend(tree.all_children(id).iter().map(|&child| (child, !counts)));
    }
    shown
}

/// A SpriteBatchNode draws for its sprites, a quad each. Any other command is its owner's.
fn split_by_node(tree: &Tree, command: Command) -> Vec<(NodeId, Command)> {
    let owner = tree.id_of(command.owner);
    if let Op::Draw(draw @ Draw { kind: DrawKind::SpriteBatch, geometry: Geometry::Quads(quads), .. }) = command.op {
        let sprites: Vec<_> = tree.children(owner).iter().flat_map(|&child| tree.visit(child)).collect();
        if sprites.len() == quads.range().len() {
            let one = |start| Op::Draw(Draw { geometry: Geometry::Quads(Span { start, len: 1 }), ..draw });
            return sprites
                .into_iter()
                .zip(quads.start..)
                .map(|(id, quad)| (id, Command { op: one(quad), ..command }))
                .collect();
        }
    }
    vec![(owner, command)]
}
