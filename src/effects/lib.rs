//! Render textures, shaders and skinned meshes.

pub mod backend;
mod bindings;
mod essl;
mod painting;
pub mod programs;
pub mod queue;
pub mod render_texture;
pub mod skinned_mesh;
mod unbatched;
mod uniform_writes;

pub use bindings::bind;
