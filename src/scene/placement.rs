//! Where a node sits in its parent.

use batchlab_base::geometry::{Affine2, Mat2, Vec2, Vec3, vec2};

/// The fields that a visit reads come first, so that they share a cache line.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Placement {
    /// Rotation, scale and skew. A `Mat2` would need padding.
    linear: [f32; 4],
    pub position: Vec2,
    /// From the position to the node's own origin.
    shift: Vec2,
    size: Vec2,
    anchor: Vec2,
    scale: Vec3,
    /// Degrees clockwise, of each axis.
    rotation: Vec2,
    skew: Vec2,
    /// The position then places the origin, and the anchor only matters for turning and scaling.
    ignores_anchor: bool,
    /// A widget's flip of each axis, which its scale does not show.
    mirrored: [bool; 2],
}

impl Default for Placement {
    fn default() -> Self {
        let zero = Vec2::ZERO;
        Self {
            linear: Mat2::IDENTITY.to_cols_array(),
            position: zero,
            shift: zero,
            size: zero,
            anchor: zero,
            scale: Vec3::ONE,
            rotation: zero,
            skew: zero,
            ignores_anchor: false,
            mirrored: [false; 2],
        }
    }
}

impl Placement {
    #[inline]
    pub fn to_parent(&self) -> Affine2 {
        Affine2 { matrix2: Mat2::from_cols_array(&self.linear), translation: self.position + self.shift }
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// What it would be at another size.
    pub fn resized(&self, size: Vec2) -> Self {
        let mut resized = self.clone();
        resized.set_size(size);
        resized
    }

    pub fn anchor(&self) -> Vec2 {
        self.anchor
    }

    pub fn anchor_in_points(&self) -> Vec2 {
        self.anchor * self.size
    }

    pub fn scale(&self) -> Vec2 {
        self.scale.truncate()
    }

    pub fn scale_3d(&self) -> Vec3 {
        self.scale
    }

    pub fn rotation(&self) -> Vec2 {
        self.rotation
    }

    pub fn skew(&self) -> Vec2 {
        self.skew
    }

    pub fn ignores_anchor(&self) -> bool {
        self.ignores_anchor
    }

    pub fn mirrored(&self) -> [bool; 2] {
        self.mirrored
    }

    pub fn set_anchor(&mut self, anchor: Vec2) {
        self.anchor = anchor;
        self.update_shift();
    }

    pub fn set_ignores_anchor(&mut self, ignores: bool) {
        self.ignores_anchor = ignores;
        self.update_shift();
    }

    pub fn set_scale(&mut self, scale: Vec2) {
        self.set_scale_3d(scale.extend(self.scale.z));
    }

    pub fn set_scale_3d(&mut self, scale: Vec3) {
        self.scale = scale;
        self.update_linear();
    }

    pub fn set_rotation(&mut self, degrees: Vec2) {
        self.rotation = degrees;
        self.update_linear();
    }

    pub fn set_skew(&mut self, degrees: Vec2) {
        self.skew = degrees;
        self.update_linear();
    }

    pub fn set_mirrored(&mut self, axis: usize, mirrored: bool) {
        self.mirrored[axis] = mirrored;
        self.update_linear();
    }

    /// Stands in for the transform that the other values give, until one of them is next set.
    #[inline]
    pub fn set_to_parent(&mut self, transform: Affine2) {
        (self.linear, self.shift) = (transform.matrix2.to_cols_array(), transform.translation - self.position);
    }

    /// [`crate::World::set_size`] also tells the node's class.
    pub(crate) fn set_size(&mut self, size: Vec2) {
        self.size = size;
        self.update_shift();
    }

    /// Its rotation, and its scale and skew. A tilt goes between the two.
    pub(crate) fn turn_and_stretch(&self) -> [Mat2; 2] {
        [self.turn(), self.skewed(Mat2::from_diagonal(self.signed_scale()))]
    }

    #[inline]
    fn turn(&self) -> Mat2 {
        let turn = |degrees: f32| Vec2::from_angle(-degrees.to_radians());
        let x_axis = turn(self.rotation.y);
        Mat2::from_cols(x_axis, if self.rotation.x == self.rotation.y { x_axis } else { turn(self.rotation.x) }.perp())
    }

    #[inline]
    fn signed_scale(&self) -> Vec2 {
        Vec2::select(self.mirrored.into(), -self.scale(), self.scale())
    }

    #[inline]
    fn skewed(&self, linear: Mat2) -> Mat2 {
        if self.skew == Vec2::ZERO {
            return linear;
        }
        let slope = self.skew.map(|degrees| degrees.to_radians().tan());
        linear * Mat2::from_cols(vec2(1.0, slope.y), vec2(slope.x, 1.0))
    }

    fn update_linear(&mut self) {
        let (turn, scale) = (self.turn(), self.signed_scale());
        self.linear = self.skewed(Mat2::from_cols(turn.x_axis * scale.x, turn.y_axis * scale.y)).to_cols_array();
        self.update_shift();
    }

    fn update_shift(&mut self) {
        let anchor = self.anchor_in_points();
        self.shift = if self.ignores_anchor { anchor } else { Vec2::ZERO } - self.to_parent().matrix2 * anchor;
    }
}
