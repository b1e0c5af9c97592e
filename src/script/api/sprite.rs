//! cc.Sprite and cc.SpriteBatchNode.

use std::sync::Arc;

use super::prelude::*;
use crate::assets::Texture;
use crate::batch::Blend;
use crate::scene::SpriteFrame;
use crate::scene::nodes::sprite::{SPRITE, Sprite};
use crate::scene::nodes::sprite_batch::{SPRITE_BATCH, SpriteBatch};
use crate::script::registry::Hot;

classed!(Sprite: SPRITE, SpriteBatch: SPRITE_BATCH);

pub fn bind(api: &mut Api) {
    bind!(api, &SPRITE, |w| {
        create(file: Text) => { let frame = w.image(&file)?; frame.map(|frame| create(w, frame)) };
        create(file: Text, rect: Rect) =>
            w.texture(&file)?.map(|texture| create(w, part(w, texture, Some(rect), None)));
        create() => { let frame = w.blank_frame(); create(w, frame) };
        createWithTexture(texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) =>
            create(w, part(w, texture, rect, rotated));
        createWithSpriteFrame(frame: Rc<SpriteFrame>) => create(w, frame);
        createWithSpriteFrameName(name: Text) => create(w, w.sprite_frame(&name)?);
    });
    api.hot(&SPRITE, "setSpriteFrame", Hot::Frame(World::set_sprite_frame));
    bind!(api, &SPRITE, |w, this: NodeId| {
        setSpriteFrame(name: Text) => w.set_sprite_frame(this, w.sprite_frame(&name)?);
        setDisplayFrame(frame: Rc<SpriteFrame>) => w.set_sprite_frame(this, frame);
        getSpriteFrame() => frame(w, this).clone();
        isFrameDisplayed(other: Rc<SpriteFrame>) =>
            frame(w, this).texture.id == other.texture.id && frame(w, this).region == other.region;
        setTexture(texture: Option<Arc<Texture>>) => {
            let texture = texture.unwrap_or_else(|| w.cache.white());
            w.set_sprite_texture(this, texture)
        };
        setTexture(file: Text) => show_file(w, this, &file, None).map(drop);
        getTexture() => frame(w, this).texture.clone();
        setTextureRect(rect: Rect) => w.set_texture_rect(this, rect, false, rect.size);
        setTextureRect(rect: Rect, rotated: bool, untrimmedSize: Size) =>
            w.set_texture_rect(this, rect, rotated, untrimmedSize.0);
        getTextureRect() => frame(w, this).rect();
        isTextureRectRotated() => frame(w, this).region.rotated;
        getOffsetPosition() => {
            let quad = w.tree.get::<Sprite>(this).quad(&w.tree[this]);
            Rect::around(quad.vertices().map(|corner| corner.position)).origin
        };
        initWithFile(file: Text, rect: Option<Rect>) => show_file(w, this, &file, rect);
        initWithTexture(texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) =>
            w.set_sprite_frame(this, part(w, texture, rect, rotated)).map(|()| true);
        initWithSpriteFrame(frame: Rc<SpriteFrame>) => w.set_sprite_frame(this, frame).map(|()| true);
        initWithSpriteFrameName(name: Text) => w.set_sprite_frame(this, w.sprite_frame(&name)?).map(|()| true);
        getBatchNode() =>
            w.tree.lineage(this).find(|&node| w.tree[node].class.is(&SPRITE_BATCH)).map(Is::<SpriteBatch>::new);

        setFlippedX(flipped: bool) => w.tree.edit::<Sprite>(this).flipped[0] = flipped;
        isFlippedX() => w.tree.get::<Sprite>(this).flipped[0];
        setFlippedY(flipped: bool) => w.tree.edit::<Sprite>(this).flipped[1] = flipped;
        isFlippedY() => w.tree.get::<Sprite>(this).flipped[1];
        setStretchEnabled(enabled: bool) => w.set_sprite_stretches(this, enabled);
        isStretchEnabled() => w.tree.get::<Sprite>(this).stretches;
        setCenterRect(center: Rect) => w.set_center_rect(this, center);
        getCenterRect() => Sprite::center(&w.tree[this]).scaled(frame(w, this).rect().size);
        setCenterRectNormalized(center: Rect) => w.slice_sprite(this, Some(center));
        getCenterRectNormalized() => Sprite::center(&w.tree[this]);
        setOpacityModifyRGB(enabled: bool) => w.tree.edit::<Sprite>(this).premultiplies = enabled;
        isOpacityModifyRGB() => w.tree.get::<Sprite>(this).premultiplies;
    });
    bind_blend(api, |sprite: &mut Sprite| &mut sprite.blend);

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
        // It grows by itself.
        reserveCapacity(capacity: i32) => ();
        increaseAtlasCapacity() => ();
    });
    bind_blend(api, |batch: &mut SpriteBatch| &mut batch.blend);
}

fn create(w: &mut World, frame: Rc<SpriteFrame>) -> Result<Is<Sprite>> {
    w.create_sprite(&SPRITE, frame).map(Is::new)
}

fn create_batch(w: &mut World, texture: Arc<Texture>) -> Result<Is<SpriteBatch>> {
    w.create(&SPRITE_BATCH, SpriteBatch::new(texture)).map(Is::new)
}

fn frame(w: &World, sprite: NodeId) -> &Rc<SpriteFrame> {
    w.tree.get::<Sprite>(sprite).frame()
}

fn part(w: &World, texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) -> Rc<SpriteFrame> {
    match rect {
        Some(rect) => SpriteFrame::part(texture, rect, rotated == Some(true), w.view.content_scale),
        None => SpriteFrame::whole(texture, w.view.content_scale),
    }
}

/// Says whether the file is there. If not, the sprite goes blank.
fn show_file(w: &mut World, sprite: NodeId, file: &str, rect: Option<Rect>) -> Result<bool> {
    let image = w.image(file)?;
    let frame = match (image.clone(), rect) {
        (Some(image), None) => image,
        (Some(image), _) => part(w, image.texture.clone(), rect, None),
        (None, _) => w.blank_frame(),
    };
    w.tree.edit::<Sprite>(sprite).blend = Blend::normal(frame.texture.premultiplied);
    w.set_sprite_frame(sprite, frame).map(|()| image.is_some())
}
