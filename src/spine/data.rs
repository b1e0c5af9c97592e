//! What a skeleton file holds, in one form for all versions. Every index in it has been checked.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use crate::animation::Property;
use crate::{Animation, Version};

#[derive(Default)]
pub struct SkeletonData {
    pub version: Version,
    /// A parent comes before its children.
    pub bones: Vec<Bone>,
    /// In the draw order of the setup pose.
    pub slots: Vec<Slot>,
    /// Those of all skins.
    pub attachments: Vec<Attachment>,
    pub animations: Vec<Animation>,
    pub(crate) animation_names: FxHashMap<String, usize>,
    pub(crate) skins: Vec<Skin>,
    pub(crate) default_skin: Option<usize>,
    /// In the order in which they act.
    pub(crate) constraints: Vec<Constraint>,
    /// Every number that an animation can key, as it is in the setup pose. The bones' come first.
    pub(crate) setup: Vec<f32>,
    /// Physics constraints are read past, and move nothing.
    pub has_physics: bool,
}

impl SkeletonData {
    pub fn animation_named(&self, name: &str) -> Option<usize> {
        self.animation_names.get(name).copied()
    }

    pub fn skin_names(&self) -> impl Iterator<Item = &str> {
        self.skins.iter().map(|skin| skin.name.as_str())
    }

    /// The one with the most attachments, apart from the default skin.
    pub fn fullest_skin(&self) -> Option<&str> {
        let others = self.skins.iter().filter(|skin| skin.name != "default");
        others.rev().max_by_key(|skin| skin.attachments.len()).map(|skin| skin.name.as_str())
    }

    /// After the numbers come the draw order, and each slot's attachment, deformation and frame.
    pub(crate) fn property_count(&self) -> usize {
        self.slot_properties(self.slots.len())[0]
    }

    pub(crate) fn draw_order_property(&self) -> Property {
        self.setup.len()
    }

    pub(crate) fn slot_properties(&self, slot: usize) -> [Property; 3] {
        [1, 2, 3].map(|which| self.setup.len() + 3 * slot + which)
    }
}

/// Its numbers are rotation, x, y, scale x and y, shear x and y, [`Inherit`], and flip x and y.
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub length: f32,
    pub(crate) needs_skin: bool,
}

pub(crate) const BONE_VALUES: usize = 10;
pub(crate) const SLOT_VALUES: usize = 7;

/// What a bone takes from its parent, beside its position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Inherit {
    #[default]
    All,
    Nothing,
    Scale,
    RotationAndReflection,
    Rotation,
}

impl Inherit {
    /// In the order of their numbers in a binary file, with their names in JSON.
    pub const ALL: [(Self, &str); 5] = [
        (Self::All, "normal"),
        (Self::Nothing, "onlyTranslation"),
        (Self::Scale, "noRotationOrReflection"),
        (Self::RotationAndReflection, "noScale"),
        (Self::Rotation, "noScaleOrReflection"),
    ];
}

/// Its numbers are red, green, blue and alpha, then the red, green and blue of its dark colour.
pub struct Slot {
    pub name: Arc<str>,
    pub bone: usize,
    pub blend: BlendMode,
    pub(crate) placeholder: Option<Placeholder>,
    /// Where its numbers start.
    pub(crate) values: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    Normal,
    Additive,
    Multiply,
    Screen,
}

impl BlendMode {
    pub(crate) const ALL: [(Self, &str); 4] = [
        (Self::Normal, "normal"),
        (Self::Additive, "additive"),
        (Self::Multiply, "multiply"),
        (Self::Screen, "screen"),
    ];
}

/// A name within one slot, which each skin may fill with another attachment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Placeholder(pub u32);

#[derive(Default)]
pub(crate) struct Skin {
    pub name: String,
    pub attachments: FxHashMap<Placeholder, usize>,
    /// What exists only under this skin. A constraint is named by where its numbers start.
    pub bones: Vec<usize>,
    pub constraints: Vec<usize>,
}

pub struct Attachment {
    pub name: Rc<str>,
    pub slot: usize,
    pub shape: Shape,
    pub(crate) placeholder: Placeholder,
    /// The mesh whose keys a linked mesh follows too.
    pub(crate) follows: Option<usize>,
}

pub enum Shape {
    /// The transform takes the untrimmed image, from (0, 0) at its top left to (1, 1), into the bone's space.
    Region(Image, Affine2),
    Mesh(Image, Rc<Mesh>),
    /// It cuts the slots that follow it in the draw order, up to and including `end`.
    Clip {
        outline: Vertices,
        end: Option<usize>,
    },
    Path(Path),
    /// Neither a bounding box nor a point has any effect on a frame.
    Marker,
}

impl Shape {
    pub fn image(&self) -> Option<&Image> {
        if let Self::Region(image, _) | Self::Mesh(image, _) = self { Some(image) } else { None }
    }

    pub fn vertices(&self) -> Option<&Vertices> {
        match self {
            Self::Mesh(_, mesh) => Some(&mesh.vertices),
            Self::Clip { outline: vertices, .. } | Self::Path(Path { vertices, .. }) => Some(vertices),
            Self::Region(..) | Self::Marker => None,
        }
    }
}

pub struct Image {
    pub(crate) path: Rc<str>,
    pub color: Vec4,
    pub(crate) sequence: Option<Sequence>,
}

/// Numbered images, of which one shows at a time.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub count: usize,
    pub first_number: usize,
    pub digits: usize,
    pub setup_frame: usize,
}

impl Image {
    pub fn frames(&self) -> usize {
        self.sequence.map_or(1, |sequence| sequence.count)
    }

    /// What the atlas calls a frame.
    pub fn region_name(&self, frame: usize) -> String {
        match self.sequence {
            Some(Sequence { first_number, digits, .. }) => format!("{}{:0digits$}", self.path, first_number + frame),
            None => self.path.to_string(),
        }
    }
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vertices,
    /// From (0, 0) at the image's top left to (1, 1).
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<u16>,
}

/// Points that follow the slot's bone or, if they are weighted, any bones.
#[derive(Default)]
pub struct Vertices {
    /// In a bone's space: one for each vertex, or for each weight.
    pub offsets: Vec<Vec2>,
    /// A bone and its share. Empty if they are not weighted.
    pub weights: Vec<(usize, f32)>,
    /// Where each vertex's weights end.
    pub ends: Vec<u32>,
}

impl Vertices {
    pub fn count(&self) -> usize {
        if self.ends.is_empty() { self.offsets.len() } else { self.ends.len() }
    }

    /// The places in `offsets` that make up a vertex.
    pub fn influences(&self, vertex: usize) -> std::ops::Range<usize> {
        match self.ends.get(vertex) {
            Some(&end) => vertex.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..end as usize,
            None => vertex..vertex + 1,
        }
    }

    /// The bone that an offset is measured from, and its share.
    pub fn weight(&self, influence: usize, slot_bone: usize) -> (usize, f32) {
        self.weights.get(influence).copied().unwrap_or((slot_bone, 1.0))
    }
}

pub struct Path {
    /// Three for each knot: the handle before it, the knot, and the handle after it.
    pub(crate) vertices: Vertices,
    pub(crate) is_closed: bool,
    /// The distance to the end of each curve, unless they are to be measured in each pose.
    pub(crate) lengths: Option<Vec<f32>>,
}

pub(crate) struct Constraint {
    pub order: usize,
    pub needs_skin: bool,
    pub bones: Vec<usize>,
    /// A bone or, for a path constraint, a slot.
    pub target: usize,
    /// Where its numbers start.
    pub values: usize,
    pub kind: ConstraintKind,
}

pub(crate) enum ConstraintKind {
    /// Its numbers are mix, softness, bend direction, compress and stretch.
    Ik { scales_uniformly: bool },
    /// Its numbers are the mixes of rotation, x, y, scale x and y, and shear.
    Transform(Following),
    /// Its numbers are position, spacing, and the mixes of rotation, x and y.
    Path(PathModes),
}

#[derive(Clone, Copy)]
pub(crate) struct Following {
    /// Added to the target's rotation, x, y, scale x and y, and shear.
    pub offsets: [f32; 6],
    pub is_local: bool,
    pub is_relative: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct PathModes {
    pub position_is_share: bool,
    pub spacing: Spacing,
    pub turning: Turning,
    pub rotation: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spacing {
    Length,
    Fixed,
    Percent,
    Proportional,
}

impl Spacing {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Length, "length"),
        (Self::Fixed, "fixed"),
        (Self::Percent, "percent"),
        (Self::Proportional, "proportional"),
    ];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turning {
    Tangent,
    Chain,
    ChainScale,
}

impl Turning {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Tangent, "tangent"), (Self::Chain, "chain"), (Self::ChainScale, "chainScale")];
}
