//! Draws a frame's batches, each with one GL draw call.

use std::sync::Arc;

use batchlab_assets::Image;
use batchlab_base::geometry::{Affine2, Rect, UVec2, WHITE};
use batchlab_batch::{Batch, Depth, DrawState, Frame, History, Material, Owner, Quad, Renderer, Route, Stencil};
use glow::HasContext;

use crate::custom::Custom;
use crate::device::Device;
use crate::palette::Palette;
use crate::programs::{Placement, Programs, Variant};
use crate::projection::Projection;
use crate::skinned::Skinned;
use crate::slots::{Slot, Slots};
use crate::state::State;
use crate::stream::Stream;
use crate::surfaces::Surfaces;
use crate::target::Target;
use crate::textures::Textures;
use crate::transient::Transient;
use crate::view::Look;
use crate::{GlError, View};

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
    /// Of vertices, indices and palette slots. Textures are not counted.
    pub bytes_uploaded: usize,
    /// The palette slots drawn, holes included.
    pub slots: usize,
    pub holes: usize,
}

impl Stats {
    #[inline]
    fn count_slots(&mut self, slots: &[Slot]) {
        self.bytes_uploaded += size_of_val(slots);
        self.slots += slots.len();
    }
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
    skinned: Skinned,
    custom: Custom,
    transient: Transient,
    surfaces: Surfaces,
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
            skinned: Skinned::new(&gl),
            custom: Custom::new(&gl),
            transient: Transient::new(&gl)?,
            surfaces: Surfaces::new(&gl),
            gl,
        })
    }

    /// Draws into the painter's own texture, and leaves the default framebuffer bound.
    pub fn paint(&mut self, frame: &Frame, options: &PaintOptions) -> Result<Stats, GlError> {
        let painted = self.catch_up(&frame.list.history).and_then(|()| {
            let bytes_uploaded = self.sync(frame)?;
            self.surfaces.back_up(&frame.list.targets);
            let stats = self.draw(frame, frame.list.size, options)?;
            self.surfaces.complete = stats.draws == frame.batches.len();
            Ok(Stats { bytes_uploaded: bytes_uploaded + stats.bytes_uploaded, ..stats })
        });
        self.target.unbind();
        painted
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

    /// Replays into the render targets the earlier frames that this painter has not drawn.
    fn catch_up(&mut self, history: &History) -> Result<(), GlError> {
        let missed = self.surfaces.rewind(history, &mut self.textures)?;
        // What they drew on the screen is of no use, so it is given one pixel.
        let replayed = missed.iter().try_for_each(|painting| {
            self.sync(&painting.frame)?;
            self.draw(&painting.frame, UVec2::ONE, &PaintOptions::default()).map(drop)
        });
        replayed.inspect_err(|_| self.surfaces.reset(&mut self.textures))
    }

    /// Brings textures, slots and vertices up to date, and gives the bytes of vertices uploaded.
    fn sync(&mut self, frame: &Frame) -> Result<usize, GlError> {
        self.textures.sync(&frame.list)?;
        self.surfaces.sync(&frame.list.targets, &self.textures)?;
        self.skinned.sync();
        self.custom.sync();
        match frame.options.renderer {
            Renderer::Stream => self.slots = Slots::default(),
            Renderer::Palette => {
                self.palette.check_size(frame.options.palette_size)?;
                self.slots.sync(frame);
            }
        }
        self.stream.sync(frame)
    }

    fn draw(&mut self, frame: &Frame, screen: UVec2, options: &PaintOptions) -> Result<Stats, GlError> {
        if !frame.list.depths.is_empty() {
            self.target.add_depth();
        }
        self.target.bind(screen)?;
        self.programs.begin(&frame.list);
        self.state.begin(options.view.background(frame.list.clear_color, options.brightness));
        let drawn = self.draw_batches(frame, screen, options);
        self.target.bind(screen)?;
        self.state.end();
        drawn
    }

    fn draw_batches(&mut self, frame: &Frame, screen: UVec2, options: &PaintOptions) -> Result<Stats, GlError> {
        let draws = frame.batches.len().min(options.draw_limit.unwrap_or(usize::MAX));
        let (batches, mut stats) = (&frame.batches[..draws], Stats { draws, ..Stats::default() });
        let has_one_projection = Projection::is_constant(frame);
        for (index, batch) in batches.iter().enumerate() {
            if !frame.list.targets.is_empty() {
                self.clear_targets(frame, index);
                match batch.state.target {
                    Some(target) => self.surfaces.bind(frame.list.target(target)),
                    None => self.target.bind(screen)?,
                }
            }
            if !has_one_projection {
                self.programs.set_projection(Projection::of(frame, batch));
            }
            // A target's picture is a texture like any other, which no view changes.
            let options = if batch.state.target.is_some() { &PaintOptions::default() } else { options };
            self.draw_batch(frame, index, options.view.look(index, batch, options.brightness), &mut stats)?;
            if options.view == View::Stencil {
                self.show_opening(frame.list.area(), batch, batches.get(index + 1))?;
            }
        }
        self.clear_targets(frame, draws);
        Ok(stats)
    }

    #[inline]
    fn draw_batch(&mut self, frame: &Frame, index: usize, look: Look, stats: &mut Stats) -> Result<(), GlError> {
        let (batch, size) = (&frame.batches[index], frame.options.palette_size);
        match frame.route(batch) {
            Route::Vertices => {
                self.prepare(Placement::Vertices, batch.material, batch.state, look)?;
                stats.bytes_uploaded += self.stream.draw(frame, index, &mut self.state);
            }
            Route::Squares => {
                self.prepare(Placement::Palette(size), batch.material, batch.state, look)?;
                let slots = self.slots.packed(index);
                self.palette.draw(slots, &self.programs, &mut self.state);
                stats.count_slots(slots);
                stats.holes += slots.len() - batch.quads.unwrap_or_default().len as usize;
            }
            Route::Skinned => {
                self.prepare(Placement::Skinned(size), batch.material, batch.state, look)?;
                self.programs.set_slots(self.slots.packed(index));
                stats.bytes_uploaded += self.skinned.draw(frame, batch, &mut self.state)?;
                stats.count_slots(self.slots.packed(index));
            }
            Route::Projected => {
                self.prepare(Placement::Projected, batch.material, batch.state, look)?;
                stats.bytes_uploaded += self.transient.draw(frame, batch, Affine2::IDENTITY, &mut self.state);
            }
            Route::Custom(id) => {
                self.set_state(batch.material, batch.state, look)?;
                self.programs.deselect();
                self.custom.select((frame, batch, id), look, self.programs.projection().matrix, &self.textures)?;
                stats.bytes_uploaded +=
                    self.transient.draw(frame, batch, frame.list.shadings.to_pixels.inverse(), &mut self.state);
            }
        }
        Ok(())
    }

    fn clear_targets(&mut self, frame: &Frame, batch: usize) {
        for clear in frame.clears_before(batch) {
            self.state.set_clip(DrawState::default());
            self.surfaces.bind(frame.list.target(clear.target));
            self.surfaces.clear(clear.color);
        }
    }

    #[inline]
    fn set_state(&mut self, material: Material, clip: DrawState, look: Look) -> Result<(), GlError> {
        self.state.set_texture(self.textures.get(material.texture)?);
        self.state.set_blend(look.blend);
        self.state.set_clip(clip);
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
        self.set_state(material, clip, look)?;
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
        let (look, clip) = (
            Look::opening(mask.count_ones()),
            DrawState { stencil: Stencil::Test { mask }, depth: Depth::Off, ..batch.state },
        );
        self.prepare(Placement::Palette(1), Material::untextured(look.blend), clip, look)?;
        self.palette.draw(&[Slot::of(&Quad::upright(area, Rect::default(), WHITE))], &self.programs, &mut self.state);
        Ok(())
    }
}
