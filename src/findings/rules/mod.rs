//! The rules, a file each.

mod camera_mask;
mod cut_by_camera;
mod depth_ignored;
mod empty_sprite;
mod engine_cannot_read;
mod escapes_clip;
mod global_z_ignored;
mod hidden_by_global_z;
mod image_loaded_twice;
mod misses_render_texture;
mod missing_batch_id;
mod nested_scene;
mod shared_batch_id;
mod shared_uniform;
mod state_per_node;
mod stencil_left_behind;
mod touch_through;
mod unseen_draw;

use crate::rule::Rule;

pub static RULES: &[&Rule] = &[
    &escapes_clip::RULE,
    &stencil_left_behind::RULE,
    &hidden_by_global_z::RULE,
    &global_z_ignored::RULE,
    &misses_render_texture::RULE,
    &touch_through::RULE,
    &unseen_draw::RULE,
    &empty_sprite::RULE,
    &state_per_node::RULE,
    &shared_uniform::RULE,
    &missing_batch_id::RULE,
    &shared_batch_id::RULE,
    &nested_scene::RULE,
    &camera_mask::RULE,
    &cut_by_camera::RULE,
    &depth_ignored::RULE,
    &image_loaded_twice::RULE,
    &engine_cannot_read::RULE,
];
