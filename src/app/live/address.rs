//! A way to find a node again after a reload, when its id and its line may both have changed.

use super::Run;
use crate::scene::NodeId;

/// From the scene down, each node's class, its name, and how many siblings with both are older.
pub(super) struct Address(Vec<(&'static str, String, usize)>);

impl Address {
    pub fn of(id: NodeId, run: &Run) -> Option<Self> {
        let tree = &run.session.world.tree;
        let lineage: Vec<NodeId> = tree.is_alive(id).then(|| tree.lineage(id).collect())?;
        if lineage.last().copied() != run.session.world.director.running_scene() {
            return None;
        }
        let step = |pair: &[NodeId]| {
            let (class, name) = (tree[pair[0]].class.name, tree[pair[0]].name());
            let elders = namesakes(run, pair[1], class, name).iter().position(|&other| other == pair[0])?;
            Some((class, name.to_owned(), elders))
        };
        lineage.windows(2).rev().map(step).collect::<Option<_>>().map(Self)
    }

    pub fn find(&self, run: &Run) -> Option<NodeId> {
        let scene = run.session.world.director.running_scene()?;
        self.0
            .iter()
            .try_fold(scene, |parent, (class, name, elders)| namesakes(run, parent, class, name).get(*elders).copied())
    }
}

/// Oldest first.
fn namesakes(run: &Run, parent: NodeId, class: &str, name: &str) -> Vec<NodeId> {
    let tree = &run.session.world.tree;
    let mut found: Vec<_> =
        tree.all_children(parent).filter(|&id| tree[id].class.name == class && tree[id].name() == name).collect();
    found.sort_by_key(|&id| run.what_if.birth(id));
    found
}
