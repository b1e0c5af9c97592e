use batchlab_lang::{message, tr};
use batchlab_snapshot::{Role, Snapshot};

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "nested-scene",
    explanation: message!("nested-scene.explanation"),
    fix: message!("nested-scene.fix"),
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    let cameras = tree.nodes().filter(|node| node.role == Role::Camera && node.is_running && node.visible);
    for scene in cameras.filter_map(|camera| camera.parent).filter(|&scene| tree[scene].parent.is_some()) {
        report(Subject::Node(scene), &|subject| tr!("nested-scene", subject));
    }
}
