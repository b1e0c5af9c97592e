//! ccui.Text, ccui.TextBMFont and ccui.TextAtlas.

use batchlab_batch::Blend;
use batchlab_labels::effects::{disable_label_effect, make_label_glow, outline_label};
use batchlab_labels::{Effect, Label, LabelFont, Shadow, format_label};
use batchlab_text::{Align, CharMap};

use super::*;
use crate::text::{
    Caption, TEXT, TEXT_ATLAS, TEXT_BM_FONT, caption, create_text_widget, edit_caption, load_caption_font,
    set_caption_font, set_caption_text, set_text_area_size, unboxed_text_size,
};

named!(PlainText: TEXT, TextBmFont: TEXT_BM_FONT, TextAtlas: TEXT_ATLAS);

pub fn bind(api: &mut Api) {
    for class in [&TEXT, &TEXT_BM_FONT, &TEXT_ATLAS] {
        bind!(api, class, |w, this: NodeId| {
            setString(text: Text) => set_caption_text(w, this, &text);
            getString() => label(w, this).text().to_owned();
            getStringLength() => label(w, this).text().chars().count();
        });
    }
    plain(api);
    bind_lettering(api, &TEXT);
    bind!(api, &TEXT_BM_FONT, |w| {
        create(text: Text, file: Text) => {
            let id = create_text_widget(w, &TEXT_BM_FONT)?;
            set_fnt(w, id, &file).and_then(|()| set_caption_text(w, id, &text)).map(|()| Is::<TextBmFont>::new(id))
        };
        create() => create_text_widget(w, &TEXT_BM_FONT).map(Is::<TextBmFont>::new);
    });
    bind!(api, &TEXT_BM_FONT, |w, this: NodeId| {
        setFntFile(file: Text) => set_fnt(w, this, &file);
    });
    bind!(api, &TEXT_ATLAS, |w| {
        create(text: Text, file: Text, width: i32, height: i32, first: Text) => {
            let id = create_text_widget(w, &TEXT_ATLAS)?;
            set_grid(w, id, &text, &file, [width, height], &first).map(|()| Is::<TextAtlas>::new(id))
        };
        create() => create_text_widget(w, &TEXT_ATLAS).map(Is::<TextAtlas>::new);
    });
    bind!(api, &TEXT_ATLAS, |w, this: NodeId| {
        setProperty(text: Text, file: Text, width: i32, height: i32, first: Text) =>
            set_grid(w, this, &text, &file, [width, height], &first);
    });
}

fn plain(api: &mut Api) {
    bind!(api, &TEXT, |w| {
        create(text: Text, font: Text, size: f32) => {
            let id = create_text_widget(w, &TEXT)?;
            set_caption_font(w, id, Some(&font), Some(size))?;
            set_caption_text(w, id, &text).map(|()| Is::<PlainText>::new(id))
        };
        create() => create_text_widget(w, &TEXT).map(Is::<PlainText>::new);
    });
    bind!(api, &TEXT, |w, this: NodeId| {
        getType() => i32::from(matches!(label(w, this).font(), LabelFont::TrueType(_)));
        setTextAreaSize(size: Size) => set_text_area_size(w, this, size.0);
        getTextAreaSize() => Size(label(w, this).format().dimensions);
        setTextColor(color: Rgba) => edit(w, this).text_color = color;
        getTextColor() => label(w, this).text_color;
        setTouchScaleChangeEnabled(enabled: bool) => w.tree.state::<Caption>(this).grows_when_pressed = enabled;
        isTouchScaleChangeEnabled() => w.tree.get::<Caption>(this).grows_when_pressed;
        setBlendFunc(blend: Blend) => edit(w, this).blend = blend;
        getBlendFunc() => label(w, this).blend;

        enableShadow(color: Option<Rgba>, offset: Option<Size>, blurRadius: Option<f32>) => {
            let usual = Shadow::default();
            let (color, offset) = (color.unwrap_or(usual.color), offset.map_or(usual.offset, |size| size.0));
            edit(w, this).set_shadow(Some(Shadow { color, offset }))
        };
        getShadowBlurRadius() => 0.0;
        getLetter(index: usize) =>
            batchlab_labels::letters::label_letter(w, caption(w, this), index)?.map(Is::<batchlab_scene::sprite::Sprite>::new);
        isShadowEnabled() => label(w, this).shadow.is_some();
        getShadowOffset() => Size(label(w, this).shadow.map_or(Vec2::ZERO, |shadow| shadow.offset));
        getShadowColor() => label(w, this).shadow.map_or([0; 4], |shadow| shadow.color);
        enableOutline(color: Rgba, width: Option<f32>) =>
            edit_caption(w, this, |w, label| outline_label(w, label, color, width.unwrap_or(1.0)));
        getOutlineSize() => label(w, this).outline_width();
        enableGlow(color: Rgba) => make_label_glow(w, caption(w, this), color);
        getEffectColor() => label(w, this).effect_color;
        getLabelEffectType() => label(w, this).edge();
        disableEffect(effect: Option<Effect>) =>
            edit_caption(w, this, |w, label| disable_label_effect(w, label, effect.unwrap_or(Effect::All)));
    });
}

/// What Text and TextField share.
pub fn bind_lettering(api: &mut Api, class: &'static Class) {
    bind!(api, class, |w, this: NodeId| {
        setFontName(name: Text) => set_caption_font(w, this, Some(&name), None);
        getFontName() => w.tree.get::<Caption>(this).font_name.clone();
        setFontSize(size: f32) => set_caption_font(w, this, None, Some(size));
        getFontSize() => w.tree.get::<Caption>(this).font_size;
        getAutoRenderSize() => unboxed_text_size(w, this).map(Size);
        setTextHorizontalAlignment(alignment: Align) => align(w, caption(w, this), Some(alignment), None);
        getTextHorizontalAlignment() => label(w, this).format().horizontal;
        setTextVerticalAlignment(alignment: Align) => align(w, caption(w, this), None, Some(alignment));
        getTextVerticalAlignment() => label(w, this).format().vertical;
    });
}

pub fn align(w: &mut World, label: NodeId, horizontal: Option<Align>, vertical: Option<Align>) {
    format_label(w, label, |format| format.horizontal = horizontal.unwrap_or(format.horizontal));
    format_label(w, label, |format| format.vertical = vertical.unwrap_or(format.vertical));
}

pub fn font_name(label: &Label) -> String {
    label.font().name().to_owned()
}

fn label(w: &World, id: NodeId) -> &Label {
    w.tree.get(caption(w, id))
}

fn edit(w: &mut World, id: NodeId) -> &mut Label {
    w.tree.edit(caption(w, id))
}

fn set_fnt(w: &mut World, id: NodeId, file: &str) -> Result {
    if file.is_empty() { Ok(()) } else { load_caption_font(w, id, LabelFont::bitmap(file)) }
}

fn set_grid(w: &mut World, id: NodeId, text: &str, file: &str, cell: [i32; 2], first: &str) -> Result {
    let map = grid(cell, first.bytes().next().unwrap_or_default().into())?;
    w.texture(file)?.map_or(Ok(()), |texture| load_caption_font(w, id, LabelFont::CharMap { map, texture }))?;
    set_caption_text(w, id, text)
}

pub fn grid(cell: [i32; 2], first: u32) -> Result<CharMap> {
    CharMap::new(cell.map(|side| side as f32).into(), first).map_err(Error::engine_asserts)
}
