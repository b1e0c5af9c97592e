//! The command, and the files that it writes, used as a person would.

use std::collections::BTreeMap;
use std::path::PathBuf;

use batchlab_optimize::Allow;

use super::Fixed;
use crate::support::{Project, assert_mentions, assets, json, run};

/// Eight draw calls: six of loose pictures, and two of colour layers.
const BAG: &str = "-- A bag.
local root = cc.Scene:create()
for i = 1, 3 do
\tlocal icon = cc.Sprite:create('red.png'):move(i * 60, 100):addTo(root) -- 红
\tcc.Sprite:create('blue.png'):move(24, 40):addTo(icon)
end
for i = 1, 2 do cc.LayerColor:create(cc.c4b(9, 90, 9, 255), 20, 20):move(i * 60, 20):addTo(root) end
return root";

fn with_art(project: Project, folder: &str) -> Project {
    let copy = |project: Project, name: &&str| {
        project.with(&format!("{folder}{name}"), std::fs::read(assets().join(name)).unwrap())
    };
    ["red.png", "blue.png", "green.png", "ring.png"].iter().fold(project, copy)
}

fn game() -> Project {
    let main = "cc.Director:getInstance():runWithScene(require('app.bag'))";
    with_art(Project::new("").with("game/src/main.lua", main).with("game/src/app/bag.lua", BAG), "game/res/")
        .with("game/src/notes.lua", "call `addSpriteFrames` first")
}

fn files(project: &Project, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
    let all =
        walkdir::WalkDir::new(project.path(folder)).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    all.map(|entry| {
        (entry.path().strip_prefix(project.path(folder)).unwrap().into(), std::fs::read(entry.path()).unwrap())
    })
    .collect()
}

#[test]
fn the_report_shows_each_hunk_with_its_saving_and_changes_no_file() {
    let project = game();
    let (before, text) = (files(&project, "game"), run(&project, "optimize game", 0));
    let parts = [
        "8 → 1 draw call",
        "@@ src/app/bag.lua:4 @@ saves 5",
        "+     local icon = batching.sprite('red.png')",
        "Holds always",
        "Texture memory",
    ];
    assert_mentions(text, &parts);
    assert_eq!(files(&project, "game"), before);
    assert_eq!(
        json(&project, "optimize game")["sheets"][0]["members"],
        serde_json::json!(["res/blue.png", "res/red.png"])
    );
}

#[test]
fn write_keeps_what_it_replaces_and_a_second_run_finds_nothing() {
    let project = game();
    assert_mentions(run(&project, "optimize game --write", 0), &[".batchlab/replaced-1"]);
    assert_eq!(json(&project, "explain game")["draw_calls"], 1);
    assert_eq!(std::fs::read_to_string(project.path("game/.batchlab/replaced-1/src/app/bag.lua")).unwrap(), BAG);
    let written = files(&project, "game");
    assert_mentions(run(&project, "optimize game --write", 0), &["no safe way to fewer"]);
    assert_eq!(files(&project, "game"), written);
}

#[test]
fn a_brief_frame_is_lowered_once_it_is_the_worst() {
    let brief = "local flash = cc.Node:create():addTo(root):hide()
        cc.Sprite:create('green.png'):move(9, 9):addTo(flash)
        cc.Sprite:create('ring.png'):move(9, 9):addTo(flash)
        root:onUpdate(function()
            local isDue = cc.Director:getInstance():getTotalFrames() == 50
            for _, child in ipairs(root:getChildren()) do child:setVisible((child == flash) == isDue) end
        end)
        return root";
    let project = game().with("game/src/app/bag.lua", BAG.replace("return root", brief));
    assert_eq!(json(&project, "optimize game --frames 1-99 --write")["after"], 1);
    assert_mentions(run(&project, "optimize game --frames 1-99", 0), &["no safe way to fewer"]);
}

#[test]
fn a_later_patch_adds_to_the_helper_and_leaves_the_first_sheet() {
    let project = game();
    run(&project, "optimize game --write --only 1", 0);
    assert_eq!(json(&project, "explain game")["draw_calls"], 3);
    let more = "for i = 1, 3 do\ncc.Sprite:create('green.png'):addTo(root)\nccui.ImageView:create('ring.png'):addTo(root)\nend\nreturn root";
    let bag = std::fs::read_to_string(project.path("game/src/app/bag.lua")).unwrap().replace("return root", more);
    let project = project.with("game/src/app/bag.lua", bag);
    assert_eq!(json(&project, "optimize game --write")["after"], 2);
    assert_eq!(json(&project, "explain game")["draw_calls"], 2);
    assert_mentions(run(&project, "optimize game --only 9", 2), &["there is no advice 9"]);
}

#[test]
fn a_file_that_changed_meanwhile_stops_the_whole_patch() {
    for name in ["scene.lua", "batching.lua"] {
        let fixed = Fixed::of(with_art(Project::new(BAG), ""), Allow::Assets);
        let project = fixed.project();
        std::fs::write(project.path(name), "-- mine").unwrap();
        let before = files(project, "");
        assert_mentions(fixed.outcome.apply().unwrap_err(), &[name, "nothing was written"]);
        assert_eq!(files(project, ""), before);
    }
}

#[test]
fn a_lone_scene_does_not_move_art_that_the_scripts_beside_it_may_load() {
    let scene = "cc.SpriteFrameCache:getInstance():addSpriteFrames('ui.plist')\n".to_owned()
        + &BAG.replace("cc.Sprite:create('red.png')", "display.newSprite('#slot.png')");
    for (folder, other) in [("", "other.lua"), ("res/", "src/other.lua")] {
        let copy = |project: Project, name| {
            project.with(&format!("{folder}{name}"), std::fs::read(assets().join(name)).unwrap())
        };
        let project = Project::new("").with(&format!("{folder}scene.lua"), &scene);
        let project = ["ui.plist", "ui.png"].into_iter().fold(with_art(project, folder), copy);
        let project = project.with(other, "display.loadSpriteFrames('ui.plist', 'ui.png')");
        let refusal = run(&project, &format!("optimize {folder}scene.lua --write"), 2);
        assert_mentions(refusal, &["other.lua may load art"]);
        assert!(!project.path(&format!("{folder}batching.lua")).exists());
    }
}

#[test]
fn a_write_that_fails_is_undone() {
    let project = std::rc::Rc::new(with_art(Project::new(BAG), ""));
    let mut fixed = Fixed::of(project.clone(), Allow::Assets);
    fixed.outcome.patch.changes.last_mut().unwrap().path = project.path("red.png/under-a-file");
    let before = files(&project, "");
    assert_mentions(fixed.outcome.apply().unwrap_err(), &["every file is as it was"]);
    assert!(files(&project, "").into_iter().filter(|(name, _)| !name.starts_with(".batchlab")).eq(before));
}

#[test]
fn a_file_keeps_its_encoding_and_line_endings_and_the_diff_applies() {
    let gbk = |text: &str| {
        text.replace('红', "\0")
            .bytes()
            .flat_map(|byte| if byte == 0 { vec![0xBA, 0xEC] } else { vec![byte] })
            .collect()
    };
    let forms: [fn(&str) -> Vec<u8>; 3] =
        [|text| format!("\u{FEFF}{text}").replace('\n', "\r\n").into(), gbk, |text| text.replace('\n', "\r").into()];
    let patched = Fixed::of(Project::new(BAG), Allow::Assets).file("scene.lua");
    assert!(patched.starts_with("-- A bag.\nlocal batching = require('batching')\nlocal root"), "{patched}");
    for form in forms {
        let project = game().with("game/src/app/bag.lua", form(BAG));
        run(&project, "optimize game -o out", 0);
        assert_eq!(std::fs::read(project.path("out/src/app/bag.lua")).unwrap(), form(&patched));
        let git = std::process::Command::new("git")
            .args(["apply", "../out/changes.patch"])
            .current_dir(project.path("game"))
            .output()
            .unwrap();
        assert!(git.status.success(), "{}", String::from_utf8_lossy(&git.stderr));
        let applied = files(&project, "game");
        assert!(files(&project, "out").iter().all(|(name, bytes)| applied.get(name).is_none_or(|own| own == bytes)));
        assert!(applied.contains_key(&PathBuf::from("src/batching.lua")));
    }
}

#[test]
fn a_lone_scene_runs_from_where_it_is_written_aside() {
    let project = with_art(Project::new(BAG), "").with("batching.lua", "return 'mine'");
    assert_mentions(run(&project, "optimize scene.lua -o out", 0), &["batchlab explain out/main.lua --assets"]);
    assert_eq!(json(&project, "explain out/main.lua --assets .")["draw_calls"], 1);
    assert!(project.path("out/batching2.lua").exists());

    run(&project, "optimize scene.lua -o out --allow order", 0);
    assert!(!project.path("out/batching2.lua").exists(), "an earlier fix is replaced whole");
    assert_mentions(run(&project, "optimize scene.lua -o .", 2), &["own folders"]);
    let project = project.with("out/main.lua", "-- mine");
    assert_mentions(run(&project, "optimize scene.lua -o out", 2), &["main.lua", "not as an earlier fix left it"]);
    assert_eq!(std::fs::read_to_string(project.path("out/main.lua")).unwrap(), "-- mine");
}

#[test]
fn it_lowers_several_replays_or_all_that_an_audit_finds() {
    let screen = |x, one, other| {
        format!(
            "ccui.Button:create('ring.png'):move({x}, 100):addTo(menu):addClickEventListener(function()
        local scene = cc.Scene:create()
        for i = 1, 4 do
            cc.Sprite:create('{one}.png'):move(i * 60, 100):addTo(scene)
            cc.Sprite:create('{other}.png'):move(i * 60, 200):addTo(scene)
        end
        cc.Director:getInstance():replaceScene(scene)
    end)\n"
        )
    };
    let scene = format!(
        "local menu = cc.Scene:create()\n{}{}return menu",
        screen(100, "red", "blue"),
        screen(300, "green", "ring")
    );
    let project = with_art(Project::new(scene), "");
    for (name, x) in [("a.json", 100.0), ("b.json", 300.0)] {
        let mut inputs = batchlab_session::Inputs::default();
        inputs.tap(3, [x, 100.0]);
        inputs.save(&project.path(name)).unwrap();
    }
    for flags in ["--replay a.json --replay b.json", "--audit=20"] {
        run(&project, &format!("optimize scene.lua {flags} -o out"), 0);
        for replay in ["a.json", "b.json"] {
            assert_eq!(
                json(&project, &format!("explain out/main.lua --assets . --replay {replay} --frame 20"))["draw_calls"],
                1,
                "{flags}"
            );
        }
    }
    assert_mentions(run(&project, "explain scene.lua --replay a.json --replay b.json", 2), &["more than once"]);
}

#[test]
fn bad_frames_are_refused() {
    let project = Project::scene("");
    for frames in ["0-3", "5-2", "x", "1-9999999"] {
        run(&project, &format!("optimize scene.lua --frames {frames} --assets {}", assets().display()), 2);
    }
}
