use batchlab_lang::{message, tr};
use batchlab_snapshot::{DEFAULT_MASK, Node, Snapshot};

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "camera-mask",
    explanation: message!("camera-mask.explanation"),
    fix: message!("camera-mask.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    // If the default camera also draws the parent, the child shows where it should.
    let has_left = |node: &Node| node.camera_mask & DEFAULT_MASK == 0;
    if !tree.nodes().any(has_left) {
        return;
    }
    for drawn in &draws.all {
        let missed = tree.lineage(drawn.node).take_while(|&id| tree[id].camera_mask == DEFAULT_MASK).last();
        let Some((child, parent)) = missed.and_then(|child| Some((child, &tree[tree[child].parent?]))) else {
            continue;
        };
        if has_left(parent) {
            let (mask, parent) = (parent.camera_mask, parent.quoted());
            report(Subject::Node(child), &|subject| tr!("camera-mask", subject, parent, mask));
        }
    }
}
