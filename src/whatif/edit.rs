//! What an edit changes, and which nodes it is for.

use std::fmt;
use std::mem::discriminant;
use std::sync::Arc;

use batchlab_base::error::Result;
use batchlab_base::source::{Line, Origins, StackId};
use batchlab_scene::{Node, NodeId, World};
use batchlab_snapshot::{Role, Snapshot};
use batchlab_widgets::button::Button;
use rustc_hash::FxHashMap;

/// How far a save may have moved a line for an edit to follow it.
const MAX_LINE_SHIFT: u32 = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub target: Target,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// One node. It has the same id in a replay. A new local Z puts it last among siblings of that Z, as a later
    /// `setLocalZOrder` would.
    Node(NodeId),
    /// All nodes of one class, such as "cc.Label", that this line made. A new local Z orders them by age among siblings
    /// of that Z, as editing the line would.
    Line { line: Line, class: &'static str },
    /// The titles of all buttons from this line.
    Titles { line: Line },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    LocalZ(i32),
    GlobalZ(f32),
    Visible(bool),
}

impl Edit {
    pub fn of_node(id: NodeId, change: Change) -> Self {
        Self { target: Target::Node(id), change }
    }

    /// Whether the two set the same property of the same nodes.
    pub fn replaces(&self, other: &Self) -> bool {
        self.target == other.target && self.change.is_like(other.change)
    }
}

/// The facts about a node that decide whether a target matches it.
struct Candidate {
    id: NodeId,
    class: &'static str,
    role: Role,
    /// For a title, that of its button.
    stack: StackId,
}

impl Target {
    /// The nodes that it matches.
    pub fn nodes(&self, snapshot: &Snapshot) -> Vec<NodeId> {
        let candidates = snapshot.tree.nodes().map(|node| {
            let maker = node.parent.filter(|_| node.role == Role::Title).unwrap_or(node.id);
            Candidate { id: node.id, class: node.class, role: node.role, stack: snapshot.tree.stack_of(maker) }
        });
        self.select(&snapshot.origins, candidates)
    }

    /// The nodes among `nodes` that it matches.
    pub(crate) fn nodes_among(&self, world: &World, origins: &Origins, nodes: &[NodeId]) -> Vec<NodeId> {
        let candidates = nodes.iter().map(|&id| {
            let (tree, node) = (&world.tree, &world.tree[id]);
            let button = tree.parent(id).filter(|&parent| tree[parent].part().and_then(Button::title) == Some(id));
            let role = button.map_or(if node.is_inner() { Role::Part } else { Role::Child }, |_| Role::Title);
            Candidate { id, class: node.class.name, role, stack: world.stack_of(button.unwrap_or(id)) }
        });
        self.select(origins, candidates)
    }

    fn select(&self, origins: &Origins, candidates: impl Iterator<Item = Candidate>) -> Vec<NodeId> {
        let mut verdicts = FxHashMap::default();
        let mut is_from = |stack: StackId, line: &Line| {
            let judge = || origins[stack].source.as_ref().is_some_and(|source| is_now(line, source));
            *verdicts.entry(stack).or_insert_with(judge)
        };
        let covers = |node: &Candidate| match (self, node.role) {
            (Self::Node(id), _) => *id == node.id,
            (Self::Titles { line }, role) => role == Role::Title && is_from(node.stack, line),
            // A script cannot reach a widget's parts.
            (Self::Line { .. }, Role::Part | Role::Title) => false,
            (Self::Line { line, class }, _) => *class == node.class && is_from(node.stack, line),
        };
        candidates.filter(covers).map(|node| node.id).collect()
    }
}

/// Whether `old` has become `new`. Where the file was saved in between, a line is known by its text.
fn is_now(old: &Line, new: &Line) -> bool {
    if Arc::ptr_eq(&old.file, &new.file) || old.file.name != new.file.name {
        return old == new;
    }
    let mut nearby =
        (0..=MAX_LINE_SHIFT).flat_map(|shift| [old.number.saturating_add(shift), old.number.saturating_sub(shift)]);
    let found = nearby.find(|&number| Line { file: new.file.clone(), number }.text().trim() == old.text().trim());
    found.unwrap_or(old.number) == new.number
}

impl Change {
    /// The same property, with the value that the node has.
    pub fn current(self, node: &Node) -> Self {
        match self {
            Self::LocalZ(_) => Self::LocalZ(node.local_z()),
            Self::GlobalZ(_) => Self::GlobalZ(node.global_z()),
            Self::Visible(_) => Self::Visible(node.visible),
        }
    }

    /// Whether the two set the same property.
    pub fn is_like(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }

    pub(crate) fn make(self, world: &mut World, id: NodeId) -> Result {
        match self {
            Self::LocalZ(z) => world.tree.set_local_z(id, z),
            Self::GlobalZ(z) => world.set_global_z(id, z)?,
            Self::Visible(visible) => world.tree[id].visible = visible,
        }
        Ok(())
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LocalZ(z) => write!(f, "local Z {z}"),
            Self::GlobalZ(z) => write!(f, "global Z {z}"),
            Self::Visible(visible) => f.write_str(if *visible { "shown" } else { "hidden" }),
        }
    }
}
