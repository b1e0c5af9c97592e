//! Checks that every crate's messages, in each language, match the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use batchlab_lang::{Catalog, Lang, list, tr};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use regex_lite::Regex;
use walkdir::WalkDir;

type Arguments = BTreeSet<String>;
/// By `id` or `id.attribute`.
type Messages = BTreeMap<String, Arguments>;

fn crates() -> Vec<PathBuf> {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().read_dir().unwrap();
    let crates = Vec::from_iter(folders.map(|it| it.unwrap().path()).filter(|it| it.join("messages").is_dir()));
    assert!(!crates.is_empty());
    crates
}

fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

fn messages(folder: &Path, lang: Lang) -> Messages {
    let mut messages = Messages::new();
    for file in files(folder, &format!(".{lang}.ftl")) {
        let text = read_to_string(&file).unwrap();
        let resource = fluent_syntax::parser::parse(&*text).unwrap_or_else(|(_, errors)| {
            panic!("{}:{}: {}", file.display(), text[..errors[0].pos.start].lines().count(), errors[0])
        });
        for entry in &resource.body {
            let Entry::Message(message) = entry else { continue };
            let id = message.id.name;
            let attributes = message.attributes.iter().map(|it| (format!("{id}.{}", it.id.name), &it.value));
            for (path, pattern) in attributes.chain(message.value.iter().map(|value| (id.into(), value))) {
                assert!(messages.insert(path, variables(pattern)).is_none(), "{}: {id} is there twice", file.display());
            }
        }
    }
    messages
}

fn variables(pattern: &Pattern<&str>) -> Arguments {
    let of_inline = |inline: &InlineExpression<&str>| match inline {
        InlineExpression::VariableReference { id } => Some(id.name.to_owned()),
        InlineExpression::StringLiteral { .. } => None,
        other => panic!("this test cannot follow {other:?}"),
    };
    let of_element = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { .. } => Vec::new(),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => Vec::from_iter(of_inline(inline)),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            variants.iter().flat_map(|variant| variables(&variant.value)).chain(of_inline(selector)).collect()
        }
    };
    pattern.elements.iter().flat_map(of_element).collect()
}

/// The names in the rest of a call, from just after its first argument.
fn arguments(rest: &str) -> Arguments {
    let tokens = Regex::new(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])'|\|[\w&, ]*\||,\s*(\w+)|[(\[{}\])]"#).unwrap();
    let (mut names, mut depth) = (Arguments::new(), 0);
    for token in tokens.captures_iter(rest) {
        match &token[0] {
            "(" | "[" | "{" => depth += 1,
            ")" if depth == 0 => break,
            ")" | "]" | "}" => depth -= 1,
            _ => names.extend(token.get(3).filter(|_| depth == 0).map(|name| name.as_str().to_owned())),
        }
    }
    names
}

#[test]
fn each_language_has_every_message_with_the_same_arguments() {
    let mut faults = Vec::new();
    for folder in crates() {
        // The English of these is in scripts and in doc comments.
        let is_elsewhere = |path: &String| path.starts_with("gallery-") || path.starts_with("help-");
        let mut english = messages(&folder, Lang::En);
        english.extend(messages(&folder, Lang::Zh).into_iter().filter(|(path, _)| is_elsewhere(path)));
        for lang in [Lang::Zh, Lang::Ja] {
            let other = messages(&folder, lang);
            for path in BTreeSet::from_iter(english.keys().chain(other.keys())) {
                let (theirs, ours) = (other.get(path), english.get(path));
                faults.extend((theirs != ours).then(|| format!("{path} has {theirs:?} in {lang}, and {ours:?} in en")));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_code_asks_for_every_message_and_no_other_with_its_arguments() {
    let calls = Regex::new(r#"\b(tr|message)!\(\s*"([^"]+)""#).unwrap();
    let prefixes = Regex::new(r#"MESSAGES\s*\.find\(&format!\(\s*"([^"{]+)\{"#).unwrap();
    let mut faults = Vec::new();
    for folder in crates() {
        let known = messages(&folder, Lang::En);
        let mut unused = BTreeSet::from_iter(known.keys().map(String::as_str));
        let mut families = BTreeMap::new();
        for file in files(&folder, ".rs") {
            let code = read_to_string(&file).unwrap();
            for call in calls.captures_iter(&code) {
                let (path, given) = (&call[2], arguments(&code[call.get(0).unwrap().end()..]));
                unused.remove(path);
                if &call[1] == "message" && !path.contains('.') {
                    let stem = format!("{path}.");
                    let attributes = Vec::from_iter(known.keys().filter_map(|key| key.strip_prefix(&stem)));
                    let family = families.entry(path.split('-').next().unwrap().to_owned());
                    let usual = family.or_insert(attributes.clone());
                    faults.extend((*usual != attributes).then(|| format!("{path} has {attributes:?}, not {usual:?}")));
                    unused.retain(|key| !key.starts_with(&stem));
                }
                match known.get(path) {
                    None => faults.push(format!("{}: {path} is missing", file.display())),
                    Some(taken) if &call[1] == "tr" && *taken != given => {
                        faults.push(format!("{}: {path} takes {taken:?}, and is given {given:?}", file.display()));
                    }
                    Some(_) => {}
                }
            }
            prefixes.captures_iter(&code).for_each(|prefix| unused.retain(|path| !path.starts_with(&prefix[1])));
        }
        faults.extend(unused.iter().map(|path| format!("{}: {path} is not used", folder.display())));
        let root = read_to_string(folder.join("lib.rs")).unwrap();
        let listed = root.split_once("messages!(").and_then(|(_, rest)| rest.split(')').next()).unwrap_or_default();
        for file in files(&folder, ".en.ftl") {
            let area = format!("{:?}", file.file_prefix().unwrap());
            faults.extend((!listed.contains(&area)).then(|| format!("{}: lib.rs does not list it", file.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_scene_of_the_gallery_is_translated_with_the_figures_of_its_comment() {
    let (root, figures) = (Path::new(env!("CARGO_MANIFEST_DIR")), Regex::new(r"\d+(\.\d+)?").unwrap());
    let figures = |text: &str| BTreeSet::from_iter(figures.find_iter(text).map(|figure| figure.as_str().to_owned()));
    let scenes = WalkDir::new(root.join("../../scripts/gallery")).min_depth(1).max_depth(1).into_iter();
    let scenes = Vec::from_iter(scenes.map(|it| it.unwrap().into_path()).filter(|path| path.is_file()));
    for lang in [Lang::Zh, Lang::Ja] {
        let text = read_to_string(root.join(format!("../app/messages/gallery.{lang}.ftl"))).unwrap();
        let entries = BTreeMap::from_iter(text.split("gallery-").filter_map(|entry| entry.split_once(" =")));
        assert_eq!(entries.len(), scenes.len(), "in {lang}");
        for scene in &scenes {
            let (code, name) = (read_to_string(scene).unwrap(), scene.file_stem().unwrap().to_str().unwrap());
            let comment = String::from_iter(code.split_inclusive('\n').take_while(|line| line.starts_with("-- ")));
            assert!(figures(&comment).is_subset(&figures(entries[name])), "{name} has other figures in {lang}");
        }
    }
}

static MESSAGES: Catalog = Catalog::new([
    &["nodes = { $count } { $count ->\n [one] node\n *[other] nodes\n }\nlines = one\n  two\n  .name = <{ $name }>"],
    &["nodes = { $count } 个节点"],
    &["nodes = { $count } ノード"],
]);

#[test]
fn a_message_follows_the_language_and_its_plurals() {
    assert_eq!([1, 2].map(|count| tr!("nodes", count)), ["1 node", "2 nodes"]);
    let in_each = Lang::ALL.map(|lang| lang.scope(|| list([tr!("nodes", count = 1), "…".into()])));
    assert_eq!(in_each, ["1 node, …", "1 个节点，…", "1 ノード、…"]);
    assert_eq!(tr!("lines"), "one\ntwo");
}

#[test]
fn a_users_text_comes_out_as_it_went_in() {
    for name in ["007", "+1", "1.50", "1e3", "4294967295", "{ $name }", "a\nb", "שלום", ""] {
        assert_eq!(tr!("lines.name", name), format!("<{name}>"));
    }
}

#[test]
fn a_locale_names_its_language() {
    let langs = ["zh_CN.UTF-8", "zh-Hant-TW", "JA", "en-GB", "C", "jam"].map(|locale| locale.parse().ok());
    assert_eq!(langs, [Some(Lang::Zh), Some(Lang::Zh), Some(Lang::Ja), Some(Lang::En), None, None]);
}
