use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "misses-render-texture",
    explanation: "Global Z sorts a node before a RenderTexture begins or after it ends.",
    fix: "Set the global Z to zero while the node is visited.",
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    for drawn in draws.all.iter().filter(|drawn| drawn.batch.state.target.is_none()) {
        if let Some(target) = drawn.render_texture {
            let (z, target) = (snapshot.tree[drawn.node].global_z, snapshot.tree[target].quoted());
            report(
                Subject::Node(drawn.node),
                format_args!("has global Z {z}, so it is drawn on the screen and not into {target}"),
            );
        }
    }
}
