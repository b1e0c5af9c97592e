//! A widget's size and position, which may follow its picture or its parent.

use crate::prelude::*;
use crate::skin::skin_lets_size_be_ignored;
use crate::widget::{widget, widget_children, widget_parent};

/// A size or a position as a share of the parent's size.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub value: Vec2,
    /// Whether the share sets the widget's size or position. If not, the share is computed from those.
    pub leads: bool,
}

/// A widget with a sliced skin never ignores its size.
pub fn set_ignores_size(world: &mut World, id: NodeId, ignores: bool) -> Result {
    let Widget { ignores_size, unified, .. } = *widget(world, id);
    if !skin_lets_size_be_ignored(world, id, ignores) || ignores_size == ignores || unified {
        return Ok(());
    }
    world.tree.state::<Widget>(id).ignores_size = ignores;
    world.request_refresh(id);
    take_size(world, id)
}

pub(crate) fn set_natural_size(world: &mut World, id: NodeId, size: Vec2) -> Result {
    world.tree.state::<Widget>(id).natural_size = Some(size);
    take_size(world, id)
}

pub fn set_size_share(world: &mut World, id: NodeId, share: Vec2) -> Result {
    world.tree.state::<Widget>(id).size_share.value = share;
    let Some(parent) = world.tree.parent(id).filter(|_| world.tree[id].is_running()) else { return Ok(()) };
    world.set_size(id, share * size_of(world, parent))
}

pub fn set_position_share(world: &mut World, id: NodeId, share: Vec2) {
    world.tree.state::<Widget>(id).position_share.value = share;
    if let Some(parent) = widget_parent(world, id).filter(|_| world.tree[id].is_running()) {
        move_to(world, id, share * size_of(world, parent));
    }
}

/// Brings the widget and its shares of its parent's size into line.
pub fn follow_parent(world: &mut World, id: NodeId) -> Result {
    let Some(room) = world.tree.parent(id).map(|parent| size_of(world, parent)) else { return Ok(()) };
    let position = position_of(world, id);
    let widget = world.tree.state::<Widget>(id);
    if !widget.position_share.leads {
        widget.position_share.value = share_of(position, room);
    }
    if !widget.size_share.leads {
        widget.size_share.value = share_of(widget.custom_size, room);
    }
    let Widget { size_share, position_share, .. } = *widget;
    if position_share.leads {
        move_to(world, id, position_share.value * room);
    }
    if size_share.leads { world.set_size(id, size_share.value * room) } else { Ok(()) }
}

fn take_size(world: &mut World, id: NodeId) -> Result {
    let widget = widget(world, id);
    let size = if widget.ignores_size || widget.unified { widget.natural_size } else { Some(widget.custom_size) };
    size.map_or(Ok(()), |size| world.set_size(id, size))
}

pub(crate) fn resized(world: &mut World, id: NodeId) -> Result {
    let given = size_of(world, id);
    if widget(world, id).ignores_size && !widget(world, id).unified {
        take_size(world, id)?;
    }
    let room = world.tree.parent(id).filter(|_| world.tree[id].is_running()).map(|parent| size_of(world, parent));
    let widget = world.tree.state::<Widget>(id);
    widget.custom_size = given;
    if let Some(room) = room.filter(|room| room.min_element() > 0.0) {
        widget.size_share.value = given / room;
    }
    let children = if widget.uses_component { Vec::new() } else { widget_children(world, id) };
    world.request_refresh(id);
    children.into_iter().try_for_each(|child| follow_parent(world, child))
}
