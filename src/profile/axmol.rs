//! Axmol 2.9.

use crate::removed::WITH_GL;
use crate::{Backend, Clue, DrawKind, Profile, Removed, v4_0};

pub const PROFILE: Profile = Profile {
    version: "axmol",
    title: "Axmol 2.9",
    joining_kinds: &[
        DrawKind::Sprite,
        DrawKind::Particles,
        DrawKind::SkinnedMesh,
        DrawKind::BitmapText,
        DrawKind::ColorLayer,
        DrawKind::SpriteBatch,
    ],
    stencil_takes_global_z: true,
    scissor_follows_corners: true,
    scroll_views_clip: true,
    tile_maps_are_fast: true,
    outlines_distance_fields: true,
    underline_share: 1.0 / 12.0,
    damps_after_step: false,
    points_are_sizes: true,
    backend: Some(&Backend {
        has_batch_ids: true,
        widgets_compile_programs: false,
        textures_reset_program: false,
        color_varying: "v_color",
        sampler: "u_tex0",
        programs: &[
            (2, "positionColor"),
            (4, "positionTexture"),
            (5, "positionTextureColor"),
            (6, "positionTextureColorAlphaTest"),
            (15, "grayScale"),
            (33, "hsv"),
        ],
        custom_type: 0x1000,
    }),
    libraries: &["backend", "axmol"],
    framework: "axmol",
    clues: &[
        Clue::File(".axproj"),
        Clue::File("Content/src/main.lua"),
        Clue::File("src/axmol/init.lua"),
        Clue::Text { file: "src/main.lua", with: "axmol.init", without: "cocos.init" },
    ],
    removed: &[WITH_GL, REMOVED],
    ..v4_0::PROFILE
};

const REMOVED: &[Removed] = &[
    Removed::new("cc.GLProgram", "axb.ProgramManager:getInstance():loadProgram(vertex, fragment)"),
    Removed::new("cc.TMXTiledMap", "ax.FastTMXTiledMap"),
    Removed::recently("cc.GLView*", "ax.RenderView*"),
    Removed::recently("cc.Director:getGLView", "director:getRenderView()"),
    Removed::recently("cc.Director:setGLView", "director:setRenderView(view)"),
    Removed::new("cc.Director:getOpenGLView", "director:getRenderView()"),
    Removed::new("cc.Director:setOpenGLView", "director:setRenderView(view)"),
    Removed::new("cc.Director:isDisplayStats", "director:isStatsDisplay()"),
    Removed::new("ccexp.VideoPlayer", "axui.MediaPlayer"),
    Removed::new("cc.ControlButton", "axui.Button"),
    Removed::new("cc.ControlSlider", "axui.Slider"),
    Removed::new("cc.ControlSwitch", "axui.CheckBox"),
    Removed::new("cc.ControlStepper cc.ControlPotentiometer cc.ControlColourPicker", ""),
    Removed::recently(
        "cc.Layer:registerScriptTouchHandler cc.Layer:unregisterScriptTouchHandler cc.Layer:setTouchEnabled
         cc.Layer:isTouchEnabled cc.Layer:setTouchMode cc.Layer:getTouchMode cc.Layer:setSwallowsTouches
         cc.Layer:isSwallowsTouches cc.Layer:onTouch cc.Layer:removeTouch",
        "ax.EventListenerTouchOneByOne",
    ),
    Removed::recently(
        "cc.Layer:registerScriptKeypadHandler cc.Layer:unregisterScriptKeypadHandler cc.Layer:setKeyboardEnabled
         cc.Layer:setKeypadEnabled cc.Layer:isKeyboardEnabled",
        "ax.EventListenerKeyboard",
    ),
    Removed::recently(
        "cc.Layer:registerScriptAccelerateHandler cc.Layer:setAccelerometerEnabled cc.Layer:setAccelerometerInterval",
        "ax.EventListenerAcceleration",
    ),
    Removed::new("cc.DrawNode:setLineWidth cc.DrawNode:getLineWidth", "drawLine(from, to, color, thickness)"),
    Removed::new("cc.EventMouse:getCursorX", "event:getLocation().x"),
    Removed::new("cc.EventMouse:getCursorY", "event:getLocation().y"),
    Removed::new("cc.FileUtils:createDirectory", "files:createDirectories(path)"),
    Removed::new("cc.FileUtils:getFileExtension", "files:getPathExtension(path)"),
    Removed::new(
        "cc.FileUtils:addSearchResolutionsOrder cc.FileUtils:setSearchResolutionsOrder
         cc.FileUtils:getSearchResolutionsOrder",
        "files:addSearchPath(path)",
    ),
    Removed::new(
        "cc.UserDefault:getXMLFilePath cc.UserDefault:isXMLFileExist cc.RenderTexture:setSprite cc.Camera:getType
         cc.SpriteFrameCache:addSpriteFramesWithFileContent",
        "",
    ),
    Removed::new("cc.PLATFORM_OS_*", "ax.PLATFORM_*"),
    Removed::new("cc.TEXTURE2_D_PIXEL_FORMAT_*", "axb.PixelFormat"),
];
