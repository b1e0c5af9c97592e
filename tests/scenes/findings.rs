//! Each rule finds its mistake, and nothing once its fix is made.

use batchlab_findings::RULES;
use batchlab_test_support::{Project, repository};

/// A rule, a scene of one line, and the text in it that is the mistake, with what mends it.
const CASES: [[&str; 4]; 13] = [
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
    ["nested-scene", "kit.add(scene, 'inner', cc.Scene:create())", "cc.Scene", "cc.Layer"],
    [
        "image-loaded-twice",
        "kit.sprite(scene, 'a', 'red.png', 99, 99) kit.sprite(scene, 'b', './red.png', 199, 99)",
        "./red",
        "red",
    ],
];

fn found(code: &str) -> Vec<String> {
    // A helper is passed over only if several lines call it.
    let project = Project::scene(&format!("{code}\nkit.sprite(cc.Node:create(), 'loose', 'red.png')"));
    project.report(1).findings.iter().map(|finding| format!("{} {}", finding.rule, finding.source)).collect()
}

#[test]
fn a_mistake_is_found_at_its_line_until_it_is_mended_or_allowed() {
    for [rule, code, mistake, mended] in CASES {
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
fn every_rule_has_a_case_and_a_row_in_the_manual() {
    let page = std::fs::read_to_string(repository().join("docs/findings.md")).unwrap();
    for rule in RULES {
        assert!(CASES.iter().any(|case| case[0] == rule.name), "{}", rule.name);
        assert!(page.contains(&format!("| `{}` |", rule.name)), "{}", rule.name);
    }
}
