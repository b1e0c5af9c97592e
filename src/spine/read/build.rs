//! Puts a skeleton's setup together, in the order of a file: bones, slots, constraints, then skins.

use std::rc::Rc;

use glam::{Affine2, Vec2, Vec3, Vec4, vec2};
use rustc_hash::FxHashMap;

use super::{checked, within};
use crate::data::{BONE_VALUES, Constraint, ConstraintKind, Placeholder, Sequence, Skin};
use crate::{Attachment, BlendMode, Bone, Image, Result, Shape, SkeletonData, Slot, Version, Vertices};

const MAX_BONES: usize = 4096;
const MAX_SLOTS: usize = 4096;
const MAX_CONSTRAINTS: usize = 512;
const MAX_ATTACHMENTS: usize = 65_536;
const MAX_VERTICES: usize = 65_535;
/// The engine's index buffer holds this many.
const MAX_TRIANGLES: usize = 32_768;
/// Of a clipping attachment or a path, which cost much more in each frame than a mesh does.
const MAX_OUTLINE: usize = 1024;
const MAX_FRAMES: usize = 4096;
const MAX_NAME: usize = 1024;

/// A mesh that takes its vertices from another, which may come later in the file.
pub struct Link {
    /// `None` is the default skin.
    pub skin: Option<SkinName>,
    pub parent: Rc<str>,
    pub follows_keys: bool,
}

pub enum SkinName {
    Text(Rc<str>),
    Index(usize),
}

#[derive(Default)]
pub struct Builder {
    pub data: SkeletonData,
    /// Where the numbers of the IK, the transform and the path constraints start, in the order of the file.
    pub constraints: [Vec<usize>; 3],
    pub skin_names: FxHashMap<String, usize>,
    placeholders: FxHashMap<(usize, Rc<str>), Placeholder>,
    links: Vec<(usize, Link)>,
}

pub fn at_most(count: usize, limit: usize, things: &str) -> Result {
    if count > limit { Err(format!("it has more than the limit of {limit} {things}")) } else { Ok(()) }
}

/// For a name that many things may repeat.
pub fn shared(name: &str) -> Result<Rc<str>> {
    at_most(name.len(), MAX_NAME, "bytes in a name").map(|()| name.into())
}

/// A region is centred on its position.
pub fn region(image: Image, rotation: f32, [position, scale, size]: [Vec2; 3]) -> Shape {
    let centred = Affine2::from_scale_angle_translation(vec2(1.0, -1.0), 0.0, vec2(-0.5, 0.5));
    Shape::Region(image, Affine2::from_scale_angle_translation(size * scale, rotation.to_radians(), position) * centred)
}

impl Builder {
    pub fn new(version: Version) -> Self {
        Self { data: SkeletonData { version, ..SkeletonData::default() }, ..Self::default() }
    }

    pub fn add_bone(&mut self, bone: Bone, values: [f32; BONE_VALUES]) -> Result {
        let count = self.data.bones.len();
        at_most(count + 1, MAX_BONES, "bones")?;
        bone.parent.map(|parent| checked(parent, count, "bone")).transpose()?;
        self.data.bones.push(bone);
        self.data.setup.extend(values);
        Ok(())
    }

    pub fn add_slot(
        &mut self,
        name: &str,
        bone: usize,
        (color, dark): (Vec4, Vec3),
        attachment: Option<Rc<str>>,
        blend: BlendMode,
    ) -> Result {
        let slot = self.data.slots.len();
        at_most(slot + 1, MAX_SLOTS, "slots")?;
        let placeholder = attachment.map(|name| self.placeholder(slot, name));
        let data = &mut self.data;
        let (bone, values) = (checked(bone, data.bones.len(), "bone")?, data.setup.len());
        data.slots.push(Slot { name: name.into(), bone, blend, placeholder, values });
        data.setup.extend(color.to_array().into_iter().chain(dark.to_array()));
        Ok(())
    }

    /// Its `values` field is set here.
    pub fn add_constraint(&mut self, constraint: Constraint, values: &[f32]) -> Result {
        let data = &mut self.data;
        at_most(data.constraints.len() + 1, MAX_CONSTRAINTS, "constraints")?;
        at_most(constraint.bones.len(), data.bones.len(), "bones")?;
        constraint.bones.iter().try_for_each(|&bone| checked(bone, data.bones.len(), "bone").map(drop))?;
        let (list, targets, kind) = match constraint.kind {
            ConstraintKind::Ik { .. } => (0, data.bones.len(), "bone"),
            ConstraintKind::Transform(_) => (1, data.bones.len(), "bone"),
            ConstraintKind::Path(_) => (2, data.slots.len(), "slot"),
        };
        checked(constraint.target, targets, kind)?;
        self.constraints[list].push(data.setup.len());
        data.constraints.push(Constraint { values: data.setup.len(), ..constraint });
        data.setup.extend(values);
        Ok(())
    }

    pub fn add_skin(&mut self, name: &str, bones: Vec<usize>, mut constraints: Vec<usize>) -> Result {
        let data = &mut self.data;
        bones.iter().try_for_each(|&bone| checked(bone, data.bones.len(), "bone").map(drop))?;
        constraints.sort_unstable();
        constraints.dedup();
        if name == "default" {
            data.default_skin = Some(data.skins.len());
        }
        self.skin_names.entry(name.into()).or_insert(data.skins.len());
        data.skins.push(Skin { name: name.into(), bones, constraints, ..Skin::default() });
        Ok(())
    }

    /// To the last skin. A linked mesh comes with an empty mesh.
    pub fn add_attachment(&mut self, slot: usize, key: Rc<str>, shape: Shape, link: Option<Link>) -> Result {
        let index = self.data.attachments.len();
        at_most(index + 1, MAX_ATTACHMENTS, "attachments")?;
        self.check_shape(&shape)?;
        let placeholder = self.placeholder(checked(slot, self.data.slots.len(), "slot")?, key.clone());
        self.data
            .skins
            .last_mut()
            .expect("a skin is added before its attachments")
            .attachments
            .insert(placeholder, index);
        self.data.attachments.push(Attachment { name: key, slot, shape, placeholder, follows: None });
        self.links.extend(link.map(|link| (index, link)));
        Ok(())
    }

    pub fn placeholder(&mut self, slot: usize, name: Rc<str>) -> Placeholder {
        let next = Placeholder(self.placeholders.len() as u32);
        *self.placeholders.entry((slot, name)).or_insert(next)
    }

    pub fn skin_named(&self, name: &str) -> Result<usize> {
        self.skin_names.get(name).copied().ok_or_else(|| format!("there is no skin \"{name:.60}\""))
    }

    pub fn attachment(&self, skin: usize, slot: usize, name: Rc<str>) -> Result<usize> {
        let skin = &self.data.skins[checked(skin, self.data.skins.len(), "skin")?];
        let found = self.placeholders.get(&(slot, name.clone())).and_then(|name| skin.attachments.get(name));
        found
            .copied()
            .ok_or_else(|| format!("skin \"{:.60}\" has no attachment \"{name:.60}\" in that slot", skin.name))
    }

    /// Ends the setup, so that animations can be added.
    pub fn link(&mut self) -> Result {
        self.data.constraints.sort_by_key(|constraint| constraint.order);
        for (index, Link { skin, parent, follows_keys }) in std::mem::take(&mut self.links) {
            let Attachment { name, slot, .. } = &self.data.attachments[index];
            let (parent, mesh) = within("linked mesh", name, || {
                let skin = match skin {
                    Some(SkinName::Index(skin)) => skin,
                    Some(SkinName::Text(name)) => self.skin_named(&name)?,
                    None => self.skin_named("default")?,
                };
                let parent = self.attachment(skin, *slot, parent)?;
                let Shape::Mesh(_, mesh) = &self.data.attachments[parent].shape else {
                    return Err("its parent is not a mesh".into());
                };
                Ok((parent, mesh.clone()))
            })?;
            let attachment = &mut self.data.attachments[index];
            attachment.follows = follows_keys.then_some(parent);
            if let Shape::Mesh(_, own) = &mut attachment.shape {
                *own = mesh;
            }
        }
        Ok(())
    }

    fn check_shape(&self, shape: &Shape) -> Result {
        if let Some(Sequence { count, digits, .. }) = shape.image().and_then(|image| image.sequence) {
            at_most(count, MAX_FRAMES, "frames")?;
            at_most(digits, 16, "digits")?;
            checked(0, count, "frame")?;
        }
        let Some(vertices @ Vertices { weights, .. }) = shape.vertices() else { return Ok(()) };
        let count = vertices.count();
        weights.iter().try_for_each(|&(bone, _)| checked(bone, self.data.bones.len(), "bone").map(drop))?;
        at_most(count, if matches!(shape, Shape::Mesh(..)) { MAX_VERTICES } else { MAX_OUTLINE }, "vertices")?;
        match shape {
            Shape::Mesh(_, mesh) if !mesh.triangles.len().is_multiple_of(3) => {
                Err("its last triangle lacks a corner".into())
            }
            Shape::Mesh(_, mesh) if mesh.uvs.len() != count => {
                Err(format!("it has {count} vertices and {} uvs", mesh.uvs.len()))
            }
            Shape::Mesh(_, mesh) => {
                at_most(mesh.triangles.len() / 3, MAX_TRIANGLES, "triangles")?;
                mesh.triangles.iter().try_for_each(|&corner| checked(corner.into(), count, "vertex").map(drop))
            }
            &Shape::Clip { end: Some(end), .. } => checked(end, self.data.slots.len(), "slot").map(drop),
            Shape::Path(path) if path.lengths.as_ref().is_some_and(|lengths| lengths.len() < count / 3) => {
                Err("it has fewer lengths than curves".into())
            }
            _ => Ok(()),
        }
    }
}
