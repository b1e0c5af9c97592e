use serde_json::{Value, json};

use crate::support::{Binary, Project, assert_mentions, assets};

/// Unnamed red and green sprites in turn, with the green ones at this local Z.
fn stripes(z: i32, x: i32) -> String {
    format!(
        "local scene = cc.Scene:create()
        for i = 1, 3 do
            cc.Sprite:create('red.png'):move(i * 100 + {x}, 100):addTo(scene)
            cc.Sprite:create('green.png'):move(i * 100, 200):addTo(scene, {z})
        end
        return scene"
    )
}

fn run(project: &Project, arguments: &[&str]) -> String {
    let output = project.batchlab(&[arguments, &["--assets", assets().to_str().unwrap()]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn says_which_batches_joined_though_the_lines_moved() {
    let project = Project::new(stripes(0, 0)).with("new.lua", format!("\n{}", stripes(1, 0)));
    let diff: Value = serde_json::from_str(&run(&project, &["diff", "scene.lua", "new.lua", "--json"])).unwrap();
    assert_eq!([&diff["before"], &diff["after"], &diff["pixels_changed"]], [6, 2, 0]);
    assert_eq!([&diff["joined"][0]["old"], &diff["joined"][1]["old"]], [&json!([0, 2, 4]), &json!([1, 3, 5])]);
    assert_eq!([&diff["broke"], &diff["added"], &diff["removed"]], [&json!([]); 3]);
}

#[test]
fn says_which_batches_broke_and_that_pixels_changed() {
    let project = Project::new(stripes(1, 0)).with("new.lua", stripes(0, 5));
    let text = run(&project, &["diff", "scene.lua", "new.lua"]);
    assert_mentions(text, &["2 → 6 draw calls", "pixels changed", "draw 1 broke into 3", "new.lua:3", "red.png after"]);
}

#[test]
fn a_saved_report_stands_for_its_scene() {
    let project = Project::new(stripes(0, 0)).with("new.lua", stripes(1, 0));
    let saved = format!("\u{feff}{}", run(&project, &["explain", "scene.lua", "--json"]));
    let project = project.with("old.JSON", saved).with("other.json", "{}").with("cut.json", "{\n\"format\": ");
    assert_mentions(
        run(&project, &["diff", "old.JSON", "new.lua"]),
        &["6 → 2", "pictures not compared", "3 draws joined"],
    );

    for (file, cause) in [("other.json", "not a report"), ("cut.json", "line 2")] {
        let output = project.batchlab(&["diff", file, "new.lua"]);
        assert_eq!(output.status.code(), Some(2));
        assert_mentions(String::from_utf8_lossy(&output.stderr), &[file, cause]);
    }
}

#[test]
fn says_what_each_line_gained_though_it_moved() {
    let project = Project::new(stripes(1, 0)).with("new.lua", format!("\n\n{}", stripes(0, 0)));
    let diff: Value = serde_json::from_str(&run(&project, &["diff", "scene.lua", "new.lua", "--json"])).unwrap();
    let lines = diff["lines"].as_array().unwrap().iter().map(|it| json!([it["source"], it["before"], it["after"]]));
    assert_eq!(Vec::from_iter(lines), [json!(["new.lua:6", 1, 3]), json!(["new.lua:5", 0, 2])]);
}

/// A grey square at 100,200, which this code changes on frames 7 and 8 only.
fn flicker(change: &str) -> String {
    format!(
        "local scene, frame = cc.Scene:create(), 1
        local coin = cc.Sprite:create('lab/coin.png'):move(300, 300):addTo(scene)
        local grey = cc.LayerColor:create(cc.c4b(99, 99, 99, 255), 30, 20):move(100, 200):addTo(scene):setName('grey')
        scene:onUpdate(function() frame = frame + 1; local on = frame == 7 or frame == 8; {change} end)
        return scene"
    )
}

#[test]
fn says_on_which_frames_where_and_by_how_much_pixels_changed() {
    let project = Project::new(flicker("")).with("new.lua", flicker("grey:setColor(cc.c3b(on and 109 or 99, 99, 99))"));
    let arguments = ["diff", "scene.lua", "new.lua", "--frames", "1-20", "-o", "out"];
    assert_mentions(
        run(&project, &arguments),
        &[
            "pixels changed on 2 of 20 frames",
            "first on frame 7",
            "30x20 at 100,200, near grey: 600 pixels by up to 10",
        ],
    );
    let colors = ["before", "after", "difference"]
        .map(|name| image::open(project.path(&format!("out/{name}.png"))).unwrap().into_rgb8()[(110, 640 - 210)].0);
    assert_eq!(colors, [[99, 99, 99], [109, 99, 99], [255, 0, 255]]);
    assert_mentions(run(&project, &["diff", "scene.lua", "new.lua", "--frames", "1-6"]), &["same picture on all 6"]);
}

#[test]
fn no_kind_of_change_passes_for_the_same_picture() {
    for change in [
        "coin:setPositionX(on and 301 or 300)",
        "coin:setFlippedX(on)",
        "coin:setTexture(on and 'lab/key.png' or 'lab/coin.png')",
        "coin:setBlendFunc(cc.blendFunc(on and gl.ZERO or gl.ONE, gl.ONE_MINUS_SRC_ALPHA))",
        "cc.Director:getInstance():setClearColor(cc.c4f(on and 1 or 0, 0, 0, 1))",
        "grey:setVisible(not on)",
    ] {
        let project = Project::new(flicker("")).with("new.lua", flicker(change));
        assert_mentions(run(&project, &["diff", "scene.lua", "new.lua", "--frames", "1-9"]), &["on 2 of 9 frames"]);
    }
}
