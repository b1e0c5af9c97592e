//! What an edit changes, and which nodes it is for.

use std::fmt;
use std::mem::discriminant;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::scene::widgets::button::Button;
use crate::scene::{Node, NodeId, Tree, World};
use crate::source::{Line, Origins};

/// How far a save may have moved a line for an edit to follow it.
const MAX_LINE_SHIFT: u32 = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub target: Target,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// One node, which a replay gives the same id. A new local Z sends it behind its equals, as `setLocalZOrder` does
    /// once the scene is built.
    Node(NodeId),
    /// All nodes of one class, such as "cc.Label", whose source is this line. A new local Z puts them
    /// among their equals by age, as an edit of that line would.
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

impl Target {
    /// Those of `nodes` that it stands for.
    pub(super) fn select(&self, world: &World, origins: &Origins, nodes: &[NodeId]) -> Vec<NodeId> {
        let mut verdicts = FxHashMap::default();
        let mut is_from = |id: NodeId, line: &Line| {
            let stack = world.stack_of(id);
            let judge = || origins[stack].source.as_ref().is_some_and(|source| is_now(line, source));
            *verdicts.entry(stack).or_insert_with(judge)
        };
        let mut covers = |id: NodeId| match self {
            Self::Node(own) => *own == id,
            Self::Line { line, class } => {
                let node = &world.tree[id];
                // A script cannot reach a widget's parts.
                !node.is_inner() && *class == node.class.name && is_from(id, line)
            }
            Self::Titles { line } => button_titled(&world.tree, id).is_some_and(|button| is_from(button, line)),
        };
        nodes.iter().copied().filter(|&id| covers(id)).collect()
    }
}

/// The button whose title the node is.
pub fn button_titled(tree: &Tree, id: NodeId) -> Option<NodeId> {
    tree.parent(id).filter(|&parent| tree[parent].part::<Button>().is_some_and(|button| button.title() == Some(id)))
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

    pub(super) fn make(self, world: &mut World, id: NodeId) -> Result {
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
