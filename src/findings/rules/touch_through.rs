use batchlab_base::geometry::Rect;
use batchlab_lang::{message, tr};
use batchlab_snapshot::{NodeId, Pointer, Snapshot};
use rustc_hash::FxHashMap;

use crate::covers::{Cover, Covers};
use crate::draws::{Drawn, Draws};
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "touch-through",
    explanation: message!("touch-through.explanation"),
    fix: message!("touch-through.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let active = snapshot.listeners.iter().filter(|listener| listener.hears == Pointer::Touch && listener.is_active);
    let listeners: Vec<_> = active.filter_map(|listener| Some((listener.node?, listener.swallows))).collect();
    if listeners.len() < 2 {
        return;
    }
    let mut shown: Vec<_> = draws.all.iter().filter(|it| !it.is_stencil && it.batch.state.target.is_none()).collect();
    shown.sort_by_key(|drawn| drawn.place);
    let (first, last) = (first_under(snapshot, shown.iter()), first_under(snapshot, shown.iter().rev()));
    let mut hear_later = Covers::<(NodeId, bool)>::new();
    for &(node, swallows) in listeners.iter().rev() {
        let Some((first, last)) = first.get(&node).zip(last.get(&node)) else { continue };
        let picture = snapshot.frame.list.bounds_of(first.draw.geometry);
        let has_size = snapshot.tree[node].size.min_element() > 0.0;
        let area = if has_size { Rect::around(snapshot.corners(node)) } else { picture };
        // If neither swallows, both get the touch.
        let matters = |&&(_, other_swallows): &&(NodeId, bool)| swallows || other_swallows;
        if let Some(&(cover, _)) = hear_later.over(Rect::around([area.center()]), last.place).find(matters) {
            let cover = snapshot.tree[cover].quoted();
            report(Subject::Node(node), &|subject| tr!("touch-through", subject, cover));
        }
        hear_later.add(Cover { area: picture.intersection(area), place: first.place, what: (node, swallows) });
    }
}

/// Maps each node to the first of these draws that belongs to it or to a descendant.
fn first_under<'a>(
    snapshot: &Snapshot,
    draws: impl Iterator<Item = &'a &'a Drawn<'a>>,
) -> FxHashMap<NodeId, &'a Drawn<'a>> {
    let mut first = FxHashMap::default();
    for &drawn in draws {
        for node in snapshot.tree.lineage(drawn.node) {
            if !std::ptr::eq(*first.entry(node).or_insert(drawn), drawn) {
                break;
            }
        }
    }
    first
}
