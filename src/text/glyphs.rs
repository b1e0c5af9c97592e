//! What layout needs to know of a font, in pixels.

use std::str::Chars;

use batchlab_base::geometry::{Rect, Vec2, Vec4};
use rustc_hash::FxHashMap;

use crate::paint_order::paint_order;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glyph {
    /// The image's bottom left corner, from the pen at the top of the line, and then its size. As one vector, it is
    /// placed in a few instructions.
    pub area: Vec4,
    pub advance: f32,
    pub page: u16,
    pub uv: Rect,
}

impl Glyph {
    /// The area of an image whose top left corner is at `offset`, with Y pointing down.
    pub fn area_at(offset: Vec2, size: Vec2) -> Vec4 {
        Vec4::new(offset.x, -offset.y - size.y, size.x, size.y)
    }

    /// Advances stay whole, as in the engine.
    fn scaled(self, factor: f32) -> Self {
        Self { area: self.area * factor, advance: (self.advance * factor).trunc(), ..self }
    }
}

const ASCII: usize = 128;

pub(crate) struct Glyphs {
    ascii: Box<[Option<Glyph>; ASCII]>,
    others: FxHashMap<char, Glyph>,
    pairs: FxHashMap<(char, char), f32>,
    /// Spares most letters the look-up in `pairs`.
    starts_pair: [bool; ASCII],
    /// The engine applies a bitmap font's kerning one letter early: before the pair, not inside it.
    pub kerns_early: bool,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self {
            ascii: Box::new([None; ASCII]),
            others: FxHashMap::default(),
            pairs: FxHashMap::default(),
            starts_pair: [false; ASCII],
            kerns_early: false,
        }
    }
}

/// A no-break space looks like any other.
#[inline]
pub(crate) fn shown_as(letter: char) -> char {
    if letter == '\u{A0}' { ' ' } else { letter }
}

impl Glyphs {
    #[inline(always)]
    pub fn get(&self, letter: char) -> Option<&Glyph> {
        self.ascii.get(letter as usize).map_or_else(|| self.beyond_ascii(letter), Option::as_ref)
    }

    #[cold]
    fn beyond_ascii(&self, letter: char) -> Option<&Glyph> {
        let shown = shown_as(letter);
        if shown == letter { self.others.get(&letter) } else { self.get(shown) }
    }

    pub fn insert(&mut self, letter: char, glyph: Glyph) {
        match self.ascii.get_mut(letter as usize) {
            Some(slot) => *slot = Some(glyph),
            None => _ = self.others.insert(letter, glyph),
        }
    }

    pub fn insert_pair(&mut self, first: char, second: char, kerning: f32) {
        self.pairs.insert((first, second), kerning);
        if let Some(starts_pair) = self.starts_pair.get_mut(first as usize) {
            *starts_pair = true;
        }
    }

    /// What to add to the advance of `letter`, which `rest` follows.
    #[inline(always)]
    pub fn kerning(&self, letter: char, mut rest: Chars) -> Option<f32> {
        let first = if self.kerns_early { rest.next()? } else { letter };
        if self.starts_pair.get(first as usize) == Some(&false) {
            return None;
        }
        self.pair(first, rest)
    }

    #[cold]
    fn pair(&self, first: char, mut rest: Chars) -> Option<f32> {
        self.pairs.get(&(first, rest.next()?)).copied()
    }

    /// Adds what a text needs and the table lacks.
    pub fn cover(
        &mut self,
        text: &str,
        mut glyph: impl FnMut(char) -> Result<Glyph, String>,
        mut kerning: impl FnMut(char, char) -> f32,
    ) -> Result<(), String> {
        let is_new = |letter: &char| self.get(*letter).is_none();
        if text.chars().any(|letter| is_new(&letter)) {
            for letter in paint_order(text.chars().map(shown_as).filter(is_new)) {
                self.insert(letter, glyph(letter)?);
            }
        }
        for (first, second) in text.chars().zip(text.chars().skip(1)) {
            if !self.pairs.contains_key(&(first, second)) {
                self.insert_pair(first, second, kerning(first, second));
            }
        }
        Ok(())
    }

    /// An estimate of a smaller font, for one text.
    pub fn scaled(&self, factor: f32, text: &str) -> Self {
        let mut scaled = Self { kerns_early: self.kerns_early, ..Self::default() };
        for (letter, next) in text.chars().zip(text.chars().skip(1).chain(['\0'])) {
            if let Some(glyph) = self.get(letter) {
                scaled.insert(shown_as(letter), glyph.scaled(factor));
            }
            if let Some(&kerning) = self.pairs.get(&(letter, next)) {
                scaled.insert_pair(letter, next, kerning);
            }
        }
        scaled
    }
}
