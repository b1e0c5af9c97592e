use batchlab_app::{SceneStart, Start};
use batchlab_session::{Config, Inputs};
use egui::Key;
use egui_kittest::kittest::Queryable;

use super::window::Window;
use crate::support::{Project, two_screens};

/// Each touch adds a draw call, and each key prints its name.
const TAPS: &str = "local layer = cc.Layer:create():addTo(scene)
    local touch, keys = cc.EventListenerTouchOneByOne:create(), cc.EventListenerKeyboard:create()
    touch:registerScriptHandler(function(finger)
        print(('%.0f %.0f'):format(finger:getLocation().x, finger:getLocation().y))
        cc.LayerColor:create(cc.RED):addTo(scene)
    end, cc.Handler.EVENT_TOUCH_BEGAN)
    keys:registerScriptHandler(function(code) print(cc.KeyCodeKey[code + 1]) end, cc.Handler.EVENT_KEYBOARD_PRESSED)
    layer:getEventDispatcher():addEventListenerWithSceneGraphPriority(touch, layer)
    layer:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, layer)";

/// Frame N has N - 1 draw calls.
const GROWING: &str =
    "scene:scheduleUpdateWithPriorityLua(function() cc.LayerColor:create(cc.RED, 9, 9):addTo(scene) end, 0)";

#[test]
fn input_reaches_the_scene_is_recorded_and_is_replayed_after_a_save() {
    let project = Project::scene(TAPS);
    let record = project.path("play.json");
    let visit = SceneStart { config: project.config.clone(), frame: 1, record: Some(record.clone()) };
    let mut window = Window::new(Start::Scene(Box::new(visit)));
    window.click("Interact");
    window.click_scene(120.0, 80.0);
    use Key::{
        A, ArrowDown, Backtick, CloseBracket, Enter, Equals, Escape, Num9, Quote, Semicolon, ShiftLeft, Space, Z,
    };
    let keys =
        [A, Z, Num9, Space, ArrowDown, Escape, Enter, ShiftLeft, Quote, Semicolon, Equals, CloseBracket, Backtick];
    keys.into_iter().for_each(|key| window.press(key));
    window.until(|window| !window.live().is_running());
    let names = "A Z 9 SPACE DOWN_ARROW ESCAPE ENTER SHIFT APOSTROPHE SEMICOLON EQUAL RIGHT_BRACKET GRAVE".split(' ');
    let printed: Vec<String> = ["120 80".into()].into_iter().chain(names.map(|name| format!("KEY_{name}"))).collect();
    assert_eq!(window.live().output().to_vec(), printed);
    assert!(Inputs::load(&record).unwrap().0.values().flatten().count() > 2 * keys.len());

    let code = std::fs::read_to_string(project.path("scene.lua")).unwrap();
    let _project = project
        .with("scene.lua", code.replace("return scene", "cc.LayerColor:create(cc.RED):addTo(scene) return scene"));
    window.hear("(was 1): 2 draw calls");
    assert_eq!(window.live().output().to_vec(), printed);
    window.press(Key::F5);
    assert_eq!((window.live().frame_number(), window.draws()), (1, 1));
}

#[test]
fn saved_input_comes_with_the_flags_that_test_it() {
    let project = Project::scene(TAPS);
    let start = SceneStart { config: project.config.clone(), frame: 1, record: Some(project.path("play.json")) };
    let mut window = Window::new(Start::Scene(Box::new(start)));
    window.click("Interact");
    window.click_scene(120.0, 80.0);
    window.until(|window| !window.live().is_running());
    window.click("Save input");
    let (frames, peak) = (window.live().frame_number(), window.draws());
    assert!(window.shows(&format!("play.json --frames 1-{frames} --budget {peak}")));
}

#[test]
fn a_paused_scene_steps_scrubs_and_returns_to_its_frame_after_a_save() {
    let project = Project::scene(GROWING);
    let mut window =
        Window::new(Start::Scene(Box::new(SceneStart { config: project.config.clone(), frame: 10, record: None })));
    for (button, draws) in [("Next frame", 10), ("Previous frame", 9), ("Previous frame", 8)] {
        window.click(button);
        assert_eq!(window.draws(), draws);
    }
    let graph = window.harness.get_by_label("Draw calls by frame").rect();
    let at = graph.lerp_inside(egui::vec2(30.5 / 128.0, 0.5));
    window.harness.drag_at(at);
    window.harness.drop_at(at);
    window.settle();
    assert_eq!(window.live().history().counts, (0..31).collect::<Vec<u32>>());

    let code = std::fs::read_to_string(project.path("scene.lua")).unwrap();
    let _project = project.with("scene.lua", code + "\n");
    window.hear("frame 31 (was 30): 30 draw calls");
    window.click("Play");
    window.until(|window| window.draws() > 32);
}

#[test]
fn a_long_replay_shows_progress_and_can_be_stopped() {
    let project = Project::scene("scene:scheduleUpdateWithPriorityLua(function() end, 0)");
    let mut window = Window::of(&project);
    window.live().seek(10_000_000);
    window.until(|window| window.shows("Replaying: frame"));
    window.harness.run_steps(2);
    window.click("Stop here");
    assert!(window.live().is_paused() && (2..10_000_000).contains(&window.live().frame_number()));
}

#[test]
fn an_error_in_a_later_frame_stops_time_until_the_user_goes_back() {
    let project = Project::scene(
        "local n = 0; scene:scheduleUpdateWithPriorityLua(function() n = n + 1; assert(n < 4, 'late') end, 0)",
    );
    let mut window = Window::of(&project);
    window.hear("scene.lua:1: late");
    assert!(!window.live().is_running());
    window.click("Previous frame");
    assert!(window.live().error().is_none());
}

#[test]
fn the_timeline_names_each_scene_with_its_peak_and_a_key_goes_to_the_worst() {
    let project = two_screens("offer");
    let mut config = Config::new(project.path(""));
    config.inputs.tap(20, [200.0, 320.0]);
    let mut window = Window::new(Start::Scene(Box::new(SceneStart { config, frame: 60, record: None })));
    let (frame, peak) = window.live().history().worst().unwrap();
    assert!(peak == 6 && (21..=22).contains(&frame));
    assert!(window.shows("main: peak") && window.shows(&format!("Shop: peak 6 on frame {frame}")));
    window.press(Key::F7);
    assert_eq!((window.live().frame_number(), window.draws()), (frame, 6));
    window.press(Key::F5);
    assert!(!window.shows("Shop: peak"));
}

#[test]
fn an_input_method_is_on_only_for_a_text_field_and_reaches_it() {
    let project = Project::scene(
        "local field = ccui.TextField:create('your name', 'Arial', 30):move(240, 160):addTo(scene)
        field:addEventListener(function() print(field:getString()) end)",
    );
    let mut window = Window::of(&project);
    window.click("Interact");
    assert!(window.harness.output().platform_output.ime.is_none());
    window.click_scene(240.0, 160.0);
    window.until(|window| window.harness.output().platform_output.ime.is_some());
    window.harness.event(egui::Event::Ime(egui::ImeEvent::Commit("山田".into())));
    window.until(|window| window.live().output().to_vec().contains(&"山田".into()));
}
