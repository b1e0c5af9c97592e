//! Physics within a frame: bodies go to their nodes, the world steps, and nodes go to their bodies.

use std::any::Any;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Vec2};
use batchlab_scene::components::Happening;
use batchlab_scene::{NodeId, Object, STEP, Singleton, World};

use crate::body::{Body, NAME};
use crate::debug_draw::draw;
use crate::joint::Kind;
use crate::motion::narrow;
use crate::space::Space;
use crate::step::step;

/// How many steps one update may take.
const MAX_STEPS: i32 = 10_000;

/// How a body sits on its node.
#[derive(Default)]
pub struct NodeLink {
    /// In the node's space: the middle of the node, at the size that it had when it got the body.
    center: Vec2,
    /// In the parent's space, from the node's position to that middle.
    shift: Vec2,
    /// Where the body was put before the step. If it is still there, the node is left alone.
    start: Vec2,
}

/// Steps the running scene's world. A scene in a transition, or inside another, stands still.
#[derive(Default)]
struct Stepper {
    is_stepping: bool,
}

impl Singleton for Stepper {
    fn before_layout(world: &mut World) -> Result {
        let scene = world.director.running_scene().filter(|_| !world.director.ended);
        let is_stepping = scene.map_or(Ok(false), |scene| step_scene(world, scene, STEP))?;
        world.singletons.get::<Self>().is_stepping = is_stepping;
        Ok(())
    }

    fn is_animated(&self) -> bool {
        self.is_stepping
    }
}

pub fn add_space(world: &mut World, scene: NodeId) {
    world.singletons.get::<Stepper>();
    world.tree[scene].attach(Space::new(scene));
}

/// Says whether the scene has a world that steps itself.
pub fn step_scene(world: &mut World, scene: NodeId, seconds: f32) -> Result<bool> {
    let Some(space) = Space::of(world, scene).filter(|space| space.get().steps_itself) else { return Ok(false) };
    update(world, &space, seconds, step_by_settings).map(|()| true)
}

pub fn body_of(world: &World, node: NodeId) -> Option<Rc<Body>> {
    (world.component(node, NAME)? as Rc<dyn Any>).downcast().ok()
}

/// What a body does as its node's component.
pub fn react(world: &mut World, body: Rc<dyn Object>, node: NodeId, happening: Happening) -> Result {
    let body: Rc<Body> = (body as Rc<dyn Any>).downcast().expect("only a body has this reaction");
    if happening == Happening::Added {
        let placement = &world.measured(node)?.placement;
        body.edit().link.center = placement.size() / 2.0;
        body.edit().set_rotation_offset(placement.rotation().x);
    }
    match happening {
        Happening::Added | Happening::Entered => {
            // A body on the scene itself joins no world.
            let space = world.tree.lineage(node).skip(1).last().and_then(|scene| Space::of(world, scene));
            space.map_or(Ok(()), |space| space.add_body(world, &body))
        }
        Happening::Removed | Happening::Exited => body.space().map_or(Ok(()), |space| space.remove_body(world, &body)),
        Happening::Update(seconds) => {
            body.edit().damp(seconds);
            Ok(())
        }
    }
}

pub fn update(
    world: &mut World,
    space: &Space,
    seconds: f32,
    simulate: fn(&mut World, &Space, f32) -> Result,
) -> Result {
    if space.is_locked.get() {
        return Err(Error::engine_asserts("a physics world cannot be stepped from its own listener or query"));
    }
    let before = space.get().before_update.clone();
    before.map_or(Ok(()), |callback| callback.run(world, &[]))?;
    space.update_bodies(world)?;
    space.bodies().iter().for_each(|body| follow_node(world, space, body));
    start_joints(world, space);
    if seconds < f32::EPSILON {
        return Ok(());
    }
    simulate(world, space, seconds)?;
    draw(world, space)?;
    move_nodes(world, space);
    let after = space.get().after_update.clone();
    after.map_or(Ok(()), |callback| callback.run(world, &[]))
}

fn step_by_settings(world: &mut World, space: &Space, seconds: f32) -> Result {
    let mut state = space.edit();
    let is_fixed = state.fixed_rate > 0;
    state.time_due += seconds;
    let (mut count, length);
    if is_fixed {
        let interval = 1.0 / state.fixed_rate as f32;
        (count, length) = (0, interval * state.speed);
        while state.time_due > interval && count <= MAX_STEPS {
            state.time_due -= interval;
            count += 1;
        }
    } else {
        state.frames_due += 1;
        if state.frames_due < state.update_rate {
            return Ok(());
        }
        (count, length) = (state.substeps, state.time_due * state.speed / state.substeps as f32);
        (state.frames_due, state.time_due) = (0, 0.0);
    }
    drop(state);
    if count > MAX_STEPS {
        return Err(Error::new(format!("the physics world asks for more than the limit of {MAX_STEPS} steps a frame")));
    }
    for _ in 0..count {
        step(world, space, length)?;
        let damps = !is_fixed && world.engine.profile().damps_after_step;
        space.get().members.values().filter(|_| damps).for_each(|body| body.edit().damp(length));
    }
    Ok(())
}

/// What the nodes above one add up to.
struct Ancestry {
    to_world: Affine2,
    scale: Vec2,
    rotation: f32,
}

impl Ancestry {
    /// `None` if the body is on no node of the scene.
    fn of(world: &World, space: &Space, body: &Body) -> Option<(NodeId, Self)> {
        let (node, mut root) = (body.node(world)?, None);
        let mut above = Self { to_world: Affine2::IDENTITY, scale: Vec2::ONE, rotation: 0.0 };
        for ancestor in world.tree.lineage(node).skip(1) {
            let placement = &world.tree[ancestor].placement;
            above.to_world = placement.to_parent() * above.to_world;
            above.scale *= placement.scale();
            above.rotation += placement.rotation().x;
            root = Some(ancestor);
        }
        // The engine applies the scene's own transform twice.
        above.to_world = world.tree[root.filter(|&root| root == space.scene)?].placement.to_parent() * above.to_world;
        Some((node, above))
    }

    fn to_parent_space(&self, point: Vec2) -> Vec2 {
        Some(self.to_world.inverse()).filter(Affine2::is_finite).unwrap_or(self.to_world).transform_point2(point)
    }
}

fn follow_node(world: &World, space: &Space, body: &Body) {
    let Some((node, above)) = Ancestry::of(world, space, body) else { return };
    let (placement, mut body) = (&world.tree[node].placement, body.edit());
    body.follow_scale(above.scale * placement.scale());
    body.follow_rotation(above.rotation + placement.rotation().x);
    let start = (above.to_world * placement.to_parent()).transform_point2(body.link.center);
    body.set_position(start);
    body.link.start = start;
    if placement.anchor() != Vec2::splat(0.5) {
        body.link.shift = above.to_parent_space(start) - placement.position;
    }
}

fn move_nodes(world: &mut World, space: &Space) {
    // A body on a child is placed by where its parent was before the step.
    let placed = |body: Rc<Body>| Ancestry::of(world, space, &body).map(|place| (body, place));
    for (body, (node, above)) in space.bodies().into_iter().filter_map(placed).collect::<Vec<_>>() {
        let mut body = body.edit();
        if body.position() != body.link.start {
            world.tree[node].placement.position = above.to_parent_space(body.position()) - body.link.shift;
        }
        let rotation = body.rotation() - above.rotation;
        if world.tree[node].placement.rotation().x != rotation {
            world.tree[node].placement.set_rotation(Vec2::splat(rotation));
        }
    }
}

fn start_joints(world: &mut World, space: &Space) {
    for joint in space.get().joints.values().filter(|joint| !joint.state.borrow().has_started) {
        let Some(bodies) = joint.bodies() else { continue };
        // The engine moves both nodes to a fixed joint's anchor. One whose body then moves goes back.
        if let Some(anchor) = joint.settings().pivot.filter(|_| joint.kind == Kind::Fixed) {
            for node in bodies.each_ref().map(|body| body.node(world)).into_iter().flatten() {
                world.tree[node].placement.position = narrow(anchor);
            }
        }
        joint.start(&bodies);
    }
}
