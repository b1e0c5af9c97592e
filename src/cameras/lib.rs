//! What scripts do with cameras and depth. The core draws by them.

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
