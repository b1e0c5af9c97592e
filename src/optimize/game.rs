//! The game's own scripts, and what they show without being run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use batchlab_assets::Files;
use batchlab_base::error::Result;
use batchlab_base::source::{Line, is_framework};
use batchlab_editor_files::paired_sheets;
use batchlab_lang::tr;
use batchlab_patch::{Call, ResultUse, Script, Use};
use batchlab_script::has_syntax_error;
use batchlab_session::is_layout_file;
use walkdir::WalkDir;

use crate::helper::Helper;
use crate::workers::Workers;

/// A larger script is data. It is searched as text, and not edited.
const MOST_SCRIPT_BYTES: usize = 1 << 20;
/// The folders of a game that hold what it ships.
const SHIPPED: [&str; 2] = ["src", "res"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub path: PathBuf,
    pub line: u32,
}

impl From<&Line> for Place {
    fn from(line: &Line) -> Self {
        Self { path: line.file.path.clone(), line: line.number }
    }
}

/// A call in one of the game's scripts.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub path: &'a Path,
    pub script: &'a Script,
    pub call: &'a Call,
}

pub struct Game {
    files: Mutex<Files>,
    pub root: PathBuf,
    pub entry: PathBuf,
    pub is_folder: bool,
    /// The parsed scripts, without the engine's framework and the helper module.
    pub scripts: BTreeMap<PathBuf, Script>,
    /// The text of the scripts that cannot be edited: they are compiled, too large, or only LuaJIT can parse them.
    unparsed: Vec<String>,
    /// Every file that the game ships, or that the scene read.
    pub paths: BTreeSet<PathBuf>,
    /// The plists that Cocos Studio 1's files load with an image of their own choice.
    pub paired: BTreeSet<String>,
    pub helper: Helper,
}

impl Game {
    /// `files` is the file system of one run. `read` lists the files that any run has read.
    pub fn read(mut files: Files, entry: PathBuf, read: BTreeSet<PathBuf>, workers: Workers) -> Result<Self> {
        let (root, is_folder) = (files.root().to_owned(), files.shadows_writes);
        let mut paths: BTreeSet<_> = read.into_iter().filter(|path| path.is_file()).chain([entry.clone()]).collect();
        if is_folder {
            let entries = SHIPPED.iter().flat_map(|folder| WalkDir::new(root.join(folder))).flatten();
            paths.extend(entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()));
        }
        let helper = Helper::beside(&entry, &files);
        let (mut scripts, mut unparsed, mut tried) =
            (BTreeMap::new(), Vec::new(), BTreeSet::from([helper.path.clone()]));
        loop {
            let is_own = |path: &&PathBuf| **path == entry && !is_layout_file(path) || is_own_script(&files, path);
            let new: Vec<_> = paths.iter().filter(is_own).filter(|&path| tried.insert(path.clone())).cloned().collect();
            let parse = |path: &PathBuf, _: &mut _| {
                let bytes = files.peek(path)?.into_owned();
                let script = (bytes.len() <= MOST_SCRIPT_BYTES).then(|| Script::parse(bytes.clone()).ok()).flatten();
                let can_run = script.is_some() || !has_syntax_error(&bytes)?;
                Ok(script
                    .ok_or_else(|| if can_run { String::from_utf8_lossy(&bytes).into_owned() } else { String::new() }))
            };
            for (path, script) in new.iter().zip(workers.map(tr!("task-read"), &new, parse)?) {
                match script {
                    Ok(script) => {
                        // A module that no play loaded may still touch any node.
                        let modules =
                            script.calls.iter().filter(|call| call.callee == "require").filter_map(Call::literal);
                        paths.extend(modules.filter_map(|name| files.find(&(name.replace('.', "/") + ".lua")).ok()?));
                        scripts.insert(path.clone(), script);
                    }
                    Err(text) => unparsed.push(text),
                }
            }
            if new.is_empty() {
                let exports = paths.iter().filter(|path| may_be_export(path)).filter_map(|path| files.peek(path).ok());
                let paired = exports.flat_map(|bytes| paired_sheets(&bytes)).collect();
                let files = files.into();
                return Ok(Self { files, root, entry, is_folder, scripts, unparsed, paths, paired, helper });
            }
        }
    }

    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn name_of(&self, path: &Path) -> String {
        self.files().short_name(path)
    }

    pub fn describe(&self, place: &Place) -> String {
        format!("{}:{}", self.name_of(&place.path), place.line)
    }

    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        self.scripts.iter().flat_map(|(path, script)| script.calls.iter().map(move |call| Site { path, script, call }))
    }

    pub fn sites_at(&self, place: &Place) -> Vec<Site<'_>> {
        let Some((path, script)) = self.scripts.get_key_value(&place.path) else { return Vec::new() };
        script.calls_on(place.line).map(|call| Site { path, script, call }).collect()
    }

    /// The frames of a stack that are in the game's own scripts.
    pub fn own_frames<'a>(&'a self, stack: &'a [Place]) -> impl Iterator<Item = &'a Place> {
        stack.iter().filter(|place| self.scripts.contains_key(&place.path))
    }

    /// The first of `words` that occurs in any script.
    pub fn first_mentioned<'a>(&self, words: &[&'a str]) -> Option<&'a str> {
        let is_used = |word: &&str| {
            self.scripts.values().any(|script| script.words.contains(*word)) || self.unparsed_contains(word)
        };
        words.iter().copied().find(is_used)
    }

    /// Whether a script that cannot be edited has this text.
    pub fn unparsed_contains(&self, text: &str) -> bool {
        self.unparsed.iter().any(|script| script.contains(text))
    }

    /// The first of `methods` that the game may call on the node that `site` creates.
    pub fn may_call<'a>(&self, site: Site, methods: &[&'a str]) -> Option<&'a str> {
        match site.all_methods() {
            Some(called) => methods.iter().copied().find(|method| called.contains(method)),
            None => self.first_mentioned(methods),
        }
    }
}

impl<'a> Site<'a> {
    pub fn place(self) -> Place {
        Place { path: self.path.into(), line: self.call.line }
    }

    /// Every method that is called on the call's result. `None` if that is unknown, because the node leaves its
    /// function or can be found by a name or tag.
    pub fn all_methods(self) -> Option<BTreeSet<&'a str>> {
        let mut methods: BTreeSet<_> = self.call.chain.iter().map(String::as_str).collect();
        match &self.call.result_use {
            ResultUse::Dropped => {}
            ResultUse::Local(name, end) => {
                for used in self.script.uses_after(name, *end) {
                    match used {
                        Use::Method(method) => _ = methods.insert(method),
                        Use::Passed(callee, ..=2) if callee == "addChild" || callee == "addTo" => {}
                        _ => return None,
                    }
                }
            }
            _ => return None,
        }
        (!methods.contains("setName") && !methods.contains("setTag")).then_some(methods)
    }

    /// Whether it looks like the call that makes a node.
    pub fn is_constructor(self) -> bool {
        ["create", "new", "clone"].iter().any(|start| self.call.name.starts_with(start))
    }
}

fn is_own_script(files: &Files, path: &Path) -> bool {
    let name = files.short_name(path);
    // The project template copies this package into the game, and games edit it.
    let is_own = !is_framework(&name) || name.contains("packages/mvc/");
    let is_lua =
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("lua") || end.eq_ignore_ascii_case("luac"));
    is_lua && is_own && files.roots().iter().any(|root| path.starts_with(root))
}

fn may_be_export(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["exportjson", "json", "csb"].iter().any(|it| end.eq_ignore_ascii_case(it)))
}
