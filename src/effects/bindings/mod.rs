//! The Lua API of render textures, shaders and skinned meshes.

mod backend;
mod programs;
mod render_texture;
mod skinned_mesh;

use batchlab_script::registry::Api;

pub fn bind(api: &mut Api) {
    render_texture::bind(api);
    programs::bind(api);
    backend::bind(api);
    skinned_mesh::bind(api);
}
