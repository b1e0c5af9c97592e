//! Draws a world's shapes, joints and contacts into one DrawNode, which the scene gets as its newest child.

use batchlab_base::error::Result;
use batchlab_base::geometry::{Rgba, Vec2};
use batchlab_nodes::draw_node::{DRAW_NODE, Shapes, ellipse};
use batchlab_scene::World;

use crate::body::Body;
use crate::joint::{Joint, Kind};
use crate::motion::{Vector, narrow};
use crate::outline::Outline;
use crate::shape::Shape;
use crate::space::{Space, SpaceState};

const SHAPES: i32 = 1;
const JOINTS: i32 = 2;
const CONTACTS: i32 = 4;

const OUTLINE: Rgba = [255, 0, 0, 255];
const FILL: Rgba = [191, 0, 0, 76];
const SENSOR_FILL: Rgba = [255, 255, 255, 76];
const JOINT: Rgba = [0, 191, 0, 255];
const CONTACT: Rgba = [0, 0, 255, 255];

pub fn set_mask(world: &mut World, space: &Space, mask: i32) -> Result {
    space.edit().debug_mask = mask;
    let node = space.edit().debug_node.take_if(|_| mask == 0);
    let Some(node) = node.filter(|&node| world.tree.is_alive(node)) else { return Ok(()) };
    world.remove_from_parent(node, true)?;
    world.replace_held(space.scene, Some(node), None)
}

pub fn draw(world: &mut World, space: &Space) -> Result {
    if space.get().debug_mask == 0 || !world.tree.is_alive(space.scene) {
        return Ok(());
    }
    if space.get().debug_node.is_none() {
        let mut shapes = Shapes::default();
        shapes.isolated = true;
        let node = world.create(&DRAW_NODE, shapes)?;
        space.edit().debug_node = Some(node);
        world.add_child(world.director.running_scene().unwrap_or(space.scene), node, 0)?;
        world.replace_held(space.scene, None, Some(node))?;
    }
    let space = space.get();
    space.debug_node.map_or(Ok(()), |node| draw_space(world.tree.edit(node), &space))
}

fn draw_space(pen: &mut Shapes, space: &SpaceState) -> Result {
    let shows = |part: i32| space.debug_mask & part != 0;
    pen.clear();
    space.colliders.shapes().filter(|_| shows(SHAPES)).try_for_each(|(shape, body)| draw_shape(pen, shape, body))?;
    space.joints.values().filter(|_| shows(JOINTS)).try_for_each(|joint| draw_joint(pen, joint))?;
    for contact in space.solved.iter().filter(|_| shows(CONTACTS)) {
        let manifold = contact.manifold.borrow();
        let reach = manifold.normal * 2.0;
        manifold.points.iter().try_for_each(|&[a, b]| line(pen, a - reach, b + reach, CONTACT))?;
    }
    Ok(())
}

fn draw_shape(pen: &mut Shapes, shape: &Shape, body: &Body) -> Result {
    let (shape, motion) = (shape.state.borrow(), body.motion());
    let (place, radius) = (|point| narrow(motion.to_world(point)), shape.outline.radius() as f32);
    let corners = match &shape.outline {
        Outline::Circle { center, .. } => ellipse(place(*center), Vec2::splat(radius), 0.0, 12)?[..12].to_vec(),
        Outline::Polygon { corners, .. } => corners.iter().copied().map(place).collect(),
        edges => {
            let radius = if radius == 0.0 { 1.0 } else { radius };
            return edges.segments().try_for_each(|(a, b)| pen.add_segment(place(a), place(b), radius, OUTLINE));
        }
    };
    pen.add_polygon(&corners, if shape.is_sensor { SENSOR_FILL } else { FILL })?;
    pen.add_border(&corners, 1.0, OUTLINE)
}

fn draw_joint(pen: &mut Shapes, joint: &Joint) -> Result {
    let Some([a, b]) = joint.bodies().map(|bodies| bodies.map(|body| body.motion())) else { return Ok(()) };
    let settings = joint.settings();
    let (from, to) = (a.to_world(settings.anchors[0]), b.to_world(settings.anchors[1]));
    let (dots, path) = match joint.kind {
        Kind::Fixed | Kind::Pin => (vec![from, to], Vec::new()),
        Kind::Limit | Kind::Distance => (vec![from, to], vec![from, to]),
        Kind::Spring => (vec![from, to], zigzag(from, to)),
        Kind::Groove => (vec![to], vec![from, a.to_world(settings.groove_end)]),
        _ => return Ok(()),
    };
    dots.into_iter().try_for_each(|dot| pen.add_dot(narrow(dot), 2.0, JOINT))?;
    path.array_windows().try_for_each(|&[from, to]| line(pen, from, to, JOINT))
}

/// A coil over the middle three fifths of a spring.
fn zigzag(from: Vector, to: Vector) -> Vec<Vector> {
    let across = (to - from).normalize_or_zero().perp();
    let bend = |index: i32| {
        let reach = 3 * index.min(12 - index).min(2) * if index % 2 == 0 { -1 } else { 1 };
        from.lerp(to, 0.2 + 0.05 * f64::from(index)) + across * f64::from(reach)
    };
    [from].into_iter().chain((0..=12).map(bend)).chain([to]).collect()
}

fn line(pen: &mut Shapes, from: Vector, to: Vector, color: Rgba) -> Result {
    pen.add_segment(narrow(from), narrow(to), 1.0, color)
}
