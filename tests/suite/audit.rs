//! `batchlab audit`, its files, and layout files as scenes.

use serde_json::{Value, json};

use crate::player::HELPERS;
use crate::support::{Binary, Project, assert_mentions, assets, json, run, stdout};

/// Time enough for any machine. The search ends when it finds no more.
const AUDIT: &str = "audit game --seconds 600";

/// A costly hall leads to a cheap cellar, and has a dialog. An error in the hall comes before the way to the vault.
const MAIN: &str = "
local function hall()
    local scene = show('Hall', 6)
    button(scene, 40, function() kit.image('blue.png'):addTo(show('Cellar', 1)):setScale(20) end)
    button(scene, 120, function() require('OptionsDialog')(scene) end)
    button(scene, 200, function()
        button(show('Vault', 20), 240, function() end)
        error('no key')
    end)
    button(scene, 280, function() end):hide():setName('secret')
end
button(show('Title', 2), 240, hall)";
const DIALOG: &str = "return function(scene)
    local cover = cc.LayerColor:create(cc.c4b(0, 0, 0, 99)):addTo(scene):onTouch(function() return true end, false, true)
    ccui.Button:create('blue.png'):move(400, 300):addTo(cover):addClickEventListener(function() cover:removeSelf() end)
    cc.Sprite:create('gone.png')
end";

/// In the folder `game`, with the recordings' art.
fn game(main: &str) -> Project {
    let mut project = Project::new("").with("game/src/main.lua", HELPERS.replace('\n', " ") + main);
    for name in ["kit.lua", "red.png", "blue.png"] {
        project = with_asset(project, "game/res", name);
    }
    project.with("game/config.json", r#"{"init_cfg": {"width": 480, "height": 320}}"#)
}

fn with_asset(project: Project, folder: &str, name: &str) -> Project {
    project.with(&format!("{folder}/{name}"), std::fs::read(assets().join(name)).unwrap())
}

/// The layouts name their art from `res`, and the screen names the slot so too.
fn with_layouts(project: Project) -> Project {
    let art = [
        "ui.plist",
        "ui.png",
        "items.plist",
        "items.png",
        "bitmap-small.fnt",
        "bitmap-small.png",
        "button.png",
        "button-down.png",
        "studio-slot.csb",
        "tiles.png",
    ];
    let project = art.into_iter().fold(project, |project, name| with_asset(project, "game/res", name));
    with_asset(with_asset(project, "game/res/ui/shop", "studio-screen.csb"), "game/res", "map.tmx")
}

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn screens_are_ranked_and_every_replay_and_the_script_hold() {
    let project = game(MAIN).with("game/src/OptionsDialog.lua", DIALOG);
    let audit = json(&project, &format!("{AUDIT} -o game/tests --markdown audit.md"));
    assert_eq!(column(&audit["screens"], "name"), ["Vault", "OptionsDialog", "Hall", "Title", "Cellar"]);
    assert_eq!(column(&audit["screens"], "peak"), [21, 9, 7, 3, 2]);
    let moves = column(&audit["screens"], "moves").into_iter().map(|moves| moves.as_array().unwrap().len());
    assert_eq!(Vec::from_iter(moves), [2, 2, 1, 0, 2]);
    for screen in audit["screens"].as_array().unwrap() {
        let again = project.batchlab(&["explain", "game", "--json", "--replay", screen["replay"].as_str().unwrap()]);
        let again: Value = serde_json::from_str(&stdout(&again)).unwrap();
        assert_eq!([&again["draw_calls"], &again["frame"]], [&screen["peak"], &screen["frame"]]);
        assert_eq!(again["causes"], screen["report"]["causes"]);
    }
    assert_eq!(column(&audit["errors"], "message"), ["src/main.lua:8: no key"]);
    let replay = audit["errors"][0]["replay"].as_str().unwrap();
    assert_mentions(run(&project, &format!("explain game --replay {replay}"), 2), &["src/main.lua:8: no key"]);
    assert_eq!(audit["unreached"], json!([{"source": "src/main.lua:10", "name": "secret", "reason": "hidden"}]));
    for file in ["audit.md", "game/tests/index.html", "game/tests/audit.json"] {
        assert_mentions(std::fs::read_to_string(project.path(file)).unwrap(), &["OptionsDialog", "no key", "secret"]);
    }

    assert_mentions(run(&project, "test game", 0), &["5 passed"]);
    let costlier = HELPERS.replace('\n', " ") + &MAIN.replace("'Cellar', 1", "'Cellar', 2");
    let project = project.with("game/src/main.lua", costlier);
    assert_mentions(run(&project, "test game", 1), &["4 passed, 1 failed", "at most 2 draw calls, found 3"]);
    let unreachable = HELPERS.replace('\n', " ") + &MAIN.replace("button(scene, 120,", "button(scene, 400,");
    let project = project.with("game/src/main.lua", unreachable);
    assert_mentions(run(&project, "test game", 1), &["1 failed", "\"src/OptionsDialog.lua\" to be shown"]);
}

#[test]
fn the_result_does_not_depend_on_the_number_of_cores() {
    let project = game(MAIN).with("game/src/OptionsDialog.lua", DIALOG);
    let on = |cores| {
        let arguments: Vec<_> = AUDIT.split(' ').chain(["--json"]).collect();
        stdout(&project.command(&arguments).env("RAYON_NUM_THREADS", cores).output().unwrap())
    };
    let one = on("1");
    assert_mentions(&one, &["Vault", "\"hit_deadline\":false"]);
    assert_eq!(one, on("5"));
}

#[test]
fn given_input_is_played_first() {
    let project = game(
        "local taps = 0
        cc.Layer:create():addTo(show('Login', 1)):onTouch(function(touch)
            taps = taps + (touch.name == 'began' and touch.x == 7 and 1 or 0)
            if taps == 2 then button(show('Lobby', 4), 240, function() kit.image('red.png'):addTo(show('Room', 8)) end) end
        end)",
    );
    let audit = json(&project, &format!("{AUDIT} --tap 5:7,7 --tap 9:7,7 -o out"));
    assert_eq!(audit["screens"][0]["peak"], 9);
    let replay = audit["screens"][0]["replay"].as_str().unwrap();
    assert_eq!(json(&project, &format!("explain game --replay {replay}"))["draw_calls"], 9);
}

#[test]
fn layouts_are_ranked_when_the_game_does_not_start() {
    let project = with_layouts(game("require('native')")).with("game/res/hero.skel", "").with("game/.old/a.csb", "");
    let text = run(&project, &format!("{AUDIT} -o game/tests"), 0);
    assert_mentions(text, &["0 screens", "native", "does not start", "  17  res/ui/shop/studio-screen.csb"]);
    let audit = json(&project, AUDIT);
    let files = ["res/ui/shop/studio-screen.csb", "res/studio-slot.csb", "res/map.tmx", "res/hero.skel"];
    assert_eq!(column(&audit["layouts"], "file"), files);
    assert_eq!(column(&audit["layouts"], "peak"), [17, 3, 2, 0]);
    assert_mentions(&audit["layouts"][3]["error"], &["hero.atlas"]);
    assert_mentions(run(&project, "test game", 0), &["3 passed"]);
    std::fs::remove_file(project.path("game/src/main.lua")).unwrap();
    assert_eq!(column(&json(&project, AUDIT)["layouts"], "peak"), [17, 3, 2, 0]);
}

#[test]
fn an_audit_with_nothing_to_rank_fails() {
    assert_mentions(run(&game("\nerror('broken')"), AUDIT, 2), &["src/main.lua:2: broken"]);
    assert_mentions(run(&game("show('Empty', 0)"), AUDIT, 2), &["draws nothing"]);
    assert_mentions(run(&game(""), "audit nowhere", 2), &["nowhere"]);
    assert_mentions(run(&game(""), "audit game --seconds 0", 2), &["above zero"]);
    assert_mentions(run(&game(""), "audit game --frame 3", 2), &["no --frame"]);
}

#[test]
fn only_an_audits_own_files_are_replaced() {
    let recording = r#"{"format":1,"inputs":{}}"#;
    let project = game("show('Shop \"]]\\n', 2)").with("out/shop.json", recording);
    for _ in 0..2 {
        assert_eq!(json(&project, &format!("{AUDIT} -o out"))["screens"][0]["replay"], "out/shop-2.json");
    }
    assert_eq!(std::fs::read_to_string(project.path("out/shop.json")).unwrap(), recording);
    assert_mentions(run(&project, "test out", 0), &["1 passed"]);
    for file in ["audit_test.lua", "index.html", "audit.json"] {
        let path = format!("own-{file}/{file}");
        let project = game("show('Shop', 2)").with(&path, "mine");
        assert_mentions(run(&project, &format!("{AUDIT} -o own-{file}"), 2), &["would replace"]);
        assert_eq!(std::fs::read_to_string(project.path(&path)).unwrap(), "mine");
    }
}

#[test]
fn an_error_inside_the_framework_is_listed_at_the_games_own_line() {
    let project =
        game("local place = require('framework.place')\nbutton(show('Title', 2), 240, function() place(nil) end)")
            .with("game/src/framework/place.lua", "return function(node) node:move(1, 1) end");
    assert_mentions(&json(&project, AUDIT)["errors"][0]["message"], &["src/main.lua:2: attempt to index"]);
}

#[test]
fn a_script_that_hangs_is_an_error_with_a_replay() {
    let project = game("button(show('Title', 2), 240, function()\nwhile true do end end)");
    let audit = json(&project, "audit game --seconds 60 --time-limit 1 -o out");
    assert_mentions(&audit["errors"][0], &["src/main.lua:2", "without finishing a frame", "error-1.json"]);
    assert_eq!(column(&audit["screens"], "peak"), [3]);
}

#[test]
fn a_layout_or_a_map_is_a_scene_in_a_frame_that_fits_it() {
    let project = with_layouts(game(""));
    for (file, draws, size) in [("ui/shop/studio-screen.csb", 17, [480, 320]), ("map.tmx", 2, [960, 640])] {
        let report = json(&project, &format!("explain game/res/{file}"));
        assert_eq!([&report["draw_calls"], &report["size"]], [&json!(draws), &json!(size)]);
        assert_eq!([&report["scene"], &report["missing_files"]], [&json!(format!("res/{file}")), &json!([])]);
    }
    assert_eq!(json(&project, "explain game/res/ui/shop/studio-screen.csb --size 640x480")["size"], json!([640, 480]));
    assert_mentions(run(&project, "diff game/res/ui/shop/studio-screen.csb game/res/studio-slot.csb", 0), &["17 → 3"]);
    assert_mentions(run(&project, "optimize game/res/ui/shop/studio-screen.csb -o fixed", 0), &["17 → "]);
    assert!(project.path("fixed/changes.patch").exists() && !project.path("fixed/main.lua").exists());
    assert_mentions(run(&project.with("bad.CSB", "junk"), "explain bad.CSB", 2), &["bad.CSB", "not a valid .csb"]);
}

#[test]
fn a_layout_or_an_armature_from_studio_1_is_a_scene() {
    let (project, asset) = (Project::new(""), |name: &str| std::fs::read(crate::support::assets().join(name)).unwrap());
    let golem = ["golem0.plist", "golem0.png", "golem1.plist", "golem1.png"];
    let project =
        golem.into_iter().fold(project, |project, name| project.with(name, asset(&format!("armature/{name}"))));
    let panel =
        r#"{"version": "1.6.0.0", "widgetTree" : {"classname": "Panel", "options": {"width": 400, "height": 400}}}"#;
    let project = project.with("boss.ExportJson", asset("armature/golem.ExportJson"));
    let project =
        project.with("panel.json", format!("\u{feff}{panel}")).with("none.ExportJson", r#"{"armature_data": []}"#);
    let report = json(&project, "explain panel.json");
    assert_eq!([&report["draw_calls"], &report["size"]], [&json!(1), &json!([400, 400])]);
    assert_eq!(json(&project, "explain boss.ExportJson --frame 20")["draw_calls"], 1);
    assert_mentions(
        run(&project, "explain none.ExportJson", 2),
        &["none.ExportJson", "no loaded file has an armature"],
    );
}

#[test]
fn a_replay_with_a_frame_ends_there_unless_frames_are_given() {
    let code = "local layer = cc.LayerColor:create(cc.c4b(9, 9, 9, 255)):addTo(scene)
        cc.LayerColor:create(cc.c4b(9, 9, 9, 255)):addTo(scene)
        layer:runAction(cc.Sequence:create(cc.DelayTime:create(1), cc.RemoveSelf:create()))";
    let project = Project::new(format!("local scene = cc.Scene:create(); {code} return scene"))
        .with("a.json", r#"{"format": 1, "frame": 200, "inputs": {}}"#)
        .with("bad.json", r#"{"format": 1, "frame": 0, "inputs": {}}"#);
    let shown = |flags| {
        let report = json(&project, &format!("explain scene.lua --replay a.json{flags}"));
        [&report["frame"], &report["draw_calls"], &report["span"]["last"]].map(|value| value.as_u64().unwrap())
    };
    assert_eq!(["", " --frames 1-300", " --frame 9"].map(shown), [[200, 1, 200], [1, 2, 300], [9, 2, 9]]);
    assert_mentions(run(&project, "explain scene.lua --replay a.json --budget 1", 1), &["2 draw calls on frame 1"]);
    assert_mentions(run(&project, "explain scene.lua --replay bad.json", 2), &["bad.json", "frame must be"]);
}
