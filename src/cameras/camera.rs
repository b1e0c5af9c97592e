//! cc.Camera, and what the Director and scenes have to do with it.

use batchlab_base::geometry::{Mat3, Mat4, Quat, Vec3};
use batchlab_scene::camera::{create_camera, default_camera, reset_camera, set_orthographic, view_projection};
use batchlab_scene::{CAMERA, Camera, Lens, SCENE, eye_distance};
use batchlab_script::bindings::director::Director;
use batchlab_script::convert::Classed;
use batchlab_script::prelude::*;

pub fn bind(api: &mut Api) {
    bind!(api, Director::CLASS, |w| {
        setProjection(projection: i32) => set_orthographic(w, projection == 0);
        setDepthTest(on: bool) => w.set_depth_test(on);
        getZEye() => eye_distance(w.view.design_size());
    });
    bind!(api, &SCENE, |w, this: NodeId| {
        getDefaultCamera() => default_camera(&w.tree, this).map(Is::<Camera>::new);
    });
    bind!(api, &CAMERA, |w| {
        create() => create(w, None);
        createPerspective(fieldOfView: f32, aspect: f32, near: f32, far: f32) =>
            create(w, Some(Lens::perspective(fieldOfView, aspect, near, far)));
        createOrthographic(width: f32, height: f32, near: f32, far: f32) =>
            create(w, Some(Lens::orthographic(vec2(width, height), near, far)));
        getDefaultCamera() =>
            w.director.running_scene().and_then(|scene| default_camera(&w.tree, scene)).map(Is::<Camera>::new);
        getVisitingCamera() => w.director.visiting_camera().map(Is::<Camera>::new);
    });
    bind!(api, &CAMERA, |w, this: NodeId| {
        initDefault() => { reset_camera(w, this); true };
        initPerspective(fieldOfView: f32, aspect: f32, near: f32, far: f32) =>
            { edit(w, this).lens = Lens::perspective(fieldOfView, aspect, near, far); true };
        initOrthographic(width: f32, height: f32, near: f32, far: f32) =>
            { edit(w, this).lens = Lens::orthographic(vec2(width, height), near, far); true };
        setAdditionalProjection(matrix: Mat4) => {
            let lens = &mut edit(w, this).lens;
            lens.matrix = matrix.as_dmat4() * lens.matrix
        };
        getType() => if lens(w, this).is_orthographic { 2 } else { 1 };
        getNearPlane() => lens(w, this).near;
        getFarPlane() => lens(w, this).far;
        setCameraFlag(flag: i32) => edit(w, this).flag = flag as u16;
        getCameraFlag() => i32::from(w.tree.get::<Camera>(this).flag);
        setDepth(depth: i32) => edit(w, this).depth = depth as i8;
        getDepth() => i32::from(w.tree.get::<Camera>(this).depth);
        getRenderOrder() => (127 << 8) + i32::from(w.tree.get::<Camera>(this).depth);

        lookAt(target: Vec3, up: Option<Vec3>) => look_at(w, this, target, up.unwrap_or(Vec3::Y));
        getProjectionMatrix() => lens(w, this).matrix.as_mat4();
        getViewMatrix() => w.tree.world_matrix(this).inverse();
        getViewProjectionMatrix() => view_projection(&w.tree, this).as_mat4();
        getDepthInView(transform: Mat4) => -(w.tree.world_matrix(this).inverse() * transform).w_axis.z;
        projectGL(point: Vec3) => project(w, this, point);
        project(point: Vec3) => w.view.flip(project(w, this, point));
        unproject(point: Vec3) => unproject(w, this, w.view.design_size(), point);
        unproject(viewport: Size, point: Vec3, into: Value) => unproject(w, this, viewport.0, point);
    });
}

fn create(w: &mut World, lens: Option<Lens>) -> Result<Is<Camera>> {
    create_camera(w, lens).map(Is::new)
}

fn edit(w: &mut World, camera: NodeId) -> &mut Camera {
    // Its part is an attachment, which a visit reads.
    w.tree.invalidate();
    w.tree.edit(camera)
}

fn lens(w: &World, camera: NodeId) -> Lens {
    w.tree.get::<Camera>(camera).lens
}

/// `target` is in its parent's space.
fn look_at(w: &mut World, camera: NodeId, target: Vec3, up: Vec3) {
    let backward = (w.tree[camera].position_3d() - target).normalize_or(Vec3::Z);
    let right = up.cross(backward).normalize_or(backward.any_orthonormal_vector());
    w.tree[camera].set_orientation(Quat::from_mat3(&Mat3::from_cols(right, backward.cross(right), backward)));
}

fn project(w: &World, camera: NodeId, point: Vec3) -> Vec2 {
    let in_clip = view_projection(&w.tree, camera).project_point3(point.as_dvec3());
    (in_clip.truncate().as_vec2() + 1.0) / 2.0 * w.view.design_size()
}

/// `point` is measured from the top left, with a Z from 0 at the near plane to 1 at the far one.
fn unproject(w: &World, camera: NodeId, viewport: Vec2, point: Vec3) -> Vec3 {
    let share = point.with_y(viewport.y - point.y) / viewport.extend(1.0);
    view_projection(&w.tree, camera).inverse().project_point3(share.as_dvec3() * 2.0 - 1.0).as_vec3()
}
