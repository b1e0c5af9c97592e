//! The Lua API of render textures, shaders and skinned meshes.

mod backend;
mod filtered_sprite;
mod gl_context;
mod gl_node;
mod programs;
mod radial_gradient;
mod render_texture;
mod skinned_mesh;

use batchlab_script::registry::Api;

pub fn bind(api: &mut Api) {
    render_texture::bind(api);
    programs::bind(api);
    backend::bind(api);
    skinned_mesh::bind(api);
    gl_node::bind(api);
    gl_context::bind(api);
    radial_gradient::bind(api);
    filtered_sprite::bind(api);
}
