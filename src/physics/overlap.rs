//! Eases overlapping shapes apart. As in the engine, this moves bodies without changing their velocities.

use crate::colliders::Touch;
use crate::motion::{Motion, Vector, correction};
use crate::solver::ITERATIONS;

/// Shapes may sink this far into each other, which keeps a resting contact from flickering.
const SLOP: f64 = 0.1;
/// The share of the rest that is undone in a frame.
const CORRECTION: f64 = 0.1;

/// One point of a contact.
struct Overlap {
    bodies: [usize; 2],
    points: [Vector; 2],
    normal: Vector,
    speed: f64,
    inverse_mass: f64,
    impulse: f64,
}

/// Sets the push of each body that touches another.
pub fn push_apart(touches: &[&Touch], step: f64) {
    let (mut bodies, mut motions, mut overlaps) = (Vec::new(), Vec::<Motion>::new(), Vec::new());
    let (mut places, rate) = (rustc_hash::FxHashMap::default(), correction(CORRECTION, step) / step);
    for Touch { colliders, manifold } in touches {
        let pair @ [a, b] = colliders.each_ref().map(|collider| {
            *places.entry(collider.body.id).or_insert_with(|| {
                motions.push(Motion { velocity: Vector::ZERO, spin: 0.0, ..collider.body.motion() });
                bodies.push(&collider.body);
                bodies.len() - 1
            })
        });
        let normal = manifold.normal;
        for &points @ [on_a, on_b] in &manifold.points {
            let speed = ((on_a - on_b).dot(normal) - SLOP).max(0.0) * rate;
            let inverse_mass = motions[a].inverse_mass_at(on_a, normal) + motions[b].inverse_mass_at(on_b, normal);
            overlaps.push(Overlap { bodies: pair, points, normal, speed, inverse_mass, impulse: 0.0 });
        }
    }
    for _ in 0..ITERATIONS {
        overlaps.iter_mut().for_each(|overlap| overlap.relax(&mut motions));
    }
    bodies.into_iter().zip(motions).for_each(|(body, motion)| body.edit().push = (motion.velocity, motion.spin));
}

impl Overlap {
    fn relax(&mut self, motions: &mut [Motion]) {
        let ([a, b], [on_a, on_b]) = (self.bodies, self.points);
        let parting = (motions[b].velocity_at(on_b) - motions[a].velocity_at(on_a)).dot(self.normal);
        let change = ((self.speed - parting) / self.inverse_mass).max(-self.impulse);
        self.impulse += change;
        motions[a].apply_impulse(-self.normal * change, on_a);
        motions[b].apply_impulse(self.normal * change, on_b);
    }
}
