//! cc.Label, and the older classes that show text.

mod atlas;
mod deprecated;
mod types;

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_scene::sprite::Sprite;
use batchlab_script::prelude::*;
use batchlab_text::{Align, CharMap, Format, Overflow};

use self::types::fractions;
use crate::effects::{
    disable_label_effect, embolden_label, make_label_glow, outline_label, slant_label, strike_label, underline_label,
};
use crate::font::{font_named, load_char_map, set_label_font, set_label_font_size};
use crate::letters::{children_but_letters, label_letter};
use crate::{
    Effect, LABEL, Label, LabelFont, Shadow, TrueType, create_blank_label, create_label, format_label,
    set_label_dimensions, set_label_max_line_width, set_label_overflow, set_label_text, set_label_wraps,
};

type Made = Result<Option<Is<Label>>>;

pub fn bind(api: &mut Api) {
    api.hot(&LABEL, "setString", Hot::Text(set_label_text));
    bind!(api, &LABEL, |w| {
        create() => create_blank_label(w).map(Is::<Label>::new);
        create(
            text: Text, font: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) =>
            font_named(w, &font, size).and_then(|font| boxed(w, font, &text, dimensions, horizontal, vertical));
        createWithSystemFont(
            text: Text, font: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) =>
            boxed(w, LabelFont::system(&font, size), &text, dimensions, horizontal, vertical);
        createWithTTF(
            text: Text, file: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) =>
            boxed(w, LabelFont::true_type(&file, size), &text, dimensions, horizontal, vertical);
        createWithTTF(config: TrueType, text: Text, horizontal: Option<Align>, maxLineWidth: Option<f32>) => {
            let horizontal = horizontal.or(Some(Align::Center));
            flowing(w, LabelFont::TrueType(config), &text, horizontal, maxLineWidth.map(f32::trunc))
        };
        createWithBMFont(
            file: Text, text: Text, horizontal: Option<Align>, maxLineWidth: Option<f32>, imageOffset: Option<Vec2>
        ) =>
            flowing(w, bitmap(&file, imageOffset, None), &text, horizontal, maxLineWidth.map(f32::trunc));
        createWithCharMap(plist: Text) => load_char_map(w, &plist).and_then(|grid| with_grid(w, grid));
        createWithCharMap(file: Text, width: f32, height: f32, first: u32) =>
            grid_in(w, &file, width, height, first).and_then(|grid| with_grid(w, grid));
        createWithCharMap(texture: Arc<Texture>, width: f32, height: f32, first: u32) =>
            with_grid(w, Some((char_map(width, height, first)?, texture)));
    });
    bind_blend(api, |label: &mut Label| &mut label.blend);
    text(api);
    fonts(api);
    layout(api);
    effects(api);
    bind!(api, &LABEL, |w, this: NodeId| {
        initWithTTF(config: TrueType, text: Text) =>
            set_label_text(w, this, &text).and_then(|()| set_label_font(w, this, LabelFont::TrueType(config)));
        initWithTTF(text: Text, file: Text, size: f32) =>
            set_label_text(w, this, &text).and_then(|()| set_label_font(w, this, LabelFont::true_type(&file, size)));
        isClipMarginEnabled() => false;
        // The engine never blurs a shadow.
        getShadowBlurRadius() => 0.0;
    });
    bind!(api, &batchlab_scene::TEXTURE, plain |call| {
        initWithString(
            this: Arc<Texture>, text: Text, font: Text, size: f32, dimensions: Option<Size>, horizontal: Option<Align>,
            vertical: Option<Align>
        ) => {
            let (dimensions, horizontal) = (dimensions.unwrap_or_default().0, horizontal.unwrap_or(Align::Center));
            let format = Format { dimensions, horizontal, vertical: vertical.unwrap_or_default(), ..Format::default() };
            let texture = crate::system::text_texture(call.world, &text, size, format)?;
            call.replace_object(1, Rc::new(texture));
            true
        };
    });
    api.inert(&LABEL, "setClipMarginEnabled requestSystemFontRefresh");
    atlas::bind(api);
    deprecated::bind(api);
}

fn text(api: &mut Api) {
    bind!(api, &LABEL, |w, this: NodeId| {
        getString() => label(w, this).text().to_owned();
        getStringLength() => label(w, this).text().chars().count();
        getStringNumLines() => w.refresh(this).map(|()| line_count(label(w, this)));
        getLetter(index: usize) => label_letter(w, this, index)?.map(Is::<Sprite>::new);
        // Lua is not shown the letters, whose class the engine does not bind.
        getChildren() => children_but_letters(w, this);
        updateContent() => w.refresh(this);
        setTextColor(color: Rgba) => painted(w, this, "setTextColor")?.text_color = color;
        getTextColor() => label(w, this).text_color;
        setOpacityModifyRGB(modifies: bool) => edit(w, this).premultiplies = modifies;
        isOpacityModifyRGB() => label(w, this).premultiplies;
    });
}

fn fonts(api: &mut Api) {
    bind!(api, &LABEL, |w, this: NodeId| {
        setTTFConfig(config: TrueType) => set_label_font(w, this, LabelFont::TrueType(config));
        getTTFConfig() => match label(w, this).font() {
            LabelFont::TrueType(config) => config.clone(),
            _ => TrueType { size: LabelFont::DEFAULT_SIZE, ..TrueType::default() },
        };
        setBMFontFilePath(file: Text, imageOffset: Option<Vec2>, size: Option<f32>) =>
            set_label_font(w, this, bitmap(&file, imageOffset, size));
        getBMFontFilePath() => bitmap_of(label(w, this)).0;
        setBMFontSize(size: f32) => match label(w, this).font() {
            LabelFont::Bitmap { .. } => set_label_font_size(w, this, size),
            _ => Ok(()),
        };
        getBMFontSize() => bitmap_of(label(w, this)).1;
        setCharMap(plist: Text) => load_char_map(w, &plist).and_then(|grid| set_grid(w, this, grid));
        setCharMap(file: Text, width: f32, height: f32, first: u32) =>
            grid_in(w, &file, width, height, first).and_then(|grid| set_grid(w, this, grid));
        setCharMap(texture: Arc<Texture>, width: f32, height: f32, first: u32) =>
            set_grid(w, this, Some((char_map(width, height, first)?, texture)));
        setSystemFontName(name: Text) => set_system_font(w, this, Some(&name), None);
        getSystemFontName() => system_font_of(label(w, this)).0.to_owned();
        setSystemFontSize(size: f32) => set_system_font(w, this, None, Some(size));
        getSystemFontSize() => system_font_of(label(w, this)).1;
        getRenderingFontSize() => label(w, this).font().size();
        getLabelType() => match label(w, this).font() {
            LabelFont::TrueType(_) => 0,
            LabelFont::Bitmap { .. } => 1,
            LabelFont::CharMap { .. } => 2,
            LabelFont::System { .. } => 3,
        };
    });
}

fn layout(api: &mut Api) {
    bind!(api, &LABEL, |w, this: NodeId| {
        setAlignment(horizontal: Align, vertical: Option<Align>) => align(w, this, Some(horizontal), vertical);
        setHorizontalAlignment(alignment: Align) => align(w, this, Some(alignment), None);
        setVerticalAlignment(alignment: Align) => align(w, this, None, Some(alignment));
        getHorizontalAlignment() => format(w, this).horizontal;
        getTextAlignment() => format(w, this).horizontal;
        getVerticalAlignment() => format(w, this).vertical;
        setDimensions(width: f32, height: f32) => set_label_dimensions(w, this, vec2(width, height));
        getDimensions() => Size(format(w, this).dimensions);
        setWidth(width: f32) => set_label_dimensions(w, this, format(w, this).dimensions.with_x(width));
        getWidth() => format(w, this).dimensions.x;
        setHeight(height: f32) => set_label_dimensions(w, this, format(w, this).dimensions.with_y(height));
        getHeight() => format(w, this).dimensions.y;
        setMaxLineWidth(width: f32) => set_label_max_line_width(w, this, width);
        getMaxLineWidth() => format(w, this).max_line_width;
        setLineBreakWithoutSpace(breaks: bool) => format_label(w, this, |format| format.breaks_words = breaks);
        enableWrap(wraps: bool) => set_label_wraps(w, this, wraps);
        isWrapEnabled() => format(w, this).wraps;
        setOverflow(overflow: Overflow) => set_label_overflow(w, this, overflow);
        getOverflow() => format(w, this).overflow;
        setLineHeight(height: f32) =>
            spaced(w, this, "setLineHeight").map(|_| format_label(w, this, |format| format.line_height = height));
        getLineHeight() => spaced(w, this, "getLineHeight").map(|format| format.line_height * format.glyph_scale);
        setLineSpacing(spacing: f32) => format_label(w, this, |format| format.line_spacing = spacing);
        getLineSpacing() => format(w, this).line_spacing;
        setAdditionalKerning(space: f32) => format_label(w, this, |format| format.extra_kerning = space);
        getAdditionalKerning() => spaced(w, this, "getAdditionalKerning").map(|format| format.extra_kerning);
    });
}

fn effects(api: &mut Api) {
    bind!(api, &LABEL, |w, this: NodeId| {
        enableShadow(color: Option<Rgba>, offset: Option<Size>, blurRadius: Option<f32>) => {
            let usual = Shadow::default();
            let offset = offset.map_or(usual.offset, |size| size.0);
            edit(w, this).set_shadow(Some(Shadow { color: color.unwrap_or(usual.color), offset }))
        };
        isShadowEnabled() => label(w, this).shadow.is_some();
        getShadowOffset() => Size(label(w, this).shadow.map_or(Vec2::ZERO, |shadow| shadow.offset));
        getShadowColor() => fractions(label(w, this).shadow.map_or([0; 4], |shadow| shadow.color));
        enableOutline(color: Rgba, width: Option<f32>) => {
            painted(w, this, "enableOutline")?;
            outline_label(w, this, color, width.unwrap_or_default())
        };
        getOutlineSize() => label(w, this).outline_width();
        enableGlow(color: Rgba) => make_label_glow(w, this, color);
        getEffectColor() => fractions(label(w, this).effect_color);
        getLabelEffectType() => label(w, this).edge();
        enableItalics() => slant_label(w, this);
        enableBold() => embolden_label(w, this);
        enableUnderline() => underline_label(w, this);
        enableStrikethrough() => strike_label(w, this);
        disableEffect(effect: Option<Effect>) => disable_label_effect(w, this, effect.unwrap_or(Effect::All));
    });
}

fn label(w: &World, id: NodeId) -> &Label {
    w.tree.get(id)
}

fn edit(w: &mut World, id: NodeId) -> &mut Label {
    w.tree.edit(id)
}

fn format(w: &World, id: NodeId) -> Format {
    *label(w, id).format()
}

/// For the methods that need a TrueType or a system font.
fn painted<'a>(w: &'a mut World, id: NodeId, method: &str) -> Result<&'a mut Label> {
    if label(w, id).font().is_image() {
        let error = Error::engine_asserts(format!("{method} does not work with a bitmap font or a character map"));
        return Err(error.with_note("such a label takes only setColor and enableShadow"));
    }
    Ok(edit(w, id))
}

/// For the methods that a system font lacks.
fn spaced(w: &World, id: NodeId, method: &str) -> Result<Format> {
    match label(w, id).font() {
        LabelFont::System { .. } => Err(Error::engine_asserts(format!("{method} does not work with a system font"))),
        _ => Ok(format(w, id)),
    }
}

fn boxed(
    w: &mut World,
    font: LabelFont,
    text: &str,
    size: Option<Size>,
    horizontal: Option<Align>,
    vertical: Option<Align>,
) -> Made {
    let Some(id) = create_label(w, font, text)? else { return Ok(None) };
    align(w, id, horizontal, vertical);
    set_label_dimensions(w, id, size.unwrap_or_default().0)?;
    Ok(Some(Is::new(id)))
}

fn flowing(w: &mut World, font: LabelFont, text: &str, horizontal: Option<Align>, max_line_width: Option<f32>) -> Made {
    let made = boxed(w, font, text, None, horizontal, None)?;
    Ok(made.inspect(|label| set_label_max_line_width(w, label.0, max_line_width.unwrap_or_default())))
}

fn align(w: &mut World, id: NodeId, horizontal: Option<Align>, vertical: Option<Align>) {
    format_label(w, id, |format| {
        (format.horizontal, format.vertical) =
            (horizontal.unwrap_or(format.horizontal), vertical.unwrap_or(format.vertical));
    });
}

/// The engine counts only the line breaks of system-font text.
fn line_count(label: &Label) -> usize {
    match label.font() {
        LabelFont::System { .. } => label.text().split_inclusive('\n').count(),
        _ => label.layout().lines.len(),
    }
}

fn bitmap(file: &str, image_offset: Option<Vec2>, size: Option<f32>) -> LabelFont {
    LabelFont::Bitmap {
        file: file.into(),
        size: size.unwrap_or_default(),
        image_offset: image_offset.unwrap_or_default(),
    }
}

fn bitmap_of(label: &Label) -> (String, f32) {
    match label.font() {
        LabelFont::Bitmap { file, size, .. } => (file.to_string(), *size),
        _ => (String::new(), -1.0),
    }
}

fn system_font_of(label: &Label) -> (&str, f32) {
    match label.font() {
        LabelFont::System { name, size } => (name, *size),
        _ => (LabelFont::DEFAULT_NAME, LabelFont::DEFAULT_SIZE),
    }
}

/// A change to either turns any label into a system-font one.
fn set_system_font(w: &mut World, id: NodeId, name: Option<&str>, size: Option<f32>) -> Result {
    let old = system_font_of(label(w, id));
    let new = (name.unwrap_or(old.0), size.unwrap_or(old.1));
    if new == old { Ok(()) } else { set_label_font(w, id, LabelFont::system(new.0, new.1)).map(drop) }
}

/// A character map with its image, unless a file is missing.
type Grid = Option<(CharMap, Arc<Texture>)>;

fn char_map(width: f32, height: f32, first: u32) -> Result<CharMap> {
    CharMap::new(vec2(width, height), first).map_err(Error::engine_asserts)
}

fn grid_in(w: &mut World, file: &str, width: f32, height: f32, first: u32) -> Result<Grid> {
    Ok(Some(char_map(width, height, first)?).zip(w.texture(file)?))
}

fn with_grid(w: &mut World, grid: Grid) -> Made {
    grid.map_or(Ok(None), |(map, texture)| boxed(w, LabelFont::CharMap { map, texture }, "", None, None, None))
}

fn set_grid(w: &mut World, id: NodeId, grid: Grid) -> Result<bool> {
    grid.map_or(Ok(false), |(map, texture)| set_label_font(w, id, LabelFont::CharMap { map, texture }))
}
