//! Misuse of the API gets an error with its line, never a panic or a wrong frame.

use batchlab_test_support::{Project, assert_mentions};

const ASSERTS: &str = "cocos2d-x asserts or crashes";

#[track_caller]
fn assert_fails(code: &str, parts: &[&str]) {
    let error = Project::scene(&format!("local a, b = cc.Node:create(), cc.Node:create()\n{code}")).error(3);
    assert!(error.trace.iter().any(|line| line.to_string() == "scene.lua:2"), "{error}");
    assert_mentions(error, parts);
}

#[test]
fn a_wrong_argument_names_the_method_the_type_and_what_it_takes() {
    assert_fails(
        "a:setPosition('left', 2)",
        &["argument 1 of cc.Node:setPosition", "number", "\"left\"", "(position: cc.Point)"],
    );
    assert_fails("a:addChild(b, {})", &["argument 2 of cc.Node:addChild"]);
    assert_fails("loadstring(nil)", &["'load'", "string expected"]);
    assert_fails("a:setVisible(1)", &["boolean"]);
    assert_fails("a:setTag(1, 2)", &["too many arguments"]);
    assert_fails("a.setTag(1)", &["colon"]);
    assert_fails("cc.Sprite.create('red.png')", &["colon"]);
    assert_fails("cc.Sprite.setFlippedX(a, true)", &["cc.Sprite:setFlippedX was called on a cc.Node"]);
    assert_fails("cc.Director:getInstance():runWithScene(a)", &["should be cc.Scene"]);
}

#[test]
fn nil_is_an_empty_string_as_in_the_engine() {
    let code = "local label = cc.Label:createWithSystemFont('a', nil, 12)
        label:setString(nil); label:setName(nil)
        cc.UserDefault:getInstance():setStringForKey('a', nil)
        print(label:getString() == '', label:getName() == '')
        scene:addChild(label); label:removeFromParentAndCleanup()";
    assert_eq!(Project::scene(code).output(1), ["true\ttrue"]);
    assert_fails("a:setName()", &["argument 1", "missing"]);
}

#[test]
fn the_tree_stays_a_tree() {
    assert_fails("a:addChild(b); scene:addChild(b)", &["already has a parent", ASSERTS]);
    assert_fails("a:addChild(a)", &["own descendant", ASSERTS]);
    assert_fails("a:addChild(b); b:addChild(a)", &["own descendant"]);
    assert_fails("local clip = kit.clip(scene, '', a); clip:addChild(b); clip:setStencil(scene)", &["8 stencil bits"]);
}

#[test]
fn a_released_node_cannot_be_used() {
    let later =
        |code: &str| format!("scene:addChild(a); scene:scheduleUpdateWithPriorityLua(function() {code} end, 0)");
    assert_fails(
        &later("b:setPosition(1, 2)"),
        &["setPosition was called on a node that has been released", "retain()", ASSERTS],
    );
    assert_fails(&later("a:removeFromParent(); cc.Node:create(); scene:addChild(a)"), &["argument 1", "released"]);
    assert_fails(&later("a:release()"), &["released more often"]);
}

#[test]
fn retain_keeps_a_node_and_its_fields() {
    let code = "local kept, lost = cc.Node:create(), cc.Node:create()
        kept.score = 3; kept:retain()
        scene:scheduleUpdateWithPriorityLua(function()
            print(tolua.isnull(kept), tolua.isnull(lost), kept.score, kept:getReferenceCount())
            kept:release()
            print(tolua.isnull(kept))
        end, 0)";
    assert_eq!(Project::scene(code).output(2), ["false\ttrue\t3\t1", "true"]);
}

#[test]
fn handlers_may_change_the_tree_that_is_being_walked() {
    let code = "local function on(node, wanted, act) node:registerScriptHandler(function(event) if event == wanted then act() end end) end
        local function add(name) return kit.sprite(scene, name, 'red.png', 9, 9) end
        local first, second, third = add('first'), add('second'), add('third')
        on(first, 'enter', function()
            second:removeFromParent()
            on(add('late'), 'enter', function() print('late entered') end)
        end)
        on(third, 'exit', function() third:removeFromParent(); scene:removeAllChildren(); add('last') end)
        scene:scheduleUpdateWithPriorityLua(function() scene:unscheduleUpdate(); third:removeFromParent() end, 0)";
    let project = Project::scene(code);
    assert_eq!((project.draws(1), project.draws(3)), (vec!["first third late".into()], vec!["last".into()]));
    assert_eq!(project.output(3), ["late entered"]);
}

#[test]
fn clips_nest_as_deep_as_there_are_stencil_bits() {
    let nest = |depth| {
        format!(
            "local p = scene; for i = 1, {depth} do p = kit.clip(p, '', kit.box(9, 9)) end p:addChild(cc.Node:create())"
        )
    };
    assert_eq!(Project::scene(&nest(8)).report(1).draw_calls, 16);
    assert_fails(&nest(9), &["8 stencil bits"]);
    assert_fails("kit.add(scene, '', cc.ClippingNode:create()):addChild(a)", &["no stencil", ASSERTS]);
}

#[test]
fn the_engines_other_assertions_are_named() {
    assert_fails(
        "cc.SpriteBatchNode:create('red.png'):addChild(cc.Sprite:create('blue.png'))",
        &["red.png", "blue.png", ASSERTS],
    );
    assert_fails(
        "kit.sheets('items'); cc.Sprite:createWithSpriteFrameName('Item1.png')",
        &["nearest name is \"item1.png\"", ASSERTS],
    );
    assert_fails(
        "local l, d = cc.EventListenerMouse:create(), a:getEventDispatcher(); for i = 1, 2 do d:addEventListenerWithFixedPriority(l, 1) end",
        &[ASSERTS],
    );
}

#[test]
fn what_batchlab_lacks_stops_the_scene_even_under_pcall() {
    assert_fails("pcall(function() cc.Sprite3D:create('a.c3b') end)", &["does not have cc.Sprite3D:create"]);
    assert_fails("pcall(cc.Scene.getNavMesh, scene)", &["does not have cc.Scene:getNavMesh"]);
    assert_fails("cc.Camera:create():setFrameBufferObject(nil)", &["cc.Camera:setFrameBufferObject"]);
    assert_fails("a:setPostion(1, 2)", &["setPostion"]);
}

#[test]
fn calls_that_cannot_change_the_frame_are_listed() {
    let report = Project::scene(
        "\ncc.SimpleAudioEngine:getInstance():playEffect('a.wav'); cc.Director:getInstance():setDisplayStats(true)",
    )
    .report(1);
    for name in ["cc.SimpleAudioEngine:playEffect", "cc.Director:setDisplayStats"] {
        assert!(report.inert_calls.iter().any(|call| call.name == name && call.source == "scene.lua:2"), "{name}");
    }
}

#[test]
fn errors_in_callbacks_and_under_a_games_last_resort_handler_stop_the_scene() {
    assert_fails("a:registerScriptHandler(function() error('inside') end); pcall(a.cleanup, a)", &["inside"]);
    assert_fails("__G__TRACKBACK__ = print; xpcall(function() error('at start') end, __G__TRACKBACK__)", &["at start"]);
    assert_fails("error({})", &["raised a table"]);
    assert_fails("local = 1", &["expected"]);
    assert_eq!(
        Project::scene("print((pcall(scene.addChild, scene))); xpcall(error, print, 'x')").output(1),
        ["false", "x"]
    );
}

#[test]
fn a_scene_must_return_a_node_or_start_one() {
    assert_mentions(Project::new("").error(1), &["scene.lua neither returned a node nor started a scene"]);
}

#[test]
fn a_widgets_part_stays_however_it_is_removed() {
    let code = "local slider = ccui.Slider:create():move(99, 99):addTo(scene)
        local ball, frames = slider:getSlidBallNormalRenderer(), 0
        ball:removeFromParent(); ball:getParent():removeChild(ball); ball:runAction(cc.RemoveSelf:create())
        scene:scheduleUpdateWithPriorityLua(function()
            frames = frames + 1
            if frames == 3 then slider:loadSlidBallTextureNormal('red.png'); print(ball:getContentSize().width) end
        end, 0)";
    assert_eq!(Project::scene(code).output(5), ["48"]);
}

#[test]
fn a_layout_whose_error_was_caught_is_not_drawn_until_it_is_mended() {
    let code = "local label = cc.Label:createWithSystemFont('a', '', 9):addTo(scene); label:getContentSize(); \
        label:setDimensions(3e38, 3e38); assert(not pcall(label.getContentSize, label))";
    assert_fails(code, &["a side may be at most 8192"]);
    assert_eq!(Project::scene(&format!("{code}; label:setDimensions(20, 20)")).report(1).draw_calls, 1);
}

/// A game's framework gives old names to these as it loads.
#[test]
fn a_class_that_batchlab_lacks_is_there_and_stops_the_scene_when_used() {
    for class in ["cc.Timer", "cc.PointLight", "ccs.Tween"] {
        assert_fails(&format!("{class}.old = {class}.create; {class}:old()"), &["does not have", class]);
    }
}
