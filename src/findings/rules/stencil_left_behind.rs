use batchlab_batch::Stencil;
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "stencil-left-behind",
    explanation: "A stencil with another global Z than its clip is drawn as a picture, and gives the clip no shape.",
    fix: "Give the clip, its stencil and its children the same global Z.",
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    for drawn in draws.all.iter().filter(|drawn| drawn.is_stencil) {
        let Some(clip) = drawn.clip.map(|clip| draws.clips[clip].node) else { continue };
        if !matches!(drawn.batch.state.stencil, Stencil::Write { .. }) {
            let [own, stencils] = [clip, drawn.node].map(|node| snapshot.tree[node].global_z);
            report(
                Subject::Node(clip),
                format_args!("has global Z {own} and its stencil {stencils}, so it clips wrongly"),
            );
        }
    }
}
