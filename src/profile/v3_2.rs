//! cocos2d-x 3.2.

use crate::{DrawKind, Profile, v3_17};

pub const PROFILE: Profile = Profile {
    version: "3.2",
    title: "cocos2d-x 3.2",
    joining_kinds: &[DrawKind::Sprite, DrawKind::Particles, DrawKind::SkinnedMesh],
    queues_flush: false,
    stable_ties: false,
    buffer_quads: 10_922,
    skips_empty_clips: false,
    group_end_flushes: false,
    culls_to_scene: true,
    scenes_have_a_camera: false,
    reads_etc1_alpha: false,
    sheets_choose_format: false,
    grid_confines_global_z: false,
    runs_helper_module: false,
    recorded_classes: Some(&[
        "Sprite",
        "SpriteBatchNode",
        "Label",
        "LayerColor",
        "LayerGradient",
        "ProgressTimer",
        "DrawNode",
        "ClippingNode",
    ]),
    director_events: &["director_after_update"],
    clues: &[],
    ..v3_17::PROFILE
};
