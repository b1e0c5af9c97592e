//! cocos2d-x 3.17.

use crate::{DrawKind, Profile};

pub const PROFILE: Profile = Profile {
    version: "3.17",
    joining_kinds: &[DrawKind::Sprite, DrawKind::Particles, DrawKind::SkinnedMesh, DrawKind::BitmapText],
    queues_flush: true,
    stable_ties: true,
    buffer_quads: 16_384,
    skips_empty_clips: true,
    group_end_flushes: true,
    culls_to_scene: false,
    scenes_have_a_camera: true,
    reads_etc1_alpha: true,
    sheets_choose_format: true,
    grid_confines_global_z: true,
    runs_helper_module: true,
    recorded_classes: None,
    director_events: &[
        "director_before_update",
        "director_after_update",
        "director_before_draw",
        "director_before_set_next_scene",
        "director_after_set_next_scene",
    ],
};
