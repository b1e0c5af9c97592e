//! The engine's Lua API. These files only convert arguments; what a method does is in `scene`.

mod actions;
mod blend;
mod clipping;
mod director;
mod draw_node;
mod effects;
mod events;
mod file_utils;
pub mod host;
mod lab;
mod label;
mod layer;
mod motion_streak;
mod node;
mod platform;
mod progress_timer;
mod sprite;
mod studio;
mod textures;
mod transitions;
mod unimplemented;
mod widgets;

use super::registry::Api;

/// What every file of bindings needs.
mod prelude {
    pub use std::rc::Rc;

    pub use super::blend::bind_blend;
    pub use crate::error::{Error, Result};
    pub use crate::geometry::{Rect, Rgba, Vec2, vec2};
    pub use crate::scene::{Callback, Class, NODE, NodeId, REF, Value, World};
    pub(crate) use crate::script::convert::{Bytes, Is, Text, arg, classed, numbered};
    pub(crate) use crate::script::registry::{Api, Hot, bind};
    pub use crate::script::types::{Color4F, Rgb, Size, the};
}

pub fn all() -> Api {
    let mut api = Api::default();
    let parts = [
        node::bind,
        director::bind,
        events::bind,
        file_utils::bind,
        textures::bind,
        sprite::bind,
        layer::bind,
        clipping::bind,
        label::bind,
        progress_timer::bind,
        draw_node::bind,
        motion_streak::bind,
        actions::bind,
        transitions::bind,
        widgets::bind,
        effects::bind,
        studio::bind,
        platform::bind,
        lab::bind,
        unimplemented::bind,
    ];
    parts.into_iter().for_each(|bind| bind(&mut api));
    api
}
