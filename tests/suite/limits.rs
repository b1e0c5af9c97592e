//! Each stated limit refuses clearly, within 2 GiB of memory.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::{Project, assert_mentions, stderr};

#[track_caller]
fn assert_refused(project: &Project, parts: &[&str]) {
    // The time limit is lifted, so that an unoptimised build meets the limit under test first.
    let script = "ulimit -d 2097152; exec \"$0\" explain scene.lua --time-limit 600";
    let output = Command::new("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_batchlab")])
        .current_dir(project.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2), "{}", stderr(&output));
    assert_mentions(stderr(&output), &["scene.lua:1"]);
    assert_mentions(stderr(&output), parts);
}

#[test]
fn nodes() {
    assert_refused(&Project::new("while true do cc.Node:create() end"), &["limit of 1000000 nodes"]);
}

#[test]
fn tree_depth() {
    let downwards =
        "local p = cc.Node:create(); for i = 1, DEPTH do local c = cc.Node:create(); p:addChild(c); p = c end";
    let upwards =
        "local c = cc.Node:create(); for i = 1, DEPTH do local p = cc.Node:create(); p:addChild(c); c = p end return c";
    for code in [downwards, upwards] {
        assert_refused(&Project::new(code.replace("DEPTH", "1e6")), &["limit of 1000 levels"]);
    }
    let deepest = Project::new(upwards.replace("DEPTH", "998").replacen("cc.Node", "cc.LayerColor", 1));
    assert_eq!(deepest.report(2).draw_calls, 1);
}

#[test]
fn lua_memory() {
    let hoard = "local t = {}; while true do pcall(function() t[#t + 1] = ('x'):rep(2e7) .. #t end) end";
    for code in [hoard, "local s = ('x'):rep(2e9)"] {
        assert_refused(&Project::new(code), &["limit of", "MiB of memory"]);
    }
}

#[test]
fn many_things_that_are_each_within_their_limit() {
    let shapes = "while true do cc.DrawNode:create():drawSolidCircle(cc.p(0, 0), 5, 0, 90000, cc.c4f(1, 1, 1, 1)) end";
    assert_refused(&Project::new(shapes), &["limit of 1280 MiB of memory"]);
}

#[test]
fn printed_text_and_the_scratch_store() {
    assert_refused(&Project::new("local s = ('x'):rep(1e6); while true do print(s) end"), &["printed more than"]);
    let writer = "for i = 1, 1e9 do cc.FileUtils:getInstance():writeStringToFile(('x'):rep(1e7), '/scratch/' .. i) end";
    assert_refused(&Project::new(writer), &["scratch store holds at most"]);
}

#[test]
fn image_size() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(8193, 1).write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_refused(
        &Project::new("cc.Sprite:create('wide.png')").with("wide.png", png.into_inner()),
        &["wide.png", "8193x1", "8192"],
    );
}

#[test]
fn file_size() {
    let project = Project::new("cc.Sprite:create('huge.png')");
    std::fs::File::create(project.path("huge.png")).unwrap().set_len(3 << 30).unwrap();
    assert_refused(&project, &["huge.png", "limit of 256 MiB"]);
}

#[test]
fn frames_and_frame_size() {
    for (flag, value, limit) in [("--frame", "10000001", "10000000"), ("--size", "8193x10", "8192")] {
        assert_mentions(stderr(&Project::new("").batchlab(&["explain", "scene.lua", flag, value])), &[limit]);
    }
}
