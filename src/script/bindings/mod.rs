//! The Lua API of the core. These files only convert arguments; what a method does is in `batchlab_scene`.

pub mod actions;
mod codecs;
mod component_lua;
mod components;
pub mod director;
mod engines;
mod events;
mod file_utils;
pub(crate) mod host;
pub mod image;
mod node;
pub mod sprite;
mod textures;

use batchlab_scene::Class;

pub use self::node::set_user_object;
use crate::registry::Api;

/// What only batchlab has.
pub static LAB: Class = Class::namespace("lab");

pub fn bind(api: &mut Api) {
    node::bind(api);
    components::bind(api);
    component_lua::bind(api);
    director::bind(api);
    events::bind(api);
    file_utils::bind(api);
    textures::bind(api);
    image::bind(api);
    sprite::bind(api);
    actions::bind(api);
}
