//! Finds a point at which a node really gets a touch: inside the frame and its clips, and not under another control.

use batchlab_base::geometry::{Rect, Vec2, vec2};
use batchlab_scene::{NodeId, World};
use batchlab_widgets::touch::{covers, is_unclipped, takes_touch};
use batchlab_widgets::widget::is_widget;

use crate::view::frame_of;

/// The frame is divided into a grid with this many cells each way, so that a point is tested only against nearby nodes.
const CELLS: usize = 16;
/// The points to try, as fractions of a box's sides.
const SHARES: [f32; 5] = [0.5, 0.25, 0.75, 0.06, 0.94];

/// The controls that swallow touches. Add them in the order in which they get touches.
pub struct TouchBlockers<'a> {
    world: &'a World,
    cells: Vec<Vec<NodeId>>,
}

impl<'a> TouchBlockers<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, cells: vec![Vec::new(); CELLS * CELLS] }
    }

    pub fn add(&mut self, node: NodeId, area: Rect) {
        let area = area.intersection(frame_of(self.world));
        if area.size.min_element() > 0.0 {
            let ([left, bottom], [right, top]) = (self.cell(area.origin), self.cell(area.max()));
            (bottom..=top)
                .for_each(|row| (left..=right).for_each(|column| self.cells[row * CELLS + column].push(node)));
        }
    }

    pub fn is_free(&self, at: Vec2) -> bool {
        let [column, row] = self.cell(at);
        frame_of(self.world).contains(at)
            && !self.cells[row * CELLS + column].iter().any(|&node| self.gets_touch(node, at))
    }

    /// A pixel at which the node gets the touch, as near its middle as possible.
    pub fn aim(&self, node: NodeId, area: Rect) -> Option<Vec2> {
        places_in(area.intersection(frame_of(self.world))).find(|&at| self.gets_touch(node, at) && self.is_free(at))
    }

    /// Like [`Self::aim`], but the touch may land on one of the node's own widgets, since those pass a drag on.
    pub fn aim_within(&self, node: NodeId, places: impl IntoIterator<Item = Vec2>) -> Option<Vec2> {
        let is_own = |other: NodeId| self.world.tree.lineage(other).any(|outer| outer == node);
        places.into_iter().find(|&at| {
            let [column, row] = self.cell(at);
            let first = self.cells[row * CELLS + column].iter().find(|&&other| self.gets_touch(other, at));
            self.gets_touch(node, at) && first.is_none_or(|&other| is_own(other))
        })
    }

    fn gets_touch(&self, node: NodeId, at: Vec2) -> bool {
        let (world, point) = (self.world, self.world.view.to_points(at));
        match is_widget(world, node) {
            true => takes_touch(world, node, point),
            false => covers(world, node, point) && is_unclipped(world, node, point),
        }
    }

    fn cell(&self, at: Vec2) -> [usize; 2] {
        (at / frame_of(self.world).size * CELLS as f32).to_array().map(|place| (place as usize).min(CELLS - 1))
    }
}

/// Whole pixels of a box, from its middle outwards. An empty box has none.
pub fn places_in(area: Rect) -> impl Iterator<Item = Vec2> {
    let shares = SHARES.into_iter().flat_map(|y| SHARES.map(|x| vec2(x, y)));
    shares.filter(move |_| area.size.min_element() > 0.0).map(move |share| (area.origin + area.size * share).round())
}
