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
