//! What the batcher makes of commands.

use batchlab_base::geometry::Rgba;

use crate::{DrawState, Material, Owner, Reason, Span, TargetId};

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub reason: Reason,
    /// The node to blame: the clip, the node that draws alone, or else the first member.
    pub culprit: Owner,
    /// Its commands, as a span of [`crate::Frame::order`]. All are draws.
    pub members: Span,
    /// Which of its members' quads it draws: all, unless a palette cut fell inside a member.
    /// `None` if a member is not made of quads.
    pub quads: Option<Span>,
    /// Whether those quads follow each other in the list, as they do without global Z.
    pub(crate) is_one_piece: bool,
    pub material: Material,
    pub state: DrawState,
}

/// A target is cleared between two draw calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clear {
    /// In [`crate::Frame::order`].
    pub place: u32,
    pub target: TargetId,
    pub color: Rgba,
}
