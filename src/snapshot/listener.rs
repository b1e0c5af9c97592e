//! Touch and mouse listeners.

use batchlab_batch::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pointer {
    /// Touches one by one.
    Touch,
    /// Touches all at once. It gets only those that no other listener swallowed.
    Touches,
    Mouse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub hears: Pointer,
    /// `None` if it has a fixed priority.
    pub node: Option<NodeId>,
    /// Whether it is offered events: it is enabled, and neither it nor its node is paused.
    pub is_active: bool,
    /// Whether a touch that it claims is kept from the listeners behind it.
    pub swallows: bool,
}

/// What a listener did with a touch that began.
#[derive(Clone, Copy, Debug)]
pub struct TouchOffer {
    /// `None` for a fixed priority.
    pub node: Option<NodeId>,
    pub claimed: bool,
    pub swallowed: bool,
}
