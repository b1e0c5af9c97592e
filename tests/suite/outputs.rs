//! No command writes over a file that it read, or one of another kind.

use batchlab_puzzle::{Level, Store};
use batchlab_session::Inputs;

use crate::support::{Binary, Project, assert_mentions, assets, stderr};

const TEST: &str = "lab.test('it', function(t) t:load('scene.lua'); t:expectBudget(1) end)";

fn project() -> Project {
    let art = std::fs::read(assets().join("red.png")).unwrap();
    let scene = "local scene = cc.Scene:create():add(display.newSprite('art.png', 9, 9))
        performWithDelay(scene, function() cc.Sprite:create('late.png') end, 0.1); return scene";
    let project = Project::new(scene).with("art.png", &art).with("late.png", &art).with("a_test.lua", TEST);
    let mut inputs = Inputs::default();
    inputs.tap(2, [1.0, 1.0]);
    inputs.save(&project.path("play.json")).unwrap();
    project.with("b_test.lua", TEST)
}

#[test]
fn inputs_and_other_kinds_of_file_are_left_alone() {
    let project = project();
    for (command, file, cause) in [
        ("test --junit a_test.lua b_test.lua", "a_test.lua", "not a JUnit report"),
        ("render scene.lua -o scene.lua", "scene.lua", "not a PNG"),
        ("render scene.lua -o ./art.png", "art.png", "an input"),
        ("render scene.lua --frames 1-30 -o late.png", "late.png", "an input"),
        ("render scene.lua --replay play.json -o play.json", "play.json", "not a PNG"),
        ("run scene.lua --record scene.lua", "scene.lua", "not recorded input"),
        ("run scene.lua --replay play.json --record play.json", "play.json", "an input"),
    ] {
        let before = std::fs::read(project.path(file)).unwrap();
        let output = project.batchlab(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(output.status.code(), Some(2), "{command}");
        assert_mentions(stderr(&output), &[file, cause]);
        assert!(std::fs::read(project.path(file)).unwrap() == before, "{command}");
    }
}

#[test]
fn an_earlier_output_is_replaced() {
    let project = project();
    for (command, file) in [(&["test", "--junit"][..], "out.xml"), (&["render", "scene.lua", "-o"], "out.png")] {
        for _ in 0..2 {
            assert!(project.batchlab(&[command, &[file]].concat()).status.success());
        }
        assert!(project.path(file).is_file());
    }
}

#[test]
fn players_at_once_lose_no_progress() {
    let (folder, levels) = (tempfile::tempdir().unwrap(), Level::built_in());
    let store = Store::at(folder.path());
    std::thread::scope(|scope| {
        for level in &levels {
            scope.spawn(|| store.update(|progress| progress.solve(level)).unwrap());
        }
    });
    let progress = store.progress().unwrap();
    assert!(levels.iter().all(|level| progress.is_solved(level)));
}

#[test]
fn a_search_makes_no_folder_that_an_interrupt_could_leave() {
    let project = Project::new(
        "local scene = cc.Scene:create()
        for i = 1, 4 do display.newSprite(i % 2 == 0 and 'lab/coin.png' or 'lab/key.png', i * 99, 99):addTo(scene) end
        return scene",
    );
    let output = project.command(&["optimize", "scene.lua"]).env("TMPDIR", project.path("absent")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stdout).contains("4 → 1"));
    assert_eq!(project.path("").read_dir().unwrap().count(), 1);
}
