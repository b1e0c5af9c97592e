//! Everything in which the engine versions differ.

use std::fmt;
use std::str::FromStr;

use super::DrawKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    V3_2,
    #[default]
    V3_17,
}

#[derive(Debug)]
pub struct Rules {
    pub version: &'static str,
    /// Whether unshadowed bitmap labels share draw calls.
    pub bitmap_text_joins: bool,
    /// Whether a batch ends where global Z passes from below zero to zero, and from zero to above.
    pub queues_flush: bool,
    /// Whether commands with equal non-zero global Z keep their visit order.
    pub stable_ties: bool,
    /// The size of the vertex buffer, which all materials share between flushes.
    pub buffer_quads: u32,
    /// Whether a ClippingNode without children is skipped.
    pub skips_empty_clips: bool,
    /// Whether a batch ends with a group, as it does where one starts.
    pub group_end_flushes: bool,
    /// Whether culling keeps only what overlaps the whole scene, and not what touches its visible part.
    pub culls_to_scene: bool,
    /// Whether a new scene has a camera as its first child.
    pub scenes_have_a_camera: bool,
    /// Whether an ETC1 image takes its alpha from a second file.
    pub reads_etc1_alpha: bool,
    /// Whether a sheet's metadata can choose its texture's pixel format.
    pub sheets_choose_format: bool,
    /// Set if only the plain draws of these classes were recorded from the engine, and the rest follow 3.17's rules.
    pub recorded_classes: Option<&'static [&'static str]>,
}

const RULES_3_2: Rules = Rules {
    version: "3.2",
    bitmap_text_joins: false,
    queues_flush: false,
    stable_ties: false,
    buffer_quads: 10_922,
    skips_empty_clips: false,
    group_end_flushes: false,
    culls_to_scene: true,
    scenes_have_a_camera: false,
    reads_etc1_alpha: false,
    sheets_choose_format: false,
    recorded_classes: Some(&[
        "Sprite",
        "SpriteBatchNode",
        "Label",
        "LayerColor",
        "LayerGradient",
        "ProgressTimer",
        "DrawNode",
        "ClippingNode",
    ]),
};

const RULES_3_17: Rules = Rules {
    version: "3.17",
    bitmap_text_joins: true,
    queues_flush: true,
    stable_ties: true,
    buffer_quads: 16_384,
    skips_empty_clips: true,
    group_end_flushes: true,
    culls_to_scene: false,
    scenes_have_a_camera: true,
    reads_etc1_alpha: true,
    sheets_choose_format: true,
    recorded_classes: None,
};

impl Rules {
    /// Whether this kind can share a draw call with a neighbour of its material.
    #[inline]
    pub fn joins(&self, kind: DrawKind) -> bool {
        matches!(kind, DrawKind::Sprite | DrawKind::Particles | DrawKind::SkinnedMesh)
            || (kind == DrawKind::BitmapText && self.bitmap_text_joins)
    }
}

impl Engine {
    pub const ALL: [Self; 2] = [Self::V3_17, Self::V3_2];

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::V3_2 => &RULES_3_2,
            Self::V3_17 => &RULES_3_17,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rules().version)
    }
}

impl FromStr for Engine {
    type Err = String;

    fn from_str(version: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|engine| engine.rules().version == version);
        known.ok_or_else(|| format!("there are no rules for engine \"{version}\"; choose 3.17 or 3.2"))
    }
}
