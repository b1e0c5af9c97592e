//! ListView: a scroll view that lines its items up. It keeps and visits them all; a TableView does not.

use super::arrange::{Arrangement, Gravity, Margin};
use super::clone::clone_widget;
use super::prelude::*;
use super::scroll_view::{Direction, SCROLL_VIEW, Scroll, Scroller};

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

/// The public fields can be set through [`World::state`].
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

    pub(super) fn needs_layout(&self) -> bool {
        self.needs_layout
    }
}

pub(super) struct ListScroller;

impl Scroller for ListScroller {
    fn create_view(&self, world: &mut World) -> Result<NodeId> {
        world.create_list_view()
    }

    fn copy_view(&self, world: &mut World, from: NodeId, to: NodeId) -> Result {
        let List { model, spacing, .. } = *world.tree.get(from);
        world.space_list(to, |copy| *copy = Spacing { padding: copy.padding, ..spacing });
        model.into_iter().for_each(|model| world.set_item_model(to, model));
        Ok(())
    }

    fn child_added(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        // Its enter handler may have taken it out again.
        if world.is_widget(child) && world.tree.parent(child) == Some(world.container_of(id)) {
            world.state::<List>(id).items.push(child);
        }
        Ok(())
    }

    fn child_removed(&self, world: &mut World, id: NodeId, child: NodeId) -> Result {
        let list = world.state::<List>(id);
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
        let container = world.container_of(id);
        let item = world.tree.lineage(sender).find(|&node| world.tree.parent(node) == Some(container));
        world.state::<List>(id).selected = item;
        if world.widget(sender).highlighted { world.emit(id, i32::from(phase != Phase::Began)) } else { Ok(()) }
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
        let snapped = point.filter(|_| world.overshoot(id, distance) == Vec2::ZERO).and_then(|point| {
            let now = world.inner_position(id);
            let item = world.item_closest_to(id, size_of(world, id) * point - now - distance, point)?;
            Some(world.item_target(id, item, point, point) - now)
        });
        snapped.unwrap_or(distance)
    }

    fn released(&self, world: &mut World, id: NodeId, _: Vec2) {
        if !world.tree.get::<Scroll>(id).is_gliding() {
            world.snap_to_magnet(id);
        }
    }
}

impl World {
    pub fn create_list_view(&mut self) -> Result<NodeId> {
        self.create_list(&LIST_VIEW, &ListScroller)
    }

    pub(super) fn create_list<T: Scroller>(&mut self, class: &'static Class, scroller: &'static T) -> Result<NodeId> {
        let id = self.create_scroller(class, scroller)?;
        self.tree.quietly(id).attach(List {
            items: Vec::new(),
            model: None,
            spacing: Spacing { gravity: Gravity::CenterVertical, gap: 0.0, padding: Margin::default() },
            magnet: Magnet::None,
            magnet_passes_ends: true,
            scroll_seconds: 1.0,
            selected: None,
            needs_layout: true,
        });
        self.line_up_list(id);
        Ok(id)
    }

    pub fn list_item(&self, id: NodeId, index: usize) -> Option<NodeId> {
        self.tree.get::<List>(id).items.get(index).copied()
    }

    /// Without an index, it goes last.
    pub fn insert_list_item(&mut self, id: NodeId, item: NodeId, index: Option<usize>) -> Result {
        let count = self.tree.get::<List>(id).items.len();
        if let Some(index) = index.filter(|&index| index > count) {
            return Err(Error::engine_asserts(format!("an item cannot go at {index} in a list of {count}")));
        }
        self.add_content(id, item, self.tree[item].local_z())?;
        let moved = index.and_then(|index| self.state::<List>(id).items.get_mut(index..));
        moved.filter(|moved| moved.last() == Some(&item)).into_iter().for_each(|moved| moved.rotate_right(1));
        self.request_list_layout(id);
        Ok(())
    }

    /// Inserts a copy of the model, if there is one.
    pub fn insert_default_item(&mut self, id: NodeId, index: Option<usize>) -> Result {
        let Some(model) = self.tree.get::<List>(id).model else { return Ok(()) };
        clone_widget(self, model).and_then(|item| self.insert_list_item(id, item, index))
    }

    pub fn set_item_model(&mut self, id: NodeId, model: NodeId) {
        keep(self, id, model);
        self.state::<List>(id).model.replace(model).into_iter().for_each(|old| let_go(self, id, old));
    }

    pub fn remove_list_item(&mut self, id: NodeId, item: Option<NodeId>, cleanup: bool) -> Result {
        let Some(item) = item else { return Ok(()) };
        self.request_list_layout(id);
        self.remove_child(self.container_of(id), item, cleanup)
    }

    pub fn clear_list(&mut self, id: NodeId, cleanup: bool) -> Result {
        self.state::<List>(id).items.clear();
        self.remove_all_children(self.container_of(id), cleanup)
    }

    pub fn select_list_item(&mut self, id: NodeId, index: usize) -> Result {
        let Some(item) = self.list_item(id, index) else { return Ok(()) };
        self.state::<List>(id).selected = Some(item);
        self.emit(id, 1)
    }

    pub fn space_list(&mut self, id: NodeId, edit: impl FnOnce(&mut Spacing)) {
        let spacing = &mut self.state::<List>(id).spacing;
        let old = *spacing;
        edit(spacing);
        if *spacing != old {
            self.request_list_layout(id);
        }
    }

    pub fn set_list_magnet(&mut self, id: NodeId, magnet: Magnet) {
        self.state::<List>(id).magnet = magnet;
        self.snap_to_magnet(id);
    }

    pub fn request_list_layout(&mut self, id: NodeId) {
        self.edit_later::<List>(id).needs_layout = true;
    }

    /// Lines the items up, if that was asked for. As in the engine, this scrolls back to the start.
    pub fn lay_out_list(&mut self, id: NodeId) -> Result {
        let Some(list) = self.tree.quietly(id).part_mut::<List>().filter(|list| list.needs_layout) else {
            return Ok(());
        };
        list.needs_layout = false;
        let (items, Spacing { gravity, gap, padding }) = (list.items.clone(), list.spacing);
        let (container, direction) = (self.container_of(id), self.tree.get::<Scroll>(id).direction);
        let vertical = direction == Direction::Vertical;
        let is_across = vertical == matches!(gravity, Gravity::Left | Gravity::Right | Gravity::CenterHorizontal);
        let mut total = vec2(padding.left + padding.right, padding.top + padding.bottom) - gap;
        for (&item, index) in items.iter().zip(0..) {
            self.tree.set_local_z(item, index);
            self.fit_page(id, item)?;
            total += size_of(self, item) + gap;
            let Some(parameter) = &self.widget(item).parameter else { continue };
            let lead = |padding| if index == 0 { padding } else { gap };
            parameter.gravity.set(if is_across { gravity } else { parameter.gravity.get() });
            parameter.margin.set(match vertical {
                true => Margin { top: lead(padding.top), bottom: 0.0, ..padding },
                false => Margin { left: lead(padding.left), right: 0.0, ..padding },
            });
        }
        if matches!(direction, Direction::Vertical | Direction::Horizontal) {
            self.set_inner_size(id, if items.is_empty() { Vec2::ZERO } else { total * direction.mask() })?;
        }
        self.arrange(container);
        self.tree.get::<Scroll>(id).scroller.moved(self, id);
        Ok(())
    }

    /// The item whose point `anchor` is nearest to a position in the container.
    pub fn item_closest_to(&self, id: NodeId, position: Vec2, anchor: Vec2) -> Option<NodeId> {
        let distance = |item: &&NodeId| self.point_of_item(**item, anchor).distance_squared(position);
        self.tree.get::<List>(id).items.iter().min_by(|one, other| distance(one).total_cmp(&distance(other))).copied()
    }

    /// The item whose point `anchor` is nearest to the point `share` of the view.
    pub fn item_in_view(&self, id: NodeId, share: Vec2, anchor: Vec2) -> Option<NodeId> {
        self.item_closest_to(id, size_of(self, id) * share - self.inner_position(id), anchor)
    }

    /// Brings an item's point `anchor` to the point `share` of the view.
    pub fn jump_to_item(&mut self, id: NodeId, index: usize, share: Vec2, anchor: Vec2) -> Result {
        let Some(item) = self.list_item(id, index) else { return Ok(()) };
        self.lay_out_list(id)?;
        let target = self.item_target(id, item, share, anchor);
        let back = self.overshoot(id, target - self.inner_position(id));
        self.jump_scroll(id, if self.tree.get::<Scroll>(id).bounces { target } else { target + back })
    }

    /// As [`Self::jump_to_item`], over some time.
    pub fn glide_to_item(&mut self, id: NodeId, item: Option<NodeId>, share: Vec2, anchor: Vec2, seconds: Option<f32>) {
        let seconds = seconds.unwrap_or(self.tree.get::<List>(id).scroll_seconds);
        item.into_iter().for_each(|item| self.glide_to(id, self.item_target(id, item, share, anchor), seconds, true));
    }

    pub(super) fn item_target(&self, id: NodeId, item: NodeId, share: Vec2, anchor: Vec2) -> Vec2 {
        size_of(self, id) * share - self.point_of_item(item, anchor)
    }

    pub(super) fn snap_to_magnet(&mut self, id: NodeId) {
        if let Some(point) = self.tree.get::<List>(id).magnet.point() {
            self.glide_to_item(id, self.item_in_view(id, point, point), point, point, None);
        }
    }

    /// Makes a list's container follow its direction. Other scroll views stay as they are.
    pub(super) fn line_up_list(&mut self, id: NodeId) {
        match self.tree.get::<Scroll>(id).direction {
            _ if !self.tree[id].class.is(&LIST_VIEW) => {}
            Direction::Vertical => self.set_arrangement(id, Arrangement::Vertical),
            Direction::Horizontal => self.set_arrangement(id, Arrangement::Horizontal),
            Direction::None | Direction::Both => {}
        }
    }

    fn point_of_item(&self, item: NodeId, anchor: Vec2) -> Vec2 {
        self.tree[item].bounding_box().origin + size_of(self, item) * anchor
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Resized => world.request_list_layout(id),
        Notice::Refresh if world.tree[id].is_running() => world.lay_out_list(id)?,
        Notice::Released => let_all_go(world, id),
        _ => {}
    }
    Ok(())
}
