//! Colours and type. No meaning rests on colour alone: each also has a word, a letter or a place.

use std::sync::Arc;

use batchlab_base::geometry::Rgba;
use batchlab_lang::Lang;
use batchlab_text::{HostFont, built_in_font, host_font};
use egui::{
    Color32, Context, CornerRadius, FallbackRequest, FontData, FontDefinitions, FontFamily, FontId, FontInsert, Frame,
    Margin, Stroke, TextStyle, Theme, vec2,
};

use crate::language;

/// Behind the scene.
pub const WELL: Color32 = Color32::from_rgb(0x0d, 0x0f, 0x14);
pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x1a, 0x22);
pub const CARD: Color32 = Color32::from_rgb(0x21, 0x26, 0x31);
pub const RAISED: Color32 = Color32::from_rgb(0x2e, 0x35, 0x44);
pub const LINE: Color32 = Color32::from_rgb(0x2b, 0x31, 0x3e);
pub const STRONG: Color32 = Color32::from_rgb(0xf4, 0xf6, 0xfa);
pub const TEXT: Color32 = Color32::from_rgb(0xd2, 0xd8, 0xe3);
pub const FAINT: Color32 = Color32::from_rgb(0x8f, 0x99, 0xac);
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xb8, 0xff);
/// Behind what is selected.
pub const CHOSEN: Color32 = Color32::from_rgb(0x24, 0x45, 0x6b);
pub const GOOD: Color32 = Color32::from_rgb(0x4f, 0xd8, 0xb4);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc2, 0x57);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x80, 0x66);
/// Over pixels that differ.
pub const DIFFERENT: Color32 = Color32::from_rgb(0xff, 0x2b, 0xd6);

pub const RADIUS: u8 = 6;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.5;

const BOLD: &str = "bold";

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn code() -> FontId {
    FontId::monospace(11.5)
}

pub fn color([red, green, blue, _]: Rgba) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The colour of text that can be read on a fill.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.42 { WELL } else { STRONG }
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(RADIUS).inner_margin(10)
}

pub fn install(context: &Context) {
    context.add_font_provider(Arc::new(|request: &FallbackRequest| {
        let found = host_font(request.cluster.chars().next()?)?;
        Some(FontInsert::new(&found.face.name, data_of(found), Vec::new()))
    }));
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, font(SMALL)),
            (TextStyle::Body, font(BODY)),
            (TextStyle::Button, font(BODY)),
            (TextStyle::Monospace, code()),
            (TextStyle::Heading, bold(18.0)),
        ]);
        style.always_scroll_the_only_direction = true;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
            (vec2(6.0, 6.0), vec2(9.0, 3.0), vec2(26.0, 24.0));
        spacing.tooltip_width = 340.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, WELL);
        (visuals.weak_text_color, visuals.hyperlink_color) = (Some(FAINT), ACCENT);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, STRONG));
        (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, RAISED), true);
        // A blinking cursor would keep waking the window.
        visuals.text_cursor.blink = false;
        let (widgets, lit) = (&mut visuals.widgets, RAISED.lerp_to_gamma(STRONG, 0.1));
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        for (look, fill, ink) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, lit, STRONG),
            (&mut widgets.active, CHOSEN, STRONG),
            (&mut widgets.open, lit, STRONG),
        ] {
            (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) = (fill, fill, ink);
            (look.corner_radius, look.expansion) = (CornerRadius::same(RADIUS - 1), 0.0);
        }
    });
}

/// Latin letters in three styles, then the scenes' own font, then the language's. Any other installed font comes last.
pub fn install_fonts(context: &Context, lang: Lang) {
    let faces: [(_, _, &[u8]); 3] = [
        (FontFamily::Proportional, "plain", include_bytes!("../../assets/fonts/DejaVuSansCondensed-Latin.ttf")),
        (FontFamily::Name(BOLD.into()), BOLD, include_bytes!("../../assets/fonts/DejaVuSansCondensed-Bold-Latin.ttf")),
        (FontFamily::Monospace, "code", include_bytes!("../../assets/fonts/DejaVuSansMono-Latin.ttf")),
    ];
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("wide".into(), FontData::from_static(built_in_font().bytes()).into());
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        let mut names = vec![name.into(), "wide".into()];
        if let Some(found) = language::font(lang, name == BOLD) {
            fonts.font_data.insert(found.face.name.clone(), data_of(found).into());
            names.push(found.face.name.clone());
        }
        fonts.families.insert(family, names);
    }
    context.set_fonts(fonts);
}

fn data_of(font: &'static HostFont) -> FontData {
    FontData { index: font.index, ..FontData::from_static(font.face.bytes()) }
}
