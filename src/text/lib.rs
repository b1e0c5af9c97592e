//! Fonts and text layout. Knows no nodes, no Lua and no GL.
//!
//! Every kind of font fills a table of glyph metrics, from which one routine makes a [`Layout`]. The letters of a
//! [`Font`] are quads on its pages. A [`SystemFont`] paints the whole layout into one image instead.

mod atlas;
mod budget;
mod char_map;
mod face;
mod flow;
mod fnt;
mod font;
mod fonts;
mod format;
mod glyphs;
mod host;
mod layout;
mod letter;
mod mask;
mod paint_order;
mod system;

pub use atlas::{Edge, Layer};
pub use char_map::CharMap;
pub use face::{Face, built_in_font};
pub use fnt::{Char, Fnt};
pub use font::Font;
pub use fonts::Fonts;
pub use format::{Align, Format, Overflow};
pub use host::{HostFont, host_font, host_font_among};
pub use layout::Layout;
pub use letter::{Letter, Line};
pub use system::{Ink, SystemFont};

/// The most characters in one label, as in the engine.
pub const MAX_TEXT_LENGTH: usize = 16_384;
/// The largest font, in pixels.
pub const MAX_FONT_SIZE: f32 = 1024.0;
/// The widest outline, in pixels.
pub const MAX_OUTLINE: f32 = 128.0;

#[inline]
pub fn check_length(text: &str) -> Result<(), String> {
    if text.len() > MAX_TEXT_LENGTH && text.chars().nth(MAX_TEXT_LENGTH).is_some() {
        return Err(format!("a label holds at most {MAX_TEXT_LENGTH} characters, in cocos2d-x too"));
    }
    Ok(())
}

pub fn check_font_size(pixels: f32) -> Result<(), String> {
    check_pixels("the font size", pixels, MAX_FONT_SIZE)
}

pub fn check_outline(pixels: f32) -> Result<(), String> {
    check_pixels("the outline's width", pixels, MAX_OUTLINE)
}

fn check_pixels(what: &str, pixels: f32, limit: f32) -> Result<(), String> {
    match (0.0..=limit).contains(&pixels) {
        true => Ok(()),
        false => Err(format!("{what} is {pixels} pixels; it may be 0 to {limit}")),
    }
}

#[cfg(test)]
mod tests;
