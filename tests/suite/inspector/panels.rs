use batchlab_app::Start;
use egui::{Key, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::window::{STRIPES, Window};
use crate::support::{Project, pixel};

#[test]
fn a_click_picks_the_top_node_and_the_next_click_the_one_below() {
    let project = Project::scene(&format!("{STRIPES}\nkit.sprite(scene, '蓋', 'blue.png', 200, 200)"));
    let mut window = Window::of(&project);
    for (x, y, name) in [(300.0, 100.0, "red3"), (200.0, 200.0, "蓋"), (200.0, 200.0, "green2"), (10.0, 10.0, "")] {
        window.click_scene(x, y);
        assert_eq!(window.selected(), name);
    }
    window.click_scene(100.0, 200.0);
    assert!(window.shows("scene.lua:3") && window.shows("green.png"));
}

#[test]
fn what_a_clip_cuts_away_cannot_be_picked() {
    let project = Project::scene(
        "local clip = cc.ClippingNode:create(cc.Sprite:create('red.png'):move(100, 100)):addTo(scene)
        kit.sprite(clip, 'inside', 'green.png', 100, 100):setScale(20)",
    );
    let mut window = Window::of(&project);
    for (x, name) in [(100.0, "inside"), (200.0, "")] {
        window.click_scene(x, 100.0);
        assert_eq!(window.selected(), name);
    }
}

#[test]
fn a_cause_leads_to_an_edit_that_can_be_copied_and_undone() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click("3 draw calls: The texture changes to green.png at scene.lua:3");
    assert!(window.shows("only if they use the same texture") && window.shows("green.png after red.png"));

    window.click("Raise Local Z");
    assert!(window.shows("What if: 6 → 2, same picture"));
    window.harness.get_by_label("Copy Lua").click();
    window.harness.step();
    let is_lua =
        |command: &_| matches!(command, OutputCommand::CopyText(lua) if lua.ends_with("green:setLocalZOrder(1)\n"));
    assert!(window.harness.output().platform_output.commands.iter().any(is_lua));

    window.click("Undo");
    assert_eq!(window.draws(), 6);
    window.click("This node");
    window.click("Visible");
    assert!(window.draws() == 4 && window.shows("pixels changed"));
}

#[test]
fn an_edit_that_covers_a_node_says_which() {
    let project =
        Project::scene("kit.sprite(scene, 'item', 'red.png', 99, 99)\nkit.sprite(scene, 'badge', 'blue.png', 105, 99)");
    let mut window = Window::of(&project);
    window.click_scene(93.0, 99.0);
    window.click("Tree");
    window.click("item");
    window.click("Raise Global Z");
    window.click("Causes");
    window.click("badge is now under item");
    window.click("Raise Global Z");
    assert!(window.shows("same picture"));
}

#[test]
fn stepping_builds_the_frame_up() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    let drawn = |window: &mut Window| {
        let picture = window.picture();
        [(100, 100), (100, 200), (200, 100), (300, 200)].map(|(x, y)| pixel(&picture, x, y) != [0; 3])
    };
    window.click("Next draw call");
    assert_eq!(drawn(&mut window), [true, false, false, false]);
    window.click("Draw call 3");
    assert_eq!((drawn(&mut window), window.selected().as_str()), ([true, true, true, false], "red2"));
    window.press(Key::ArrowLeft);
    assert_eq!(drawn(&mut window), [true, true, false, false]);
    window.click("All");
    assert_eq!(drawn(&mut window), [true; 4]);
}

#[test]
fn the_tree_is_searched_by_name() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click("Tree");
    assert!(window.shows("red1"));
    window.click("Search");
    window.harness.get_by_label("Search").type_text("GREEN");
    window.settle();
    assert!(!window.shows("red1"));
    window.click("green3");
    assert_eq!(window.selected(), "green3");
}

#[test]
fn the_engine_and_the_renderer_switch_live() {
    let project =
        Project::scene("for i = 1, 40 do kit.bitmap(scene, 'n' .. i, '1', 'bitmap-small.fnt', i * 10, 50) end");
    let mut window = Window::of(&project);
    window.click("Renderers");
    for (choice, draws) in [("Palette", 2), ("Stream", 1), ("3.2", 40), ("3.17", 1)] {
        window.click(choice);
        assert_eq!(window.draws(), draws, "{choice}");
    }
}

#[test]
fn ties_can_be_shuffled_under_3_2() {
    let project = Project::scene(&format!(
        "{STRIPES}\nfor _, node in ipairs(scene:getChildren()) do node:setGlobalZOrder(1) end"
    ));
    let mut window = Window::of(&project);
    window.click("3.2");
    assert!(window.shows("2 to 6 by ties"));
    assert!((0..10).any(|_| {
        window.click("Shuffle ties");
        window.draws() < 6
    }));
}

#[test]
fn the_console_has_prints_and_missing_files_and_a_still_scene_asks_for_no_frames() {
    let project = Project::scene("print('こんにちは'); cc.Sprite:create('absent.png')");
    let mut window = Window::of(&project);
    window.click("Console (2)");
    assert!(window.shows("こんにちは") && window.shows("\"absent.png\" was not found"));
    window.harness.remove_cursor();
    // Work on other threads asks for a frame when it ends, however late that is.
    window.until(|window| !window.harness.ctx.has_requested_repaint());
}

#[test]
fn the_gallery_opens_a_scene_in_which_every_panel_works() {
    let mut window = Window::new(Start::Gallery);
    window.click("Clipping");
    window.hear("08-clipping.lua");
    for (click, expected) in [
        ("Pipeline", "Causes"),
        ("Renderers", "Bytes uploaded"),
        ("Changes", "Save the script"),
        ("Help", "Keys and mouse"),
    ] {
        window.click(click);
        assert!(window.shows(expected), "{click}");
    }
    window.click("Close");
    window.click("‹ Gallery");
    assert!(window.shows("Negative local Z"));
}

#[test]
fn a_dropped_scene_opens() {
    #[derive(Debug)]
    struct Dropped(std::path::PathBuf);

    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }

    let project = Project::new("return cc.LayerColor:create(cc.RED)");
    let mut window = Window::new(Start::Gallery);
    window.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(project.path("scene.lua"))));
    window.hear("scene.lua, frame 1: 1 draw calls");
}

#[test]
fn a_finding_is_counted_in_the_bar_and_leads_to_its_node() {
    let window = Window::of(&Project::scene(STRIPES));
    assert!(!window.shows("finding"));
    drop(window);
    let project =
        Project::scene(&format!("{STRIPES}\ncc.Sprite:create('blue.png'):addTo(scene):setName('ghost'):setOpacity(0)"));
    let mut window = Window::of(&project);
    window.click("1 finding");
    assert!(window.shows("unseen-draw") && window.shows("scene.lua:5"));
    window.click("Select it");
    assert!(window.selected() == "ghost" && window.shows("Why this draw call?"));
}

#[test]
fn a_picked_node_says_why_it_is_under_another() {
    let project = Project::scene(
        "kit.sprite(scene, 'item', 'red.png', 99, 99, 5)\nkit.sprite(scene, 'badge', 'blue.png', 125, 99, 0, 2)",
    );
    let mut window = Window::of(&project);
    window.click_scene(80.0, 99.0);
    window.click("Under badge: \"badge\" has global Z 2, and \"item\" has 0.");
    assert_eq!(window.selected(), "badge");
    window.click("Lower Global Z");
    window.click("Lower Global Z");
    assert!(window.shows("Under item: \"item\" has local Z 5, and \"badge\" has 0."));
}

#[test]
fn a_texture_shows_its_memory_its_share_and_its_users() {
    let project = Project::scene(
        "for i = 1, 3 do kit.add(scene, 'tile' .. i, cc.Sprite:create('tiles.png', cc.rect(0, 0, 32, 32)), i * 50, 50) end
        cc.Director:getInstance():getTextureCache():addImage('disc.png')",
    );
    let mut window = Window::of(&project);
    window.click("Textures");
    assert!(window.shows("52.0 KiB in 2 textures") && window.shows("disc.png: 96×96 RGBA8888, 36.0 KiB, not drawn"));
    window.click("tiles.png: 128×32 RGBA8888, 16.0 KiB, 25% used");
    window.click("3 nodes from scene.lua:1");
    assert_eq!(window.selected(), "tile1");
}

#[test]
fn rows_and_a_long_strip_name_their_images() {
    let project = Project::scene(
        "for i = 1, 60 do cc.Sprite:create(i % 2 == 0 and 'red.png' or 'blue.png'):move(99, 99):addTo(scene) end",
    );
    let mut window = Window::of(&project);
    assert!(window.shows("red.png ×30") && window.shows("blue.png ×30"));
    window.click("Tree");
    window.click("red.png");
    assert!(window.shows("2 of 60"));
}
