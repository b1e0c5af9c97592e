//! The part of the visit that cameras, masks and depth need.
//!
//! Every node draws in 2D, in some plane. The first plane is the frame, as the default camera shows it. A node with a Z
//! or a 3D rotation starts a new plane. When the plane changes, what was drawn in the old one is projected through the
//! camera. So no kind of node needs to know about 3D.

use batchlab_base::geometry::{Affine2, DMat4, DVec3, Mat4, Rect, Vec2, flatten, lift};
use batchlab_batch::{Blend, Depth, DrawKind, Geometry, Op, Owner, Quad, Span, StateChange, Vertex};

use super::{Canvas, EVERYWHERE, Paint, Place, unculled};
use crate::camera::{invert, is_standard, pose_of, standard_lens};
use crate::{Camera, DEFAULT_MASK, Facing, Lens, Node, NodeId, World};

/// The camera of a pass.
#[derive(Clone, Copy)]
pub(super) struct PassCamera {
    id: NodeId,
    flag: u16,
    pose: DMat4,
    /// From the scene's points to clip space. `None` is the Director's projection.
    to_clip: Option<DMat4>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Space {
    /// From the plane to the scene's points. `None` is the frame.
    plane: Option<DMat4>,
    /// As [`PassCamera::to_clip`]. Inside a texture, it is not the camera's.
    to_clip: Option<DMat4>,
    /// Set inside a billboard.
    is_sorted: bool,
}

impl Canvas<'_> {
    /// Visits the running scene for one of its cameras.
    pub(crate) fn visit_scene(&mut self, scene: NodeId, camera: NodeId, culls: bool) {
        let (pose, lens) = (pose_of(self.tree, camera), self.tree.get::<Camera>(camera).lens);
        let to_clip = (!is_standard(self.world, camera, pose)).then(|| lens.matrix * invert(pose));
        let (screen, to_pixels) = (unculled(self.view, self.profile), self.view.to_pixels());
        // Tile layers take the camera's position for the middle of the view, whatever its lens.
        let shift = self.tree[camera].placement.position - self.view.design_size() / 2.0;
        self.in_view = Rect { origin: screen.origin + to_pixels.transform_vector2(shift), ..screen };
        self.visible = if culls { screen } else { EVERYWHERE };
        self.camera = Some(PassCamera { id: camera, flag: self.tree.get::<Camera>(camera).flag, pose, to_clip });
        if self.has_room(scene.owner()) {
            self.within(Space { to_clip, ..Space::default() }, |canvas| canvas.visit(scene, &to_pixels));
        }
        self.camera = None;
        self.enter(Space::default());
        self.list.queue_by_distance(std::mem::take(&mut self.sorted));
    }

    /// Has `visit` draw into a texture, which no camera affects. `depth` is how far from Z zero anything shows, where
    /// the projection is flat. With none, it is the Director's.
    pub fn without_camera(&mut self, depth: Option<f32>, visit: impl FnOnce(&mut Self)) {
        let to_clip = depth.map(|depth| Lens::orthographic(self.view.design_size(), -depth, depth).matrix);
        self.within(Space { to_clip, ..self.space }, visit);
    }

    /// Has `draw` draw a node's quads at this Z of its space.
    pub fn at_depth(&mut self, at: &Place, z: f32, draw: impl FnOnce(&Place, &mut Self)) {
        if z == 0.0 {
            return draw(at, self);
        }
        let plane =
            self.to_scene(at.transform, self.scale_z(at.node)) * DMat4::from_translation(DVec3::Z * f64::from(z));
        self.within(Space { plane: Some(plane), ..self.space }, |canvas| {
            draw(&Place { transform: Affine2::IDENTITY, ..*at }, canvas)
        });
    }

    /// As [`Self::atlas`], for quads that each have a Z in the node's space.
    pub fn atlas_in_depth(&mut self, at: &Place, paint: Paint, quads: &[(Quad, f32)]) {
        if quads.iter().all(|&(_, z)| z == 0.0) || self.is_unseen {
            return self.atlas(at, paint, quads.iter().map(|&(quad, _)| quad));
        }
        let by = self.scene_to_pixels() * self.to_scene(at.transform, self.scale_z(at.node));
        let corners = quads.iter().flat_map(|&(quad, z)| quad.triangles().map(|vertex| (vertex, z)));
        self.draw_in_place(at, paint, |canvas| canvas.list.add_projected_mesh(corners, &by));
    }

    /// Adds one command that draws triangles of the scene, each corner with a Z, under the Director's projection.
    /// Every camera's pass gets it.
    pub fn overlay(&mut self, at: &Place, paint: Paint, triangles: impl Iterator<Item = (Vertex, f32)>) {
        let to_pixels = self.clip_to_pixels() * standard_to_clip(self.world);
        self.draw_in_place(at, paint, |canvas| canvas.list.add_projected_mesh(triangles, &to_pixels));
    }

    /// Adds the draw with which a camera's brush fills the frame, before all else.
    pub(crate) fn brush(&mut self, camera: NodeId) {
        let Some(brush) = &self.tree.get::<Camera>(camera).brush else { return };
        let Some(depth) = brush.depth.get() else { return };
        let at = Place { node: &self.tree[camera], owner: camera.owner(), transform: Affine2::IDENTITY };
        let color = brush.color.get().unwrap_or_default().map(|channel| (channel * 255.0) as u8);
        let (start, quad) = (self.list.commands.len(), Quad::upright(self.list.area(), Rect::default(), color));
        self.with_depth(&at, DrawKind::Brush, Depth::Overwrite, |canvas| {
            canvas.draw_in_place(&at, Paint::plain(DrawKind::Brush, Blend::STRAIGHT), |canvas| {
                let first = canvas.list.vertices.len();
                canvas.list.vertices.extend(quad.triangles());
                canvas.list.set_last_depths(6, depth);
                Geometry::Triangles(Span::between(first, first + 6))
            })
        });
        self.list.commands[start..].iter_mut().for_each(|command| command.global_z = f32::MIN);
        self.list.has_global_z = true;
    }

    /// Has `draw`, which draws alone, run under another depth test than the Director's.
    pub fn with_depth(&mut self, at: &Place, kind: DrawKind, depth: Depth, draw: impl FnOnce(&mut Self)) {
        self.command(at, Op::State(StateChange::Depth(Some(depth))));
        draw(self);
        self.command(at, Op::State(StateChange::Depth(None)));
        self.command(at, Op::State(StateChange::Flush(kind)));
    }

    /// The slow path of the visit, for a node in 3D, or for any node once cameras or masks are in use.
    #[inline(never)]
    pub(super) fn visit_in_space(&mut self, index: u32, parent: &Affine2) {
        let (id, node) = (self.tree.id_at(index), &self.tree.nodes[index as usize]);
        let is_unseen = self.camera.is_some_and(|camera| camera.flag & node.camera_mask == 0);
        if node.family.is_none() && (!node.has_content() || is_unseen && node.sprite().is_some()) {
            return;
        }
        let was_unseen = std::mem::replace(&mut self.is_unseen, is_unseen);
        let at = Place { node, owner: Owner(index), transform: Affine2::IDENTITY };
        let stale = self.camera.and_then(|camera| self.world.director.model_views.stale.get(&(camera.id, id)));
        match (stale, node.spatial()) {
            (None, None) if !self.space.is_sorted => {
                self.visit_body(&node.body, Place { transform: *parent * node.placement.to_parent(), ..at })
            }
            (_, spatial) => {
                let outer_scale = self.tree.parent(id).map_or(1.0, |parent| self.scale_z(&self.tree[parent]));
                let fresh = || self.to_scene(*parent, outer_scale) * node.matrix().as_dmat4();
                let mut plane = stale.map_or_else(fresh, Mat4::as_dmat4);
                let facing = spatial.and_then(|spatial| spatial.facing);
                if let Some((facing, camera)) = facing.zip(self.camera) {
                    plane = face(plane, node.placement.anchor_in_points(), facing, camera.pose);
                }
                let space =
                    Space { plane: Some(plane), is_sorted: self.space.is_sorted || facing.is_some(), ..self.space };
                self.within(space, |canvas| canvas.visit_body(&node.body, at));
            }
        }
        self.is_unseen = was_unseen;
    }

    /// The engine projects the middle of a node, but not its size.
    #[cold]
    pub(super) fn is_on_screen_in_space(&self, at: &Place) -> bool {
        if self.visible == EVERYWHERE || at.node.spatial().is_some_and(|spatial| spatial.facing.is_some()) {
            return true;
        }
        let (to_scene, half) = (self.to_scene(at.transform, 1.0), at.node.placement.size() / 2.0);
        let to_clip = self.camera.and_then(|camera| camera.to_clip).unwrap_or_else(|| standard_to_clip(self.world));
        let center = (self.clip_to_pixels() * to_clip * to_scene).project_point3(half.as_dvec2().extend(0.0));
        let axes = (self.view.to_pixels() * flatten(to_scene.as_mat4())).matrix2;
        let reach = (axes.x_axis * half.x).abs() + (axes.y_axis * half.y).abs();
        Rect { origin: self.visible.origin - reach, size: self.visible.size + reach * 2.0 }
            .contains(center.truncate().as_vec2())
    }

    /// From the plane to the frame's pixels as the default camera would show them, with no depth. Scissors go by it.
    pub fn unprojected(&self, transform: Affine2) -> Affine2 {
        self.space.plane.map_or(transform, |plane| self.view.to_pixels() * flatten(plane.as_mat4()) * transform)
    }

    fn within(&mut self, space: Space, visit: impl FnOnce(&mut Self)) {
        let outer = self.enter(space);
        visit(self);
        self.enter(outer);
    }

    /// Switches to `space`, and returns the previous one.
    fn enter(&mut self, space: Space) -> Space {
        self.place_drawn();
        let is_masked = self.camera.is_some_and(|camera| self.tree.has_masks || camera.flag != DEFAULT_MASK);
        let is_moved = self.camera.is_some_and(|camera| camera.to_clip.is_some());
        self.is_plain = space.plane.is_none() && space.to_clip.is_none() && !is_masked && !is_moved;
        std::mem::replace(&mut self.space, space)
    }

    /// Projects what has been drawn in this space to its final place.
    fn place_drawn(&mut self) {
        let drawn = std::mem::replace(&mut self.placed, self.list.commands.len())..self.list.commands.len();
        let Space { plane, to_clip, is_sorted } = self.space;
        if drawn.is_empty() || (plane.is_none() && to_clip.is_none()) {
            return;
        }
        let to_scene = self.to_scene(Affine2::IDENTITY, 1.0);
        let by = self.scene_to_pixels() * to_scene;
        if let Some(camera) = self.camera.filter(|_| is_sorted) {
            let distance = -(invert(camera.pose) * to_scene).w_axis.z as f32;
            self.sorted.extend(drawn.clone().map(|command| (command, distance)));
        }
        let faces_camera = [by.x_axis.z, by.x_axis.w, by.y_axis.z, by.y_axis.w] == [0.0; 4];
        let needs_depth = is_sorted || self.list.depth_test;
        match faces_camera && by.w_axis.z.abs() < by.w_axis.w && !needs_depth {
            true => self.list.transform(drawn, &flatten((by * by.w_axis.w.recip()).as_mat4())),
            false => self.list.project(drawn, &by),
        }
    }

    /// Draws a geometry that is in the frame's pixels already, whatever the node's mask.
    fn draw_in_place(&mut self, at: &Place, paint: Paint, geometry: impl FnOnce(&mut Self) -> Geometry) {
        self.place_drawn();
        let (geometry, was_unseen) = (geometry(self), std::mem::take(&mut self.is_unseen));
        self.draw(at, paint, geometry);
        (self.placed, self.is_unseen) = (self.list.commands.len(), was_unseen);
    }

    /// From a node's space to the scene's points.
    fn to_scene(&self, transform: Affine2, scale_z: f32) -> DMat4 {
        let frame = || lift(self.view.to_pixels(), 1.0).as_dmat4().inverse();
        self.space.plane.unwrap_or_else(frame) * lift(transform, scale_z).as_dmat4()
    }

    /// The scale along Z that a node's flat transform leaves out.
    fn scale_z(&self, node: &Node) -> f32 {
        let lineage = std::iter::successors(Some(node), |node| Some(&self.tree.nodes[node.parent()? as usize]));
        let flat = lineage.take_while(|node| node.spatial().is_none() && !self.space.is_sorted);
        flat.map(|node| node.placement.scale_3d().z).product()
    }

    fn scene_to_pixels(&self) -> DMat4 {
        self.clip_to_pixels() * self.space.to_clip.unwrap_or_else(|| standard_to_clip(self.world))
    }

    fn clip_to_pixels(&self) -> DMat4 {
        let half = self.view.design_size().as_dvec2() / 2.0;
        let to_points = DMat4::from_translation(half.extend(0.0)) * DMat4::from_scale(half.extend(1.0));
        lift(self.view.to_pixels(), 1.0).as_dmat4() * to_points
    }
}

/// The Director's projection, from the scene's points to clip space.
pub(crate) fn standard_to_clip(world: &World) -> DMat4 {
    let (lens, eye) = standard_lens(world);
    lens.matrix * DMat4::from_translation(-eye.as_dvec3())
}

/// Turns a plane about its anchor to face a camera, and keeps its scale.
fn face(plane: DMat4, anchor: Vec2, facing: Facing, camera: DMat4) -> DMat4 {
    let anchor = anchor.as_dvec2().extend(0.0);
    let (pivot, backward) = (plane.transform_point3(anchor), camera.z_axis.truncate());
    let toward = if facing == Facing::Point { camera.w_axis.truncate() - pivot } else { backward };
    let normal = toward.normalize_or(-backward);
    let across = camera.y_axis.truncate().cross(normal).normalize_or_zero();
    let axes = [(across, plane.x_axis), (normal.cross(across), plane.y_axis), (normal, plane.z_axis)];
    let [x, y, z] = axes.map(|(direction, old)| (direction * old.truncate().length()).extend(0.0));
    DMat4::from_cols(x, y, z, pivot.extend(1.0)) * DMat4::from_translation(-anchor)
}
