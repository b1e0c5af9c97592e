//! Render textures, shaders, particles, tile maps and skinned meshes.

mod particles;
mod programs;
mod render_texture;
mod skinned_mesh;
mod tile_map;

use super::prelude::*;
use crate::scene::TEXTURE;

static IMAGE: Class = Class::new("cc.Image", &REF);

pub fn bind(api: &mut Api) {
    let parts = [render_texture::bind, programs::bind, particles::bind, tile_map::bind, skinned_mesh::bind];
    parts.into_iter().for_each(|bind| bind(api));
    bind!(api, &TEXTURE, |w| {
        PVRImagesHavePremultipliedAlpha(premultiplied: bool) => w.effects.pvr_is_premultiplied = premultiplied;
    });
    bind!(api, &IMAGE, |w| {
        setPVRImagesHavePremultipliedAlpha(premultiplied: bool) => w.effects.pvr_is_premultiplied = premultiplied;
    });
    api.missing(&IMAGE, "new setPNGPremultipliedAlphaEnabled");
}
