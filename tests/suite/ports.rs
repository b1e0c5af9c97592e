//! `diff` and `audit` with an engine for each side.

use serde_json::json;

use crate::support::{Project, assert_mentions, assets, json, run};

/// Its three layers join in Axmol alone, and global Z takes its sprite out of the clip in 3.17 alone.
const SCENE: &str =
    "for i = 1, 3 do kit.add(scene, 'layer', cc.LayerColor:create(cc.c4b(9, 99, 9, 255), 20, 20), i * 30, 0) end
    kit.sprite(kit.clip(scene, 'clip', kit.box(20, 20), 240, 160), 'a', 'red.png', 0, 0, 0, 1)
    scene:runAction(cc.CallFunc:create(function() local _ = gl.ONE end))";

fn with_kit(code: &str) -> Project {
    let copy = |project: Project, name| project.with(name, std::fs::read(assets().join(name)).unwrap());
    ["kit.lua", "red.png"].into_iter().fold(Project::scene(code), copy)
}

#[test]
fn diff_shows_one_scene_under_two_engines() {
    let project = with_kit(SCENE);
    let diff = json(&project, "diff scene.lua --new-engine axmol --frames 1-5");
    assert_eq!((&diff["engines"], &diff["before"], &diff["after"]), (&json!(["3.17", "axmol"]), &json!(6), &json!(4)));
    assert!(diff["pixels_changed"].as_u64().unwrap() > 0);
    assert_eq!(diff["removed_calls"][0]["source"], "scene.lua:3");

    let text = run(&project, "diff scene.lua --old-engine 4.0 --new-engine axmol --frame 3 --html port.html", 0);
    let page = std::fs::read_to_string(project.path("port.html")).unwrap();
    for shown in [&text, &page] {
        assert_mentions(shown, &["cocos2d-x 4.0 → Axmol 2.9", "same picture", "ccb.BlendFactor.ONE"]);
    }
    run(&project, "diff scene.lua --old-engine axmol --check", 1);
    run(&project, "diff scene.lua", 2);
}

#[test]
fn audit_runs_each_screen_under_the_new_engine() {
    let project =
        with_kit(&SCENE.replace("function() local _ = gl.ONE end", "print").replace("240, 160", "240, 160 * gl.ONE"));
    let audit = json(&project, "audit scene.lua --seconds 600 --new-engine axmol --html port.html --markdown port.md");
    let screen = &audit["screens"][0];
    assert_eq!((&screen["peak"], &screen["ported"]["peak"]), (&json!(6), &json!(4)));
    assert!(screen["ported"]["pixels_changed"].as_u64().unwrap() > 0);
    assert_eq!(audit["removed_calls"][0]["source"], "scene.lua:2");
    for file in ["port.html", "port.md"] {
        assert_mentions(std::fs::read_to_string(project.path(file)).unwrap(), &["Under Axmol 2.9", "6 → 4", "gl.ONE"]);
    }

    let stops = with_kit(&format!("{SCENE} assert(not ax, 'not here')"));
    assert_mentions(run(&stops, "audit scene.lua --seconds 600 --new-engine axmol", 0), &["6 → –", "not here"]);
}
