//! What a ccui.RichText's markup starts from: a table of settings, and a method for each.

use batchlab_labels::Shadow;
use batchlab_script::types::rgb;
use batchlab_text::Align;

use super::*;
use crate::rich_markup::{Looks, add_rich_markup, parse_color};
use crate::rich_text::{RICH_TEXT, Style, edit_rich_text};

/// Each without its `KEY_`.
const KEYS: &str = "FONT_FACE FONT_SIZE FONT_COLOR_STRING VERTICAL_SPACE WRAP_MODE HORIZONTAL_ALIGNMENT
    ANCHOR_FONT_COLOR_STRING ANCHOR_TEXT_BOLD ANCHOR_TEXT_ITALIC ANCHOR_TEXT_LINE ANCHOR_TEXT_STYLE
    ANCHOR_TEXT_OUTLINE_COLOR ANCHOR_TEXT_OUTLINE_SIZE ANCHOR_TEXT_SHADOW_COLOR ANCHOR_TEXT_SHADOW_OFFSET_WIDTH
    ANCHOR_TEXT_SHADOW_OFFSET_HEIGHT ANCHOR_TEXT_SHADOW_BLUR_RADIUS ANCHOR_TEXT_GLOW_COLOR";

/// A link has one line and one effect at most: each is a key, and its value for that choice.
type Choice = (&'static str, &'static str);
const STRUCK: Choice = ("ANCHOR_TEXT_LINE", "VALUE_TEXT_LINE_DEL");
const UNDERLINED: Choice = ("ANCHOR_TEXT_LINE", "VALUE_TEXT_LINE_UNDER");
const OUTLINED: Choice = ("ANCHOR_TEXT_STYLE", "VALUE_TEXT_STYLE_OUTLINE");
const SHADOWED: Choice = ("ANCHOR_TEXT_STYLE", "VALUE_TEXT_STYLE_SHADOW");
const GLOWING: Choice = ("ANCHOR_TEXT_STYLE", "VALUE_TEXT_STYLE_GLOW");

#[derive(Default)]
pub struct Defaults(std::collections::BTreeMap<&'static str, Value>);

arg!(Defaults, "table", |call, index| {
    let entry = |key| Some((key, call.field::<Value>(index, &format!("KEY_{key}"))?));
    let entries: Option<Vec<_>> = KEYS.split_whitespace().map(entry).collect();
    Some(Self(entries?.into_iter().filter(|(_, value)| !matches!(value, Value::Nil)).collect()))
});

impl Defaults {
    fn set(&mut self, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.0.insert(key, value.into());
        self
    }

    fn text(&self, key: &str, usual: &str) -> String {
        if let Some(Value::Text(text)) = self.0.get(key) { text } else { usual }.to_owned()
    }

    fn number(&self, key: &str, usual: f32) -> f32 {
        self.0.get(key).and_then(Value::number).map_or(usual, |number| number as f32)
    }

    fn flag(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(Value::is_true)
    }

    fn has(&self, (key, value): Choice) -> bool {
        self.text(key, "") == value
    }

    fn choose(&mut self, choice: Choice, chosen: bool) -> &mut Self {
        if chosen || self.has(choice) { self.set(choice.0, if chosen { choice.1 } else { "" }) } else { self }
    }

    fn effect_color(&self, effect: &str) -> Rgba {
        parse_color(&self.text(&format!("ANCHOR_TEXT_{effect}_COLOR"), "#000000"))
    }

    fn shadow_offset(&self) -> Vec2 {
        vec2(self.number("ANCHOR_TEXT_SHADOW_OFFSET_WIDTH", 2.0), self.number("ANCHOR_TEXT_SHADOW_OFFSET_HEIGHT", -2.0))
    }

    fn looks(&self) -> Looks {
        let outline = (self.effect_color("OUTLINE"), self.number("ANCHOR_TEXT_OUTLINE_SIZE", -1.0));
        let link_style = Style {
            bold: self.flag("ANCHOR_TEXT_BOLD"),
            italic: self.flag("ANCHOR_TEXT_ITALIC"),
            struck: self.has(STRUCK),
            underlined: self.has(UNDERLINED),
            outline: self.has(OUTLINED).then_some(outline),
            shadow: self
                .has(SHADOWED)
                .then(|| Shadow { color: self.effect_color("SHADOW"), offset: self.shadow_offset() }),
            glow: self.has(GLOWING).then(|| self.effect_color("GLOW")),
            ..Style::default()
        };
        let (font, size) = (self.text("FONT_FACE", "Verdana"), self.number("FONT_SIZE", 12.0));
        Looks {
            style: Style { font, size, ..Style::default() },
            color: parse_color(&self.text("FONT_COLOR_STRING", "#ffffff")),
            link_style,
            link_color: parse_color(&self.text("ANCHOR_FONT_COLOR_STRING", "#0000FF")),
        }
    }
}

pub fn bind(api: &mut Api) {
    bind!(api, &RICH_TEXT, |w, this: NodeId| {
        setDefaults(defaults: Defaults) => set_defaults(w, this, defaults);
        getDefaults() =>
            Value::Record(of(w, this).0.iter().map(|(key, it)| (format!("KEY_{key}").into(), it.clone())).collect());
        setFontFace(name: Text) => _ = of(w, this).set("FONT_FACE", &*name);
        getFontFace() => of(w, this).looks().style.font;
        setFontSize(size: f32) => _ = of(w, this).set("FONT_SIZE", size);
        getFontSize() => of(w, this).looks().style.size;
        setFontColor(color: Text) => _ = of(w, this).set("FONT_COLOR_STRING", &*color);
        getFontColor() => of(w, this).text("FONT_COLOR_STRING", "#ffffff");
        getFontColor3B() => rgb(of(w, this).looks().color);
        color3BWithString(color: Text) => rgb(parse_color(&color));
        stringWithColor3B(color: Rgb) => spelled(&color);
        stringWithColor4B(color: Rgba) => spelled(&color);

        setAnchorFontColor(color: Text) => _ = of(w, this).set("ANCHOR_FONT_COLOR_STRING", &*color);
        getAnchorFontColor() => of(w, this).text("ANCHOR_FONT_COLOR_STRING", "#0000FF");
        getAnchorFontColor3B() => rgb(of(w, this).looks().link_color);
        setAnchorTextBold(on: bool) => _ = of(w, this).set("ANCHOR_TEXT_BOLD", Value::Bool(on));
        isAnchorTextBoldEnabled() => of(w, this).flag("ANCHOR_TEXT_BOLD");
        setAnchorTextItalic(on: bool) => _ = of(w, this).set("ANCHOR_TEXT_ITALIC", Value::Bool(on));
        isAnchorTextItalicEnabled() => of(w, this).flag("ANCHOR_TEXT_ITALIC");
        setAnchorTextDel(on: bool) => _ = of(w, this).choose(STRUCK, on);
        isAnchorTextDelEnabled() => of(w, this).has(STRUCK);
        setAnchorTextUnderline(on: bool) => _ = of(w, this).choose(UNDERLINED, on);
        isAnchorTextUnderlineEnabled() => of(w, this).has(UNDERLINED);
        setAnchorTextOutline(on: bool, color: Option<Rgb>, size: Option<i32>) => _ = of(w, this)
            .choose(OUTLINED, on)
            .set("ANCHOR_TEXT_OUTLINE_COLOR", &*spelled(&color.unwrap_or([255; 3])))
            .set("ANCHOR_TEXT_OUTLINE_SIZE", size.unwrap_or(-1));
        isAnchorTextOutlineEnabled() => of(w, this).has(OUTLINED);
        getAnchorTextOutlineColor3B() => rgb(of(w, this).effect_color("OUTLINE"));
        getAnchorTextOutlineSize() => of(w, this).number("ANCHOR_TEXT_OUTLINE_SIZE", -1.0);
        setAnchorTextShadow(on: bool, color: Option<Rgb>, offset: Option<Size>, blurRadius: Option<i32>) => {
            let offset = offset.map_or(Shadow::default().offset, |size| size.0);
            of(w, this)
                .choose(SHADOWED, on)
                .set("ANCHOR_TEXT_SHADOW_COLOR", &*spelled(&color.unwrap_or_default()))
                .set("ANCHOR_TEXT_SHADOW_OFFSET_WIDTH", offset.x)
                .set("ANCHOR_TEXT_SHADOW_OFFSET_HEIGHT", offset.y)
                .set("ANCHOR_TEXT_SHADOW_BLUR_RADIUS", blurRadius.unwrap_or_default());
        };
        isAnchorTextShadowEnabled() => of(w, this).has(SHADOWED);
        getAnchorTextShadowColor3B() => rgb(of(w, this).effect_color("SHADOW"));
        getAnchorTextShadowOffset() => Size(of(w, this).shadow_offset());
        getAnchorTextShadowBlurRadius() => of(w, this).number("ANCHOR_TEXT_SHADOW_BLUR_RADIUS", 0.0);
        setAnchorTextGlow(on: bool, color: Option<Rgb>) =>
            _ = of(w, this).choose(GLOWING, on).set("ANCHOR_TEXT_GLOW_COLOR", &*spelled(&color.unwrap_or([255; 3])));
        isAnchorTextGlowEnabled() => of(w, this).has(GLOWING);
        getAnchorTextGlowColor3B() => rgb(of(w, this).effect_color("GLOW"));
    });
}

/// Adds the markup's elements to those that are there.
pub fn read_markup(w: &mut World, id: NodeId, markup: &str, defaults: Option<Defaults>) -> Result {
    set_defaults(w, id, defaults.unwrap_or_default());
    let looks = of(w, id).looks();
    add_rich_markup(w, id, markup, &looks)
}

fn set_defaults(w: &mut World, id: NodeId, new: Defaults) {
    let (rich, number) = (edit_rich_text(w, id), |key: &str| new.0.get(key).and_then(Value::number));
    let alignment = |number: f64| [Align::Start, Align::Center, Align::End].get(number as usize).copied();
    rich.line_gap = number("VERTICAL_SPACE").map_or(rich.line_gap, |gap| gap as f32);
    rich.breaks_words = number("WRAP_MODE").map_or(rich.breaks_words, |mode| mode == 1.0);
    rich.alignment = number("HORIZONTAL_ALIGNMENT").and_then(alignment).unwrap_or(rich.alignment);
    of(w, id).0.extend(new.0);
}

fn of(w: &mut World, id: NodeId) -> &mut Defaults {
    w.tree.attachment(id)
}

fn spelled(channels: &[u8]) -> String {
    channels.iter().fold("#".into(), |text, channel| format!("{text}{channel:02x}"))
}
