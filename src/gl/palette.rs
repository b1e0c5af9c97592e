//! Draws quads with no buffer upload: static unit squares, placed by an array of uniforms.

use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Quad, Span, Vertex};

use crate::GlError;
use crate::device::{Device, Dialect, Owned};
use crate::programs::Programs;
use crate::slots::Slot;
use crate::state::{INDEXED_QUADS, Primitive, State};

/// What the vertex shader needs beside the slots: the projection.
const OTHER_VECTORS: u32 = 5;

pub struct Palette {
    squares: Owned<glow::Buffer>,
    /// The most slots that the driver holds.
    limit: u32,
}

impl Palette {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        let vectors = match gl.dialect {
            Dialect::Es => gl.limit(glow::MAX_VERTEX_UNIFORM_VECTORS),
            Dialect::Legacy | Dialect::Core => gl.limit(glow::MAX_VERTEX_UNIFORM_COMPONENTS) / 4,
        };
        let limit = (vectors.saturating_sub(OTHER_VECTORS) / Slot::VECTORS).min(INDEXED_QUADS);
        let squares: Vec<_> = (0..limit).map(square).collect();
        Ok(Self { squares: gl.static_buffer(glow::ARRAY_BUFFER, &squares)?, limit })
    }

    pub fn check_size(&self, size: u32) -> Result<(), GlError> {
        if size > self.limit { Err(GlError::PaletteSize { size, limit: self.limit }) } else { Ok(()) }
    }

    /// One draw call, with a palette variant that is selected and large enough.
    #[inline]
    pub fn draw(&self, slots: &[Slot], programs: &Programs, state: &mut State) {
        assert!(slots.len() <= self.limit as usize);
        programs.set_slots(slots);
        state.draw(self.squares.name, Primitive::Quads, Span::between(0, slots.len() * 4));
    }
}

/// The corners of the unit square that a slot places.
pub fn square(slot: u32) -> [Vertex; 4] {
    let unit = Quad::upright(Rect::of_size(Vec2::ONE), Rect::default(), [0; 4]).vertices();
    unit.map(|corner| Vertex { uv: Vec2::splat((slot * Slot::VECTORS) as f32), ..corner })
}
