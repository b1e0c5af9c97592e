//! The batching rules in plain words. One rule can lie behind several reasons: a clip has four.

use batchlab_batch::{DrawKind, Reason};
use batchlab_profile::Profile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Texture,
    /// This and the next three are changes of texture that no sheet mends.
    SystemText,
    EmptySprite,
    EmptyWidget,
    TextureCopy,
    Blend,
    Program,
    /// Another state of the same shader.
    ProgramState,
    Alone(DrawKind),
    /// A tile layer that draws a row at a time.
    VertexZ,
    Clip,
    Scissor,
    Target,
    Group,
    Camera,
    NotificationNode,
    GlobalZ,
    BufferFull,
    PaletteFull,
}

impl Rule {
    /// As far as the reason tells, and [`crate::Break`] knows better. The first draw call breaks no rule.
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
    pub fn statement(self, profile: &Profile) -> String {
        self.words()[1].replace("{engine}", profile.version).replace("{quads}", &profile.buffer_quads.to_string())
    }

    /// What mends it. Global Z is no remedy for a node that `is_clipped`.
    pub fn remedy(self, is_clipped: bool) -> &'static str {
        match (self, is_clipped) {
            (Self::Texture, true) => {
                "Pack the images into one sheet, or draw siblings of one texture together by local Z. Global Z would unclip them."
            }
            (Self::Blend, true) => "Draw siblings that blend alike together by local Z. Global Z would unclip them.",
            (Self::Program, true) => "Draw siblings of one shader together by local Z. Global Z would unclip them.",
            _ => self.words()[2],
        }
    }

    /// The letter that marks its cuts, and the words that explain the letter.
    pub fn mark(self) -> (&'static str, &'static str) {
        match self {
            Self::Texture | Self::SystemText | Self::EmptySprite | Self::EmptyWidget | Self::TextureCopy => {
                ("T", "texture")
            }
            Self::Blend => ("B", "blend"),
            Self::Program | Self::ProgramState => ("S", "shader"),
            Self::Alone(_) | Self::VertexZ => ("A", "draws alone"),
            Self::Clip | Self::Scissor => ("C", "clip"),
            Self::Target => ("R", "render texture"),
            Self::Group => ("G", "group"),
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
            Self::SystemText => [
                "a system-font label has its own texture",
                "Each system-font label is painted into a texture of its own, so no order and no sheet batches it.",
                "Use a bitmap font.",
            ],
            Self::EmptySprite => [
                "a Sprite without a picture still draws",
                "A Sprite without a picture draws nothing with a white texture, and splits the batch around it.",
                "Make it a cc.Node if it only groups others, or hide it until it has a picture.",
            ],
            Self::EmptyWidget => [
                "a widget without a picture still draws",
                "A widget's picture is a Sprite, which draws with a white texture while it has none.",
                "Use a ccui.Widget if it only takes touches, or give it a picture from its neighbours' sheet.",
            ],
            Self::TextureCopy => [
                "one image is two textures",
                "A file is loaded again under another spelling, or after it was removed from the cache.",
                "Spell the path one way, and keep a texture in the cache while nodes show it.",
            ],
            Self::Blend => [
                "the blend function changes",
                "Neighbours share a draw call only if they blend in the same way.",
                "Use Z order to draw the nodes that blend alike together.",
            ],
            Self::Program => [
                "the shader changes",
                "Neighbours share a draw call only if they have the same shader.",
                "Use Z order to draw the nodes of one shader together.",
            ],
            Self::ProgramState => [
                "the shader state changes",
                "Neighbours share a draw call only if they have the very same GLProgramState object.",
                "Share one GLProgramState among nodes whose uniforms are equal, and pass what differs as their colour.",
            ],
            Self::VertexZ => [
                "a tile layer draws a row at a time",
                "With cc_vertexz set to automatic, each row of a fast tile layer is a draw call of its own.",
                "Remove the layer's cc_vertexz property, or set it to a number.",
            ],
            Self::Group => [
                "a NodeGrid has its own queues",
                "A NodeGrid sorts its children's global Z apart from the rest, and no batch crosses its edges.",
                "Use a plain Node, unless it is there for a grid or to confine global Z.",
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
                "Nodes below, at and above global Z zero are three queues, and {engine} ends the batch after each.",
                "Keep nodes that should batch on one side of zero.",
            ],
            Self::BufferFull => [
                "the vertex buffer is full",
                "The engine's buffer holds {quads} quads, of all textures since it was last flushed.",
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
            "In {engine} every label is a draw call of its own, and splits the batch around it.",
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
            "Each layer of a tile map is a draw call of its own.",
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
