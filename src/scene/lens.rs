//! A camera's projection. It is kept in doubles, so that a camera that only slides moves a sprite by an exact amount.

use batchlab_base::geometry::{DMat4, DVec4, Vec2, Vec3};

#[derive(Clone, Copy, PartialEq)]
pub struct Lens {
    /// From the camera's space to clip space.
    pub matrix: DMat4,
    pub is_orthographic: bool,
    pub near: f32,
    pub far: f32,
}

impl Lens {
    /// `degrees` is the height of the view.
    pub fn perspective(degrees: f32, aspect: f32, near: f32, far: f32) -> Self {
        let focus = (f64::from(degrees).to_radians() / 2.0).tan().recip();
        Self::focused([focus / f64::from(aspect), focus], near, far)
    }

    /// It shows a box whose corner is at the camera.
    pub fn orthographic(size: Vec2, near: f32, far: f32) -> Self {
        let (size, depth) = (size.as_dvec2(), f64::from(near - far));
        let shift = DVec4::new(-1.0, -1.0, f64::from(near + far) / depth, 1.0);
        let matrix = DMat4::from_cols(DVec4::X * 2.0 / size.x, DVec4::Y * 2.0 / size.y, DVec4::Z * 2.0 / depth, shift);
        Self { matrix, is_orthographic: true, near, far }
    }

    /// The Director's, which shows a scene of this size whole, and where a camera with it stands.
    pub fn standard(size: Vec2, is_orthographic: bool) -> (Self, Vec3) {
        if is_orthographic {
            return (Self::orthographic(size, -1024.0, 1024.0), Vec3::ZERO);
        }
        let distance = eye_distance(size);
        let focus = 2.0 * f64::from(distance) / size.as_dvec2();
        (Self::focused(focus.into(), 10.0, distance + size.y / 2.0), (size / 2.0).extend(distance))
    }

    fn focused([x, y]: [f64; 2], near: f32, far: f32) -> Self {
        let (sum, product, depth) = (f64::from(near + far), f64::from(near) * f64::from(far), f64::from(near - far));
        let (forward, shift) = (DVec4::new(0.0, 0.0, sum / depth, -1.0), DVec4::Z * 2.0 * product / depth);
        Self { matrix: DMat4::from_cols(DVec4::X * x, DVec4::Y * y, forward, shift), is_orthographic: false, near, far }
    }
}

/// From how far a scene of this size is 60 degrees high.
pub fn eye_distance(size: Vec2) -> f32 {
    size.y / 1.154_700_5
}
