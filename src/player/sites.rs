//! Recognises a node in another play, by the code that made it.

use std::hash::{DefaultHasher, Hash, Hasher};

use batchlab_base::source::StackId;
use batchlab_scene::{NodeId, SCENE, World};
use rustc_hash::FxHashMap;

/// How many lines of a stack identify a site. One is too few, since a helper is often called by a helper.
const DEPTH: usize = 3;
/// The same, for a node that was made in a later callback than its parent. Its outer lines depend on what the player
/// did.
const LATER_DEPTH: usize = 2;

/// Stands for all the nodes of one class that one place in the code makes.
pub type Site = u64;

/// The sites of one run's nodes.
#[derive(Default)]
pub struct Sites(FxHashMap<(StackId, StackId, &'static str), Site>);

impl Sites {
    /// Lines that the node's stack shares with its parent's are ignored. They depend only on how the player got there.
    pub fn of(&mut self, world: &World, node: NodeId) -> Site {
        if is_named_scene(world, node) {
            return digest(world.tree[node].name());
        }
        let stack = world.stack_of(node);
        let outer = world.tree.lineage(node).map(|node| world.tree[node].stack);
        let outer =
            outer.filter(|&outer| outer != StackId::default()).find(|&outer| outer != stack).unwrap_or_default();
        let class = world.tree[node].class.name;
        *self.0.entry((stack, outer, class)).or_insert_with(|| {
            let [own, outer] = [stack, outer].map(|stack| world.sources.lines(stack));
            let shared = own.iter().rev().zip(outer.iter().rev()).take_while(|(own, outer)| own == outer).count();
            let depth = match shared {
                _ if own.first().is_some_and(|line| line.file.is_layout()) => 1,
                0 => LATER_DEPTH,
                _ => DEPTH,
            };
            let private = own[..own.len() - shared].iter().filter(|line| !line.file.is_framework());
            digest((class, private.take(depth).collect::<Vec<_>>()))
        })
    }
}

/// Such a scene is identified by its name, since one helper may make all the scenes.
pub fn is_named_scene(world: &World, node: NodeId) -> bool {
    world.tree[node].class.is(&SCENE) && !world.tree[node].name().is_empty()
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
