//! ccui.Scale9Sprite and ccui.ImageView, and the methods of all widgets with a skin.

use batchlab_batch::Blend;
use batchlab_scene::sprite::{Sprite, set_sprite_frame, set_sprite_stretches, set_texture_rect};

use super::*;
use crate::image_view::{IMAGE_VIEW, ImageView, create_image_view};
use crate::scale9::{
    SCALE9_SPRITE, Scale9, cap_insets, create_scale9, reload_scale9, set_cap, set_cap_insets, set_scale9_gray,
    set_scale9_sliced,
};
use crate::skin::{Skin, load_skin, set_skin_insets, set_skin_sliced, skin_layer};
use crate::widget::widget_renderer;

classed!(Scale9: SCALE9_SPRITE, ImageView: IMAGE_VIEW);

pub fn bind(api: &mut Api) {
    scale9(api);
    bind!(api, &IMAGE_VIEW, |w| {
        create(name: Option<Text>, source: Option<Source>) => {
            let id = create_image_view(w)?;
            load(w, id, 0, &name.unwrap_or_default(), source).map(|()| Is::<ImageView>::new(id))
        };
    });
    bind!(api, &IMAGE_VIEW, |w, this: NodeId| {
        loadTexture(name: Text, source: Option<Source>) => load(w, this, 0, &name, source);
        getCapInsets() => skin_layer(w, this, 0).insets;
        setTextureRect(rect: Rect) => match w.tree.get::<Skin>(this).sliced {
            true => Ok(()),
            false => set_texture_rect(w, widget_renderer(w, this), rect, false, rect.size),
        };
        setBlendFunc(blend: Blend) => w.tree.edit::<Sprite>(widget_renderer(w, this)).blend = blend;
        getBlendFunc() => w.tree.get::<Sprite>(widget_renderer(w, this)).blend;
    });
    bind_slicing(api, &IMAGE_VIEW);
}

pub fn bind_slicing(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        setScale9Enabled(enabled: bool) => set_skin_sliced(w, this, enabled);
        isScale9Enabled() => w.tree.get::<Skin>(this).sliced;
        setCapInsets(insets: Rect) => set_skin_insets(w, this, None, insets);
    });
}

pub fn load(w: &mut World, id: NodeId, layer: usize, name: &str, source: Option<Source>) -> Result {
    picture(w, name, source).and_then(|picture| load_skin(w, id, layer, picture))
}

/// Loads the layers in order.
pub fn load_all(w: &mut World, id: NodeId, names: [Option<Text>; 3], source: Option<Source>) -> Result {
    names.into_iter().enumerate().try_for_each(|(layer, name)| load(w, id, layer, &name.unwrap_or_default(), source))
}

fn scale9(api: &mut Api) {
    bind!(api, &SCALE9_SPRITE, |w| {
        create(file: Text, rect: Option<Rect>, insets: Option<Rect>) =>
            part_of(w, &file, rect)?.map(|frame| create(w, frame, insets));
        create(insets: Rect, file: Text) => w.image(&file)?.map(|frame| create(w, frame, Some(insets)));
        create() => create_scale9(w, None, Rect::default()).map(Is::<Scale9>::new);
        createWithSpriteFrame(frame: Rc<SpriteFrame>, insets: Option<Rect>) => create(w, frame, insets);
        createWithSpriteFrameName(name: Text, insets: Option<Rect>) => create(w, w.sprite_frame(&name)?, insets);
    });
    bind!(api, &SCALE9_SPRITE, |w, this: NodeId| {
        initWithFile(file: Text, rect: Option<Rect>, insets: Option<Rect>) =>
            part_of(w, &file, rect).and_then(|frame| reload(w, this, frame, insets));
        initWithFile(insets: Rect, file: Text) => w.image(&file).and_then(|frame| reload(w, this, frame, Some(insets)));
        initWithSpriteFrame(frame: Rc<SpriteFrame>, insets: Option<Rect>) => reload(w, this, Some(frame), insets);
        initWithSpriteFrameName(name: Text, insets: Option<Rect>) =>
            reload(w, this, Some(w.sprite_frame(&name)?), insets);
        setSpriteFrame(frame: Rc<SpriteFrame>, insets: Option<Rect>) =>
            set_sprite_frame(w, this, frame).map(|()| set_cap_insets(w, this, insets.unwrap_or_default()));
        setSpriteFrame(name: Text) => set_sprite_frame(w, this, w.sprite_frame(&name)?);
        resizableSpriteWithCapInsets(insets: Rect) =>
            create(w, w.tree.get::<Sprite>(this).frame().clone(), Some(insets));
        updateWithSprite(sprite: Is<Sprite>, rect: Rect, rotated: bool, insets: Rect) =>
            cut_from(w, this, sprite.0, rect, rotated, insets);
        updateWithSprite(sprite: Is<Sprite>, rect: Rect, rotated: bool, offset: Vec2, size: Size, insets: Rect) =>
            cut_from(w, this, sprite.0, rect, rotated, insets);
        init() => true;
        init(sprite: Is<Sprite>, rect: Rect, insets: Rect) => cut_from(w, this, sprite.0, rect, false, insets);
        init(sprite: Is<Sprite>, rect: Rect, rotated: bool, insets: Rect) =>
            cut_from(w, this, sprite.0, rect, rotated, insets);
        copyTo(copy: Is<Scale9>) => crate::scale9::copy_scale9(w, this, copy.0, crate::parts::frame_for_copy(w, this));
        resetRender() => { let blank = batchlab_scene::sprite::blank_frame(w); set_sprite_frame(w, this, blank) };
        getSprite() => Is::<Sprite>::new(this);

        setPreferredSize(size: Size) => w.set_size(this, size.0);
        getPreferredSize() => Size(w.tree[this].placement.size());
        getOriginalSize() => Size(w.tree.get::<Sprite>(this).frame().size);
        setCapInsets(insets: Rect) => set_cap_insets(w, this, insets);
        getCapInsets() => cap_insets(w, this);
        setInsetLeft(points: f32) => set_cap(w, this, 0, points);
        getInsetLeft() => w.tree.get::<Scale9>(this).caps[0];
        setInsetTop(points: f32) => set_cap(w, this, 1, points);
        getInsetTop() => w.tree.get::<Scale9>(this).caps[1];
        setInsetRight(points: f32) => set_cap(w, this, 2, points);
        getInsetRight() => w.tree.get::<Scale9>(this).caps[2];
        setInsetBottom(points: f32) => set_cap(w, this, 3, points);
        getInsetBottom() => w.tree.get::<Scale9>(this).caps[3];
        setScale9Enabled(enabled: bool) => {
            set_scale9_sliced(w, this, enabled);
            set_sprite_stretches(w, this, enabled)
        };
        isScale9Enabled() => w.tree.get::<Scale9>(this).sliced;
        setRenderingType(kind: i32) => set_scale9_sliced(w, this, kind == 1);
        getRenderingType() => i32::from(w.tree.get::<Scale9>(this).sliced);
        setState(state: i32) => set_scale9_gray(w, this, state == 1);
        getState() => i32::from(w.tree.get::<Scale9>(this).gray);
    });
}

fn create(w: &mut World, frame: Rc<SpriteFrame>, insets: Option<Rect>) -> Result<Is<Scale9>> {
    create_scale9(w, Some(frame), insets.unwrap_or_default()).map(Is::new)
}

/// An empty rectangle stands for the whole image.
fn part_of(w: &mut World, file: &str, rect: Option<Rect>) -> Result<Option<Rc<SpriteFrame>>> {
    Ok(w.image(file)?.map(|image| match rect.filter(|&rect| rect != Rect::default()) {
        Some(rect) => SpriteFrame::part(image.texture.clone(), rect, false, image.scale),
        None => image,
    }))
}

fn reload(w: &mut World, id: NodeId, frame: Option<Rc<SpriteFrame>>, insets: Option<Rect>) -> Result<bool> {
    let Some(frame) = frame else { return Ok(false) };
    reload_scale9(w, id, frame, insets).map(|()| true)
}

/// Shows a part of another sprite's texture. An empty rectangle stands for what that sprite shows.
fn cut_from(w: &mut World, id: NodeId, sprite: NodeId, rect: Rect, rotated: bool, insets: Rect) -> Result<bool> {
    let shown = w.tree.get::<Sprite>(sprite).frame();
    let part = (rect != Rect::default()).then(|| SpriteFrame::part(shown.texture.clone(), rect, rotated, shown.scale));
    reload(w, id, Some(part.unwrap_or_else(|| shown.clone())), Some(insets))
}
