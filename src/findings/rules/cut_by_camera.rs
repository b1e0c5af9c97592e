use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "cut-by-camera",
    explanation: message!("cut-by-camera.explanation"),
    fix: message!("cut-by-camera.fix"),
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    // A transition that rotates a scene cuts it off in the engine too. The game cannot change that.
    let is_in_running_scene = |&id: &_| tree.lineage(id).last() == tree.running_scene;
    for id in snapshot.frame.list.cut_by_depth.iter().map(|&owner| tree.id_of(owner)).filter(is_in_running_scene) {
        report(Subject::Node(id), &|subject| tr!("cut-by-camera", subject));
    }
}
