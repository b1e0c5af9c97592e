//! The cap on the textures that text is painted into.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::geometry::UVec2;

/// Clones share one account.
#[derive(Clone, Default)]
pub(crate) struct Budget(batchlab_assets::Budget<512>);

impl Budget {
    pub fn texture(&self, name: String, size: UVec2, paint: impl FnOnce() -> Image) -> Result<Arc<Texture>, String> {
        let texture = self.0.admit(size, || Texture::new(name.clone(), paint()));
        texture.map_err(|excess| format!("with {name}, the textures of text {excess}"))
    }
}
