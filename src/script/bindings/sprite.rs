//! cc.Sprite.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_batch::Blend;
use batchlab_scene::SpriteFrame;
use batchlab_scene::sprite::{
    SPRITE, Sprite, blank_frame, create_sprite, set_center_rect, set_sprite_frame, set_sprite_stretches,
    set_sprite_texture, set_texture_rect, slice_sprite,
};

use crate::prelude::*;
use crate::raw::Hot;

classed!(Sprite: SPRITE);

pub fn bind(api: &mut Api) {
    bind!(api, &SPRITE, |w| {
        create(file: Text) => { let frame = w.image(&file)?; frame.map(|frame| create(w, frame)) };
        create(file: Text, rect: Rect) =>
            w.texture(&file)?.map(|texture| create(w, part(w, texture, Some(rect), None)));
        create() => { let frame = blank_frame(w); create(w, frame) };
        createWithTexture(texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) =>
            create(w, part(w, texture, rect, rotated));
        createWithSpriteFrame(frame: Rc<SpriteFrame>) => create(w, frame);
        createWithSpriteFrameName(name: Text) => create(w, w.sprite_frame(&name)?);
    });
    api.hot(&SPRITE, "setSpriteFrame", Hot::Frame(set_sprite_frame));
    bind!(api, &SPRITE, |w, this: NodeId| {
        setSpriteFrame(name: Text) => set_sprite_frame(w, this, w.sprite_frame(&name)?);
        setDisplayFrame(frame: Rc<SpriteFrame>) => set_sprite_frame(w, this, frame);
        getSpriteFrame() => frame(w, this).clone();
        isFrameDisplayed(other: Rc<SpriteFrame>) =>
            frame(w, this).texture.id == other.texture.id && frame(w, this).region == other.region;
        setTexture(texture: Option<Arc<Texture>>) => {
            let texture = texture.unwrap_or_else(|| w.cache.white());
            set_sprite_texture(w, this, texture)
        };
        setTexture(file: Text) => show_file(w, this, &file, None).map(drop);
        getTexture() => frame(w, this).texture.clone();
        setTextureRect(rect: Rect) => set_texture_rect(w, this, rect, false, rect.size);
        setTextureRect(rect: Rect, rotated: bool, untrimmedSize: Size) =>
            set_texture_rect(w, this, rect, rotated, untrimmedSize.0);
        getTextureRect() => frame(w, this).rect();
        isTextureRectRotated() => frame(w, this).region.rotated;
        getOffsetPosition() => {
            let quad = w.tree.get::<Sprite>(this).quad(&w.tree[this]);
            Rect::around(quad.vertices().map(|corner| corner.position)).origin
        };
        initWithFile(file: Text, rect: Option<Rect>) => show_file(w, this, &file, rect);
        initWithTexture(texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) =>
            set_sprite_frame(w, this, part(w, texture, rect, rotated)).map(|()| true);
        initWithSpriteFrame(frame: Rc<SpriteFrame>) => set_sprite_frame(w, this, frame).map(|()| true);
        initWithSpriteFrameName(name: Text) => set_sprite_frame(w, this, w.sprite_frame(&name)?).map(|()| true);

        setFlippedX(flipped: bool) => w.tree.edit::<Sprite>(this).flipped[0] = flipped;
        isFlippedX() => w.tree.get::<Sprite>(this).flipped[0];
        setFlippedY(flipped: bool) => w.tree.edit::<Sprite>(this).flipped[1] = flipped;
        isFlippedY() => w.tree.get::<Sprite>(this).flipped[1];
        setStretchEnabled(enabled: bool) => set_sprite_stretches(w, this, enabled);
        isStretchEnabled() => w.tree.get::<Sprite>(this).stretches;
        setCenterRect(center: Rect) => set_center_rect(w, this, center);
        getCenterRect() => Sprite::center(&w.tree[this]).scaled(frame(w, this).rect().size);
        setCenterRectNormalized(center: Rect) => slice_sprite(w, this, Some(center));
        getCenterRectNormalized() => Sprite::center(&w.tree[this]);
        setOpacityModifyRGB(enabled: bool) => w.tree.edit::<Sprite>(this).premultiplies = enabled;
        isOpacityModifyRGB() => w.tree.get::<Sprite>(this).premultiplies;
    });
    bind_blend(api, |sprite: &mut Sprite| &mut sprite.blend);
}

fn create(w: &mut World, frame: Rc<SpriteFrame>) -> Result<Is<Sprite>> {
    create_sprite(w, &SPRITE, frame).map(Is::new)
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
        (None, _) => blank_frame(w),
    };
    w.tree.edit::<Sprite>(sprite).blend = Blend::normal(frame.texture.premultiplied);
    set_sprite_frame(w, sprite, frame).map(|()| image.is_some())
}
