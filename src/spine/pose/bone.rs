//! A bone's local and world transforms, and the conversions between them. Angles are in degrees.

use std::rc::Rc;

use glam::{Affine2, Mat2, Vec2, vec2};

use crate::SkeletonData;
use crate::curve::shortest;
use crate::data::{BONE_VALUES, Inherit};
use crate::version::V2_1;

#[derive(Clone, Copy, Default)]
pub struct Local {
    pub rotation: f32,
    pub position: Vec2,
    pub scale: Vec2,
    /// Turns each axis further.
    pub shear: Vec2,
    pub inherit: Inherit,
    /// Spine 2.1 mirrors a bone in the skeleton's axes, by -1 here.
    flip: Vec2,
}

impl Local {
    pub fn of(
        &[rotation, x, y, scale_x, scale_y, shear_x, shear_y, inherit, flip_x, flip_y]: &[f32; BONE_VALUES],
    ) -> Self {
        Self {
            rotation,
            position: vec2(x, y),
            scale: vec2(scale_x, scale_y),
            shear: vec2(shear_x, shear_y),
            inherit: Inherit::ALL.get(inherit as usize).map_or(Inherit::All, |known| known.0),
            flip: 1.0 - 2.0 * vec2(flip_x, flip_y),
        }
    }

    fn axes(&self) -> Mat2 {
        let x = direction(self.rotation + self.shear.x);
        let y = if self.shear.x == self.shear.y { x } else { direction(self.rotation + self.shear.y) }.perp();
        Mat2::from_cols(x * self.scale.x, y * self.scale.y)
    }

    /// What it keeps of its parent's axes.
    pub fn inherited(&self, parent: Mat2) -> Mat2 {
        match self.inherit {
            Inherit::All => parent,
            Inherit::Nothing => Mat2::IDENTITY,
            // A stretch along the parent's X axis and across it, which turns nothing.
            Inherit::Scale => {
                let (along, length) = (parent.x_axis.normalize_or(Vec2::X), parent.x_axis.length());
                let width = along.perp_dot(parent.y_axis).abs();
                Mat2::from_cols(along * length, along.perp() * width) * Mat2::from_cols(along, along.perp()).transpose()
            }
            // The bone points where it would under the whole parent, and stays rigid.
            Inherit::Rotation | Inherit::RotationAndReflection => {
                let own = direction(self.rotation);
                let along = (parent * own).normalize_or_zero();
                let side = if self.inherit == Inherit::Rotation { 1.0 } else { handedness(parent) };
                Mat2::from_cols(along, along.perp() * side) * Mat2::from_cols(own, own.perp()).transpose()
            }
        }
    }

    /// Spine 2.1 adds rotations and multiplies scales, so no parent shears its child.
    fn added_to(mut self, parent: &Self) -> Self {
        if !matches!(self.inherit, Inherit::Nothing | Inherit::Scale) {
            self.rotation += parent.rotation;
        }
        if matches!(self.inherit, Inherit::All | Inherit::Scale) {
            self.scale *= parent.scale;
        }
        Self { flip: self.flip * parent.flip, ..self }
    }
}

pub struct Bones {
    pub data: Rc<SkeletonData>,
    /// With what constraints have done so far.
    pub local: Vec<Local>,
    pub world: Vec<Affine2>,
    /// For Spine 2.1, each bone added to all its ancestors.
    totals: Vec<Local>,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    None,
    Local,
    World,
}

impl Bones {
    pub fn new(data: Rc<SkeletonData>) -> Self {
        let count = data.bones.len();
        Self {
            local: vec![Local::default(); count],
            world: vec![Affine2::IDENTITY; count],
            totals: vec![Local::default(); if data.version == V2_1 { count } else { 0 }],
            changes: vec![Change::None; count],
            data,
        }
    }

    pub fn place_all(&mut self, locals: impl Iterator<Item = Local>) {
        for (bone, local) in locals.enumerate() {
            self.local[bone] = local;
            self.place(bone);
        }
    }

    pub fn parent_world(&self, bone: usize) -> Affine2 {
        self.data.bones[bone].parent.map_or(Affine2::IDENTITY, |parent| self.world[parent])
    }

    /// After some bones were changed in one of their two forms, brings the other form and their descendants up to date.
    pub fn settle(&mut self, changed: &[usize], change: Change) {
        let Some(&first) = changed.iter().min() else { return };
        changed.iter().for_each(|&bone| self.changes[bone] = change);
        for bone in first..self.changes.len() {
            let has_moved = |parent: usize| self.changes[parent] != Change::None;
            match self.changes[bone] {
                Change::World => self.derive_local(bone),
                Change::None if !self.data.bones[bone].parent.is_some_and(has_moved) => {}
                _ => {
                    self.changes[bone] = Change::Local;
                    self.place(bone);
                }
            }
        }
        self.changes[first..].fill(Change::None);
    }

    #[inline]
    fn place(&mut self, bone: usize) {
        let (local, parent) = (self.local[bone], self.parent_world(bone));
        let axes = if self.totals.is_empty() {
            local.inherited(parent.matrix2) * local.axes()
        } else {
            let total = self.data.bones[bone].parent.map_or(local, |parent| local.added_to(&self.totals[parent]));
            self.totals[bone] = total;
            Mat2::from_diagonal(total.flip) * total.axes()
        };
        self.world[bone] = Affine2::from_mat2_translation(axes, parent.transform_point2(local.position));
    }

    /// Under a parent that is scaled to nothing there is no answer, and the bone keeps what it had.
    fn derive_local(&mut self, bone: usize) {
        let (world, parent, mut local) = (self.world[bone], self.parent_world(bone), self.local[bone]);
        let to_parent = parent.inverse();
        local.position = to_parent.transform_point2(world.translation);
        local.rotation = angle(to_parent.transform_vector2(world.x_axis));
        let axes = local.inherited(parent.matrix2).inverse() * world.matrix2;
        let (x_axis, y_axis, side) = (axes.x_axis, axes.y_axis, handedness(axes));
        local.rotation = angle(x_axis);
        local.scale = vec2(x_axis.length(), y_axis.length() * side);
        local.shear = vec2(0.0, shortest(angle(y_axis * side) - local.rotation - 90.0));
        if local.position.is_finite() && local.scale.is_finite() {
            self.local[bone] = local;
        }
    }
}

pub fn direction(degrees: f32) -> Vec2 {
    if degrees == 0.0 { Vec2::X } else { Vec2::from_angle(degrees.to_radians()) }
}

pub fn angle(vector: Vec2) -> f32 {
    vector.to_angle().to_degrees()
}

/// -1 for a mirror image, and 1 otherwise.
pub fn handedness(axes: Mat2) -> f32 {
    if axes.determinant() < 0.0 { -1.0 } else { 1.0 }
}

/// Turns a bone about its own origin.
pub fn turn(world: &mut Affine2, degrees: f32) {
    world.matrix2 = Mat2::from_angle(degrees.to_radians()) * world.matrix2;
}
