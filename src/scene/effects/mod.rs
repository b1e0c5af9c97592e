//! Render textures, shaders, particles, tile maps and skinned meshes.

use super::{Canvas, World};
use crate::error::Result;

/// What effects keep between frames, apart from their nodes.
#[derive(Default)]
pub struct Effects {}

impl Effects {
    /// Adds what scripts drew before the visit.
    pub fn before_visit(&self, _canvas: &mut Canvas) {}

    /// Adds what the commands refer to.
    pub fn after_visit(&self, _canvas: &mut Canvas) {}

    /// Whether the next frame differs from this one even if no node changes.
    pub fn is_animated(&self) -> bool {
        false
    }
}

impl World {
    /// Ends a frame, drawn or not.
    pub fn retire_effects(&mut self) -> Result {
        Ok(())
    }
}
