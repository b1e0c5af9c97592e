//! The nodes that a test names, and where they are drawn.

use batchlab_base::error::{Error, Result};
use batchlab_scene::{NodeId, World};
use rustc_hash::FxHashSet;

use crate::analysis::Analysis;

/// The nodes that an expectation is about.
pub enum Subject {
    /// Every node with this name.
    Named(String),
    Node(NodeId),
}

/// Where a command comes in a frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub batch: usize,
    pub member: usize,
}

impl Subject {
    pub fn name(&self, world: &World) -> String {
        match *self {
            Self::Named(ref name) => format!("\"{name}\""),
            Self::Node(node) if world.tree[node].name().is_empty() => world.tree[node].class.short_name().into(),
            Self::Node(node) => format!("\"{}\"", world.tree[node].name()),
        }
    }

    /// At least one.
    pub fn nodes(&self, world: &World) -> Result<Vec<NodeId>> {
        let (tree, mut all) = (&world.tree, Vec::from_iter(world.director.roots()));
        let name = match self {
            Self::Node(node) => return Ok(vec![*node]),
            Self::Named(name) => name,
        };
        let (mut next, mut seen) = (0, FxHashSet::default());
        while let Some(&node) = all.get(next) {
            let below = tree.all_children(node).chain(tree[node].held().iter().copied());
            all.extend(below.filter(|&node| seen.insert(node)));
            next += 1;
        }
        let named: Vec<_> = all.iter().copied().filter(|&node| tree[node].name() == name).collect();
        if !named.is_empty() {
            return Ok(named);
        }
        let near = all.iter().map(|&node| tree[node].name()).find(|other| strsim::jaro_winkler(other, name) > 0.85);
        let hint = near.map_or("setName gives a node its name".into(), |near| format!("did you mean \"{near}\"?"));
        Err(Error::new(format!("no node in the scene is called \"{name}\"")).with_note(hint))
    }

    /// The positions of its first and last commands. Fails if one of its nodes is not drawn. A widget's parts count as
    /// the widget.
    pub fn span(&self, analysis: &Analysis) -> Result<[Spot; 2]> {
        let (tree, frame) = (&analysis.world.tree, analysis.frame);
        let all = self.nodes(analysis.world)?;
        let nodes = FxHashSet::from_iter(all.iter().copied());
        let (mut undrawn, mut spots) = (nodes.clone(), Vec::new());
        for (batch, drawn) in frame.batches.iter().enumerate() {
            for (member, command) in frame.members(drawn).enumerate() {
                let whole = |&part: &NodeId| tree.parent(part).filter(|_| tree[part].is_inner());
                for node in std::iter::successors(Some(analysis.id(command.owner)), whole) {
                    if nodes.contains(&node) {
                        undrawn.remove(&node);
                        spots.push(Spot { batch, member });
                    }
                }
            }
        }
        if let Some(&node) = all.iter().find(|node| undrawn.contains(node)) {
            let node = describe(analysis.world, node);
            let share = format!("{} of the {} nodes with this name are not drawn", undrawn.len(), all.len());
            let error = Error::new(format!("{} is in no draw call", self.name(analysis.world)))
                .with_note(format!("{node} is hidden, off screen, out of the scene, or draws nothing itself"));
            return Err(if all.len() > 1 { error.with_note(share) } else { error });
        }
        Ok([spots[0], spots[spots.len() - 1]])
    }
}

/// A node's name, with the line that made it.
pub fn describe(world: &World, node: NodeId) -> String {
    let name = Subject::Node(node).name(world);
    world.sources.lines(world.stack_of(node)).first().map_or(name.clone(), |line| format!("{name} ({line})"))
}
