//! The curves that DrawNode draws and that actions follow.

use std::ops::{Add, Mul};

use batchlab_base::geometry::Vec2;

pub fn quadratic_bezier([start, control, end]: [Vec2; 3], t: f32) -> Vec2 {
    start.lerp(control, t).lerp(control.lerp(end, t), t)
}

pub fn cubic_bezier<T: Mul<f32, Output = T> + Add<Output = T>>([start, first, second, end]: [T; 4], t: f32) -> T {
    let rest = 1.0 - t;
    start * rest.powi(3) + first * (3.0 * t * rest * rest) + second * (3.0 * t * t * rest) + end * t.powi(3)
}

/// The tension that makes a cardinal spline a Catmull-Rom spline.
pub const CATMULL_ROM: f32 = 0.5;

/// A point on the spline through `points`, of which there is at least one. It is at `points[n]` when `along` is n.
pub fn cardinal_spline(points: &[Vec2], tension: f32, along: f32) -> Vec2 {
    let (span, t) = (along as i32, along.fract());
    let [before, start, end, after] =
        [-1, 0, 1, 2].map(|step| points[(span.saturating_add(step).max(0) as usize).min(points.len() - 1)]);
    let reach = (1.0 - tension) / 6.0;
    cubic_bezier([start, start + (end - before) * reach, end - (after - start) * reach, end], t)
}
