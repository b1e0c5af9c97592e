//! The inspector's Advice tab.

use crate::inspector::window::Window;
use crate::support::Project;

#[test]
fn the_patch_is_tried_live_taken_back_and_applied() {
    let project = Project::new(
        "local scene = cc.Scene:create()
        for i = 1, 3 do
            cc.Sprite:create('red.png'):move(i * 99, 99):addTo(scene)
            cc.Sprite:create('blue.png'):move(i * 99, 199):addTo(scene)
        end
        return scene",
    );
    let (mut window, written) = (Window::of(&project), || std::fs::read_to_string(project.path("scene.lua")).unwrap());
    window.click("Advice");
    window.until(|window| window.shows("6 → 1 draw call"));
    assert!(window.shows("+ batching.sprite('red.png')"));
    for (button, draws) in [("Try", 1), ("Undo", 6)] {
        window.click(button);
        window.until(|window| window.draws() == draws);
    }
    assert!(!written().contains("batching"));
    window.click("Apply");
    window.until(|window| window.draws() == 1 && window.shows("no safe way to fewer"));
    assert!(written().contains("batching.sprite"));
}
