use batchlab_batch::{Blend, DisplayList, Geometry, Program, Stencil};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

use crate::draws::{Drawn, Draws};
use crate::rule::{Report, Rule};

pub static RULE: Rule = Rule {
    name: "unseen-draw",
    explanation: "The engine draws a node that is transparent, scaled to nothing or clipped away.",
    fix: "Call setVisible(false) while it cannot be seen.",
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    // A draw call counts only if none of its members can be seen.
    let mut unseen = FxHashMap::default();
    for drawn in &draws.all {
        let reason = unseen.entry(drawn.batch.members.start).or_insert(Some(""));
        *reason = reason.and_then(|_| why_unseen(drawn, draws, &snapshot.frame.list));
    }
    for drawn in &draws.all {
        // Hiding a parent would hide its children, and a script cannot hide a widget's part.
        let can_hide = snapshot.tree.children(drawn.node).is_empty() && !snapshot.tree[drawn.node].is_inner();
        if let Some(reason) = unseen[&drawn.batch.members.start].filter(|_| can_hide) {
            report(drawn.node, format_args!("{reason}, and still costs a draw call"));
        }
    }
}

fn why_unseen(drawn: &Drawn, draws: &Draws, list: &DisplayList) -> Option<&'static str> {
    let (geometry, material, state) = (drawn.draw.geometry, drawn.draw.material, drawn.batch.state);
    // A script's shader may put any colour anywhere.
    let is_thin = matches!(geometry, Geometry::Lines(_) | Geometry::Points(_));
    if drawn.is_stencil || is_thin || state.target.is_some() || matches!(material.program, Program::Custom(_)) {
        return None;
    }
    let is_clear = |color: [u8; 4]| match material.blend {
        Blend::PREMULTIPLIED => color == [0; 4],
        blend => color[3] == 0 && [Blend::STRAIGHT, Blend::ADDITIVE].contains(&blend),
    };
    let bounds = list.bounds_of(geometry);
    let stencil = drawn.clip.filter(|_| state.stencil != Stencil::Off).and_then(|clip| draws.clips[clip].bounds);
    let mut clips = stencil.into_iter().chain(state.scissor.filter(|&area| Some(area) != list.viewport));
    if list.vertices_of(geometry).all(|vertex| is_clear(vertex.color)) {
        Some("has opacity 0")
    } else if bounds.size.min_element() == 0.0 {
        Some("has no size on the screen")
    } else {
        clips.any(|clip| bounds.intersection(clip).size.min_element() == 0.0).then_some("is clipped away")
    }
}
