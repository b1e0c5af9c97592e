//! The buffers of palette draws that hold a skinned mesh. One lasts for as long as its draw has the same members.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use batchlab_batch::{Batch, Frame, Geometry, MeshVertex, Quad};
use glow::{Context, HasContext};
use rustc_hash::FxHashMap;

use crate::GlError;
use crate::device::{Device, Owned};
use crate::palette::square;
use crate::slots::Slot;
use crate::state::{INDEXED_VERTICES, State};

/// What takes the next slots: a quad, or the mesh at this address with so many bones.
#[derive(PartialEq, Eq, Hash)]
enum Member {
    Quad,
    Mesh(usize, usize),
}

struct Buffer {
    vertices: Owned<glow::Buffer>,
    /// `None` if they would not reach, and the triangles are written out.
    indices: Option<Owned<glow::Buffer>>,
    corners: usize,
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

    /// One draw call with the selected program. Gives the bytes that had to be uploaded.
    pub fn draw(&mut self, frame: &Frame, batch: &Batch, state: &mut State) -> Result<usize, GlError> {
        let (mut members, mut meshes) = (Vec::new(), Vec::new());
        for draw in frame.members(batch).filter_map(|command| command.draw()) {
            match (draw.geometry, frame.list.skin_of(draw.geometry)) {
                (Geometry::Mesh(id), Some(skin)) => {
                    members.push(Member::Mesh(Arc::as_ptr(&skin.mesh).addr(), skin.bones.len()));
                    meshes.push((&skin.mesh, frame.list.indices_of(id)));
                }
                (quads, _) => members.extend((0..frame.list.index_count(quads) / 6).map(|_| Member::Quad)),
            }
        }
        let (buffer, uploaded) = match self.buffers.entry(members) {
            Entry::Occupied(entry) => (entry.into_mut(), 0),
            Entry::Vacant(entry) => {
                let (buffer, uploaded) = Buffer::new(&self.gl, entry.key(), &meshes, state)?;
                (entry.insert(buffer), uploaded)
            }
        };
        buffer.drawn = true;
        state.draw_skinned(buffer.vertices.name, buffer.indices.as_ref().map(|indices| indices.name), buffer.corners);
        Ok(uploaded)
    }
}

/// A mesh's vertices at rest, and its indices.
type RestMesh<'a> = (&'a Arc<[MeshVertex]>, &'a [u32]);

impl Buffer {
    /// Also gives the bytes uploaded.
    fn new(gl: &Device, members: &[Member], meshes: &[RestMesh], state: &mut State) -> Result<(Self, usize), GlError> {
        let (mut vertices, corners) = join(members, meshes);
        let (mut indices, mut uploaded) = (None, 0);
        if vertices.len() > INDEXED_VERTICES as usize {
            vertices = corners.iter().map(|&corner| vertices[corner]).collect();
        } else {
            let short: Vec<_> = corners.iter().map(|&corner| corner as u16).collect();
            let buffer = indices.insert(gl.own(Context::create_buffer, Context::delete_buffer)?);
            state.fill_indices(buffer.name, &short, glow::STATIC_DRAW);
            uploaded = size_of_val(short.as_slice());
        }
        uploaded += size_of_val(vertices.as_slice());
        let (vertices, _meshes) =
            (gl.static_buffer(glow::ARRAY_BUFFER, &vertices)?, meshes.iter().map(|mesh| mesh.0.clone()).collect());
        Ok((Self { vertices, indices, corners: corners.len(), _meshes, drawn: false }, uploaded))
    }
}

/// The vertices and indices of all members.
fn join(members: &[Member], meshes: &[RestMesh]) -> (Vec<MeshVertex>, Vec<usize>) {
    let (mut vertices, mut indices, mut meshes, mut slot) = (Vec::new(), Vec::new(), meshes.iter(), 0);
    for member in members {
        let first = vertices.len();
        match member {
            Member::Quad => {
                vertices.extend(square(slot).map(|v| MeshVertex {
                    position: v.position,
                    uv: v.uv,
                    ..Default::default()
                }));
                indices.extend(Quad::TRIANGLES.map(|corner| first + corner));
                slot += 1;
            }
            Member::Mesh(_, bones) => {
                let (mesh, corners) = meshes.next().expect("each such member has its mesh");
                let place = |bone: f32| (slot as f32 + bone) * Slot::VECTORS as f32;
                vertices.extend(mesh.iter().map(|vertex| MeshVertex { bones: vertex.bones.map(place), ..*vertex }));
                indices.extend(corners.iter().map(|&corner| first + corner as usize));
                slot += *bones as u32;
            }
        }
    }
    (vertices, indices)
}
