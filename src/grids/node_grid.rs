//! NodeGrid. Global Z sorts only inside it. With an active grid, its children are drawn into the grid's texture, and
//! one more draw call shows that.

use std::rc::Rc;

use batchlab_assets::TextureId;
use batchlab_base::error::Result;
use batchlab_base::geometry::Rect;
use batchlab_batch::{Blend, Command, Depth, DrawKind, Op, StateChange, Target, TargetId};
use batchlab_scene::camera::reset_default_cameras;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, PlacedInEveryPass, Singleton, World};

use crate::grid::Grid;

pub static NODE_GRID: Class = Class::new("cc.NodeGrid", &NODE).reacting(react);

#[derive(Default)]
pub struct NodeGrid {
    pub grid: Option<Rc<Grid>>,
    /// What its next grid covers.
    pub area: Rect,
    /// A node that it draws before its children, and that does not enter or exit with it.
    target: Option<NodeId>,
}

/// Those that have been given a grid.
#[derive(Default)]
struct WithGrids(Vec<NodeId>);

impl Singleton for WithGrids {
    /// The engine sets the Director's projection again after each grid that it draws.
    fn after_layout(world: &mut World) -> Result {
        let (tree, nodes) = (&world.tree, &mut world.singletons.get::<Self>().0);
        nodes.retain(|&id| tree.is_alive(id));
        let is_shown = |id| tree[id].is_running() && tree.lineage(id).all(|node| tree[node].visible);
        if nodes.iter().any(|&id| tree.get::<NodeGrid>(id).active_grid().is_some() && is_shown(id)) {
            reset_default_cameras(world);
        }
        Ok(())
    }
}

impl NodeGrid {
    pub fn active_grid(&self) -> Option<&Rc<Grid>> {
        self.grid.as_ref().filter(|grid| grid.is_active.get())
    }

    fn visit_inside(&self, at: &Place, canvas: &mut Canvas) {
        self.target.into_iter().for_each(|target| canvas.visit_held(at, target));
        canvas.between_children(at, |_| {});
    }

    fn visit_through(&self, grid: &Grid, at: &Place, canvas: &mut Canvas) {
        let (id, first) = (TargetId(canvas.list.targets.len() as u32), canvas.list.commands.len());
        let area = Rect::of_size(grid.viewport.as_vec2()).transformed(&canvas.view.to_pixels());
        canvas.list.targets.push(Target {
            texture: grid.texture.clone(),
            has_stencil: false,
            viewport: grid.viewport,
            area,
        });
        canvas.queue_if(!canvas.profile.grids_have_a_queue, at, |canvas| {
            canvas.command(at, Op::State(StateChange::PushTarget(id)));
            canvas.command(at, Op::State(StateChange::ClearTarget([0; 4])));
            canvas.without_camera(Some(1.0), |canvas| self.visit_inside(at, canvas));
            canvas.command(at, Op::State(StateChange::PopTarget));
        });

        // Without a backend, the engine leaves the blend function as the last draw set it.
        let drawn_before =
            canvas.list.commands[first..].iter().filter(|command| command.global_z <= at.node.global_z());
        let last = drawn_before.filter_map(Command::draw).next_back();
        let blend = match canvas.profile.backend {
            None => last.map_or(Blend::PREMULTIPLIED, |draw| draw.material.blend),
            Some(_) if grid.is_tiled => Blend::OPAQUE,
            Some(_) => Blend::STRAIGHT,
        };
        let paint = Paint::textured(DrawKind::Grid, &grid.texture, blend);
        let show = |canvas: &mut Canvas| canvas.overlay(at, paint, grid.triangles().into_iter());
        if grid.tests_depth.get() { canvas.with_depth(at, DrawKind::Grid, Depth::Write, show) } else { show(canvas) }
    }
}

impl Content for NodeGrid {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        canvas.queue_if(canvas.profile.grids_have_a_queue, at, |canvas| match self.active_grid() {
            Some(grid) => self.visit_through(grid, at, canvas),
            None => self.visit_inside(at, canvas),
        });
    }

    fn textures(&self) -> Vec<TextureId> {
        self.grid.iter().map(|grid| grid.texture.id).collect()
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    if notice == Notice::Released {
        set_grid_target(world, id, None);
    }
    Ok(())
}

pub fn create_node_grid(world: &mut World, area: Rect) -> Result<NodeId> {
    let id = world.create(&NODE_GRID, NodeGrid { area, ..NodeGrid::default() })?;
    world.tree[id].attach(PlacedInEveryPass);
    Ok(id)
}

pub fn set_grid(world: &mut World, id: NodeId, grid: Option<Rc<Grid>>) {
    world.tree.invalidate();
    world.tree.edit::<NodeGrid>(id).grid = grid;
    let nodes = &mut world.singletons.get::<WithGrids>().0;
    if !nodes.contains(&id) {
        nodes.push(id);
    }
}

pub fn set_grid_target(world: &mut World, id: NodeId, target: Option<NodeId>) {
    world.tree.invalidate();
    if let Some(target) = target {
        world.retain(target);
        world.tree.set_held(target, true);
    }
    let old = std::mem::replace(&mut world.tree.edit::<NodeGrid>(id).target, target);
    old.into_iter().for_each(|old| world.release(old));
}
