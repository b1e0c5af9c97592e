//! Each rule finds its mistake, and nothing once its fix is made.

use batchlab_findings::RULES;
use batchlab_profile::Engine;
use batchlab_report::Report;
use batchlab_test_support::{Project, assert_mentions, assets, repository};

/// A rule, a scene of one line, and the text in it that is the mistake, with what mends it.
const CASES: &[[&str; 4]] = &[
    [
        "escapes-clip",
        "kit.sprite(kit.clip(scene, 'clip', kit.box(40, 40), 240, 160), 'a', 'red.png', 20, 0, 0, 1)",
        "0, 1)",
        "1)",
    ],
    [
        "escapes-clip",
        "local clip = kit.add(scene, 'clip', cc.ClippingRectangleNode:create(cc.rect(0, 0, 100, 100))) \
         kit.sprite(clip, 'a', 'red.png', 100, 50, 0, 1)",
        "100, 50",
        "50, 50",
    ],
    [
        "stencil-left-behind",
        "local shape = kit.box(40, 40) \
         kit.sprite(kit.clip(scene, 'clip', shape, 240, 160, 0, 2), 'a', 'red.png', 0, 0, 0, 2) --",
        "--",
        "shape:setGlobalZOrder(2)",
    ],
    [
        "hidden-by-global-z",
        "kit.sprite(kit.sprite(scene, 'a', 'red.png', 99, 99, 0, 1), 'b', 'blue.png', 20, 20, 0, 0):setScale(0.2)",
        "0, 0)",
        "0, 1)",
    ],
    [
        "global-z-ignored",
        "kit.sprite(kit.add(scene, 'group', cc.Node:create(), 0, 0, 0, 5), 'a', 'red.png', 99, 99, 0, 0)",
        "0, 0)",
        "0, 5)",
    ],
    [
        "misses-render-texture",
        "local a = kit.sprite(cc.Node:create(), 'a', 'red.png', 60, 60, 0, 100) \
         local target = kit.add(scene, 'target', cc.RenderTexture:create(160, 140), 240, 160) \
         target:begin() a:visit() target:endToLua()",
        "100",
        "0",
    ],
    [
        "camera-mask",
        "kit.add(scene, 'eye', cc.Camera:create()):setCameraFlag(2) local hud = kit.add(scene, 'hud', cc.Node:create()) \
         hud:setCameraMask(2) kit.sprite(hud, 'late', 'red.png', 99, 99) --",
        "--",
        "hud:setCameraMask(2)",
    ],
    [
        "cut-by-camera",
        "local a = kit.sprite(scene, 'a', 'red.png', 240, 160) a:setScale(9) a:setRotation3D(cc.vec3(-60, 0, 0)) --",
        "--",
        "scene:getDefaultCamera():initPerspective(60, 1.5, 10, 2000)",
    ],
    ["unseen-draw", "kit.sprite(scene, 'a', 'red.png', 99, 99):setOpacity(0)", "setOpacity(0)", "setVisible(false)"],
    ["unseen-draw", "kit.ttf(scene, 'a', 'New', 16, 99, 99):setScale(0)", "setScale(0)", "setVisible(false)"],
    [
        "unseen-draw",
        "kit.sprite(kit.clip(scene, 'clip', kit.box(40, 40), 240, 160), 'a', 'red.png', 150, 0)",
        "150",
        "10",
    ],
    [
        "empty-sprite",
        "kit.sprite(kit.add(scene, 'group', cc.Sprite:create(), 99, 99), 'a', 'red.png')",
        "cc.Sprite",
        "cc.Node",
    ],
    [
        "state-per-node",
        "local tint = require('tint') for i = 1, 3 do \
         kit.sprite(scene, 'a', 'red.png', i * 70, 99):setGLProgramState(cc.GLProgramState:create(tint)) end",
        "create(tint)",
        "getOrCreateWithGLProgram(tint)",
    ],
    [
        "unseen-draw",
        "kit.sprite(scene, 'a', 'red.png', 99, 99) kit.sprite(scene, 'b', 'opaque.png', 99, 99):setScale(4)",
        "opaque.png",
        "ring.png",
    ],
    [
        "unseen-draw",
        "kit.sprite(scene, 'a', 'red.png', 99, 99) kit.add(scene, 'b', cc.LayerColor:create(cc.c4b(0, 0, 0, 255)))",
        "255",
        "250",
    ],
    [
        "touch-through",
        "local buy = kit.add(scene, 'buy', ccui.ImageView:create('red.png'), 99, 99) buy:setTouchEnabled(true) \
         local row = kit.clip(scene, 'list', kit.box(400, 400)) buy:retain() buy:removeFromParent() row:addChild(buy) \
         local shield = kit.add(scene, 'dialog', ccui.Layout:create()) shield:setContentSize(480, 320) \
         shield:setTouchEnabled(true) shield:addChild(cc.LayerColor:create(cc.c4b(0, 0, 0, 99))) buy:setGlobalZOrder(1)",
        "buy:setGlobalZOrder(1)",
        "",
    ],
    [
        "touch-through",
        "for i = 1, 2 do local card = kit.add(scene, 'card', ccui.Widget:create(), 99 + i * 9, 99, 0, 2 - i) \
         card:setContentSize(64, 64) card:setTouchEnabled(true) kit.sprite(card, 'face', 'red.png', 32, 32, 0, i) end",
        "2 - i",
        "i",
    ],
    [
        "shared-uniform",
        "local tint = require('tint') for i = 1, 3 do local state = cc.GLProgramState:getOrCreateWithGLProgram(tint) \
         state:setUniformVec3('u_tint', cc.vec3(1 / i, 0, 0)) \
         kit.sprite(scene, 'a', 'red.png', i * 70, 99):setGLProgramState(state) end",
        "getOrCreateWithGLProgram",
        "create",
    ],
    [
        "shared-uniform",
        "local tint = require('tint') for i = 1, 3 do local a = kit.sprite(scene, 'a', 'red.png', i * 70, 99) \
         a:setGLProgram(tint) a:getGLProgramState():setUniformVec3('u_tint', cc.vec3(1 / i, 0, 0)) end",
        "1 / i",
        "1",
    ],
    [
        "missing-batch-id",
        "local state = axb.ProgramState:new(axb.ProgramManager:getInstance():loadProgram('positionTextureColor_vs', 'hsv_fs')) \
         for i = 1, 2 do kit.sprite(scene, 'a', 'red.png', i * 70, 99):setProgramState(state) end --",
        "--",
        "state:updateBatchId()",
    ],
    [
        "shared-batch-id",
        "for i = 1, 2 do \
         local state = axb.ProgramState:new(axb.ProgramManager:getInstance():loadProgram('positionTextureColor_vs', 'hsv_fs')) \
         state:updateBatchId() state:setUniform('u_hsv', ax.bytearray.from_vec3(ax.vec3(i * 90, 1, 1))) \
         kit.sprite(scene, 'a', 'red.png', i * 70, 99):setProgramState(state) end",
        "1, 1)))",
        "1, 1))) state:updateBatchId()",
    ],
    [
        "depth-ignored",
        "local map = kit.add(scene, 'map', ccexp.TMXTiledMap:create('rows.tmx'), 80, 64) \
         kit.sprite(map, 'a', 'red.png', 144, 96, 1):setPositionZ(-4) cc.Director:getInstance():setDepthTest(false)",
        "false",
        "true",
    ],
    ["engine-cannot-read", "kit.sprite(scene, 'a', 'Red.png', 99, 99)", "Red", "red"],
    ["nested-scene", "kit.add(scene, 'inner', cc.Scene:create())", "cc.Scene", "cc.Layer"],
    [
        "image-loaded-twice",
        "kit.sprite(scene, 'a', 'red.png', 99, 99) kit.sprite(scene, 'b', './red.png', 199, 99)",
        "./red",
        "red",
    ],
];

fn found(code: &str) -> Vec<String> {
    let mut project = Project::scene(code);
    project.config.setup.engine = code.contains("axb.").then_some(Engine::Axmol);
    project.report(1).findings.iter().map(|finding| format!("{} {}", finding.rule, finding.source)).collect()
}

#[test]
fn a_mistake_is_found_at_its_line_until_it_is_mended_or_allowed() {
    for &[rule, code, mistake, mended] in CASES {
        let expected = format!("{rule} scene.lua:1");
        assert!(found(code).contains(&expected), "{rule}: {:?}", found(code));
        assert_eq!(found(&code.replace(mistake, mended)), [""; 0], "{rule}");
        assert!(!found(&format!("{code} -- batchlab: allow {rule}")).contains(&expected), "{rule}");
    }
}

#[test]
fn the_nodes_of_one_line_are_one_finding() {
    let code =
        "for i = 1, 4 do kit.sprite(kit.add(scene, 'group' .. i, cc.Sprite:create(), 99, 99), 'a', 'red.png') end";
    let findings = Project::scene(code).report(1).findings;
    let [finding] = &findings[..] else { panic!("{findings:?}") };
    assert_eq!((finding.nodes, finding.message.split(' ').next()), (4, Some("\"group1\"")));
}

#[test]
fn a_uniform_that_moves_for_all_of_its_nodes_is_no_finding() {
    let code = "local state, time = cc.GLProgramState:create(require('tint')), 0
        state:setUniformVec3('u_tint', cc.vec3(1, 1, 1))
        scene:scheduleUpdateWithPriorityLua(function(step)
            time = time + step
            kit.sprite(scene, 'a', 'red.png', 99, 99):setGLProgramState(state)
            state:setUniformVec3('u_tint', cc.vec3(time, 0, 0))
        end, 0)";
    assert_eq!(Project::scene(code).report(9).findings, []);
}

#[test]
fn a_file_in_a_form_that_the_engine_lacks_is_found_at_the_line_that_loads_it() {
    let font = std::fs::read_to_string(assets().join("bitmap.fnt")).unwrap();
    let page = std::fs::read(assets().join("bitmap.png")).unwrap();
    let mut binary = Vec::new();
    plist::Value::from_file(assets().join("ui.plist")).unwrap().to_writer_binary(&mut binary).unwrap();
    let utf_16 = "\u{FEFF}return 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let label = "kit.bitmap(scene, 'a', 'Hi', 'bitmap.fnt', 99, 99)";
    let cases: [(_, _, Vec<u8>, _); 5] = [
        (label, "bitmap.fnt", font.lines().map(|line| format!("<{line} />")).collect::<String>().into(), "XML"),
        (label, "bitmap.fnt", font.replace('\n', "\r").into(), "CR alone"),
        (label, "bitmap.fnt", font.trim_end().into(), "last entry"),
        ("cc.SpriteFrameCache:getInstance():addSpriteFrames('ui.plist')", "ui.plist", binary, "binary plist"),
        ("require('wide')", "wide.lua", utf_16, "UTF-16"),
    ];
    for (code, name, bytes, cause) in cases {
        let findings =
            Project::scene(&format!("\n{code}")).with(name, bytes).with("bitmap.png", &page).report(1).findings;
        let [finding] = &findings[..] else { panic!("{cause}: {findings:?}") };
        assert_eq!(finding.rule, "engine-cannot-read");
        assert_mentions(&finding.message, &[name, cause]);
        assert_eq!(finding.source, "scene.lua:2");
    }
    assert_eq!(found(label), [""; 0]);
}

/// Scenes after public bug reports: the line of each, the finding or remedy that it gets there, and the text that the
/// answer replaces, with what.
const TROUBLES: &[(&str, u32, &str, &str, &str)] = &[
    ("capture-with-global-z", 6, "misses-render-texture", "60, 60, 0, 100", "60, 60"),
    ("empty-sprites-as-groups", 6, "empty-sprite", "cc.Sprite:create()", "cc.Node:create()"),
    (
        "home-screen-of-widgets",
        12,
        "Use a bitmap font",
        "Text:create(caption, \"DejaVuSans.ttf\", 18)",
        "TextBMFont:create(caption, 'bitmap.fnt')",
    ),
    ("late-child-misses-camera-mask", 11, "camera-mask", "180, -1)", "180, -1):setCameraMask(world:getCameraMask())"),
    ("lifted-child-leaves-clip", 8, "escapes-clip", "25, 0, 1)", "25, 1)"),
    (
        "list-items-with-bitmap-labels",
        15,
        "Pack the images into one sheet",
        "kit.bitmap(item, \"caption\" .. i, \"Level \" .. i, \"bitmap.fnt\"",
        "kit.sprite(item, 'caption', '#slot.png'",
    ),
    ("old-label-below-zero", 6, "global-z-ignored", "160, 0, -10)", "160, -10)"),
    ("shader-state-per-sprite", 8, "state-per-node", "create(program)", "getOrCreateWithGLProgram(program)"),
    ("shared-state-last-uniform", 10, "shared-uniform", "getOrCreateWithGLProgram", "create"),
    ("spine-with-custom-shader", 7, "state-per-node", "create(program)", "getOrCreateWithGLProgram(program)"),
    (
        "sprite-among-vertex-z-tiles",
        7,
        "depth-ignored",
        "return scene",
        "cc.Director:getInstance():setDepthTest(true) return scene",
    ),
    (
        "tilted-map-loses-top",
        9,
        "cut-by-camera",
        "return scene",
        "scene:getDefaultCamera():initPerspective(60, 480 / 320, 10, 5000) return scene",
    ),
    ("unseen-labels-still-draw", 8, "unseen-draw", "if i % 3 == 0", "hint:setVisible(false) if i % 3 == 0"),
];

#[test]
fn each_reported_trouble_gets_an_answer_that_ends_it() {
    let scenes = std::fs::read_dir(repository().join("tests/recordings/reports")).unwrap().map(|it| it.unwrap().path());
    for path in scenes.filter(|path| path.extension().is_some_and(|it| it == "lua")) {
        let trouble = TROUBLES.iter().find(|trouble| path.file_stem().is_some_and(|name| name == trouble.0));
        let &(name, line, answer, mistake, mended) = trouble.unwrap_or_else(|| panic!("{path:?} has no answer"));
        let (scene, line) = (std::fs::read_to_string(&path).unwrap(), format!("scene.lua:{line}"));
        let [before, after] = [scene.clone(), scene.replace(mistake, mended)].map(|it| Project::new(it).report(1));
        let answers = |report: &Report| {
            report.findings.iter().any(|finding| finding.source == line && finding.rule == answer)
                || report.causes.iter().any(|cause| cause.source == line && cause.remedy.starts_with(answer))
        };
        assert!(answers(&before), "{name}: {:?} {:?}", before.findings, before.causes);
        assert!(!answers(&after), "{name}: {:?} {:?}", after.findings, after.causes);
    }
}

#[test]
fn every_rule_has_a_case_and_a_row_in_the_manual() {
    let page = std::fs::read_to_string(repository().join("docs/findings.md")).unwrap();
    for rule in RULES {
        assert!(CASES.iter().any(|case| case[0] == rule.name), "{}", rule.name);
        assert!(page.contains(&format!("| `{}` |", rule.name)), "{}", rule.name);
    }
}
