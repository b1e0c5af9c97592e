//! Games' folders: how they boot, and what they expect of the engine's native side.

use batchlab_base::geometry::uvec2;

use crate::support::{Binary, Project, assert_mentions, stderr, stdout};

const START: &str = "\ncc.Director:getInstance():runWithScene(cc.Scene:create())";

/// A game whose main.lua is the code, and then starts an empty scene.
pub fn game(main: &str) -> Project {
    let mut project = Project::new("").with("src/main.lua", format!("{main}{START}"));
    (project.config.scene, project.config.setup.size) = (project.path(""), None);
    project
}

/// A game that carries a framework of this code.
pub fn with_framework(init: &str, main: &str) -> Project {
    game(&format!("require 'cocos.init'; {main}")).with("src/cocos/init.lua", init)
}

/// What a game prints by its first frame, with spaces for tabs.
#[track_caller]
pub fn printed(project: &Project) -> Vec<String> {
    project.output(1).iter().map(|line| line.replace('\t', " ")).collect()
}

#[test]
fn config_json_gives_the_size_and_the_orientation() {
    let config = "\u{feff}{\"init_cfg\": {\"isLandscape\": false, \"width\": 480, \"height\": 320, \"name\": \"x\"}}";
    let mut project = game("").with("config.json", config);
    assert_eq!(project.run(1).world.view.frame_size(), uvec2(320, 480));
    project.config.setup.size = Some(uvec2(100, 50));
    assert_eq!(project.run(1).world.view.frame_size(), uvec2(100, 50));
    assert_mentions(project.with("config.json", "{\n\"init_cfg\": ").error(1), &["config.json", "line 2"]);
}

#[test]
fn config_json_may_have_comments_and_loose_numbers() {
    let config = "{ // the window\n\"init_cfg\": {\"width\": 800.0, /* wide */ \"height\": \"480\",},}";
    let mut project = game("").with("config.json", config);
    project.config.setup.size = None;
    assert_eq!(project.run(1).world.view.frame_size(), uvec2(800, 480));
}

#[test]
fn without_config_json_the_design_size_is_the_frame() {
    let project =
        game("CC_DESIGN_RESOLUTION = { width = 640, height = 1136, autoscale = 'SHOW_ALL' }; require 'cocos.init'");
    assert_eq!(project.run(1).world.view.frame_size(), uvec2(640, 1136));
}

#[test]
fn the_main_script_stands_for_its_game() {
    let mut project =
        with_framework("", "print(cc.FileUtils:getInstance():isFileExist('a.txt'))").with("res/a.txt", "");
    project.config.scene = project.path("src/main.lua");
    assert_eq!(printed(&project), ["true"]);
}

#[test]
fn modules_are_found_as_the_engine_finds_them() {
    let main = "package.path = package.path .. ';lib/'; print(require 'app.a', require 'src/app/a.lua', require 'b')";
    let project = game(main).with("src/app/a.lua", "return 1").with("lib/b.lua", "return debug.getinfo(1, 'S').source");
    assert_eq!(printed(&project), ["1 1 lib/b.lua"]);
}

#[test]
fn our_helpers_give_way_to_the_games_framework() {
    let main = "print(cc.Node.move ~= nil, display ~= nil)";
    assert_eq!(printed(&with_framework("", main)), ["false false"]);
    assert_eq!(printed(&game(main)), ["true true"]);
}

#[test]
fn a_game_from_before_the_framework_moved_in_gets_ours() {
    let main =
        "require 'Cocos2d'; require 'AudioEngine'; print(AudioEngine.playEffect('a.wav'), json.decode('[7]')[1])";
    assert_eq!(printed(&game(main)), ["1 7"]);
}

#[test]
fn the_frameworks_notices_are_left_out_but_not_what_the_game_logs_through_it() {
    let init = "function log(text) print(text) end; for i = 1, 300 do log('deprecated') end";
    assert_eq!(printed(&with_framework(init, "log('mine')")), ["mine"]);
}

#[test]
fn a_node_made_by_the_framework_has_the_games_line() {
    let init = "function newSprite() local sprite = cc.Sprite:create('red.png'); return sprite end";
    let main = "\nlocal node = newSprite(); cc.Director:getInstance():setNotificationNode(node)";
    let output = with_framework(init, main)
        .with("res/red.png", std::fs::read(crate::support::assets().join("red.png")).unwrap());
    let json: serde_json::Value = serde_json::from_slice(&output.batchlab(&["explain", ".", "--json"]).stdout).unwrap();
    assert_eq!(json["draws"][0]["nodes"][0]["source"], "src/main.lua:2");
}

#[test]
fn the_games_last_resort_handler_does_not_hide_an_error() {
    let main =
        "function __G__TRACKBACK__(message) print(message) end\nxpcall(function() error('boom') end, __G__TRACKBACK__)";
    assert_mentions(game(main).error(1), &["src/main.lua:2", "boom"]);
}

#[test]
fn compiled_and_encrypted_lua_is_refused_by_name() {
    let files: [(&str, &[u8]); 3] = [
        ("src/a.luac", b"XXTEA\x91\x03"),
        ("src/a.lua", b"\x1bLJ\x02\x00"),
        ("src/a.lua", b"XXTEA\x91\x03\xfe\x00\x17"),
    ];
    for (name, bytes) in files {
        assert_mentions(game("require 'a'").with(name, bytes).error(1), &[name, "compiled or encrypted"]);
    }
}

#[test]
fn methods_with_no_result_chain() {
    let main = "print(cc.Node:create():setTag(3):setPosition(1, 2):setScale(2):setVisible(true):getTag())";
    assert_eq!(printed(&game(main)), ["3"]);
}

#[test]
fn a_parents_methods_are_in_the_metatable_of_a_classs_metatable() {
    let main = "local parent = getmetatable(getmetatable(cc.LayerColor))
        function parent.added() return 'added' end
        print(parent.create == cc.Layer.create, cc.Layer:create():added(), cc.Node.added)";
    assert_eq!(printed(&game(main)), ["true added nil"]);
}

#[test]
fn a_loop_that_waits_for_the_clock_ends() {
    assert_eq!(
        printed(&game("local start = os.time(); while os.time() == start do end; print(os.time() - start)")),
        ["1"]
    );
}

#[test]
fn a_user_object_is_kept() {
    let main = "local a = cc.Node:create(); a:retain(); a:setUserObject(cc.Node:create():setTag(5))
        cc.Director:getInstance():getScheduler():scheduleScriptFunc(
            function() print(a:getUserObject():getTag()) end, 0, false)";
    assert_eq!(game(main).output(4).last().unwrap(), "5");
}

#[test]
fn user_default_keeps_values_for_one_run() {
    let project = game(
        "local saved = cc.UserDefault:getInstance()
        print(saved:getIntegerForKey('../n', 7), saved:getBoolForKey('b'), saved:getStringForKey('s') == '')
        saved:setFloatForKey('../n', 2.5); saved:setBoolForKey('b', true); saved:setStringForKey('s', 12); saved:flush()
        print(saved:getIntegerForKey('../n', 7), saved:getBoolForKey('b'), saved:getDoubleForKey('s'))",
    );
    assert_eq!(printed(&project), ["7 false true", "2 true 12"]);
    assert_eq!(printed(&project)[0], "7 false true");
}

#[test]
fn what_a_game_writes_stays_in_memory() {
    let project = game(
        "local files = cc.FileUtils:getInstance()
        io.open('save.txt', 'w'):write('new'):close(); print(io.open('save.txt'):read('*a'))
        local folder = files:getWritablePath() .. 'saves/'
        require('lfs').mkdir(folder); files:writeToFile({ best = 3, names = { 'a<' } }, folder .. 'a.plist')
        files:renameFile(folder, 'a.plist', 'b.plist')
        local saved = files:getValueMapFromFile(folder .. 'b.plist'); print(saved.best, saved.names[1])
        files:removeDirectory(folder); print(files:isFileExist(folder .. 'b.plist'), (pcall(io.open, '../out', 'w')))",
    )
    .with("save.txt", "old");
    assert_eq!(printed(&project), ["new", "3 a<", "false false"]);
    assert_eq!(std::fs::read_to_string(project.path("save.txt")).unwrap(), "old");
}

#[test]
fn cjson_round_trips_and_bounds_its_depth() {
    let project = game(
        r#"local cjson = require 'cjson'
        print(cjson.encode(cjson.decode('{"a": [1, 2.5, null, "é\\n\\"", true, {}]}')))
        local loop = {}; loop[1] = loop
        print(pcall(cjson.encode, loop)); print((pcall(cjson.decode, ('['):rep(100000))), bit.band(6, 3))"#,
    );
    let expected =
        [r#"{"a":[1,2.5,null,"é\n\"",true,{}]}"#, "false Cannot serialise, excessive nesting (129)", "false 2"];
    assert_eq!(printed(&project), expected);
}

#[test]
fn sound_the_network_and_native_bridges_are_inert_and_listed() {
    let project = game(
        "local sound = cc.SimpleAudioEngine:getInstance(); sound:setMusicVolume(0.5); print(sound:getMusicVolume())
        local request = cc.XMLHttpRequest:new(); request.timeout = 3; request:send();
            print(cc.XMLHttpRequest:new().timeout)
        local tcp = require('socket').tcp(); tcp:settimeout(0); print(tcp:connect('localhost', 1))
        print(LuaJavaBridge.callStaticMethod('A', 'b')); debug.sethook(print, 'l'); print(os.getenv('PATH'))",
    );
    assert_eq!(printed(&project), ["0.5", "0", "nil network is unreachable", "false -1", "nil"]);
    let listed = stdout(&project.batchlab(&["explain", ".", "--json"]));
    assert_mentions(
        listed,
        &["cc.XMLHttpRequest:send", "socket:connect", "LuaJavaBridge:callStaticMethod", "debug.sethook"],
    );
}

#[test]
fn the_sockets_clock_follows_the_frames() {
    let main = "local socket = require 'socket'; local start = socket.gettime()
        cc.Director:getInstance():getScheduler():scheduleScriptFunc(
            function() print(('%.1f'):format(socket.gettime() - start)) end, 0, false)";
    assert_eq!(game(main).output(121).last().unwrap(), "2.0");
}

#[test]
fn stubs_replace_the_games_modules_and_assets_replace_ours() {
    let project = game("print(require 'net.client', require 'socket'); require 'native'")
        .with("src/net/client.lua", "error('no server')")
        .with("stubs/net/client.lua", "return 'stub'")
        .with("more/socket.lua", "return 'mine'");
    let arguments = ["explain", ".", "--stubs", "stubs", "--assets", "more"];
    assert_mentions(stderr(&project.batchlab(&arguments)), &["stub", "mine", "'native' not found", "--stubs"]);
    assert!(project.with("stubs/native.lua", "").batchlab(&arguments).status.success());
}

#[test]
fn quicks_touches_go_through_the_ancestors_to_the_topmost_node() {
    let main = "function cc.Node:EventDispatcher(_, event)
            if self:getName() ~= '' then print(self:getName(), event.phase, event.name, event.x) end
            return self:getName() ~= 'refuses'
        end
        local function add(parent, name)
            local node = cc.Node:create():setName(name):setContentSize(50, 50)
            tolua.getcfunction(node, 'setTouchEnabled')(node, true); parent:addChild(node)
            return node
        end
        local scene = cc.Scene:create()
        add(scene, 'under'); add(add(scene, 'panel'), 'button'); add(scene, 'refuses');
            add(scene, 'hidden'):setVisible(false)
        do return scene end";
    let mut project = game(main).with("src/framework/init.lua", "").with("src/framework/cocos2dx/NodeEx.lua", "");
    project.config.inputs.tap(2, [10.0, 10.0]);
    let heard = ["refuses capturing", "panel capturing", "button capturing", "button targeting"];
    assert_eq!(project.output(2), heard.map(|start| format!("{start} began 10").replace(' ', "\t")));
    assert_eq!(project.output(3).last().unwrap(), "button\ttargeting\tended\t10");
}

#[test]
fn a_quick_game_may_put_its_own_table_in_cc_utils() {
    let main = "cc.utils = {}
        function cc.Node:EventDispatcher() print(self:getCascadeBoundingBox().width); return true end
        local scene, node = cc.Scene:create(), cc.Node:create():setContentSize(50, 50)
        node:setTouchEnabled(true); scene:addChild(node)
        do return scene end";
    let mut project = game(main).with("src/framework/init.lua", "").with("src/framework/cocos2dx/NodeEx.lua", "");
    project.config.inputs.tap(2, [10.0, 10.0]);
    assert_eq!(project.output(2).last().unwrap(), "50");
}

#[test]
fn quicks_own_handler_numbers_and_hashes_work() {
    let main = "cc.Handler.EVENT_TOUCH_BEGAN = 13
        local listener = cc.EventListenerTouchOneByOne:create()
        listener:registerScriptHandler(function() print(cc.Crypto:MD5('abc'), cc.Crypto:encodeBase64('abc')) end, 13)
        cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)";
    let mut project = game(main).with("src/framework/init.lua", "");
    project.config.inputs.tap(1, [1.0, 1.0]);
    assert_eq!(printed(&project), ["900150983cd24fb0d6963f7d28e17f72 YWJj"]);
}

#[test]
fn events_go_by_the_names_in_the_games_framework() {
    let init = "sp.EventType = { ANIMATION_START = 0, ANIMATION_END = 1, ANIMATION_COMPLETE = 2, ANIMATION_EVENT = 3 }
        cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN, cc.Handler.EVENT_PHYSICS_CONTACT_SEPERATE = 25, 28";
    let main = "for _, kind in ipairs({ 25, 28 }) do
            cc.EventListenerPhysicsContact:create():registerScriptHandler(print, kind)
        end
        local skeleton = sp.SkeletonAnimation:create('dot.json', 'dot.atlas')
        skeleton:registerSpineEventHandler(function(event) print(event.type) end, sp.EventType.ANIMATION_COMPLETE)
        skeleton:setAnimation(0, 'turn', false); skeleton:update(0); skeleton:update(2)";
    let skeleton = r#"{"bones": [{"name": "root"}],
        "animations": {"turn": {"bones": {"root": {"rotate": [{"time": 1, "angle": 9}]}}}}}"#;
    let project = with_framework(init, main).with("res/dot.json", skeleton).with("res/dot.atlas", "");
    assert_eq!(printed(&project), ["complete"]);
}

#[test]
fn a_sound_that_is_preloaded_calls_back() {
    let project = game(
        "ccexp.AudioEngine:preload('a.ogg', print)
        Rapid2D_CAudio.newBuffer('a.ogg', function(buffer)
            local source = Rapid2D_CAudio.newSource()
            source:play2d(buffer, false); source:__gc(); print('played')
        end)",
    );
    assert_mentions(project.output(3).join(" "), &["true", "played"]);
    assert!(!stdout(&project.batchlab(&["explain", ".", "--frame", "3"])).contains("wrong screen"));
}

#[test]
fn utils_find_and_measure_descendants() {
    let main =
        "local root, child, leaf = cc.Node:create(), cc.Node:create():setName('a'), cc.Node:create():setName('b')
        root:setContentSize(10, 10):addChild(child:addChild(leaf:setContentSize(5, 5):setPosition(20, 0)))
        print(cc.utils:findChild(root, 'b') == leaf, #cc.utils:findChildren(root, '//b'),
            cc.utils:getCascadeBoundingBox(root).width)";
    assert_eq!(printed(&game(main)), ["true 1 25"]);
}

#[test]
fn a_stub_can_define_what_native_code_would() {
    let mut project = game("print(sdk.name, math.mod(7, 4), CCRect(1, 2, 3, 4).width)")
        .with("stubs/globals.lua", "sdk = { name = 'x' }");
    project.config.stubs.push(project.path("stubs"));
    assert_eq!(printed(&project), ["x 3 3"]);
}

#[test]
fn a_timeline_can_be_built_in_lua() {
    let project = Project::scene(
        "local node, action, track = cc.Node:create():addTo(scene), ccs.ActionTimeline:create(), ccs.Timeline:create()
        for index, x in pairs({ [0] = 0, [10] = 100 })
            do track:addFrame(ccs.PositionFrame:create():setFrameIndex(index):setX(x)) end
        action:setDuration(10):addTimeline(track):addTimeline(ccs.Timeline:create()); track:setNode(node);
            scene:runAction(action)
        action:gotoFrameAndPause(5); print(node:getPositionX())
        action:setLastFrameCallFunc(function() print(node:getPositionX()) end):gotoFrameAndPlay(0, false)",
    );
    assert_eq!(project.output(20)[..2], ["50", "100"]);
}

#[test]
fn a_control_button_shows_its_state_and_takes_a_tap() {
    let mut project = Project::scene(
        "local function back(file) return ccui.Scale9Sprite:create(file):setName(file) end
        local title = cc.Label:createWithSystemFont('Go', 'Arial', 20):setName('title')
        local button = cc.ControlButton:create(title, back('red.png')):move(100, 100):addTo(scene)
        button:setBackgroundSpriteForState(back('blue.png'), cc.CONTROL_STATE_HIGH_LIGHTED)
        print(button:getContentSize().width - title:getContentSize().width)
        button:registerControlEventHandler(
            function(sender, event) print(sender == button, event) end, cc.CONTROL_EVENTTYPE_TOUCH_UP_INSIDE)",
    );
    project.config.inputs.tap(2, [100.0, 100.0]);
    let backgrounds = [1, 2, 3].map(|frame| project.draws(frame)[0].clone());
    assert_eq!(backgrounds, ["red.png", "blue.png", "red.png"]);
    assert_eq!((project.draws(3).len(), project.output(3)), (2, vec!["16".into(), "true\t32".into()]));
}

#[test]
fn a_tiff_is_decoded() {
    let mut tiff = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(3, 2).write_to(&mut tiff, image::ImageFormat::Tiff).unwrap();
    let project =
        game("print(cc.Sprite:create('a.tiff'):getContentSize().width)").with("res/a.tiff", tiff.into_inner());
    assert_eq!(printed(&project), ["3"]);
}

#[test]
fn keep_going_skips_a_callbacks_error_but_not_a_call_that_is_missing() {
    let mut project = game(
        "local frames = 0; cc.Director:getInstance():getScheduler():scheduleScriptFunc(function()
            frames = frames + 1; if frames == 5 then cc.Scene:create():getNavMesh() end
            error('boom')
        end, 0, false)",
    );
    assert_mentions(project.error(4), &["boom"]);
    project.config.keep_going = true;
    assert_eq!(project.output(4), ["skipped an error: src/main.lua:3: boom"]);
    assert_mentions(project.error(9), &["getNavMesh"]);
    assert_mentions(stderr(&project.batchlab(&["explain", ".", "--frame", "4", "--keep-going"])), &["boom"]);
}
