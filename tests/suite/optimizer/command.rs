//! The command, and the files that it writes, used as a person would.

use serde_json::Value;

use crate::support::{Binary, Project, assert_mentions, assets};

/// Builds eight unnamed sprites under `root`, in eight draw calls that could be two.
const BUILD: &str = "
for i = 1, 4 do
    local icon = cc.Sprite:create('red.png'):move(i * 60, 100):addTo(root)
    cc.Sprite:create('blue.png'):move(24, 40):addTo(icon)
end
";

fn run(project: &Project, arguments: &[&str]) -> std::process::Output {
    project.batchlab(&[arguments, &["--assets", assets().to_str().unwrap()]].concat())
}

#[track_caller]
fn json(project: &Project, arguments: &[&str]) -> Value {
    let output = run(project, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Fixes a scene from eight draw calls to two, and has `explain` and `render` confirm it.
#[track_caller]
fn assert_fixes(project: &Project, scene: &str, written: &str, folder: &str) {
    let outcome = json(project, &["optimize", scene, "-o", "out"]);
    assert_eq!(["before", "after", "lower_bound", "pixels_changed"].map(|key| &outcome[key]), [8, 2, 2, 0]);
    assert_eq!(outcome["advice"][0]["saves"], 6);
    let (old, new) = (json(project, &["explain", scene]), json(project, &["explain", written, "--assets", folder]));
    assert_eq!((&new["draw_calls"], &new["output"]), (&2.into(), &old["output"]));
    run(project, &["render", scene, "-o", "old.png"]);
    run(project, &["render", written, "--assets", folder, "-o", "new.png"]);
    assert!(std::fs::read(project.path("old.png")).unwrap() == std::fs::read(project.path("new.png")).unwrap());
}

#[test]
fn the_written_scene_runs_however_the_original_starts() {
    let director = "cc.Director:getInstance():runWithScene(root)";
    let on_enter = format!("root:registerScriptHandler(function(event) if event == 'enter' then {BUILD} end end)");
    let names = "for _, icon in ipairs(root:getChildren()) do icon:setName('a/\"]]\\n#1') end";
    let scenes = [
        ("main.lua", format!("local root = cc.Scene:create(){BUILD}return root -- the end")),
        ("fix.lua", format!("local root = cc.Node:create(){BUILD}{names} return root")),
        ("my scene.lua", format!("\u{FEFF}local root = cc.Scene:create(){BUILD}{director}").replace('\n', "\r\n")),
        ("late.lua", format!("#!/usr/bin/lua\nlocal root = cc.Scene:create()\n{on_enter}\nreturn root")),
    ];
    for (name, code) in scenes {
        let scene = format!("game/{name}");
        assert_fixes(&Project::new("").with(&scene, code), &scene, "out/main.lua", "game");
    }
}

#[test]
fn a_module_called_fix_is_still_the_scenes_own() {
    let project = Project::new(format!("print(require('fix')); local root = cc.Scene:create(){BUILD}return root"));
    assert_fixes(&project.with("fix.lua", "return 'mine'"), "scene.lua", "out/main.lua", ".");
}

#[test]
fn a_games_folder_is_fixed_too() {
    let project = Project::new("")
        .with("game/src/main.lua", "cc.Director:getInstance():runWithScene(require('app.bag'))")
        .with("game/src/app/bag.lua", format!("local root = cc.Scene:create(){BUILD}return root"));
    assert_fixes(&project, "game", "out", "game");
    assert_eq!(json(&project, &["optimize", "game"])["advice"][0]["source"], "src/app/bag.lua:4");
}

#[test]
fn only_an_earlier_fix_is_overwritten() {
    let code = format!("local root = cc.Scene:create(){BUILD}return root");
    let project = Project::new(&code).with("main.lua", &code);
    for scene in ["scene.lua", "main.lua"] {
        let refused = run(&project, &["optimize", scene, "-o", "."]);
        assert_eq!(refused.status.code(), Some(2));
        assert_mentions(String::from_utf8_lossy(&refused.stderr), &["main.lua is in the way"]);
    }
    assert_eq!(std::fs::read_to_string(project.path("main.lua")).unwrap(), code);
    assert!(!project.path("fix.lua").exists());

    (0..2).for_each(|_| _ = json(&project, &["optimize", "scene.lua", "-o", "out"]));
    assert_eq!(run(&project, &["optimize", "out/main.lua", "-o", "out"]).status.code(), Some(2));
}

#[test]
fn the_text_leads_with_advice_and_says_what_the_proof_covers() {
    let project = Project::new(format!("local root = cc.Scene:create(){BUILD}return root"));
    let text = run(&project, &["optimize", "scene.lua", "--frames", "3-5"]).stdout;
    let parts = ["8 → 2 draw calls", "frame 3", "scene.lua:4", "give these 4 sprites global Z 1: 8 → 2", "frames 3-5"];
    assert_mentions(String::from_utf8_lossy(&text), &parts);
}

#[test]
fn bad_frames_are_refused() {
    let project = Project::scene("");
    for frames in ["0-3", "5-2", "x", "1-9999999"] {
        assert_eq!(run(&project, &["optimize", "scene.lua", "--frames", frames]).status.code(), Some(2), "{frames}");
    }
}
