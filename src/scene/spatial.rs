//! What takes a node out of its parent's plane, or adds to its transform. Few nodes have any of it.

use batchlab_base::geometry::{Affine2, EulerRot, Mat4, Quat, Vec2, Vec3, flatten, lift};

use crate::node::Flag;
use crate::{Node, NodeId, Tree};

/// A node's attachment.
#[derive(Clone, Default, PartialEq)]
pub struct Spatial {
    pub z: f32,
    /// Degrees about X and Y.
    pub tilt: Vec2,
    /// Applied inside the node's own transform.
    pub additional: Option<Mat4>,
    /// Set for a billboard.
    pub facing: Option<Facing>,
    /// A transform that a script gave it, and the one that it replaced. It holds until the node is next moved.
    given: Option<[Mat4; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Facing {
    /// Turned towards where the camera is.
    Point,
    /// Parallel to the camera's picture.
    Plane,
}

impl Node {
    #[inline]
    pub fn spatial(&self) -> Option<&Spatial> {
        if self.flags.has(Flag::Spatial) { self.attached() } else { None }
    }

    pub fn spatial_mut(&mut self) -> &mut Spatial {
        self.flags.set(Flag::Spatial, true);
        self.attachment()
    }

    /// From its space to its parent's, without depth.
    #[inline]
    pub fn to_parent(&self) -> Affine2 {
        if self.flags.has(Flag::Spatial) { flatten(self.matrix()) } else { self.placement.to_parent() }
    }

    /// From its space to its parent's.
    pub fn matrix(&self) -> Mat4 {
        let own = self.own_matrix();
        let Some(spatial) = self.spatial() else { return own };
        let own = spatial.given.filter(|[_, replaced]| *replaced == own).map_or(own, |[given, _]| given);
        spatial.additional.map_or(own, |additional| own * additional)
    }

    pub fn set_matrix(&mut self, matrix: Mat4) {
        self.spatial_mut().given = Some([matrix, self.own_matrix()]);
    }

    pub fn position_3d(&self) -> Vec3 {
        self.placement.position.extend(self.spatial().map_or(0.0, |spatial| spatial.z))
    }

    pub fn set_position_3d(&mut self, position: Vec3) {
        self.placement.position = position.truncate();
        if position.z != self.position_3d().z {
            self.spatial_mut().z = position.z;
        }
    }

    /// In degrees. That about Z is clockwise, as in 2D.
    pub fn rotation_3d(&self) -> Vec3 {
        self.spatial().map_or(Vec2::ZERO, |spatial| spatial.tilt).extend(self.placement.rotation().x)
    }

    pub fn set_rotation_3d(&mut self, degrees: Vec3) {
        self.placement.set_rotation(Vec2::splat(degrees.z));
        if degrees.truncate() != self.rotation_3d().truncate() {
            self.spatial_mut().tilt = degrees.truncate();
        }
    }

    pub fn orientation(&self) -> Quat {
        let [x, y, z] = self.rotation_3d().to_array().map(f32::to_radians);
        Quat::from_euler(EulerRot::ZYX, -z, y, x)
    }

    pub fn set_orientation(&mut self, turn: Quat) {
        let (z, y, x) = turn.normalize().to_euler(EulerRot::ZYX);
        self.set_rotation_3d(Vec3::new(x, y, -z).map(f32::to_degrees));
    }

    fn own_matrix(&self) -> Mat4 {
        let place = &self.placement;
        let mut matrix = lift(place.to_parent(), place.scale_3d().z);
        let Some(&Spatial { z, tilt, .. }) = self.spatial() else { return matrix };
        if tilt != Vec2::ZERO {
            let tilt = Mat4::from_rotation_y(tilt.y.to_radians()) * Mat4::from_rotation_x(tilt.x.to_radians());
            let (anchor, [turn, stretch]) = (place.anchor_in_points(), place.turn_and_stretch());
            let pivot = Affine2::from_mat2_translation(turn, place.to_parent().transform_point2(anchor));
            let about_anchor = Affine2::from_mat2(stretch) * Affine2::from_translation(-anchor);
            matrix = lift(pivot, 1.0) * tilt * lift(about_anchor, place.scale_3d().z);
        }
        matrix.w_axis.z += z;
        matrix
    }
}

impl Tree {
    /// From the node's space to the scene's.
    pub fn world_matrix(&self, id: NodeId) -> Mat4 {
        self.lineage(id).fold(Mat4::IDENTITY, |inner, node| self[node].matrix() * inner)
    }

    /// Whether neither it nor an ancestor has a [`Spatial`].
    pub fn is_flat(&self, id: NodeId) -> bool {
        self.lineage(id).all(|node| !self[node].flags.has(Flag::Spatial))
    }

    /// From the node's space to the scene's, without depth.
    pub fn to_world(&self, id: NodeId) -> Affine2 {
        if !self.is_flat(id) {
            return flatten(self.world_matrix(id));
        }
        self.lineage(id).fold(Affine2::IDENTITY, |inner, node| self[node].placement.to_parent() * inner)
    }

    /// The engine leaves a matrix as it is when it cannot invert it.
    pub fn to_node_space(&self, id: NodeId, world_point: Vec2) -> Vec2 {
        if !self.is_flat(id) {
            let matrix = self.world_matrix(id);
            return flatten(if matrix.determinant() == 0.0 { matrix } else { matrix.inverse() })
                .transform_point2(world_point);
        }
        let to_world = self.to_world(id);
        if to_world.matrix2.determinant() == 0.0 { to_world } else { to_world.inverse() }.transform_point2(world_point)
    }
}
