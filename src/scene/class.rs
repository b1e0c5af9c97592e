//! The engine's class hierarchy, and how a kind of node takes part in what happens to it.

use batchlab_base::error::Result;

use crate::{NodeId, World};

pub static REF: Class = Class::namespace("cc.Ref");
pub static NODE: Class = Class::new("cc.Node", &REF);

#[derive(Debug)]
pub struct Class {
    pub name: &'static str,
    pub parent: Option<&'static Class>,
    reaction: Option<Reaction>,
    /// Whether it or an ancestor has a reaction.
    pub(crate) reacts: bool,
    /// Whether it or an ancestor replaces the update that calls a script's handler.
    pub has_own_update: bool,
}

type Reaction = fn(&mut World, NodeId, Notice) -> Result;

/// An event in a node's life. Each class in its ancestry is notified, base class first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Entered,
    Exited,
    Resized,
    /// Its own or its displayed colour or opacity was set.
    Recolored,
    GlobalZChanged,
    ChildAdded(NodeId),
    ChildRemoved(NodeId),
    /// A frame has passed, for a node that scheduled updates.
    Update(f32),
    /// Sent before the next visit to a node that asked for it, to do deferred work such as layout.
    Refresh,
    /// Its size has been asked for.
    Measured,
    /// Nothing refers to it any more. It should release the nodes that it retained.
    Released,
}

impl Class {
    pub const fn new(name: &'static str, parent: &'static Self) -> Self {
        Self {
            name,
            parent: Some(parent),
            reaction: None,
            reacts: parent.reacts,
            has_own_update: parent.has_own_update,
        }
    }

    /// A class with no parent, such as a table of functions.
    pub const fn namespace(name: &'static str) -> Self {
        Self { name, parent: None, reaction: None, reacts: false, has_own_update: false }
    }

    pub const fn reacting(self, reaction: Reaction) -> Self {
        Self { reaction: Some(reaction), reacts: true, ..self }
    }

    pub const fn with_own_update(self) -> Self {
        Self { has_own_update: true, ..self }
    }

    /// Itself, its parent, and so on.
    #[inline]
    pub fn ancestry(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    #[inline]
    pub fn is(&'static self, other: &'static Self) -> bool {
        self.ancestry().any(|class| std::ptr::eq(class, other))
    }

    /// The name without its namespace.
    pub fn short_name(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or(self.name)
    }

    #[inline]
    pub(crate) fn react(&self, world: &mut World, node: NodeId, notice: Notice) -> Result {
        if let Some(parent) = self.parent.filter(|parent| parent.reacts) {
            parent.react(world, node, notice)?;
        }
        self.reaction.map_or(Ok(()), |reaction| reaction(world, node, notice))
    }
}
