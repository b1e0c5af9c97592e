use std::cell::OnceCell;

use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Blend, DisplayList, Geometry, Program, Stencil};
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::covers::{Cover, Covers};
use crate::draws::{Drawn, Draws};
use crate::rule::{Report, Rule, Subject};

/// Each has a cell for whether its texels are opaque. That is computed only if it covers something.
type Rectangles<'a> = Covers<(&'a Drawn<'a>, OnceCell<bool>)>;

pub static RULE: Rule = Rule {
    name: "unseen-draw",
    explanation: message!("unseen-draw.explanation"),
    fix: message!("unseen-draw.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let (tree, list) = (&snapshot.tree, &snapshot.frame.list);
    let covers = solid_rectangles(draws, list);
    // A draw call counts only if none of its members can be seen.
    let mut unseen = vec![Some(""); list.commands.len()];
    for drawn in &draws.all {
        let reason = &mut unseen[drawn.batch.members.start as usize];
        *reason = reason.and_then(|_| why_unseen(drawn, draws, &covers, list));
    }
    for drawn in &draws.all {
        // Hiding a parent would hide its children, and a script cannot hide a widget's part.
        let can_hide = || tree.children(drawn.node).is_empty() && !tree[drawn.node].is_inner();
        if let Some(reason) = unseen[drawn.batch.members.start as usize].filter(|_| can_hide()) {
            report(Subject::Node(drawn.node), &|subject| tr!("unseen-draw", subject, reason));
        }
    }
}

fn why_unseen(drawn: &Drawn, draws: &Draws, covers: &Rectangles, list: &DisplayList) -> Option<&'static str> {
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
        Some(tr!("unseen-draw.transparent"))
    } else if bounds.size.min_element() == 0.0 {
        Some(tr!("unseen-draw.no-size"))
    } else if clips.any(|clip| bounds.intersection(clip).size.min_element() == 0.0) {
        Some(tr!("unseen-draw.clipped"))
    } else {
        let on_screen = Some(bounds.intersection(list.area())).filter(|area| area.size.min_element() > 0.0)?;
        let mut covers = covers.over(on_screen, drawn.place);
        covers
            .any(|(cover, known)| *known.get_or_init(|| has_opaque_texels(cover, list)))
            .then_some(tr!("unseen-draw.covered"))
    }
}

/// The upright rectangles that are drawn at full opacity.
fn solid_rectangles<'a>(draws: &'a Draws, list: &DisplayList) -> Rectangles<'a> {
    let mut covers = Covers::new();
    for drawn in &draws.all {
        let (geometry, material, state) = (drawn.draw.geometry, drawn.draw.material, drawn.batch.state);
        let Geometry::Quads(quads) = geometry else { continue };
        let [quad] = &list.quads[quads.range()] else { continue };
        let is_upright = quad.across * quad.up == Vec2::ZERO;
        let is_solid = quad.color[3] == 255
            && material.program == Program::Textured
            && [Blend::PREMULTIPLIED, Blend::STRAIGHT, Blend::OPAQUE].contains(&material.blend);
        let area = Rect::around([quad.origin, quad.origin + quad.across + quad.up]);
        let area = area.intersection(state.scissor.unwrap_or(list.area()));
        if is_upright
            && is_solid
            && state.stencil == Stencil::Off
            && state.target.is_none()
            && covers.has_room_for(area)
        {
            covers.add(Cover { area, place: drawn.place, what: (drawn, OnceCell::new()) });
        }
    }
    covers
}

fn has_opaque_texels(drawn: &Drawn, list: &DisplayList) -> bool {
    let Some(texture) = list.textures.get(&drawn.draw.material.texture) else { return true };
    let image = &texture.state().image;
    let used = Rect::around(list.vertices_of(drawn.draw.geometry).map(|vertex| vertex.uv)).scaled(image.size.as_vec2());
    let [low, high] = [used.origin, used.max()].map(|corner| corner.round().as_uvec2().min(image.size).as_usizevec2());
    let rows = image.pixels.chunks(image.size.x.max(1) as usize).take(high.y).skip(low.y);
    low.cmplt(high).all() && rows.flat_map(|row| &row[low.x..high.x]).all(|texel| texel[3] == 255)
}
