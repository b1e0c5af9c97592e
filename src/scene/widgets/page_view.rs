//! PageView: a list whose items are as large as the view, and which comes to rest on one of them.

use super::indicator::{Indicator, set_dot_count};
use super::list_view::{LIST_VIEW, List, ListScroller, Magnet};
use super::prelude::*;
use super::scroll_view::{Direction, Scroll, Scroller};

pub static PAGE_VIEW: Class = Class::new("ccui.PageView", &LIST_VIEW).reacting(react);

/// A drag that ends faster than this, in points a second, turns the page however short it was.
const FLICK_SPEED: f32 = 500.0;

/// The public fields can be set through [`World::edit_later`].
#[derive(Clone, Default)]
pub struct Pages {
    current: Option<usize>,
    /// The page that was showing when a finger first came down since the last turn.
    previous: Option<usize>,
    was_touched: bool,
    pub on_turn: Option<Callback>,
    indicator: Option<NodeId>,
    /// As a share of the view. If not set, it is near the bottom or the left.
    pub indicator_at: Option<Vec2>,
}

impl Pages {
    pub fn indicator(&self) -> Option<NodeId> {
        self.indicator
    }
}

struct PageScroller;

impl Scroller for PageScroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId> {
        world.create_page_view()
    }

    fn copy_view(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        *world.state(to) = Pages { indicator: None, ..world.tree.get::<Pages>(from).clone() };
        ListScroller.copy_view(world, from, to)
    }

    fn child_added(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        ListScroller.child_added(world, id, child)?;
        world.count_pages(id)?;
        world.fit_page(id, child)
    }

    fn child_removed(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        ListScroller.child_removed(world, id, child)?;
        world.count_pages(id)
    }

    fn window(&self, world: &World, id: NodeId) -> Rect {
        ListScroller.window(world, id)
    }

    fn pressed(&self, world: &mut World, id: NodeId) {
        let (middle, pages) = (world.middle_page(id), world.state::<Pages>(id));
        if !std::mem::replace(&mut pages.was_touched, true) {
            (pages.current, pages.previous) = (middle, middle);
        }
    }

    fn released(&self, world: &mut World, id: NodeId, velocity: Vec2) {
        let Some((index, page)) = world.middle_page(id).and_then(|index| Some((index, world.list_item(id, index)?)))
        else {
            return;
        };
        let velocity = velocity * world.tree.get::<Scroll>(id).direction.mask();
        let to_page = world.item_target(id, page, MIDDLE, MIDDLE) - world.inner_position(id);
        let turned = match velocity {
            _ if velocity.length() < FLICK_SPEED || velocity.dot(to_page) > 0.0 => None,
            _ if velocity.x < 0.0 || velocity.y > 0.0 => world.list_item(id, index + 1),
            _ => world.list_item(id, index.saturating_sub(1)),
        };
        world.glide_to_item(id, turned.or(Some(page)), MIDDLE, MIDDLE, None);
    }

    fn moved(&self, world: &mut World, id: NodeId) {
        let (current, pages) = (world.middle_page(id), world.state::<Pages>(id));
        pages.current = current;
        if let Some(indicator) = pages.indicator.filter(|&it| world.tree.get::<Indicator>(it).current != current) {
            world.edit_later::<Indicator>(indicator).current = current;
        }
    }

    fn glide_ended(&self, world: &mut World, id: NodeId) -> Result {
        let pages = world.state::<Pages>(id);
        if pages.previous == pages.current {
            return Ok(());
        }
        pages.was_touched = false;
        let on_turn = pages.on_turn.clone();
        tell(world, on_turn, id, 0)
    }
}

impl World {
    pub fn create_page_view(&mut self) -> Result<NodeId> {
        let id = self.create_list(&PAGE_VIEW, &PageScroller)?;
        self.tree.quietly(id).attach(Pages::default());
        self.set_scroll_bars_enabled(id, false)?;
        self.set_scroll_direction(id, Direction::Horizontal)?;
        self.set_list_magnet(id, Magnet::Center);
        Ok(id)
    }

    /// The page nearest to the middle of the view.
    pub fn middle_page(&self, id: NodeId) -> Option<usize> {
        self.tree.get::<List>(id).index_of(self.item_in_view(id, MIDDLE, MIDDLE))
    }

    pub fn current_page(&self, id: NodeId) -> Option<usize> {
        if self.tree.get::<List>(id).needs_layout() { self.middle_page(id) } else { self.tree.get::<Pages>(id).current }
    }

    pub fn jump_to_page(&mut self, id: NodeId, index: usize) -> Result {
        self.jump_to_item(id, index, MIDDLE, MIDDLE)
    }

    pub fn glide_to_page(&mut self, id: NodeId, index: usize, seconds: Option<f32>) -> Result {
        self.lay_out_list(id)?;
        self.glide_to_item(id, self.list_item(id, index), MIDDLE, MIDDLE, seconds.filter(|&seconds| seconds >= 0.0));
        Ok(())
    }

    /// As in the engine, it has no dots until a page is next added or removed.
    pub fn set_indicator_enabled(&mut self, id: NodeId, enabled: bool) -> Result {
        self.edit_later::<Pages>(id).indicator = match (self.tree.get::<Pages>(id).indicator, enabled) {
            (None, true) => Some(self.create_indicator().and_then(|indicator| self.add_part(id, indicator, 10_000))?),
            (Some(indicator), false) => self.detach(indicator, true).map(|()| None)?,
            (indicator, _) => indicator,
        };
        Ok(())
    }

    /// As a share of the view.
    pub fn indicator_place(&self, id: NodeId) -> Vec2 {
        let usual = if self.pages_are_stacked(id) { vec2(0.1, 0.5) } else { vec2(0.5, 0.1) };
        self.tree.get::<Pages>(id).indicator_at.unwrap_or(usual)
    }

    /// Gives a page the size of its view. The items of other lists keep theirs.
    pub(super) fn fit_page(&mut self, id: NodeId, item: NodeId) -> Result {
        let is_page = self.tree[id].class.is(&PAGE_VIEW) && self.is_widget(item);
        if is_page { self.set_size(item, size_of(self, id)) } else { Ok(()) }
    }

    fn pages_are_stacked(&self, id: NodeId) -> bool {
        self.tree.get::<Scroll>(id).direction == Direction::Vertical
    }

    fn count_pages(&mut self, id: NodeId) -> Result {
        let count = self.tree.get::<List>(id).items().len();
        self.tree.get::<Pages>(id).indicator.map_or(Ok(()), |indicator| set_dot_count(self, indicator, count))
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if let Some(indicator) = world.tree[id].part().and_then(Pages::indicator).filter(|_| notice == Notice::Refresh) {
        move_to(world, indicator, world.indicator_place(id) * size_of(world, id));
        world.edit_later::<Indicator>(indicator).vertical = world.pages_are_stacked(id);
    }
    Ok(())
}
