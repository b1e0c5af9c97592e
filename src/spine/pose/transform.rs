//! Transform constraints: bones take on a target's rotation, position, scale and shear, or add them to their own.

use glam::{Affine2, Vec2, vec2};

use super::bone::{Bones, Change, Local, angle, direction, handedness, turn};
use crate::curve::shortest;
use crate::data::Following;

/// The four things that can be followed, as values, as offsets or as mixes.
#[derive(Clone, Copy)]
struct Parts {
    rotation: f32,
    position: Vec2,
    scale: Vec2,
    shear: f32,
}

impl Parts {
    fn of([rotation, x, y, scale_x, scale_y, shear]: [f32; 6]) -> Self {
        Self { rotation, position: vec2(x, y), scale: vec2(scale_x, scale_y), shear }
    }

    fn of_local(local: &Local) -> Self {
        Self { rotation: local.rotation, position: local.position, scale: local.scale, shear: local.shear.y }
    }

    fn of_world(world: &Affine2) -> Self {
        let (rotation, scale) = (angle(world.x_axis), vec2(world.x_axis.length(), world.y_axis.length()));
        Self { rotation, position: world.translation, scale, shear: shortest(angle(world.y_axis) - rotation) - 90.0 }
    }

    fn following(self, target: Self, mix: Self, is_relative: bool) -> Self {
        let (rotation, position, scale, shear) = match is_relative {
            true => (target.rotation, target.position, self.scale * (target.scale - 1.0), target.shear),
            false => (
                shortest(target.rotation - self.rotation),
                target.position - self.position,
                target.scale - self.scale,
                shortest(target.shear - self.shear),
            ),
        };
        Self {
            rotation: self.rotation + rotation * mix.rotation,
            position: self.position + position * mix.position,
            scale: self.scale + scale * mix.scale,
            shear: self.shear + shear * mix.shear,
        }
    }
}

pub fn follow(bones: &mut Bones, followers: &[usize], target: usize, mixes: [f32; 6], how: &Following) {
    if mixes == [0.0; 6] {
        return;
    }
    let (mix, offset, world) = (Parts::of(mixes), Parts::of(how.offsets), bones.world[target]);
    let (mut goal, side) = match how.is_local {
        true => (Parts::of_local(&bones.local[target]), 1.0),
        false => (Parts::of_world(&world), handedness(world.matrix2)),
    };
    goal.position += if how.is_local { offset.position } else { world.transform_vector2(offset.position) };
    goal.rotation += offset.rotation * side;
    goal.scale += offset.scale;
    goal.shear += offset.shear * side;
    for &bone in followers {
        if how.is_local {
            let local = &mut bones.local[bone];
            let new = Parts::of_local(local).following(goal, mix, how.is_relative);
            (local.rotation, local.position, local.scale, local.shear.y) =
                (new.rotation, new.position, new.scale, new.shear);
        } else {
            let world = &mut bones.world[bone];
            let old = Parts::of_world(world);
            let new = old.following(goal, mix, how.is_relative);
            world.translation = new.position;
            world.x_axis = world.x_axis.normalize_or_zero() * new.scale.x;
            world.y_axis = direction(new.shear - old.shear).rotate(world.y_axis.normalize_or_zero()) * new.scale.y;
            turn(world, new.rotation - old.rotation);
        }
    }
    bones.settle(followers, if how.is_local { Change::Local } else { Change::World });
}
