use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::draws::{Draws, is_inside};
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "hidden-by-global-z",
    explanation: message!("hidden-by-global-z.explanation"),
    fix: message!("hidden-by-global-z.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let (tree, list) = (&snapshot.tree, &snapshot.frame.list);
    // The nodes visited so far that have a raised global Z. Their descendants that are visited later were meant to be
    // on top.
    let mut raised = FxHashMap::default();
    for drawn in draws.all.iter().filter(|drawn| !drawn.is_stencil) {
        let z = tree[drawn.node].global_z;
        if z > 0.0 {
            // A widget draws through its parts.
            let whole = tree.whole(drawn.node);
            raised.entry(whole).or_insert(drawn);
        } else if z == 0.0 && !raised.is_empty() {
            let cover = tree.lineage(drawn.node).skip(1).find_map(|node| Some((node, *raised.get(&node)?)));
            if let Some((ancestor, cover)) = cover
                && cover.place > drawn.place
                && is_inside(list.bounds_of(drawn.draw.geometry), list.bounds_of(cover.draw.geometry))
            {
                let (ancestor, z) = (tree[ancestor].quoted(), tree[cover.node].global_z);
                report(Subject::Node(drawn.node), &|subject| tr!("hidden-by-global-z", subject, ancestor, z));
            }
        }
    }
}
