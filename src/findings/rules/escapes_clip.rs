use batchlab_batch::Stencil;
use batchlab_snapshot::Snapshot;

use crate::draws::{Draws, is_inside};
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "escapes-clip",
    explanation: "A clip cuts only what is drawn at its own global Z.",
    fix: "Give the node and its clip the same global Z, or order the node by local Z.",
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let list = &snapshot.frame.list;
    for drawn in draws.all.iter().filter(|drawn| !drawn.is_stencil) {
        let Some(clip) = drawn.clip.map(|clip| &draws.clips[clip]) else { continue };
        let (state, z) = (drawn.batch.state, snapshot.tree[drawn.node].global_z);
        if z == snapshot.tree[clip.node].global_z || (clip.by_stencil && state.stencil != Stencil::Off) {
            continue;
        }
        // A scissor that is still on may do the clip's work.
        let shown = list.bounds_of(drawn.draw.geometry).intersection(state.scissor.unwrap_or(list.area()));
        if shown.size.min_element() > 0.0 && !clip.bounds.is_some_and(|bounds| is_inside(shown, bounds)) {
            let clip = snapshot.tree[clip.node].quoted();
            report(Subject::Node(drawn.node), format_args!("has global Z {z}, so {clip} does not clip it"));
        }
    }
}
