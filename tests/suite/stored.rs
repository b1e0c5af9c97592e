//! What batchlab 0.1.0 stored opens whole. That release wrote the files in `tests/files/0.1.0`: never write them anew.
//! Its capture is opened in `capture.rs`.

use std::fs::read_to_string;

use batchlab_puzzle::{Level, Store};
use serde_json::Value;
use walkdir::WalkDir;

use crate::puzzles::puzzle;
use crate::puzzles::window::{open, see};
use crate::support::{Project, assert_mentions, json, repository, run};

fn stored() -> Project {
    let folder = repository().join("tests/files/0.1.0");
    let files = WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    files.fold(Project::new(""), |project, file| {
        project.with(file.strip_prefix(&folder).unwrap().to_str().unwrap(), std::fs::read(&file).unwrap())
    })
}

#[test]
fn recorded_input_gives_the_touches_keys_and_draws_that_it_gave() {
    let project = stored();
    let old: Value = serde_json::from_str(&read_to_string(project.path("report.json")).unwrap()).unwrap();
    let new = json(&project, "explain bag.lua --replay play.json --frame 12");
    assert_eq!(old["output"].as_array().unwrap().len(), 10);
    for key in ["format", "output", "draw_calls"] {
        assert_eq!(old[key], new[key], "{key}");
    }
}

#[test]
fn a_report_can_be_compared_with() {
    let project = stored();
    let same = run(&project, "diff report.json bag.lua --replay play.json --frame 12 --check", 0);
    assert_mentions(&same, &["8 draw calls"]);
    assert!(!same.contains("bag.lua:"), "{same}");
    assert_mentions(run(&project, "diff report.json bag.lua", 0), &["8 → 2 draw calls", "bag.lua:14", "coin"]);
}

#[test]
fn snapshots_of_batches_and_pictures_pass_and_can_fail() {
    let project = stored();
    assert_mentions(run(&project, "test bag_test.lua", 0), &["1 passed"]);
    for (file, from, to) in [("level.lua", "40, 120", "40, 100"), ("bag.lua", "lab/key.png", "lab/coin.png")] {
        let changed = stored().with(file, read_to_string(project.path(file)).unwrap().replace(from, to));
        assert_mentions(run(&changed, "test bag_test.lua", 1), &["1 failed"]);
    }
}

#[test]
fn progress_keeps_its_wins_and_hints_through_a_save() {
    let project = stored();
    assert_mentions(puzzle(&project, &["hint", "signposts"], 0), &["Hint 3 of 3"]);
    let levels: Vec<Value> = serde_json::from_str(&puzzle(&project, &["list", "--json"], 0)).unwrap();
    let solved = levels.iter().filter(|level| level["solved"] == true);
    let stars = Vec::from_iter(solved.map(|level| (level["id"].as_str().unwrap(), level["stars"].as_u64().unwrap())));
    assert_eq!(stars, [("tidy-bag", 2), ("roll-call", 3), ("old-habits", 3)]);
    assert_mentions(puzzle(&project, &["show", "level.lua"], 0), &["goes on in indented lines", "solved: Nodes that"]);
}

#[test]
fn working_copies_are_found_and_judged_as_they_were() {
    let project = stored();
    let store = Store::at(project.path("data/batchlab"));
    for level in ["tidy-bag", "roll-call", "level.lua"] {
        puzzle(&project, &["check", level], 0);
    }
    let folders = read_to_string(project.path("working-copy-folders.txt")).unwrap();
    assert_eq!(folders.lines().count(), 23);
    for folder in folders.lines() {
        let copy = store.working_copy(&Level::find(folder.rsplit_once('-').unwrap().0).unwrap()).unwrap();
        assert!(copy.parent().unwrap().ends_with(folder), "{folder} is now {}", copy.display());
    }
}

#[test]
fn a_solved_level_shows_its_lesson_although_no_solution_was_kept() {
    let project = stored();
    for (id, status) in [("tidy-bag", "Solved!"), ("old-habits", "You have solved this before")] {
        let mut window = open(id, &Store::at(project.path("data/batchlab")));
        see(&mut window, status);
        assert!(window.shows(Level::find(id).unwrap().lesson()));
    }
}
