//! Each stated limit refuses clearly, within 2 GiB of memory.
#![cfg(target_os = "linux")]

mod cases;

use crate::support::{Binary, Project, assert_mentions, stderr};

#[test]
fn a_scene_past_a_limit_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    cases::furnish(folder.path());
    for &(limit, code, message) in cases::CASES {
        let output = cases::explain(folder.path(), code);
        assert_eq!(output.status.code(), Some(2), "{limit}: {}", stderr(&output));
        // The error quotes the line, which must not pass for the message.
        assert_mentions(stderr(&output).replace(code, ""), &["scene.lua:1", message]);
    }
}

#[test]
fn the_deepest_tree_is_drawn() {
    let code = "local c = cc.LayerColor:create(); for i = 1, 998 do c = cc.Node:create():add(c) end return c";
    assert_eq!(Project::new(code).report(2).draw_calls, 1);
}

#[test]
fn frames_and_frame_size() {
    for (flag, value, limit) in [("--frame", "10000001", "10000000"), ("--size", "8193x10", "8192")] {
        assert_mentions(stderr(&Project::new("").batchlab(&["explain", "scene.lua", flag, value])), &[limit]);
    }
}
