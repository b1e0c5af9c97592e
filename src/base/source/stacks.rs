//! Call stacks, and the line of each that a user would edit.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::helper::Function;
use super::{Line, SourceFile};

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

/// A call that can make a node break a batch. The node keeps the stack of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setter {
    Blend,
    Program,
    GlobalZ,
}

/// Where a node was made, or a setter called.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The line that a user would edit.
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
        let mut uses = FxHashMap::<_, Uses>::default();
        for &(caller, site) in &self.stacks {
            let uses = uses.entry((site.file, site.function)).or_default();
            uses.lines.add(site.line);
            self.own_frames(caller).take(1).for_each(|(_, from)| uses.callers.add(from));
        }
        let mut blame = Blame { sources: self, uses, helpers: FxHashMap::default() };
        Origins((0..=self.stacks.len() as u32).map(|stack| blame.origin(StackId(stack))).collect())
    }

    fn own_frames(&self, stack: StackId) -> impl Iterator<Item = (StackId, Site)> {
        self.frames(stack).filter(|(_, site)| self.file(site.file).is_layout() || !self.file(site.file).is_framework())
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

/// Picks the innermost line of the game's own that is not in a helper.
struct Blame<'a> {
    sources: &'a Sources,
    /// By file and first line.
    uses: FxHashMap<(FileId, u32), Uses>,
    helpers: FxHashMap<(Site, bool), bool>,
}

impl Blame<'_> {
    /// A node of a layout file is its own source. If the stack has no line of the game's, the outermost line is taken.
    fn origin(&mut self, stack: StackId) -> Origin {
        let (sources, own) = (self.sources, Vec::from_iter(self.sources.own_frames(stack)));
        let mut chosen = own.first().copied().or_else(|| sources.frames(stack).last());
        for &[(_, site), caller] in own.array_windows() {
            let (has_callers, is_local) =
                (self.uses[&(site.file, site.function)].callers.many, site.file == caller.1.file);
            if !self.is_in_helper(site, has_callers && is_local) {
                break;
            }
            // A function that only one line of its own file calls counts as part of that line's function.
            if has_callers || !is_local {
                chosen = Some(caller);
            }
        }
        let callers = sources.frames(stack).filter(|&frame| Some(frame) != chosen).map(|(_, site)| sources.line(site));
        Origin { source: chosen.map(|(_, site)| sources.line(site)), callers: callers.collect() }
    }

    fn is_in_helper(&mut self, site: Site, is_shorthand: bool) -> bool {
        *self.helpers.entry((site, is_shorthand)).or_insert_with(|| {
            let is_only = !self.uses[&(site.file, site.function)].lines.many;
            let function = Function::at(self.sources.file(site.file), site.function);
            function.is_some_and(|function| function.is_helper(site.line, is_only, is_shorthand))
        })
    }
}

/// Where a function appears in stacks.
#[derive(Default)]
struct Uses {
    lines: Seen<u32>,
    callers: Seen<Site>,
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
