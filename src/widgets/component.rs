//! LayoutComponent: Cocos Studio's way to pin any node to the edges of its parent, applied when a script asks.

use crate::layout::LAYOUT;
use crate::prelude::*;
use crate::widget::container_of;

/// A node's attachment.
#[derive(Clone, Copy, Default)]
pub struct LayoutComponent {
    /// X, then Y.
    pub axes: [Pin; 2],
    pub inactive: bool,
    /// Whether edges and stretching are passed over.
    pub shares_only: bool,
}

/// In the engine's order. `Start` is the left or the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    #[default]
    None,
    Start,
    End,
    Both,
}

/// How a node follows its parent along one axis.
#[derive(Clone, Copy, Default)]
pub struct Pin {
    pub edge: Edge,
    /// From the start and from the end.
    pub margins: [f32; 2],
    pub position_share: f32,
    pub uses_position_share: bool,
    pub size_share: f32,
    pub uses_size_share: bool,
    pub stretches: bool,
}

/// Each setter switches off what it contradicts.
impl Pin {
    pub fn set_edge(&mut self, edge: Edge) {
        self.edge = edge;
        self.uses_position_share &= edge == Edge::None;
    }

    pub fn use_position_share(&mut self, used: bool) {
        self.uses_position_share = used;
        self.edge = if used { Edge::None } else { self.edge };
    }

    pub fn use_size_share(&mut self, used: bool) {
        self.uses_size_share = used;
        self.stretches &= !used;
    }

    pub fn set_stretches(&mut self, stretches: bool) {
        self.stretches = stretches;
        self.uses_size_share &= !stretches;
    }

    /// The position and the size that a node with these should take in a parent of size `room`.
    fn apply(&self, room: f32, anchor: f32, position: f32, size: f32, shares_only: bool) -> (f32, f32) {
        let ([start, end], stretches) = (self.margins, self.stretches && !shares_only);
        let size = match self.edge {
            edge if shares_only && edge != Edge::None => return (position, size),
            Edge::Both if stretches => (room - start - end).max(0.0),
            _ if stretches || self.uses_size_share => room * self.size_share,
            _ => size,
        };
        let position = match self.edge {
            Edge::End => room - end - (1.0 - anchor) * size,
            edge if stretches || edge == Edge::Start => start + anchor * size,
            edge if self.uses_position_share || edge == Edge::Both => room * self.position_share,
            _ => position,
        };
        (position, size)
    }
}

/// The node's component, made on first use.
pub fn layout_component(world: &mut World, id: NodeId) -> &mut LayoutComponent {
    world.tree.attachment(id)
}

/// Applies the components of a node's children, and of theirs.
pub fn apply_layout_components(world: &mut World, root: NodeId) -> Result {
    let children: Vec<_> = world.tree.children(container_of(world, root)).collect();
    children.into_iter().try_for_each(|child| apply_layout_component(world, child))
}

pub fn apply_layout_component(world: &mut World, id: NodeId) -> Result {
    let component = world.tree[id].part::<LayoutComponent>().copied().filter(|component| !component.inactive);
    let Some((component, room)) = component.zip(room_around(world, id)) else { return Ok(()) };
    let (size, anchor, position) = (own_size(world, id)?, world.tree[id].placement.anchor(), position_of(world, id));
    let [x, y] = [0, 1].map(|axis| {
        component.axes[axis].apply(room[axis], anchor[axis], position[axis], size[axis], component.shares_only)
    });
    move_to(world, id, vec2(x.0, y.0));
    world.set_size(id, vec2(x.1, y.1))?;
    apply_layout_components(world, id)
}

/// Moves and sizes a node along one axis, and has its component remember the result.
pub fn place_with_component(
    world: &mut World,
    id: NodeId,
    axis: usize,
    position: Option<f32>,
    size: Option<f32>,
) -> Result {
    let (mut new_position, mut new_size) = (position_of(world, id), own_size(world, id)?);
    new_position[axis] = position.unwrap_or(new_position[axis]);
    new_size[axis] = size.unwrap_or(new_size[axis]);
    move_to(world, id, new_position);
    world.set_size(id, new_size)?;
    let Some(room) = room_around(world, id) else { return Ok(()) };
    let start = new_position - world.tree[id].placement.anchor_in_points();
    let end = room - start - size_of(world, id);
    let pin = &mut layout_component(world, id).axes[axis];
    pin.margins = [start[axis], end[axis]];
    pin.position_share = position.map_or(pin.position_share, |_| share_of(new_position, room)[axis]);
    pin.size_share = size.map_or(pin.size_share, |_| share_of(new_size, room)[axis]);
    Ok(())
}

/// It takes effect at once if the share is in use.
pub fn set_component_position_share(world: &mut World, id: NodeId, axis: usize, share: f32) -> Result {
    let pin = layout_component(world, id).axes[axis];
    if let Some(room) = room_around(world, id).filter(|_| pin.uses_position_share || pin.edge == Edge::Both) {
        place_with_component(world, id, axis, Some(room[axis] * share), None)?;
    }
    layout_component(world, id).axes[axis].position_share = share;
    Ok(())
}

/// It takes effect at once if the share is in use.
pub fn set_component_size_share(world: &mut World, id: NodeId, axis: usize, share: f32) -> Result {
    let pin = layout_component(world, id).axes[axis];
    if let Some(room) = room_around(world, id).filter(|_| pin.uses_size_share) {
        place_with_component(world, id, axis, None, Some(room[axis] * share))?;
    }
    layout_component(world, id).axes[axis].size_share = share;
    Ok(())
}

/// The size of any node. Asking for a layout's does not make it arrange its children.
pub fn own_size(world: &mut World, id: NodeId) -> Result<Vec2> {
    if !world.tree[id].class.is(&LAYOUT) {
        world.refresh(id)?;
    }
    Ok(size_of(world, id))
}

fn room_around(world: &World, id: NodeId) -> Option<Vec2> {
    world.tree.parent(id).map(|parent| size_of(world, parent))
}
