//! Recognises a ClippingNode whose stencil is a plain rectangle.

use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Command, Op, Program, StateChange};
use batchlab_nodes::clipping::Clip;

use super::swap::{DrawnNode, rounded};

/// The rectangle in the clip's own space, and the commands that it cuts.
pub fn window<'a>(drawn: &DrawnNode<'a>) -> Option<(Rect, &'a [Command])> {
    drawn.node.part::<Clip>().filter(|clip| !clip.inverted)?;
    let place = |change| {
        drawn.commands.iter().position(|command| command.owner == drawn.id.owner() && command.op == Op::State(change))
    };
    let (write, test, pop) =
        (place(StateChange::WriteStencil)?, place(StateChange::TestStencil)?, place(StateChange::PopStencil)?);
    let [shape] = &drawn.commands[write + 1..test] else { return None };
    let shape = shape.draw().filter(|draw| !matches!(draw.material.program, Program::AlphaTest | Program::Stroke))?;
    if drawn.commands[..pop].iter().any(|command| command.global_z != drawn.node.global_z()) {
        return None;
    }
    let to_clip = drawn.to_pixels(drawn.id).inverse();
    let corners: Vec<Vec2> =
        drawn.list.vertices_of(shape.geometry).map(|vertex| to_clip.transform_point2(vertex.position)).collect();
    let area = rounded(Rect::around(corners.iter().copied()));
    // A DrawNode adds slivers along a polygon's edges, so it is enough that the triangles leave none of a grid bare.
    let is_covered = |share: Vec2| {
        let point = area.origin + area.size * share;
        corners.as_chunks::<3>().0.iter().any(|&[a, b, c]| {
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(point - from));
            (b - a).perp_dot(c - a) != 0.0
                && (sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0))
        })
    };
    let grid = [0.002, 0.27, 0.51, 0.74, 0.998]
        .into_iter()
        .flat_map(|x| [0.003, 0.24, 0.48, 0.77, 0.997].map(|y| Vec2::new(x, y)));
    (area.size.is_finite() && grid.into_iter().all(is_covered)).then(|| (area, &drawn.commands[test + 1..pop]))
}
