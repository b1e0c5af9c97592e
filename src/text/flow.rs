//! Puts letters on lines, and breaks the lines where the engine does. The first line's top left corner is the origin.

use std::str::Chars;

use batchlab_base::geometry::{Rect, Vec4};

use crate::Format;
use crate::glyphs::{Glyph, Glyphs};
use crate::letter::{Letter, Line};

/// The letter after this one takes no room.
const OVERSTRIKE: char = '\u{8}';

/// Chinese, Japanese, Korean and emoji: a line may end on either side of these.
pub(crate) fn is_ideograph(letter: char) -> bool {
    matches!(u32::from(letter),
        0x2E80..=0x2FDF | 0x2FF0..=0x9FBF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0xFE30..=0xFE4F | 0x1F004..=0x1F682)
}

fn ends_word(letter: char) -> bool {
    (letter.is_whitespace() && !matches!(letter, '\u{A0}' | '\u{2007}' | '\u{202F}')) || is_ideograph(letter)
}

#[derive(Clone)]
struct Pen<'a> {
    rest: Chars<'a>,
    /// The characters that came before `rest`.
    index: u16,
    /// In pixels.
    x: f32,
    /// The width of the spaces just before the pen, in pixels.
    spaces: f32,
    overstrikes: bool,
}

struct Flow<'a> {
    glyphs: &'a Glyphs,
    format: &'a Format,
    letters: &'a mut Vec<Letter>,
    lines: &'a mut Vec<Line>,
    /// The top of the current line, in pixels.
    top: f32,
}

/// Fills a layout's letters and the widths of its lines.
#[inline(always)]
pub(crate) fn flow(text: &str, glyphs: &Glyphs, format: &Format, letters: &mut Vec<Letter>, lines: &mut Vec<Line>) {
    let mut flow = Flow { glyphs, format, letters, lines, top: 0.0 };
    let mut pen = Pen { rest: text.chars(), index: 0, x: 0.0, spaces: 0.0, overstrikes: false };
    let wraps = format.wraps && format.max_line_width > 0.0;
    while let Some(next) = pen.rest.clone().next() {
        if next == '\n' {
            pen.rest.next();
            pen.index += 1;
            flow.end_line(&mut pen, 0.0);
        } else if wraps {
            flow.place_word(&mut pen);
        } else {
            flow.place(&mut pen, usize::MAX, f32::INFINITY);
        }
    }
    // Trailing spaces count only towards the width of a text's sole line.
    let trimmed = if flow.lines.is_empty() { 0.0 } else { pen.spaces };
    flow.end_line(&mut pen, trimmed);
}

impl Flow<'_> {
    #[inline(always)]
    fn end_line(&mut self, pen: &mut Pen, trimmed: f32) {
        let Format { line_height, glyph_scale, line_spacing, content_scale, .. } = *self.format;
        self.lines.push(Line { left: 0.0, width: (pen.x - trimmed) * content_scale.recip() });
        self.top -= line_height * glyph_scale + line_spacing * content_scale;
        pen.x = 0.0;
    }

    /// Places the next word or, if it does not fit, starts a line for it.
    #[inline(always)]
    fn place_word(&mut self, pen: &mut Pen) {
        let (before, placed) = (pen.clone(), self.letters.len());
        let length = if self.format.breaks_words { 1 } else { self.word_length(pen.rest.clone()) };
        let limit = if pen.x > 0.0 { self.format.max_line_width } else { f32::INFINITY };
        if !self.place(pen, length, limit) {
            self.letters.truncate(placed);
            *pen = Pen { spaces: 0.0, ..before };
            self.end_line(pen, before.spaces);
        }
    }

    /// A word that is longer than a line counts as several.
    fn word_length(&self, text: Chars) -> usize {
        let (ruler, mut x) = (Ruler::of(self.format, self.top), 0.0);
        let fits = |letter: &char| {
            self.glyphs.get(*letter).filter(|_| !ends_word(*letter)).is_some_and(|glyph| {
                let right = ruler.area(glyph, x).max().x;
                x = (x + ruler.advance(glyph)).trunc();
                right <= self.format.max_line_width
            })
        };
        text.take_while(fits).count().max(1)
    }

    /// Places up to `length` characters of the current line. Gives up, and leaves the pen, at a letter that passes
    /// `limit`.
    #[inline(always)]
    fn place(&mut self, kept: &mut Pen, length: usize, limit: f32) -> bool {
        let line = self.lines.len() as u16;
        // Local copies stay in registers. The compiler would otherwise reload the fields after each push.
        let ruler = Ruler::of(self.format, self.top);
        let (glyphs, mut pen) = (self.glyphs, kept.clone());
        for _ in 0..length {
            let mut rest = pen.rest.clone();
            let Some(letter) = rest.next().filter(|&letter| letter != '\n') else { break };
            let index = pen.index;
            (pen.rest, pen.index) = (rest, index + 1);
            if matches!(letter, '\r' | OVERSTRIKE) {
                pen.overstrikes |= letter == OVERSTRIKE;
                continue;
            }
            let Some(glyph) = glyphs.get(letter) else { continue };
            let area = ruler.area(glyph, pen.x);
            if area.max().x > limit && !letter.is_whitespace() && !pen.overstrikes {
                return false;
            }
            self.letters.push(Letter { area, uv: glyph.uv, page: glyph.page, index, line });
            if !std::mem::take(&mut pen.overstrikes) {
                let advance = ruler.advance(glyph) + glyphs.kerning(letter, pen.rest.clone()).unwrap_or(0.0);
                pen.x += advance;
                let is_space = !letter.is_ascii_graphic() && letter.is_whitespace();
                pen.spaces = if is_space { pen.spaces + advance } else { 0.0 };
            }
        }
        *kept = pen;
        true
    }
}

/// Measures glyphs on one line.
struct Ruler {
    glyph_scale: f32,
    extra_kerning: f32,
    points_per_pixel: f32,
    top: f32,
}

impl Ruler {
    #[inline]
    fn of(&Format { glyph_scale, extra_kerning, content_scale, .. }: &Format, top: f32) -> Self {
        Self { glyph_scale, extra_kerning, points_per_pixel: content_scale.recip(), top }
    }

    #[inline]
    fn advance(&self, glyph: &Glyph) -> f32 {
        glyph.advance * self.glyph_scale + self.extra_kerning
    }

    #[inline]
    fn area(&self, glyph: &Glyph, x: f32) -> Rect {
        let area = Vec4::new(x, self.top, 0.0, 0.0) + glyph.area * self.glyph_scale;
        let [x, y, width, height] = (area * self.points_per_pixel).to_array();
        Rect::new(x, y, width, height)
    }
}
