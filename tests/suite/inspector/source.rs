//! The source panel.

use std::fs;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::window::Window;
use crate::support::Project;

const CODE: &str = "local scene = cc.Scene:create() -- 場面
for i = 1, 3 do
    cc.Sprite:create('red.png'):move(i * 100, 100):addTo(scene)
    cc.Sprite:create('green.png'):move(i * 100, 200):addTo(scene, 0)
end
return scene
";

fn open(project: &Project) -> Window {
    let mut window = Window::of(project);
    window.inspector().state.has_editor = false;
    window.click("Open scene.lua:4");
    window
}

fn replace_text(window: &mut Window, text: &str) {
    window.click("The script");
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.harness.get_by_label("The script").type_text(text);
    window.settle();
}

#[test]
fn a_cause_opens_its_line_whose_cost_follows_an_edit_that_saves_in_the_files_own_form() {
    let as_on_windows = |code: &str| format!("\u{feff}{}", code.replace('\n', "\r\n"));
    let project = Project::new(as_on_windows(CODE));
    let mut window = open(&project);
    assert!(window.shows("Line 4: 3 draw calls") && window.shows("Line 3: 2 draw calls"));

    let fixed = format!("\n{}", CODE.replace("scene, 0", "scene, 1"));
    replace_text(&mut window, &fixed);
    assert!(window.shows("Source •") && window.shows("Line 4: 2 draw calls") && !window.shows("Line 5"));
    window.harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.hear("(was 6): 2 draw calls");
    assert_eq!(fs::read_to_string(project.path("scene.lua")).unwrap(), as_on_windows(&fixed));
    assert!(window.shows("Line 5: 1 draw call") && !window.shows("Source •"));
}

#[test]
fn no_edit_is_lost_to_another_programs_save_or_to_closing() {
    let project = Project::new(CODE);
    let (mut window, read) = (open(&project), |name| fs::read_to_string(project.path(name)).unwrap());
    let [mine, theirs, later] = ["1, 4", "1, 5", "1, 6"].map(|range| CODE.replace("1, 3", range));
    replace_text(&mut window, &mine);
    fs::write(project.path("scene.lua"), &theirs).unwrap();
    window.hear("(was 6)");
    window.click("Save");
    window.hear(": 8 draw calls");
    assert!(window.shows("scene.theirs-1.lua"));
    assert_eq!([read("scene.lua"), read("scene.theirs-1.lua")], [mine.as_str(), &theirs]);

    replace_text(&mut window, "return");
    window.click("Revert");
    assert_eq!(window.harness.get_by_label("The script").value().unwrap(), mine);
    replace_text(&mut window, &later);
    drop(window);
    assert_eq!([read("scene.lua"), read("scene.unsaved-1.lua")], [mine, later]);
}

#[test]
fn a_file_that_is_not_utf_8_is_only_shown() {
    let bytes = [CODE.as_bytes(), b"-- \xb3\xa1\xbe\xb0"].concat();
    let project = Project::new(&bytes);
    let mut window = open(&project);
    replace_text(&mut window, "return");
    window.click("Save");
    assert!(window.shows("not UTF-8") && window.shows("Line 4: 3 draw calls") && !window.shows("Source •"));
    assert_eq!(fs::read(project.path("scene.lua")).unwrap(), bytes);
}
