use batchlab_batch::Stencil;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::{Draws, is_inside};
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "escapes-clip",
    explanation: message!("escapes-clip.explanation"),
    fix: message!("escapes-clip.fix"),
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
            report(Subject::Node(drawn.node), &|subject| tr!("escapes-clip", subject, z, clip));
        }
    }
}
