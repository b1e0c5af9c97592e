//! The framebuffers of render textures, and the frame that their contents belong to.
//!
//! A frame may be painted many times, or only in part. So its targets are backed up first, and restored unless the run
//! has moved on to a later frame.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use batchlab_assets::{Texture, TextureId};
use batchlab_base::geometry::{Rgba, UVec2};
use batchlab_batch::{History, Painting, Target};
use glow::{COLOR_ATTACHMENT0, Context, FRAMEBUFFER, HasContext, TEXTURE_2D};
use rustc_hash::FxHashMap;

use crate::device::{Device, Owned};
use crate::textures::Textures;
use crate::{GlError, target, textures};

pub struct Surfaces {
    gl: Device,
    surfaces: FxHashMap<TextureId, Surface>,
    /// The run whose targets these are, and the frame at whose start the backups were taken.
    run: u64,
    frame: u32,
    /// Whether all of that frame has been painted since.
    pub complete: bool,
}

struct Surface {
    original: Weak<Texture>,
    size: UVec2,
    color: glow::Texture,
    framebuffer: Owned<glow::Framebuffer>,
    _stencil: Option<Owned<glow::Renderbuffer>>,
    backup: Owned<glow::Texture>,
    backed_up: bool,
}

impl Surfaces {
    pub fn new(gl: &Device) -> Self {
        Self { gl: gl.clone(), surfaces: FxHashMap::default(), run: 0, frame: 0, complete: false }
    }

    /// Takes the targets back to the start of some frame. Gives the paintings that lead from there to the history's.
    pub fn rewind<'a>(
        &mut self,
        history: &'a History,
        textures: &mut Textures,
    ) -> Result<&'a [Arc<Painting>], GlError> {
        self.surfaces.retain(|_, surface| surface.original.strong_count() > 0);
        if self.run != history.run || history.now < self.frame {
            self.reset(textures);
        }
        let from = |frame| &history.paintings[history.paintings.partition_point(|painting| painting.number < frame)..];
        let stands = self.complete && from(self.frame).first().is_some_and(|painting| painting.number == self.frame);
        for surface in self.surfaces.values_mut() {
            if std::mem::take(&mut surface.backed_up) && !stands {
                surface.copy(&self.gl, surface.backup.name, surface.color);
            }
        }
        self.complete = false;
        let first = self.frame + u32::from(stands);
        if !history.reaches_back_to(first) {
            self.reset(textures);
            return Err(GlError::HistoryLost);
        }
        (self.run, self.frame) = (history.run, history.now);
        Ok(from(first))
    }

    /// Leaves every target blank.
    pub fn reset(&mut self, textures: &mut Textures) {
        self.surfaces.drain().for_each(|(id, _)| textures.forget(id));
        (self.run, self.frame, self.complete) = (0, 0, false);
    }

    /// Gives each target a framebuffer. Their textures must have been uploaded.
    pub fn sync(&mut self, targets: &[Target], textures: &Textures) -> Result<(), GlError> {
        for target in targets {
            if let Entry::Vacant(entry) = self.surfaces.entry(target.texture.id) {
                entry.insert(Surface::new(&self.gl, target, textures.get(target.texture.id)?)?);
            }
        }
        Ok(())
    }

    pub fn back_up(&mut self, targets: &[Target]) {
        for target in targets {
            if let Some(surface) = self.surfaces.get_mut(&target.texture.id).filter(|surface| !surface.backed_up) {
                surface.copy(&self.gl, surface.color, surface.backup.name);
                surface.backed_up = true;
            }
        }
    }

    /// Sends the draws that follow to a target that has been synced.
    pub fn bind(&self, target: &Target) {
        let surface = &self.surfaces[&target.texture.id];
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_framebuffer(FRAMEBUFFER, Some(surface.framebuffer.name));
            self.gl.viewport(0, 0, target.viewport.x as i32, target.viewport.y as i32);
        }
    }

    /// Fills the bound target.
    pub fn clear(&self, color: Rgba) {
        let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
        // SAFETY: the context is current.
        unsafe {
            self.gl.clear_color(red, green, blue, alpha);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }
}

impl Surface {
    fn new(gl: &Device, target: &Target, color: glow::Texture) -> Result<Self, GlError> {
        let size = target.texture.size;
        let framebuffer = gl.own(Context::create_framebuffer, Context::delete_framebuffer)?;
        let stencil = target.has_stencil.then(|| gl.own(Context::create_renderbuffer, Context::delete_renderbuffer));
        let (stencil, backup) = (stencil.transpose()?, gl.own(Context::create_texture, Context::delete_texture)?);
        textures::define(gl, backup.name, size, None);
        // SAFETY: the context is current.
        unsafe { gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer.name)) };
        target::attach(gl, size, color, stencil.as_ref().map(|stencil| stencil.name), false)?;
        let original = Arc::downgrade(&target.texture);
        Ok(Self { original, size, color, framebuffer, _stencil: stencil, backup, backed_up: false })
    }

    /// GLES 2.0 copies only out of a framebuffer, so the source takes the target's place for a moment.
    fn copy(&self, gl: &Device, from: glow::Texture, to: glow::Texture) {
        // SAFETY: the context is current, and both textures have the surface's size.
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name));
            gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, Some(from), 0);
            gl.bind_texture(TEXTURE_2D, Some(to));
            gl.copy_tex_sub_image_2d(TEXTURE_2D, 0, 0, 0, 0, 0, self.size.x as i32, self.size.y as i32);
            gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, Some(self.color), 0);
        }
    }
}
