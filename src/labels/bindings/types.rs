//! The enums and tables that describe text.

use std::rc::Rc;

use batchlab_base::geometry::{Rgba, Vec2, WHITE};
use batchlab_scene::Value;
use batchlab_script::convert::{arg, classed, numbered, ret};
use batchlab_script::types::{Color4F, Size};
use batchlab_text::Align;

use crate::{Effect, LABEL, LABEL_ATLAS, Label, LabelAtlas, Shadow, TrueType};

classed!(Label: LABEL, LabelAtlas: LABEL_ATLAS);

numbered!(Effect, "integer", {
    use Effect::*;
    [Normal, Outline, Shadow, Glow, Italics, Bold, Underline, Strikethrough, All]
});

/// What each `cc.GLYPHCOLLECTION_` value but `CUSTOM` preloads.
fn collection(number: i32) -> Option<String> {
    match number {
        0 => Some(String::new()),
        1 => Some((' '..='~').collect()),
        2 => Some((' '..='~').chain('¡'..='þ').collect()),
        _ => None,
    }
}

arg!(TrueType, "cc.TTFConfig", |call, index| {
    let whole = |key| Some(call.field::<Option<f32>>(index, key)?.unwrap_or_default().trunc());
    let text = |key| Some(call.field::<Option<String>>(index, key)?.unwrap_or_default());
    Some(Self {
        file: text("fontFilePath")?.into(),
        size: whole("fontSize")?,
        outline: whole("outlineSize")?,
        distance_field: call.field(index, "distanceFieldEnabled")?,
        preloaded: collection(call.field::<Option<i32>>(index, "glyphs")?.unwrap_or(1))
            .or(text("customGlyphs"))?
            .into(),
    })
});

ret!(TrueType, "cc.TTFConfig", |call, config| {
    let glyphs = (0..3).find(|&number| collection(number).as_deref() == Some(&config.preloaded));
    let fields = [
        ("fontFilePath", Value::Text(config.file)),
        ("fontSize", config.size.into()),
        ("outlineSize", config.outline.into()),
        ("distanceFieldEnabled", Value::Bool(config.distance_field)),
        ("glyphs", glyphs.unwrap_or(3).into()),
        ("customGlyphs", Value::Text(if glyphs.is_some() { Rc::default() } else { config.preloaded })),
    ];
    call.push_value(&Value::Record(fields.map(|(key, value)| (key.into(), value)).into()))
});

/// All that describes system-font text.
pub struct FontDefinition {
    pub name: String,
    pub size: f32,
    pub dimensions: Vec2,
    pub alignment: (Align, Align),
    pub color: Rgba,
    pub shadow: Option<Shadow>,
    /// Its colour and width.
    pub stroke: Option<(Rgba, f32)>,
}

arg!(FontDefinition, "cc.FontDefinition", |call, index| {
    let number = |key, default| Some(call.field::<Option<f32>>(index, key)?.unwrap_or(default));
    let size = |key, default| Some(call.field::<Option<Size>>(index, key)?.map_or(default, |size| size.0));
    let color = |key, default| Some(call.field::<Option<Rgba>>(index, key)?.unwrap_or(default));
    let align = |key| Some(call.field::<Option<Align>>(index, key)?.unwrap_or_default());
    let shadow =
        Shadow { color: black(number("shadowOpacity", 1.0)?), offset: size("shadowOffset", Vec2::splat(5.0))? };
    let stroke = (color("strokeColor", [0, 0, 255, 255])?, number("strokeSize", 1.0)?);
    Some(Self {
        name: call.field::<Option<String>>(index, "fontName")?.unwrap_or_else(|| "Arial".into()),
        size: number("fontSize", 32.0)?.trunc(),
        dimensions: size("fontDimensions", Vec2::ZERO)?,
        alignment: (align("fontAlignmentH")?, align("fontAlignmentV")?),
        color: color("fontFillColor", WHITE)?,
        shadow: call.field::<bool>(index, "shadowEnabled")?.then_some(shadow),
        stroke: call.field::<bool>(index, "strokeEnabled")?.then_some(stroke),
    })
});

pub fn black(opacity: f32) -> Rgba {
    [0, 0, 0, (opacity * 255.0) as u8]
}

pub fn fractions(color: Rgba) -> Color4F {
    color.map(|channel| f32::from(channel) / 255.0)
}
