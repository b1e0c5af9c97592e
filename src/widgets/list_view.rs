//! ListView: a scroll view that lines its items up. It keeps and visits them all; a TableView does not.

use crate::arrange::{Arrangement, Gravity, Margin, arrange, set_arrangement};
use crate::clone::clone_widget;
use crate::layout::add_content;
use crate::page_view::fit_page;
use crate::prelude::*;
use crate::scroll_motion::{glide_to, jump_scroll};
use crate::scroll_view::{
    Direction, SCROLL_VIEW, Scroll, Scroller, create_scroller, inner_position, overshoot, set_inner_size,
};
use crate::widget::{container_of, emit, is_widget, widget};

pub static LIST_VIEW: Class = Class::new("ccui.ListView", &SCROLL_VIEW).reacting(react);

/// Where in the view an item comes to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Magnet {
    None,
    Center,
    BothEnds,
    Left,
    Right,
    Top,
    Bottom,
}

impl Magnet {
    /// As a share of the view and of the item.
    fn point(self) -> Option<Vec2> {
        match self {
            Self::None => None,
            Self::Center => Some(MIDDLE),
            Self::BothEnds => Some(Vec2::Y),
            Self::Left => Some(vec2(0.0, 0.5)),
            Self::Right => Some(vec2(1.0, 0.5)),
            Self::Top => Some(vec2(0.5, 1.0)),
            Self::Bottom => Some(vec2(0.5, 0.0)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Spacing {
    pub gravity: Gravity,
    /// Between items.
    pub gap: f32,
    pub padding: Margin,
}

/// The public fields can be set through [`state`].
pub struct List {
    items: Vec<NodeId>,
    model: Option<NodeId>,
    spacing: Spacing,
    magnet: Magnet,
    /// Whether the first and the last item may come to the magnet too, which leaves part of the view empty.
    pub magnet_passes_ends: bool,
    pub scroll_seconds: f32,
    selected: Option<NodeId>,
    needs_layout: bool,
}

impl List {
    pub fn items(&self) -> &[NodeId] {
        &self.items
    }

    pub fn spacing(&self) -> Spacing {
        self.spacing
    }

    pub fn magnet(&self) -> Magnet {
        self.magnet
    }

    pub fn selected(&self) -> Option<NodeId> {
        self.selected
    }

    pub fn index_of(&self, item: Option<NodeId>) -> Option<usize> {
        self.items.iter().position(|&other| Some(other) == item)
    }

    pub(crate) fn needs_layout(&self) -> bool {
        self.needs_layout
    }
}

pub(crate) struct ListScroller;

impl Scroller for ListScroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId> {
        create_list_view(world)
    }

    fn copy_view(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let List { model, spacing, .. } = *world.tree.get(from);
        space_list(world, to, |copy| *copy = Spacing { padding: copy.padding, ..spacing });
        model.into_iter().for_each(|model| set_item_model(world, to, model));
        Ok(())
    }

    fn child_added(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        // Its enter handler may have taken it out again.
        if is_widget(world, child) && world.tree.parent(child) == Some(container_of(world, id)) {
            world.tree.state::<List>(id).items.push(child);
        }
        Ok(())
    }

    fn child_removed(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        let list = world.tree.state::<List>(id);
        list.selected.take_if(|selected| *selected == child);
        if list.items.pop_if(|last| *last == child).is_none() {
            list.index_of(Some(child)).map(|index| list.items.remove(index));
        }
        Ok(())
    }

    fn child_touched(&self, world: &mut World, id: NodeId, sender: NodeId, phase: Phase) -> Result {
        if phase == Phase::Moved {
            return Ok(());
        }
        let container = container_of(world, id);
        let item = world.tree.lineage(sender).find(|&node| world.tree.parent(node) == Some(container));
        world.tree.state::<List>(id).selected = item;
        if widget(world, sender).highlighted { emit(world, id, i32::from(phase != Phase::Began)) } else { Ok(()) }
    }

    fn window(&self, world: &World, id: NodeId) -> Rect {
        let (list, view) = (world.tree.get::<List>(id), size_of(world, id));
        let ends = list.items.first().zip(list.items.last()).filter(|_| list.magnet_passes_ends);
        let Some((&first, &last)) = ends else { return Rect::of_size(view) };
        let (first_share, last_share) = match list.magnet {
            Magnet::None | Magnet::BothEnds => (0.0, 0.0),
            Magnet::Center => (0.5, 0.5),
            Magnet::Left | Magnet::Top => (0.0, 1.0),
            Magnet::Right | Magnet::Bottom => (1.0, 0.0),
        };
        let (first, last) = ((view - size_of(world, first)) * first_share, (view - size_of(world, last)) * last_share);
        Rect { origin: vec2(first.x, last.y), size: view - first - last }
    }

    fn aim(&self, world: &World, id: NodeId, distance: Vec2) -> Vec2 {
        let distance = distance * world.tree.get::<Scroll>(id).direction.mask();
        let point = match world.tree.get::<List>(id).magnet {
            Magnet::BothEnds => Some(Vec2::select(distance.cmpgt(Vec2::ZERO), Vec2::ZERO, Vec2::ONE)),
            magnet => magnet.point(),
        };
        let snapped = point.filter(|_| overshoot(world, id, distance) == Vec2::ZERO).and_then(|point| {
            let now = inner_position(world, id);
            let item = item_closest_to(world, id, size_of(world, id) * point - now - distance, point)?;
            Some(item_target(world, id, item, point, point) - now)
        });
        snapped.unwrap_or(distance)
    }

    fn released(&self, world: &mut World, id: NodeId, _: Vec2) {
        if !world.tree.get::<Scroll>(id).is_gliding() {
            snap_to_magnet(world, id);
        }
    }
}

pub fn create_list_view(world: &mut World) -> Result<NodeId> {
    create_list(world, &LIST_VIEW, &ListScroller)
}

pub(crate) fn create_list<T: Scroller>(
    world: &mut World,
    class: &'static Class,
    scroller: &'static T,
) -> Result<NodeId> {
    let id = create_scroller(world, class, scroller)?;
    world.tree[id].attach(List {
        items: Vec::new(),
        model: None,
        spacing: Spacing { gravity: Gravity::CenterVertical, gap: 0.0, padding: Margin::default() },
        magnet: Magnet::None,
        magnet_passes_ends: true,
        scroll_seconds: 1.0,
        selected: None,
        needs_layout: true,
    });
    line_up_list(world, id);
    Ok(id)
}

pub fn list_item(world: &World, id: NodeId, index: usize) -> Option<NodeId> {
    world.tree.get::<List>(id).items.get(index).copied()
}

/// Without an index, it goes last.
pub fn insert_list_item(world: &mut World, id: NodeId, item: NodeId, index: Option<usize>) -> Result {
    let count = world.tree.get::<List>(id).items.len();
    if let Some(index) = index.filter(|&index| index > count) {
        return Err(Error::engine_asserts(format!("an item cannot go at {index} in a list of {count}")));
    }
    add_content(world, id, item, world.tree[item].local_z())?;
    let moved = index.and_then(|index| world.tree.state::<List>(id).items.get_mut(index..));
    moved.filter(|moved| moved.last() == Some(&item)).into_iter().for_each(|moved| moved.rotate_right(1));
    request_list_layout(world, id);
    Ok(())
}

/// Inserts a copy of the model, if there is one.
pub fn insert_default_item(world: &mut World, id: NodeId, index: Option<usize>) -> Result {
    let Some(model) = world.tree.get::<List>(id).model else { return Ok(()) };
    clone_widget(world, model).and_then(|item| insert_list_item(world, id, item, index))
}

pub fn set_item_model(world: &mut World, id: NodeId, model: NodeId) {
    keep(world, id, model);
    world.tree.state::<List>(id).model.replace(model).into_iter().for_each(|old| let_go(world, id, old));
}

pub fn remove_list_item(world: &mut World, id: NodeId, item: Option<NodeId>, cleanup: bool) -> Result {
    let Some(item) = item else { return Ok(()) };
    request_list_layout(world, id);
    world.remove_child(container_of(world, id), item, cleanup)
}

pub fn clear_list(world: &mut World, id: NodeId, cleanup: bool) -> Result {
    world.tree.state::<List>(id).items.clear();
    world.remove_all_children(container_of(world, id), cleanup)
}

pub fn select_list_item(world: &mut World, id: NodeId, index: usize) -> Result {
    let Some(item) = list_item(world, id, index) else { return Ok(()) };
    world.tree.state::<List>(id).selected = Some(item);
    emit(world, id, 1)
}

pub fn space_list(world: &mut World, id: NodeId, edit: impl FnOnce(&mut Spacing)) {
    let spacing = &mut world.tree.state::<List>(id).spacing;
    let old = *spacing;
    edit(spacing);
    if *spacing != old {
        request_list_layout(world, id);
    }
}

pub fn set_list_magnet(world: &mut World, id: NodeId, magnet: Magnet) {
    world.tree.state::<List>(id).magnet = magnet;
    snap_to_magnet(world, id);
}

pub fn request_list_layout(world: &mut World, id: NodeId) {
    edit_later::<List>(world, id).needs_layout = true;
}

/// Lines the items up, if that was asked for. As in the engine, this scrolls back to the start.
pub fn lay_out_list(world: &mut World, id: NodeId) -> Result {
    let Some(list) = world.tree.try_state::<List>(id).filter(|list| list.needs_layout) else {
        return Ok(());
    };
    list.needs_layout = false;
    let (items, Spacing { gravity, gap, padding }) = (list.items.clone(), list.spacing);
    let (container, direction) = (container_of(world, id), world.tree.get::<Scroll>(id).direction);
    let vertical = direction == Direction::Vertical;
    let is_across = vertical == matches!(gravity, Gravity::Left | Gravity::Right | Gravity::CenterHorizontal);
    let mut total = vec2(padding.left + padding.right, padding.top + padding.bottom) - gap;
    for (&item, index) in items.iter().zip(0..) {
        world.tree.set_local_z(item, index);
        fit_page(world, id, item)?;
        total += size_of(world, item) + gap;
        let Some(parameter) = &widget(world, item).parameter else { continue };
        let lead = |padding| if index == 0 { padding } else { gap };
        parameter.gravity.set(if is_across { gravity } else { parameter.gravity.get() });
        parameter.margin.set(match vertical {
            true => Margin { top: lead(padding.top), bottom: 0.0, ..padding },
            false => Margin { left: lead(padding.left), right: 0.0, ..padding },
        });
    }
    if matches!(direction, Direction::Vertical | Direction::Horizontal) {
        set_inner_size(world, id, if items.is_empty() { Vec2::ZERO } else { total * direction.mask() })?;
    }
    arrange(world, container);
    world.tree.get::<Scroll>(id).scroller.moved(world, id);
    Ok(())
}

/// The item whose point `anchor` is nearest to a position in the container.
pub fn item_closest_to(world: &World, id: NodeId, position: Vec2, anchor: Vec2) -> Option<NodeId> {
    let distance = |item: &&NodeId| point_of_item(world, **item, anchor).distance_squared(position);
    world.tree.get::<List>(id).items.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).copied()
}

/// The item whose point `anchor` is nearest to the point `share` of the view.
pub fn item_in_view(world: &World, id: NodeId, share: Vec2, anchor: Vec2) -> Option<NodeId> {
    item_closest_to(world, id, size_of(world, id) * share - inner_position(world, id), anchor)
}

/// Brings an item's point `anchor` to the point `share` of the view.
pub fn jump_to_item(world: &mut World, id: NodeId, index: usize, share: Vec2, anchor: Vec2) -> Result {
    let Some(item) = list_item(world, id, index) else { return Ok(()) };
    lay_out_list(world, id)?;
    let target = item_target(world, id, item, share, anchor);
    let back = overshoot(world, id, target - inner_position(world, id));
    jump_scroll(world, id, if world.tree.get::<Scroll>(id).bounces { target } else { target + back })
}

/// As [`jump_to_item`], over some time.
pub fn glide_to_item(
    world: &mut World,
    id: NodeId,
    item: Option<NodeId>,
    share: Vec2,
    anchor: Vec2,
    seconds: Option<f32>,
) {
    let seconds = seconds.unwrap_or(world.tree.get::<List>(id).scroll_seconds);
    item.into_iter().for_each(|item| glide_to(world, id, item_target(world, id, item, share, anchor), seconds, true));
}

pub(crate) fn item_target(world: &World, id: NodeId, item: NodeId, share: Vec2, anchor: Vec2) -> Vec2 {
    size_of(world, id) * share - point_of_item(world, item, anchor)
}

pub(crate) fn snap_to_magnet(world: &mut World, id: NodeId) {
    if let Some(point) = world.tree.get::<List>(id).magnet.point() {
        glide_to_item(world, id, item_in_view(world, id, point, point), point, point, None);
    }
}

/// Makes a list's container follow its direction. Other scroll views stay as they are.
pub(crate) fn line_up_list(world: &mut World, id: NodeId) {
    match world.tree.get::<Scroll>(id).direction {
        _ if !world.tree[id].class.is(&LIST_VIEW) => {}
        Direction::Vertical => set_arrangement(world, id, Arrangement::Vertical),
        Direction::Horizontal => set_arrangement(world, id, Arrangement::Horizontal),
        Direction::None | Direction::Both => {}
    }
}

fn point_of_item(world: &World, item: NodeId, anchor: Vec2) -> Vec2 {
    world.tree[item].bounding_box().origin + size_of(world, item) * anchor
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => request_list_layout(world, id),
        Notice::Refresh if world.tree[id].is_running() => lay_out_list(world, id)?,
        Notice::Released => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}
