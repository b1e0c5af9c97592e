//! The pages of a TrueType font at one size, painted as letters are met.
//!
//! Each page that a label uses is a draw call. So pages have the engine's size, and are filled as it fills them: in
//! rows from the top left. The engine keeps outlines in a second channel, which needs special shaders. Here a page's
//! texture has white layers, one below the other, so the ordinary shader can draw it.

use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Image, PixelFormat, Texture};
use batchlab_base::geometry::{IVec2, Rect, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use crate::Face;
use crate::budget::Budget;
use crate::face::Heights;
use crate::glyphs::Glyph;
use crate::mask::{Mask, grid, index_in};

const PAGE_SIDE: i32 = 512;
/// Empty pixels on each side of a glyph.
const MARGIN: i32 = 1;
/// More of them, for a glow.
const GLOW_MARGIN: i32 = 3;

/// What a TrueType font has around its letters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Edge {
    #[default]
    Plain,
    /// This many pixels wide.
    Outline(f32),
    /// cocos2d-x's distance field.
    Glow,
    /// Axmol's, which lies evenly around the letter, and whose glow softens the letter too.
    Field,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Fill,
    /// The outline or the glow.
    Edge,
    /// A letter and its outline as one shape, which casts the shadow; or a field's letter as it looks in a glow.
    Silhouette,
}

impl Edge {
    pub(crate) fn outline(self) -> f32 {
        if let Self::Outline(width) = self { width } else { 0.0 }
    }

    fn layers(self) -> i32 {
        match self {
            Self::Plain => 1,
            Self::Glow => 2,
            Self::Outline(_) | Self::Field => 3,
        }
    }

    pub(crate) fn is_field(self) -> bool {
        matches!(self, Self::Glow | Self::Field)
    }

    fn margin(self) -> i32 {
        if self.is_field() { MARGIN + GLOW_MARGIN } else { MARGIN }
    }

    /// What to add to a letter's `uv` to show another of its layers.
    pub fn uv_offset(self, layer: Layer) -> Vec2 {
        vec2(0.0, layer as u8 as f32 / self.layers() as f32)
    }
}

pub(crate) struct Atlas {
    pub face: Rc<Face>,
    pub size: f32,
    pub edge: Edge,
    heights: Heights,
    /// Where the next glyph goes.
    cursor: IVec2,
    shelf_height: i32,
    budget: Budget,
    /// The pages that were asked for in the engine's format, each with the revision that it was made from.
    converted: FxHashMap<usize, (Option<u32>, Arc<Texture>)>,
}

impl Atlas {
    pub fn new(face: Rc<Face>, size: f32, edge: Edge, budget: Budget) -> Self {
        let (heights, converted) = (face.heights(size), FxHashMap::default());
        Self { heights, face, size, edge, cursor: IVec2::ZERO, shelf_height: 0, budget, converted }
    }

    /// The engine adds the outline only once the first page is made, so the first labels of a font are shorter.
    pub fn line_height(&self, has_pages: bool) -> f32 {
        self.heights.ascent + self.heights.descent + if has_pages { 2.0 * self.edge.outline() } else { 0.0 }
    }

    pub fn add(&mut self, letter: char, pages: &mut Vec<Arc<Texture>>) -> Result<Glyph, String> {
        let (hinted, outline, margin) = (!self.edge.is_field(), self.edge.outline(), self.edge.margin());
        let size = if hinted { self.size.round() } else { self.size };
        let advance = self.face.advance(letter, size);
        let advance = if hinted { advance.round() } else { advance.floor() };
        let mask = self.face.mask(letter, size, hinted, outline, (PAGE_SIDE - 2 * margin) as u32).ok_or_else(|| {
            format!(
                "at size {size}, {letter:?} is larger than cocos2d-x's glyph pages, which are {PAGE_SIDE} pixels a side"
            )
        })?;
        if pages.is_empty() {
            self.add_page(pages)?;
        }
        if mask.fill.is_empty() {
            self.cursor.x += 1;
            return Ok(Glyph { advance, ..Glyph::default() });
        }
        let cell = mask.size.as_ivec2() + 2 * margin;
        let corner = self.reserve(cell, pages)?;
        let page = pages.len() - 1;
        pages[page].paint(|image| self.paint(image, corner, &mask));
        // Unhinted, the engine rounds a glyph's top down where its bitmap was rounded up.
        let drop = f32::from(self.edge == Edge::Glow && mask.has_partial_top);
        let offset = (mask.offset - margin).as_vec2() + vec2(0.0, self.heights.ascent + outline + drop);
        let uv = Rect { origin: corner.as_vec2(), size: cell.as_vec2() }.scaled(pages[page].size.as_vec2().recip());
        Ok(Glyph { area: Glyph::area_at(offset, cell.as_vec2()), advance, page: page as u16, uv })
    }

    /// The page with the letters in alpha, and in colour the letters with their outline, or else black.
    pub fn in_engine_format(&mut self, index: usize, page: &Texture) -> Result<Arc<Texture>, String> {
        let (revision, converted) = match self.converted.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert((None, self.budget.page(page.name.clone(), page.size, page.format, [0; 4])?))
            }
        };
        let (source, area) = (page.state(), (PAGE_SIDE * PAGE_SIDE) as usize);
        if revision.replace(source.revision) != Some(source.revision) {
            let layers = &source.image.pixels;
            converted.paint(|image| {
                for (place, pixel) in image.pixels[..area].iter_mut().enumerate() {
                    let shade = layers.get(place + area * Layer::Silhouette as usize).map_or(0, |pixel| pixel[3]);
                    *pixel = [shade, shade, shade, layers[place][3]];
                }
            });
        }
        Ok(converted.clone())
    }

    fn reserve(&mut self, cell: IVec2, pages: &mut Vec<Arc<Texture>>) -> Result<IVec2, String> {
        let shelf_is_full = self.cursor.x + cell.x > PAGE_SIDE;
        if shelf_is_full {
            self.cursor = IVec2::new(0, self.cursor.y + std::mem::take(&mut self.shelf_height));
        }
        let next_shelf = self.line_height(true) as i32 + 2 * self.edge.margin();
        if (shelf_is_full && self.cursor.y + next_shelf >= PAGE_SIDE) || self.cursor.y + cell.y > PAGE_SIDE {
            self.add_page(pages)?;
        }
        let corner = self.cursor;
        self.cursor.x += cell.x + 1;
        self.shelf_height = self.shelf_height.max(cell.y);
        Ok(corner)
    }

    fn add_page(&mut self, pages: &mut Vec<Arc<Texture>>) -> Result<(), String> {
        let name = format!("{} at size {}", self.face.name, self.size);
        let name = match pages.len() {
            0 => name,
            count => format!("{name}, page {}", count + 1),
        };
        let size = uvec2(PAGE_SIDE as u32, (PAGE_SIDE * self.edge.layers()) as u32);
        let format = if self.edge.outline() > 0.0 { PixelFormat::Ai88 } else { PixelFormat::A8 };
        pages.push(self.budget.page(name, size, format, [255, 255, 255, 0])?);
        (self.cursor, self.shelf_height) = (IVec2::ZERO, 0);
        Ok(())
    }

    fn paint(&self, image: &mut Image, corner: IVec2, mask: &Mask) {
        // The engine leaves all of a glow's spare rows below the glyph, which lifts the text.
        let inset = IVec2::new(self.edge.margin(), if self.edge == Edge::Glow { MARGIN } else { self.edge.margin() });
        let mut set = |layer: Layer, pixel: IVec2, alpha: u8| {
            if let Some(index) = index_in(image.size, corner + inset + pixel + IVec2::Y * PAGE_SIDE * layer as i32) {
                image.pixels[index][3] = alpha;
            }
        };
        for (pixel, index) in mask.pixels() {
            let fill = mask.fill[index];
            set(Layer::Fill, pixel, fill);
            if let Some(&outlined) = mask.outlined.get(index) {
                set(Layer::Edge, pixel, (u16::from(outlined) * u16::from(255 - fill) / 255) as u8);
                set(Layer::Silhouette, pixel, outlined);
            }
        }
        if self.edge == Edge::Glow {
            for pixel in grid(mask.size.as_ivec2() + 2 * GLOW_MARGIN).map(|pixel| pixel - IVec2::X * GLOW_MARGIN) {
                set(Layer::Edge, pixel, mask.glow(pixel));
            }
        }
        if self.edge == Edge::Field {
            for pixel in grid(mask.size.as_ivec2() + 2 * GLOW_MARGIN).map(|pixel| pixel - GLOW_MARGIN) {
                let [halo, letter] = mask.soft_glow(pixel, self.size);
                set(Layer::Edge, pixel, halo);
                set(Layer::Silhouette, pixel, letter);
            }
        }
    }
}
