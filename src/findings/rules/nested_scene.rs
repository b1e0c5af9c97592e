use batchlab_snapshot::{Role, Snapshot};

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "nested-scene",
    explanation: "Each Scene brings a camera, and each camera draws the whole running scene.",
    fix: "Make it a Node or a Layer.",
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    let cameras = tree.nodes().filter(|node| node.role == Role::Camera && node.is_running && node.visible);
    for scene in cameras.filter_map(|camera| camera.parent).filter(|&scene| tree[scene].parent.is_some()) {
        report(Subject::Node(scene), format_args!("is a Scene inside a Scene, so everything is drawn once more"));
    }
}
