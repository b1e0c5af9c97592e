use batchlab_batch::{Batch, Program, Reason, Shading};
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "state-per-node",
    explanation: message!("state-per-node.explanation"),
    fix: message!("state-per-node.fix"),
    check,
};

fn check(snapshot: &Snapshot, _: &Draws, report: &mut Report) {
    let frame = &snapshot.frame;
    let shading = |batch: &Batch| match batch.material.program {
        Program::Custom(id) => frame.list.shadings.states.get(&id),
        _ => None,
    };
    for pair in frame.batches.windows(2).filter(|pair| pair[1].reason == Reason::Program) {
        if shading(&pair[0]).zip(shading(&pair[1])).is_some_and(|(one, other)| are_equal(one, other)) {
            let node = snapshot.tree.id_of(pair[1].culprit);
            report(Subject::Node(node), &|subject| tr!("state-per-node", subject));
        }
    }
}

fn are_equal(one: &Shading, other: &Shading) -> bool {
    one.shader == other.shader && one.uniforms == other.uniforms
}
