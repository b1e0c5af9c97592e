use batchlab_batch::DrawKind;
use batchlab_lang::{message, tr};
use batchlab_snapshot::Snapshot;

use crate::draws::{Drawn, Draws};
use crate::rule::{Report, Rule, Subject};

pub static RULE: Rule = Rule {
    name: "depth-ignored",
    explanation: message!("depth-ignored.explanation"),
    fix: message!("depth-ignored.fix"),
    check,
};

fn check(snapshot: &Snapshot, draws: &Draws, report: &mut Report) {
    let tree = &snapshot.tree;
    let is_layer = |drawn: &&Drawn| drawn.draw.kind == DrawKind::TileLayer;
    let rows = draws.all.iter().filter(is_layer).filter_map(|layer| Some((layer, nearest_row(snapshot, layer)?)));
    let front = rows.max_by_key(|(layer, _)| layer.place).filter(|_| !snapshot.frame.list.depth_test);
    let Some((front, row_z)) = front else { return };
    let z = |drawn: &Drawn| tree.lineage(drawn.node).map(|id| tree[id].position_z).sum::<f32>();
    let is_later = |drawn: &&Drawn| drawn.place > front.place && drawn.batch.state.pass == front.batch.state.pass;
    let (layer, front_z) = (tree[front.node].quoted(), z(front) + row_z);
    for drawn in draws.all.iter().filter(is_later).filter(|drawn| !is_layer(drawn) && !drawn.is_stencil) {
        // Z is zero by default, so only a negative one shows that the author meant the node to have depth.
        if z(drawn) < front_z.min(0.0) {
            report(Subject::Node(drawn.node), &|subject| tr!("depth-ignored", subject, layer));
        }
    }
}

/// The Z of the nearest tiles in one of a layer's draws, if cc_vertexz gives them one.
fn nearest_row(snapshot: &Snapshot, layer: &Drawn) -> Option<f32> {
    let frame = &snapshot.frame;
    // A fast layer draws each row with its Z as the global Z. An ordinary layer is one draw, whose front row is at -1.
    let global_z = frame.list.commands[frame.order[layer.place] as usize].global_z;
    if global_z != snapshot.tree[layer.node].global_z {
        return Some(global_z);
    }
    let mut depths = frame.list.is_projected(layer.draw.geometry).then(|| frame.list.depths_of(layer.draw.geometry))?;
    let first = depths.next()?;
    depths.any(|depth| depth != first).then_some(-1.0)
}
