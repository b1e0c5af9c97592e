//! cc.Sprite.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_batch::Blend;
use batchlab_scene::SpriteFrame;
use batchlab_scene::sprite::{
    SPRITE, Sprite, blank_frame, create_sprite, set_center_rect, set_sprite_frame, set_sprite_stretches,
    set_sprite_texture, set_texture_rect, slice_sprite,
};

use crate::convert::Classed;
use crate::prelude::*;
use crate::raw::Hot;

classed!(Sprite: SPRITE);

pub fn bind(api: &mut Api) {
    bind_constructors::<Sprite>(api);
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
        getResourceName() => resource(w, this).0;
        getResourceType() => resource(w, this).1;
        isDirty() => false;
        init() => true;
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

/// For a subclass that is made as a sprite is.
pub fn bind_constructors<T: Classed>(api: &mut Api) {
    bind!(api, T::CLASS, |w| {
        create(file: Text) => { let frame = w.image(&file)?; frame.map(|frame| create::<T>(w, frame)) };
        create(file: Text, rect: Rect) =>
            w.texture(&file)?.map(|texture| create::<T>(w, part(w, texture, Some(rect), None)));
        create() => { let frame = blank_frame(w); create::<T>(w, frame) };
        createWithTexture(texture: Arc<Texture>, rect: Option<Rect>, rotated: Option<bool>) =>
            create::<T>(w, part(w, texture, rect, rotated));
        createWithSpriteFrame(frame: Rc<SpriteFrame>) => create::<T>(w, frame);
        createWithSpriteFrameName(name: Text) => create::<T>(w, w.sprite_frame(&name)?);
    });
}

fn create<T: Classed>(w: &mut World, frame: Rc<SpriteFrame>) -> Result<Is<T>> {
    create_sprite(w, T::CLASS, frame).map(Is::new)
}

fn frame(w: &World, sprite: NodeId) -> &Rc<SpriteFrame> {
    w.tree.get::<Sprite>(sprite).frame()
}

/// The name of the sheet's frame that it shows and 1, or else its file and 0.
fn resource(w: &World, sprite: NodeId) -> (String, i32) {
    let shown = frame(w, sprite);
    let names = w.cache.frames.iter().filter(|(_, frame)| Rc::ptr_eq(frame, shown)).map(|(name, _)| (name.clone(), 1));
    let file = || w.cache.path_of(&shown.texture).map(|path| w.files.short_name(path)).unwrap_or_default();
    names.min().unwrap_or_else(|| (file(), 0))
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
