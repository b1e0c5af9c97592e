//! Indexed triangles, and the bones that they may follow.

use std::sync::Arc;

use batchlab_base::geometry::{Affine2, Rgba, Vec2};
use bytemuck::{Pod, Zeroable};

use crate::{Span, Vertex};

#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// Of the list's vertices. A skinned mesh's are posed.
    pub vertices: Span,
    /// Of the list's indices: three to a triangle, counted from the mesh's first vertex.
    pub indices: Span,
    /// The room that it takes in the engine's vertex buffer.
    pub buffer_vertices: u32,
    /// What the palette renderer needs to pose the mesh itself.
    pub skin: Option<Skin>,
    /// For [`crate::Program::TwoColor`].
    pub dark: Rgba,
}

impl Mesh {
    /// The indices of a triangle strip of so many vertices.
    pub fn strip(vertices: usize) -> impl Iterator<Item = u32> {
        (2..vertices as u32).flat_map(|last| [last - 2, last - 1, last])
    }

    /// The indices of a triangle fan of so many vertices.
    pub fn fan(vertices: usize) -> impl Iterator<Item = u32> {
        (2..vertices as u32).flat_map(|last| [0, last - 1, last])
    }
}

/// The most bones that one vertex follows.
pub const INFLUENCES: usize = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct MeshVertex {
    pub position: Vec2,
    pub uv: Vec2,
    /// They sum to 1.
    pub weights: [f32; INFLUENCES],
    /// Whole numbers: GLES 2.0 has no other kind of attribute.
    pub bones: [f32; INFLUENCES],
}

/// A mesh in one pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// The vertices at rest.
    pub mesh: Arc<[MeshVertex]>,
    /// From the mesh at rest to the frame's pixels.
    pub bones: Vec<Affine2>,
    pub color: Rgba,
}

impl Skin {
    pub fn posed(&self) -> impl Iterator<Item = Vertex> {
        self.mesh.iter().map(|vertex| {
            let pull = |i: usize| self.bones[vertex.bones[i] as usize].transform_point2(vertex.position);
            let position = (0..INFLUENCES).map(|i| pull(i) * vertex.weights[i]).sum();
            Vertex { position, uv: vertex.uv, color: self.color }
        })
    }
}
