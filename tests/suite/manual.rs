//! The manual's commands work as it says.

use std::path::PathBuf;

use regex_lite::Regex;

use crate::support::{Binary, Project, assert_mentions, repository, run, stderr};

/// Each page with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let files = ["", "docs"].into_iter().flat_map(|folder| repository().join(folder).read_dir().unwrap());
    let pages = files.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn the_guide_leads_from_a_folder_to_a_budget() {
    let read = |path| std::fs::read_to_string(repository().join(path)).unwrap();
    let project = Project::new("").with("my-game/src/main.lua", read("scripts/gallery/14-small-game.lua"));
    let guide = read("docs/guide.md");
    let blocks = guide.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let steps = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ batchlab ").skip(1)));
    assert!(steps.len() >= 6);
    for step in steps {
        let mut lines = step.lines();
        // The clock of a slow machine must not end the search.
        let command = lines.next().unwrap().replace("audit my-game", "audit my-game --seconds 600");
        let printed = run(&project, &command, 0);
        assert_mentions(printed, &Vec::from_iter(lines.map(|line| line.trim_end_matches("..."))));
    }
}

/// `--help` comes last, so clap has read all the rest when it answers.
#[test]
fn every_command_in_the_manual_has_flags_that_exist() {
    let command = Regex::new(r"(?m)(?:^ {4}|^\$ |^|run: )batchlab ((?:run|explain|audit|diff|render|optimize|test|puzzle|bench|new) [^#>|\n]*)").unwrap();
    let (project, mut count) = (Project::new(""), 0);
    for (path, text) in pages() {
        // A synopsis has its optional parts in brackets.
        for found in command.captures_iter(&text).filter(|found| !found[1].contains('[')) {
            let output = project.batchlab(&Vec::from_iter(found[1].split_whitespace().chain(["--help"])));
            assert!(output.status.success(), "{}: {}: {}", path.display(), &found[1], stderr(&output));
            count += 1;
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r"\]\(([^)#:]*)(?:#([^)]*))?\)").unwrap();
    let slug = |heading: &str| -> String {
        let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.flat_map(char::to_lowercase).map(|c| if c == ' ' { '-' } else { c }).collect()
    };
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let prose = text.split("```").step_by(2).collect::<String>();
        for found in link.captures_iter(&prose) {
            let target = if found[1].is_empty() { path.clone() } else { path.with_file_name(&found[1]) };
            let has_heading = |anchor: &str| {
                let page = std::fs::read_to_string(&target).unwrap();
                page.lines().any(|line| line.starts_with('#') && slug(line) == anchor)
            };
            if !target.exists() || found.get(2).is_some_and(|anchor| !has_heading(anchor.as_str())) {
                broken.push(format!("{}: {}", path.display(), &found[0]));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
