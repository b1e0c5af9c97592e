//! A text's size and the place of each letter, in points from the label's bottom left corner.

use batchlab_base::geometry::{Vec2, vec2};

use crate::flow::flow;
use crate::glyphs::Glyphs;
use crate::letter::{Letter, Line};
use crate::{Format, MAX_FONT_SIZE, Overflow};

/// Keep one and lay out into it again: it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// The label's content size.
    pub size: Vec2,
    /// The height of the lines alone.
    pub text_height: f32,
    /// Only those that show, in the order of the text.
    pub letters: Vec<Letter>,
    pub lines: Vec<Line>,
}

impl Layout {
    /// The text must have passed [`crate::check_length`].
    pub(crate) fn arrange(&mut self, text: &str, glyphs: &Glyphs, format: &Format) {
        self.measure(text, glyphs, format);
        let overhang = (format.dimensions.y > 0.0).then(|| self.overhang());
        let top = self.size.y - (self.size.y - self.text_height) * format.vertical.share();
        for line in &mut self.lines {
            line.left = (self.size.x - line.width) * format.horizontal.share();
        }
        let (size, lines) = (self.size, self.lines.as_slice());
        let clamps = format.dimensions.x > 0.0 && matches!(format.overflow, Overflow::Clamp | Overflow::Shrink);
        let mut all_show = true;
        for letter in &mut self.letters {
            letter.area.origin += vec2(lines[usize::from(letter.line)].left, top);
            all_show &= letter.area.size.cmpgt(Vec2::ZERO).all();
        }
        if all_show && !clamps && overhang.is_none() {
            return;
        }
        self.letters.retain_mut(|letter| {
            let line = lines[usize::from(letter.line)];
            if let Some((below, above)) = overhang {
                letter.crop(-below, size.y + above, format.glyph_scale);
            }
            let clamped =
                clamps && may_overflow(line, size, format) && !(0.0..=size.x).contains(&letter.area.center().x);
            letter.area.size.x > 0.0 && letter.area.size.y > 0.0 && !clamped
        });
    }

    /// Finds the size, and leaves the letters unaligned.
    #[inline(always)]
    fn measure(&mut self, text: &str, glyphs: &Glyphs, format: &Format) {
        self.letters.clear();
        self.lines.clear();
        if text.is_empty() {
            (self.size, self.text_height) = (Vec2::ZERO, 0.0);
            return;
        }
        flow(text, glyphs, format, &mut self.letters, &mut self.lines);
        let count = self.lines.len() as f32;
        let line_height = format.line_height * format.glyph_scale / format.content_scale;
        self.text_height = count * line_height + (count - 1.0) * format.line_spacing;
        let natural = vec2(self.lines.iter().fold(0.0, |widest, line| line.width.max(widest)), self.text_height);
        self.size = Vec2::select(format.dimensions.cmpgt(Vec2::ZERO), format.dimensions, natural);
    }

    fn is_too_tall(&self) -> bool {
        self.text_height > self.size.y
    }

    fn is_too_wide(&self, format: &Format) -> bool {
        let sticks_out = |letter: &Letter| {
            may_overflow(self.lines[usize::from(letter.line)], self.size, format)
                && letter.area.center().x > self.size.x
        };
        format.dimensions.x > 0.0 && self.letters.iter().any(sticks_out)
    }

    /// How far the unaligned letters reach below the last line and above the first. That much is never cut off.
    fn overhang(&self) -> (f32, f32) {
        self.letters.iter().fold((0.0, 0.0), |(below, above), Letter { area, .. }| {
            (f32::max(below, -self.text_height - area.origin.y), f32::max(above, area.max().y))
        })
    }
}

/// Steps down from `size` a point at a time: for the height if that is too great, else for the width.
pub(crate) fn size_that_fits(text: &str, glyphs: &Glyphs, format: &Format, size: f32) -> Option<f32> {
    let mut trial = Layout::default();
    trial.measure(text, glyphs, format);
    let too_tall = trial.is_too_tall();
    let overflows = |trial: &Layout| if too_tall { trial.is_too_tall() } else { trial.is_too_wide(format) };
    let mut smaller = size;
    while overflows(&trial) && smaller > 1.0 {
        smaller = (smaller - 1.0).min(MAX_FONT_SIZE);
        let factor = smaller / size;
        trial.measure(
            text,
            &glyphs.scaled(factor, text),
            &Format { line_height: format.line_height * factor, ..*format },
        );
    }
    (smaller < size).then_some(smaller)
}

#[inline]
fn may_overflow(line: Line, size: Vec2, format: &Format) -> bool {
    !format.wraps || line.width > size.x
}
