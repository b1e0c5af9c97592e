use batchlab_batch::Program;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "shared-uniform",
    explanation: message!("shared-uniform.explanation"),
    fix: message!("shared-uniform.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let (states, mut first) = (&snapshot.frame.list.shadings.states, FxHashMap::default());
    for drawn in &draws.all {
        let Program::Custom(id) = drawn.draw.material.program else { continue };
        let Some(uniform) = states.get(&id).and_then(|state| state.overwritten.as_ref()) else { continue };
        let other = *first.entry(id).or_insert(drawn.node);
        if other != drawn.node {
            let other = snapshot.tree[other].quoted();
            report(Subject::Node(drawn.node), &|subject| tr!("shared-uniform", subject, other, uniform));
        }
    }
}
