//! Does without a rectangular stencil, by cropping the sprites that it cuts.

use batchlab_batch::Program;
use batchlab_report::count;
use batchlab_scene::NodeId;
use batchlab_scene::sprite::{SPRITE, Sprite};

use super::swap::{DrawnNode, Remedy, Swap, is_upright, rounded};
use super::window::window;

pub static CROP: Remedy = Remedy {
    change: |clips| format!("crop the sprites in {}, and drop the clipping", count(clips, "rectangular stencil")),
    explanation: "A stencil costs two draw calls and ends the batch twice. \
                  A sprite that shows less of its texture batches.",
    is_text: false,
    replaces: true,
    find,
};

fn find(drawn: &DrawnNode) -> Option<Vec<Swap>> {
    let ((area, _), tree) = (window(drawn)?, &drawn.world.tree);
    let crop = |child: NodeId| {
        let (node, to_clip) = (&tree[child], tree[child].placement.to_parent());
        let sprite =
            node.part::<Sprite>().filter(|_| std::ptr::eq(node.class, &SPRITE) && tree.child_count(child) == 0)?;
        let is_plain = sprite.program == Program::Textured && node.placement.size() == sprite.frame().size;
        let area = rounded(area.transformed(&to_clip.inverse()));
        drawn.show("frame", child, sprite, Some(area)).filter(|_| is_plain && is_upright(&to_clip))
    };
    let unclip = Swap { node: drawn.id, edit: "unclip", fields: String::new(), art: None };
    tree.children(drawn.id).map(crop).chain([Some(unclip)]).collect()
}
