use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashSet;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "global-z-ignored",
    explanation: message!("global-z-ignored.explanation"),
    fix: message!("global-z-ignored.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    let mut raised = tree.nodes().filter(|node| node.global_z != 0.0 && node.sprite.is_none()).peekable();
    if raised.peek().is_none() {
        return;
    }
    let mut above_a_draw = FxHashSet::default();
    for drawn in &draws.all {
        tree.lineage(drawn.node).skip(1).take_while(|&node| above_a_draw.insert(node)).for_each(drop);
    }
    // Global Z does have an effect on a node with listeners, or with commands that draw nothing.
    let owners = snapshot.frame.list.commands.iter().map(|command| tree.id_of(command.owner));
    let heeded: FxHashSet<_> = owners.chain(snapshot.listeners.iter().filter_map(|listener| listener.node)).collect();
    for node in raised.filter(|node| above_a_draw.contains(&node.id) && !heeded.contains(&node.id)) {
        if tree.all_children(node.id).iter().all(|&child| tree[child].global_z == 0.0) {
            report(Subject::Node(node.id), &|subject| tr!("global-z-ignored", subject, z = node.global_z));
        }
    }
}
