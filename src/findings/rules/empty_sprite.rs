use batchlab_base::geometry::Vec2;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "empty-sprite",
    explanation: message!("empty-sprite.explanation"),
    fix: message!("empty-sprite.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    for node in draws.all.iter().map(|drawn| &tree[drawn.node]) {
        let is_empty = node.sprite.is_some() && node.size == Vec2::ZERO && !node.is_inner();
        if is_empty && !tree.children(node.id).is_empty() {
            report(Subject::Node(node.id), &|subject| tr!("empty-sprite", subject));
        }
    }
}
