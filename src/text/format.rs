//! How a text is to be laid out.

use batchlab_base::geometry::Vec2;

/// Left or top, centre, right or bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Start,
    Center,
    End,
}

impl Align {
    /// The share of the spare room that comes before the text.
    #[inline]
    pub(crate) fn share(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// What becomes of text that is larger than its dimensions. Whatever is too tall for them is cut off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    #[default]
    None,
    /// Letters past the sides are dropped.
    Clamp,
    /// As `Clamp`, once the font is as small as [`crate::Font::size_that_fits`] asks.
    Shrink,
    /// The height follows the text.
    ResizeHeight,
}

/// Lengths are in points, but for the two that the engine takes in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// A side of zero follows the text.
    pub dimensions: Vec2,
    /// Zero for lines of any length.
    pub max_line_width: f32,
    pub horizontal: Align,
    pub vertical: Align,
    /// In pixels, before `glyph_scale`.
    pub line_height: f32,
    pub line_spacing: f32,
    /// In pixels, after each letter.
    pub extra_kerning: f32,
    pub wraps: bool,
    /// Whether a line may end inside a word.
    pub breaks_words: bool,
    pub overflow: Overflow,
    /// Stretches the glyphs of a bitmap font.
    pub glyph_scale: f32,
    /// Pixels per point.
    pub content_scale: f32,
}

impl Default for Format {
    fn default() -> Self {
        Self {
            dimensions: Vec2::ZERO,
            max_line_width: 0.0,
            horizontal: Align::Start,
            vertical: Align::Start,
            line_height: 0.0,
            line_spacing: 0.0,
            extra_kerning: 0.0,
            wraps: true,
            breaks_words: false,
            overflow: Overflow::None,
            glyph_scale: 1.0,
            content_scale: 1.0,
        }
    }
}
