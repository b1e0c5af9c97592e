//! Capturing a running scene, and placeholders for the nodes that batchlab lacks.

use std::path::Path;

use batchlab_base::geometry::uvec2;
use batchlab_report::Report;
use batchlab_scene::events::{Event, Payload};
use batchlab_session::Session;

use crate::support::{Binary, Project, assert_mentions, picture, pixel, repository, stderr, stdout};

const SCRIPT: &str = include_str!("../../scripts/capture/capture.lua");

/// A scene, and the scene that its capture makes.
struct RoundTrip {
    original: Session,
    text: String,
    opened: Session,
}

impl RoundTrip {
    /// Runs the project's scene.lua, and captures it once `frame` has been drawn.
    fn new(project: Project, frame: u32) -> Self {
        let main = r#"
            -- batchlab hides the sprites of a slider's ball, which in the engine are plain children.
            local native, iskindof = tolua.getcfunction, tolua.iskindof
            function tolua.getcfunction(node, name)
                local slider = name == "getChildren" and node:getParent()
                if not (slider and iskindof(slider, "ccui.Slider")) or slider:getSlidBallRenderer() ~= node then
                    return native(node, name)
                end
                return function() return { slider:getSlidBallNormalRenderer(), slider:getSlidBallPressedRenderer() } end
            end
            local listener = cc.EventListenerCustom:create("capture", function()
                print(require("capture").text({ drawCalls = 77 }))
            end)
            cc.Director:getInstance():getEventDispatcher():addEventListenerWithFixedPriority(listener, 1)
            return require("scene")"#;
        let mut project = project.with("capture.lua", SCRIPT).with("main.lua", main);
        project.config.scene = project.path("main.lua");
        let mut original = project.run(frame);
        let (before, printed) = (picture(&original), original.world.log.output().len());
        original
            .world
            .dispatch_custom(&Event::new(Payload::Custom("capture".into())))
            .unwrap_or_else(|error| panic!("{error}"));
        original.draw().unwrap();
        assert!(picture(&original).pixels == before.pixels, "capturing changed the game");

        let text = original.world.log.output()[printed..].join("\n");
        let mut opened = Project::new(&text).with_assets_of(&project);
        opened.config.setup.size = None;
        let opened = opened.try_run(1).unwrap_or_else(|error| panic!("{error}\n{text}"));
        Self { original, text, opened }
    }

    fn of(code: &str) -> Self {
        Self::new(Project::scene(code), 1)
    }

    /// The same nodes in the same draws and, if everything could be read, the same picture.
    #[track_caller]
    fn assert_alike(&self, case: &str) {
        let names = |session| -> Vec<Vec<String>> {
            let draws = Report::new(session).draws.into_iter();
            draws
                .map(|draw| draw.nodes.into_iter().map(|node| node.name).filter(|name| !name.is_empty()).collect())
                .collect()
        };
        assert_eq!(names(&self.opened), names(&self.original), "{case}:\n{}", self.text);
        if !Report::new(&self.opened).approximate {
            let (original, opened) = (picture(&self.original), picture(&self.opened));
            assert_eq!(original.size, opened.size, "{case}");
            let differ = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
            assert_eq!(original.pixels.iter().zip(&opened.pixels).filter(differ).count(), 0, "{case}:\n{}", self.text);
        }
    }
}

fn capture_recordings(folder: &str) {
    let cases = std::fs::read_dir(repository().join("tests/recordings").join(folder)).unwrap();
    let cases: Vec<_> =
        cases.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "json").collect();
    assert!(!cases.is_empty());
    // This one has just scrolled, and Lua cannot read where the scroll bar is or how far it has faded.
    cases.iter().filter(|case| !case.ends_with("armature/layout-list.json")).for_each(|case| capture_recording(case));
}

fn capture_recording(path: &Path) {
    let case: serde_json::Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let numbers = |text: &serde_json::Value| -> Vec<f32> {
        text.as_str().unwrap().split(['x', ':', ',']).map(|number| number.parse().unwrap()).collect()
    };
    for shot in case["shots"].as_array().unwrap().iter().filter(|shot| shot["engine"] == "3.17") {
        let (mut project, size) =
            (Project::new(std::fs::read(path.with_extension("lua")).unwrap()), numbers(&case["size"]));
        project.config.setup.size = Some(uvec2(size[0] as u32, size[1] as u32));
        for tap in case["taps"].as_array().into_iter().flatten().map(numbers) {
            project.config.inputs.tap(tap[0] as u32, [tap[1], tap[2]]);
        }
        let trip = RoundTrip::new(project, shot["frame"].as_u64().unwrap() as u32);
        let name = format!("{}, frame {}", path.display(), shot["frame"]);
        trip.assert_alike(&name);
        assert_eq!(trip.opened.frame().batches.len(), shot["draws"].as_array().unwrap().len(), "{name}");
    }
}

#[test]
fn captured_screens_give_the_recorded_draw_calls() {
    capture_recordings("screens");
}

#[test]
fn captured_widgets_give_the_recorded_draw_calls() {
    capture_recordings("widgets");
}

#[test]
fn captured_armatures_give_the_recorded_draw_calls() {
    capture_recordings("armature");
}

#[test]
fn a_skeletons_skins_keep_their_order_and_their_blending() {
    RoundTrip::of(
        "local parent = kit.add(scene, 'skeleton', ccs.SkeletonNode:create(), 99, 99)
         for z, file in ipairs({ 'red.png', 'blue.png', 'red.png' }) do
             parent = kit.add(parent, 'bone' .. z, ccs.BoneNode:create(), 20, 9):setLocalZOrder(z * 2 % 5)
             parent:addSkin(cc.Sprite:create(file):setName('skin' .. z), true)
         end
         parent:getSkins()[1]:setBlendFunc({ src = gl.ONE, dst = gl.ONE_MINUS_SRC_ALPHA })",
    )
    .assert_alike("skeleton");
}

#[test]
fn captured_cameras_and_grids_give_the_recorded_draw_calls() {
    let cameras =
        "masks depths global-z card-flip orbit orthographic perspective moved-default nested-scene projection";
    let cases = cameras.split(' ').chain(["billboards", "nested-scene-moved"]);
    let cases = cases.map(|case| format!("cameras/{case}.json"));
    for case in cases.chain(["grids/global-z.json".into(), "cameras/background-brush.json".into()]) {
        capture_recording(&repository().join("tests/recordings").join(case));
    }
}

#[test]
fn captured_controls_give_the_recorded_draw_calls() {
    let cases = "slider stepper switch potentiometer colour-picker tab-control radial-gradient tile-map-atlas";
    for case in cases.split(' ') {
        capture_recording(&repository().join(format!("tests/recordings/controls/{case}.json")));
    }
}

#[test]
fn a_capture_of_a_newer_engine_keeps_its_rules_and_uses_its_calls() {
    for (engine, draws) in [("4.0", 4), ("axmol", 3)] {
        let code = format!(
            r#"lab.configure({{ engine = "{engine}" }})
               local kit, scene = require("kit"), cc.Scene:create()
               kit.add(scene, "first", cc.LayerColor:create(cc.c4b(0, 99, 0, 255), 50, 50), 10, 10)
               kit.add(scene, "second", cc.LayerColor:create(cc.c4b(0, 0, 99, 255), 50, 50), 70, 10)
               kit.sprite(scene, "added", "red.png", 100, 100):setBlendFunc({{ src = 4, dst = 1 }})
               local gray = ccb.ProgramState:new(ccb.Program:getBuiltinProgram(15))
               kit.sprite(scene, "gray", "red.png", 200, 100):setProgramState(gray)
               return scene"#
        );
        let trip = RoundTrip::new(Project::new(code), 1);
        trip.assert_alike(engine);
        assert_eq!(trip.opened.frame().batches.len(), draws, "{engine}");
        assert!(!Report::new(&trip.opened).approximate, "{}", trip.text);
        assert!(!trip.text.contains("GLProgram"), "{}", trip.text);
    }
}

#[test]
fn axmols_batch_ids_are_kept() {
    for case in ["custom-program-states", "builtin-program-states"] {
        let code = std::fs::read_to_string(repository().join(format!("tests/recordings/newer-engines/{case}.lua")));
        let project = Project::new(format!("lab.configure({{ engine = 'axmol' }})\n{}", code.unwrap()));
        RoundTrip::new(project, 1).assert_alike(case);
    }
}

#[test]
fn any_text_survives_and_stays_text() {
    let trip = RoundTrip::of(
        r#"kit.sprite(scene, '") error("run") --\r\n]]\\\0009 背包', "red.png", 100, 100)
           kit.ttf(scene, "label", 'two\n"lines"', 20, 200, 100)"#,
    );
    trip.assert_alike("text");
    assert_mentions(&trip.text, &["背包"]);
}

#[test]
fn design_resolution_and_content_scale_are_kept() {
    let code = r#"
        local kit, director = require("kit"), cc.Director:getInstance()
        director:getOpenGLView():setDesignResolutionSize(200, 200, cc.ResolutionPolicy.FIXED_HEIGHT)
        director:setContentScaleFactor(2)
        local scene = cc.Scene:create()
        kit.sheets("heroes")
        kit.sprite(scene, "hero", '#hero1.png', 100, 100):setFlippedX(true)
        kit.ttf(scene, "title", "Title", 12, 200, 100):enableOutline(cc.c4b(255, 0, 0, 255), 2)
        kit.bitmap(scene, "count", "12", "bitmap.fnt", 150, 50)
        kit.sprite(scene, "culled", "red.png", 400, 100)
        return scene"#;
    let trip = RoundTrip::new(Project::new(code), 1);
    assert!(!Report::new(&trip.opened).approximate);
    trip.assert_alike("scaled");
}

#[test]
fn older_labels_and_single_letters_are_drawn_once() {
    RoundTrip::of(
        r#"kit.add(scene, "system", cc.LabelTTF:create("Old", "Arial", 20), 100, 100)
           kit.add(scene, "bitmap", cc.LabelBMFont:create("Old", "bitmap.fnt"), 200, 100)
           kit.ttf(scene, "letters", "New", 20, 300, 100):getLetter(1)"#,
    )
    .assert_alike("labels");
}

#[test]
fn the_nodes_of_one_loop_are_one_cause() {
    let trip = RoundTrip::of(
        r#"for i = 1, 9 do
               local icon = kit.sprite(scene, "icon" .. i, "red.png", i * 50, 100)
               kit.bitmap(icon, "count" .. i, "7", "bitmap.fnt")
           end"#,
    );
    let costs = |session| Report::new(session).causes.iter().map(|cause| cause.cost).collect::<Vec<_>>();
    assert_eq!(costs(&trip.opened), costs(&trip.original));
    assert_mentions(&Report::new(&trip.opened).causes[0].code, &["count#"]);
}

#[test]
fn a_clip_of_hidden_nodes_keeps_its_draw_calls() {
    let trip = RoundTrip::of(r#"kit.sprite(kit.clip(scene, "clip", kit.box(9, 9)), "a", "red.png"):setVisible(false)"#);
    trip.assert_alike("hidden");
    assert_eq!(trip.opened.frame().batches.len(), 2);
}

#[test]
fn a_scripts_overrides_are_not_called() {
    RoundTrip::of(
        r#"local hero = kit.sprite(scene, "hero", "red.png", 100, 100)
           function hero:getPosition() error("called") end
           function cc.Node:getName() error("called") end
           function cc.Sprite:isVisible() error("called") end"#,
    )
    .assert_alike("overrides");
}

#[test]
fn a_getter_that_fails_costs_only_its_node() {
    let trip = RoundTrip::of(
        r#"local native = tolua.getcfunction
           function tolua.getcfunction(node, name)
               if name == "getOpacity" and node:getName() == "bad" then return function() error("asserted") end end
               return native(node, name)
           end
           kit.sprite(scene, "bad", "red.png", 100, 100); kit.sprite(scene, "good", "red.png", 200, 100)"#,
    );
    trip.assert_alike("fails");
    assert_mentions(&trip.text, &["some settings of a cc.Sprite", "asserted"]);
}

#[test]
fn a_plain_node_that_the_game_cast_to_a_widget_is_read_as_a_node() {
    let trip = RoundTrip::of(
        r#"local root, iskindof = kit.add(scene, "root", cc.Node:create()), tolua.iskindof
           function tolua.iskindof(node, class)
               return iskindof(node, class) or node == root and (class == "ccui.Layout" or class == "ccui.Widget")
           end
           kit.sprite(root, "a", "red.png", 100, 100)"#,
    );
    assert!(!Report::new(&trip.opened).approximate, "{}", trip.text);
    trip.assert_alike("cast");
}

#[test]
fn the_clear_colour_and_an_empty_label_atlas_are_kept() {
    let trip = RoundTrip::of(
        r#"cc.Director:getInstance():setClearColor(cc.c4f(0, 0.5, 1, 1))
           kit.sprite(scene, "a", "red.png", 100, 100)
           kit.add(scene, "empty", cc.LabelAtlas:_create("", "digits.png", 14, 20, 48), 50, 50)
           kit.sprite(scene, "b", "red.png", 200, 100)"#,
    );
    assert!(!Report::new(&trip.opened).approximate);
    trip.assert_alike("kept");
    assert_eq!(trip.opened.frame().batches.len(), 3);
}

#[test]
fn a_layouts_background_is_found_among_the_loaded_frames() {
    let trip = RoundTrip::of(
        r#"kit.sheets("ui")
           function cc.TextureCache:getCachedTextureInfo() return '"ui.png" rc=9 id=2 256 x 64 @ 32 bpp => 64 KB\n' end
           for i = 1, 6 do
               local row = kit.add(scene, "row" .. i, ccui.Layout:create(), i * 60, 100)
               row:setContentSize(cc.size(50, 90)); row:setBackGroundImageScale9Enabled(true)
               row:setBackGroundImage("slot.png", ccui.TextureResType.plistType)
               kit.sprite(row, "star" .. i, '#star.png', 25, 25)
           end"#,
    );
    assert_eq!([&trip.original, &trip.opened].map(|session| session.frame().batches.len()), [1, 1]);
    assert_mentions(&trip.text, &["a loaded image of its size is taken for it (6x)"]);
}

#[test]
fn a_capture_from_the_first_release_opens() {
    let project = Project::new(include_str!("../files/capture-0.1.0.txt"));
    let report = project.report(1);
    assert_eq!((report.draw_calls, report.engine_draw_calls, report.approximate), (7, Some(7), true));
    assert_eq!(project.draws(1).last().unwrap(), "shaded");
}

#[test]
fn a_large_tree_stays_within_luas_limits() {
    // A function may hold 200 locals, nest 200 deep and have 65,536 constants.
    let trip = RoundTrip::of(
        r#"local parent = scene
           for i = 1, 300 do parent = kit.add(parent, "level", cc.Node:create()) end
           for i = 1, 1200 do kit.sprite(parent, "s" .. i, "red.png", i / 7, 100) end"#,
    );
    trip.assert_alike("large");
    assert!(trip.text.split("section(function()").all(|section| section.lines().count() < 600));
}

#[test]
fn explain_shows_the_engines_count_and_what_was_not_read() {
    let trip = RoundTrip::of(r#"scene:addChild(kit.box(10, 10)); scene:addChild(lab.placeholder("sp.Skeleton"))"#);
    trip.assert_alike("unread");
    let report = Report::new(&trip.opened);
    assert_eq!((report.draw_calls, report.engine_draw_calls, report.approximate), (2, Some(77), true));
    let shown = stdout(&Project::new(&trip.text).batchlab(&["explain", "scene.lua"]));
    assert_mentions(
        shown,
        &["2 draw calls (approximate); the engine counted 77", "not captured: the shapes in a DrawNode"],
    );
}

#[test]
fn the_binary_prints_a_script_that_saves_a_file() {
    let project = Project::scene(
        r#"kit.sprite(scene, "hero", "red.png", 100, 100)
           performWithDelay(scene, function() print(io.open(require("capture").save()):read("*a")) end, 0)"#,
    );
    let script = project.batchlab(&["capture"]).stdout;
    let saved = project.with("capture.lua", script).output(5).join("\n");
    assert_eq!(Project::new(saved).draws(1), ["hero"]);
}

const SKELETONS: &str = r#"
    local scene = cc.Scene:create()
    local Hero = class("Hero", function() return cc.Sprite3D:create("hero.c3b") end)
    for i = 1, 2 do
        local hero = Hero.new()
        assert(hero.target == nil)
        hero:setLightMask(1)
        hero:setPosition(i * 160, 160)
        scene:addChild(hero)
    end
    scene:addChild(cc.Skybox:create())
    return scene"#;

#[test]
fn a_node_that_batchlab_lacks_names_the_flag() {
    let output = Project::new(SKELETONS).batchlab(&["explain", "scene.lua"]);
    assert_eq!(output.status.code(), Some(2));
    assert_mentions(stderr(&output), &["scene.lua:3", "cc.Sprite3D:create", "--placeholders"]);
}

#[test]
fn placeholders_draw_alone_and_make_counts_approximate() {
    let mut project = Project::new(SKELETONS);
    assert_mentions(
        stdout(&project.batchlab(&["explain", "scene.lua", "--placeholders"])),
        &["3 draw calls (approximate)"],
    );
    project.config.placeholders = true;
    assert_eq!(project.draws(1), ["Sprite3D", "Sprite3D", "Skybox"]);
    let report = project.report(1);
    assert!(report.approximate);
    assert_mentions(report.caveats.join("\n"), &["approximate", "cc.Skybox, cc.Sprite3D"]);
    assert!(report.inert_calls.iter().any(|call| call.name == "cc.Sprite3D:setLightMask"));
    assert_eq!(pixel(&project.picture(1), 90, 160), [255, 0, 255]);
}

#[test]
fn a_name_of_the_engines_that_batchlab_lacks_stops_with_that_name() {
    for (code, name) in [
        ("cc.Sprite:create():setTextureAtlas()", "cc.Sprite:setTextureAtlas"),
        ("cc.Camera:create():setFrameBufferObject()", "cc.Camera:setFrameBufferObject"),
        ("gl.drawElements(0, 0, 3)", "drawElements"),
    ] {
        assert_mentions(Project::scene(code).error(1), &["batchlab does not have", name]);
    }
}
