//! An image with an identity: two textures never share a draw call, whatever their pixels.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Image;
use crate::geometry::UVec2;

/// Unique in the process, so one GL context can serve any number of scenes. Never shown to users.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(u32);

impl TextureId {
    pub const NONE: Self = Self(0);
}

#[derive(Debug)]
pub struct Texture {
    pub id: TextureId,
    /// What reports call it.
    pub name: String,
    pub size: UVec2,
    pub premultiplied: bool,
    state: Mutex<TextureState>,
}

#[derive(Debug)]
pub struct TextureState {
    pub image: Image,
    /// Rises whenever `image` changes.
    pub revision: u32,
    pub sampling: Sampling,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    pub minify: Filter,
    pub magnify: Filter,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    #[default]
    Linear,
    /// Only to minify, and only where both sides are powers of two.
    Mipmap,
}

/// All but `Clamp` need sides that are powers of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Clamp,
    Repeat,
    Mirror,
}

impl Texture {
    pub fn new(name: impl Into<String>, image: Image) -> Arc<Self> {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Arc::new(Self {
            id: TextureId(NEXT.fetch_add(1, Ordering::Relaxed)),
            name: name.into(),
            size: image.size,
            premultiplied: image.premultiplied,
            state: Mutex::new(TextureState { image, revision: 0, sampling: Sampling::default() }),
        })
    }

    pub fn state(&self) -> MutexGuard<'_, TextureState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes pixels in place, as a glyph atlas does when it meets a new letter.
    pub fn paint<T>(&self, paint: impl FnOnce(&mut Image) -> T) -> T {
        let mut state = self.state();
        state.revision += 1;
        paint(&mut state.image)
    }
}
