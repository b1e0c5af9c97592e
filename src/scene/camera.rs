//! Cameras. Every scene has one, and all that are in the running scene draw it in turn.

use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::Result;
use batchlab_base::geometry::{DMat4, Mat4, Vec3};
use batchlab_batch::DEFAULT_MASK;

use crate::{Class, Lens, NODE, NodeId, Notice, Tree, World};

/// Draws nothing itself. Scripts find one among a scene's children.
pub static CAMERA: Class = Class::new("cc.Camera", &NODE).reacting(react);

/// A batch stores its pass in a byte, and the notification node needs one pass too.
pub(crate) const MAX_CAMERAS: usize = u8::MAX as usize;

/// A camera's attachment.
pub struct Camera {
    pub lens: Lens,
    /// It draws the nodes whose mask has this bit.
    pub flag: u16,
    /// Cameras draw from the lowest up.
    pub depth: i8,
    pub brush: Option<Rc<Brush>>,
}

/// What a camera fills the frame with before it draws.
#[derive(Clone, Default)]
pub struct Brush {
    pub color: Cell<Option<[f32; 4]>>,
    /// With none, nothing is drawn.
    pub depth: Cell<Option<f32>>,
}

/// A scene's attachment.
struct DefaultCamera(NodeId);

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let director = &mut world.director;
    match notice {
        Notice::Entered => director.cameras.push(id),
        Notice::Exited => director.cameras.retain(|&camera| camera != id),
        Notice::Released => {
            director.cameras.retain(|&camera| camera != id);
            director.default_cameras.remove(&id);
        }
        _ => {}
    }
    Ok(())
}

/// With no lens, it is like a scene's default camera.
pub fn create_camera(world: &mut World, lens: Option<Lens>) -> Result<NodeId> {
    let id = world.create_empty(&CAMERA)?;
    let depth = if lens.is_some() { -1 } else { 0 };
    let camera = Camera { lens: lens.unwrap_or(standard_lens(world).0), flag: DEFAULT_MASK, depth, brush: None };
    world.tree[id].attach(camera);
    if lens.is_none() {
        reset_camera(world, id);
    }
    Ok(id)
}

/// Gives it the Director's projection, and has it show the whole scene.
pub fn reset_camera(world: &mut World, id: NodeId) {
    let (lens, eye) = standard_lens(world);
    let node = &world.tree[id];
    if (world.tree.get::<Camera>(id).lens, node.position_3d(), node.rotation_3d()) != (lens, eye, Vec3::ZERO) {
        world.tree.edit::<Camera>(id).lens = lens;
        world.tree[id].set_position_3d(eye);
        world.tree[id].set_rotation_3d(Vec3::ZERO);
    }
}

/// What the engine does to every scene's own camera whenever the Director's projection is set.
pub fn reset_default_cameras(world: &mut World) {
    world.director.default_cameras.clone().into_iter().for_each(|camera| reset_camera(world, camera));
}

/// Where scenes have cameras, one without is not drawn.
pub fn add_default_camera(world: &mut World, scene: NodeId) -> Result {
    if !world.engine.profile().scenes_have_a_camera {
        return Ok(());
    }
    let camera = create_camera(world, None)?;
    world.director.default_cameras.insert(camera);
    world.tree[scene].attach(DefaultCamera(camera));
    world.add_child(scene, camera, 0)
}

/// Chooses between the 2D projection and the perspective one.
pub fn set_orthographic(world: &mut World, orthographic: bool) {
    world.director.is_orthographic = orthographic;
    reset_default_cameras(world);
    world.tree.invalidate();
}

/// A scene's own camera: the only one that culls.
pub fn default_camera(tree: &Tree, scene: NodeId) -> Option<NodeId> {
    tree[scene].part().map(|&DefaultCamera(own)| own).filter(|&own| tree.is_alive(own))
}

/// The cameras that draw the running scene, in order. Hiding a camera stops it, and hiding what it is in does not.
pub fn running_cameras(world: &World) -> Vec<NodeId> {
    let (tree, scene) = (&world.tree, world.director.running_scene());
    let draws = |&camera: &NodeId| tree[camera].visible && tree.lineage(camera).last() == scene;
    let mut cameras: Vec<_> = world.director.cameras.iter().copied().filter(draws).collect();
    cameras.sort_by_key(|&camera| tree.get::<Camera>(camera).depth);
    cameras
}

/// Gives a node a mask and, with `descend`, all that is now under it.
pub fn set_camera_mask(tree: &mut Tree, id: NodeId, mask: u16, descend: bool) {
    let mut waiting = vec![id];
    tree.has_masks |= mask != DEFAULT_MASK;
    while let Some(node) = waiting.pop() {
        tree[node].camera_mask = mask;
        // A stencil goes with its clip. It may hold the clip in turn.
        let is_due = |&held: &NodeId| tree.is_alive(held) && tree[held].camera_mask != mask;
        waiting.extend(tree[node].held().iter().copied().filter(is_due));
        if descend {
            waiting.extend(tree.all_children(node));
        }
    }
}

/// From the scene's points to clip space, as scripts and touches get it.
pub fn view_projection(tree: &Tree, camera: NodeId) -> DMat4 {
    tree.get::<Camera>(camera).lens.matrix * invert(tree.world_matrix(camera).as_dmat4())
}

/// From a camera's space to the one that the scene is drawn in. The engine applies a scene's own transform twice, and
/// its camera undoes one.
pub(crate) fn pose_of(tree: &Tree, camera: NodeId) -> DMat4 {
    let below_scene = tree.lineage(camera).filter(|&node| tree.parent(node).is_some());
    below_scene.fold(DMat4::IDENTITY, |inner, node| tree[node].matrix().as_dmat4() * inner)
}

/// Whether a camera at this pose shows the scene exactly as the default camera does.
pub(crate) fn is_standard(world: &World, camera: NodeId, pose: DMat4) -> bool {
    let (lens, eye) = standard_lens(world);
    world.tree.get::<Camera>(camera).lens == lens && pose == Mat4::from_translation(eye).as_dmat4()
}

pub(crate) fn standard_lens(world: &World) -> (Lens, Vec3) {
    Lens::standard(world.view.design_size(), world.director.is_orthographic)
}

/// A camera whose matrix cannot be inverted shows nothing.
pub(crate) fn invert(matrix: DMat4) -> DMat4 {
    if matrix.determinant() == 0.0 { DMat4::ZERO } else { matrix.inverse() }
}
