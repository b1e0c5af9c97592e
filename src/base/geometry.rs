//! Plain values that every layer shares. The origin is at the bottom left, and Y points up.

pub use glam::{Affine2, IVec2, Mat2, Mat4, UVec2, Vec2, Vec4, uvec2, vec2};

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

pub const WHITE: Rgba = [255; 4];

/// A number as a channel of a colour. It wraps around, as the engine's cast does.
#[inline]
pub fn channel(value: impl Into<f64>) -> u8 {
    value.into() as i32 as u8
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub origin: Vec2,
    pub size: Vec2,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { origin: vec2(x, y), size: vec2(width, height) }
    }

    pub const fn of_size(size: Vec2) -> Self {
        Self { origin: Vec2::ZERO, size }
    }

    /// The smallest rectangle that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { origin: min, size: max - min }
    }

    pub fn max(self) -> Vec2 {
        self.origin + self.size
    }

    pub fn center(self) -> Vec2 {
        self.origin + self.size / 2.0
    }

    /// Counter-clockwise from the origin.
    pub fn corners(self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| self.origin + corner * self.size)
    }

    /// The edges count as inside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.origin).all() && point.cmple(self.max()).all()
    }

    /// Has no area where the two do not meet.
    pub fn intersection(self, other: Self) -> Self {
        let origin = self.origin.max(other.origin);
        Self { origin, size: (self.max().min(other.max()) - origin).max(Vec2::ZERO) }
    }

    pub fn scaled(self, factor: Vec2) -> Self {
        Self { origin: self.origin * factor, size: self.size * factor }
    }

    /// The bounding box of the transformed rectangle.
    pub fn transformed(self, transform: &Affine2) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point2(corner)))
    }
}
