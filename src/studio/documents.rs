//! Editors' files, each decoded once. A node that is made from one has its place in the file as its source.

use std::path::PathBuf;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};
use batchlab_base::source::{FileId, Site, SourceFile, StackId};
use batchlab_editor_files::Decode;
use batchlab_scene::{NodeId, Singleton, World};
use rustc_hash::FxHashMap;

/// How many nodes one call may read, nested files included, and how deep they may lie.
const MAX_NODES: usize = 100_000;
const MAX_DEPTH: usize = 200;

struct Documents<T>(FxHashMap<PathBuf, (FileId, Rc<T>)>);

impl<T> Default for Documents<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: 'static> Singleton for Documents<T> {}

/// `None` if the file is missing.
pub fn document<T: Decode + 'static>(world: &mut World, name: &str) -> Result<Option<(FileId, Rc<T>)>> {
    let Some(path) = world.find_file(name)? else { return Ok(None) };
    if !world.singletons.get::<Documents<T>>().0.contains_key(&path) {
        let (document, entries) = world.files.load(&path, T::decode)?;
        let file = world.sources.add_file(SourceFile::layout(world.files.short_name(&path), path.clone(), entries));
        world.singletons.get::<Documents<T>>().0.insert(path.clone(), (file, Rc::new(document)));
    }
    Ok(world.singletons.get::<Documents<T>>().0.get(&path).cloned())
}

/// The stack of a file's node, given that of the call which loads the file.
pub fn stack_at(world: &mut World, caller: StackId, file: FileId, number: u32) -> StackId {
    world.sources.push(caller, Site { file, function: 0, line: number })
}

/// Makes a node. The node and its parts get this stack as their source, unless a nested file gave them one. An error
/// gets it too.
pub fn made_at(world: &mut World, stack: StackId, make: impl FnOnce(&mut World) -> Result<NodeId>) -> Result<NodeId> {
    let before = world.newborn().len();
    let id = make(world).map_err(|error| error.at(|| world.sources.lines(stack)))?;
    let parts = world.newborn()[before..].to_vec();
    for part in parts {
        if part == id || world.tree[part].stack == StackId::default() {
            world.tree.set_stack(part, stack);
        }
    }
    Ok(id)
}

/// Enforces the limits on a load that follows nested files.
#[derive(Default)]
pub struct Nesting {
    /// The files being read, outermost first.
    open: Vec<FileId>,
    nodes: usize,
    depth: usize,
}

impl Nesting {
    pub fn open_file(&mut self, file: FileId, name: &str) -> Result {
        if self.open.contains(&file) {
            return Err(Error::engine_asserts(format!("{name} is nested in itself")));
        }
        self.open.push(file);
        Ok(())
    }

    pub fn close_file(&mut self) {
        self.open.pop();
    }

    pub fn open_node(&mut self) -> Result {
        (self.nodes, self.depth) = (self.nodes + 1, self.depth + 1);
        if self.nodes > MAX_NODES || self.depth > MAX_DEPTH {
            return Err(Error::new(format!("a layout may have at most {MAX_NODES} nodes, {MAX_DEPTH} levels deep")));
        }
        Ok(())
    }

    pub fn close_node(&mut self) {
        self.depth -= 1;
    }
}
