//! Why a draw call did not join the one before.

use crate::DrawKind;

/// Where several hold, a batch gets the one that comes first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// Nothing was drawn before it.
    First,
    /// The first draw of another camera, which draws the scene again.
    Camera,
    /// A clip resets its stencil bit.
    EnterClip,
    /// A clip draws its shape.
    ClipStencil,
    /// This kind of node never shares a draw call.
    DrawsAlone(DrawKind),
    /// The first draw that a clip cuts.
    ClipContent,
    LeaveClip,
    EnterScissor,
    LeaveScissor,
    /// The first draw into a RenderTexture.
    EnterTarget,
    LeaveTarget,
    /// A node that only gives its children queues of their own, such as a NodeGrid, begins or ends.
    Group,
    /// The queue of billboards, which is drawn far to near before global Z zero, begins or ends.
    Billboards,
    /// The first draw of the Director's notification node, which follows the whole scene.
    NotificationNode,
    /// The draw before is of a kind that never shares a draw call.
    AfterAlone(DrawKind),
    Texture,
    Blend,
    Program,
    /// Global Z passed zero.
    GlobalZ,
    BufferFull,
    /// Only under the palette renderer.
    PaletteFull,
}

impl Reason {
    /// The name that reports and regression scripts use.
    pub fn id(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Camera => "camera",
            Self::EnterClip => "enter-clip",
            Self::ClipStencil => "clip-stencil",
            Self::DrawsAlone(_) => "draws-alone",
            Self::ClipContent => "clip-content",
            Self::LeaveClip => "leave-clip",
            Self::EnterScissor => "enter-scissor",
            Self::LeaveScissor => "leave-scissor",
            Self::EnterTarget => "enter-target",
            Self::LeaveTarget => "leave-target",
            Self::Group => "group",
            Self::Billboards => "billboards",
            Self::NotificationNode => "notification-node",
            Self::AfterAlone(_) => "after-alone",
            Self::Texture => "texture",
            Self::Blend => "blend",
            Self::Program => "program",
            Self::GlobalZ => "global-z",
            Self::BufferFull => "buffer-full",
            Self::PaletteFull => "palette-full",
        }
    }
}
