//! A widget's size and position, which may follow its picture or its parent.

use super::prelude::*;

/// A size or a position as a share of the parent's size.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub value: Vec2,
    /// Whether the widget follows the share. If not, the share follows the widget.
    pub leads: bool,
}

impl World {
    /// A widget with a sliced skin never ignores its size.
    pub fn set_ignores_size(&mut self, id: NodeId, ignores: bool) -> Result {
        if !self.skin_lets_size_be_ignored(id, ignores) || self.widget(id).ignores_size == ignores {
            return Ok(());
        }
        self.state::<Widget>(id).ignores_size = ignores;
        self.request_refresh(id);
        self.take_size(id)
    }

    pub(super) fn set_natural_size(&mut self, id: NodeId, size: Vec2) -> Result {
        self.state::<Widget>(id).natural_size = Some(size);
        self.take_size(id)
    }

    pub fn set_size_share(&mut self, id: NodeId, share: Vec2) -> Result {
        self.state::<Widget>(id).size_share.value = share;
        let Some(parent) = self.tree.parent(id).filter(|_| self.tree[id].is_running()) else { return Ok(()) };
        self.set_size(id, share * size_of(self, parent))
    }

    pub fn set_position_share(&mut self, id: NodeId, share: Vec2) {
        self.state::<Widget>(id).position_share.value = share;
        if let Some(parent) = self.widget_parent(id).filter(|_| self.tree[id].is_running()) {
            move_to(self, id, share * size_of(self, parent));
        }
    }

    /// Brings the widget and its shares of its parent's size into line.
    pub fn follow_parent(&mut self, id: NodeId) -> Result {
        let Some(room) = self.tree.parent(id).map(|parent| size_of(self, parent)) else { return Ok(()) };
        let position = position_of(self, id);
        let widget = self.state::<Widget>(id);
        if !widget.position_share.leads {
            widget.position_share.value = share_of(position, room);
        }
        if !widget.size_share.leads {
            widget.size_share.value = share_of(widget.custom_size, room);
        }
        let Widget { size_share, position_share, .. } = *widget;
        if position_share.leads {
            move_to(self, id, position_share.value * room);
        }
        if size_share.leads { self.set_size(id, size_share.value * room) } else { Ok(()) }
    }

    fn take_size(&mut self, id: NodeId) -> Result {
        let widget = self.widget(id);
        let size = if widget.ignores_size { widget.natural_size } else { Some(widget.custom_size) };
        size.map_or(Ok(()), |size| self.set_size(id, size))
    }
}

pub(super) fn resized(world: &mut World, id: NodeId) -> Result {
    let given = size_of(world, id);
    if world.widget(id).ignores_size {
        world.take_size(id)?;
    }
    let room = world.tree.parent(id).filter(|_| world.tree[id].is_running()).map(|parent| size_of(world, parent));
    let widget = world.state::<Widget>(id);
    widget.custom_size = given;
    if let Some(room) = room.filter(|room| room.min_element() > 0.0) {
        widget.size_share.value = given / room;
    }
    let children = if widget.uses_component { Vec::new() } else { world.widget_children(id) };
    world.request_refresh(id);
    children.into_iter().try_for_each(|child| world.follow_parent(child))
}
