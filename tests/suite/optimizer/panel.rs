//! The inspector's Advice tab.

use crate::inspector::window::{STRIPES, Window};
use crate::support::Project;

#[test]
fn a_click_tries_a_piece_of_advice_and_another_takes_it_back() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click("Advice");
    window.until(|window| window.shows("6 → 2 draw calls"));
    window.click("Try");
    assert_eq!(window.draws(), 2);
    window.click("Copy Lua");
    assert!(window.shows("Copied the Lua."));
    window.click("Undo");
    assert_eq!(window.draws(), 6);
}

#[test]
fn a_save_starts_a_new_search() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    window.click("Advice");
    window.until(|window| window.shows("6 → 2 draw calls"));
    let longer = std::fs::read_to_string(project.path("scene.lua")).unwrap().replace("1, 3", "1, 4");
    std::fs::write(project.path("scene.lua"), longer).unwrap();
    window.until(|window| window.shows("8 → 2 draw calls"));
}
