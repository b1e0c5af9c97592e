//! A font whose letters are quads: a bitmap font, a character map, or a TrueType font at one size.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::Vec2;

use crate::atlas::Atlas;
use crate::glyphs::Glyphs;
use crate::layout::size_that_fits;
use crate::{CharMap, Edge, Fnt, Format, Layout, check_length};

/// Shared between labels; [`crate::Fonts`] makes them.
pub struct Font {
    glyphs: RefCell<Glyphs>,
    pages: RefCell<Vec<Arc<Texture>>>,
    source: Source,
}

enum Source {
    Image { size: f32, line_height: f32 },
    TrueType(RefCell<Atlas>),
}

impl Font {
    pub(crate) fn bitmap(fnt: &Fnt, texture: Arc<Texture>, image_offset: Vec2) -> Self {
        let glyphs = fnt.glyphs(texture.size.as_vec2(), image_offset);
        Self::new(glyphs, vec![texture], Source::Image { size: fnt.size, line_height: fnt.line_height })
    }

    pub(crate) fn char_map(map: CharMap, texture: Arc<Texture>) -> Self {
        let (glyphs, height) = (map.glyphs(texture.size), map.cell().y);
        Self::new(glyphs, vec![texture], Source::Image { size: height, line_height: height })
    }

    pub(crate) fn true_type(atlas: Atlas) -> Self {
        Self::new(Glyphs::default(), Vec::new(), Source::TrueType(atlas.into()))
    }

    fn new(glyphs: Glyphs, pages: Vec<Arc<Texture>>, source: Source) -> Self {
        Self { glyphs: glyphs.into(), pages: pages.into(), source }
    }

    /// The size that the glyphs were made at, in pixels.
    pub fn size(&self) -> f32 {
        match &self.source {
            Source::Image { size, .. } => *size,
            Source::TrueType(atlas) => atlas.borrow().size,
        }
    }

    /// In pixels.
    pub fn line_height(&self) -> f32 {
        match &self.source {
            Source::Image { line_height, .. } => *line_height,
            Source::TrueType(atlas) => atlas.borrow().line_height(!self.pages().is_empty()),
        }
    }

    pub fn edge(&self) -> Edge {
        match &self.source {
            Source::Image { .. } => Edge::Plain,
            Source::TrueType(atlas) => atlas.borrow().edge,
        }
    }

    /// The textures that [`crate::Letter::page`] counts.
    #[inline]
    pub fn pages(&self) -> Ref<'_, [Arc<Texture>]> {
        Ref::map(self.pages.borrow(), Vec::as_slice)
    }

    /// A page as a script's own shader would find it in the engine.
    pub fn page_for_shaders(&self, page: usize) -> Result<Arc<Texture>, String> {
        let texture = &self.pages()[page];
        match &self.source {
            Source::Image { .. } => Ok(texture.clone()),
            Source::TrueType(atlas) => atlas.borrow_mut().in_engine_format(page, texture),
        }
    }

    /// Paints the glyphs that a text needs, if the font is one that can.
    #[inline]
    pub fn prepare(&self, text: &str) -> Result<(), String> {
        check_length(text)?;
        let Source::TrueType(atlas) = &self.source else { return Ok(()) };
        let (mut atlas, mut pages) = (atlas.borrow_mut(), self.pages.borrow_mut());
        let (face, size) = (atlas.face.clone(), atlas.size);
        let kerning = |first, second| face.kerning(first, second, size);
        self.glyphs.borrow_mut().cover(text, |letter| atlas.add(letter, &mut pages), kerning)
    }

    #[inline]
    pub fn lay_out(&self, text: &str, format: &Format, layout: &mut Layout) -> Result<(), String> {
        self.prepare(text)?;
        layout.arrange(text, &self.glyphs.borrow(), format);
        Ok(())
    }

    /// For a text that overflows at `size` points: the size, whole points less, at which it should fit.
    /// That is an estimate from this font's glyphs, so ask again with the smaller font.
    pub fn size_that_fits(&self, text: &str, format: &Format, size: f32) -> Result<Option<f32>, String> {
        self.prepare(text)?;
        Ok(size_that_fits(text, &self.glyphs.borrow(), format, size))
    }
}
