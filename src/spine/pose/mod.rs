//! One skeleton's pose: its keyed numbers, what its slots show, and where that puts its bones.

mod bone;
mod ik;
mod path;
mod transform;

use std::rc::Rc;

use glam::{Affine2, Vec2, Vec3, Vec4, vec2};

use self::bone::{Bones, Local};
use self::path::Route;
use crate::data::{BONE_VALUES, Constraint, ConstraintKind, Placeholder, SLOT_VALUES, Shape};
use crate::{Image, SkeletonData, Vertices};

pub struct Skeleton {
    pub(crate) data: Rc<SkeletonData>,
    /// Laid out as [`SkeletonData::setup`] is.
    pub(crate) values: Vec<f32>,
    pub(crate) slots: Vec<SlotPose>,
    draw_order: Vec<usize>,
    skin: Option<usize>,
    /// Whether each bone, and each constraint, exists under the skin.
    active_bones: Vec<bool>,
    active_constraints: Vec<bool>,
    bones: Bones,
    route: Route,
}

#[derive(Default)]
pub(crate) struct SlotPose {
    pub attachment: Option<usize>,
    /// Added to the attachment's offsets, as far as it goes.
    pub deform: Vec<f32>,
    /// Of a sequence, if it is keyed.
    pub frame: Option<usize>,
}

impl Skeleton {
    /// In the setup pose, but with every bone at the origin until [`Self::place_bones`].
    pub fn new(data: Rc<SkeletonData>) -> Self {
        let mut skeleton = Self {
            values: data.setup.clone(),
            slots: data.slots.iter().map(|_| SlotPose::default()).collect(),
            draw_order: vec![0; data.slots.len()],
            skin: None,
            active_bones: Vec::new(),
            active_constraints: Vec::new(),
            bones: Bones::new(data.clone()),
            route: Route::default(),
            data,
        };
        skeleton.activate();
        skeleton.reset_slots();
        skeleton
    }

    pub fn data(&self) -> &Rc<SkeletonData> {
        &self.data
    }

    /// Puts the bones and the constraints back as they are in the setup pose.
    pub fn reset_bones(&mut self) {
        let (setup, slots) = (&self.data.setup, self.slot_values());
        self.values[..slots.start].copy_from_slice(&setup[..slots.start]);
        self.values[slots.end..].copy_from_slice(&setup[slots.end..]);
    }

    /// The same for colours, attachments and the draw order.
    pub fn reset_slots(&mut self) {
        let slots = self.slot_values();
        self.values[slots.clone()].copy_from_slice(&self.data.setup[slots]);
        self.reorder(&[]);
        for slot in 0..self.slots.len() {
            self.attach(slot, None);
            self.show(slot, self.data.slots[slot].placeholder);
        }
    }

    /// Says whether there is such a skin. A first skin fills the slots of the setup pose, and a later one replaces
    /// only what the skin before it showed.
    pub fn set_skin(&mut self, name: Option<&str>) -> bool {
        let data = self.data.clone();
        let skin = name.and_then(|name| data.skin_names().position(|known| known == name));
        if skin.is_none() && name.is_some() {
            return false;
        }
        let before = std::mem::replace(&mut self.skin, skin);
        let filling = |skin: Option<usize>, placeholder| data.skins[skin?].attachments.get(&placeholder).copied();
        for slot in 0..self.slots.len() {
            let shown = self.slots[slot].attachment;
            let placeholder = match before {
                None => data.slots[slot].placeholder,
                Some(_) => shown.map(|it| data.attachments[it].placeholder).filter(|&it| filling(before, it) == shown),
            };
            if let Some(attachment) = placeholder.and_then(|placeholder| filling(skin, placeholder)) {
                self.attach(slot, Some(attachment));
            }
        }
        self.activate();
        true
    }

    /// Says whether there is such a slot, and the skin has such an attachment for it. `None` empties the slot.
    pub fn set_attachment(&mut self, slot: &str, name: Option<&str>) -> bool {
        let Some(slot) = self.data.slots.iter().position(|known| *known.name == *slot) else { return false };
        let named = self.data.attachments.iter().find(|it| it.slot == slot && Some(&*it.name) == name);
        let found = named.and_then(|named| self.filling(named.placeholder));
        let is_known = found.is_some() || name.is_none();
        if is_known {
            self.attach(slot, found);
        }
        is_known
    }

    /// A bone's keyed position, rotation and scale, in its parent's terms.
    pub fn keyed(&self, bone: usize) -> (Vec2, f32, Vec2) {
        let local = Local::of(&first(&self.values[bone * BONE_VALUES..]));
        (local.position, local.rotation, local.scale)
    }

    /// Works out where the bones are, with the constraints.
    pub fn place_bones(&mut self) {
        let data = &*self.data;
        let locals = self.values.as_chunks::<BONE_VALUES>().0.iter().take(data.bones.len());
        self.bones.place_all(locals.map(Local::of));
        for (constraint, _) in data.constraints.iter().zip(&self.active_constraints).filter(|pair| *pair.1) {
            let (Constraint { bones, target, .. }, values) = (constraint, &self.values[constraint.values..]);
            match &constraint.kind {
                &ConstraintKind::Ik { scales_uniformly } => {
                    ik::reach(&mut self.bones, bones, *target, first(values), scales_uniformly);
                }
                ConstraintKind::Transform(how) => {
                    transform::follow(&mut self.bones, bones, *target, first(values), how)
                }
                ConstraintKind::Path(modes) => {
                    let (slot, bone) = (&self.slots[*target], data.slots[*target].bone);
                    if let Some(Shape::Path(path)) = slot.attachment.map(|shown| &data.attachments[shown].shape) {
                        self.route.measure(path, posed(&path.vertices, &slot.deform, bone, &self.bones.world));
                        self.route.carry(&mut self.bones, bones, bone, first(values), modes);
                    }
                }
            }
        }
    }

    /// From each bone's space to the skeleton's.
    pub fn bones(&self) -> &[Affine2] {
        &self.bones.world
    }

    /// The slots in draw order, each with its attachment.
    pub fn draw_order(&self) -> impl Iterator<Item = (usize, Option<usize>)> {
        let shown = |slot: usize| self.slots[slot].attachment.filter(|_| self.active_bones[self.data.slots[slot].bone]);
        self.draw_order.iter().map(move |&slot| (slot, shown(slot)))
    }

    pub fn color(&self, slot: usize) -> Vec4 {
        Vec4::from_slice(&self.values[self.data.slots[slot].values..]).clamp(Vec4::ZERO, Vec4::ONE)
    }

    /// What black becomes under two-colour tint.
    pub fn dark_color(&self, slot: usize) -> Vec3 {
        Vec3::from_slice(&self.values[self.data.slots[slot].values + 4..]).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// The frame that a slot shows of its attachment's image.
    pub fn frame(&self, slot: usize, image: &Image) -> usize {
        image.sequence.map_or(0, |it| self.slots[slot].frame.unwrap_or(it.setup_frame).min(it.count - 1))
    }

    pub fn is_deformed(&self, slot: usize) -> bool {
        self.slots[slot].deform.iter().any(|&number| number != 0.0)
    }

    /// The vertices of a slot's attachment, in the skeleton's space.
    pub fn posed<'a>(&'a self, slot: usize, vertices: &'a Vertices) -> impl Iterator<Item = Vec2> {
        posed(vertices, &self.slots[slot].deform, self.data.slots[slot].bone, &self.bones.world)
    }

    pub(crate) fn show(&mut self, slot: usize, placeholder: Option<Placeholder>) {
        self.attach(slot, placeholder.and_then(|placeholder| self.filling(placeholder)));
    }

    /// What the skin has under a name, or else the default skin.
    fn filling(&self, placeholder: Placeholder) -> Option<usize> {
        let mut skins = [self.skin, self.data.default_skin].into_iter().flatten();
        skins.find_map(|skin| self.data.skins[skin].attachments.get(&placeholder)).copied()
    }

    /// Starts from the setup order. The slots that do not move fill the places that are left.
    pub(crate) fn reorder(&mut self, moves: &[(usize, usize)]) {
        const FREE: usize = usize::MAX;
        self.draw_order.fill(FREE);
        moves.iter().for_each(|&(slot, place)| self.draw_order[place] = slot);
        let mut moved = moves.iter().map(|&(slot, _)| slot).peekable();
        let staying = (0..self.slots.len()).filter(|slot| moved.next_if_eq(slot).is_none());
        self.draw_order.iter_mut().filter(|place| **place == FREE).zip(staying).for_each(|(place, slot)| *place = slot);
    }

    fn attach(&mut self, slot: usize, attachment: Option<usize>) {
        let slot = &mut self.slots[slot];
        if std::mem::replace(&mut slot.attachment, attachment) != attachment {
            slot.deform.clear();
            slot.frame = None;
        }
    }

    fn slot_values(&self) -> std::ops::Range<usize> {
        let start = self.data.bones.len() * BONE_VALUES;
        start..self.data.slots.last().map_or(start, |slot| slot.values + SLOT_VALUES)
    }

    fn activate(&mut self) {
        let (data, skin) = (&*self.data, self.skin.map(|skin| &self.data.skins[skin]));
        let mut active: Vec<_> = data.bones.iter().map(|bone| !bone.needs_skin).collect();
        skin.iter().flat_map(|skin| &skin.bones).for_each(|&bone| active[bone] = true);
        for (index, bone) in data.bones.iter().enumerate().rev() {
            bone.parent.into_iter().for_each(|parent| active[parent] |= active[index]);
        }
        let is_active = |constraint: &Constraint| {
            let is_path = matches!(constraint.kind, ConstraintKind::Path(_));
            let target = if is_path { data.slots[constraint.target].bone } else { constraint.target };
            active[target]
                && (!constraint.needs_skin || skin.is_some_and(|it| it.constraints.contains(&constraint.values)))
        };
        self.active_constraints = data.constraints.iter().map(is_active).collect();
        self.active_bones = active;
    }
}

fn first<const N: usize>(values: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| values[index])
}

fn posed<'a>(
    vertices: &'a Vertices,
    deform: &'a [f32],
    bone: usize,
    world: &'a [Affine2],
) -> impl Iterator<Item = Vec2> {
    let pull = move |influence: usize| {
        let [x, y] = [0, 1].map(|axis| deform.get(2 * influence + axis).copied().unwrap_or_default());
        let (bone, weight) = vertices.weight(influence, bone);
        world[bone].transform_point2(vertices.offsets[influence] + vec2(x, y)) * weight
    };
    (0..vertices.count()).map(move |vertex| vertices.influences(vertex).map(pull).sum())
}
