//! The engine's way to draw: all vertices go into one buffer, in draw order.

use batchlab_base::memory::fetch_ahead;
use batchlab_batch::{Batch, DisplayList, Frame, Geometry, Quad, Route, Span, Vertex};
use glow::{Context, HasContext};

use crate::GlError;
use crate::device::{Device, Owned};
use crate::runs::{Form, Run, Runs};
use crate::state::{INDEXED_QUADS, INDEXED_VERTICES, Primitive, State};

/// Vertices are made and uploaded this many at a time, so they stay in the cache and no full copy is kept.
const CHUNK: usize = 6144;

/// GL takes offsets as signed 32-bit numbers.
const MAX_VERTICES: u32 = i32::MAX as u32 / size_of::<Vertex>() as u32;

#[derive(Clone, Copy)]
enum Call {
    Vertices(Primitive, Span),
    /// A batch with meshes. Its indices count from the vertex `window`.
    Indexed {
        window: u32,
        indices: Span,
    },
}

pub struct Stream {
    gl: Device,
    buffer: Owned<glow::Buffer>,
    /// In vertices.
    capacity: u32,
    runs: Runs,
    /// One for each batch. Those that take another route have no vertices.
    calls: Vec<Call>,
    indices: Vec<u16>,
    index_buffer: Owned<glow::Buffer>,
    /// Whether the buffer has yet to be given `indices`. They change only with the batches.
    has_new_indices: bool,
    chunk: Vec<Vertex>,
}

impl Stream {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        Ok(Self {
            gl: gl.clone(),
            buffer: gl.own(Context::create_buffer, Context::delete_buffer)?,
            capacity: 0,
            runs: Runs::default(),
            calls: Vec::new(),
            indices: Vec::new(),
            index_buffer: gl.own(Context::create_buffer, Context::delete_buffer)?,
            has_new_indices: false,
            chunk: vec![Vertex::default(); CHUNK],
        })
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
                Form::Triangles => upload.write(run.place, &quads[items], Quad::triangles),
                Form::Vertices => upload.write(run.place, &vertices[items], |vertex| [*vertex]),
                Form::Slots => unreachable!("the stream has no slots"),
            }
        });
        upload.flush();
        Ok(upload.bytes)
    }

    /// One draw call. Gives the bytes of indices that had to be uploaded.
    #[inline]
    pub fn draw(&mut self, frame: &Frame, batch: usize, state: &mut State) -> usize {
        let mut uploaded = 0;
        match self.calls[batch] {
            Call::Vertices(primitive, vertices) => {
                if primitive == Primitive::Lines {
                    state.set_line_width(line_width(frame, &frame.batches[batch]));
                }
                state.draw(self.buffer.name, primitive, vertices);
            }
            Call::Indexed { window, indices } => {
                // Not in `sync`, since desktop GL binds indices only to a vertex array.
                if std::mem::take(&mut self.has_new_indices) {
                    state.fill_indices(self.index_buffer.name, &self.indices, glow::DYNAMIC_DRAW);
                    uploaded = size_of_val(self.indices.as_slice());
                }
                state.set_indices(self.index_buffer.name);
                state.draw_indexed(self.buffer.name, window, indices);
            }
        }
        uploaded
    }

    /// Gives the number of vertices.
    fn lay_out(&mut self, frame: &Frame) -> u32 {
        self.calls.clear();
        self.indices.clear();
        self.has_new_indices = true;
        // Where the draws will have left the attributes.
        let (mut place, mut window) = (0, 0);
        for batch in &frame.batches {
            let start = place;
            if frame.route(batch) != Route::Vertices {
                self.calls.push(Call::Vertices(Primitive::Triangles, Span::default()));
            } else if let Some(vertices) = indexed_vertices(frame, batch) {
                if start + vertices - window > INDEXED_VERTICES {
                    window = start;
                }
                let first = self.indices.len();
                place = geometries(frame, batch).fold(place, |at, it| self.add_indexed(&frame.list, it, at, window));
                self.calls.push(Call::Indexed { window, indices: Span::between(first, self.indices.len()) });
            } else {
                let primitive = primitive_of(frame, batch);
                place = match frame.quads_in_one_piece(batch).filter(|_| primitive == Primitive::Quads) {
                    Some(items) => self.runs.push(Run { form: Form::Corners, items, place }),
                    None => geometries(frame, batch).fold(place, |at, it| self.add(&frame.list, it, at, primitive)),
                };
                let vertices = Span { start, len: place - start };
                if !primitive.is_reached(window, vertices) {
                    window = start;
                }
                self.calls.push(Call::Vertices(primitive, vertices));
            }
        }
        place
    }

    /// Lays out a member of a batch that has no indices of its own, and gives the place after it.
    #[inline]
    fn add(&mut self, list: &DisplayList, geometry: Geometry, place: u32, primitive: Primitive) -> u32 {
        let (form, items) = match geometry {
            Geometry::Quads(span) if primitive == Primitive::Quads => (Form::Corners, span),
            Geometry::Quads(span) => (Form::Triangles, span),
            Geometry::Mesh(id) => {
                let corner = |index| Span { start: list.mesh(id).vertices.start + index, len: 1 };
                let run = |place, index| Run { form: Form::Vertices, items: corner(index), place };
                return list.indices_of(id).iter().fold(place, |place, &index| self.runs.push(run(place, index)));
            }
            Geometry::Triangles(span) | Geometry::Lines(span) | Geometry::Points(span) => (Form::Vertices, span),
        };
        self.runs.push(Run { form, items, place })
    }

    /// As [`Self::add`], for a batch that has.
    fn add_indexed(&mut self, list: &DisplayList, geometry: Geometry, place: u32, window: u32) -> u32 {
        let in_window = |index: u32| (place - window + index) as u16;
        let vertices = list.vertex_span(geometry);
        match geometry {
            Geometry::Quads(items) => {
                let corners = |quad| Quad::TRIANGLES.map(|corner| in_window(quad * 4 + corner as u32));
                self.indices.extend((0..items.len).flat_map(corners));
                return self.runs.push(Run { form: Form::Corners, items, place });
            }
            Geometry::Mesh(id) => self.indices.extend(list.indices_of(id).iter().copied().map(in_window)),
            _ => self.indices.extend((0..vertices.len).map(in_window)),
        }
        self.runs.push(Run { form: Form::Vertices, items: vertices, place })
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
    unindexed_primitive(frame, batch)
}

#[inline]
pub fn unindexed_primitive(frame: &Frame, batch: &Batch) -> Primitive {
    // Lines and points draw alone, so the first member speaks for all.
    match geometries(frame, batch).next() {
        Some(Geometry::Lines(_)) => Primitive::Lines,
        Some(Geometry::Points(_)) => Primitive::Points,
        _ => Primitive::Triangles,
    }
}

/// The vertices of a batch that has a mesh, unless they are more than its indices would reach.
#[inline]
fn indexed_vertices(frame: &Frame, batch: &Batch) -> Option<u32> {
    if batch.quads.is_some() || !geometries(frame, batch).any(|geometry| matches!(geometry, Geometry::Mesh(_))) {
        return None;
    }
    let count = |geometry| match geometry {
        Geometry::Quads(quads) => quads.len * 4,
        other => frame.list.vertex_span(other).len,
    };
    Some(geometries(frame, batch).map(count).sum()).filter(|&vertices| vertices <= INDEXED_VERTICES)
}

#[inline]
fn geometries<'a>(frame: &'a Frame, batch: &Batch) -> impl Iterator<Item = Geometry> + use<'a> {
    frame.members(batch).filter_map(|command| Some(command.draw()?.geometry))
}

/// Lines are `uv.x` pixels wide, as points are, and their first vertex decides. Zero gives a DrawNode's default.
pub fn line_width(frame: &Frame, batch: &Batch) -> f32 {
    let first = geometries(frame, batch).next().and_then(|lines| frame.list.vertices_of(lines).next());
    first.map(|vertex| vertex.uv.x).filter(|&width| width > 0.0).unwrap_or(2.0)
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
