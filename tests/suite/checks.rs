//! Spans, and checks that must not pass on what they did not see.

use batchlab_session::Span;
use proptest::prelude::*;
use serde_json::json;

use crate::support::{Project, assert_mentions, json, run, seeded};

/// One draw call, and `extra` more from 10 to 19 frames after a touch.
fn popup(extra: u32) -> String {
    format!(
        r#"local scene = cc.Scene:create()
        display.newSprite("lab/sword.png", 300, 300):addTo(scene)
        local popup, since = cc.Node:create():addTo(scene):hide(), nil
        for i = 1, {extra} do display.newSprite(i % 2 == 0 and "lab/coin.png" or "lab/key.png", i * 40, 100):addTo(popup) end
        scene:onUpdate(function() since = since and since + 1; popup:setVisible(since ~= nil and since > 10 and since <= 20) end)
        local touch = cc.EventListenerTouchOneByOne:create()
        touch:registerScriptHandler(function() since = 0 end, cc.Handler.EVENT_TOUCH_BEGAN)
        scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(touch, scene)
        return scene"#
    )
}

const PLAY: &str = r#"{"format": 1, "inputs": {"5": [{"kind": "touch", "phase": "began", "at": [1, 1]}]}}"#;

#[test]
fn input_implies_a_span_whose_worst_frame_is_reported() {
    let project = Project::new(popup(4)).with("play.json", PLAY);
    let report = json(&project, "explain scene.lua --replay play.json");
    let span = &report["span"];
    assert_eq!(json!([report["frame"], report["draw_calls"]]), json!([15, 5]));
    assert_eq!(json!([span["first"], span["last"], span["peak"]]), json!([1, 125, 5]));
    assert!((span["mean"].as_f64().unwrap() - 165.0 / 125.0).abs() < 1e-9, "{span}");

    assert_mentions(run(&project, "explain scene.lua --tap 5:1,1 --budget 4", 1), &["5 draw calls on frame 15"]);
    run(&project, "explain scene.lua --tap 5:1,1 --budget 5", 0);
    run(&project, "explain scene.lua --tap 5:1,1 --frame 14 --budget 1", 0);
    run(&project, "explain scene.lua --tap 5:1,1 --frames 25-90 --budget 1", 0);
    run(&project, "explain scene.lua --tap 5:1,1 --frames 24-90 --frame 30 --budget 1", 1);
    assert_mentions(run(&project, "explain scene.lua --tap 5:1,999 --budget 5", 1), &["outside the frame"]);
    run(&project, "explain scene.lua --frames 2-3 --frame 4", 2);
}

#[test]
fn render_and_optimize_take_the_worst_frame() {
    let project = Project::new(popup(4));
    let picture = |flags: &str| {
        run(&project, &format!("render scene.lua -o out.png --tap 5:1,1{flags}"), 0);
        std::fs::read(project.path("out.png")).unwrap()
    };
    assert!(picture("") == picture(" --frame 15") && picture("") != picture(" --frame 1"));
    let outcome = json(&project, "optimize scene.lua --tap 5:1,1");
    assert_eq!(json!([outcome["frame"], outcome["frames"], outcome["before"]]), json!([15, [1, 126], 5]));
}

#[test]
fn diff_finds_the_frame_that_rose_most() {
    let project = Project::new(popup(4)).with("more.lua", popup(6));
    let diff = json(&project, "diff scene.lua more.lua --tap 5:1,1");
    assert_eq!(json!([diff["frame"], diff["before"], diff["after"], diff["span"]["peak"]]), json!([15, 5, 7, 7]));
    assert_mentions(run(&project, "diff scene.lua more.lua --tap 5:1,1 --check", 1), &["from 5 to 7 on frame 15"]);
    assert_mentions(run(&project, "diff more.lua scene.lua --tap 5:1,1 --check", 0), &["7 → 5 draw calls"]);

    // The peak is the same, and other frames rose.
    let saved = run(&project, "explain scene.lua --tap 5:1,1 --json", 0);
    let project = project.with("old.json", saved).with("longer.lua", popup(4).replace("<= 20", "<= 30"));
    run(&project, "diff old.json scene.lua --tap 5:1,1 --check", 0);
    assert_mentions(run(&project, "diff old.json longer.lua --tap 5:1,1 --check", 1), &["from 1 to 5 on frame 25"]);
    assert_mentions(run(&project, "diff old.json scene.lua --check", 2), &["1-126", "1-1"]);
}

#[test]
fn a_budget_holds_inside_a_transition() {
    let project = Project::new(
        r#"local function screen() return cc.Scene:create():add(display.newSprite("lab/coin.png", 99, 99)) end
        local first = screen()
        performWithDelay(first, function() display.runScene(cc.TransitionFadeTR:create(0.2, screen())) end, 0.1)
        return first"#,
    );
    run(&project, "explain scene.lua --frames 1-60 --budget 2", 1);
    run(&project, "explain scene.lua --frames 1-60 --budget 3", 0);
}

#[test]
fn a_budget_fails_without_its_art() {
    let scene = |code: &str| {
        Project::new(format!(
            "local s = cc.Scene:create():add(display.newSprite('lab/key.png', 9, 9)); {code}; return s"
        ))
    };
    for code in ["ccui.ImageView:create('art/a.png')", "s:add(ccui.Text:create('a', 'art/a.ttf', 9))"] {
        let project = scene(code);
        assert_mentions(run(&project, "explain scene.lua --budget 9", 1), &["\"art/a.", "--allow-missing"]);
        run(&project, "diff scene.lua scene.lua --check", 1);
        run(&project, "explain scene.lua --budget 9 --allow-missing art/", 0);
        run(&project, "explain scene.lua --budget 9 --allow-missing rt/", 1);
    }
    let late = scene("performWithDelay(s, function() cc.Sprite:create('late.png') end, 0.5)");
    run(&late, "explain scene.lua --budget 9 --frames 1-9", 0);
    run(&late, "explain scene.lua --budget 9 --frames 1-60", 1);
    let harmless = "local f = cc.FileUtils:getInstance(); f:isFileExist('a.png'); f:getStringFromFile('save.json')
        cc.SimpleAudioEngine:getInstance():playEffect('a.mp3'); ccui.Button:create('lab/key.png', '')";
    run(&scene(harmless), "explain scene.lua --budget 9", 0);
}

#[test]
fn a_budget_fails_on_an_empty_frame() {
    let project = Project::new("return cc.Scene:create()");
    assert_mentions(run(&project, "explain scene.lua --budget 9", 1), &["nothing is drawn on frame 1"]);
    run(&project, "explain scene.lua --budget 0", 0);
}

/// The code has `scene`, with a button called "buy" in it.
#[track_caller]
fn test(code: &str, status: i32) -> String {
    let test = format!(
        "lab.test('it', function(t)
            local scene = t:build(function() return cc.Scene:create() end, {{ allowMissing = {{ 'gone.png' }} }})
            local buy = ccui.Button:create('lab/button-green.png'):move(480, 400):addTo(scene):setName('buy')
            local function coin() return display.newSprite('lab/coin.png', 99, 99):addTo(scene):setName('coin') end
            {code}
        end)"
    );
    run(&Project::new(popup(4)).with("play.json", PLAY).with("a_test.lua", test), "test", status)
}

#[test]
fn a_test_can_expect_no_findings() {
    test("coin(); t:expectNoFindings()", 0);
    let group = "display.newSprite():move(99, 99):addTo(scene):addChild(cc.Node:create())";
    assert_mentions(test(&format!("{group}; t:expectNoFindings()"), 1), &["found 1", "a_test.lua:5: empty-sprite"]);
    test(&format!("{group}; t:expectNoFindings('empty-sprite')"), 0);
    assert_mentions(test("t:expectNoFindings('empty')", 1), &["no finding called \"empty\""]);
}

#[test]
fn a_tap_must_reach_its_node() {
    let dialog = "local d = ccui.Layout:create():addTo(scene):setName('dialog'); d:setContentSize(960, 640); d:setTouchEnabled(true)";
    for (change, cause) in [
        ("buy:hide()", "it is hidden"),
        ("scene:hide()", "which is hidden"),
        ("buy:move(2000, 9)", "outside the frame"),
        ("buy:setEnabled(false)", "disabled"),
        ("buy:setTouchEnabled(false)", "its touches are off"),
        ("buy:setName('other'); coin():setName('buy')", "nothing is listening"),
        (dialog, "\"dialog\" (a_test.lua:5) swallowed it"),
    ] {
        assert_mentions(test(&format!("{change}; t:tap('buy')"), 1), &["the tap does not reach \"buy\"", cause]);
    }
    let reached = "local taps = 0; local function count() taps = taps + 1 end
        local item = cc.MenuItemImage:create('lab/key.png', 'lab/key.png'):move(-200, 0)
        item:registerScriptTapHandler(count); cc.Menu:create(item):addTo(scene)
        buy:addClickEventListener(function() count(); buy:removeFromParent() end)
        t:tap(item); t:tap('buy'); assert(taps == 2)";
    test(reached, 0);
    let typed = "local field = ccui.TextField:create('name', 'Arial', 20):move(99, 99):addTo(scene)
        t:tap(field); t:type('x'); assert(field:getString() == 'x')";
    test(typed, 0);
}

#[test]
fn expectations_do_not_hold_of_nothing() {
    for (code, cause) in [
        ("coin(); coin():hide(); t:expectBatched('coin')", "1 of the 2 nodes"),
        ("ccui.ImageView:create('art.png'); t:expectBudget(9)", "\"art.png\" was not found"),
        ("ccui.ImageView:create('art.png')", "\"art.png\" was not found"),
        ("buy:hide(); t:expectBudget(9, 3)", "nothing is drawn"),
        ("buy:hide(); t:expectSnapshot('a')", "nothing is drawn"),
        ("buy:hide(); t:expectSamePicture(t:picture())", "nothing is drawn"),
        ("t:expectSamePicture(t:picture(), { levels = 255 })", "would check nothing"),
        ("t:tap(-5, 5)", "outside the frame"),
        ("t:type('a')", "no text field has the focus"),
        ("t:press(1)", "listens to keys"),
    ] {
        assert_mentions(test(code, 1), &[cause]);
    }
    test("ccui.ImageView:create('gone.png'); t:expectBudget(1); buy:hide(); t:expectDrawCalls(0)", 0);
}

#[test]
fn a_budget_covers_a_loaded_replay() {
    let budget = |most| format!("t:load('scene.lua', {{ replay = 'play.json' }}); t:expectBudgetThroughout({most})");
    assert_mentions(test(&budget(4), 1), &["found 5 on frame 15", "scene.lua:4: "]);
    test(&budget(5), 0);
    assert_mentions(test("local c = coin(); t:step(3); c:hide(); t:expectBudgetThroughout(1)", 1), &["2 on frame 1"]);
}

proptest! {
    #![proptest_config(seeded!(200))]

    #[test]
    fn a_span_keeps_every_count(first in 1..99u32, pairs in prop::collection::vec([prop::option::of(0..4u32), prop::option::of(0..4u32)], 1..30)) {
        let [old, new] = [0, 1].map(|side| {
            let mut span = Span::default();
            pairs.iter().zip(first..).for_each(|(pair, frame)| span.push(frame, pair[side]));
            span
        });
        let counts: Vec<_> = old.frames().map(|frame| [old.count(frame), new.count(frame)]).collect();
        prop_assert_eq!(&counts, &pairs);
        prop_assert_eq!(old.count(old.peak_frame), pairs.iter().filter_map(|pair| pair[0]).max());
        let rise = |frame| Some(new.count(frame)?.saturating_sub(old.count(frame)?)).filter(|&rise| rise > 0);
        prop_assert_eq!(new.greatest_rise(&old).and_then(rise), old.frames().filter_map(rise).max());
    }
}
