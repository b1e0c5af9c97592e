//! cocos2d-x 4.0.

use crate::removed::WITH_GL;
use crate::{Backend, Clue, Profile, Removed, v3_17};

pub const PROFILE: Profile = Profile {
    version: "4.0",
    title: "cocos2d-x 4.0",
    buffer_spans_frame: true,
    clip_children_have_a_queue: true,
    scissor_layouts_have_a_queue: true,
    inner_scissor_stays: true,
    alpha_test_is_shared: false,
    scroll_views_clip: false,
    tile_depth_is_global_z: false,
    grids_have_a_queue: false,
    grid_confines_global_z: false,
    backend: Some(&Backend {
        has_batch_ids: false,
        widgets_compile_programs: true,
        textures_reset_program: true,
        color_varying: "v_fragmentColor",
        sampler: "u_texture",
        programs: &[
            (2, "positionColor"),
            (5, "positionTexture"),
            (6, "positionTextureColor"),
            (7, "positionTextureColorAlphaTest"),
            (15, "grayScale"),
        ],
        custom_type: 30,
    }),
    libraries: &["backend", "v4_0"],
    clues: &[Clue::Text { file: "src/cocos/init.lua", with: "physics3d", without: "Opengl" }],
    removed: &[
        WITH_GL,
        &[
            Removed::new("cc.GLProgram", "ccb.Device:getInstance():newProgram(vertex, fragment)"),
            Removed::new("ccexp.VideoPlayer", "ccui.VideoPlayer"),
        ],
    ],
    ..v3_17::PROFILE
};
