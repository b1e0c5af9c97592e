//! The puzzles as they are played in the window.

use std::fs::read_to_string;

use batchlab_app::{Choice, Start};
use batchlab_puzzle::{Level, Store};
use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::solutions::rewritten;
use super::{attempt, puzzle};
use crate::inspector::window::Window;
use crate::support::{Project, repository};

pub fn open(id: &str, store: &Store) -> Window {
    Window::new(Start::Puzzle(Choice { level: Box::new(Level::find(id).unwrap()), store: Ok(store.clone()) }))
}

fn level_and_store(id: &str, project: &Project) -> (Level, Store) {
    (Level::find(id).unwrap(), Store::at(project.path("data/batchlab")))
}

#[track_caller]
pub fn see(window: &mut Window, text: &str) {
    window.until(|window| window.shows(text));
}

/// On a win's card, which slides in.
fn choose(window: &mut Window, label: &str) {
    see(window, label);
    window.harness.run_steps(4);
    window.click(label);
}

fn select(window: &mut Window, node: &str) {
    ["Tree", node, "Puzzle"].into_iter().for_each(|label| window.click(label));
}

#[test]
fn a_level_that_is_solved_with_the_controls_opens_solved_and_can_be_played_again() {
    let project = Project::new("");
    let (level, store) = level_and_store("tidy-bag", &project);
    let mut window = open("tidy-bag", &store);
    see(&mut window, "10 to go");
    window.click("Show hint 1 of 2");
    assert!(window.shows(level.hints()[0]) && !window.shows(level.hints()[1]));

    select(&mut window, "item1");
    window.click("Lower Local Z");
    see(&mut window, "The picture differs");
    assert!(!store.progress().unwrap().is_solved(&level));
    window.click("Raise Local Z");
    window.click("Raise Local Z");
    see(&mut window, "14 → 4 draw calls");
    assert!(window.shows(level.lesson()) && window.shows("2 of 3 stars"));
    drop(window);

    let mut window = open("tidy-bag", &store);
    see(&mut window, "Solved!");
    assert!(window.shows(level.lesson()) && !window.shows("to go") && !window.shows("Stay and look"));
    window.click("Play again");
    see(&mut window, "This time, 10 to go");
    window.click("Show hint 2 of 2");
    assert_eq!(store.progress().unwrap().stars(&level), 2);
    drop(window);
    see(&mut open("tidy-bag", &store), "Solved!");
}

#[test]
fn a_solution_keeps_edits_of_single_nodes() {
    let project = Project::new("");
    let (_, store) = level_and_store("blank-card", &project);
    let mut window = open("blank-card", &store);
    see(&mut window, "Pink marks");
    select(&mut window, "wizard");
    (0..6).for_each(|_| window.click("Raise Global Z"));
    see(&mut window, "\"wizard\" is back");
    drop(window);
    see(&mut open("blank-card", &store), "Solved!");
}

#[test]
fn a_solution_that_was_checked_in_a_terminal_opens_in_the_window() {
    let project = attempt(&Level::find("signposts").unwrap(), "solve()");
    puzzle(&project, &["check", "signposts", "scene.lua"], 0);
    std::fs::remove_file(project.path("scene.lua")).unwrap();
    see(&mut open("signposts", &level_and_store("signposts", &project).1), "Solved!");
}

#[test]
fn sheets_parents_and_node_kinds_are_changed_without_leaving_the_window() {
    for (id, next) in [("loose-change", "Old Habits"), ("old-habits", "Health Check"), ("quest-log", "A Tight Hand")] {
        let project = Project::new("");
        let (level, store) = level_and_store(id, &project);
        let (copy, mut window) = (store.working_copy(&level).unwrap(), open(id, &store));
        let start = read_to_string(&copy).unwrap();
        see(&mut window, "to go");
        if window.shows("Edit the script") {
            window.click("Edit the script");
        }
        window.harness.get_by_label("The script").focus();
        window.settle();
        window.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        window.harness.get_by_label("The script").type_text(&rewritten(&level, &start));
        window.settle();
        window.click("Save");
        choose(&mut window, "Stay and look");
        assert!(window.shows(&format!("Next: {next}")));

        window.click("Play again");
        see(&mut window, "to go");
        assert_eq!(read_to_string(&copy).unwrap(), start);
        assert_eq!(read_to_string(copy.with_extension("earlier-1.lua")).unwrap(), rewritten(&level, &start));
    }
}

#[test]
fn a_predict_level_is_solved_by_clicking_and_not_by_asking() {
    let project = Project::new("");
    let (level, store) = level_and_store("roll-call", &project);
    let mut window = open("roll-call", &store);
    see(&mut window, "Show me the answer");
    window.click("Show me the answer");
    see(&mut window, "The answer: 5 draw calls");
    assert!(!store.progress().unwrap().is_solved(&level));

    window.click("Try it yourself");
    see(&mut window, "Show me the answer");
    ["backdrop", "house", "tree", "knight", "bush", "wizard", "slime"].iter().for_each(|name| window.click(name));
    window.click("Check");
    assert!(window.shows("\"house\" cannot share a draw call"));
    ["house", "knight", "bush", "wizard"].iter().for_each(|name| window.click(&format!("Cut before {name}")));
    window.click("Check");
    choose(&mut window, "Watch the engine draw it");
    see(&mut window, "Right! 5 draw calls");
    assert_eq!(store.progress().unwrap().stars(&level), 1);
    drop(window);
    see(&mut open("roll-call", &store), level.lesson());
}

#[test]
fn a_predict_level_that_never_ends_leaves_the_window_in_use() {
    let level = read_to_string(repository().join("scripts/puzzles/02-roll-call.lua"));
    let project = Project::new(level.unwrap().replace("return scene", "while true do end"));
    let mut window = open(project.path("scene.lua").to_str().unwrap(), &Store::at(project.path("data")));
    assert!(window.shows("Running the level's script"));
    window.click("‹ Map");
    assert!(window.shows("2. Roll Call"));
}

#[test]
fn the_map_leads_to_every_level_and_the_last_win_to_the_ending() {
    let (project, levels) = (Project::new(""), Level::built_in());
    let (first, store) = level_and_store("1", &project);
    store.update(|progress| levels[1..].iter().for_each(|level| progress.solve(level))).unwrap();
    let mut window = Window::new(Start::Map(Ok(store)));
    assert!(levels.iter().zip(1..).all(|(level, number)| window.shows(&format!("{number}. {}", level.title()))));
    assert!(window.shows(&format!("{} of {} solved", levels.len() - 1, levels.len())) && window.shows(first.brief()));
    window.click("The ending");
    assert!(!window.shows("your own game"));

    window.click("1. A Tidy Bag");
    see(&mut window, "10 to go");
    select(&mut window, "item1");
    window.click("Raise Local Z");
    choose(&mut window, "See the ending");
    see(&mut window, &format!("with {0} of {0} stars", levels.len() * 3));
    window.click("Back to the map");
    window.click("The ending");
    assert!(window.shows("your own game"));
}
