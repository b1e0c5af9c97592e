//! Inverse kinematics: one bone points at a target, or two bend so that their tip touches it.

use glam::{Vec2, vec2};

use super::bone::{Bones, Change, angle, direction};
use crate::curve::shortest;
use crate::data::Inherit;

struct Goal {
    /// In the skeleton's space.
    point: Vec2,
    mix: f32,
    softness: f32,
    /// 1 bends the second bone counter-clockwise, and -1 clockwise.
    bend: f32,
    compresses: bool,
    stretches: bool,
    scales_uniformly: bool,
}

pub fn reach(bones: &mut Bones, chain: &[usize], target: usize, values: [f32; 5], scales_uniformly: bool) {
    let ([mix, softness, bend, compress, stretch], point) = (values, bones.world[target].translation);
    let (compresses, stretches) = (compress != 0.0, stretch != 0.0);
    let goal = Goal { point, mix, softness, bend, compresses, stretches, scales_uniformly };
    match *chain {
        _ if mix == 0.0 => return,
        [bone] => aim(bones, bone, &goal),
        [upper, lower] => bend_joint(bones, upper, lower, &goal),
        _ => return,
    }
    bones.settle(chain, Change::Local);
}

impl Goal {
    /// From a bone to the target, in the axes in which its rotation is measured.
    fn seen_from(&self, bones: &Bones, bone: usize) -> Option<Vec2> {
        let (local, parent) = (&bones.local[bone], bones.parent_world(bone).matrix2);
        let turns_with_parent = matches!(local.inherit, Inherit::Rotation | Inherit::RotationAndReflection);
        let axes = if turns_with_parent { parent } else { local.inherited(parent) };
        Some(axes.inverse() * (self.point - bones.world[bone].translation)).filter(|way| way.is_finite())
    }

    fn turn(&self, rotation: &mut f32, wanted: f32) {
        *rotation += shortest(wanted - *rotation) * self.mix;
    }

    fn stretch(&self, scale: &mut Vec2, factor: f32) {
        let factor = 1.0 + (factor - 1.0) * self.mix;
        *scale *= vec2(factor, if self.scales_uniformly { factor } else { 1.0 });
    }
}

/// Within `softness` either side of full reach, the distance slows evenly to a stop, so the joint does not snap.
fn softened(distance: f32, reach: f32, softness: f32) -> f32 {
    let into = distance - (reach - softness);
    if softness <= 0.0 || into <= 0.0 {
        return distance;
    }
    reach - softness * (1.0 - (into / (2.0 * softness)).min(1.0)).powi(2)
}

/// A bone with a negative scale points backwards.
fn backwards(scale: f32) -> f32 {
    if scale < 0.0 { 180.0 } else { 0.0 }
}

fn aim(bones: &mut Bones, bone: usize, goal: &Goal) {
    let Some(way) = goal.seen_from(bones, bone) else { return };
    let (length, local) = (bones.data.bones[bone].length, &mut bones.local[bone]);
    goal.turn(&mut local.rotation, angle(way) - local.shear.x + backwards(local.scale.x));
    let factor = way.length() / (length * local.scale.x.abs());
    if factor.is_finite() && if factor < 1.0 { goal.compresses } else { goal.stretches } {
        goal.stretch(&mut local.scale, factor);
    }
}

/// Works in the upper bone's space, where the tip goes round the joint in a circle. The bone's scale then makes that an
/// ellipse, on which the point at the target's distance is sought.
fn bend_joint(bones: &mut Bones, upper: usize, lower: usize, goal: &Goal) {
    let Some(way) = goal.seen_from(bones, upper) else { return };
    let (scale, mut child) = (bones.local[upper].scale, bones.local[lower]);
    let is_round = (scale.x.abs() - scale.y.abs()).abs() < 1e-4;
    if !is_round || goal.stretches {
        child.position.y = 0.0;
    }
    let (joint, radius) = (child.position.length(), bones.data.bones[lower].length * child.scale.x.abs());
    if joint * scale.x.abs() < 1e-4 {
        return aim(bones, upper, &Goal { compresses: false, ..*goal });
    }
    let reach = (joint + radius) * scale.x.abs();
    let softness = goal.softness * scale.x.abs() * (1.0 + child.scale.x.abs()) / 2.0;
    let distance = softened(way.length(), reach, softness);

    let side = goal.bend * (scale.x * scale.y).signum();
    let bend = joint_cosine(joint, radius, scale * scale, distance).acos().to_degrees() * side;
    let to_joint = angle(child.position);
    let tip = scale * (child.position + direction(to_joint + bend) * radius);
    goal.turn(&mut child.rotation, to_joint + bend - child.shear.x + backwards(child.scale.x));
    bones.local[lower] = child;

    let parent = &mut bones.local[upper];
    goal.turn(&mut parent.rotation, angle(way) - angle(tip));
    parent.shear = Vec2::ZERO;
    if goal.stretches && is_round && distance > reach {
        goal.stretch(&mut parent.scale, distance / reach);
    }
}

/// The cosine `k` of the bend that puts the tip at a distance, or nearest to it. With the squared scales `(x, y)`, the
/// tip's squared distance is `x (joint + radius k)² + y radius² (1 - k²)`.
fn joint_cosine(joint: f32, radius: f32, squares: Vec2, distance: f32) -> f32 {
    let a = radius * radius * (squares.x - squares.y);
    let b = 2.0 * squares.x * joint * radius;
    let c = squares.x * joint * joint + squares.y * radius * radius - distance * distance;
    // In this form the root stays exact as `a` goes to zero, where it is the law of cosines.
    let root = -2.0 * c / (b + (b * b - 4.0 * a * c).sqrt());
    if root.abs() <= 1.0 {
        return root;
    }
    let miss = |k: &f32| ((a * k + b) * k + c).abs();
    let extremes = [1.0, -1.0, -b / (2.0 * a)].into_iter().filter(|k| k.abs() <= 1.0);
    extremes.min_by(|one, other| miss(one).total_cmp(&miss(other))).unwrap_or(1.0)
}
