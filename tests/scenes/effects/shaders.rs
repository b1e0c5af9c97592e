use std::process::Command;

use batchlab_gl::{Camera, Dialect, Ink, PaintOptions, Sources, built_in_sources, script_sources};
use batchlab_test_support::{assert_mentions, pixel};

use super::*;

/// With `program(body)`, whose fragment shader has that `main`, and `add(name, x, state)`.
fn shaded(code: &str) -> Project {
    let helpers = "local function program(body, matrix) return cc.GLProgram:createWithByteArrays(\
        'attribute vec4 a_position; varying vec2 at; void main() { at = a_position.xy; gl_Position = ' .. \
        (matrix or 'CC_PMatrix') .. ' * a_position; }', \
        'varying vec2 at; uniform vec4 tint; uniform sampler2D other;\\nvoid main() {\\n' .. body .. '}') end; \
        local function add(name, x, state) local s = kit.add(scene, name, box(255, 0, 0, 0, 0), x, 50); \
        if state then s:setGLProgramState(state) end; return s end;";
    scene(&format!("{helpers} {code}"))
}

#[test]
fn sprites_batch_by_state_object() {
    let project = shaded(
        "local own, State = program('gl_FragColor = tint;'), cc.GLProgramState
        local plain = add('plain', 10)
        add('same', 30, State:getOrCreateWithGLProgramName('ShaderPositionTextureColor_noMVP'))
        add('equal', 50, State:create(plain:getGLProgram()))
        add('a', 70):setGLProgram(own); add('b', 90, State:getOrCreateWithGLProgram(own))
        add('c', 110, State:create(own))
        add('gray', 130):setGLProgram(cc.GLProgramCache:getInstance():getGLProgram('ShaderUIGrayScale'))
        print(plain:getGLProgramState() == scene:getChildByName('same'):getGLProgramState(), scene:getGLProgram())",
    );
    assert_eq!(project.draws(1), ["plain same", "equal", "a b", "c", "gray"]);
    assert_eq!(project.report(1).draws[3].detail, "another GLProgramState object");
    assert_eq!(project.output(1), ["true\tnil"]);
    let image = picture_of_both(project, 1);
    assert_eq!([50, 130].map(|x| pixel(&image, x, 50)), [RED, [54; 3]]);
}

#[test]
fn each_state_has_its_own_uniforms() {
    let project = shaded(
        "local own, State = program('gl_FragColor = vec4(tint.rgb, 1.0);'), cc.GLProgramState
        local named, located = State:create(own), State:create(own)
        named:setUniformVec4('tint', { x = 1, y = 0, z = 0, w = 1 })
        located:setUniformVec4(gl.getUniformLocation(own:getProgram(), 'tint'), { x = 0, y = 0, z = 1, w = 1 })
        add('a', 10, named); add('b', 40, located); add('unset', 70, State:create(own))
        scene:scheduleUpdateWithPriorityLua(function() named:setUniformVec4('tint', { x = 0, y = 1 }) end, 0)",
    );
    let mut session = project.run(1);
    let colors = |image| [10, 40, 70].map(|x| pixel(&image, x, 50));
    assert_eq!(colors(batchlab_test_support::picture(&session)), [RED, BLUE, BLACK]);
    session.step().unwrap();
    assert_eq!(colors(batchlab_test_support::picture(&session)), [GREEN, BLUE, BLACK]);
}

#[test]
fn a_texture_is_a_uniform_by_object_or_by_name() {
    let project = shaded(
        "local canvas, own = cc.RenderTexture:create(4, 4), program('gl_FragColor = texture2D(other, vec2(0.5));')
        canvas:retain(); canvas:clear(0, 1, 0, 1)
        local texture = canvas:getSprite():getTexture()
        for i, given in ipairs({ texture, texture:getName() }) do
            add('s', i * 30, cc.GLProgramState:create(own)):getGLProgramState():setUniformTexture('other', given)
        end",
    );
    let image = picture_of_both(project, 3);
    assert_eq!([30, 60].map(|x| pixel(&image, x, 50)), [GREEN; 2]);
}

#[test]
fn shaders_get_the_clock_points_and_the_nodes_matrix() {
    let project = shaded(
        "cc.Director:getInstance():getOpenGLView():setDesignResolutionSize(240, 160, cc.ResolutionPolicy.SHOW_ALL)
        add('clock', 20):setGLProgram(program('gl_FragColor = vec4(CC_Time.y, step(at.y, 61.0), 0.0, 1.0);'))
        add('twice', 60):setGLProgram(program('gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0);', 'CC_MVPMatrix'))",
    );
    let mut session = project.run(1);
    assert!(session.world.is_animated());
    (0..12).for_each(|_| _ = session.step().unwrap());
    let image = batchlab_test_support::picture(&session);
    assert_eq!(pixel(&image, 40, 100), [51, 255, 0]);
    assert_eq!([pixel(&image, 120, 100), pixel(&image, 220, 180)], [BLACK, BLUE]);
}

#[test]
fn a_broken_shader_is_counted_without_gl_and_named_when_painted() {
    let session = shaded("add('s', 10):setGLProgram(program('gl_FragColor = oops;'))").run(1);
    assert_eq!(session.frame().batches.len(), 1);
    let error = Camera::new().unwrap().capture(session.frame(), &PaintOptions::default()).unwrap_err();
    assert_mentions(error, &["scene.lua:1", "the fragment shader does not compile", "0:3(", "oops"]);
}

#[test]
fn a_node_that_cannot_take_a_program_stops_the_scene() {
    let project =
        shaded("cc.Node:create():setGLProgram(program(''))\ncc.LayerColor:create():setGLProgram(program(''))");
    assert_mentions(project.error(1), &["scene.lua:2", "cc.LayerColor"]);
}

/// Ordinary in a game, and each part is an error in some dialect: names that it has taken, precisions that differ
/// between the stages or that it lacks, and functions that it has renamed.
const AWKWARD: &str = r#"
    local awkward = cc.GLProgram:createWithByteArrays([[
        attribute vec4 a_position; attribute vec4 smooth; varying lowp vec4 flat;
        uniform float round; uniform int sample; uniform sampler2D texture;
        void main() {
            flat = smooth * round * float(sample) + texture2DLod(texture, vec2(0.5), 0.0) * 0.0;
            gl_Position = CC_PMatrix * a_position;
        }]], [[
        precision mediump float;
        varying mediump vec4 flat;
        uniform float round; uniform int sample; uniform lowp sampler2D texture;
        struct Light { vec4 filter; }; uniform Light layout;
        vec4 inverse(vec4 color) { return vec4(1.0 - color.rgb, 1.0); }
        void main() {
            vec4 textureSize = texture2D(texture, vec2(0.5)) * texture2DProj(texture, vec3(1.0));
        #if __VERSION__ >= 130
            oops
        #endif
            gl_FragData[0] = inverse(textureSize * flat * layout.filter * round * float(sample));
        }]])
    awkward:bindAttribLocation('smooth', cc.VERTEX_ATTRIB_COLOR); awkward:link()
    local state = cc.GLProgramState:create(awkward)
    state:setUniformFloat('round', 1); state:setUniformInt('sample', 1)
    state:setUniformVec4('layout.filter', { x = 1, y = 1, z = 1, w = 1 })
    add('awkward', 10, state)"#;

#[test]
fn names_that_a_dialect_has_taken_are_a_scripts_to_use() {
    assert_eq!(pixel(&shaded(AWKWARD).picture(1), 10, 50), [0, 255, 255]);
    let session = shaded("add('s', 10):setGLProgram(program('gl_FragColor = filter;'))").run(1);
    let error = Camera::new().unwrap().capture(session.frame(), &PaintOptions::default()).unwrap_err();
    assert!(error.to_string().contains("filter") && !error.to_string().contains("lab_script"), "{error}");
}

const DIALECTS: [Dialect; 3] = [Dialect::Es, Dialect::Legacy, Dialect::Core];

/// Compiles and links with Khronos's reference compiler, which forgives less than Mesa.
fn assert_valid(sources: Sources) {
    let [vertex, fragment] = &sources;
    let files = Project::new("").with("a.vert", vertex).with("a.frag", fragment);
    let output = Command::new("glslangValidator").args(["-l", "a.vert", "a.frag"]).current_dir(files.path("")).output();
    let output = output.expect("glslangValidator should be installed; Debian has it in glslang-tools");
    assert!(output.status.success(), "{}\n{vertex}\n{fragment}", String::from_utf8_lossy(&output.stdout));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs glslangValidator")]
fn every_built_in_shader_is_valid_in_every_dialect() {
    DIALECTS.into_iter().flat_map(|dialect| built_in_sources(32, dialect)).for_each(assert_valid);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs glslangValidator")]
fn scripts_shaders_are_valid_in_every_dialect() {
    let engines =
        "for name in ([[PositionTextureColor_noMVP UIGrayScale PositionTextureColor PositionTextureColorAlphaTest
            PositionTextureColorAlphaTest_NoMV PositionColor PositionColor_noMVP PositionTexture PositionTexture_uColor
            PositionTextureA8Color Position_uColor]]):gmatch('%S+') do
        add(name, 10, cc.GLProgramState:create(cc.GLProgramCache:getInstance():getGLProgram('Shader' .. name)))
    end";
    let session = shaded(&format!("{AWKWARD} {engines}")).run(1);
    let states = &session.frame().list.shadings.states;
    assert_eq!(states.len(), 12);
    for shader in states.values().map(|state| &state.shader) {
        // An ink only adds to the script's text, so one script is enough to try them all.
        let inks = if shader.aliases.is_empty() { &[Ink::Natural][..] } else { &Ink::ALL };
        for &ink in inks {
            DIALECTS.into_iter().for_each(|dialect| assert_valid(script_sources(shader, ink, dialect)));
        }
        let without_highp = |source: String| source.replace("GL_FRAGMENT_PRECISION_HIGH", "ABSENT");
        assert_valid(script_sources(shader, Ink::Natural, Dialect::Es).map(without_highp));
    }
}
