//! ParticleBatchNode: one draw call for the emitters under it, which joins nothing else.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_batch::{Blend, DrawKind, Quad};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};

use crate::Emitter;

pub static PARTICLE_BATCH: Class = Class::new("cc.ParticleBatchNode", &NODE).reacting(react);

pub struct ParticleBatch {
    pub texture: Option<Arc<Texture>>,
    pub blend: Blend,
}

impl Content for ParticleBatch {
    /// Of an emitter's node, only the position counts: not its scale, rotation, visibility or children.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let Some(texture) = &self.texture else { return };
        let (tree, mut quads, mut room) = (canvas.tree, Vec::new(), 0);
        for child in tree.children(tree.id_of(at.owner)) {
            let Some(emitter) = tree[child].part::<Emitter>() else { continue };
            let position = tree[child].placement.position;
            quads.extend(emitter.quads.iter().map(|quad| Quad { origin: quad.origin + position, ..*quad }));
            room += emitter.settings.total;
        }
        // The engine draws the room for particles, used or not.
        if quads.is_empty() && room > 0 {
            quads.push(Quad::default());
        }
        canvas.quads(at, Paint::textured(DrawKind::ParticleBatch, texture, self.blend), quads);
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }

    fn textures(&self) -> Vec<TextureId> {
        self.texture.iter().map(|texture| texture.id).collect()
    }
}

/// The first emitter brings the blend function, and the others must agree.
fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    let Notice::ChildAdded(child) = notice else { return Ok(()) };
    let refusal = |what: &str| Error::engine_asserts(format!("a ParticleBatchNode takes only particle systems{what}"));
    let emitter = world.tree[child].part::<Emitter>().ok_or_else(|| refusal(""))?;
    let (batch, blend) = (world.tree.get::<ParticleBatch>(id), emitter.blend);
    let own = batch.texture.as_ref().ok_or_else(|| refusal(" of its own texture, and it has none"))?;
    if emitter.texture().is_none_or(|texture| texture.id != own.id) {
        return Err(refusal(&format!(" of its own texture, {}", own.name)));
    }
    if world.tree.child_count(id) > 1 && blend != batch.blend {
        return Err(refusal(" of one blend function"));
    }
    world.tree.edit::<ParticleBatch>(id).blend = blend;
    Ok(())
}
