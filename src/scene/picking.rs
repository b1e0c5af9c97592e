//! Between a node's plane and the screen, through the camera that shows the node.

use batchlab_base::geometry::{DMat4, Vec2};

use crate::camera::{invert, is_standard, running_cameras, view_projection};
use crate::{Camera, NodeId, World};

impl World {
    /// Where a point of the screen falls in a node's space. `None` if the node is seen from its edge.
    pub fn point_on(&self, id: NodeId, screen: Vec2) -> Option<Vec2> {
        let Some(to_clip) = self.node_to_clip(id) else {
            let to_world = self.tree.to_world(id);
            return (to_world.matrix2.determinant() != 0.0).then(|| to_world.inverse().transform_point2(screen));
        };
        let (from_clip, at) = (invert(to_clip), (screen / self.view.design_size() * 2.0 - 1.0).as_dvec2());
        let [near, far] = [-1.0, 0.0].map(|depth| from_clip.project_point3(at.extend(depth)));
        Some(near.lerp(far, near.z / (near.z - far.z)).truncate().as_vec2()).filter(|point| point.is_finite())
    }

    /// Where points of a node's space are on the screen.
    pub fn points_on_screen<const N: usize>(&self, id: NodeId, points: [Vec2; N]) -> [Vec2; N] {
        let Some(to_clip) = self.node_to_clip(id) else {
            let to_world = self.tree.to_world(id);
            return points.map(|point| to_world.transform_point2(point));
        };
        let in_clip = points.map(|point| to_clip.project_point3(point.as_dvec2().extend(0.0)).truncate().as_vec2());
        in_clip.map(|point| (point + 1.0) / 2.0 * self.view.design_size())
    }

    /// Whether any node may be seen at another place than its flat transform gives.
    pub fn has_depth_or_cameras(&self) -> bool {
        let is_moved = |&camera: &NodeId| !self.is_at_rest(camera);
        let mut spatial = self.tree.ids().filter(|&id| self.tree[id].spatial().is_some());
        running_cameras(self).iter().any(is_moved) || spatial.any(|id| self.tree[id].part::<Camera>().is_none())
    }

    /// Whether a camera draws a node.
    pub fn sees(&self, camera: NodeId, id: NodeId) -> bool {
        self.tree.get::<Camera>(camera).flag & self.tree[id].camera_mask() != 0
    }

    /// Through the camera that an event is now offered for, or else the topmost that draws the node. `None` if that
    /// changes nothing.
    fn node_to_clip(&self, id: NodeId) -> Option<DMat4> {
        let topmost = || running_cameras(self).into_iter().rfind(|&camera| self.sees(camera, id));
        let camera = self.director.visiting_camera.filter(|&camera| self.tree.is_alive(camera)).or_else(topmost)?;
        let is_plain = self.tree.is_flat(id) && self.is_at_rest(camera);
        (!is_plain).then(|| view_projection(&self.tree, camera) * self.tree.world_matrix(id).as_dmat4())
    }

    fn is_at_rest(&self, camera: NodeId) -> bool {
        is_standard(self, camera, self.tree.world_matrix(camera).as_dmat4())
    }
}
