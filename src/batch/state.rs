//! Clips, render targets and passes. The engine changes them with commands that global Z can reorder, so they are
//! resolved in draw order.

use batchlab_base::geometry::{Rect, Rgba};
use batchlab_profile::Profile;

use crate::{DrawKind, Reason};

/// What phones offer, and so the most clips that can nest.
pub const STENCIL_BITS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StateChange {
    /// Takes the next stencil bit. The draws that follow set it (`inverted`) or clear it.
    PushStencil {
        inverted: bool,
    },
    /// The draws that follow write the opposite value.
    WriteStencil,
    /// The draws that follow show where this clip's bit and all outer bits are set.
    TestStencil,
    PopStencil,
    /// Replaces the scissor rectangle, or switches it off.
    Scissor(Option<Rect>),
    /// Sets the scissor rectangle until the matching `PopScissor`, `within` the current one or in place of it.
    PushScissor {
        area: Rect,
        within: bool,
    },
    PopScissor,
    /// A scissor clip that is switched off changes nothing, but still flushes.
    IdleScissor,
    /// A node of a kind that draws alone has nothing to draw, but still flushes.
    Flush(DrawKind),
    /// The draws that follow go into a texture, until the matching `PopTarget`.
    PushTarget(TargetId),
    /// Fills the current target. It is not a draw call.
    ClearTarget(Rgba),
    PopTarget,
    /// Replaces the depth test, or with `None` goes back to the Director's.
    Depth(Option<Depth>),
    /// Ends a pass, and begins the list's next. It is never inside a group, and global Z moves nothing past it.
    NextPass,
}

/// A place in a display list's targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetId(pub u32);

impl StateChange {
    pub(crate) fn reason(self) -> Reason {
        match self {
            Self::PushStencil { .. } => Reason::EnterClip,
            Self::WriteStencil => Reason::ClipStencil,
            Self::TestStencil => Reason::ClipContent,
            Self::PopStencil => Reason::LeaveClip,
            Self::Scissor(Some(_)) | Self::PushScissor { .. } | Self::IdleScissor => Reason::EnterScissor,
            Self::Scissor(None) | Self::PopScissor => Reason::LeaveScissor,
            Self::PushTarget(_) | Self::ClearTarget(_) => Reason::EnterTarget,
            Self::PopTarget => Reason::LeaveTarget,
            Self::Depth(_) => Reason::Billboards,
            Self::NextPass => Reason::Camera,
            Self::Flush(kind) => Reason::AfterAlone(kind),
        }
    }
}

/// The state that one draw call runs under.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawState {
    pub stencil: Stencil,
    pub depth: Depth,
    /// In whole pixels.
    pub scissor: Option<Rect>,
    /// `None` is the screen.
    pub target: Option<TargetId>,
    /// A place in the list's passes.
    pub pass: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stencil {
    #[default]
    Off,
    /// Draws no colour, and sets or clears the one bit of `mask`.
    Write { mask: u8, set: bool },
    /// Draws where all bits of `mask` are set.
    Test { mask: u8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Depth {
    #[default]
    Off,
    /// Draws where nothing nearer was written.
    Test,
    /// As `Test`, and writes.
    Write,
    /// Draws and writes everywhere.
    Overwrite,
}

pub(crate) struct StateTracker {
    usual_depth: Depth,
    pub current: DrawState,
    viewport: Option<Rect>,
    outer_stencils: Vec<Stencil>,
    outer_scissors: Vec<Option<Rect>>,
    /// For each open `Scissor`, whether another was on before it. `None` in an engine where that makes no difference.
    nested_scissors: Option<Vec<bool>>,
    /// Each with its viewport.
    outer_targets: Vec<(Option<TargetId>, Option<Rect>)>,
}

impl StateTracker {
    pub fn new(viewport: Option<Rect>, depth_test: bool, profile: &Profile) -> Self {
        let depth = if depth_test { Depth::Write } else { Depth::Off };
        Self {
            usual_depth: depth,
            current: DrawState { scissor: viewport, depth, ..DrawState::default() },
            viewport,
            outer_stencils: Vec::new(),
            outer_scissors: Vec::new(),
            nested_scissors: profile.inner_scissor_stays.then(Vec::new),
            outer_targets: Vec::new(),
        }
    }

    pub fn apply(&mut self, change: StateChange) {
        let stencil = &mut self.current.stencil;
        match (change, *stencil) {
            (StateChange::PushStencil { inverted }, outer) => {
                let mask = 1u8.checked_shl(self.outer_stencils.len() as u32).unwrap_or(0);
                self.outer_stencils.push(outer);
                *stencil = Stencil::Write { mask, set: inverted };
            }
            (StateChange::WriteStencil, Stencil::Write { mask, set }) => *stencil = Stencil::Write { mask, set: !set },
            (StateChange::TestStencil, Stencil::Write { mask, .. }) => {
                *stencil = Stencil::Test { mask: mask | mask.wrapping_sub(1) };
            }
            (StateChange::WriteStencil | StateChange::TestStencil | StateChange::IdleScissor, _) => {}
            (StateChange::ClearTarget(_) | StateChange::Flush(_), _) => {}
            (StateChange::Depth(depth), _) => self.current.depth = depth.unwrap_or(self.usual_depth),
            (StateChange::NextPass, _) => self.current.pass += 1,
            (StateChange::PushTarget(target), _) => {
                self.outer_targets.push((self.current.target, self.viewport));
                self.switch_target((Some(target), None));
            }
            (StateChange::PopTarget, _) => {
                let outer = self.outer_targets.pop().unwrap_or((None, self.viewport));
                self.switch_target(outer);
            }
            (StateChange::PopStencil, _) => *stencil = self.outer_stencils.pop().unwrap_or_default(),
            (StateChange::PushScissor { area, within }, _) => {
                let outer = self.current.scissor;
                self.outer_scissors.push(outer);
                self.set_scissor(outer.filter(|_| within).map_or(area, |outer| area.intersection(outer)));
            }
            (StateChange::PopScissor, _) => self.current.scissor = self.outer_scissors.pop().unwrap_or(self.viewport),
            (StateChange::Scissor(Some(area)), _) => {
                self.nested_scissors.iter_mut().for_each(|open| open.push(self.current.scissor != self.viewport));
                self.set_scissor(area);
            }
            (StateChange::Scissor(None), _) => {
                if self.nested_scissors.as_mut().and_then(Vec::pop) != Some(true) {
                    self.current.scissor = self.viewport;
                }
            }
        }
    }

    fn set_scissor(&mut self, area: Rect) {
        self.current.scissor = Some(self.viewport.map_or(area, |viewport| area.intersection(viewport)));
    }

    /// A script's scissor stays on across targets. The viewport's bars apply only to the screen.
    fn switch_target(&mut self, (target, viewport): (Option<TargetId>, Option<Rect>)) {
        if self.current.scissor == self.viewport {
            self.current.scissor = viewport;
        }
        (self.current.target, self.viewport) = (target, viewport);
    }
}
