//! Replaces a ProgressTimer's bar with a cropped sprite.

use super::swap::{Remedy, Sight, Swap, rounded};
use crate::geometry::Rect;
use crate::report::count;
use crate::scene::nodes::progress_timer::{ProgressTimer, Style};
use crate::scene::nodes::sprite::Sprite;

pub static BAR: Remedy = Remedy {
    change: |nodes| format!("replace {} with a cropped sprite", count(nodes, "bar timer")),
    explanation: "A ProgressTimer always draws alone. A sprite batches; change its length with setTextureRect.",
    is_text: false,
    replaces: true,
    find,
};

fn find(sight: &Sight) -> Option<Vec<Swap>> {
    let timer =
        sight.node.part::<ProgressTimer>().filter(|timer| timer.style() == Style::Bar && !timer.is_reversed())?;
    let (geometry, to_node) = (sight.draw()?.geometry, sight.to_pixels(sight.id).inverse());
    let sprite = sight.world.tree[timer.sprite()].part::<Sprite>()?;
    // A sprite takes on its parents' colour, and a timer does not.
    let is_plain = sprite.flipped == [false; 2]
        && sight.node.placement.size() == sprite.frame().size
        && sight.list.vertices_of(geometry).all(|vertex| vertex.color == sight.node.tint(sprite.premultiplies));
    let bar =
        rounded(Rect::around(sight.list.vertices_of(geometry).map(|vertex| to_node.transform_point2(vertex.position))));
    Some(vec![sight.show("sprite", sight.id, sprite, Some(bar)).filter(|_| is_plain && bar.size.is_finite())?])
}
