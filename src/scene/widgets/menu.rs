//! Menu: a layer that hands touches to its items, and lines them up.

use super::menu_item::{MENU_ITEM, MenuItem};
use super::prelude::*;
use crate::scene::nodes::layer::LAYER;

pub static MENU: Class = Class::new("cc.Menu", &LAYER).reacting(react);

pub const DEFAULT_PADDING: f32 = 5.0;

pub struct Menu {
    pub enabled: bool,
    /// The item under the finger.
    selected: Option<NodeId>,
}

impl World {
    pub fn create_menu(&mut self, items: &[NodeId]) -> Result<NodeId> {
        let id = self.create_layer(&MENU)?;
        self.tree.quietly(id).attach(Menu { enabled: true, selected: None });
        move_to(self, id, self.view.design_size() / 2.0);
        self.set_cascades_color(id, true)?;
        self.set_cascades_opacity(id, true)?;
        items.iter().zip(0..).try_for_each(|(&item, z)| self.add_child(id, item, z))?;
        self.listen_to_touches(id, touch).map(|_| id)
    }

    /// Centres the items on the menu's origin, in a row from the left or a column from the top.
    pub fn align_menu(&mut self, id: NodeId, vertical: bool, padding: f32) {
        let length = |item: NodeId| (size_of(self, item) * self.tree[item].placement.scale())[usize::from(vertical)];
        let items: Vec<_> = self.tree.children(id).map(|item| (item, length(item))).collect();
        let mut reached = (padding - items.iter().map(|(_, length)| length + padding).sum::<f32>()) / 2.0;
        for (item, length) in items {
            let middle = reached + length / 2.0;
            move_to(self, item, if vertical { vec2(0.0, 0.0 - middle) } else { vec2(middle, 0.0) });
            reached += length + padding;
        }
    }

    /// Makes rows with these numbers of items, each spread over the menu's width.
    pub fn align_menu_in_columns(&mut self, id: NodeId, counts: &[usize]) -> Result {
        let (rows, width) = (self.menu_groups(id, counts)?, size_of(self, id).x);
        let heights: Vec<_> = rows.iter().map(|row| self.largest(row).y + 5.0).collect();
        let mut top = ((heights.iter().sum::<f32>() - 5.0) / 2.0).trunc();
        for (row, height) in rows.iter().zip(heights) {
            for (place, &item) in row.iter().enumerate() {
                let x = width * (place + 1) as f32 / (row.len() + 1) as f32 - width / 2.0;
                move_to(self, item, vec2(x, top - size_of(self, item).y / 2.0));
            }
            top -= height;
        }
        Ok(())
    }

    /// Makes columns with these numbers of items. The engine measures with one gap and places with another.
    pub fn align_menu_in_rows(&mut self, id: NodeId, counts: &[usize]) -> Result {
        let columns = self.menu_groups(id, counts)?;
        let widths: Vec<_> = columns.iter().map(|column| self.largest(column).x).collect();
        let mut left = -((widths.iter().map(|width| width + 10.0).sum::<f32>() - 10.0) / 2.0).trunc();
        for (column, width) in columns.iter().zip(widths) {
            let height = column.iter().map(|&item| size_of(self, item).y.trunc() + 5.0).sum::<f32>() - 5.0;
            let mut y = height - size_of(self, id).y / 2.0;
            for &item in column {
                move_to(self, item, vec2(left + (width / 2.0).trunc(), y));
                y -= size_of(self, item).y + 10.0;
            }
            left += width + 5.0;
        }
        Ok(())
    }

    fn menu_groups(&self, id: NodeId, counts: &[usize]) -> Result<Vec<Vec<NodeId>>> {
        let mut items = self.tree.children(id);
        let groups: Vec<Vec<_>> = counts.iter().map(|&count| items.by_ref().take(count).collect()).collect();
        let is_whole = |(group, &count): (&Vec<_>, &usize)| count > 0 && (group.len() == count || group.is_empty());
        if items.next().is_some() || !groups.iter().zip(counts).all(is_whole) {
            let count = self.tree.child_count(id);
            return Err(Error::engine_asserts(format!("these numbers do not add up to the menu's {count} items")));
        }
        Ok(groups.into_iter().filter(|group| !group.is_empty()).collect())
    }

    /// In whole points.
    fn largest(&self, items: &[NodeId]) -> Vec2 {
        items.iter().fold(Vec2::ZERO, |largest, &item| largest.max(size_of(self, item))).trunc()
    }

    fn select_in_menu(&mut self, id: NodeId, item: Option<NodeId>) -> Result {
        let old = std::mem::replace(&mut self.state::<Menu>(id).selected, item);
        if old != item {
            old.into_iter().try_for_each(|old| self.set_item_selected(old, false))?;
            item.into_iter().try_for_each(|item| self.set_item_selected(item, true))?;
        }
        Ok(())
    }
}

fn touch(world: &mut World, id: NodeId, phase: Phase, touch: &Touch) -> Result<bool> {
    let Menu { enabled, selected } = *world.tree.get(id);
    let is_touched = |&item: &NodeId| {
        let is_live = world.tree[item].visible && world.tree[item].part::<MenuItem>().is_some_and(MenuItem::is_enabled);
        is_live && world.covers(item, touch.location.get())
    };
    let touched = match phase {
        Phase::Began if !enabled || !world.is_shown(id) => None,
        Phase::Began | Phase::Moved => world.tree.children(id).find(is_touched),
        Phase::Ended | Phase::Cancelled => None,
    };
    world.select_in_menu(id, touched)?;
    if let Some(item) = selected.filter(|_| phase == Phase::Ended) {
        world.activate_item(item)?;
    }
    Ok(touched.is_some())
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildAdded(child) if !world.tree[child].class.is(&MENU_ITEM) => {
            return Err(Error::engine_asserts("a Menu takes only MenuItems as children"));
        }
        Notice::ChildRemoved(child) => _ = world.state::<Menu>(id).selected.take_if(|selected| *selected == child),
        Notice::Exited => world.select_in_menu(id, None)?,
        _ => {}
    }
    Ok(())
}
