//! The little that every layer must agree on about nodes: how one is named, and when the visit meets it.

use crate::Owner;

/// A node's place in its tree's array, and how many nodes that place has held before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct NodeId {
    pub index: u32,
    pub generation: u32,
}

impl Default for NodeId {
    fn default() -> Self {
        Self::NONE
    }
}

impl NodeId {
    /// It is never alive.
    pub const NONE: Self = Self { index: u32::MAX, generation: 0 };

    /// How the node's commands name it.
    #[inline]
    pub fn owner(self) -> Owner {
        Owner(self.index)
    }
}

/// The steps of a node's visit, in order. Within one, children go by local Z and then by arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VisitStep {
    ChildrenBehind,
    /// Inner children are the engine's "protected" ones: the parts of a widget.
    InnerBehind,
    Itself,
    InnerInFront,
    ChildrenInFront,
}

impl VisitStep {
    /// The step of its parent's visit in which a child is visited.
    pub fn of_child(local_z: i32, is_inner: bool) -> Self {
        match (local_z < 0, is_inner) {
            (true, false) => Self::ChildrenBehind,
            (true, true) => Self::InnerBehind,
            (false, true) => Self::InnerInFront,
            (false, false) => Self::ChildrenInFront,
        }
    }
}
