//! Render textures, shaders, skinned meshes, and drawing with GL directly.

pub mod backend;
mod bindings;
mod essl;
mod gl_context;
pub mod gl_node;
mod painting;
pub mod programs;
pub mod queue;
pub mod radial_gradient;
pub mod render_texture;
pub mod skinned_mesh;
mod unbatched;
mod uniform_writes;

pub use bindings::bind;

batchlab_lang::messages!("remarks");
