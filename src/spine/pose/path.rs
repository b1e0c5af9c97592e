//! Path constraints: bones are laid along a chain of Bezier curves.

use glam::{Vec2, vec2};

use super::bone::{Bones, Change, angle, handedness, turn};
use crate::curve::{bezier, shortest};
use crate::data::{Path, PathModes, Spacing, Turning};

/// A curve's length is measured along `LENGTH_CHORDS` chords, and positions along more. These numbers put bones where
/// the engine does.
const LENGTH_CHORDS: usize = 4;
const CHORDS: usize = 10;

/// A path in one pose. It is kept between frames only to reuse its memory.
#[derive(Default)]
pub struct Route {
    points: Vec<Vec2>,
    /// The distance from the start at equal steps of the curves' parameter, from 0 on.
    distances: Vec<f32>,
    curves: usize,
    is_closed: bool,
}

/// The lengths of a curve's chords, at equal steps of its parameter.
fn chords<const N: usize>(controls: [Vec2; 4]) -> [f32; N] {
    let at = |chord: usize| bezier(controls, chord as f32 / N as f32);
    std::array::from_fn(|chord| at(chord).distance(at(chord + 1)))
}

impl Route {
    pub fn measure(&mut self, path: &Path, points: impl Iterator<Item = Vec2>) {
        self.points.clear();
        self.points.extend(points);
        self.is_closed = path.is_closed;
        self.curves = (self.points.len() / 3).saturating_sub(usize::from(!path.is_closed));
        self.distances.clear();
        self.distances.push(0.0);
        if let Some(lengths) = &path.lengths {
            return self.distances.extend(lengths.iter().take(self.curves));
        }
        let mut distance = 0.0;
        for curve in 0..self.curves {
            let controls = self.controls(curve);
            let (chords, length) = (chords::<CHORDS>(controls), chords::<LENGTH_CHORDS>(controls).iter().sum::<f32>());
            let shrinkage = length / chords.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            for chord in chords {
                distance += chord * shrinkage;
                self.distances.push(distance);
            }
        }
    }

    fn controls(&self, curve: usize) -> [Vec2; 4] {
        [1, 2, 3, 4].map(|control| self.points[(3 * curve + control) % self.points.len()])
    }

    fn length(&self) -> f32 {
        self.distances.last().copied().unwrap_or_default()
    }

    /// The point at a distance, and the path's direction there. An open path goes straight on past its ends.
    fn at(&self, distance: f32) -> (Vec2, Vec2) {
        let (length, steps) = (self.length(), self.distances.len() - 1);
        let distance = if self.is_closed && length > 0.0 { distance.rem_euclid(length) } else { distance };
        let step = self.distances.partition_point(|&end| end <= distance).clamp(1, steps) - 1;
        let (start, end) = (self.distances[step], self.distances[step + 1]);
        let within = if end > start { ((distance - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        let steps_per_curve = steps / self.curves;
        let t = ((step % steps_per_curve) as f32 + within) / steps_per_curve as f32;
        let controls @ [first, second, third, fourth] = self.controls(step / steps_per_curve);
        // A handle that lies on its knot gives no direction there, so it is taken from just beside it.
        let near = t.clamp(1e-3, 1.0 - 1e-3);
        let [early, late] = [[first, second, third], [second, third, fourth]]
            .map(|[from, by, to]| from.lerp(by, near).lerp(by.lerp(to, near), near));
        let tangent = (late - early).normalize_or(Vec2::X);
        (bezier(controls, t) + tangent * (distance - distance.min(length).max(0.0)), tangent)
    }

    /// `holder` is the bone of the path's slot.
    pub fn carry(&self, bones: &mut Bones, chain: &[usize], holder: usize, values: [f32; 5], modes: &PathModes) {
        let [position, spacing, turn_mix, x_mix, y_mix] = values;
        if self.curves == 0 || [turn_mix, x_mix, y_mix] == [0.0; 3] {
            return;
        }
        let length_of = |bones: &Bones, bone: usize| bones.data.bones[bone].length * bones.world[bone].x_axis.length();
        // Along tangents the last bone only starts on the path, and in a chain it ends there too.
        let spanning = &chain[..chain.len().saturating_sub(usize::from(modes.turning == Turning::Tangent))];
        let total: f32 = spanning.iter().map(|&bone| length_of(bones, bone)).sum();
        let offset = modes.rotation * handedness(bones.world[holder].matrix2);
        let mut distance = position * if modes.position_is_share { self.length() } else { 1.0 };
        let (mut start, mut tangent) = self.at(distance);
        for &bone in chain {
            let (length, stretch) = (length_of(bones, bone), bones.world[bone].x_axis.length());
            let gap = match modes.spacing {
                Spacing::Length => length + spacing * stretch,
                Spacing::Fixed => spacing * stretch,
                Spacing::Percent => spacing * self.length(),
                Spacing::Proportional if total > 0.0 => spacing * self.length() * length / total,
                Spacing::Proportional => spacing * self.length() / spanning.len().max(1) as f32,
            };
            distance += gap;
            let (end, next_tangent) = self.at(distance);
            let world = &mut bones.world[bone];
            world.translation += (start - world.translation) * vec2(x_mix, y_mix);
            if modes.turning == Turning::ChainScale && length > 0.0 {
                world.x_axis *= 1.0 + (start.distance(end) / length - 1.0) * turn_mix;
            }
            let heading = if modes.turning == Turning::Tangent || gap.abs() < 1e-5 { tangent } else { end - start };
            turn(world, shortest(angle(heading) + offset - angle(world.x_axis)) * turn_mix);
            // A rigid chain stays joined, even where that takes it off the path.
            let is_joined = modes.turning == Turning::Chain && modes.rotation == 0.0;
            let tip = start + heading.normalize_or_zero() * length;
            (start, tangent) = (if is_joined { end.lerp(tip, turn_mix) } else { end }, next_tangent);
        }
        bones.settle(chain, Change::World);
    }
}
