//! The cap on the textures that text is painted into.

use std::sync::Arc;

use batchlab_assets::{Image, PixelFormat, Texture};
use batchlab_base::geometry::{Rgba, UVec2};

/// Clones share one account.
#[derive(Clone, Default)]
pub(crate) struct Budget(batchlab_assets::Budget<512>);

impl Budget {
    pub fn texture(&self, name: String, size: UVec2, paint: impl FnOnce() -> Image) -> Result<Arc<Texture>, String> {
        self.admit(&name, size, || Texture::new(&name, paint()))
    }

    /// A page of glyphs, filled with one colour.
    pub fn page(&self, name: String, size: UVec2, format: PixelFormat, fill: Rgba) -> Result<Arc<Texture>, String> {
        self.admit(&name, size, || Texture::layered(name.clone(), Image::filled(size, fill, false), format))
    }

    fn admit(&self, name: &str, size: UVec2, make: impl FnOnce() -> Arc<Texture>) -> Result<Arc<Texture>, String> {
        self.0.admit(size, make).map_err(|excess| format!("with {name}, the textures of text {excess}"))
    }
}
