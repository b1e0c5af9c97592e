//! Studio 1's layouts, their actions and its scenes, beyond what the recordings hold.

use batchlab_test_support::{Project, assert_mentions, assets};
use serde_json::{Value, json};

const READER: &str = "ccs.GUIReader:getInstance()";

fn layout(children: Value, actions: Value) -> String {
    let root = json!({"classname": "Panel", "options": {"name": "root", "colorType": 0}, "children": children});
    json!({"version": "1.6.0.0", "designWidth": 480, "designHeight": 320, "widgetTree": root, "animation": {"actionlist": actions}})
        .to_string()
}

/// The code has `root`.
fn project(layout: impl AsRef<[u8]>, code: &str) -> Project {
    let load = format!("local root = {READER}:widgetFromJsonFile('ui/a.json'); scene:addChild(root)");
    Project::scene(&format!("{load}; {code}")).with("ui/a.json", layout)
}

#[test]
fn the_binary_form_gives_the_same_picture() {
    for name in ["ui-dialog.ExportJson", "ui-quests.ExportJson", "ui-options.ExportJson"] {
        let json = serde_json::from_slice(&std::fs::read(assets().join(name)).unwrap()).unwrap();
        let binary = Project::scene(&format!("scene:addChild({READER}:widgetFromBinaryFile('a.csb'))"));
        let text = Project::scene(&format!("scene:addChild({READER}:widgetFromJsonFile('{name}'))"));
        assert!(
            binary.with("a.csb", super::binary::encode(&json)).picture(2).pixels == text.picture(2).pixels,
            "{name}"
        );
    }
}

#[test]
fn files_are_named_from_the_layouts_folder_and_a_widgets_source_is_its_path() {
    let image = json!({"classname": "ImageView", "options": {"name": "icon", "fileNameData": {"path": "own.png"}}});
    let project = project(layout(json!([image]), json!([])), "print(root:getContentSize().width)");
    let report = project.with("ui/own.png", std::fs::read(assets().join("red.png")).unwrap()).report(1);
    assert_eq!((&report.draws[0].nodes[0].source[..], &report.output[..]), ("ui/a.json:icon", &["480".to_owned()][..]));
}

#[test]
fn a_stored_action_calls_back_at_each_end_until_it_is_stopped() {
    let keys = [0, 2].map(|frame| json!({"frameid": frame, "positionx": frame * 50, "positiony": 0}));
    let action = json!({"name": "go", "loop": true, "unittime": 0.1, "actionnodelist": [{"ActionTag": 7, "actionframelist": keys}]});
    let widget = json!({"classname": "Widget", "options": {"name": "it", "actiontag": 7}});
    let code = "local manager, it, ends = ccs.ActionManagerEx:getInstance(), root:getChildByName('it'), 0
        local action = manager:getActionByName('a.json', 'go')
        action:updateToFrameByTime(0.05); require('kit').show('at', it:getPositionX(), action:getTotalTime())
        manager:playActionByName('ui/a.json', 'go', cc.CallFunc:create(function()
            ends = ends + 1; print(it:getPositionX()); action:setLoop(ends < 3)
        end))";
    assert_eq!(
        project(layout(json!([widget]), json!([action])), code).output(120),
        ["at 25.0 0.2", "100", "100", "100"]
    );
}

#[test]
fn a_layout_that_cannot_be_built_says_where_and_why() {
    let child = |class, options| layout(json!([{"classname": class, "options": options}]), json!([]));
    let cases: [(_, &[&str]); _] = [
        ("[".repeat(200), &["scene.lua:1", "ui/a.json", "line 1"]),
        ("{}".into(), &["ui/a.json", "no \"widgetTree\""]),
        (r#"{"widgetTree": {}, "version": "0.2.0.0"}"#.into(), &["ui/a.json", "0.2.0.0", "0.2.5.0"]),
        (child("Gauge", json!({"name": "fuel"})), &["ui/a.json:fuel", "\"Gauge\""]),
        (
            child("ImageView", json!({"fileNameData": {"path": "x.png", "resourceType": 1}})),
            &["ui/a.json:default", "x.png"],
        ),
    ];
    for (layout, parts) in cases {
        assert_mentions(project(layout, "").error(1), parts);
    }
}

#[test]
fn a_scene_draws_through_its_components_and_hands_over_its_triggers() {
    let part = |class, path| json!({"classname": class, "name": class, "selectedactionname": "march", "fileData": {"path": path}});
    let object = |tag, parts| json!({"classname": "CCNode", "objecttag": tag, "x": 100, "y": 100, "components": parts});
    let objects = [
        object(
            1,
            json!([part("CCSprite", "red.png"), part("CCComAttribute", "stats.json"), part("CCComAudio", "a.mp3")]),
        ),
        object(2, json!([part("CCArmature", "armature/golem.ExportJson")])),
    ];
    let file = json!({"classname": "CCNode", "gameobjects": objects, "Triggers": [{"id": 1}]}).to_string();
    let project = |attach: i32, code: &str| {
        let load = format!("scene:addChild(reader:createNodeWithSceneFile('a.json', {attach}))");
        let start = "local reader = ccs.SceneReader:getInstance(); function __onParseConfig(...) print(...) end";
        Project::scene(&format!("{start}; {load}; {code}")).with("a.json", &file).with("stats.json", r#"{"hp": 7}"#)
    };
    let code = "local stats = reader:getNodeByTag(1):getComponent('CCComAttribute'); stats:setString('name', 'Al')
        print(stats:getInt('hp'), stats:getInt('mp', 3), stats:getString('name'))
        print(reader:getNodeByTag(2):getComponent('CCArmature'):getNode():getAnimation():getCurrentMovementID())";
    assert_eq!(project(0, code).output(1), ["1\t[{\"id\":1}]", "7\t3\tAl", "march"]);
    assert_eq!(project(0, "").draws(1).len(), 2);
    assert_eq!(project(1, "print(tolua.type(reader:getNodeByTag(1)))").output(1)[1], "cc.Sprite");
}
