//! Cocos Studio layouts and their timelines.

mod armatures;
mod binary;
mod csb;
mod skeletons;
mod ui;

use batchlab_editor_files::Decode;
use batchlab_editor_files::csb::Document;
use batchlab_test_support::{Project, assert_mentions, assets};
use csb::{Field, document, file, floats, int, node, table, text, track};

/// The code has `root`, loaded from the file, and `child(name)`.
fn project(layout: Vec<u8>, code: &str) -> Project {
    Project::scene(&format!(
        "local root = cc.CSLoader:createNode('ui.csb'); scene:addChild(root)
         local function child(name) return root:getChildByName(name) end; {code}"
    ))
    .with("ui.csb", layout)
}

fn sprite(name: &str, action_tag: i32) -> Field {
    node("Sprite", name, &[(1, int(action_tag))], &[(1, file("red.png"))], &[])
}

fn nested(name: &str, file: &str) -> Field {
    node("ProjectNode", name, &[(1, int(9)), (6, int(5))], &[(1, text(file)), (2, floats(&[1.0]))], &[])
}

#[test]
fn a_nodes_source_is_its_path_in_the_file() {
    let report = Project::scene("scene:addChild(cc.CSLoader:createNode('studio-screen.csb'))").report(1);
    let item = report.draws.iter().flat_map(|draw| &draw.nodes).find(|node| node.label() == "item").unwrap();
    assert_eq!(item.source, "studio-slot.csb:item");
    assert_eq!(item.callers, ["studio-screen.csb:panel/slot0", "scene.lua:1"]);
}

#[test]
fn each_kind_of_node_gets_its_class_and_its_properties() {
    let image = |field| (field, file("button.png"));
    let cases = [
        ("SingleNode", vec![], "cc.Node", "getContentSize().width", "100", 0),
        ("Sprite", vec![(1, file("red.png"))], "cc.Sprite", "getContentSize().width", "48", 1),
        ("GameMap", vec![(1, file("map.tmx"))], "cc.TMXTiledMap", "getContentSize().width > 100", "true", 2),
        ("Particle", vec![(1, file("fountain.plist"))], "cc.ParticleSystemQuad", "getPositionType()", "2", 0),
        ("Button", vec![image(1), (5, text("Go")), (7, int(14))], "ccui.Button", "getTitleText()", "Go", 2),
        ("CheckBox", vec![image(1), image(3), (6, int(0))], "ccui.CheckBox", "isSelected()", "false", 1),
        ("ImageView", vec![image(1)], "ccui.ImageView", "getContentSize().height", "40", 1),
        (
            "Text",
            vec![(1, file("DejaVuSans.ttf")), (3, int(20)), (4, text("Hi"))],
            "ccui.Text",
            "getFontSize()",
            "20",
            1,
        ),
        ("TextBMFont", vec![(1, file("bitmap.fnt")), (2, text("12"))], "ccui.TextBMFont", "getString()", "12", 1),
        (
            "TextAtlas",
            vec![(1, file("digits.png")), (2, text("12")), (3, text("0")), (4, int(8)), (5, int(8))],
            "ccui.TextAtlas",
            "getContentSize().width",
            "16",
            1,
        ),
        (
            "TextField",
            vec![(3, int(9)), (4, text("abc")), (8, int(1)), (9, int(2))],
            "ccui.TextField",
            "getString()",
            "ab",
            1,
        ),
        ("LoadingBar", vec![image(1)], "ccui.LoadingBar", "getPercent()", "80", 1),
        (
            "Slider",
            vec![image(1), image(5), (2, file("red.png")), (6, int(30))],
            "ccui.Slider",
            "getPercent()",
            "30",
            2,
        ),
        ("Panel", vec![(2, int(1)), (6, int(1))], "ccui.Layout", "isClippingEnabled()", "true", 3),
        (
            "ScrollView",
            vec![(12, floats(&[300.0, 40.0])), (15, int(0))],
            "ccui.ScrollView",
            "getInnerContainerSize().width",
            "300",
            0,
        ),
        ("PageView", vec![], "ccui.PageView", "getContentSize().width", "100", 0),
        ("ListView", vec![(15, int(6)), (16, text("Vertical"))], "ccui.ListView", "getItemsMargin()", "6", 0),
    ];
    for (kind, fields, class, getter, value, draws) in cases {
        let layout = document(&[node(kind, "it", &[], &fields, &[])], &[]);
        let project = project(layout, &format!("print(tolua.type(child('it')), child('it'):{getter})"));
        assert_eq!(project.output(1), [format!("{class}\t{value}")]);
        // A list's scroll bar is its own affair.
        assert!(kind == "ListView" || project.draws(1).len() == draws, "{kind}: {:?}", project.draws(1));
    }
}

#[test]
fn a_list_takes_only_widgets_as_items() {
    let items = [node("Panel", "a", &[], &[], &[]), sprite("b", 0), node("ImageView", "c", &[], &[], &[])];
    let layout =
        document(&[node("ListView", "list", &[], &[], &items), node("PageView", "pages", &[], &[], &items)], &[]);
    assert_eq!(project(layout, "print(#child('list'):getItems(), #child('pages'):getItems())").output(1), ["2\t1"]);
}

#[test]
fn the_editors_notes_reach_scripts() {
    let notes = [(1, int(7)), (17, text("gold")), (18, text("Click")), (19, text("onBuy"))];
    let project = project(
        document(&[node("Button", "buy", &notes, &[], &[sprite("icon", 0)])], &[]),
        "local data = child('buy'):getComponent('ComExtensionData')
         print(data:getCustomProperty(), data:getActionTag(), child('buy'):getCallbackType(), child('buy'):getCallbackName())
         cc.CSLoader:createNode('ui.csb', function(node) print(node:getName()) end)",
    );
    assert_eq!(project.output(1), ["gold\t7\tClick\tonBuy", "icon", "buy"]);
}

#[test]
fn nodes_keep_to_their_edges_at_the_visible_size() {
    let pins = table([
        (8, int(1)),
        (10, text("BothEdge")),
        (11, text("TopEdge")),
        (12, floats(&[10.0])),
        (14, floats(&[5.0])),
    ]);
    let project = project(
        document(&[node("Panel", "bar", &[(20, pins)], &[], &[])], &[]),
        "local bar = cc.CSLoader:createNodeWithVisibleSize('ui.csb'):getChildByName('bar')
         print(bar:getContentSize().width, bar:getPosition())",
    );
    assert_eq!(project.output(1), ["470\t10\t275"]);
}

const PLAY: &str = "local timeline = root:runAction(cc.CSLoader:createTimeline('ui.csb'))";

fn slide(action_tag: i32, easing: i32) -> Field {
    let key = |frame, x| (frame, vec![(2, floats(&[x, 0.0])), (3, table([(0, int(easing))]))]);
    track(action_tag, "Position", 0, &[key(0, 0.0), key(20, 200.0)])
}

#[test]
fn keys_glide_by_their_easing_or_hold() {
    let visible = track(3, "VisibleForFrame", 6, &[(0, vec![(2, int(1))]), (10, vec![(2, int(0))])]);
    let alpha = track(3, "Alpha", 5, &[(5, vec![(1, int(0)), (2, int(50))]), (20, vec![(2, int(250))])]);
    let project = project(
        document(
            &[sprite("even", 1), sprite("eased", 2), sprite("held", 3)],
            &[slide(1, 0), slide(2, 4), visible, alpha],
        ),
        &format!(
            "{PLAY}; timeline:gotoFrameAndPause(10)
             print(child('even'):getPositionX(), child('eased'):getPositionX(), child('held'):getOpacity())"
        ),
    );
    assert_eq!(project.output(1), ["100\t50\t50"]);
    assert_eq!(project.draws(5), ["even eased"]);
}

#[test]
fn a_clip_tells_its_own_events_even_when_frames_are_skipped() {
    let events = [(5, "early"), (12, "one"), (13, "two")].map(|(frame, name)| (frame, vec![(2, text(name))]));
    let play = |loops| {
        let code = format!(
            "{PLAY}; timeline:setTimeSpeed(4)
             timeline:setFrameEventCallFunc(function(frame) print(frame:getEvent()) end)
             timeline:setLastFrameCallFunc(function() print(child('a'):getPositionX()) end)
             timeline:play('late', {loops})"
        );
        project(document(&[sprite("a", 1)], &[slide(1, 0), track(1, "FrameEvent", 4, &events)]), &code).output(6)
    };
    assert_eq!(play(false), ["one", "two", "200"]);
    assert_eq!(play(true), ["one", "two", "one", "two"]);
}

#[test]
fn a_key_drives_the_timeline_of_a_nested_file() {
    let drive = track(9, "ActionValue", 7, &[(0, vec![(2, int(1)), (3, text("late"))])]);
    let code = format!(
        "{PLAY}; local inner = child('inner'):getActionByTag(5); print(inner:isPlaying())
         timeline:gotoFrameAndPause(0); print(inner:isPlaying(), child('inner'):getChildByName('a'):getPositionX())"
    );
    let project = project(document(&[nested("inner", "inner.csb")], &[drive]), &code);
    assert_eq!(
        project.with("inner.csb", document(&[sprite("a", 1)], &[slide(1, 0)])).output(1),
        ["false", "true\t100"]
    );
}

#[test]
fn what_is_missing_is_left_out_and_listed() {
    let children = [node("ImageView", "a", &[], &[(1, file("gone.png"))], &[]), nested("b", "gone.csb")];
    let report = project(document(&children, &[]), "print(#root:getChildren())").report(1);
    assert_eq!(report.output, ["2"]);
    assert_mentions(serde_json::to_string(&report).unwrap(), &["gone.png", "gone.csb"]);
}

#[test]
fn a_layout_that_cannot_be_built_says_where_and_why() {
    let deep = (0..120).fold(sprite("a", 0), |child, _| node("Node", "a", &[], &[], &[child]));
    let cases: [(_, &[&str]); _] = [
        (b"<GameFile/>".to_vec(), &["scene.lua:1", "ui.csb", "not a valid .csb"]),
        (Vec::new(), &["ui.csb", "not a valid .csb"]),
        (document(&[deep], &[]), &["ui.csb", "more than 100 deep"]),
        (document(&[nested("me", "ui.csb")], &[]), &["ui.csb:me", "nested in itself"]),
        (document(&[node("Sprite3D", "hero", &[], &[], &[])], &[]), &["ui.csb:", "Sprite3D"]),
    ];
    for (layout, parts) in cases {
        assert_mentions(project(layout, "").error(1), parts);
    }
}

#[test]
fn a_damaged_file_never_panics() {
    let (original, mut random) =
        (std::fs::read(assets().join("studio-screen.csb")).unwrap(), fastrand::Rng::with_seed(1));
    assert!((0..original.len() / 2).all(|length| Document::decode(&original[..length]).is_err()));
    let (mut refused, mut decoded) = (0, 0);
    for _ in 0..2000 {
        let mut bytes = original.clone();
        (0..4).for_each(|_| bytes[random.usize(..original.len())] = random.u8(..));
        match Document::decode(&bytes) {
            Err(_) => refused += 1,
            Ok(_) if decoded < 40 => {
                decoded += 1;
                _ = project(bytes, &format!("{PLAY}; timeline:gotoFrameAndPlay(0)")).try_run(3);
            }
            Ok(_) => {}
        }
    }
    assert!(refused > 0 && decoded > 0);
}
