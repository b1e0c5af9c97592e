//! Script files and their lines.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use batchlab_profile::Engine;

#[derive(Debug)]
pub struct SourceFile {
    /// The path from the scene's folder, or from the `--assets` folder that holds it.
    pub name: String,
    pub path: PathBuf,
    /// As it was loaded.
    bytes: Vec<u8>,
    lines: OnceLock<Vec<String>>,
    /// A layout file has no text. Its nodes stand in for lines.
    entries: Vec<Entry>,
}

/// A node in a layout file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its parent's number. The root is number 1, and has 0 here.
    pub parent: u32,
    pub name: String,
    pub class: String,
}

impl SourceFile {
    pub fn new(name: String, path: PathBuf, bytes: Vec<u8>) -> Arc<Self> {
        Arc::new(Self { name, path, bytes, lines: OnceLock::new(), entries: Vec::new() })
    }

    /// Each entry must come after its parent.
    pub fn layout(name: String, path: PathBuf, entries: Vec<Entry>) -> Arc<Self> {
        let lines = entries.iter().map(|entry| format!("{} \"{}\"", entry.class, entry.name)).collect::<Vec<_>>();
        Arc::new(Self { name, path, bytes: Vec::new(), lines: lines.into(), entries })
    }

    pub(super) fn lines(&self) -> &[String] {
        self.lines.get_or_init(|| {
            let text = encoding_rs::UTF_8.decode(&self.bytes).0;
            text.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect()
        })
    }

    pub fn is_layout(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether it belongs to the engine's Lua framework, which a game carries but does not write.
    pub fn is_framework(&self) -> bool {
        is_framework(&self.name)
    }
}

/// Whether a file of this name, from a game's folder, is part of the engine's Lua framework.
pub fn is_framework(name: &str) -> bool {
    let name = name.strip_prefix("src/").unwrap_or(name);
    name.contains("/cocos/")
        || Engine::frameworks()
            .chain(["framework", "packages/mvc"])
            .any(|folder| name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')))
}

#[derive(Clone, Debug)]
pub struct Line {
    pub file: Arc<SourceFile>,
    /// From 1.
    pub number: u32,
}

impl Line {
    pub fn text(&self) -> &str {
        self.file.lines().get((self.number as usize).wrapping_sub(1)).map_or("", String::as_str)
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number && self.file.name == other.file.name
    }
}

impl Eq for Line {}

impl std::hash::Hash for Line {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.file.name, self.number).hash(state);
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = |number: u32| self.file.entries.get((number as usize).wrapping_sub(1));
        let lineage = std::iter::successors(entry(self.number), |child| entry(child.parent).filter(|it| it.parent > 0));
        let mut names: Vec<_> = lineage.map(|entry| entry.name.as_str()).collect();
        names.reverse();
        if names.is_empty() {
            write!(f, "{}:{}", self.file.name, self.number)
        } else {
            write!(f, "{}:{}", self.file.name, names.join("/"))
        }
    }
}
