//! `batchlab test`, as a user runs it.

use std::process::Output;

use batchlab_assets::Image;
use batchlab_session::Inputs;

use crate::support::{Binary, Project, assert_mentions, pixel};

/// Two coins and a key. It prints its input, and the tenth frame puts a sword between the coins.
const SCENE: &str = r#"local scene = cc.Scene:create()
local function add(name, picture, x, z)
    display.newSprite("lab/" .. picture .. ".png", x, 100):addTo(scene, z):setName(name)
end
add("a", "coin", 100, 0)
add("b", "coin", 200, 2)
add("key", "key", 300, 3)
local function intrude()
    add("sword", "sword", 400, 1)
end
local frames = 0
scene:onUpdate(function() frames = frames + 1; if frames == 9 then intrude() end end)
local touch = cc.EventListenerTouchOneByOne:create()
for _, phase in ipairs({ "BEGAN", "MOVED", "ENDED" }) do
    touch:registerScriptHandler(function(finger)
        print(phase, finger:getLocation().x)
        return true
    end, cc.Handler["EVENT_TOUCH_" .. phase])
end
local keys = cc.EventListenerKeyboard:create()
keys:registerScriptHandler(function(code) print(cc.KeyCodeKey[code + 1]) end, cc.Handler.EVENT_KEYBOARD_RELEASED)
scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(touch, scene)
scene:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, scene)
return scene"#;

/// The code is on line 3 of a test that has loaded the scene.
fn project(code: &str) -> Project {
    let test =
        format!("lab.test('the bag', function(t)\nt:load('scene.lua', {{ size = {{ 480, 200 }} }})\n{code}\nend)");
    Project::new(SCENE).with("bag_test.lua", test)
}

#[track_caller]
fn run(project: &Project, arguments: &[&str], status: i32) -> String {
    let Output { status: found, stdout, stderr } = project.batchlab(&[&["test"], arguments].concat());
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert_eq!(found.code(), Some(status), "{text}");
    text
}

#[track_caller]
fn assert_fails(code: &str, parts: &[&str]) {
    let text = run(&project(code), &[], 1);
    assert_mentions(&text, &["FAIL  bag_test.lua: the bag", "error: bag_test.lua:3: "]);
    assert_mentions(&text, parts);
}

#[test]
fn expectations_that_hold_pass() {
    let code = "t:expectDrawCalls(2); t:expectBatched('a', 'b'); t:expectSplit('key', 'b', 'texture')
        t:expectOrder('a', 'b', 'key'); t:expectBudget(2, 8); t:step(); t:expectDrawCalls(4)
        t:expectSamePicture('scene.lua')";
    assert_mentions(run(&project(code), &[], 0), &["ok  bag_test.lua: the bag", "1 passed, 0 failed"]);
}

#[test]
fn a_wrong_count_lists_the_breaks() {
    let parts = ["expected 1 draw call, found 2 on frame 1", "scene.lua:7: 1 draw call, texture: lab/key.png after"];
    assert_fails("t:expectDrawCalls(1)", &parts);
    assert_fails("t:expectDrawCalls(3)", &["expected 3 draw calls, found 2"]);
    assert_fails("t:expectBudget(1)", &["expected at most 1 draw call, found 2"]);
}

#[test]
fn a_budget_over_frames_names_the_frame_and_only_the_new_breaks() {
    let text = run(&project("t:expectBudget(2, 60)"), &[], 1);
    assert_mentions(&text, &["at most 2 draw calls, found 4 on frame 10", "new since frame 9", "scene.lua:9: "]);
    assert!(!text.contains("scene.lua:7"), "{text}");
}

#[test]
fn wrong_batches_and_orders_say_what_was_found() {
    let found = r#"expected "a", "b" to share a draw call, found "a" in draw 1, "b" in draw 3"#;
    assert_fails("t:step(10); t:expectBatched('a', 'b')", &[found, "scene.lua:9: 1 draw call, texture"]);
    assert_fails("t:expectSplit('a', 'b')", &[r#"expected a break between "a" and "b", found none"#]);
    assert_fails("t:expectSplit('a', 'key', 'blend')", &[r#"to be split by "blend", found "texture""#]);
    let order = [r#"expected the order "b", "a", found "a", "b""#, r#"scene.lua:6: "b" has local Z 2"#];
    assert_fails("t:expectOrder('b', 'a')", &order);
}

#[test]
fn a_node_that_is_not_drawn_is_never_batched() {
    assert_fails(
        "t:expectBatched('a', 'keys')",
        &[r#"no node in the scene is called "keys""#, r#"did you mean "key""#],
    );
    let hidden = "t:expectBatched(t:build(function() return display.newSprite('lab/key.png'):hide() end))";
    assert_fails(hidden, &["Sprite is in no draw call"]);
    assert_fails("t:expectBatched(cc.Node:create())", &["not in the loaded scene"]);
}

#[test]
fn misuse_is_refused_at_its_line() {
    assert_fails("t:load('scene.lua', { engin = '3.2' })", &["unknown field `engin`"]);
    assert_fails("t:load('scene.lua', { engine = '4' })", &["choose 3.17, 3.2, 4.0, axmol"]);
    assert_fails("local o = {}; o.size = o; t:load('scene.lua', o)", &["too large to be options"]);
    assert_fails("t:load('absent.lua')", &[r#""absent.lua" was not found"#]);
    assert_fails("t:expectDrawCalls(2.5)", &["should be a whole number"]);
    assert_fails("t:step(-1)", &["should be a whole number"]);
    assert_fails("t:expectSnapshot('../out')", &["cannot name a snapshot"]);
    assert_fails("t:build(function() end)", &["must return a node"]);
    assert_fails("t:build(display.newNode):onUpdate(function() t:step() end); t:step(3)", &["callback"]);
    assert_fails("os.execute('true')", &["not allowed"]);
}

#[test]
fn a_scene_that_fails_shows_both_lines_and_what_it_printed() {
    let project = project("").with("scene.lua", "print('about to')\nerror('no bag')");
    let parts = ["bag_test.lua:2: the scene failed at scene.lua:2: no bag", "printed: about to"];
    assert_mentions(run(&project, &[], 1), &parts);
}

#[test]
fn an_endless_test_is_stopped() {
    for code in ["while true do end", "t:step(4000000000)", "while true do pcall(t.drawCalls, t) end"] {
        assert_mentions(run(&project(code), &["--time-limit", "1"], 1), &["bag_test.lua:3", "--time-limit"]);
    }
}

#[test]
fn input_reaches_the_scene() {
    let code = r"t:tap('key'); t:drag(10, 0, 30, 0, 2); t:press(cc.KeyCode.KEY_SPACE)
        local heard = table.concat(t:output(), ' '):gsub('\t', '')
        assert(heard == 'BEGAN300 ENDED300 BEGAN10 MOVED20 MOVED30 ENDED30 KEY_SPACE', heard)";
    run(&project(code), &[], 0);
}

#[test]
fn a_game_is_loaded_with_its_assets_and_a_play_through() {
    let test = r"lab.test('deep', function(t)
        t:load('..', { assets = { '../art' }, replay = 'play.json', engine = '3.2' })
        assert(t:output()[2] == 'ENDED\t7'); t:expectDrawCalls(4)
    end)";
    let project = Project::new("")
        .with("src/main.lua", "cc.Director:getInstance():runWithScene(require('bag'))")
        .with("art/bag.lua", SCENE)
        .with("tests/game_test.lua", test);
    let mut inputs = Inputs::default();
    inputs.tap(12, [7.0, 7.0]);
    inputs.save(&project.path("tests/play.json")).unwrap();
    assert_eq!(Inputs::load(&project.path("tests/play.json")), Ok(inputs));
    run(&project, &["tests/game_test.lua"], 0);

    let project = project.with("tests/play.json", r#"{"format": 2, "inputs": []}"#);
    assert_mentions(run(&project, &[], 1), &["play.json", "has format 2"]);
}

#[test]
fn a_test_reads_only_its_project() {
    for call in ["t:load('../../scene.lua')", "t:load('own.lua', { assets = { '../..' } })"] {
        let project = Project::new(SCENE)
            .with("inner/tests/own.lua", SCENE)
            .with("inner/tests/a_test.lua", format!("lab.test('out', function(t) {call} end)"));
        assert_mentions(run(&project, &[], 1), &["outside", "--assets"]);
        run(&project, &["--assets", "."], 0);
    }
}

#[test]
fn a_text_snapshot_must_be_written_and_then_shows_what_is_new() {
    let project = project("t:expectSnapshot('bag')");
    assert_mentions(run(&project, &[], 1), &["bag_test.lua:3", "bag.txt", "no such file", "--update"]);
    assert_mentions(run(&project, &["--update"], 0), &["1 snapshot written"]);
    assert!(!run(&project, &["--update"], 0).contains("written"));

    let stored = std::fs::read_to_string(project.path("snapshots/bag_test/bag.txt")).unwrap();
    let project = project
        .with("snapshots/bag_test/bag.txt", format!("\u{feff}{}\r\n", stored.replace('\n', "\r\n")))
        .with("scene.lua", format!("-- Lines may move.\n{SCENE}"));
    run(&project, &[], 0);

    let project = project.with("scene.lua", SCENE.replace("local frames = 0", "local frames = 0; intrude()"));
    let text = run(&project, &[], 1);
    assert_mentions(&text, &["expected 2 draw calls, found 4", "+texture: lab/sword.png", "scene.lua:9: 1 draw call"]);
    assert!(!text.contains("scene.lua:7"), "{text}");

    let project = project.with("snapshots/bag_test/bag.txt", stored.replace("format 1", "format 2"));
    assert_mentions(run(&project, &[], 1), &["does not start with", "format 1"]);
}

#[test]
fn a_picture_that_differs_leaves_three_images() {
    let project = project("t:expectPicture('bag', { levels = 3 })");
    assert_mentions(run(&project, &[], 1), &["bag.png", "--update"]);
    run(&project, &["--update"], 0);
    let dimmed = |factor| format!("lab.setBrightness({factor}, 1, 1); {SCENE}");
    let project = project.with("scene.lua", dimmed(0.99));
    run(&project, &[], 0);

    let project = project.with("scene.lua", dimmed(0.5));
    assert_mentions(
        run(&project, &[], 1),
        &["bag_test.lua:3: the picture differs", "at most 0 pixels off by more than 3"],
    );
    let [expected, found, difference] = ["expected", "found", "difference"].map(|role| {
        Image::decode(&std::fs::read(project.path(&format!("failures/bag_test/1-{role}.png"))).unwrap()).unwrap()
    });
    assert!(pixel(&expected, 100, 100)[0] > pixel(&found, 100, 100)[0]);
    assert_eq!([pixel(&difference, 100, 100), pixel(&difference, 5, 5)], [[255, 0, 255], [0, 0, 0]]);
}

#[test]
fn scenes_that_look_different_fail() {
    assert_fails(
        "local early = t:picture(); t:step(10); t:expectSamePicture(early)",
        &["differs from the earlier one"],
    );
    let resized = "local small = t:picture(); t:load('scene.lua'); t:expectSamePicture(small)";
    assert_fails(resized, &["expected a picture of 480x200, found 960x640"]);
    let other = "return display.newSprite('lab/coin.png', 100, 100)";
    let text = run(&project("t:expectSamePicture('other.lua')").with("other.lua", other), &[], 1);
    assert_mentions(text, &["bag_test.lua:3: the picture differs from that of other.lua"]);
    run(&project("t:expectSamePicture('other.lua', { pixels = 12000 })").with("other.lua", other), &[], 0);
}

#[test]
fn tests_are_isolated_and_can_be_filtered() {
    let test = "local runs = 0
        for i = 1, 3 do lab.test('number ' .. i, function()
            runs = runs + 1; assert(runs == 1 and not Seen and cc.Sprite); Seen, cc.Sprite = true, nil
        end) end";
    let project = Project::new("").with("a_test.lua", test).with(".hidden/b_test.lua", "error()");
    assert_mentions(run(&project, &["-j", "1", ".", "a_test.lua"], 0), &["3 passed"]);
    assert_mentions(run(&project, &["--filter", "number 2"], 0), &["number 2", "1 passed"]);
    assert_eq!(run(&project, &["--list", "-k", "r 3"], 0), "a_test.lua: number 3\n");
    assert_mentions(run(&project, &["--filter", "four"], 2), &["no test has \"four\""]);
}

#[test]
fn finding_no_test_is_an_error() {
    let project = Project::new("");
    assert_mentions(run(&project, &[], 2), &["no test was found", "*_test.lua"]);
    assert_mentions(run(&project, &["absent"], 2), &["absent"]);
    assert_mentions(run(&project.with("empty_test.lua", ""), &[], 2), &["empty_test.lua holds no test"]);
}

#[test]
fn junit_is_valid_whatever_the_names_hold() {
    let test = r#"lab.test('<a & "b">]]> \0\27\255 袋', function() print('\1'); error('\2</failure>') end)
        lab.test('fine', function() end)"#;
    let project = Project::new("").with("a&b_test.lua", test).with("broken_test.lua", "lab.test(");
    assert_mentions(run(&project, &["--junit", "out/junit.xml"], 2), &["broken_test.lua:1", "1 passed, 1 failed"]);

    let xml = std::fs::read_to_string(project.path("out/junit.xml")).unwrap();
    assert!(xml.chars().all(|letter| letter == '\n' || !letter.is_control()), "{xml}");
    assert_mentions(&xml, &[r#"tests="3" skipped="0" failures="1" errors="1""#, "&lt;a &amp; &quot;b&quot;&gt;", "袋"]);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let tags: Vec<_> =
        document.descendants().filter(|node| node.is_element()).map(|tag| tag.tag_name().name()).collect();
    assert_eq!(tags.join(" "), "testsuites testsuite testcase failure system-out testcase testsuite testcase error");
}
