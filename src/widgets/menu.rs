//! Menu: a layer that hands touches to its items, and lines them up.

use batchlab_nodes::layer::{LAYER, create_layer};

use crate::menu_item::{MENU_ITEM, MenuItem, activate_item, set_item_selected};
use crate::prelude::*;
use crate::touch::{covers, is_shown, listen_to_touches};

pub static MENU: Class = Class::new("cc.Menu", &LAYER).reacting(react);

pub const DEFAULT_PADDING: f32 = 5.0;

pub struct Menu {
    pub enabled: bool,
    /// The item under the finger.
    selected: Option<NodeId>,
}

pub fn create_menu(world: &mut World, items: &[NodeId]) -> Result<NodeId> {
    let id = create_layer(world, &MENU)?;
    world.tree[id].attach(Menu { enabled: true, selected: None });
    move_to(world, id, world.view.design_size() / 2.0);
    world.set_cascades_color(id, true)?;
    world.set_cascades_opacity(id, true)?;
    items.iter().zip(0..).try_for_each(|(&item, z)| world.add_child(id, item, z))?;
    listen_to_touches(world, id, touch).map(|_| id)
}

/// Centres the items on the menu's origin, in a row from the left or a column from the top.
pub fn align_menu(world: &mut World, id: NodeId, vertical: bool, padding: f32) {
    let length = |item: NodeId| (size_of(world, item) * world.tree[item].placement.scale())[usize::from(vertical)];
    let items: Vec<_> = world.tree.children(id).map(|item| (item, length(item))).collect();
    let mut reached = (padding - items.iter().map(|(_, length)| length + padding).sum::<f32>()) / 2.0;
    for (item, length) in items {
        let middle = reached + length / 2.0;
        move_to(world, item, if vertical { vec2(0.0, 0.0 - middle) } else { vec2(middle, 0.0) });
        reached += length + padding;
    }
}

/// Makes rows with these numbers of items, each spread over the menu's width.
pub fn align_menu_in_columns(world: &mut World, id: NodeId, counts: &[usize]) -> Result {
    let (rows, width) = (menu_groups(world, id, counts)?, size_of(world, id).x);
    let heights: Vec<_> = rows.iter().map(|row| largest(world, row).y + 5.0).collect();
    let mut top = ((heights.iter().sum::<f32>() - 5.0) / 2.0).trunc();
    for (row, height) in rows.iter().zip(heights) {
        for (place, &item) in row.iter().enumerate() {
            let x = width * (place + 1) as f32 / (row.len() + 1) as f32 - width / 2.0;
            move_to(world, item, vec2(x, top - size_of(world, item).y / 2.0));
        }
        top -= height;
    }
    Ok(())
}

/// Makes columns with these numbers of items. The engine measures with one gap and places with another.
pub fn align_menu_in_rows(world: &mut World, id: NodeId, counts: &[usize]) -> Result {
    let columns = menu_groups(world, id, counts)?;
    let widths: Vec<_> = columns.iter().map(|column| largest(world, column).x).collect();
    let mut left = -((widths.iter().map(|width| width + 10.0).sum::<f32>() - 10.0) / 2.0).trunc();
    for (column, width) in columns.iter().zip(widths) {
        let height = column.iter().map(|&item| size_of(world, item).y.trunc() + 5.0).sum::<f32>() - 5.0;
        let mut y = height - size_of(world, id).y / 2.0;
        for &item in column {
            move_to(world, item, vec2(left + (width / 2.0).trunc(), y));
            y -= size_of(world, item).y + 10.0;
        }
        left += width + 5.0;
    }
    Ok(())
}

fn menu_groups(world: &World, id: NodeId, counts: &[usize]) -> Result<Vec<Vec<NodeId>>> {
    let mut items = world.tree.children(id);
    let groups: Vec<Vec<_>> = counts.iter().map(|&count| items.by_ref().take(count).collect()).collect();
    let is_whole = |(group, &count): (&Vec<_>, &usize)| count > 0 && (group.len() == count || group.is_empty());
    if items.next().is_some() || !groups.iter().zip(counts).all(is_whole) {
        let count = world.tree.child_count(id);
        return Err(Error::engine_asserts(format!("these numbers do not add up to the menu's {count} items")));
    }
    Ok(groups.into_iter().filter(|group| !group.is_empty()).collect())
}

/// In whole points.
fn largest(world: &World, items: &[NodeId]) -> Vec2 {
    items.iter().fold(Vec2::ZERO, |largest, &item| largest.max(size_of(world, item))).trunc()
}

fn select_in_menu(world: &mut World, id: NodeId, item: Option<NodeId>) -> Result {
    let old = std::mem::replace(&mut world.tree.state::<Menu>(id).selected, item);
    if old != item {
        old.into_iter().try_for_each(|old| set_item_selected(world, old, false))?;
        item.into_iter().try_for_each(|item| set_item_selected(world, item, true))?;
    }
    Ok(())
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let Menu { enabled, selected } = *world.tree.get(id);
    let is_touched = |&item: &NodeId| {
        let is_live = world.tree[item].visible && world.tree[item].part::<MenuItem>().is_some_and(MenuItem::is_enabled);
        is_live && covers(world, item, touch.location.get())
    };
    let touched = match phase {
        Phase::Began if !enabled || !is_shown(world, id) => None,
        Phase::Began | Phase::Moved => world.tree.children(id).find(is_touched),
        Phase::Ended | Phase::Cancelled => None,
    };
    select_in_menu(world, id, touched)?;
    if let Some(item) = selected.filter(|_| phase == Phase::Ended) {
        activate_item(world, item)?;
    }
    Ok(touched.is_some())
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildAdded(child) if !world.tree[child].class.is(&MENU_ITEM) => {
            return Err(Error::engine_asserts("a Menu takes only MenuItems as children"));
        }
        Notice::ChildRemoved(child) => _ = world.tree.state::<Menu>(id).selected.take_if(|selected| *selected == child),
        Notice::Exited => select_in_menu(world, id, None)?,
        _ => {}
    }
    Ok(())
}
