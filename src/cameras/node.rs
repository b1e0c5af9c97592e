//! The methods of cc.Node for masks and the third dimension.

use batchlab_base::geometry::{Mat4, Quat, Vec3};
use batchlab_scene::camera::set_camera_mask;
use batchlab_script::prelude::*;

pub fn bind(api: &mut Api) {
    bind!(api, &NODE, |w, this: NodeId| {
        setCameraMask(mask: i32, applyChildren: Option<bool>) =>
            set_camera_mask(&mut w.tree, this, mask as u16, applyChildren.unwrap_or(true));
        getCameraMask() => i32::from(w.tree[this].camera_mask());
        setPosition3D(position: Vec3) => w.tree[this].set_position_3d(position);
        getPosition3D() => w.tree[this].position_3d();
        setPositionZ(z: f32) => {
            let node = &mut w.tree[this];
            node.set_position_3d(node.position_3d().with_z(z))
        };
        getPositionZ() => w.tree[this].position_3d().z;
        setRotation3D(degrees: Vec3) => w.tree[this].set_rotation_3d(degrees);
        getRotation3D() => w.tree[this].rotation_3d();
        setRotationQuat(turn: Quat) => w.tree[this].set_orientation(turn);
        setScaleZ(z: f32) => {
            let placement = &mut w.tree[this].placement;
            placement.set_scale_3d(placement.scale_3d().with_z(z))
        };
        getScaleZ() => w.tree[this].placement.scale_3d().z;
        setAdditionalTransform(transform: Option<Mat4>) => w.tree[this].spatial_mut().additional = transform;
        setNodeToParentTransform(transform: Mat4) => w.tree[this].set_matrix(transform);
    });
}
