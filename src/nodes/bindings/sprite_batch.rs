//! cc.SpriteBatchNode.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_scene::sprite::SPRITE;
use batchlab_script::prelude::*;

use crate::sprite_batch::{SPRITE_BATCH, SpriteBatch};

classed!(SpriteBatch: SPRITE_BATCH);

pub fn bind(api: &mut Api) {
    bind!(api, &SPRITE, |w, this: NodeId| {
        getBatchNode() =>
            w.tree.lineage(this).find(|&node| w.tree[node].class.is(&SPRITE_BATCH)).map(Is::<SpriteBatch>::new);
        getAtlasIndex() => atlas_index(w, this);
    });
    bind!(api, &SPRITE_BATCH, |w| {
        create(file: Text, capacity: Option<i32>) => w.texture(&file)?.map(|texture| create_batch(w, texture));
        createWithTexture(texture: Arc<Texture>, capacity: Option<i32>) => create_batch(w, texture);
    });
    bind!(api, &SPRITE_BATCH, |w, this: NodeId| {
        getTexture() => w.tree.get::<SpriteBatch>(this).texture.clone();
        setTexture(texture: Arc<Texture>) => *w.tree.edit(this) = SpriteBatch::new(texture);
        getDescendants() => w.tree.subtree(this).skip(1).collect::<Vec<_>>();
        removeChildAtIndex(index: usize, cleanup: bool) => {
            let child = w.tree.children(this).nth(index);
            child.map(|child| w.remove_from_parent(child, cleanup)).transpose().map(drop)
        };
        initWithTexture(texture: Arc<Texture>, capacity: Option<i32>) =>
            { *w.tree.edit(this) = SpriteBatch::new(texture); true };
        initWithFile(file: Text, capacity: Option<i32>) =>
            w.texture(&file)?.map(|texture| *w.tree.edit(this) = SpriteBatch::new(texture)).is_some();
        // It keeps itself in order.
        reorderBatch(reorders: bool) => ();
        // It grows by itself.
        reserveCapacity(capacity: i32) => ();
        increaseAtlasCapacity() => ();
    });
    bind_blend(api, |batch: &mut SpriteBatch| &mut batch.blend);
}

fn create_batch(w: &mut World, texture: Arc<Texture>) -> Result<Is<SpriteBatch>> {
    w.create(&SPRITE_BATCH, SpriteBatch::new(texture)).map(Is::new)
}

/// How many sprites of its batch node come before it, or -1 outside one.
fn atlas_index(w: &World, sprite: NodeId) -> i32 {
    let batch = w.tree.lineage(sprite).find(|&node| w.tree[node].class.is(&SPRITE_BATCH));
    batch.and_then(|batch| w.tree.subtree(batch).position(|node| node == sprite)).map_or(-1, |place| place as i32 - 1)
}
