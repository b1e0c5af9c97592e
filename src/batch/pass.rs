//! A frame is drawn in passes: one for each camera, and then one for the notification node.

use batchlab_base::geometry::{Mat4, Rect, Vec2, Vec4};

use crate::Owner;

/// The camera mask that every node starts with, and the flag of a scene's own camera.
pub const DEFAULT_MASK: u16 = 1;

/// Each has global Z queues of its own, and no batch crosses its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// `None` for what the Director draws itself.
    pub camera: Option<Owner>,
    /// It draws the nodes whose camera mask has one of these bits.
    pub flag: u16,
    /// From the frame's pixels to clip space. Z has no effect.
    pub projection: Mat4,
}

impl Pass {
    /// The projection with which an area fills the viewport.
    pub fn orthographic(area: Rect) -> Mat4 {
        flat(2.0 / area.size, -1.0 - area.origin * 2.0 / area.size, 1.0)
    }

    /// The engine's default camera: 60 degrees high, and as far from a frame of this size as makes it fill the view.
    /// It differs from [`Self::orthographic`] only in rounding, which decides a pixel that falls between two texels.
    pub fn perspective(size: Vec2) -> Mat4 {
        // Of 30 degrees, as the engine's C library rounds it. An optimised build would fold `tan` to the float below.
        let tangent = 0.577_350_3_f32;
        let scale = Vec2::new((size.x / size.y).recip(), 1.0) * tangent.recip();
        flat(scale, scale * size / -2.0, size.y / 1.154_700_5)
    }
}

fn flat(scale: Vec2, shift: Vec2, w: f32) -> Mat4 {
    Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, Vec4::ZERO, Vec4::new(shift.x, shift.y, 0.0, w))
}
