//! The buffers of palette draws that hold a skinned mesh. One lasts for as long as its draw has the same members.

use std::sync::Arc;

use batchlab_batch::{Batch, Frame, MeshVertex, Quad};
use rustc_hash::FxHashMap;

use crate::GlError;
use crate::device::{Device, Owned};
use crate::palette::square;
use crate::slots::Slot;

/// What takes the next slots: a quad, or the mesh at this address with so many bones.
#[derive(PartialEq, Eq, Hash)]
enum Member {
    Quad,
    Mesh(usize, usize),
}

struct Buffer {
    object: Owned<glow::Buffer>,
    vertices: usize,
    /// They keep the addresses in its key from being used again.
    _meshes: Vec<Arc<[MeshVertex]>>,
    drawn: bool,
}

pub struct Skinned {
    gl: Device,
    buffers: FxHashMap<Vec<Member>, Buffer>,
}

impl Skinned {
    pub fn new(gl: &Device) -> Self {
        Self { gl: gl.clone(), buffers: FxHashMap::default() }
    }

    /// Deletes the buffers that the last paint did not draw.
    pub fn sync(&mut self) {
        self.buffers.retain(|_, buffer| std::mem::take(&mut buffer.drawn));
    }

    /// The batch's buffer, its number of vertices, and the bytes that had to be uploaded.
    pub fn buffer_of(&mut self, frame: &Frame, batch: &Batch) -> Result<(glow::Buffer, usize, usize), GlError> {
        let (mut members, mut meshes) = (Vec::new(), Vec::new());
        for draw in frame.members(batch).filter_map(|command| command.draw()) {
            match frame.list.skin_of(draw.geometry) {
                Some(skin) => {
                    members.push(Member::Mesh(Arc::as_ptr(&skin.mesh).addr(), skin.bones.len()));
                    meshes.push(skin.mesh.clone());
                }
                None => members.extend((0..draw.geometry.indices() / 6).map(|_| Member::Quad)),
            }
        }
        if let Some(buffer) = self.buffers.get_mut(&members) {
            buffer.drawn = true;
            return Ok((buffer.object.name, buffer.vertices, 0));
        }
        let vertices = vertices_of(&members, &meshes);
        let object = self.gl.static_buffer(glow::ARRAY_BUFFER, &vertices)?;
        let made = (object.name, vertices.len(), size_of_val(vertices.as_slice()));
        self.buffers.insert(members, Buffer { object, vertices: vertices.len(), _meshes: meshes, drawn: true });
        Ok(made)
    }
}

fn vertices_of(members: &[Member], meshes: &[Arc<[MeshVertex]>]) -> Vec<MeshVertex> {
    let (mut vertices, mut meshes, mut slot) = (Vec::new(), meshes.iter(), 0);
    for member in members {
        match member {
            Member::Quad => {
                let corners = Quad::TRIANGLES.map(|corner| square(slot)[corner]);
                vertices.extend(corners.map(|v| MeshVertex { position: v.position, uv: v.uv, ..Default::default() }));
                slot += 1;
            }
            Member::Mesh(_, bones) => {
                let place = |bone: f32| (slot as f32 + bone) * Slot::VECTORS as f32;
                let mesh = meshes.next().into_iter().flat_map(|mesh| mesh.iter());
                vertices.extend(mesh.map(|vertex| MeshVertex { bones: vertex.bones.map(place), ..*vertex }));
                slot += *bones as u32;
            }
        }
    }
    vertices
}
