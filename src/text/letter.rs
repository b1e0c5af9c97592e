//! The parts of a layout.

use batchlab_base::geometry::{Rect, Rgba};
use batchlab_batch::Quad;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    pub area: Rect,
    /// Its part of the page, measured from the top left.
    pub uv: Rect,
    pub page: u16,
    /// Which character of the text it is.
    pub index: u16,
    pub line: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub left: f32,
    pub width: f32,
}

impl Letter {
    #[inline]
    pub fn quad(&self, color: Rgba) -> Quad {
        Quad::upright(self.area, self.uv, color)
    }

    /// Cuts off what lies outside two heights. Like the engine, it measures the cut before `scale`.
    pub(crate) fn crop(&mut self, bottom: f32, top: f32, scale: f32) {
        let whole = self.area.size.y / scale;
        let above = (self.area.max().y - top).max(0.0);
        let new_top = self.area.max().y - above;
        let height =
            if new_top - self.area.size.y < bottom { (new_top - bottom).min(whole - above) } else { whole - above };
        self.uv.origin.y += self.uv.size.y * above / whole;
        self.uv.size.y *= height / whole;
        self.area = Rect::new(self.area.origin.x, new_top - height * scale, self.area.size.x, height * scale);
    }
}
