//! GL's drawing state, changed only where it differs, and the draw calls themselves.

use std::mem::offset_of;

use batchlab_base::geometry::Rect;
use batchlab_batch::{Blend, BlendFactor, Depth, DrawState, MeshVertex, Quad, Span, Stencil, Vertex};
use glow::{Context, HasContext};

use crate::GlError;
use crate::device::{Device, Dialect, Owned};

/// What 16-bit indices reach.
pub const INDEXED_VERTICES: u32 = 1 << 16;
pub const INDEXED_QUADS: u32 = INDEXED_VERTICES / 4;

/// The components, type and offset of each attribute, in the order of their locations.
pub type Attributes = [(i32, u32, usize); 3];

const ATTRIBUTES: Attributes = [
    (2, glow::FLOAT, offset_of!(Vertex, position)),
    (2, glow::FLOAT, offset_of!(Vertex, uv)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Vertex, color)),
];

/// How a draw call joins its vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    /// Four vertices each, and at most [`INDEXED_QUADS`].
    Quads,
    Triangles,
    Lines,
    Points,
}

impl Primitive {
    /// Whether these vertices can be drawn while the attribute pointers start at `window`. Moving the pointers is
    /// costly, so draws share a window as far as 16-bit indices reach.
    #[inline]
    pub fn is_reached(self, window: u32, vertices: Span) -> bool {
        let reaches = |first: u32| first.is_multiple_of(4) && first + vertices.len <= INDEXED_VERTICES;
        vertices.start.checked_sub(window).is_some_and(|first| self != Self::Quads || reaches(first))
    }
}

pub struct State {
    gl: Device,
    /// Only on desktop GL, which may refuse to draw without one.
    vertex_array: Option<Owned<glow::VertexArray>>,
    quad_indices: Owned<glow::Buffer>,
    max_line_width: f32,
    /// Whether any pixel's alpha may have fallen below 1.
    translucent: bool,
    blend: Blend,
    clip: DrawState,
    texture: Option<glow::Texture>,
    /// The buffer that the attributes point into, and the vertex at which they start.
    window: Option<(glow::Buffer, u32)>,
    indices: Option<glow::Buffer>,
}

impl State {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        let vertex_array = match gl.dialect {
            Dialect::Core => Some(gl.own(Context::create_vertex_array, Context::delete_vertex_array)?),
            Dialect::Es | Dialect::Legacy => None,
        };
        let mut line_widths = [1.0; 2];
        // SAFETY: the context is current, and the range is two numbers.
        unsafe { gl.get_parameter_f32_slice(glow::ALIASED_LINE_WIDTH_RANGE, &mut line_widths) };
        let corners = |quad| Quad::TRIANGLES.map(|corner| (quad as usize * 4 + corner) as u16);
        let indices: Vec<_> = (0..INDEXED_QUADS).map(corners).collect();
        bind_vertex_array(gl, vertex_array.as_ref(), true);
        let quad_indices = gl.static_buffer(glow::ELEMENT_ARRAY_BUFFER, &indices);
        bind_vertex_array(gl, vertex_array.as_ref(), false);
        Ok(Self {
            gl: gl.clone(),
            vertex_array,
            quad_indices: quad_indices?,
            max_line_width: line_widths[1],
            translucent: false,
            blend: Blend::OPAQUE,
            clip: DrawState::default(),
            texture: None,
            window: None,
            indices: None,
        })
    }

    /// Sets all that drawing depends on, whatever others left in the context, and clears the bound target.
    pub fn begin(&mut self, [red, green, blue, alpha]: [f32; 4]) {
        let gl = &self.gl;
        (self.blend, self.clip, self.texture, self.window) = (Blend::OPAQUE, DrawState::default(), None, None);
        (self.translucent, self.indices) = (alpha < 1.0, None);
        bind_vertex_array(gl, self.vertex_array.as_ref(), true);
        // SAFETY: the context is current.
        unsafe {
            for test in [glow::BLEND, glow::STENCIL_TEST, glow::SCISSOR_TEST, glow::DEPTH_TEST, glow::CULL_FACE] {
                gl.disable(test);
            }
            if gl.dialect != Dialect::Es {
                gl.enable(glow::PROGRAM_POINT_SIZE);
            }
            gl.blend_equation(glow::FUNC_ADD);
            gl.active_texture(glow::TEXTURE0);
            (0..ATTRIBUTES.len() as u32).for_each(|location| gl.enable_vertex_attrib_array(location));
            gl.color_mask(true, true, true, true);
            gl.stencil_mask(0xFF);
            gl.clear_color(red, green, blue, alpha);
            gl.clear_stencil(0);
            gl.depth_mask(true);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::STENCIL_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }

    /// Makes the target opaque, as a screen is, and leaves nothing switched on that others do not expect.
    pub fn end(&mut self) {
        self.set_clip(DrawState::default());
        let gl = &self.gl;
        // SAFETY: the context is current.
        unsafe {
            if self.translucent {
                gl.color_mask(false, false, false, true);
                gl.clear_color(0.0, 0.0, 0.0, 1.0);
                gl.clear(glow::COLOR_BUFFER_BIT);
                gl.color_mask(true, true, true, true);
            }
            (0..ATTRIBUTES.len() as u32).for_each(|location| gl.disable_vertex_attrib_array(location));
            // A program that is in use cannot be freed.
            gl.use_program(None);
        }
        bind_vertex_array(gl, self.vertex_array.as_ref(), false);
    }

    #[inline]
    pub fn set_texture(&mut self, texture: glow::Texture) {
        if self.texture.replace(texture) != Some(texture) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_texture(glow::TEXTURE_2D, Some(texture)) };
        }
    }

    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        self.translucent |= blend != Blend::PREMULTIPLIED && blend.destination != BlendFactor::One;
        if std::mem::replace(&mut self.blend, blend) != blend {
            self.switch(glow::BLEND, blend != Blend::OPAQUE);
            // SAFETY: the context is current.
            unsafe { self.gl.blend_func(blend.source.code(), blend.destination.code()) };
        }
    }

    pub fn set_line_width(&self, width: f32) {
        // SAFETY: the context is current.
        unsafe { self.gl.line_width(width.min(self.max_line_width)) };
    }

    #[inline]
    pub fn set_clip(&mut self, clip: DrawState) {
        let before = std::mem::replace(&mut self.clip, clip);
        if before.stencil != clip.stencil {
            self.apply_stencil(clip.stencil);
        }
        if before.depth != clip.depth {
            self.apply_depth(clip.depth);
        }
        if before.scissor != clip.scissor {
            self.apply_scissor(clip.scissor);
        }
    }

    fn apply_stencil(&self, stencil: Stencil) {
        self.switch(glow::STENCIL_TEST, stencil != Stencil::Off);
        // A write fails the test on purpose, and so draws no colour.
        let (test, mask, on_failure) = match stencil {
            Stencil::Off => return,
            Stencil::Write { mask, set } => (glow::NEVER, mask, if set { glow::REPLACE } else { glow::ZERO }),
            Stencil::Test { mask } => (glow::EQUAL, mask, glow::KEEP),
        };
        // SAFETY: the context is current.
        unsafe {
            self.gl.stencil_mask(mask.into());
            self.gl.stencil_func(test, mask.into(), mask.into());
            self.gl.stencil_op(on_failure, glow::KEEP, glow::KEEP);
        }
    }

    fn apply_depth(&self, depth: Depth) {
        self.switch(glow::DEPTH_TEST, depth != Depth::Off);
        // SAFETY: the context is current.
        unsafe {
            self.gl.depth_func(if depth == Depth::Overwrite { glow::ALWAYS } else { glow::LEQUAL });
            self.gl.depth_mask(depth != Depth::Test);
        }
    }

    fn apply_scissor(&self, scissor: Option<Rect>) {
        self.switch(glow::SCISSOR_TEST, scissor.is_some());
        if let Some(area) = scissor {
            // GL refuses a negative size, and would keep the rectangle that it had.
            let area = area.intersection(Rect::new(0.0, 0.0, 65536.0, 65536.0));
            let (origin, size) = (area.origin.as_ivec2(), area.size.as_ivec2());
            // SAFETY: the context is current.
            unsafe { self.gl.scissor(origin.x, origin.y, size.x, size.y) };
        }
    }

    fn switch(&self, capability: u32, on: bool) {
        // SAFETY: the context is current.
        unsafe { if on { self.gl.enable(capability) } else { self.gl.disable(capability) } }
    }

    /// One draw call, of a span of the [`Vertex`]es that a buffer holds.
    #[inline]
    pub fn draw(&mut self, buffer: glow::Buffer, primitive: Primitive, vertices: Span) {
        let window = self.window.filter(|window| window.0 == buffer).map(|(_, start)| start);
        let start = window.filter(|&start| primitive.is_reached(start, vertices)).unwrap_or(vertices.start);
        self.set_window(buffer, start);
        if primitive == Primitive::Quads {
            self.set_indices(self.quad_indices.name);
        }
        let first = vertices.start - start;
        self.submit(primitive, first as i32, vertices.len as i32);
    }

    /// One draw call, of the first vertices in the bound buffer, which have a layout of their own. `dark` is the
    /// offset of a second colour.
    pub fn draw_laid_out(
        &mut self,
        stride: usize,
        attributes: Attributes,
        dark: Option<usize>,
        primitive: Primitive,
        count: usize,
    ) {
        self.window = None;
        self.point_attributes(stride, attributes, 0);
        let Some(dark) = dark else { return self.submit(primitive, 0, count as i32) };
        let extra = attributes.len() as u32;
        // SAFETY: the context is current, and with a buffer bound the offset is not taken for a pointer.
        unsafe {
            self.gl.vertex_attrib_pointer_f32(extra, 4, glow::UNSIGNED_BYTE, true, stride as i32, dark as i32);
            self.gl.enable_vertex_attrib_array(extra);
            self.submit(primitive, 0, count as i32);
            self.gl.disable_vertex_attrib_array(extra);
        }
    }

    #[inline]
    fn submit(&self, primitive: Primitive, first: i32, count: i32) {
        let gl = &self.gl;
        // SAFETY: the context is current, the buffer holds the span, and the index buffer reaches its end.
        unsafe {
            match primitive {
                Primitive::Quads => {
                    gl.draw_elements(glow::TRIANGLES, count / 4 * 6, glow::UNSIGNED_SHORT, first / 4 * 12)
                }
                Primitive::Triangles => gl.draw_arrays(glow::TRIANGLES, first, count),
                Primitive::Lines => gl.draw_arrays(glow::LINES, first, count),
                Primitive::Points => gl.draw_arrays(glow::POINTS, first, count),
            }
        }
    }

    #[inline]
    pub fn set_indices(&mut self, buffer: glow::Buffer) {
        if self.indices.replace(buffer) != Some(buffer) {
            // SAFETY: the context is current.
            unsafe { self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffer)) };
        }
    }

    /// Replaces what a buffer of indices holds, and leaves it set.
    pub fn fill_indices(&mut self, buffer: glow::Buffer, indices: &[u16], usage: u32) {
        self.set_indices(buffer);
        // SAFETY: the context is current.
        unsafe { self.gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices), usage) };
    }

    /// One draw call, of a span of the indices that are set. They count [`Vertex`]es from `window`.
    #[inline]
    pub fn draw_indexed(&mut self, buffer: glow::Buffer, window: u32, indices: Span) {
        self.set_window(buffer, window);
        let (count, offset) = (indices.len as i32, indices.start as i32 * 2);
        // SAFETY: the context is current, and the buffers hold the indices and their vertices.
        unsafe { self.gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_SHORT, offset) };
    }

    /// One draw call, of triangles from a buffer of [`MeshVertex`]es: so many indices, or else vertices.
    pub fn draw_skinned(&mut self, buffer: glow::Buffer, indices: Option<glow::Buffer>, count: usize) {
        indices.into_iter().for_each(|indices| self.set_indices(indices));
        const FIELDS: [(i32, usize); 4] = [
            (2, offset_of!(MeshVertex, position)),
            (2, offset_of!(MeshVertex, uv)),
            (4, offset_of!(MeshVertex, weights)),
            (4, offset_of!(MeshVertex, bones)),
        ];
        let (gl, stride, extra) = (&self.gl, size_of::<MeshVertex>() as i32, ATTRIBUTES.len() as u32);
        self.window = None;
        // SAFETY: the context is current, and the buffer holds the vertices.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for (location, (components, offset)) in (0..).zip(FIELDS) {
                gl.vertex_attrib_pointer_f32(location, components, glow::FLOAT, false, stride, offset as i32);
            }
            gl.enable_vertex_attrib_array(extra);
            match indices {
                Some(_) => gl.draw_elements(glow::TRIANGLES, count as i32, glow::UNSIGNED_SHORT, 0),
                None => gl.draw_arrays(glow::TRIANGLES, 0, count as i32),
            }
            gl.disable_vertex_attrib_array(extra);
        }
    }

    #[inline]
    fn set_window(&mut self, buffer: glow::Buffer, start: u32) {
        if self.window != Some((buffer, start)) {
            self.move_window(buffer, start);
        }
    }

    fn move_window(&mut self, buffer: glow::Buffer, start: u32) {
        self.window = Some((buffer, start));
        // SAFETY: the context is current.
        unsafe { self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer)) };
        self.point_attributes(size_of::<Vertex>(), ATTRIBUTES, start);
    }

    fn point_attributes(&self, stride: usize, attributes: Attributes, start: u32) {
        for (location, (components, kind, offset)) in (0..).zip(attributes) {
            let (stride, offset) = (stride as i32, (start as usize * stride + offset) as i32);
            // SAFETY: the context is current, and with a buffer bound the offset is not taken for a pointer.
            unsafe {
                self.gl.vertex_attrib_pointer_f32(location, components, kind, kind != glow::FLOAT, stride, offset)
            };
        }
    }
}

fn bind_vertex_array(gl: &Device, vertex_array: Option<&Owned<glow::VertexArray>>, bound: bool) {
    if let Some(vertex_array) = vertex_array {
        // SAFETY: the context is current.
        unsafe { gl.bind_vertex_array(bound.then_some(vertex_array.name)) };
    }
}
