//! Each stated limit refuses clearly, within 2 GiB of memory.
#![cfg(target_os = "linux")]

mod cases;

use crate::support::{Binary, Project, assert_mentions, stderr};
use std::alloc::{GlobalAlloc, Layout};

use batchlab_base::memory::{Allowance, Counting};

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

#[test]
fn a_scene_is_charged_only_for_its_own_memory() {
    // The blocks are never touched, so they cost only addresses.
    let layout = Layout::from_size_align(700 << 20, 8).unwrap();
    // SAFETY: the layout is not empty, and each block is freed once.
    let (take, free) = (|| unsafe { Counting.alloc(layout) }, |block| unsafe { Counting.dealloc(block, layout) });
    let (first, second) = (Allowance::default(), Allowance::default());

    let (outer, inner) = first.count(|| (take(), second.count(take)));
    assert!(first.check().is_ok() && second.check().is_ok());
    let more = first.count(take);
    assert!(first.check().is_err() && second.check().is_ok());
    first.count(|| free(more));
    assert!(first.check().is_ok());
    [outer, inner].into_iter().for_each(free);
}
