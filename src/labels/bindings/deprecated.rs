//! cc.LabelTTF, which in spite of its name has a system font, and cc.LabelBMFont. Both pass calls on to a label.

use std::ffi::c_int;

use batchlab_batch::{Blend, BlendFactor};
use batchlab_scene::sprite::Sprite;
use batchlab_script::convert::{Arg, Classed};
use batchlab_script::prelude::*;
use batchlab_script::raw::Call;
use batchlab_text::Align;

use super::types::{FontDefinition, black};
use super::{align, bitmap, bitmap_of, boxed, edit, flowing, format, label, set_system_font, system_font_of};
use crate::effects::{disable_label_effect, outline_label};
use crate::font::set_label_font;
use crate::letters::label_letter;
use crate::wrapper::wrap_label;
use crate::{
    Effect, LABEL_BM_FONT, LABEL_TTF, Label, LabelFont, Shadow, Wrapped, create_blank_label, format_label,
    set_label_dimensions, set_label_max_line_width, set_label_text,
};

struct LabelTtf;
struct LabelBmFont;

classed!(LabelTtf: LABEL_TTF, LabelBmFont: LABEL_BM_FONT);

/// The label inside the node that a method is called on.
#[derive(Clone, Copy)]
struct Inner(NodeId);

impl Arg<'_> for Inner {
    fn lua_type() -> String {
        NodeId::lua_type()
    }

    fn read(call: &Call, index: c_int) -> Option<Self> {
        call.world.tree[call.read::<NodeId>(index)?].part().map(|&Wrapped(label)| Self(label))
    }

    fn is_of(&self, world: &World, class: &'static Class) -> bool {
        world.tree.parent(self.0).is_some_and(|wrapper| wrapper.is_of(world, class))
    }
}

pub fn bind(api: &mut Api) {
    forward::<LabelTtf>(api);
    forward::<LabelBmFont>(api);
    system_font(api);
    bitmap_font(api);
}

fn forward<T: Classed>(api: &mut Api) {
    bind!(api, T::CLASS, |w| {
        create() => create_blank_label(w).and_then(|label| wrap::<T>(w, Some(Is::new(label))));
    });
    bind!(api, T::CLASS, |w, this: Inner| {
        setString(text: Text) => set_label_text(w, this.0, &text);
        getString() => label(w, this.0).text().to_owned();
        setBlendFunc(blend: Blend) => edit(w, this.0).blend = blend;
        setBlendFunc(source: BlendFactor, destination: BlendFactor) =>
            edit(w, this.0).blend = Blend { source, destination };
        getBlendFunc() => label(w, this.0).blend;
    });
    // The engine lists the label among the children.
    bind!(api, T::CLASS, |w, this: NodeId| {
        getChildren() => w.tree.all_children(this).collect::<Vec<_>>();
        getChildrenCount() => w.tree.all_children(this).count();
    });
}

fn system_font(api: &mut Api) {
    bind!(api, &LABEL_TTF, |w| {
        create(
            text: Text, font: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) =>
            boxed(w, LabelFont::system(&font, size), &text, dimensions, horizontal.or(Some(Align::Center)), vertical)
                .and_then(|label| wrap::<LabelTtf>(w, label));
        createWithFontDefinition(text: Text, definition: FontDefinition) => {
            let label = create_blank_label(w)?;
            define(w, label, definition).and_then(|()| set_label_text(w, label, &text))?;
            wrap::<LabelTtf>(w, Some(Is::new(label)))
        };
    });
    bind!(api, &LABEL_TTF, |w, this: Inner| {
        initWithString(
            text: Text, font: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) => {
            set_system_font(w, this.0, Some(&font), Some(size))?;
            set_label_dimensions(w, this.0, dimensions.unwrap_or_default().0)?;
            align(w, this.0, horizontal, vertical);
            set_label_text(w, this.0, &text).map(|()| true)
        };
        initWithStringAndTextDefinition(text: Text, definition: FontDefinition) =>
            define(w, this.0, definition).and_then(|()| set_label_text(w, this.0, &text)).map(|()| true);
        setTextDefinition(definition: FontDefinition) => define(w, this.0, definition);
        setFontName(name: Text) => set_system_font(w, this.0, Some(&name), None);
        getFontName() => system_font_of(label(w, this.0)).0.to_owned();
        setFontSize(size: f32) => set_system_font(w, this.0, None, Some(size));
        getFontSize() => system_font_of(label(w, this.0)).1;
        setFontFillColor(color: Rgba, updates: Option<bool>) => edit(w, this.0).text_color = color;
        setDimensions(size: Size) => set_label_dimensions(w, this.0, size.0);
        getDimensions() => Size(format(w, this.0).dimensions);
        setHorizontalAlignment(alignment: Align) => align(w, this.0, Some(alignment), None);
        getHorizontalAlignment() => format(w, this.0).horizontal;
        setVerticalAlignment(alignment: Align) => align(w, this.0, None, Some(alignment));
        getVerticalAlignment() => format(w, this.0).vertical;
        enableShadow(offset: Size, opacity: f32, blur: f32, updates: Option<bool>) =>
            edit(w, this.0).shadow = Some(Shadow { color: black(opacity), offset: offset.0 });
        enableStroke(color: Rgba, width: f32, updates: Option<bool>) => outline_label(w, this.0, color, width);
        disableShadow(updates: Option<bool>) => disable_label_effect(w, this.0, Effect::All);
        disableStroke(updates: Option<bool>) => disable_label_effect(w, this.0, Effect::All);
        setFlippedX(flipped: bool) => flip(w, this.0, 0, flipped);
        setFlippedY(flipped: bool) => flip(w, this.0, 1, flipped);
    });
    api.missing(&LABEL_TTF, "getTextDefinition");
}

fn bitmap_font(api: &mut Api) {
    bind!(api, &LABEL_BM_FONT, |w| {
        create(text: Text, file: Text, width: Option<f32>, horizontal: Option<Align>, imageOffset: Option<Vec2>) =>
            flowing(w, bitmap(&file, imageOffset, None), &text, horizontal, width)
                .and_then(|label| wrap::<LabelBmFont>(w, label));
    });
    bind!(api, &LABEL_BM_FONT, |w, this: Inner| {
        setFntFile(file: Text, imageOffset: Option<Vec2>) =>
            set_label_font(w, this.0, bitmap(&file, imageOffset, None)).map(drop);
        initWithString(text: Text, file: Text, width: Option<f32>, horizontal: Option<Align>, imageOffset: Option<Vec2>) => {
            set_label_max_line_width(w, this.0, width.unwrap_or_default());
            align(w, this.0, horizontal, None);
            set_label_text(w, this.0, &text).and_then(|()| set_label_font(w, this.0, bitmap(&file, imageOffset, None)))
        };
        getFntFile() => bitmap_of(label(w, this.0)).0;
        setAlignment(alignment: Align) => align(w, this.0, Some(alignment), None);
        setWidth(width: f32) => set_label_max_line_width(w, this.0, width);
        setLineBreakWithoutSpace(breaks: bool) => format_label(w, this.0, |format| format.breaks_words = breaks);
        getLetter(index: usize) => label_letter(w, this.0, index)?.map(Is::<Sprite>::new);
        getChildByTag(index: usize) => label_letter(w, this.0, index)?.map(Is::<Sprite>::new);
        setOpacityModifyRGB(modifies: bool) => edit(w, this.0).premultiplies = modifies;
        isOpacityModifyRGB() => label(w, this.0).premultiplies;
    });
}

fn wrap<T: Classed>(w: &mut World, label: Option<Is<Label>>) -> Result<Option<Is<T>>> {
    label.map(|label| wrap_label(w, T::CLASS, label.0).map(Is::new)).transpose()
}

fn define(w: &mut World, id: NodeId, definition: FontDefinition) -> Result {
    let FontDefinition { name, size, dimensions, alignment, color, shadow, stroke } = definition;
    set_system_font(w, id, Some(&name), Some(size))?;
    align(w, id, Some(alignment.0), Some(alignment.1));
    set_label_dimensions(w, id, dimensions)?;
    let label = edit(w, id);
    (label.text_color, label.shadow) = (color, shadow.or(label.shadow));
    stroke.map_or(Ok(()), |(color, width)| outline_label(w, id, color, width))
}

/// The engine mirrors the label about its corner, and so out of its box.
fn flip(w: &mut World, id: NodeId, axis: usize, flipped: bool) {
    let mut scale = w.tree[id].placement.scale();
    scale[axis] = if flipped { -1.0 } else { 1.0 };
    w.tree[id].placement.set_scale(scale);
}
