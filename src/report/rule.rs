//! The batching rules in plain words. One rule can lie behind several reasons: a clip has four.

use batchlab_batch::{DrawKind, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Texture,
    Blend,
    Program,
    Alone(DrawKind),
    Clip,
    Scissor,
    Target,
    Camera,
    NotificationNode,
    GlobalZ,
    BufferFull,
    PaletteFull,
}

impl Rule {
    /// The first draw call breaks no rule.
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
            Reason::Camera => Self::Camera,
            Reason::NotificationNode => Self::NotificationNode,
            Reason::GlobalZ => Self::GlobalZ,
            Reason::BufferFull => Self::BufferFull,
            Reason::PaletteFull => Self::PaletteFull,
        })
    }

    pub fn title(self) -> &'static str {
        self.words()[0]
    }

    /// The rule as a sentence.
    pub fn statement(self) -> &'static str {
        self.words()[1]
    }

    /// What usually mends it.
    pub fn remedy(self) -> &'static str {
        self.words()[2]
    }

    /// The letter that marks its cuts, and the words that explain the letter.
    pub fn mark(self) -> (&'static str, &'static str) {
        match self {
            Self::Texture => ("T", "texture"),
            Self::Blend => ("B", "blend"),
            Self::Program => ("S", "shader"),
            Self::Alone(_) => ("A", "draws alone"),
            Self::Clip | Self::Scissor => ("C", "clip"),
            Self::Target => ("R", "render texture"),
            Self::Camera => ("V", "camera"),
            Self::NotificationNode => ("N", "notification"),
            Self::GlobalZ => ("Z", "global Z"),
            Self::BufferFull | Self::PaletteFull => ("F", "full"),
        }
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Texture => [
                "the texture changes",
                "Neighbours in draw order share a draw call only if they use the same texture.",
                "Use Z order to draw nodes of one texture together, or pack the images into one sheet.",
            ],
            Self::Blend => [
                "the blend function changes",
                "Neighbours share a draw call only if they blend in the same way.",
                "Use Z order to draw the nodes that blend alike together.",
            ],
            Self::Program => [
                "the shader changes",
                "Neighbours share a draw call only if they have the very same GLProgramState object.",
                "Give the nodes one shared GLProgramState, and draw them together.",
            ],
            Self::Clip => [
                "a stencil clip",
                "A clip draws once to clear its stencil and again for its shape, and no batch crosses its edges.",
                "Share one clip among many nodes, or cut a rectangle with a scissor or setTextureRect.",
            ],
            Self::Scissor => [
                "a scissor clip",
                "A scissor draws nothing itself, but no batch crosses its edges.",
                "Share one scissor among many nodes, or crop a sprite with setTextureRect.",
            ],
            Self::Target => [
                "a render texture",
                "What is drawn into a RenderTexture counts on the frame that draws it, and no batch crosses its edges.",
                "Paint it only when its picture changes, with one begin and one end, and leave auto draw off.",
            ],
            Self::Camera => [
                "another camera draws the scene again",
                "A Scene inside a Scene brings its own camera, and each camera draws everything once.",
                "Make the inner scene a cc.Node or a cc.Layer.",
            ],
            Self::NotificationNode => [
                "the notification node begins",
                "The Director's notification node is drawn after the whole scene, and shares no draw call with it.",
                "Hide it while it has nothing to show, or put its nodes in the scene.",
            ],
            Self::GlobalZ => [
                "global Z passes zero",
                "Nodes below, at and above global Z zero are three queues, and 3.17 ends the batch after each.",
                "Keep nodes that should batch on one side of zero.",
            ],
            Self::BufferFull => [
                "the vertex buffer is full",
                "The engine's buffer holds 16,384 quads (10,922 in 3.2), of all textures since it was last flushed.",
                "Hide what cannot be seen. One draw call for so many quads is cheap.",
            ],
            Self::PaletteFull => [
                "the palette is full",
                "The palette renderer draws as many quads at a time as it has slots.",
                "Raise --palette-size, or use the stream renderer.",
            ],
            Self::Alone(kind) => alone(kind),
        }
    }
}

fn alone(kind: DrawKind) -> [&'static str; 3] {
    match kind {
        DrawKind::Sprite
        | DrawKind::Particles
        | DrawKind::SkinnedMesh
        | DrawKind::StencilClear
        | DrawKind::BitmapText => [
            "a bitmap label draws alone",
            "In 3.2 every label is a draw call of its own, and splits the batch around it.",
            "Draw the labels after the sprites, or build short numbers from sprites.",
        ],
        DrawKind::ShadowedText => [
            "a shadowed label draws alone",
            "A label with a shadow draws twice and joins nothing.",
            "Bake the shadow into the bitmap font.",
        ],
        DrawKind::TrueTypeText => [
            "a TrueType label draws alone",
            "A TrueType label joins nothing, and an outline and a shadow each add a draw call.",
            "Use a bitmap font, with the outline baked in.",
        ],
        DrawKind::ColorLayer => [
            "a colour layer draws alone",
            "A LayerColor or LayerGradient is a draw call of its own, and splits the batch around it.",
            "Use a tinted sprite from the sheet that its neighbours use.",
        ],
        DrawKind::ProgressTimer => [
            "a progress timer draws alone",
            "A ProgressTimer is a draw call of its own, even between sprites of its texture.",
            "Draw timers after the sprites. For a bar, scale or crop a sprite.",
        ],
        DrawKind::Shapes => [
            "a DrawNode draws alone",
            "A DrawNode is a draw call of its own for its shapes, another for points and another for lines.",
            "Put all the shapes in one DrawNode, or use sprites.",
        ],
        DrawKind::MotionStreak => [
            "a motion streak draws alone",
            "A MotionStreak is a draw call of its own, and splits the batch around it.",
            "Draw streaks before or after the sprites.",
        ],
        DrawKind::ParticleBatch => [
            "a ParticleBatchNode draws alone",
            "A ParticleBatchNode is one draw call that joins nothing, even while its emitters are idle.",
            "Use a plain Node: neighbouring emitters of one texture and blend function batch by themselves.",
        ],
        DrawKind::TileLayer => [
            "a tile layer draws alone",
            "Each layer of a tile map is a draw call of its own, or one for each row with automatic cc_vertexz.",
            "Merge layers in the editor, and hide those that only hold data.",
        ],
        DrawKind::Placeholder => [
            "a placeholder draws alone",
            "A placeholder counts as one draw call that joins nothing. The real node may cost more, or share one.",
            "Compare with the engine's own count.",
        ],
        DrawKind::SpriteBatch => [
            "a SpriteBatchNode draws alone",
            "A SpriteBatchNode is one draw call that joins nothing, not even its own texture.",
            "Use a plain Node: neighbouring sprites batch by themselves.",
        ],
    }
}
