//! A texture, a stencil buffer and, once it is needed, a depth buffer to draw into.

use batchlab_assets::{Image, Sampling};
use batchlab_base::geometry::UVec2;
use glow::{Context, FRAMEBUFFER, HasContext, RENDERBUFFER};

use crate::device::{Device, Owned};
use crate::{GlError, textures};

pub struct Target {
    gl: Device,
    framebuffer: Owned<glow::Framebuffer>,
    color: Owned<glow::Texture>,
    stencil: Owned<glow::Renderbuffer>,
    has_depth: bool,
    /// Zero until there is something to draw into.
    size: UVec2,
}

impl Target {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        Ok(Self {
            gl: gl.clone(),
            framebuffer: gl.own(Context::create_framebuffer, Context::delete_framebuffer)?,
            color: gl.own(Context::create_texture, Context::delete_texture)?,
            stencil: gl.own(Context::create_renderbuffer, Context::delete_renderbuffer)?,
            has_depth: false,
            size: UVec2::ZERO,
        })
    }

    pub fn texture(&self) -> glow::Texture {
        self.color.name
    }

    /// Takes effect when it is next bound.
    pub fn add_depth(&mut self) {
        if !std::mem::replace(&mut self.has_depth, true) {
            self.size = UVec2::ZERO;
        }
    }

    /// Sends the draws that follow here.
    pub fn bind(&mut self, size: UVec2) -> Result<(), GlError> {
        // SAFETY: the context is current.
        unsafe { self.gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name)) };
        if size != self.size || size == UVec2::ZERO {
            self.resize(size)?;
        }
        // SAFETY: the context is current.
        unsafe { self.gl.viewport(0, 0, size.x as i32, size.y as i32) };
        Ok(())
    }

    pub fn unbind(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.bind_framebuffer(FRAMEBUFFER, None) };
    }

    fn resize(&mut self, size: UVec2) -> Result<(), GlError> {
        let gl = &self.gl;
        let limit = gl.limit(glow::MAX_TEXTURE_SIZE).min(gl.limit(glow::MAX_RENDERBUFFER_SIZE));
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GlError::FrameSize { size, limit });
        }
        self.size = UVec2::ZERO;
        textures::define(gl, self.color.name, size, None);
        textures::set_sampling(gl, size, Sampling::default());
        attach(gl, size, self.color.name, Some(self.stencil.name), self.has_depth)?;
        self.size = size;
        Ok(())
    }

    /// The pixels of the bottom left corner, up to this size, top row first.
    pub fn read(&self, most: UVec2) -> Image {
        let mut image = Image::filled(self.size.min(most), [0; 4], true);
        if image.pixels.is_empty() {
            return image;
        }
        let (width, height) = (image.size.x as i32, image.size.y as i32);
        let bytes = glow::PixelPackData::Slice(Some(image.pixels.as_flattened_mut()));
        // SAFETY: the context is current, and the slice holds four bytes for each pixel.
        unsafe {
            self.gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.name));
            self.gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            self.gl.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
        }
        self.unbind();
        let mut rows = image.pixels.chunks_exact_mut(width as usize);
        while let (Some(low), Some(high)) = (rows.next(), rows.next_back()) {
            low.swap_with_slice(high);
        }
        image
    }
}

/// Completes the bound framebuffer. A depth buffer is part of the stencil buffer.
pub fn attach(
    gl: &Device,
    size: UVec2,
    color: glow::Texture,
    stencil: Option<glow::Renderbuffer>,
    has_depth: bool,
) -> Result<(), GlError> {
    // SAFETY: the context is current.
    let complete = unsafe {
        gl.framebuffer_texture_2d(FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(color), 0);
        // GLES 2.0 has only the first format, and some desktop drivers only the second.
        [glow::STENCIL_INDEX8, glow::DEPTH24_STENCIL8].into_iter().skip(has_depth.into()).any(|format| {
            if stencil.is_some() {
                gl.bind_renderbuffer(RENDERBUFFER, stencil);
                gl.renderbuffer_storage(RENDERBUFFER, format, size.x as i32, size.y as i32);
                gl.framebuffer_renderbuffer(FRAMEBUFFER, glow::STENCIL_ATTACHMENT, RENDERBUFFER, stencil);
                gl.framebuffer_renderbuffer(
                    FRAMEBUFFER,
                    glow::DEPTH_ATTACHMENT,
                    RENDERBUFFER,
                    stencil.filter(|_| has_depth),
                );
            }
            gl.check_framebuffer_status(FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
        })
    };
    complete
        .then_some(())
        .ok_or_else(|| GlError::Driver(format!("it cannot draw into a {}x{} texture", size.x, size.y)))
}
