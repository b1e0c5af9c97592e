//! A texture that is drawn into.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::Rect;

#[derive(Clone)]
pub struct Target {
    /// Its first row is the bottom of the picture.
    pub texture: Arc<Texture>,
    pub has_stencil: bool,
    /// The part of the frame's plane, in pixels, that fills the texture.
    pub area: Rect,
}
