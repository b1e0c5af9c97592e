use std::fs;

use crate::support::{Binary, Project, assert_mentions};

#[test]
fn a_new_project_runs_passes_its_test_and_is_never_overwritten() {
    let project = Project::new("");
    let run = |arguments: &[&str]| {
        let output = project.batchlab(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    run(&["new", "my game"]);
    assert_mentions(run(&["explain", "my game/scene.lua"]), &["9 draw calls"]);
    run(&["test", "my game"]);
    assert_mentions(fs::read_to_string(project.path("my game/.batchlab/engine.lua")).unwrap(), &["setGlobalZOrder"]);

    let scene = project.path("my game/scene.lua");
    fs::write(&scene, fs::read_to_string(&scene).unwrap().replace("local CAPTION_Z = 0", "local CAPTION_Z = 1"))
        .unwrap();
    assert_mentions(run(&["new", "my game"]), &["kept"]);
    assert_mentions(run(&["explain", "my game/scene.lua"]), &["3 draw calls"]);
}
