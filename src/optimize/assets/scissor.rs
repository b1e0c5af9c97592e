//! Replaces a rectangular stencil with a scissor.

use batchlab_base::geometry::{Rect, Vec2};
use batchlab_batch::{Op, StateChange};
use batchlab_nodes::clipping::Scissor;
use batchlab_report::count;

use super::swap::{DrawnNode, Remedy, Swap, is_upright};
use super::window::window;

/// The engine rounds a scissor down to whole pixels, so this keeps a whole number from becoming the one below.
const NUDGE: f32 = 1.0 / 64.0;

pub static SCISSOR: Remedy = Remedy {
    change: |clips| format!("replace {} with a ClippingRectangleNode", count(clips, "rectangular stencil")),
    explanation: "A scissor ends the batch as a stencil does, but draws nothing itself. It cannot turn, or nest.",
    is_text: false,
    replaces: true,
    find,
};

fn find(drawn: &DrawnNode) -> Option<Vec<Swap>> {
    let ((area, content), tree, to_pixels) = (window(drawn)?, &drawn.world.tree, drawn.to_pixels(drawn.id));
    let holds_a_clip = content.iter().any(|command| {
        matches!(command.op, Op::OpenGroup | Op::State(StateChange::Scissor(_) | StateChange::PushScissor { .. }))
    });
    let is_in_a_scissor =
        tree.lineage(drawn.id).any(|above| tree[above].part::<Scissor>().is_some() || tree[above].is_inner());
    let scale = Vec2::new(to_pixels.matrix2.x_axis.x, to_pixels.matrix2.y_axis.y);
    if holds_a_clip || is_in_a_scissor || !is_upright(&to_pixels) || scale.min_element() < 0.0 {
        return None;
    }
    let exact = area.transformed(&to_pixels);
    let pixels = Rect::around([exact.origin.round(), exact.max().round()]);
    let Rect { origin, size } =
        Rect { origin: pixels.origin + NUDGE, size: pixels.size + NUDGE }.transformed(&to_pixels.inverse());
    let fields = format!(", area = {{ {:.3}, {:.3}, {:.3}, {:.3} }}", origin.x, origin.y, size.x, size.y);
    Some(vec![Swap { node: drawn.id, edit: "scissor", fields, art: None }])
}
