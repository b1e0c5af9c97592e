//! System-font text, which the engine has the platform paint into one image for each label.
//!
//! Measuring draws no glyph. Ideographs are one em wide, whichever font has them, so their layout needs none either.

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Image, MAX_IMAGE_SIDE, Texture};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::face::Heights;
use crate::flow::is_ideograph;
use crate::glyphs::{Glyph, Glyphs};
use crate::layout::size_that_fits;
use crate::mask::{Mask, index_in};
use crate::{Face, Format, Layout, built_in_font, check_length, host_font};

/// Far more than a glyph of the largest font needs.
const MAX_GLYPH_SIDE: u32 = 4096;
/// How many pixels of glyphs a font keeps for the next text.
const MAX_KEPT_PIXELS: usize = 4 << 20;

/// The colours that are painted into the image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub fill: Rgba,
    pub stroke: Rgba,
}

pub struct SystemFont {
    /// A font file of the game's, or else the built-in font.
    face: Option<Rc<Face>>,
    /// In pixels, as is `stroke`.
    size: f32,
    stroke: f32,
    heights: Heights,
    glyphs: RefCell<Glyphs>,
    masks: RefCell<Masks>,
    budget: Budget,
}

#[derive(Default)]
struct Masks {
    of: FxHashMap<char, Mask>,
    pixels: usize,
}

impl SystemFont {
    pub(crate) fn new(face: Option<Rc<Face>>, size: f32, stroke: f32, budget: Budget) -> Self {
        let heights = face.as_deref().unwrap_or(built_in_font()).heights(size);
        Self { face, size, stroke, heights, glyphs: RefCell::default(), masks: RefCell::default(), budget }
    }

    /// The layout's size is that of the image, in points. The format's line height and kerning do not apply.
    pub fn lay_out(&self, text: &str, format: &Format, layout: &mut Layout) -> Result<(), String> {
        self.prepare(text)?;
        layout.arrange(text, &self.glyphs.borrow(), &self.adapt(format));
        if !text.is_empty() {
            let room = Vec2::select(format.dimensions.cmpgt(Vec2::ZERO), Vec2::ZERO, Vec2::splat(2.0 * self.stroke));
            let pixels = (layout.size * format.content_scale + room).round();
            if pixels.max_element() > MAX_IMAGE_SIDE as f32 {
                let Vec2 { x, y } = pixels;
                return Err(format!(
                    "the text needs a texture of {x}x{y} pixels; a side may be at most {MAX_IMAGE_SIDE}"
                ));
            }
            layout.size = pixels / format.content_scale;
            layout.letters.iter_mut().for_each(|letter| letter.area.origin += room / 2.0 / format.content_scale);
        }
        Ok(())
    }

    /// As [`crate::Font::size_that_fits`].
    pub fn size_that_fits(&self, text: &str, format: &Format, size: f32) -> Result<Option<f32>, String> {
        self.prepare(text)?;
        Ok(size_that_fits(text, &self.glyphs.borrow(), &self.adapt(format), size))
    }

    /// Paints what [`Self::lay_out`] gave for this text. The texture is premultiplied.
    pub fn texture(&self, text: &str, layout: &Layout, content_scale: f32, ink: Ink) -> Result<Arc<Texture>, String> {
        let size = (layout.size * content_scale).round().as_uvec2().max(UVec2::ONE);
        let name = format!("the system-font text {:?}", text.chars().take(24).collect::<String>());
        self.budget.texture(name, size, || self.paint(text, layout, size, content_scale, ink))
    }

    fn paint(&self, text: &str, layout: &Layout, size: UVec2, content_scale: f32, ink: Ink) -> Image {
        let mut image = Image::filled(size, [0; 4], true);
        let (letters, mut masks): (Vec<char>, _) = (text.chars().collect(), self.masks.borrow_mut());
        let strokes = (self.stroke > 0.0).then_some((true, ink.stroke));
        for (is_stroke, color) in strokes.into_iter().chain([(false, ink.fill)]) {
            for letter in &layout.letters {
                // A letter's box is as tall as its line. Its `uv` tells how much of the top was cut off.
                let top = letter.area.max().y * content_scale + letter.uv.origin.y * self.heights.line;
                let pen = vec2(letter.area.origin.x * content_scale, size.y as f32 - top + self.heights.ascent);
                // Extreme spacing puts a letter beyond any texture, and beyond what whole numbers hold.
                let pen = pen.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
                let mask = masks.get(letters[usize::from(letter.index)], self);
                let (corner, cover) =
                    (pen.floor().as_ivec2() + mask.offset, if is_stroke { &mask.outlined } else { &mask.fill });
                for (pixel, index) in mask.pixels().filter(|&(_, index)| cover[index] > 0) {
                    if let Some(target) = index_in(size, corner + pixel) {
                        blend(&mut image.pixels[target], color, cover[index]);
                    }
                }
            }
        }
        image
    }

    fn adapt(&self, format: &Format) -> Format {
        Format { line_height: self.heights.line, extra_kerning: 0.0, glyph_scale: 1.0, ..*format }
    }

    fn prepare(&self, text: &str) -> Result<(), String> {
        check_length(text)?;
        let glyph = |letter: char| {
            let advance = self.advance(letter);
            let uv = Rect::of_size(Vec2::ONE);
            Ok(Glyph { area: Glyph::area_at(Vec2::ZERO, vec2(advance, self.heights.line)), advance, uv, page: 0 })
        };
        self.glyphs.borrow_mut().cover(text, glyph, |first, second| self.own_face().kerning(first, second, self.size))
    }

    fn advance(&self, letter: char) -> f32 {
        match letter {
            '\t' => 4.0 * self.advance(' '),
            _ if letter.is_control() => 0.0,
            _ if self.own_face().has(letter) => self.own_face().advance(letter, self.size).round(),
            '\u{FF61}'..='\u{FFDC}' => (self.size / 2.0).round(),
            '\u{FF00}'..='\u{FFE6}' => self.size,
            _ if is_ideograph(letter) => self.size,
            _ => self.face_with(letter).advance(letter, self.size).round(),
        }
    }

    fn own_face(&self) -> &Face {
        self.face.as_deref().unwrap_or(built_in_font())
    }

    fn face_with(&self, letter: char) -> &Face {
        let own = [self.own_face(), built_in_font()].into_iter().find(|face| face.has(letter));
        own.or_else(|| host_font(letter).map(|font| &font.face)).unwrap_or(self.own_face())
    }
}

impl Masks {
    fn get(&mut self, letter: char, font: &SystemFont) -> &Mask {
        if self.pixels > MAX_KEPT_PIXELS {
            *self = Self::default();
        }
        match self.of.entry(letter) {
            Entry::Occupied(kept) => kept.into_mut(),
            Entry::Vacant(slot) => {
                let draw = || font.face_with(letter).mask(letter, font.size, true, font.stroke, MAX_GLYPH_SIDE);
                let mask = (!letter.is_whitespace()).then(draw).flatten().unwrap_or_default();
                self.pixels += mask.fill.len();
                slot.insert(mask)
            }
        }
    }
}

/// Lays a straight colour over a premultiplied pixel.
fn blend(pixel: &mut Rgba, color: Rgba, cover: u8) {
    let alpha = u32::from(color[3]) * u32::from(cover) / 255;
    for (channel, source) in pixel.iter_mut().zip([color[0], color[1], color[2], 255]) {
        *channel = ((u32::from(source) * alpha + u32::from(*channel) * (255 - alpha) + 127) / 255) as u8;
    }
}
