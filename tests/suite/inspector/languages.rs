//! The window in Chinese and Japanese. A scope sets the language here, since a choice would reach every other test.

use batchlab_app::Start;
use batchlab_lang::Lang;

use super::window::{STRIPES, Window};
use crate::support::Project;

#[test]
fn what_the_window_has_worked_out_follows_a_change_of_language() {
    let project = Project::scene(STRIPES);
    let mut window = Window::of(&project);
    assert!(window.shows("The texture changes to green.png"));
    for (lang, cause) in [(Lang::Zh, "纹理切换为 green.png"), (Lang::Ja, "テクスチャが変わる（green.png）")]
    {
        lang.scope(|| window.settle());
        assert!(window.shows(cause) && !window.shows("Causes"), "{lang}");
    }
    window.settle();
    assert!(window.shows("The texture changes to green.png"));
}

#[test]
fn the_gallery_describes_its_scenes_in_the_language() {
    assert!(Lang::Zh.scope(|| Window::new(Start::Gallery)).shows("背包与局部 Z"));
    assert!(Window::new(Start::Gallery).shows("An inventory, and local Z"));
}
