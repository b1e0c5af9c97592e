//! Script lines, the call stacks that made nodes, and which line of a stack to blame.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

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

    pub fn is_layout(&self) -> bool {
        !self.entries.is_empty()
    }

    /// Whether it belongs to the engine's Lua framework, which a game carries but does not write.
    pub fn is_framework(&self) -> bool {
        let name = self.name.strip_prefix("src/").unwrap_or(&self.name);
        name.contains("/cocos/")
            || ["cocos/", "framework/", "packages/mvc/"].iter().any(|folder| name.starts_with(folder))
    }
}

#[derive(Clone, Debug)]
pub struct Line {
    pub file: Arc<SourceFile>,
    /// From 1.
    pub number: u32,
}

impl Line {
    pub fn text(&self) -> &str {
        let split = || {
            let text = encoding_rs::UTF_8.decode(&self.file.bytes).0;
            text.replace("\r\n", "\n").split(['\n', '\r']).map(String::from).collect()
        };
        self.file.lines.get_or_init(split).get((self.number as usize).wrapping_sub(1)).map_or("", String::as_str)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u32);

/// One frame of a call stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: FileId,
    /// The line on which the function starts.
    pub function: u32,
    pub line: u32,
}

/// An interned call stack. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StackId(u32);

/// Where a node was made.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The line that best tells this node from others.
    pub source: Option<Line>,
    /// The rest of the stack, innermost first.
    pub callers: Vec<Line>,
}

/// A tree of call stacks, with the outermost frames at its root.
#[derive(Default)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
    /// The caller and the innermost frame of each stack but the empty one.
    stacks: Vec<(StackId, Site)>,
    ids: FxHashMap<(StackId, Site), StackId>,
    /// Kept until a stack is added.
    origins: OnceLock<Arc<Origins>>,
}

impl Sources {
    pub fn add_file(&mut self, file: Arc<SourceFile>) -> FileId {
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    pub fn file(&self, id: FileId) -> &Arc<SourceFile> {
        &self.files[id.0 as usize]
    }

    pub fn line(&self, site: Site) -> Line {
        Line { file: self.file(site.file).clone(), number: site.line }
    }

    /// Takes the frames innermost first.
    pub fn intern(&mut self, sites: &[Site]) -> StackId {
        sites.iter().rev().fold(StackId::default(), |caller, &site| self.push(caller, site))
    }

    /// The stack with one more frame inside it.
    #[inline]
    pub fn push(&mut self, caller: StackId, site: Site) -> StackId {
        *self.ids.entry((caller, site)).or_insert_with(|| {
            self.stacks.push((caller, site));
            self.origins.take();
            StackId(self.stacks.len() as u32)
        })
    }

    /// The stack's lines, innermost first.
    pub fn lines(&self, stack: StackId) -> Vec<Line> {
        self.frames(stack).map(|(_, site)| self.line(site)).collect()
    }

    /// Chooses each stack's source line.
    pub fn origins(&self) -> Arc<Origins> {
        self.origins.get_or_init(|| Arc::new(self.choose_origins())).clone()
    }

    fn choose_origins(&self) -> Origins {
        let mut blame = Blame::default();
        for &(caller, site) in &self.stacks {
            blame.lines_of_call.entry((caller, site.file, site.function)).or_default().add(site.line);
            if let Some((_, from)) = self.frames(caller).find(|&(_, from)| self.is_blamable(from)) {
                blame.callers_of_function.entry((site.file, site.function)).or_default().add(from);
                if from.file != site.file {
                    blame.callers_of_file.entry(site.file).or_default().add(from);
                }
            }
        }
        Origins((0..=self.stacks.len() as u32).map(|stack| self.origin(StackId(stack), &blame)).collect())
    }

    /// Starts at the innermost frame where the stack parts from another, and goes on inwards through code that only
    /// this stack reaches. So a helper or a module that many lines call is passed over, and so is the framework.
    /// A node of a layout file is always its own source.
    fn origin(&self, stack: StackId, blame: &Blame) -> Origin {
        if let Some((caller, site)) = self.frames(stack).next().filter(|(_, site)| self.file(site.file).is_layout()) {
            return Origin { source: Some(self.line(site)), callers: self.lines(caller) };
        }
        let frames: Vec<_> = self.frames(stack).filter(|&(_, site)| self.is_blamable(site)).collect();
        let parts = |&(caller, site): &(StackId, Site)| blame.lines_of_call[&(caller, site.file, site.function)].many;
        let Some(mut chosen) = frames.iter().position(parts).or(frames.len().checked_sub(1)) else {
            return Origin { source: None, callers: self.lines(stack) };
        };
        while chosen > 0 && !blame.is_shared(frames[chosen - 1].1, frames[chosen].1) {
            chosen -= 1;
        }
        let callers = self.frames(stack).filter(|frame| *frame != frames[chosen]).map(|(_, site)| self.line(site));
        Origin { source: Some(self.line(frames[chosen].1)), callers: callers.collect() }
    }

    fn is_blamable(&self, site: Site) -> bool {
        !self.file(site.file).is_framework()
    }

    fn frames(&self, stack: StackId) -> impl Iterator<Item = (StackId, Site)> {
        let frame = |stack: StackId| Some(self.stacks[stack.0.checked_sub(1)? as usize]);
        std::iter::successors(frame(stack), move |&(caller, _)| frame(caller))
    }
}

/// The origin of every stack, as of the moment it was made.
#[derive(Default)]
pub struct Origins(Vec<Origin>);

impl std::ops::Index<StackId> for Origins {
    type Output = Origin;

    fn index(&self, stack: StackId) -> &Origin {
        self.0.get(stack.0 as usize).unwrap_or(&self.0[0])
    }
}

#[derive(Default)]
struct Blame {
    lines_of_call: FxHashMap<(StackId, FileId, u32), Seen<u32>>,
    callers_of_function: FxHashMap<(FileId, u32), Seen<Site>>,
    callers_of_file: FxHashMap<FileId, Seen<Site>>,
}

impl Blame {
    fn is_shared(&self, callee: Site, caller: Site) -> bool {
        let many = |seen: Option<&Seen<Site>>| seen.is_some_and(|seen| seen.many);
        many(self.callers_of_function.get(&(callee.file, callee.function)))
            || (callee.file != caller.file && many(self.callers_of_file.get(&callee.file)))
    }
}

/// Tells whether more than one value has been added.
struct Seen<T> {
    first: Option<T>,
    many: bool,
}

impl<T> Default for Seen<T> {
    fn default() -> Self {
        Self { first: None, many: false }
    }
}

impl<T: Copy + PartialEq> Seen<T> {
    fn add(&mut self, value: T) {
        self.many |= *self.first.get_or_insert(value) != value;
    }
}
