use batchlab_batch::Stencil;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "stencil-left-behind",
    explanation: message!("stencil-left-behind.explanation"),
    fix: message!("stencil-left-behind.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    for drawn in draws.all.iter().filter(|drawn| drawn.is_stencil) {
        let Some(clip) = drawn.clip.map(|clip| draws.clips[clip].node) else { continue };
        if !matches!(drawn.batch.state.stencil, Stencil::Write { .. }) {
            let [own, stencils] = [clip, drawn.node].map(|node| snapshot.tree[node].global_z);
            report(Subject::Node(clip), &|subject| tr!("stencil-left-behind", subject, own, stencils));
        }
    }
}
