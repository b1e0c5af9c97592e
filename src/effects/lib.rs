//! Render textures, shaders and skinned meshes.

mod bindings;
mod painting;
pub mod programs;
pub mod queue;
pub mod render_texture;
pub mod skinned_mesh;
mod uniform_writes;

pub use bindings::bind;
