//! Where a body is, how it moves, and how hard it is to push. Angles are in radians, anticlockwise.

use batchlab_base::geometry::Vec2;
pub use rapier2d_f64::math::{Pose, Vector};

/// Scripts and nodes have single precision, and the simulation has double.
pub fn wide(point: Vec2) -> Vector {
    Vector::new(point.x.into(), point.y.into())
}

pub fn narrow(point: Vector) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// A body turns about its position, wherever its shapes are.
#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub position: Vector,
    pub angle: f64,
    pub velocity: Vector,
    pub spin: f64,
    /// Both are zero for a body that is not dynamic.
    pub inverse_mass: f64,
    pub inverse_moment: f64,
}

impl Motion {
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.angle)
    }

    pub fn turn(&self, direction: Vector) -> Vector {
        Vector::from_angle(self.angle).rotate(direction)
    }

    pub fn to_world(self, point: Vector) -> Vector {
        self.position + self.turn(point)
    }

    pub fn to_local(self, point: Vector) -> Vector {
        Vector::from_angle(-self.angle).rotate(point - self.position)
    }

    pub fn velocity_at(&self, point: Vector) -> Vector {
        self.velocity + (point - self.position).perp() * self.spin
    }

    pub fn apply_impulse(&mut self, impulse: Vector, point: Vector) {
        self.velocity += impulse * self.inverse_mass;
        self.spin += (point - self.position).perp_dot(impulse) * self.inverse_moment;
    }

    /// The speed that an impulse of 1 gives a point, along its direction.
    pub fn inverse_mass_at(&self, point: Vector, direction: Vector) -> f64 {
        self.inverse_mass + (point - self.position).perp_dot(direction).powi(2) * self.inverse_moment
    }

    /// A body that has flown off to infinity takes no further part.
    pub fn is_finite(&self) -> bool {
        const FAR: f64 = 1e15;
        [self.position.x, self.position.y, self.angle, self.velocity.x, self.velocity.y, self.spin]
            .iter()
            .all(|value| value.abs() < FAR)
    }
}

/// The share of an error that is corrected in `step` seconds, if `per_frame` of it is in a sixtieth of one.
pub fn correction(per_frame: f64, step: f64) -> f64 {
    1.0 - (1.0 - per_frame).powf(60.0 * step)
}
