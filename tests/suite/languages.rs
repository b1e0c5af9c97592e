//! Chinese and Japanese change the prose of every report, and nothing that a program or a repository keeps.

use std::collections::BTreeMap;

use batchlab_test_support::assert_mentions;
use serde_json::Value;

use crate::support::{Binary, Project, stdout};

/// Causes of several kinds, a finding, and a name that is Fluent's and a page's markup.
const SCENE: &str = "for i = 1, 3 do
    local group = kit.add(scene, '{ $x } <b>' .. i, cc.Sprite:create(), i * 90, 99)
    kit.sprite(group, 'red', 'red.png')
    kit.sprite(group, 'blue', 'blue.png', 0, 90)
    kit.add(group, 'text', cc.Label:createWithSystemFont('Hi', 'Arial', 16), 0, 150)
end";

/// The keys of the JSON whose values are sentences.
const PROSE: [&str; 7] = ["title", "example", "remedy", "detail", "message", "explanation", "fix"];

fn is_translated(text: &str) -> bool {
    text.chars().any(|letter| ('\u{3040}'..='\u{9fff}').contains(&letter))
}

fn take_prose(value: &mut Value, prose: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| take_prose(item, prose)),
        Value::Object(fields) => fields.iter_mut().for_each(|(key, value)| match value {
            Value::String(text) if PROSE.contains(&key.as_str()) => prose.push(std::mem::take(text)),
            _ => take_prose(value, prose),
        }),
        _ => {}
    }
}

#[test]
fn json_changes_only_in_its_sentences() {
    let project = Project::scene(SCENE);
    let [english, others @ ..] = ["en", "zh", "ja"].map(|lang| {
        let output = project.batchlab(&["explain", "scene.lua", "--assets", assets(), "--json", "--lang", lang]);
        let (mut json, mut prose) = (serde_json::from_slice(&output.stdout).unwrap(), Vec::new());
        take_prose(&mut json, &mut prose);
        (json, prose)
    });
    assert!(english.1.len() > 20 && !english.1.iter().any(|text| is_translated(text)));
    for (json, prose) in others {
        assert_eq!(json, english.0);
        assert_eq!(Vec::from_iter(prose.iter().filter(|text| !is_translated(text))), [""; 0]);
        assert!(prose.iter().any(|text| text.starts_with("\"{ $x } <b>1\" ")), "{prose:?}");
    }
}

#[test]
fn the_language_follows_the_locale_unless_it_is_given() {
    let project = Project::scene(SCENE);
    let headline = |locale: &str, flags: &[&str]| {
        let mut command = project.command(&[flags, &["explain", "scene.lua", "--assets", assets()]].concat());
        stdout(&command.env_remove("LANGUAGE").env("LC_ALL", locale).output().unwrap())
    };
    assert!(headline("ja_JP.UTF-8", &["--lang", "zh"]).starts_with("12 个 Draw Call"));
    assert!(headline("zh_CN.UTF-8", &["--lang=en"]).starts_with("12 draw calls"));
    if cfg!(target_os = "linux") {
        assert!(headline("ja_JP.UTF-8", &[]).starts_with("12 ドローコール"));
        assert!(headline("de_DE.UTF-8", &[]).starts_with("12 draw calls"));
    }
    assert_eq!(project.batchlab(&["explain", "scene.lua", "--lang", "fr"]).status.code(), Some(2));
}

#[test]
fn a_page_says_its_language_and_keeps_a_name_as_text() {
    let project = Project::scene(SCENE);
    let flags = ["--assets", assets(), "--lang", "ja", "--html", "a.html", "--markdown", "a.md"];
    assert!(project.batchlab(&[&["explain", "scene.lua"][..], &flags].concat()).status.success());
    let [page, comment] = ["a.html", "a.md"].map(|name| std::fs::read_to_string(project.path(name)).unwrap());
    assert_mentions(&page, &["<html lang=\"ja\">", "12 ドローコール", "{ $x } &lt;b&gt;1"]);
    assert_mentions(&comment, &["| 描画数 | 理由 | 場所 | コード |", "**empty-sprite**"]);
    assert!(!comment.contains("<b>1") && !(page + &comment).contains(['\u{2068}', '\u{2069}']));
}

#[test]
fn snapshots_and_patches_are_the_same_in_every_language() {
    let scene = "for i = 1, 6 do
        local row = cc.Node:create()
        row:setPosition(i * 70, 99)
        row:addChild(cc.Sprite:create('red.png'))
        local mark = cc.Sprite:create('blue.png')
        row:addChild(mark)
        scene:addChild(row)
    end
    scene:addChild(cc.Label:createWithSystemFont('Hi', 'Arial', 16))";
    let test = "lab.test('a', function(t) t:load('scene.lua') t:expectSnapshot('a') end)";
    let project = Project::scene(scene).with("a_test.lua", test);
    let [english, chinese] = ["en", "zh"].map(|lang| {
        ["snapshots", "fixed"].into_iter().for_each(|folder| _ = std::fs::remove_dir_all(project.path(folder)));
        for command in [&["test", "--update"][..], &["optimize", "scene.lua", "--allow", "order", "-o", "fixed"]] {
            assert!(project.batchlab(&[command, &["--assets", assets(), "--lang", lang]].concat()).status.success());
        }
        let files = walkdir::WalkDir::new(project.path("")).into_iter().map(Result::unwrap);
        let read =
            |file: walkdir::DirEntry| (file.file_name().to_owned(), std::fs::read_to_string(file.path()).unwrap());
        BTreeMap::from_iter(files.filter(|file| file.file_type().is_file()).map(read))
    });
    assert!(english.values().any(|text| text.contains("do not overlap")), "{english:#?}");
    assert!(english.values().any(|text| text.contains("the system-font text")));
    assert_eq!(english, chinese);
}

#[test]
fn help_is_translated_for_every_command_and_flag() {
    let (project, mut waiting) = (Project::scene(""), vec![Vec::new()]);
    while let Some(command) = waiting.pop() {
        let flags = command.iter().map(String::as_str).chain(["--help", "--lang", "ja"]);
        let help = stdout(&project.batchlab(&Vec::from_iter(flags)));
        // The long layout has a flag's sentence on a line of its own.
        let joined = help.replace("\n          ", " ");
        for line in joined.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with("batchlab")) {
            assert!(is_translated(line), "{command:?}: {line}");
        }
        let listed = help.lines().skip_while(|line| !line.starts_with("コマンド")).skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        waiting.extend(names.map(|name| [command.clone(), vec![name.to_owned()]].concat()));
        assert!(help.contains("--lang") && (!command.is_empty() || waiting.len() > 10), "{help}");
    }
}

fn assets() -> &'static str {
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recordings/assets")
}
