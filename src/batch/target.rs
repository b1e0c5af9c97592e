//! A texture that is drawn into.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::{Rect, UVec2};

#[derive(Clone)]
pub struct Target {
    /// Its first row is the bottom of the picture.
    pub texture: Arc<Texture>,
    pub has_stencil: bool,
    /// How much of the texture is drawn into, from its first texel.
    pub viewport: UVec2,
    /// The part of the frame's plane, in pixels, that fills the viewport.
    pub area: Rect,
}
