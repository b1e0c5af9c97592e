//! The Lua API of these kinds, a file each.

mod auto_polygon;
mod clipping;
mod draw_node;
mod layer;
mod motion_streak;
mod multiplex;
mod parallax;
mod progress_timer;
mod sprite_batch;

use batchlab_script::registry::Api;

pub fn bind(api: &mut Api) {
    auto_polygon::bind(api);
    clipping::bind(api);
    draw_node::bind(api);
    layer::bind(api);
    motion_streak::bind(api);
    multiplex::bind(api);
    parallax::bind(api);
    progress_timer::bind(api);
    sprite_batch::bind(api);
}
