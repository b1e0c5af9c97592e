use batchlab_batch::Program;
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "shared-uniform",
    explanation: "Uniforms belong to the GLProgramState, so all of its nodes are drawn with the value that was set last.",
    fix: "Make a state for each value with cc.GLProgramState:create, or pass the value as the node's colour.",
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
            report(
                Subject::Node(drawn.node),
                format_args!("shares its shader state with {other}, so both get one {uniform}"),
            );
        }
    }
}
