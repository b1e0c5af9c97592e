//! Editors give a blend function to a node without knowing its kind.

use batchlab_batch::Blend;
use batchlab_labels::Label;
use batchlab_nodes::layer::Fill;
use batchlab_particles::Emitter;
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{NodeId, World};

/// A node that has none stays as it is.
pub fn set_blend(world: &mut World, id: NodeId, blend: Blend) {
    let node = &mut world.tree[id];
    if let Some(sprite) = node.part_mut::<Sprite>() {
        sprite.blend = blend;
    } else if let Some(emitter) = node.part_mut::<Emitter>() {
        emitter.set_blend(blend);
    } else if let Some(label) = node.part_mut::<Label>() {
        label.blend = blend;
    } else if let Some(fill) = node.part_mut::<Fill>() {
        fill.blend = blend;
    }
}
