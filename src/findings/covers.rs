//! The largest few things that may cover others. Testing only those keeps a rule's time linear.

use batchlab_base::geometry::Rect;

use crate::draws::is_inside;

const KEPT: usize = 16;

pub struct Cover<T> {
    pub area: Rect,
    /// In draw order.
    pub place: usize,
    pub what: T,
}

/// The largest first.
pub struct Covers<T>(Vec<Cover<T>>);

impl<T> Covers<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn has_room_for(&self, area: Rect) -> bool {
        self.0.get(KEPT - 1).is_none_or(|last| extent(last.area) < extent(area))
    }

    pub fn add(&mut self, cover: Cover<T>) {
        self.0.insert(self.0.partition_point(|kept| extent(kept.area) >= extent(cover.area)), cover);
        self.0.truncate(KEPT);
    }

    /// Those that are drawn after `place`, and cover all of `area`.
    pub fn over(&self, area: Rect, place: usize) -> impl Iterator<Item = &T> {
        self.0.iter().filter(move |cover| cover.place > place && is_inside(area, cover.area)).map(|cover| &cover.what)
    }
}

fn extent(area: Rect) -> f32 {
    area.size.element_product()
}
