//! SpriteBatchNode: one draw call for all the sprites under it. In most engines it joins nothing else.

use std::sync::Arc;

use batchlab_assets::{Texture, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::Affine2;
use batchlab_batch::{Blend, DrawKind, Quad};
use batchlab_scene::sprite::Sprite;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, Tree, World};

pub static SPRITE_BATCH: Class = Class::new("cc.SpriteBatchNode", &NODE).reacting(react);

pub struct SpriteBatch {
    pub texture: Arc<Texture>,
    pub blend: Blend,
}

impl SpriteBatch {
    pub fn new(texture: Arc<Texture>) -> Self {
        Self { blend: Blend::normal(texture.premultiplied), texture }
    }

    fn check<'a>(&self, tree: &'a Tree, id: NodeId) -> Result<&'a Sprite> {
        let sprite: &Sprite =
            tree[id].part().ok_or_else(|| Error::engine_asserts("a SpriteBatchNode takes only sprites"))?;
        if sprite.texture().id != self.texture.id {
            let (own, other) = (&self.texture.name, &sprite.texture().name);
            return Err(Error::engine_asserts(format!("a SpriteBatchNode of {own} cannot hold a sprite of {other}")));
        }
        Ok(sprite)
    }

    /// Nothing is culled, and the sprites' own global Z and blend functions count for nothing.
    fn gather(&self, tree: &Tree, id: NodeId, parent: &Affine2, quads: &mut Vec<(Quad, f32)>) -> Result {
        let (node, sprite) = (&tree[id], self.check(tree, id)?);
        if !node.visible {
            return Ok(());
        }
        let transform = *parent * node.to_parent();
        let behind = |child: &NodeId| tree[*child].local_z() < 0;
        tree.children(id).take_while(behind).try_for_each(|child| self.gather(tree, child, &transform, quads))?;
        quads.push((sprite.quad(node).transformed(&transform), node.position_3d().z));
        tree.children(id).skip_while(behind).try_for_each(|child| self.gather(tree, child, &transform, quads))
    }
}

impl Content for SpriteBatch {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let (tree, mut quads) = (canvas.tree, Vec::new());
        let id = tree.id_of(at.owner);
        if let Err(error) =
            tree.children(id).try_for_each(|child| self.gather(tree, child, &Affine2::IDENTITY, &mut quads))
        {
            canvas.fail(at, error);
        }
        // The engine shrinks hidden sprites to nothing, and still draws them.
        if quads.is_empty() && tree.child_count(id) > 0 {
            quads.push(Default::default());
        }
        canvas.atlas_in_depth(at, Paint::textured(DrawKind::SpriteBatch, &self.texture, self.blend), &quads);
    }

    fn visits_children_plainly(&self) -> bool {
        false
    }

    fn textures(&self) -> Vec<TextureId> {
        vec![self.texture.id]
    }
}

fn react(world: &mut World, id: NodeId, notice: Notice) -> Result {
    match notice {
        Notice::ChildAdded(child) => world.tree.get::<SpriteBatch>(id).check(&world.tree, child).map(drop),
        _ => Ok(()),
    }
}
