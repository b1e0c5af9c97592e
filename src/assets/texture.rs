//! An image with an identity: two textures never share a draw call, whatever their pixels.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use batchlab_base::geometry::UVec2;
use batchlab_base::source::{Line, StackId};

use crate::{Image, PixelFormat};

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
    /// What the engine would store. The pixels here are always RGBA8888.
    pub format: PixelFormat,
    /// The part that the engine would store, from the top left. A glyph page has more layers here.
    pub stored_size: UVec2,
    pub loaded_by: OnceLock<Load>,
    /// For ETC1 with a separate alpha file: the same image without that alpha.
    pub without_alpha: Option<Arc<Self>>,
    state: Mutex<TextureState>,
}

/// The call that loaded a texture.
#[derive(Debug)]
pub struct Load {
    /// Empty unless the call also made a node.
    pub stack: StackId,
    /// The innermost that is not the framework's.
    pub line: Option<Line>,
}

#[derive(Debug)]
pub struct TextureState {
    /// Other runs may have it too, until it is painted.
    pub image: Arc<Image>,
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
        Self::stored_as(name, image, PixelFormat::Rgba8888, None)
    }

    pub fn stored_as(
        name: impl Into<String>,
        image: impl Into<Arc<Image>>,
        format: PixelFormat,
        without_alpha: Option<Arc<Self>>,
    ) -> Arc<Self> {
        Arc::new(Self { without_alpha, ..Self::of(name.into(), image.into(), format) })
    }

    /// Square layers, one below the other, which the engine keeps as the channels of one square.
    pub fn layered(name: String, image: Image, format: PixelFormat) -> Arc<Self> {
        Arc::new(Self { stored_size: UVec2::splat(image.size.x), ..Self::of(name, image.into(), format) })
    }

    fn of(name: String, image: Arc<Image>, format: PixelFormat) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self {
            id: TextureId(NEXT.fetch_add(1, Ordering::Relaxed)),
            name,
            size: image.size,
            premultiplied: image.premultiplied,
            format,
            stored_size: image.size,
            loaded_by: OnceLock::new(),
            without_alpha: None,
            state: Mutex::new(TextureState { image, revision: 0, sampling: Sampling::default() }),
        }
    }

    /// What the engine would upload, without mipmaps.
    pub fn bytes(&self) -> u64 {
        let files = if self.without_alpha.is_some() { 2 } else { 1 };
        (self.stored_size.as_u64vec2().element_product() * self.format.bits()).div_ceil(8) * files
    }

    /// The texture as a shader sees it that does not read the separate alpha file.
    #[inline]
    pub fn first_file(self: &Arc<Self>) -> &Arc<Self> {
        self.without_alpha.as_ref().unwrap_or(self)
    }

    pub fn state(&self) -> MutexGuard<'_, TextureState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes pixels in place, as a glyph atlas does when it meets a new letter.
    pub fn paint<T>(&self, paint: impl FnOnce(&mut Image) -> T) -> T {
        let mut state = self.state();
        state.revision += 1;
        paint(Arc::make_mut(&mut state.image))
    }
}
