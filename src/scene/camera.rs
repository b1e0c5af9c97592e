//! Cameras. Every scene has one, and all that are in the running scene draw it in turn.

use batchlab_base::error::Result;
use batchlab_base::geometry::Affine2;

use crate::{Class, NODE, NodeId, Notice, Tree, World};

/// Draws nothing itself. Scripts find one among a scene's children.
pub static CAMERA: Class = Class::new("cc.Camera", &NODE).reacting(react);

/// With the notification node, as many passes as a batch can name.
pub(crate) const MAX_CAMERAS: usize = u8::MAX as usize;

/// A scene's attachment.
struct DefaultCamera(NodeId);

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::Entered => world.director.cameras.push(id),
        Notice::Exited | Notice::Released => world.director.cameras.retain(|&camera| camera != id),
        _ => {}
    }
    Ok(())
}

/// Where scenes have cameras, one without is not drawn.
pub fn add_default_camera(world: &mut World, scene: NodeId) -> Result {
    if !world.engine.profile().scenes_have_a_camera {
        return Ok(());
    }
    let camera = world.create_empty(&CAMERA)?;
    world.tree[camera].placement.position = world.view.design_size() / 2.0;
    world.tree[scene].attach(DefaultCamera(camera));
    world.add_child(scene, camera, 0)
}

/// Gives all cameras the 2D projection, or the perspective one.
pub fn set_orthographic(world: &mut World, orthographic: bool) {
    world.director.is_orthographic = orthographic;
    world.tree.invalidate();
}

/// Whether the scene is drawn once, and as it stands.
pub(crate) fn has_plain_camera(world: &World, scene: NodeId) -> bool {
    let (tree, mut cameras) = (&world.tree, cameras_of(world, scene));
    let is_plain = |camera| is_default_camera(tree, scene, camera) && tree.parent(camera) == Some(scene);
    !world.engine.profile().scenes_have_a_camera || (cameras.next().is_some_and(is_plain) && cameras.next().is_none())
}

/// The only camera that culls.
pub(crate) fn is_default_camera(tree: &Tree, scene: NodeId, camera: NodeId) -> bool {
    tree[scene].part().is_some_and(|&DefaultCamera(own)| own == camera)
}

/// The cameras that draw a scene, in order. Hiding a camera stops it, and hiding what it is in does not.
pub(crate) fn cameras_of(world: &World, scene: NodeId) -> impl Iterator<Item = NodeId> {
    let tree = &world.tree;
    let draws = move |&camera: &NodeId| tree[camera].visible && tree.lineage(camera).last() == Some(scene);
    world.director.cameras.iter().copied().filter(draws)
}

/// How a camera shows the scene. It moves with the nodes between the two, so the scene seems to move the other way.
pub(crate) fn view_of(tree: &Tree, scene: NodeId, camera: NodeId) -> Affine2 {
    let between = tree.lineage(camera).skip(1).take_while(|&node| node != scene);
    let to_scene = between.fold(Affine2::IDENTITY, |inner, node| tree[node].placement.to_parent() * inner);
    Some(to_scene.inverse()).filter(Affine2::is_finite).unwrap_or(Affine2::ZERO)
}
