//! The batching rules in plain words. One rule can lie behind several reasons: a clip has four.

use batchlab_batch::{DrawKind, Reason};
use batchlab_lang::{Message, message, tr};
use batchlab_profile::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Texture,
    /// This and the next three are changes of texture that a sheet cannot fix.
    SystemText,
    EmptySprite,
    EmptyWidget,
    TextureCopy,
    Blend,
    /// This and the next are changes from one slot of a skeleton to the next.
    SkeletonPage,
    SlotBlend,
    Program,
    /// Another state of the same shader.
    ProgramState,
    /// This and the next are for 4.0 and Axmol: another batch id, and a state that cannot batch.
    BatchId,
    NoBatchId,
    /// A LayerColor in an engine that draws it as a sprite of a white texture.
    WhiteTexture,
    Alone(DrawKind),
    /// A tile layer that draws a row at a time.
    VertexZ,
    Clip,
    Scissor,
    Target,
    Group,
    Camera,
    /// The camera of a Scene inside a Scene.
    NestedScene,
    Billboards,
    NotificationNode,
    GlobalZ,
    BufferFull,
    PaletteFull,
}

impl Rule {
    /// The rule for a reason alone. [`crate::Break`] can be more exact. `None` for the frame's first draw call.
    pub fn behind(reason: Reason) -> Option<Self> {
        Some(match reason {
            Reason::First => return None,
            Reason::Texture => Self::Texture,
            Reason::Blend => Self::Blend,
            Reason::Program => Self::Program,
            Reason::DrawsAlone(kind) | Reason::AfterAlone(kind) => Self::Alone(kind),
            Reason::EnterClip | Reason::ClipStencil | Reason::ClipContent | Reason::LeaveClip => Self::Clip,
            Reason::EnterScissor | Reason::LeaveScissor => Self::Scissor,
            Reason::EnterTarget | Reason::LeaveTarget => Self::Target,
            Reason::Group => Self::Group,
            Reason::Camera => Self::Camera,
            Reason::Billboards => Self::Billboards,
            Reason::NotificationNode => Self::NotificationNode,
            Reason::GlobalZ => Self::GlobalZ,
            Reason::BufferFull => Self::BufferFull,
            Reason::PaletteFull => Self::PaletteFull,
        })
    }

    pub fn title(self) -> &'static str {
        self.words().text()
    }

    /// The rule as a sentence.
    pub fn statement(self, profile: &Profile) -> String {
        match self {
            Self::BufferFull if profile.buffer_spans_frame => tr!("buffer-spans-frame", quads = profile.buffer_quads),
            _ => self
                .words()
                .attribute("statement")
                .format(&[("engine", &profile.version), ("quads", &profile.buffer_quads)]),
        }
    }

    /// How to fix it. Global Z is not suggested for a node that `is_clipped`.
    pub fn remedy(self, is_clipped: bool) -> &'static str {
        match (self, is_clipped) {
            (Self::Texture, true) => tr!("clipped-texture"),
            (Self::Blend, true) => tr!("clipped-blend"),
            (Self::Program, true) => tr!("clipped-program"),
            _ => self.words().attribute("remedy").text(),
        }
    }

    /// The letter that marks its breaks in the window, and that letter's legend.
    pub fn mark(self) -> (&'static str, &'static str) {
        match self {
            Self::Texture
            | Self::SystemText
            | Self::EmptySprite
            | Self::EmptyWidget
            | Self::TextureCopy
            | Self::WhiteTexture
            | Self::SkeletonPage => ("T", tr!("mark-texture")),
            Self::Blend | Self::SlotBlend => ("B", tr!("mark-blend")),
            Self::Program | Self::ProgramState | Self::BatchId | Self::NoBatchId => ("S", tr!("mark-shader")),
            Self::Alone(_) | Self::VertexZ => ("A", tr!("mark-draws-alone")),
            Self::Clip | Self::Scissor => ("C", tr!("mark-clip")),
            Self::Target => ("R", tr!("mark-render-texture")),
            Self::Group => ("G", tr!("mark-group")),
            Self::Camera | Self::NestedScene | Self::Billboards => ("V", tr!("mark-camera")),
            Self::NotificationNode => ("N", tr!("mark-notification")),
            Self::GlobalZ => ("Z", tr!("mark-global-z")),
            Self::BufferFull | Self::PaletteFull => ("F", tr!("mark-full")),
        }
    }

    fn words(self) -> Message {
        match self {
            Self::Texture => message!("rule-texture"),
            Self::SystemText => message!("rule-system-text"),
            Self::EmptySprite => message!("rule-empty-sprite"),
            Self::EmptyWidget => message!("rule-empty-widget"),
            Self::TextureCopy => message!("rule-texture-copy"),
            Self::Blend => message!("rule-blend"),
            Self::SkeletonPage => message!("rule-skeleton-page"),
            Self::SlotBlend => message!("rule-slot-blend"),
            Self::Program => message!("rule-program"),
            Self::ProgramState => message!("rule-program-state"),
            Self::BatchId => message!("rule-batch-id"),
            Self::NoBatchId => message!("rule-no-batch-id"),
            Self::WhiteTexture => message!("rule-white-texture"),
            Self::VertexZ => message!("rule-vertex-z"),
            Self::Group => message!("rule-group"),
            Self::Clip => message!("rule-clip"),
            Self::Scissor => message!("rule-scissor"),
            Self::Target => message!("rule-target"),
            Self::Camera => message!("rule-camera"),
            Self::NestedScene => message!("rule-nested-scene"),
            Self::Billboards => message!("rule-billboards"),
            Self::NotificationNode => message!("rule-notification-node"),
            Self::GlobalZ => message!("rule-global-z"),
            Self::BufferFull => message!("rule-buffer-full"),
            Self::PaletteFull => message!("rule-palette-full"),
            Self::Alone(kind) => alone(kind),
        }
    }
}

fn alone(kind: DrawKind) -> Message {
    match kind {
        DrawKind::Sprite
        | DrawKind::Particles
        | DrawKind::SkinnedMesh
        | DrawKind::StencilClear
        | DrawKind::BitmapText => message!("rule-bitmap-text"),
        DrawKind::ShadowedText => message!("rule-shadowed-text"),
        DrawKind::TrueTypeText => message!("rule-true-type-text"),
        DrawKind::ColorLayer => message!("rule-color-layer"),
        DrawKind::ProgressTimer => message!("rule-progress-timer"),
        DrawKind::Shapes => message!("rule-shapes"),
        DrawKind::MotionStreak => message!("rule-motion-streak"),
        DrawKind::ParticleBatch => message!("rule-particle-batch"),
        DrawKind::RadialGradient => message!("rule-radial-gradient"),
        DrawKind::Direct => message!("rule-gl-node"),
        DrawKind::TileLayer => message!("rule-tile-layer"),
        DrawKind::Grid => message!("rule-grid"),
        DrawKind::Brush => message!("rule-brush"),
        DrawKind::TwoColorSkeleton => message!("rule-two-color-skeleton"),
        DrawKind::Unbatched => message!("rule-custom-program"),
        DrawKind::Placeholder => message!("rule-placeholder"),
        DrawKind::SpriteBatch => message!("rule-sprite-batch"),
    }
}
