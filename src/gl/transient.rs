//! Vertices that are uploaded for one draw call: those with a depth or a dark colour, and those for a script's own shader.

use std::mem::offset_of;

use batchlab_base::geometry::{Affine2, Rgba, Vec2};
use batchlab_batch::{Batch, Frame, Geometry, Program};
use bytemuck::{Pod, Zeroable};
use glow::{Context, HasContext};

use crate::GlError;
use crate::device::{Device, Owned};
use crate::state::{Attributes, Primitive, State};
use crate::stream::{line_width, unindexed_primitive};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Homogeneous {
    position: [f32; 4],
    uv: Vec2,
    color: Rgba,
    dark: Rgba,
}

const ATTRIBUTES: Attributes = [
    (4, glow::FLOAT, offset_of!(Homogeneous, position)),
    (2, glow::FLOAT, offset_of!(Homogeneous, uv)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Homogeneous, color)),
];

pub struct Transient {
    gl: Device,
    buffer: Owned<glow::Buffer>,
    vertices: Vec<Homogeneous>,
}

impl Transient {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        let buffer = gl.own(Context::create_buffer, Context::delete_buffer)?;
        Ok(Self { gl: gl.clone(), buffer, vertices: Vec::new() })
    }

    /// One draw call with the program that is in use, which takes vertices `from_pixels`. Gives the bytes uploaded.
    pub fn draw(&mut self, frame: &Frame, batch: &Batch, from_pixels: Affine2, state: &mut State) -> usize {
        let (list, has_depth) = (&frame.list, frame.has_depth(batch));
        self.vertices.clear();
        for geometry in frame.members(batch).filter_map(|command| Some(command.draw()?.geometry)) {
            let dark = if let Geometry::Mesh(id) = geometry { list.mesh(id).dark } else { Rgba::default() };
            self.vertices.extend(list.vertices_of(geometry).zip(list.depths_of(geometry)).map(|(vertex, depth)| {
                let flat = from_pixels.transform_point2(vertex.position).extend(if has_depth { depth.x } else { 0.0 });
                Homogeneous { position: (flat.extend(1.0) * depth.y).into(), uv: vertex.uv, color: vertex.color, dark }
            }));
        }
        let bytes: &[u8] = bytemuck::cast_slice(&self.vertices);
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer.name));
            self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW);
        }
        let primitive = unindexed_primitive(frame, batch);
        if primitive == Primitive::Lines {
            state.set_line_width(line_width(frame, batch));
        }
        let dark = (batch.material.program == Program::TwoColor).then_some(offset_of!(Homogeneous, dark));
        state.draw_laid_out(size_of::<Homogeneous>(), ATTRIBUTES, dark, primitive, self.vertices.len());
        bytes.len()
    }
}
