//! The batch key: neighbours share a draw call only if their materials are equal.

use std::fmt;

use batchlab_assets::TextureId;

use crate::Reason;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// [`TextureId::NONE`] samples as white.
    pub texture: TextureId,
    pub blend: Blend,
    pub program: Program,
}

impl Material {
    pub const fn new(texture: TextureId, blend: Blend) -> Self {
        Self { texture, blend, program: Program::Textured }
    }

    pub const fn untextured(blend: Blend) -> Self {
        Self::new(TextureId::NONE, blend)
    }

    /// Why `next` cannot share a draw call with this material, if it cannot.
    #[inline]
    pub fn difference(&self, next: &Self) -> Option<Reason> {
        if self.texture != next.texture {
            Some(Reason::Texture)
        } else if self.blend != next.blend {
            Some(Reason::Blend)
        } else if self.program != next.program {
            Some(Reason::Program)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Program {
    /// The texel times the vertex colour.
    Textured,
    /// As `Textured`, but drops texels whose alpha is at most [`crate::DisplayList::alpha_threshold`].
    AlphaTest,
    /// As `Textured`, in shades of grey.
    Gray,
    /// The texel's white becomes the vertex colour, and its black the mesh's dark colour.
    TwoColor,
    /// A DrawNode's triangles: the premultiplied vertex colour, wherever `uv` is shorter than 1.
    Shape,
    /// A DrawNode's points and lines: the premultiplied vertex colour. Each is `uv.x` pixels wide.
    Stroke,
    /// A script's own shader and uniforms.
    Custom(ProgramId),
}

/// Tells one GLProgramState from another. Three bytes, since every command has room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramId([u8; 3]);

impl ProgramId {
    /// `None` if the number is too large.
    pub fn new(number: u32) -> Option<Self> {
        let [low @ .., high] = number.to_le_bytes();
        (high == 0).then_some(Self(low))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(2))] // It then moves as one word.
pub struct Blend {
    pub source: BlendFactor,
    pub destination: BlendFactor,
}

impl Blend {
    pub const PREMULTIPLIED: Self = Self { source: BlendFactor::One, destination: BlendFactor::OneMinusSrcAlpha };
    pub const STRAIGHT: Self = Self { source: BlendFactor::SrcAlpha, destination: BlendFactor::OneMinusSrcAlpha };
    pub const ADDITIVE: Self = Self { source: BlendFactor::SrcAlpha, destination: BlendFactor::One };
    pub const OPAQUE: Self = Self { source: BlendFactor::One, destination: BlendFactor::Zero };

    /// Ordinary transparency for a texture.
    pub fn normal(premultiplied: bool) -> Self {
        if premultiplied { Self::PREMULTIPLIED } else { Self::STRAIGHT }
    }
}

impl fmt::Display for Blend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.source.name(), self.destination.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstAlpha,
    OneMinusDstAlpha,
    DstColor,
    OneMinusDstColor,
    SrcAlphaSaturate,
}

impl BlendFactor {
    /// Each factor, in the order of the enum, with its name and number in GL.
    pub const ALL: [(Self, &str, u32); 11] = [
        (Self::Zero, "ZERO", 0),
        (Self::One, "ONE", 1),
        (Self::SrcColor, "SRC_COLOR", 0x300),
        (Self::OneMinusSrcColor, "ONE_MINUS_SRC_COLOR", 0x301),
        (Self::SrcAlpha, "SRC_ALPHA", 0x302),
        (Self::OneMinusSrcAlpha, "ONE_MINUS_SRC_ALPHA", 0x303),
        (Self::DstAlpha, "DST_ALPHA", 0x304),
        (Self::OneMinusDstAlpha, "ONE_MINUS_DST_ALPHA", 0x305),
        (Self::DstColor, "DST_COLOR", 0x306),
        (Self::OneMinusDstColor, "ONE_MINUS_DST_COLOR", 0x307),
        (Self::SrcAlphaSaturate, "SRC_ALPHA_SATURATE", 0x308),
    ];

    pub fn from_code(code: u32) -> Option<Self> {
        Self::ALL.iter().find(|entry| entry.2 == code).map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn code(self) -> u32 {
        Self::ALL[self as usize].2
    }
}
