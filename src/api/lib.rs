//! The whole Lua API: the core's, each family's, the device's, and the list of what batchlab lacks.

mod constructors;
mod lab;
mod platform;
mod unimplemented;

use std::sync::LazyLock;

use batchlab_script::registry::Api;

pub static API: LazyLock<Api> = LazyLock::new(|| {
    let mut api = Api::default();
    batchlab_script::bindings::bind(&mut api);
    batchlab_cameras::bind(&mut api);
    batchlab_grids::bind(&mut api);
    batchlab_nodes::bind(&mut api);
    batchlab_labels::bind(&mut api);
    batchlab_particles::bind(&mut api);
    batchlab_physics::bind(&mut api);
    batchlab_tile_maps::bind(&mut api);
    batchlab_effects::bind(&mut api);
    batchlab_skeletons::bind(&mut api);
    batchlab_transitions::bind(&mut api);
    batchlab_widgets::bind(&mut api);
    batchlab_armatures::bind(&mut api);
    batchlab_builder::bind(&mut api);
    batchlab_studio::bind(&mut api);
    platform::bind(&mut api);
    lab::bind(&mut api);
    // Last, since it lists only what nobody has bound.
    unimplemented::bind(&mut api);
    api
});
