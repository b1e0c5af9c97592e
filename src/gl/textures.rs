//! Keeps GL's copies of textures in step with the originals, for as long as those live.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use batchlab_assets::{Filter, Sampling, Texture, TextureId, Wrap};
use batchlab_base::geometry::{Rgba, UVec2, WHITE};
use batchlab_batch::DisplayList;
use glow::{Context, HasContext, TEXTURE_2D};
use rustc_hash::FxHashMap;

use crate::GlError;
use crate::device::{Device, Owned};

pub struct Textures {
    gl: Device,
    white: Owned<glow::Texture>,
    copies: FxHashMap<TextureId, Uploaded>,
    max_side: u32,
}

struct Uploaded {
    original: Weak<Texture>,
    object: Owned<glow::Texture>,
    revision: Option<u32>,
    sampling: Sampling,
}

impl Textures {
    pub fn new(gl: &Device) -> Result<Self, GlError> {
        let white = gl.own(Context::create_texture, Context::delete_texture)?;
        define(gl, white.name, UVec2::ONE, Some(&[WHITE]));
        set_sampling(
            gl,
            UVec2::ONE,
            Sampling { minify: Filter::Nearest, magnify: Filter::Nearest, ..Sampling::default() },
        );
        Ok(Self { gl: gl.clone(), white, copies: FxHashMap::default(), max_side: gl.limit(glow::MAX_TEXTURE_SIZE) })
    }

    /// Deletes the copies of textures that have died, and uploads what is new in the list.
    pub fn sync(&mut self, list: &DisplayList) -> Result<(), GlError> {
        self.copies.retain(|_, copy| copy.original.strong_count() > 0);
        list.textures
            .values()
            .chain(list.targets.iter().map(|target| &target.texture))
            .try_for_each(|texture| self.upload(texture))
    }

    /// Drops a copy that has been drawn into. The next will be the original again.
    pub fn forget(&mut self, id: TextureId) {
        self.copies.remove(&id);
    }

    #[inline]
    pub fn get(&self, id: TextureId) -> Result<glow::Texture, GlError> {
        match self.copies.get(&id) {
            Some(copy) => Ok(copy.object.name),
            None if id == TextureId::NONE => Ok(self.white.name),
            None => Err(GlError::MissingTexture),
        }
    }

    fn upload(&mut self, texture: &Arc<Texture>) -> Result<(), GlError> {
        let (gl, state) = (&self.gl, texture.state());
        let size = state.image.size;
        if size.max_element() > self.max_side {
            return Err(GlError::TextureSize { name: texture.name.clone(), size, limit: self.max_side });
        }
        let copy = match self.copies.entry(texture.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Uploaded {
                original: Arc::downgrade(texture),
                object: gl.own(Context::create_texture, Context::delete_texture)?,
                revision: None,
                sampling: state.sampling,
            }),
        };
        if copy.revision != Some(state.revision) {
            define(gl, copy.object.name, size, Some(&state.image.pixels));
            gl.check_memory(&texture.name)?;
        } else if copy.sampling != state.sampling {
            // SAFETY: the context is current.
            unsafe { gl.bind_texture(TEXTURE_2D, Some(copy.object.name)) };
        } else {
            return Ok(());
        }
        set_sampling(gl, size, state.sampling);
        (copy.revision, copy.sampling) = (Some(state.revision), state.sampling);
        Ok(())
    }
}

/// Gives a texture its size and pixels, and leaves it bound.
pub fn define(gl: &Device, texture: glow::Texture, size: UVec2, pixels: Option<&[Rgba]>) {
    assert!(pixels.is_none_or(|pixels| pixels.len() == size.x as usize * size.y as usize));
    let (width, height) = (size.x as i32, size.y as i32);
    let bytes = glow::PixelUnpackData::Slice(pixels.map(<[Rgba]>::as_flattened));
    // SAFETY: the context is current, and the slice holds four bytes for each pixel.
    unsafe {
        gl.bind_texture(TEXTURE_2D, Some(texture));
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
        gl.tex_image_2d(TEXTURE_2D, 0, glow::RGBA as i32, width, height, 0, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
    }
}

/// Sets up the bound texture. GLES 2.0 repeats and mipmaps only those whose sides are powers of two.
pub fn set_sampling(gl: &Device, size: UVec2, sampling: Sampling) {
    let power_of_two = size.x.is_power_of_two() && size.y.is_power_of_two();
    let mipmapped = power_of_two && sampling.minify == Filter::Mipmap;
    let filter = |filter| if filter == Filter::Nearest { glow::NEAREST } else { glow::LINEAR };
    let [wrap_s, wrap_t] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat if power_of_two => glow::REPEAT,
        Wrap::Mirror if power_of_two => glow::MIRRORED_REPEAT,
        _ => glow::CLAMP_TO_EDGE,
    });
    let parameters = [
        (glow::TEXTURE_MIN_FILTER, if mipmapped { glow::LINEAR_MIPMAP_NEAREST } else { filter(sampling.minify) }),
        (glow::TEXTURE_MAG_FILTER, filter(sampling.magnify)),
        (glow::TEXTURE_WRAP_S, wrap_s),
        (glow::TEXTURE_WRAP_T, wrap_t),
    ];
    // SAFETY: the context is current.
    unsafe {
        parameters.into_iter().for_each(|(name, value)| gl.tex_parameter_i32(TEXTURE_2D, name, value as i32));
        if mipmapped {
            gl.generate_mipmap(TEXTURE_2D);
        }
    }
}
