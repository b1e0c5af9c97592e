//! Plain values that every layer shares. The origin is at the bottom left, and Y points up.

pub use glam::{
    Affine2, DMat4, DVec3, DVec4, EulerRot, IVec2, Mat2, Mat3, Mat4, Quat, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles,
    uvec2, vec2,
};

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

pub const WHITE: Rgba = [255; 4];

/// A number as a channel of a colour. It wraps around, as the engine's cast does.
#[inline]
pub fn channel(value: impl Into<f64>) -> u8 {
    value.into() as i32 as u8
}

/// Turns a 2D transform into a 3D one that scales Z by `scale_z`.
pub fn lift(flat: Affine2, scale_z: f32) -> Mat4 {
    let column = |axis: Vec2, w| axis.extend(0.0).extend(w);
    Mat4::from_cols(
        column(flat.x_axis, 0.0),
        column(flat.y_axis, 0.0),
        Vec4::Z * scale_z,
        column(flat.translation, 1.0),
    )
}

/// The 2D part of a 3D transform: what it does to X and Y where Z is zero.
pub fn flatten(matrix: Mat4) -> Affine2 {
    let [x, y, w] = [matrix.x_axis, matrix.y_axis, matrix.w_axis].map(|axis| vec2(axis.x, axis.y));
    Affine2::from_cols(x, y, w)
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
