//! Meshes that follow bones. A display list holds their posed triangles, and beside those what the palette renderer
//! needs to pose them itself.

use std::sync::Arc;

use batchlab_base::geometry::{Affine2, Rgba, Vec2};
use bytemuck::{Pod, Zeroable};

use crate::Vertex;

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
#[derive(Clone)]
pub struct Skin {
    /// Three vertices to a triangle.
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
