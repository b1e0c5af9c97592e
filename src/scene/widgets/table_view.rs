//! TableView: a cc.ScrollView that asks a script for the cells in view, and takes the others out to be used again.

use std::collections::{BTreeMap, VecDeque};

use super::extension_scroll::{EXTENSION_SCROLL, Hook, Scroller};
use super::prelude::*;
use super::scroll_view::Direction;
use crate::scene::MAX_NODES;

pub static TABLE_VIEW: Class = Class::new("cc.TableView", &EXTENSION_SCROLL).reacting(react);
pub static TABLE_CELL: Class = Class::new("cc.TableViewCell", &NODE);

/// A cell's attachment: its index, while it is in use.
#[derive(Default)]
pub struct CellIndex(pub Option<usize>);

#[derive(Default)]
pub struct Table {
    top_down: bool,
    /// How far along each cell ends.
    ends: Vec<f32>,
    shown: BTreeMap<usize, NodeId>,
    spare: VecDeque<NodeId>,
    touched: Option<NodeId>,
}

impl Table {
    pub fn is_top_down(&self) -> bool {
        self.top_down
    }

    pub fn cell(&self, index: usize) -> Option<NodeId> {
        self.shown.get(&index).copied()
    }
}

impl World {
    pub fn create_table_view(&mut self, size: Vec2, container: Option<NodeId>) -> Result<NodeId> {
        let id = self.create_extension_scroll(&TABLE_VIEW, size, container)?;
        self.tree.quietly(id).attach(Table::default());
        self.state::<Scroller>(id).direction = Direction::Vertical;
        self.reload_table(id, true).map(|()| id)
    }

    pub fn set_table_top_down(&mut self, id: NodeId, top_down: bool) -> Result {
        let table = self.state::<Table>(id);
        let changes = std::mem::replace(&mut table.top_down, top_down) != top_down && !table.shown.is_empty();
        if changes { self.reload_table(id, true) } else { Ok(()) }
    }

    /// Measures all cells and asks again for those in view. With `rewinds`, it goes back to the top or the left.
    pub fn reload_table(&mut self, id: NodeId, rewinds: bool) -> Result {
        self.recycle_cells(id, |_| true)?;
        let (axis, mut reached) = (self.table_axis(id), 0.0);
        let mut ends = Vec::new();
        for index in 0..self.cell_count(id)? {
            reached += self.cell_size(id, index)?[axis].max(0.0);
            ends.push(reached);
        }
        let mut size = if ends.is_empty() { Vec2::ZERO } else { size_of(self, id) };
        size[axis] = reached;
        self.state::<Table>(id).ends = ends;
        self.set_size(self.scroller_container(id)?, size)?;
        if rewinds {
            self.set_content_offset(id, if axis == 0 { Vec2::ZERO } else { self.offset_limits(id)?[0].with_x(0.0) })?;
        }
        self.show_cells(id)
    }

    /// The oldest spare cell.
    pub fn dequeue_cell(&mut self, id: NodeId) -> Option<NodeId> {
        self.state::<Table>(id).spare.pop_front().inspect(|&cell| let_go(self, id, cell))
    }

    /// Asks the script for one cell, whether it is in view or not.
    pub fn update_cell(&mut self, id: NodeId, index: usize) -> Result {
        if index >= self.cell_count(id)?.min(self.tree.get::<Table>(id).ends.len()) {
            return Ok(());
        }
        self.recycle_cells(id, |shown| shown == index)?;
        let cell = match self.call_hook(id, Hook::Cell, Some((index as i32).into()))?[0] {
            Value::Node(cell) if self.tree.is_alive(cell) && self.tree[cell].class.is(&TABLE_CELL) => cell,
            _ => {
                return Err(Error::engine_asserts(format!(
                    "the handler for cell {index} must return a cc.TableViewCell"
                )));
            }
        };
        let (size, container) = (self.cell_size(id, index)?, self.scroller_container(id)?);
        let table = self.tree.get::<Table>(id);
        let mut position = Vec2::ZERO;
        position[self.table_axis(id)] = table.ends.get(index.wrapping_sub(1)).copied().unwrap_or_default();
        if table.top_down {
            position.y = size_of(self, container).y - position.y - size.y;
        }
        self.tree[cell].placement.set_anchor(Vec2::ZERO);
        self.tree[cell].attach(CellIndex(Some(index)));
        move_to(self, cell, position);
        keep(self, id, cell);
        self.state::<Table>(id).shown.insert(index, cell);
        if self.tree.parent(cell) == Some(container) {
            Ok(())
        } else {
            self.add_child(container, cell, self.tree[cell].local_z())
        }
    }

    pub(super) fn show_cells(&mut self, id: NodeId) -> Result {
        let count = self.cell_count(id)?.min(self.tree.get::<Table>(id).ends.len());
        if count == 0 {
            return Ok(());
        }
        let view = size_of(self, id) / self.tree[self.scroller_container(id)?].placement.scale();
        let corner = -self.content_offset(id)?;
        let mut ends = [self.cell_index_at(id, corner)?, self.cell_index_at(id, corner + view)?];
        ends.sort_unstable();
        let [first, last] = ends.map(|index| index.min(count - 1));
        self.recycle_cells(id, |index| !(first..=last).contains(&index))?;
        for index in first..=last {
            if self.tree.get::<Table>(id).cell(index).is_none() {
                self.update_cell(id, index)?;
            }
        }
        self.call_hook(id, Hook::Scrolled, None).map(drop)
    }

    pub(super) fn touch_cells(&mut self, id: NodeId, phase: Phase, location: Vec2) -> Result {
        let hooks: &[Hook] = match phase {
            Phase::Began => {
                let index = self.cell_index_at(id, self.tree.to_node_space(self.scroller_container(id)?, location))?;
                let table = self.state::<Table>(id);
                table.touched = table.cell(index);
                &[Hook::CellHighlighted]
            }
            Phase::Moved if !self.tree.get::<Scroller>(id).has_moved() => return Ok(()),
            Phase::Ended if self.covers(id, location) => &[Hook::CellUnhighlighted, Hook::CellTouched],
            _ => &[Hook::CellUnhighlighted],
        };
        let touched = &mut self.state::<Table>(id).touched;
        let Some(cell) = (if phase == Phase::Began { *touched } else { touched.take() }) else { return Ok(()) };
        hooks.iter().try_for_each(|&hook| self.call_hook(id, hook, Some(Value::Node(cell))).map(drop))
    }

    fn recycle_cells(&mut self, id: NodeId, leaves: impl Fn(usize) -> bool) -> Result {
        let leaving: Vec<_> = self.state::<Table>(id).shown.extract_if(.., |&index, _| leaves(index)).collect();
        for (_, cell) in leaving {
            self.call_hook(id, Hook::CellRecycled, Some(Value::Node(cell)))?;
            self.state::<Table>(id).spare.push_back(cell);
            self.tree.quietly(cell).attach(CellIndex(None));
            self.remove_child(self.scroller_container(id)?, cell, false)?;
        }
        Ok(())
    }

    /// The cell at a point of the container. Past the last cell, it is the number of cells.
    fn cell_index_at(&self, id: NodeId, mut point: Vec2) -> Result<usize> {
        let table = self.tree.get::<Table>(id);
        if table.top_down {
            point.y = size_of(self, self.scroller_container(id)?).y - point.y;
        }
        // On the line between two cells, the engine takes whichever its search meets first.
        let (along, mut range) = (point[self.table_axis(id)], 0..table.ends.len());
        while !range.is_empty() {
            let index = usize::midpoint(range.start, range.end - 1);
            match table.ends.get(index.wrapping_sub(1)) {
                Some(&start) if along < start => range.end = index,
                _ if along > table.ends[index] => range.start = index + 1,
                _ => return Ok(index),
            }
        }
        Ok(range.start)
    }

    fn table_axis(&self, id: NodeId) -> usize {
        usize::from(self.tree.get::<Scroller>(id).direction != Direction::Horizontal)
    }

    fn cell_count(&mut self, id: NodeId) -> Result<usize> {
        match self.call_hook(id, Hook::CellCount, None)?[0].number().unwrap_or_default() as usize {
            count if count > MAX_NODES => Err(Error::new(format!("a TableView has at most {MAX_NODES} cells"))),
            count => Ok(count),
        }
    }

    fn cell_size(&mut self, id: NodeId, index: usize) -> Result<Vec2> {
        let sides = self.call_hook(id, Hook::CellSize, Some((index as i32).into()))?;
        Ok(sides
            .map(|side| side.number().map(|side| side as f32).filter(|side| side.is_finite()).unwrap_or(0.0))
            .into())
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let_all_go(world, id);
    }
    Ok(())
}
