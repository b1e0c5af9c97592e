use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::Draws;
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "misses-render-texture",
    explanation: message!("misses-render-texture.explanation"),
    fix: message!("misses-render-texture.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    for drawn in draws.all.iter().filter(|drawn| drawn.batch.state.target.is_none()) {
        if let Some(target) = drawn.render_texture {
            let (z, target) = (snapshot.tree[drawn.node].global_z, snapshot.tree[target].quoted());
            report(Subject::Node(drawn.node), &|subject| tr!("misses-render-texture", subject, z, target));
        }
    }
}
