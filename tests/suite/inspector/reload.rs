use std::fs;
use std::time::Duration;

use batchlab_app::Start;

use super::window::{STRIPES, Window};
use crate::support::{Project, assets, pixel};

fn change(project: &Project, from: &str, to: &str) {
    let code = fs::read_to_string(project.path("scene.lua")).unwrap();
    assert!(code.contains(from));
    fs::write(project.path("scene.lua"), code.replace(from, to)).unwrap();
}

#[test]
fn a_save_shows_the_difference_and_keeps_the_selection_and_the_zoom() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click_scene(200.0, 200.0);
    window.click("Fit");
    change(&project, "for i = 1, 3 do", "cc.Node:create():addTo(scene)\nfor i = 1, 3 do");
    change(&project, "addTo(scene, 0)", "addTo(scene, 1)");
    window.hear(": 2 draw calls");
    assert_eq!((window.selected().as_str(), window.inspector().state.zoom), ("green2", Some(1.0)));
    window.click("Reloaded: 6 → 2, same picture");
    assert!(window.shows("3 draws joined into draw 2"));

    change(&project, "200):addTo(scene, 1)", "210):addTo(scene, 0)");
    window.hear(": 6 draw calls");
    assert!(window.shows("2 → 6 draw calls") && window.shows("pixels changed") && window.shows("Draw 1 broke into 3"));
}

#[test]
fn an_edit_of_one_node_lasts_through_a_reload() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click_scene(200.0, 200.0);
    window.click("Visible");
    change(&project, "for i = 1, 3 do", "cc.Node:create():addTo(scene)\nfor i = 1, 4 do");
    window.hear(": 6 draw calls");
    assert_eq!(pixel(&window.picture(), 200, 200), [0; 3]);
}

#[test]
fn a_deep_module_a_renamed_file_and_an_image_that_appears_all_reload() {
    let project = Project::scene("require('a.b')(scene)").with("a/b.lua", "return require('a.c.d')");
    let module = |count| {
        format!("return function(scene) for _ = 1, {count} do cc.LayerColor:create(cc.RED):addTo(scene) end end")
    };
    let project = project.with("a/c/d.lua", module(1));
    let mut window = Window::of(&project);
    let project = project.with("a/c/d.tmp", module(3));
    fs::rename(project.path("a/c/d.tmp"), project.path("a/c/d.lua")).unwrap();
    window.hear(": 3 draw calls");

    let project = project
        .with("a/c/d.lua", "return function(scene) cc.Sprite:create('new/art.png'):move(50, 50):addTo(scene) end");
    window.hear("new/art.png");
    let (red, green) = (fs::read(assets().join("red.png")).unwrap(), fs::read(assets().join("green.png")).unwrap());
    let project = project.with("new/art.png", &red);
    window.hear(": 1 draw calls");
    let before = window.picture();
    let project = project.with("new/art.png", &green[..green.len() / 2]);
    window.hear("cannot be decoded");
    let _project = project.with("new/art.png", &green);
    window.hear(": 1 draw calls");
    assert_ne!(window.picture(), before);
}

#[test]
fn a_folder_that_is_deleted_and_restored_is_watched_again_through_a_burst_of_saves() {
    let code = |layers| {
        format!(
            "local scene = cc.Scene:create(); for _ = 1, {layers} do cc.LayerColor:create(cc.RED):addTo(scene) end return scene"
        )
    };
    let mut project = Project::new("").with("game/ui/scene.lua", code(1));
    project.config.scene = project.path("game/ui/scene.lua");
    let mut window = Window::of(&project);
    fs::remove_dir_all(project.path("game")).unwrap();
    window.until(|window| window.live().error().is_some());
    let project = project.with("game/ui/scene.lua", code(2));
    window.hear(": 2 draw calls");
    (3..=40).for_each(|layers| fs::write(project.path("game/ui/scene.lua"), code(layers)).unwrap());
    window.hear(": 40 draw calls");
}

#[test]
fn a_save_that_sends_no_event_is_found_by_polling() {
    let (project, elsewhere) = (Project::scene(STRIPES), Project::new(""));
    // As on a network drive, a write through this name tells nothing to the scene's folder.
    fs::remove_file(elsewhere.path("scene.lua")).unwrap();
    fs::hard_link(project.path("scene.lua"), elsewhere.path("scene.lua")).unwrap();
    let mut window = Window::of(&project);
    change(&elsewhere, "for i = 1, 3 do", "for i = 1, 02 do");
    window.hear(": 4 draw calls");
}

#[test]
fn an_endless_loop_ends_with_its_line_over_the_last_good_frame() {
    let mut project = Project::scene(STRIPES);
    project.config.time_limit = Duration::from_secs(1);
    let mut window = Window::of(&project);
    let good = window.picture();
    change(&project, "    end", "    end\nwhile true do end");
    window.hear("scene.lua:5");
    assert!(window.shows("while true do end") && window.shows("last good frame"));
    assert_eq!(window.picture(), good);
    window.click_scene(100.0, 100.0);
    assert_eq!(window.selected(), "red1");
}

#[test]
fn while_a_load_does_not_end_the_old_frame_can_be_used_and_a_save_ends_the_wait() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    change(&project, "    end", "    end\nwhile true do end");
    window.until(|window| window.shows("without finishing a frame"));
    window.point_at_scene(100.0, 100.0);
    window.until(|window| window.selected() == "red1");

    change(&project, "while true do end", "cc.LayerColor:create(cc.RED):addTo(scene)");
    window.hear(": 7 draw calls");
    assert_eq!((window.selected().as_str(), window.live().error()), ("red1", None));
}

#[test]
fn a_frame_that_does_not_end_leaves_the_panels_in_use_and_can_be_stopped_or_mended() {
    let hang = "\nscene:scheduleUpdateWithPriorityLua(function() while true do end end, 0)";
    let project = Project::scene(&format!("{STRIPES}{hang}"));
    let mut window = Window::unsettled(Start::scene(project.config.clone()));
    window.until(|window| window.shows("Stop it"));
    window.click("Stop it");
    window.hear("scene.lua:5: the script was stopped");
    assert_eq!(window.draws(), 6);

    window.live().reload();
    window.until(|window| window.live().error().is_none() && window.shows("Stop it"));
    window.point_at_scene(100.0, 100.0);
    window.until(|window| window.selected() == "red1" && window.shows("scene.lua:2"));
    assert!(window.shows("Stop it"));
    change(&project, "while true do end", "");
    window.hear(": 6 draw calls");
}

#[test]
fn a_file_that_is_saved_during_the_load_that_first_reads_it_is_read_again() {
    let mut project = Project::scene("require('late')").with("late.lua", "while true do end");
    project.config.time_limit = Duration::from_secs(3);
    let mut window = Window::unsettled(Start::scene(project.config.clone()));
    window.until(|window| window.shows("Stop it"));
    let _project = project.with("late.lua", "");
    window.hear(": 0 draw calls");
}

#[test]
fn a_scene_that_starts_broken_loads_once_it_is_mended_and_reloads_leave_no_gl_objects() {
    let project = Project::scene(&format!("{STRIPES} oops()"));
    let mut window = Window::of(&project);
    assert!(window.shows("oops"));
    change(&project, "oops()", "");
    window.hear(": 6 draw calls");
    let mut objects_after_reload = || {
        window.live().reload();
        window.settle();
        window.app().host.painter.object_count() + window.app().host.spare.object_count()
    };
    let first = objects_after_reload();
    // The scene before keeps its two textures for as long as it is being compared with.
    let later: Vec<_> = (0..20).map(|_| objects_after_reload()).collect();
    assert!(later.iter().all(|&objects| objects <= first + 2), "{first}, then {later:?}");
}

#[test]
fn a_pinned_baseline_outlasts_saves() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click("Pin baseline");
    change(&project, "1, 3 do", "1, 4 do");
    window.hear(": 8 draw calls");
    change(&project, "1, 4 do", "1, 3 do");
    window.hear(": 6 draw calls");
    change(&project, "addTo(scene, 0)", "addTo(scene, 1)");
    window.hear(": 2 draw calls");
    window.click("Baseline: 6 → 2, same picture");
    window.click("Next frame");
    window.click("Go to frame 1 to compare");
    change(&project, "1, 3 do", "1, 2 do");
    window.hear("(was 2): 2 draw calls");
    assert!(window.shows("Baseline: 6 → 2, ") && window.shows("pixels changed") && !window.shows("same picture"));
    window.click("Unpin");
    assert!(window.shows("Reloaded: 2 → 2"));
}

#[test]
fn a_save_renews_the_description_and_drops_the_edits_that_were_pasted() {
    let project = Project::scene(STRIPES);
    change(&project, "local kit", "-- Stripes\n-- Try: the first thing\nlocal kit");
    let mut window = Window::of(&project);
    assert!(window.shows("the first thing"));
    window.click_scene(200.0, 200.0);
    window.click("All of line 5");
    window.click("Raise Local Z");
    window.press(egui::Key::Escape);
    change(&project, "first thing", "second thing");
    window.hear("(was 2): 2 draw calls");
    assert!(window.shows("the second thing") && window.shows("What if: 6 → 2"));

    change(&project, "'green' .. i)", &format!("'green' .. i)\n{}", window.live().lua()));
    window.hear("(was 2): 2 draw calls");
    assert!(window.live().edits().is_empty() && !window.live().can_undo() && !window.shows("What if: "));
}
