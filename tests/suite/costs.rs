//! Textures, overdraw and vertices, and their budgets.

use proptest::prelude::*;
use serde_json::json;

use crate::support::{Project, assert_mentions, json, run, seeded};

/// A coin, and on frames 5 to 9 also a veil over the whole frame and a knight, whose texture stays loaded.
const VEIL: &str = "local scene, frame = cc.Scene:create(), 1
    display.newSprite('lab/coin.png', 99, 99):addTo(scene)
    local veil = cc.LayerColor:create(cc.RED):addTo(scene):setName('veil'):hide()
    scene:onUpdate(function()
        frame = frame + 1; veil:setVisible(frame >= 5 and frame < 10)
        if frame == 5 then display.newSprite('lab/knight.png', 300, 300):addTo(veil) end
    end)
    return scene";

#[test]
fn each_texture_has_its_size_format_share_and_line() {
    let project = Project::scene(
        "kit.add(scene, '', cc.Sprite:create('tiles.png', cc.rect(0, 0, 32, 32)), 99, 99)
        kit.add(scene, '', cc.Sprite:create('tiles.png', cc.rect(16, 0, 32, 32)), 199, 99)
        cc.Texture2D:setDefaultAlphaPixelFormat(cc.TEXTURE2_D_PIXEL_FORMAT_RGB_A4444)
        cc.Director:getInstance():getTextureCache():addImage('disc.png')",
    );
    let report = project.report(1);
    let rows =
        report.textures.iter().map(|it| json!([it.name, it.width, it.height, it.format, it.bytes, it.used, it.source]));
    let expected = [
        json!(["disc.png", 96, 96, "RGBA4444", 96 * 96 * 2, 0.0, "scene.lua:4"]),
        json!(["tiles.png", 128, 32, "RGBA8888", 128 * 32 * 4, 0.375, "scene.lua:1"]),
    ];
    assert_eq!(Vec::from_iter(rows), expected);
    assert_eq!((report.texture_bytes, report.vertices), (96 * 96 * 2 + 128 * 32 * 4, 12));
}

#[test]
fn overdraw_is_the_area_that_passes_the_frame_and_its_clips() {
    let layer = "cc.LayerColor:create(cc.RED)";
    for (code, expected) in [
        (format!("for i = 1, 3 do {layer}:addTo(scene) end"), 3.0),
        (format!("{layer}:addTo(scene):move(240, 160)"), 0.25),
        (format!("{layer}:addTo(scene):setScale(1e4):setRotation(30)"), 1.0),
        (format!("{layer}:addTo(scene):setOpacity(0); {layer}:addTo(scene):hide()"), 1.0),
        (format!("{layer}:addTo(cc.ClippingRectangleNode:create(cc.rect(0, 0, 48, 320)):addTo(scene))"), 0.1),
        (format!("{layer}:addTo(cc.ClippingNode:create(kit.box(240, 160):move(240, 160)):addTo(scene))"), 0.25),
    ] {
        assert_eq!(Project::scene(&code).report(1).overdraw, expected, "{code}");
    }
}

#[test]
fn the_nodes_that_draw_most_are_named() {
    let project = Project::new(VEIL);
    let report = json(&project, "explain scene.lua --frame 5");
    let largest = &report["overdraw_causes"][0];
    assert_eq!(
        json!([largest["largest"], largest["source"], largest["overdraw"]]),
        json!(["veil", "scene.lua:3", 1.0])
    );
    assert_mentions(
        run(&project, "explain scene.lua --frame 5 --all", 0),
        &["69.2 KiB in 2", "49.0 KiB lab/knight.png 112x112 RGBA8888, 100% used scene.lua:6", "1.00 veil scene.lua:3"],
    );
}

#[test]
fn each_cost_has_a_budget_that_holds_over_the_span() {
    let project = Project::new(VEIL);
    for (flag, enough, too_little, culprit) in [
        ("texture", "70K", "69k", "scene.lua:6: 49.0 KiB, lab/knight.png"),
        ("overdraw", "1.03", "1", "scene.lua:3: 1.00 in 1 node"),
        ("vertex", "18", "17", "scene.lua:2: 6 vertices"),
    ] {
        let explain =
            |flags: String, status| run(&project, &format!("explain scene.lua --{flag}-budget {flags}"), status);
        explain(format!("{enough} --frames 1-20"), 0);
        explain(format!("{too_little} --frames 1-4"), 0);
        assert_mentions(explain(format!("{too_little} --frames 1-20"), 1), &["over budget", "on frame 5", culprit]);
        assert_mentions(explain(format!("{too_little} --frames 1-20 --frame 20"), 1), &["add --frame 5"]);
        ["NaN", "=-1", "3X"].into_iter().for_each(|bad| _ = explain(bad.into(), 2));
    }
    let peaks = &json(&project, "explain scene.lua --frames 1-20 --vertex-budget 18")["peaks"];
    assert_eq!(*peaks, json!({ "vertices": { "peak": 18.0, "frame": 5 } }));
    run(&Project::new("return cc.Scene:create()"), "explain scene.lua --overdraw-budget 2", 1);
}

#[test]
fn a_test_can_hold_each_cost_to_a_budget() {
    let test = |start: &str, code: &str, status| {
        let script = format!("lab.test('it', function(t) {start}; {code} end)");
        run(&Project::new(VEIL).with("a_test.lua", script), "test", status)
    };
    let (load, build) = ("t:load('scene.lua')", "t:build(function() return require('scene') end)");
    for start in [load, build] {
        let all = "{ drawCalls = 3, textureBytes = 70 * 2 ^ 10, overdraw = 1.03, vertices = 18 }";
        test(start, &format!("t:expectBudget({{ vertices = 6 }}, 4); t:expectBudgetThroughout({all})"), 0);
        for budget in ["{ textureBytes = 3e4 }", "{ overdraw = 1 }", "{ vertices = 17 }", "{ drawCalls = 2 }"] {
            assert_mentions(test(start, &format!("t:expectBudget({budget}, 20)"), 1), &["on frame 5", "scene.lua:"]);
            assert_mentions(
                test(start, &format!("t:step(20); t:expectBudgetThroughout({budget})"), 1),
                &["on frame 5"],
            );
        }
    }
    for (budget, cause) in [("{}", "would check nothing"), ("{ verts = 9 }", "verts"), ("{ overdraw = 0 / 0 }", "")] {
        assert_mentions(test(load, &format!("t:expectBudget({budget})"), 1), &[cause, "a_test.lua:1"]);
    }
}

proptest! {
    #![proptest_config(seeded!(12))]

    #[test]
    fn overdraw_agrees_with_the_pixels_that_are_painted(x in 0..480, y in 0..320, turn in 0..360, side in 50..400) {
        let project = Project::scene(&format!(
            "cc.LayerColor:create(cc.WHITE, {side}, 90):addTo(scene):move({x} - {side} / 2, {y} - 45):setRotation({turn})"
        ));
        let painted = project.picture(1).pixels.iter().filter(|pixel| pixel[0] > 0).count() as f64 / (480.0 * 320.0);
        prop_assert!((project.report(1).overdraw - painted).abs() < 0.003, "{painted}");
    }
}
