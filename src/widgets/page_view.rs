//! PageView: a list whose items are as large as the view, and which comes to rest on one of them.

use crate::indicator::{Indicator, create_indicator, set_dot_count};
use crate::list_view::{
    LIST_VIEW, List, ListScroller, Magnet, create_list, glide_to_item, item_in_view, item_target, jump_to_item,
    lay_out_list, list_item, set_list_magnet,
};
use crate::prelude::*;
use crate::scroll_bar::set_scroll_bars_enabled;
use crate::scroll_view::{Direction, Scroll, Scroller, inner_position, set_scroll_direction};
use crate::widget::is_widget;

pub static PAGE_VIEW: Class = Class::new("ccui.PageView", &LIST_VIEW).reacting(react);

/// A drag that ends faster than this, in points a second, turns the page however short it was.
const FLICK_SPEED: f32 = 500.0;

/// The public fields can be set through [`edit_later`].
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
        create_page_view(world)
    }

    fn copy_view(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        *world.tree.state(to) = Pages { indicator: None, ..world.tree.get::<Pages>(from).clone() };
        ListScroller.copy_view(world, from, to)
    }

    fn child_added(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        ListScroller.child_added(world, id, child)?;
        count_pages(world, id)?;
        fit_page(world, id, child)
    }

    fn child_removed(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        ListScroller.child_removed(world, id, child)?;
        count_pages(world, id)
    }

    fn window(&self, world: &World, id: NodeId) -> Rect {
        ListScroller.window(world, id)
    }

    fn pressed(&self, world: &mut World, id: NodeId) {
        let (middle, pages) = (middle_page(world, id), world.tree.state::<Pages>(id));
        if !std::mem::replace(&mut pages.was_touched, true) {
            (pages.current, pages.previous) = (middle, middle);
        }
    }

    fn released(&self, world: &mut World, id: NodeId, velocity: Vec2) {
        let Some((index, page)) = middle_page(world, id).and_then(|index| Some((index, list_item(world, id, index)?)))
        else {
            return;
        };
        let velocity = velocity * world.tree.get::<Scroll>(id).direction.mask();
        let to_page = item_target(world, id, page, MIDDLE, MIDDLE) - inner_position(world, id);
        let turned = match velocity {
            _ if velocity.length() < FLICK_SPEED || velocity.dot(to_page) > 0.0 => None,
            _ if velocity.x < 0.0 || velocity.y > 0.0 => list_item(world, id, index + 1),
            _ => list_item(world, id, index.saturating_sub(1)),
        };
        glide_to_item(world, id, turned.or(Some(page)), MIDDLE, MIDDLE, None);
    }

    fn moved(&self, world: &mut World, id: NodeId) {
        let (current, pages) = (middle_page(world, id), world.tree.state::<Pages>(id));
        pages.current = current;
        if let Some(indicator) = pages.indicator.filter(|&it| world.tree.get::<Indicator>(it).current != current) {
            edit_later::<Indicator>(world, indicator).current = current;
        }
    }

    fn glide_ended(&self, world: &mut World, id: NodeId) -> Result {
        let pages = world.tree.state::<Pages>(id);
        if pages.previous == pages.current {
            return Ok(());
        }
        pages.was_touched = false;
        let on_turn = pages.on_turn.clone();
        tell(world, on_turn, id, 0)
    }
}

pub fn create_page_view(world: &mut World) -> Result<NodeId> {
    let id = create_list(world, &PAGE_VIEW, &PageScroller)?;
    world.tree[id].attach(Pages::default());
    set_scroll_bars_enabled(world, id, false)?;
    set_scroll_direction(world, id, Direction::Horizontal)?;
    set_list_magnet(world, id, Magnet::Center);
    Ok(id)
}

/// The page nearest to the middle of the view.
pub fn middle_page(world: &World, id: NodeId) -> Option<usize> {
    world.tree.get::<List>(id).index_of(item_in_view(world, id, MIDDLE, MIDDLE))
}

pub fn current_page(world: &World, id: NodeId) -> Option<usize> {
    if world.tree.get::<List>(id).needs_layout() { middle_page(world, id) } else { world.tree.get::<Pages>(id).current }
}

pub fn jump_to_page(world: &mut World, id: NodeId, index: usize) -> Result {
    jump_to_item(world, id, index, MIDDLE, MIDDLE)
}

pub fn glide_to_page(world: &mut World, id: NodeId, index: usize, seconds: Option<f32>) -> Result {
    lay_out_list(world, id)?;
    glide_to_item(world, id, list_item(world, id, index), MIDDLE, MIDDLE, seconds.filter(|&seconds| seconds >= 0.0));
    Ok(())
}

/// As in the engine, it has no dots until a page is next added or removed.
pub fn set_indicator_enabled(world: &mut World, id: NodeId, enabled: bool) -> Result {
    edit_later::<Pages>(world, id).indicator = match (world.tree.get::<Pages>(id).indicator, enabled) {
        (None, true) => Some(create_indicator(world).and_then(|indicator| add_part(world, id, indicator, 10_000))?),
        (Some(indicator), false) => world.detach(indicator, true).map(|()| None)?,
        (indicator, _) => indicator,
    };
    Ok(())
}

/// As a share of the view.
pub fn indicator_place(world: &World, id: NodeId) -> Vec2 {
    let usual = if pages_are_stacked(world, id) { vec2(0.1, 0.5) } else { vec2(0.5, 0.1) };
    world.tree.get::<Pages>(id).indicator_at.unwrap_or(usual)
}

/// Gives a page the size of its view. The items of other lists keep theirs.
pub(crate) fn fit_page(world: &mut World, id: NodeId, item: NodeId) -> Result {
    let is_page = world.tree[id].class.is(&PAGE_VIEW) && is_widget(world, item);
    if is_page { world.set_size(item, size_of(world, id)) } else { Ok(()) }
}

fn pages_are_stacked(world: &World, id: NodeId) -> bool {
    world.tree.get::<Scroll>(id).direction == Direction::Vertical
}

fn count_pages(world: &mut World, id: NodeId) -> Result {
    let count = world.tree.get::<List>(id).items().len();
    world.tree.get::<Pages>(id).indicator.map_or(Ok(()), |indicator| set_dot_count(world, indicator, count))
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if let Some(indicator) = world.tree[id].part().and_then(Pages::indicator).filter(|_| notice == Notice::Refresh) {
        move_to(world, indicator, indicator_place(world, id) * size_of(world, id));
        edit_later::<Indicator>(world, indicator).vertical = pages_are_stacked(world, id);
    }
    Ok(())
}
