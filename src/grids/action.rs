//! The actions that give a NodeGrid a grid, move it, and take it away.

use std::cell::{Cell, RefCell};

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::UVec2;
use batchlab_scene::actions::{Action, Behavior, INSTANT, classes};
use batchlab_scene::{Class, NodeId, World};

use crate::effect::{Effect, Moment, Settings, TILES};
use crate::grid::Grid;
use crate::node_grid::{NodeGrid, set_grid};

classes!(INSTANT: STOP_GRID "cc.StopGrid", REUSE_GRID "cc.ReuseGrid");

pub struct GridAction {
    effect: Effect,
    cells: UVec2,
    pub settings: Cell<Settings>,
    order: RefCell<Vec<u32>>,
    has_moved: Cell<bool>,
}

/// An effect that takes no numbers.
pub fn play(duration: f32, effect: Effect, cells: UVec2) -> Action {
    play_with(duration, effect, cells, Settings::default())
}

pub fn play_with(duration: f32, effect: Effect, cells: UVec2, settings: Settings) -> Action {
    let (order, has_moved) = Default::default();
    Action::interval(duration, GridAction { effect, cells, settings: Cell::new(settings), order, has_moved })
}

pub fn stop_grid() -> Action {
    Action::untimed(Switch::Stop)
}

pub fn reuse_grid(times: i32) -> Action {
    Action::untimed(Switch::Reuse(times))
}

pub fn node_grid(world: &World, target: NodeId) -> Result<&NodeGrid> {
    let node = &world.tree[target];
    node.part().ok_or_else(|| {
        Error::engine_asserts(format!("a grid action needs a NodeGrid, but runs on a {}", node.class.name))
    })
}

impl GridAction {
    fn fits(&self, grid: &Grid) -> bool {
        grid.cells == self.cells && grid.is_tiled == self.class().is(&TILES)
    }
}

impl Behavior for GridAction {
    fn class(&self) -> &'static Class {
        self.effect.class()
    }

    fn duplicate(&self, duration: f32) -> Action {
        play_with(duration, self.effect, self.cells, Settings { rate: 1.0, ..self.settings.get() })
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration).backwards())
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        let NodeGrid { grid, area, .. } = node_grid(world, target)?;
        match grid.as_ref().filter(|grid| grid.reuses.get() > 0) {
            Some(grid) if grid.is_active.get() && self.fits(grid) => grid.reuse(),
            Some(_) => {
                return Err(Error::engine_asserts("after ReuseGrid, an action must have a grid like the last one's"));
            }
            None => {
                let grid = Grid::new(world, self.cells, self.class().is(&TILES), *area)?;
                grid.is_active.set(true);
                grid.tests_depth.set(self.effect == Effect::PageTurn);
                set_grid(world, target, Some(grid));
            }
        }
        if matches!(self.effect, Effect::Shuffle | Effect::TurnOff) {
            let mut order: Vec<_> = (0..self.cells.element_product()).collect();
            self.settings.get().seed.map_or_else(|| world.random.fork(), fastrand::Rng::with_seed).shuffle(&mut order);
            self.order.replace(order);
        }
        Ok(())
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let is_over = matches!(self.effect, Effect::Shattered { .. }) && self.has_moved.replace(true);
        // Another action may have replaced the grid.
        let Some(grid) = node_grid(world, target)?.grid.clone().filter(|grid| self.fits(grid) && !is_over) else {
            return Ok(());
        };
        let screen = world.view.design_size() * world.view.content_scale;
        let now = Moment { grid: &grid, settings: self.settings.get(), time, screen, order: &self.order.borrow() };
        let start = grid.start.borrow();
        let place = |(&point, (cell, corner))| self.effect.place(&now, point, [cell, corner], &mut world.random);
        grid.now.replace(start.iter().zip(grid.places()).map(place).collect());
        world.tree.invalidate();
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Switch {
    Stop,
    Reuse(i32),
}

impl Behavior for Switch {
    fn class(&self) -> &'static Class {
        if matches!(self, Self::Stop) { &STOP_GRID } else { &REUSE_GRID }
    }

    fn duplicate(&self, _: f32) -> Action {
        Action::untimed(*self)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(self.duplicate(duration))
    }

    fn is_instant(&self) -> bool {
        true
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        match (self, node_grid(world, target)?.active_grid()) {
            (Self::Stop, Some(grid)) => grid.is_active.set(false),
            (&Self::Reuse(times), Some(grid)) => grid.reuses.update(|reuses| reuses.saturating_add(times)),
            (_, None) => {}
        }
        world.tree.invalidate();
        Ok(())
    }
}
