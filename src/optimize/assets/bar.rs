//! Replaces a ProgressTimer's bar with a cropped sprite.

use batchlab_base::geometry::Rect;
use batchlab_nodes::progress_timer::{ProgressTimer, Style};
use batchlab_report::count;
use batchlab_scene::sprite::Sprite;

use super::swap::{DrawnNode, Remedy, Swap, rounded};

pub static BAR: Remedy = Remedy {
    change: |nodes| format!("replace {} with a cropped sprite", count(nodes, "bar timer")),
    explanation: "A ProgressTimer always draws alone. A sprite batches; change its length with setTextureRect.",
    is_text: false,
    replaces: true,
    find,
};

fn find(drawn: &DrawnNode) -> Option<Vec<Swap>> {
    let timer =
        drawn.node.part::<ProgressTimer>().filter(|timer| timer.style() == Style::Bar && !timer.is_reversed())?;
    let (geometry, to_node) = (drawn.draw()?.geometry, drawn.to_pixels(drawn.id).inverse());
    let sprite = drawn.world.tree[timer.sprite()].part::<Sprite>()?;
    // A sprite takes on its parents' colour, and a timer does not.
    let is_plain = sprite.flipped == [false; 2]
        && drawn.node.placement.size() == sprite.frame().size
        && drawn.list.vertices_of(geometry).all(|vertex| vertex.color == drawn.node.tint(sprite.premultiplies));
    let bar =
        rounded(Rect::around(drawn.list.vertices_of(geometry).map(|vertex| to_node.transform_point2(vertex.position))));
    Some(vec![drawn.show("sprite", drawn.id, sprite, Some(bar)).filter(|_| is_plain && bar.size.is_finite())?])
}
