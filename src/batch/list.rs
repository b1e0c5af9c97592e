//! A frame's commands in visit order, with all that they refer to.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::geometry::{Affine2, Rect, UVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::{
    Command, Geometry, History, Mesh, MeshId, NodeId, Owner, Pass, Quad, Shadings, Skin, Span, Target, TargetId, Vertex,
};

#[derive(Clone, Default)]
pub struct DisplayList {
    /// Add to them with [`Self::push`].
    pub commands: Vec<Command>,
    /// Whether a command has a global Z other than zero, so that they need sorting.
    pub has_global_z: bool,
    /// In order. With none, the list is one pass with an orthographic projection.
    pub passes: Vec<Pass>,
    pub quads: Vec<Quad>,
    pub meshes: Vec<Mesh>,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// The depth (-1 to 1) and W of each vertex, up to the last projected one. Zero for those that are not projected.
    pub depths: Vec<Vec2>,
    /// The depth of all that was not projected.
    pub flat_depth: f32,
    /// Whether the Director's depth test is on.
    pub depth_test: bool,
    /// The nodes that lose a visible part to a camera's near or far plane.
    pub cut_by_depth: Vec<Owner>,
    /// For each draw whose vertices the engine leaves in its node's space: its first quad, and the transform to the
    /// frame. Sorted.
    pub atlas_transforms: Vec<(u32, Affine2)>,
    pub textures: FxHashMap<TextureId, Arc<Texture>>,
    /// The frame, in pixels.
    pub size: UVec2,
    /// The part of the frame that the scene draws in, if bars surround it.
    pub viewport: Option<Rect>,
    pub clear_color: [f32; 4],
    /// The engine keeps this in one shared program, so the last clip visited sets it for all.
    pub alpha_threshold: f32,
    pub targets: Vec<Target>,
    /// What earlier frames drew into targets.
    pub history: History,
    pub shadings: Shadings,
    /// The owners whose draws move with some other node, such as a bone.
    pub followers: Vec<(Owner, NodeId)>,
}

impl DisplayList {
    /// Empties the list and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.has_global_z = false;
        self.quads.clear();
        self.passes.clear();
        self.meshes.clear();
        self.vertices.clear();
        self.indices.clear();
        self.depths.clear();
        self.cut_by_depth.clear();
        self.atlas_transforms.clear();
        self.textures.clear();
        self.targets.clear();
        self.shadings = Shadings::default();
        self.followers.clear();
    }

    #[inline]
    pub fn push(&mut self, command: Command) {
        if command.global_z != 0.0 {
            self.has_global_z = true;
        }
        self.commands.push(command);
    }

    /// Whether an edited node changes nothing but the geometry of its subtree's and its followers' commands.
    pub fn is_patchable(&self) -> bool {
        self.shadings.model_views.is_empty() && self.depths.is_empty()
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.0 as usize]
    }

    pub fn pass(&self, index: u8) -> Pass {
        let only = || Pass { camera: None, flag: u16::MAX, projection: Pass::orthographic(self.area()) };
        self.passes.get(usize::from(index)).copied().unwrap_or_else(only)
    }

    #[inline]
    pub fn mesh(&self, id: MeshId) -> &Mesh {
        &self.meshes[id.0 as usize]
    }

    /// `indices` count from the first of these vertices.
    pub fn add_mesh(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) -> MeshId {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        self.vertices.extend(vertices);
        self.indices.extend(indices);
        let vertices = Span::between(first_vertex, self.vertices.len());
        let indices = Span::between(first_index, self.indices.len());
        self.meshes.push(Mesh { vertices, indices, buffer_vertices: vertices.len, skin: None, dark: [0; 4] });
        MeshId(self.meshes.len() as u32 - 1)
    }

    #[inline]
    pub fn indices_of(&self, id: MeshId) -> &[u32] {
        &self.indices[self.mesh(id).indices.range()]
    }

    pub fn skin_of(&self, geometry: Geometry) -> Option<&Skin> {
        if let Geometry::Mesh(id) = geometry { self.mesh(id).skin.as_ref() } else { None }
    }

    pub fn atlas_transform_of(&self, geometry: Geometry) -> Option<Affine2> {
        let Geometry::Quads(quads) = geometry else { return None };
        self.atlas_at(quads).map(|place| self.atlas_transforms[place].1)
    }

    #[inline]
    pub(crate) fn atlas_at(&self, quads: Span) -> Option<usize> {
        self.atlas_transforms.binary_search_by_key(&quads.start, |atlas| atlas.0).ok()
    }

    /// The palette slots that a geometry takes, if the palette renderer can draw it.
    pub fn slots_of(&self, geometry: Geometry) -> Option<u32> {
        match geometry {
            Geometry::Quads(quads) => Some(quads.len),
            _ => self.skin_of(geometry).map(|skin| skin.bones.len() as u32),
        }
    }

    /// The list's vertices that a geometry has, each once. Quads have none.
    #[inline]
    pub fn vertex_span(&self, geometry: Geometry) -> Span {
        match geometry {
            Geometry::Quads(_) => Span::default(),
            Geometry::Mesh(id) => self.mesh(id).vertices,
            Geometry::Triangles(span) | Geometry::Lines(span) | Geometry::Points(span) => span,
        }
    }

    /// How many vertices [`Self::vertices_of`] gives.
    #[inline]
    pub fn index_count(&self, geometry: Geometry) -> u32 {
        match geometry {
            Geometry::Quads(quads) => quads.len * 6,
            Geometry::Mesh(id) => self.mesh(id).indices.len,
            _ => self.vertex_span(geometry).len,
        }
    }

    /// The corners of a geometry's triangles, the ends of its lines, or its points.
    pub fn vertices_of(&self, geometry: Geometry) -> impl Iterator<Item = Vertex> + '_ {
        let vertices = &self.vertices[self.vertex_span(geometry).range()];
        let (quads, indices, plain): (&[Quad], &[u32], &[Vertex]) = match geometry {
            Geometry::Quads(span) => (&self.quads[span.range()], &[], &[]),
            Geometry::Mesh(id) => (&[], self.indices_of(id), &[]),
            _ => (&[], &[], vertices),
        };
        let indexed = indices.iter().map(move |&index| vertices[index as usize]);
        quads.iter().flat_map(Quad::triangles).chain(indexed).chain(plain.iter().copied())
    }

    /// None for lines and points.
    pub fn triangles_of(&self, geometry: Geometry) -> impl Iterator<Item = [Vertex; 3]> + '_ {
        let mut corners = self.vertices_of(geometry).take_while(move |_| geometry.is_area());
        std::iter::from_fn(move || Some([corners.next()?, corners.next()?, corners.next()?]))
    }

    /// Copies the vertices of `from` in another list over those of `to`. `None` if the two differ in more than
    /// vertices.
    #[inline]
    pub fn patch(&mut self, to: Geometry, source: &Self, from: Geometry) -> Option<()> {
        use Geometry::{Lines, Points, Quads, Triangles};
        match (to, from) {
            (Quads(to), Quads(from)) if to.len == from.len => {
                self.quads[to.range()].copy_from_slice(&source.quads[from.range()]);
                if let Some(new) = source.atlas_at(from) {
                    let old = self.atlas_at(to)?;
                    self.atlas_transforms[old].1 = source.atlas_transforms[new].1;
                }
                return Some(());
            }
            (Geometry::Mesh(old), Geometry::Mesh(new)) => {
                let sizes = |mesh: &Mesh| {
                    (mesh.vertices.len, mesh.buffer_vertices, mesh.skin.as_ref().map(|skin| skin.bones.len()))
                };
                if sizes(self.mesh(old)) != sizes(source.mesh(new)) || self.indices_of(old) != source.indices_of(new) {
                    return None;
                }
                self.meshes[old.0 as usize].skin.clone_from(&source.mesh(new).skin);
                self.meshes[old.0 as usize].dark = source.mesh(new).dark;
            }
            (Triangles(to), Triangles(from)) | (Lines(to), Lines(from)) | (Points(to), Points(from))
                if to.len == from.len => {}
            _ => return None,
        }
        let (to, from) = (self.vertex_span(to), source.vertex_span(from));
        self.vertices[to.range()].copy_from_slice(&source.vertices[from.range()]);
        Some(())
    }

    pub fn bounds_of(&self, geometry: Geometry) -> Rect {
        Rect::around(self.vertices_of(geometry).map(|vertex| vertex.position))
    }

    pub fn area(&self) -> Rect {
        Rect { origin: Vec2::ZERO, size: self.size.as_vec2() }
    }
}
