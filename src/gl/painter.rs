//! Draws a frame's batches, each with one GL draw call.

use std::sync::Arc;

use glow::HasContext;

use super::device::Device;
use super::palette::Palette;
use super::programs::{Placement, Programs, Variant};
use super::slots::{Slot, Slots};
use super::state::State;
use super::stream::Stream;
use super::target::Target;
use super::textures::Textures;
use super::view::Look;
use super::{GlError, View};
use crate::assets::Image;
use crate::batch::{Batch, DrawState, Frame, Material, Owner, Quad, Renderer, Stencil};
use crate::geometry::{Rect, UVec2, WHITE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PaintOptions {
    pub view: View,
    /// Draws only the first so many batches.
    pub draw_limit: Option<usize>,
    /// Multiplies the red, green, blue and opacity of everything in the normal view.
    pub brightness: [f32; 4],
}

impl Default for PaintOptions {
    fn default() -> Self {
        Self { view: View::Normal, draw_limit: None, brightness: [1.0; 4] }
    }
}

/// What one paint cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The batches drawn.
    pub draws: usize,
    /// Of vertices and palette slots. Textures are not counted.
    pub bytes_uploaded: usize,
    /// The palette slots drawn, holes included.
    pub slots: usize,
    pub holes: usize,
}

/// Must be made, used and dropped while its context is current. Others may use the context between paints.
pub struct Painter {
    gl: Device,
    target: Target,
    textures: Textures,
    programs: Programs,
    state: State,
    stream: Stream,
    palette: Palette,
    slots: Slots,
}

impl Painter {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self, GlError> {
        let gl = Device::new(gl);
        Ok(Self {
            target: Target::new(&gl)?,
            textures: Textures::new(&gl)?,
            programs: Programs::new(&gl),
            state: State::new(&gl)?,
            stream: Stream::new(&gl)?,
            palette: Palette::new(&gl)?,
            slots: Slots::default(),
            gl,
        })
    }

    /// Draws into the painter's own texture, and leaves the default framebuffer bound.
    pub fn paint(&mut self, frame: &Frame, options: &PaintOptions) -> Result<Stats, GlError> {
        let mut stats = Stats { bytes_uploaded: self.sync(frame)?, ..Stats::default() };
        let drawn = self.target.bind(frame.list.size).and_then(|()| {
            self.programs.begin(&frame.list);
            self.state.begin(options.view.background(frame.list.clear_color, options.brightness));
            let drawn = self.draw_batches(frame, options, &mut stats);
            self.state.end();
            drawn
        });
        self.target.unbind();
        drawn.map(|()| stats)
    }

    /// The last picture painted: opaque, with the top row first.
    pub fn read(&self) -> Image {
        self.target.read(UVec2::MAX)
    }

    /// Holds the last picture painted: opaque, with the bottom row at v = 0. It is the same texture at every size.
    pub fn texture(&self) -> glow::Texture {
        self.target.texture()
    }

    /// Who held each palette slot of a batch in the last frame painted. `None` is a hole.
    /// Empty for a batch that went the stream way.
    pub fn slots(&self, batch: usize) -> &[Option<Owner>] {
        self.slots.owners(batch)
    }

    /// Waits until the driver has drawn everything.
    pub fn finish(&self) {
        // Under GALLIUM_NOOP, glFinish does not wait for Mesa's driver thread, and Mesa can crash on an upload to a
        // buffer that the thread still holds. Reading a pixel does wait.
        self.target.read(UVec2::ONE);
        // SAFETY: the context is current.
        unsafe { self.gl.finish() };
    }

    /// The GL objects that the painter holds.
    pub fn object_count(&self) -> usize {
        self.gl.object_count()
    }

    /// Brings textures, slots and vertices up to date, and gives the bytes of vertices uploaded.
    fn sync(&mut self, frame: &Frame) -> Result<usize, GlError> {
        self.textures.sync(&frame.list)?;
        match frame.options.renderer {
            Renderer::Stream => self.slots = Slots::default(),
            Renderer::Palette => {
                self.palette.check_size(frame.options.palette_size)?;
                self.slots.sync(frame);
            }
        }
        self.stream.sync(frame)
    }

    fn draw_batches(&mut self, frame: &Frame, options: &PaintOptions, stats: &mut Stats) -> Result<(), GlError> {
        stats.draws = frame.batches.len().min(options.draw_limit.unwrap_or(usize::MAX));
        let batches = &frame.batches[..stats.draws];
        for (index, batch) in batches.iter().enumerate() {
            let look = options.view.look(index, batch, options.brightness);
            match batch.quads.filter(|_| frame.options.renderer == Renderer::Palette) {
                Some(quads) => {
                    self.prepare(Placement::Palette(frame.options.palette_size), batch.material, batch.state, look)?;
                    let slots = self.slots.packed(index);
                    self.palette.draw(slots, &self.programs, &mut self.state);
                    stats.bytes_uploaded += size_of_val(slots);
                    stats.slots += slots.len();
                    stats.holes += slots.len() - quads.len as usize;
                }
                None => {
                    self.prepare(Placement::Vertices, batch.material, batch.state, look)?;
                    self.stream.draw(frame, index, &mut self.state);
                }
            }
            if options.view == View::Stencil {
                self.show_opening(frame.list.area(), batch, batches.get(index + 1))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn prepare(
        &mut self,
        placement: Placement,
        material: Material,
        clip: DrawState,
        look: Look,
    ) -> Result<(), GlError> {
        self.state.set_texture(self.textures.get(material.texture)?);
        self.state.set_blend(look.blend);
        self.state.set_clip(clip);
        self.programs.select(Variant { placement, program: material.program, ink: look.ink }, look.factor)
    }

    /// If a batch is the last to write a clip's stencil, colours what the clip lets through.
    /// That cannot wait for the end of the frame, since the next clip takes over the bit.
    fn show_opening(&mut self, area: Rect, batch: &Batch, next: Option<&Batch>) -> Result<(), GlError> {
        let written = |batch: &Batch| match batch.state.stencil {
            Stencil::Write { mask, .. } => Some(mask),
            _ => None,
        };
        let Some(bit) = written(batch).filter(|&bit| next.and_then(written) != Some(bit)) else { return Ok(()) };
        let mask = bit | bit.wrapping_sub(1);
        let (look, clip) =
            (Look::opening(mask.count_ones()), DrawState { stencil: Stencil::Test { mask }, ..batch.state });
        self.prepare(Placement::Palette(1), Material::untextured(look.blend), clip, look)?;
        self.palette.draw(&[Slot::of(&Quad::upright(area, Rect::default(), WHITE))], &self.programs, &mut self.state);
        Ok(())
    }
}
