//! Between the frame's pixels and the window's points.

use batchlab_base::geometry::Vec2;
use egui::{Pos2, Rect, vec2};

/// Where the frame's pixels are in the window.
#[derive(Clone, Copy)]
pub struct Projection {
    pub picture: Rect,
    pub size: Vec2,
}

impl Projection {
    pub fn to_frame(self, at: Pos2) -> Vec2 {
        let part = (at - self.picture.min) / self.picture.size();
        Vec2::new(part.x, 1.0 - part.y) * self.size
    }

    pub fn to_window(self, at: Vec2) -> Pos2 {
        self.picture.lerp_inside(vec2(at.x / self.size.x, 1.0 - at.y / self.size.y))
    }
}
