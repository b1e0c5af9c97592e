use std::process::Command;

use super::browser::Browser;
use super::html::assert_only_text;
use super::{hostile, shelf};
use crate::support::{Project, assert_mentions, run, stdout};

fn comment(project: &Project, command: &str, status: i32) -> String {
    run(project, &format!("{command} --markdown comment.md"), status);
    std::fs::read_to_string(project.path("comment.md")).unwrap()
}

/// Renders the last comment with GitHub's own parser, and lets all of its HTML through.
pub fn rendered(project: &Project) -> std::path::PathBuf {
    let mut parser = Command::new("cmark-gfm");
    parser.args("--unsafe -e table -e autolink -e strikethrough".split(' ')).arg(project.path("comment.md"));
    let html = stdout(&parser.output().expect("these tests need cmark-gfm"));
    std::fs::write(project.path("comment.html"), format!("<!doctype html><meta charset=utf-8>{html}")).unwrap();
    project.path("comment.html")
}

#[test]
fn a_comment_has_the_figures_the_graph_and_the_lines() {
    let project = Project::new(shelf(1, 99)).with("new.lua", shelf(0, 860));
    assert_mentions(
        comment(&project, "explain new.lua --frames 1-30", 0),
        &["### 7 draw calls in `new.lua`", "peak 7 on frame 10", "▇█", "`new.lua:4`", "| `lab/star.png` | 56×56 |"],
    );
    assert_mentions(
        comment(&project, "diff scene.lua new.lua --frames 1-30 --check", 1),
        &["### 2 → 6 draw calls", "**Failed:**", "| Peak | 3 | **7** |", "| +2 | 1 → 3 | `new.lua:4` |", "frame 10"],
    );
}

#[test]
fn names_code_and_printed_text_stay_text() {
    let (project, scene) = hostile();
    comment(&project, &format!("explain {scene} --budget 1"), 1);
    let mut page = Browser::open(&rendered(&project));
    let check = |page: &mut Browser| {
        assert_only_text(page);
        // GitHub finds mentions and links anywhere but in code.
        let prose =
            page.eval("(document.querySelectorAll('code').forEach(it => it.remove()), document.body.innerHTML)");
        assert!(!["@all", "#1", "<a ", "<em>", "$j$"].iter().any(|it| prose.to_string().contains(it)), "{prose}");
    };
    check(&mut page);
    comment(&project, &format!("diff scene.lua {scene}"), 0);
    page.go_to(&rendered(&project));
    check(&mut page);
}

#[test]
fn a_large_report_fits_a_comment() {
    let line = format!("cc.LayerColor:create(cc.RED):addTo(scene):setName([[{0}]]); print([[{0}]])\n", "<".repeat(999));
    let project = Project::new(format!("local scene = cc.Scene:create()\n{}return scene", line.repeat(300)));
    let project = project.with("old.lua", shelf(0, 99));
    for command in ["explain scene.lua", "diff old.lua scene.lua --skip-pictures"] {
        let text = comment(&project, command, 0);
        assert!(text.chars().count() < 65_536, "{}", text.len());
        assert_mentions(text, &["300 draw calls", "more"]);
    }
}
