//! Scene transitions.

use batchlab_test_support::{Project, pixel};

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A red scene that gives way to a blue one, from frame 2 and over half a second.
fn project(transition: &str, change: &str) -> Project {
    Project::scene(&format!(
        "local function fill(target, name, color)
             kit.add(target, name, cc.LayerColor:create(color), 0, 0)
             target:registerScriptHandler(function(event) print(name .. ' ' .. event) end)
             return target
         end
         fill(scene, 'old', cc.c4b(255, 0, 0, 255)):runAction(cc.CallFunc:create(function()
             local new = fill(cc.Scene:create(), 'new', cc.c4b(0, 0, 255, 255))
             cc.Director:getInstance():{change}(cc.Transition{transition}:create(0.5, new))
         end))"
    ))
}

#[test]
fn the_scenes_hear_their_events_in_the_engines_order() {
    let events = ["old exitTransitionStart", "new enter", "old exit", "new enterTransitionFinish", "old cleanup"];
    assert_eq!(project("Fade", "replaceScene").output(20)[2..], events[..2]);
    assert_eq!(project("Fade", "replaceScene").output(40)[2..], events);
    assert_eq!(project("Fade", "pushScene").output(40)[2..], events[..4]);
}

#[test]
fn each_transition_draws_its_scenes_in_order_and_ends_on_the_new_one() {
    let cases: [(&str, &[&str]); _] = [
        ("Fade", &["old", "LayerColor"]),
        ("MoveInB", &["old", "new"]),
        ("SlideInL", &["new", "old"]),
        ("SlideInR", &["old", "new"]),
        ("ShrinkGrow", &["old", "new"]),
        ("RotoZoom", &["old", "new"]),
        ("JumpZoom", &["old", "new"]),
    ];
    for (name, draws) in cases {
        let project = project(name, "replaceScene");
        assert_eq!(project.draws(10), draws, "{name}");
        assert_eq!(project.draws(40), ["new"], "{name}");
        let picture = project.picture(40);
        assert_eq!([pixel(&picture, 0, 0), pixel(&picture, 479, 319)], [BLUE; 2], "{name}");
    }
}

#[test]
fn the_new_scene_comes_from_the_side_that_is_named() {
    for (name, corners) in [("MoveInL", [BLUE, RED]), ("SlideInT", [RED, BLUE]), ("SlideInB", [BLUE, RED])] {
        let picture = project(name, "replaceScene").picture(10);
        assert_eq!([pixel(&picture, 5, 5), pixel(&picture, 475, 315)], corners, "{name}");
    }
}

#[test]
fn a_wipe_shows_a_picture_of_one_scene_over_the_other() {
    // Two thirds of the way: at the top left, top right and bottom right.
    let cases = [
        ("RadialCW", [RED, BLUE, BLUE]),
        ("RadialCCW", [BLUE, RED, BLUE]),
        ("Horizontal", [BLUE, RED, RED]),
        ("Vertical", [BLUE, BLUE, RED]),
        ("InOut", [RED; 3]),
        ("OutIn", [BLUE; 3]),
    ];
    for (name, corners) in cases {
        let project = project(&format!("Progress{name}"), "replaceScene");
        let picture = project.picture(23);
        assert_eq!([(5, 315), (475, 315), (475, 5)].map(|(x, y)| pixel(&picture, x, y)), corners, "{name}");
        assert_eq!(project.draws(40), ["new"], "{name}");
    }
}

#[test]
fn a_cross_fade_mixes_pictures_of_both_scenes() {
    let project = project("CrossFade", "replaceScene");
    let [red, _, blue] = pixel(&project.picture(18), 240, 160);
    assert!(red.abs_diff(127) < 3 && blue.abs_diff(127) < 3, "{red} {blue}");
    assert_eq!(project.draws(18), ["LayerColor", "Sprite", "Sprite"]);
    assert_eq!(project.draws(40), ["new"]);
}
