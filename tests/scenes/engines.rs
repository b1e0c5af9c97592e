//! The Lua API of 4.0 and Axmol, what they no longer have, and how a game names its engine.

use batchlab_profile::{Engine, Release};
use batchlab_test_support::{Project, assert_mentions, pixel};

fn under(engine: Engine, mut project: Project) -> Project {
    project.config.setup.engine = Some(engine);
    project
}

/// A game's folder, with its script and its other files.
fn game(script: &str, code: &str, files: &[(&str, &str)]) -> Project {
    let mut project = files.iter().fold(Project::new("").with(script, code), |all, (name, text)| all.with(name, text));
    project.config.scene = project.path("");
    project
}

const SHOW: &str = "cc.Director:getInstance():runWithScene(cc.Scene:create())";

#[test]
fn each_engine_has_its_own_names() {
    let code = "print(ccb.Program ~= nil, ax ~= nil, cc.Node.setProgramState ~= nil)";
    let printed = Engine::ALL.map(|engine| under(engine, Project::scene(code)).output(1).concat());
    assert_eq!(printed, ["false\tfalse\tfalse", "false\tfalse\tfalse", "true\tfalse\ttrue", "true\ttrue\ttrue"]);
}

#[test]
fn removed_calls_are_all_listed_with_their_lines_and_the_scene_still_runs() {
    let code = "local a = kit.sprite(scene, 'a', 'red.png', 99, 99)
        a:setGLProgramState(cc.GLProgramState:getOrCreateWithGLProgramName('ShaderUIGrayScale'))
        a:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
        cc.Director:getInstance():getOpenGLView()
        print('end')";
    let listed = |engine| {
        let report = under(engine, Project::scene(code)).report(1);
        assert_eq!((report.draw_calls, &report.output[..]), (1, &["end".to_owned()][..]));
        Vec::from_iter(report.removed_calls.iter().map(|call| format!("{} {}", call.source, call.name)))
    };
    assert_eq!(listed(Engine::V3_17), [""; 0]);
    let with_gl = ["scene.lua:2 cc.GLProgramState", "scene.lua:2 cc.Node:setGLProgramState", "scene.lua:3 gl.ONE"];
    assert_eq!(listed(Engine::V4_0), with_gl);
    assert_eq!(listed(Engine::Axmol), [&with_gl[..], &["scene.lua:4 cc.Director:getOpenGLView"]].concat());
    let calls = under(Engine::Axmol, Project::scene(code)).report(1).removed_calls;
    assert_mentions(calls[3].text(), &["scene.lua:4", "getRenderView"]);
}

#[test]
fn a_games_files_tell_its_engine_unless_one_is_asked_for() {
    let cases: [(_, &[_], _); 5] = [
        ("src/main.lua", &[], "3.17"),
        ("src/main.lua", &[(".cocos-project.json", r#"{"engine_version": "cocos2d-x-3.2"}"#)], "3.2"),
        ("src/main.lua", &[(".cocos-project.json", "\u{FEFF}{\r\n\"engine_version\": \"cocos2d-x-4.0\"}")], "4.0"),
        ("src/main.lua", &[(".axproj", "")], "axmol"),
        ("Content/src/main.lua", &[], "axmol"),
    ];
    for (script, files, engine) in cases {
        assert_eq!(game(script, SHOW, files).report(1).engine, engine, "{script} {files:?}");
    }
    let report = under(Engine::V3_17, game("Content/src/main.lua", SHOW, &[])).report(1);
    assert_eq!(report.engine, "3.17");
    assert_mentions(report.engine_notes.concat(), &["Axmol"]);
}

#[test]
fn a_release_without_a_profile_gets_the_nearest_and_hears_what_differs() {
    let nearest = |name: &str| name.parse::<Release>().map(Release::nearest);
    assert_eq!(
        ["3.0", "3.10", "3.17.2", "Axmol"].map(nearest),
        [Engine::V3_2, Engine::V3_17, Engine::V3_17, Engine::Axmol].map(Ok)
    );
    assert!(["2.2", "3.18", "5.0", "3", ""].iter().all(|name| nearest(name).is_err()));
    let report =
        game("src/main.lua", SHOW, &[(".cocos-project.json", r#"{"engine_version": "cocos2d-x-3.14.1"}"#)]).report(1);
    assert_mentions(report.engine_notes.concat(), &["3.14", "3.17", "3.15", ".cocos-project.json"]);
}

#[test]
fn an_axmol_project_has_axmols_type_names_and_its_own_shaders() {
    let code = "local scene, sprite = ax.Scene:create(), ax.Sprite:create('red.png')
        local program = axb.ProgramManager:getInstance():loadProgram('positionTextureColor_vs', 'custom/paint_fs')
        local state = axb.ProgramState:new(program)
        state:setUniform('u_paint', ax.bytearray.from_vec4(ax.vec4(0, 1, 0, 1)))
        sprite:setProgramState(state)
        sprite:setPosition(240, 160)
        scene:addChild(sprite)
        ax.Director:getInstance():runWithScene(scene)
        print(tolua.type(sprite))";
    let shader = "#version 310 es
        precision highp float;
        layout(location = TEXCOORD0) in vec2 v_texCoord;
        layout(binding = 0) uniform sampler2D u_tex0;
        layout(std140) uniform fs_ub { vec4 u_paint; };
        layout(location = SV_Target0) out vec4 FragColor;
        void main() { FragColor = u_paint * texture(u_tex0, v_texCoord).a; }";
    let project = game("Content/src/main.lua", code, &[("Source/shaders/paint.frag", shader)]);
    assert_eq!(project.output(2), ["ax.Sprite"]);
    assert_eq!(pixel(&project.picture(2), 240, 160), [0, 255, 0]);
}

#[test]
fn an_axmol_project_keeps_what_only_later_releases_lack() {
    let code = format!(
        "ax.Director:getInstance():getGLView()
        ax.Layer:create():setTouchEnabled(true)
        print(ax.LabelTTF) {SHOW}"
    );
    let report = game("Content/src/main.lua", &code, &[]).report(1);
    assert_eq!(report.output, ["nil"]);
    let listed = Vec::from_iter(report.removed_calls.iter().map(|call| &*call.name));
    assert_eq!(listed, ["cc.Director:getGLView", "cc.Layer:setTouchEnabled"]);
}

#[test]
fn syntax_that_only_newer_lua_has_is_named() {
    for code in ["local a = 7 // 2", "local a <const> = 1", "local a <close> = nil"] {
        let error = under(Engine::Axmol, Project::scene(&format!("\n{code}"))).error(1);
        assert_mentions(error, &["scene.lua:2", "Lua 5."]);
    }
}

#[test]
fn a_game_may_wrap_a_classs_index_and_set_a_functions_environment() {
    let code = "local methods = getmetatable(cc.Layer)
        local index = methods.__index
        function methods.__index(object, key) return key == 'extra' and 7 or index(object, key) end
        local layer = cc.Layer:create():setTag(3)
        print(layer.extra, layer:getTag(), layer.other, scene.extra, debug.setfenv(function() return a end, { a = 1 })())";
    assert_eq!(Project::scene(code).output(1), ["7\t3\tnil\tnil\t1"]);
}
