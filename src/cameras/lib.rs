//! The Lua API of cameras and depth. The drawing itself is in `batchlab_scene`.

mod billboard;
mod brush;
mod camera;
mod node;
pub mod orbit;

use batchlab_script::prelude::Api;

pub fn bind(api: &mut Api) {
    node::bind(api);
    camera::bind(api);
    brush::bind(api);
    billboard::bind(api);
    orbit::bind(api);
}
