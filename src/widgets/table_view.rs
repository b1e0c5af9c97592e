//! TableView: a cc.ScrollView that asks a script for the cells in view, and takes the others out to be used again.

use std::collections::{BTreeMap, VecDeque};

use batchlab_scene::MAX_NODES;

use crate::extension_scroll::{
    EXTENSION_SCROLL, Hook, Scroller, call_hook, content_offset, create_extension_scroll, offset_limits,
    scroller_container, set_content_offset,
};
use crate::prelude::*;
use crate::scroll_view::Direction;
use crate::touch::covers;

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

pub fn create_table_view(world: &mut World, size: Vec2, container: Option<NodeId>) -> Result<NodeId> {
    let id = create_extension_scroll(world, &TABLE_VIEW, size, container)?;
    world.tree[id].attach(Table::default());
    world.tree.state::<Scroller>(id).direction = Direction::Vertical;
    reload_table(world, id, true).map(|()| id)
}

pub fn set_table_top_down(world: &mut World, id: NodeId, top_down: bool) -> Result {
    let table = world.tree.state::<Table>(id);
    let changes = std::mem::replace(&mut table.top_down, top_down) != top_down && !table.shown.is_empty();
    if changes { reload_table(world, id, true) } else { Ok(()) }
}

/// Measures all cells and asks again for those in view. With `rewinds`, it goes back to the top or the left.
pub fn reload_table(world: &mut World, id: NodeId, rewinds: bool) -> Result {
    recycle_cells(world, id, |_| true)?;
    let (axis, mut reached) = (table_axis(world, id), 0.0);
    let mut ends = Vec::new();
    for index in 0..cell_count(world, id)? {
        reached += cell_size(world, id, index)?[axis].max(0.0);
        ends.push(reached);
    }
    let mut size = if ends.is_empty() { Vec2::ZERO } else { size_of(world, id) };
    size[axis] = reached;
    world.tree.state::<Table>(id).ends = ends;
    world.set_size(scroller_container(world, id)?, size)?;
    if rewinds {
        set_content_offset(world, id, if axis == 0 { Vec2::ZERO } else { offset_limits(world, id)?[0].with_x(0.0) })?;
    }
    show_cells(world, id)
}

/// The oldest spare cell.
pub fn dequeue_cell(world: &mut World, id: NodeId) -> Option<NodeId> {
    world.tree.state::<Table>(id).spare.pop_front().inspect(|&cell| let_go(world, id, cell))
}

/// Asks the script for one cell, whether it is in view or not.
pub fn update_cell(world: &mut World, id: NodeId, index: usize) -> Result {
    if index >= cell_count(world, id)?.min(world.tree.get::<Table>(id).ends.len()) {
        return Ok(());
    }
    recycle_cells(world, id, |shown| shown == index)?;
    let cell = match call_hook(world, id, Hook::Cell, Some((index as i32).into()))?[0] {
        Value::Node(cell) if world.tree.is_alive(cell) && world.tree[cell].class.is(&TABLE_CELL) => cell,
        _ => {
            return Err(Error::engine_asserts(format!("the handler for cell {index} must return a cc.TableViewCell")));
        }
    };
    let (size, container) = (cell_size(world, id, index)?, scroller_container(world, id)?);
    let table = world.tree.get::<Table>(id);
    let mut position = Vec2::ZERO;
    position[table_axis(world, id)] = table.ends.get(index.wrapping_sub(1)).copied().unwrap_or_default();
    if table.top_down {
        position.y = size_of(world, container).y - position.y - size.y;
    }
    world.tree[cell].placement.set_anchor(Vec2::ZERO);
    world.tree[cell].attach(CellIndex(Some(index)));
    move_to(world, cell, position);
    keep(world, id, cell);
    world.tree.state::<Table>(id).shown.insert(index, cell);
    if world.tree.parent(cell) == Some(container) {
        Ok(())
    } else {
        world.add_child(container, cell, world.tree[cell].local_z())
    }
}

pub(crate) fn show_cells(world: &mut World, id: NodeId) -> Result {
    let count = cell_count(world, id)?.min(world.tree.get::<Table>(id).ends.len());
    if count == 0 {
        return Ok(());
    }
    let view = size_of(world, id) / world.tree[scroller_container(world, id)?].placement.scale();
    let corner = -content_offset(world, id)?;
    let mut ends = [cell_index_at(world, id, corner)?, cell_index_at(world, id, corner + view)?];
    ends.sort_unstable();
    let [first, last] = ends.map(|index| index.min(count - 1));
    recycle_cells(world, id, |index| !(first..=last).contains(&index))?;
    for index in first..=last {
        if world.tree.get::<Table>(id).cell(index).is_none() {
            update_cell(world, id, index)?;
        }
    }
    call_hook(world, id, Hook::Scrolled, None).map(drop)
}

pub(crate) fn touch_cells(world: &mut World, id: NodeId, phase: Phase, location: Vec2) -> Result {
    let hooks: &[Hook] = match phase {
        Phase::Began => {
            let index = cell_index_at(world, id, world.tree.to_node_space(scroller_container(world, id)?, location))?;
            let table = world.tree.state::<Table>(id);
            table.touched = table.cell(index);
            &[Hook::CellHighlighted]
        }
        Phase::Moved if !world.tree.get::<Scroller>(id).has_moved() => return Ok(()),
        Phase::Ended if covers(world, id, location) => &[Hook::CellUnhighlighted, Hook::CellTouched],
        _ => &[Hook::CellUnhighlighted],
    };
    let touched = &mut world.tree.state::<Table>(id).touched;
    let Some(cell) = (if phase == Phase::Began { *touched } else { touched.take() }) else { return Ok(()) };
    hooks.iter().try_for_each(|&hook| call_hook(world, id, hook, Some(Value::Node(cell))).map(drop))
}

fn recycle_cells(world: &mut World, id: NodeId, leaves: impl Fn(usize) -> bool) -> Result {
    let leaving: Vec<_> = world.tree.state::<Table>(id).shown.extract_if(.., |&index, _| leaves(index)).collect();
    for (_, cell) in leaving {
        call_hook(world, id, Hook::CellRecycled, Some(Value::Node(cell)))?;
        world.tree.state::<Table>(id).spare.push_back(cell);
        world.tree[cell].attach(CellIndex(None));
        world.remove_child(scroller_container(world, id)?, cell, false)?;
    }
    Ok(())
}

/// The cell at a point of the container. Past the last cell, it is the number of cells.
fn cell_index_at(world: &World, id: NodeId, mut point: Vec2) -> Result<usize> {
    let table = world.tree.get::<Table>(id);
    if table.top_down {
        point.y = size_of(world, scroller_container(world, id)?).y - point.y;
    }
    // On the line between two cells, the engine takes whichever its search meets first.
    let (along, mut range) = (point[table_axis(world, id)], 0..table.ends.len());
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

fn table_axis(world: &World, id: NodeId) -> usize {
    usize::from(world.tree.get::<Scroller>(id).direction != Direction::Horizontal)
}

fn cell_count(world: &mut World, id: NodeId) -> Result<usize> {
    match call_hook(world, id, Hook::CellCount, None)?[0].number().unwrap_or_default() as usize {
        count if count > MAX_NODES => Err(Error::new(format!("a TableView has at most {MAX_NODES} cells"))),
        count => Ok(count),
    }
}

fn cell_size(world: &mut World, id: NodeId, index: usize) -> Result<Vec2> {
    let sides = call_hook(world, id, Hook::CellSize, Some((index as i32).into()))?;
    Ok(sides.map(|side| side.number().map(|side| side as f32).filter(|side| side.is_finite()).unwrap_or(0.0)).into())
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        let_all_go(world, id);
    }
    Ok(())
}
