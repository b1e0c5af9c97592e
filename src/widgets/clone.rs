//! `Widget:clone`. The engine sets a list of properties on a new widget, so a copy has only those. The order matters
//! too. A copy is disabled before it gets its pictures, so it does not look disabled.

use crate::layout::add_content;
use crate::list_view::{List, insert_list_item};
use crate::prelude::*;
use crate::touch::set_touch_enabled;
use crate::widget::{set_widget_bright, set_widget_enabled, widget, widget_children};

/// Copies a widget and the widgets in it. Other children are left out.
pub fn clone_widget(world: &mut World, from: NodeId) -> Result<NodeId> {
    let original = widget(world, from).clone();
    let to = original.kind.create(world)?;
    set_widget_enabled(world, to, original.enabled)?;
    set_widget_bright(world, to, original.is_bright())?;
    set_touch_enabled(world, to, original.listener.is_some())?;
    world.tree.state::<Widget>(to).ignores_size = original.ignores_size;
    world.set_size(to, size_of(world, from))?;
    copy_node(world, from, to)?;

    let copy = world.tree.state::<Widget>(to);
    (copy.action_tag, copy.custom_size) = (original.action_tag, original.custom_size);
    (copy.size_share, copy.position_share) = (original.size_share, original.position_share);
    (copy.on_touch, copy.on_click) = (original.on_touch, original.on_click);
    copy.propagates_touches = original.propagates_touches;
    original.kind.copy(world, from, to)?;
    let copy = world.tree.state::<Widget>(to);
    copy.on_event = original.on_event;
    copy.parameter = original.parameter.as_deref().map(|parameter| Rc::new(parameter.clone()));

    let items = world.tree[from].part::<List>().map(|list| list.items().to_vec());
    let is_list = items.is_some();
    for child in items.unwrap_or_else(|| widget_children(world, from)) {
        let copy = clone_widget(world, child)?;
        match is_list {
            true => insert_list_item(world, to, copy, None)?,
            false => add_content(world, to, copy, world.tree[copy].local_z())?,
        }
    }
    Ok(to)
}

/// Skew, global Z and the program are not copied.
fn copy_node(world: &mut World, from: NodeId, to: NodeId) -> Result {
    let node = &world.tree[from];
    let (name, tag, z, color) = (node.name().to_owned(), node.tag(), node.local_z(), node.color());
    let (cascades_color, cascades_opacity) = (node.cascades_color(), node.cascades_opacity());
    let (visible, anchor, mirrored) = (node.visible, node.placement.anchor(), node.placement.mirrored());
    copy_transform(world, from, to);
    let copy = &mut world.tree[to];
    copy.visible = visible;
    copy.placement.set_anchor(anchor);
    (0..2).for_each(|axis| copy.placement.set_mirrored(axis, mirrored[axis]));
    world.tree.set_name(to, &name);
    world.tree.set_tag(to, tag);
    world.tree.set_local_z(to, z);
    paint(world, to, color)?;
    world.set_cascades_color(to, cascades_color)?;
    world.set_cascades_opacity(to, cascades_opacity)
}

/// Position, scale and rotation.
pub(crate) fn copy_transform(world: &mut World, from: NodeId, to: NodeId) {
    let original = world.tree[from].placement.clone();
    let copy = &mut world.tree[to].placement;
    copy.position = original.position;
    copy.set_scale(original.scale());
    copy.set_rotation(original.rotation());
}
