//! The engine's way to draw: all vertices go into one buffer, in draw order.

use batchlab_base::memory::fetch_ahead;
use batchlab_batch::{Batch, Frame, Geometry, Quad, Route, Span, Vertex};
use glow::{Context, HasContext};

use crate::GlError;
use crate::device::{Device, Owned};
use crate::runs::{Form, Run, Runs};
use crate::state::{INDEXED_QUADS, Primitive, State};

/// Vertices are made and uploaded this many at a time, so they stay in the cache and no full copy is kept.
const CHUNK: usize = 6144;

/// GL takes offsets as signed 32-bit numbers.
const MAX_VERTICES: u32 = i32::MAX as u32 / size_of::<Vertex>() as u32;

pub struct Stream {
    gl: Device,
    buffer: Owned<glow::Buffer>,
    /// In vertices.
    capacity: u32,
    runs: Runs,
    /// One for each batch. Those that take another route have no vertices.
    draws: Vec<(Primitive, Span)>,
    chunk: Vec<Vertex>,
}

impl Stream {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        let buffer = gl.own(Context::create_buffer, Context::delete_buffer)?;
        let chunk = vec![Vertex::default(); CHUNK];
        Ok(Self { gl: gl.clone(), buffer, capacity: 0, runs: Runs::default(), draws: Vec::new(), chunk })
    }

    /// Brings the buffer up to date, and gives the bytes uploaded.
    pub fn sync(&mut self, frame: &Frame) -> Result<usize, GlError> {
        // SAFETY: the context is current.
        unsafe { self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer.name)) };
        if self.runs.restart(frame) {
            let vertices = self.lay_out(frame);
            self.reserve(vertices).inspect_err(|_| self.runs = Runs::default())?;
        }
        let mut upload = Upload { gl: &self.gl, chunk: &mut self.chunk, start: 0, len: 0, bytes: 0 };
        self.runs.take_stale(frame, |run| {
            let (quads, vertices, items) = (&frame.list.quads, &frame.list.vertices, run.items.range());
            match run.form {
                Form::Corners => upload.write(run.place, &quads[items], Quad::vertices),
                Form::Triangles => upload.write(run.place, &quads[items], triangles),
                Form::Vertices => upload.write(run.place, &vertices[items], |vertex| [*vertex]),
                Form::Slots => unreachable!("the stream has no slots"),
            }
        });
        upload.flush();
        Ok(upload.bytes)
    }

    #[inline]
    pub fn draw(&self, frame: &Frame, batch: usize, state: &mut State) {
        let (primitive, vertices) = self.draws[batch];
        if primitive == Primitive::Lines {
            state.set_line_width(line_width(frame, &frame.batches[batch]));
        }
        state.draw(self.buffer.name, primitive, vertices);
    }

    /// Gives the number of vertices.
    fn lay_out(&mut self, frame: &Frame) -> u32 {
        self.draws.clear();
        let mut place = 0;
        for batch in &frame.batches {
            let (start, primitive) = (place, primitive_of(frame, batch));
            let is_streamed = frame.route(batch) == Route::Vertices;
            if let Some(items) =
                frame.quads_in_one_piece(batch).filter(|_| is_streamed && primitive == Primitive::Quads)
            {
                place = self.runs.push(Run { form: Form::Corners, items, place });
            } else if is_streamed {
                for draw in frame.members(batch).filter_map(|command| command.draw()) {
                    let (form, items) = match draw.geometry {
                        Geometry::Quads(span) if primitive == Primitive::Quads => (Form::Corners, span),
                        Geometry::Quads(span) => (Form::Triangles, span),
                        Geometry::Triangles(span) | Geometry::Lines(span) | Geometry::Points(span) => {
                            (Form::Vertices, span)
                        }
                    };
                    place = self.runs.push(Run { form, items, place });
                }
            }
            self.draws.push((primitive, Span { start, len: place - start }));
        }
        place
    }

    fn reserve(&mut self, vertices: u32) -> Result<(), GlError> {
        if vertices > MAX_VERTICES {
            return Err(GlError::Driver(format!("a frame has {vertices} vertices, and a buffer holds {MAX_VERTICES}")));
        }
        if vertices > self.capacity {
            let capacity = (vertices + vertices / 4).min(MAX_VERTICES);
            self.capacity = 0;
            // SAFETY: the context is current.
            unsafe { self.gl.buffer_data_size(glow::ARRAY_BUFFER, bytes(capacity as usize), glow::DYNAMIC_DRAW) };
            self.gl.check_memory("the frame's vertices")?;
            self.capacity = capacity;
        }
        Ok(())
    }
}

#[inline]
fn primitive_of(frame: &Frame, batch: &Batch) -> Primitive {
    if batch.quads.is_some_and(|quads| quads.len <= INDEXED_QUADS) {
        return Primitive::Quads;
    }
    // Lines and points draw alone, so the first member speaks for all.
    match first_geometry(frame, batch) {
        Some(Geometry::Lines(_)) => Primitive::Lines,
        Some(Geometry::Points(_)) => Primitive::Points,
        _ => Primitive::Triangles,
    }
}

fn first_geometry(frame: &Frame, batch: &Batch) -> Option<Geometry> {
    Some(frame.members(batch).next()?.draw()?.geometry)
}

/// Lines are `uv.x` pixels wide, as points are, and their first vertex decides. Zero gives a DrawNode's default.
fn line_width(frame: &Frame, batch: &Batch) -> f32 {
    let first = first_geometry(frame, batch).and_then(|lines| frame.list.vertices_of(lines).next());
    first.map(|vertex| vertex.uv.x).filter(|&width| width > 0.0).unwrap_or(2.0)
}

#[inline]
fn triangles(quad: &Quad) -> [Vertex; 6] {
    let corners = quad.vertices();
    Quad::TRIANGLES.map(|corner| corners[corner])
}

fn bytes(vertices: usize) -> i32 {
    (vertices * size_of::<Vertex>()) as i32
}

/// Gathers neighbouring vertices on their way to the bound buffer.
struct Upload<'a> {
    gl: &'a Device,
    chunk: &'a mut [Vertex],
    /// Where in the buffer the chunk goes, and how much of it is filled.
    start: usize,
    len: usize,
    bytes: usize,
}

impl Upload<'_> {
    #[inline]
    fn write<T, const N: usize>(&mut self, place: u32, mut items: &[T], expand: impl Fn(&T) -> [Vertex; N]) {
        if place as usize != self.start + self.len {
            self.flush();
            self.start = place as usize;
        }
        while !items.is_empty() {
            if self.len + N > CHUNK {
                self.flush();
            }
            let (room, _) = self.chunk[self.len..].as_chunks_mut::<N>();
            let (now, later) = items.split_at(items.len().min(room.len()));
            for (vertices, item) in room.iter_mut().zip(now) {
                fetch_ahead(item);
                *vertices = expand(item);
            }
            (items, self.len) = (later, self.len + now.len() * N);
        }
    }

    fn flush(&mut self) {
        if self.len > 0 {
            let filled: &[u8] = bytemuck::cast_slice(&self.chunk[..self.len]);
            // SAFETY: the context is current.
            unsafe { self.gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, bytes(self.start), filled) };
            (self.start, self.len, self.bytes) = (self.start + self.len, 0, self.bytes + filled.len());
        }
    }
}
