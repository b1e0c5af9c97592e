//! A font that is a grid of equal cells, in the order of the character codes.

use batchlab_assets::plist;
use batchlab_assets::plist::Fields;
use batchlab_base::geometry::{Rect, UVec2, Vec2, uvec2, vec2};

use crate::glyphs::{Glyph, Glyphs};

/// More than any alphabet needs.
const MAX_CELLS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CharMap {
    cell: UVec2,
    /// The code of the top left cell.
    first: u32,
}

impl CharMap {
    pub fn new(cell: Vec2, first: u32) -> Result<Self, String> {
        if !cell.cmpge(Vec2::ONE).all() {
            return Err(format!("a cell is {}x{}; it must be at least 1x1", cell.x, cell.y));
        }
        Ok(Self { cell: cell.as_uvec2(), first })
    }

    /// Reads the property list form. Also gives the image's name, which is relative to that file.
    pub fn parse(bytes: &[u8]) -> Result<(Self, String), String> {
        let root = plist::parse(bytes)?;
        let fields = Fields::of(&root)?;
        if fields.number("version") != 1.0 {
            return Err("this is not a character map: its version must be 1".into());
        }
        let cell = vec2(fields.number("itemWidth"), fields.number("itemHeight"));
        Ok((Self::new(cell, fields.number("firstChar") as u32)?, fields.text("textureFilename").to_owned()))
    }

    pub fn cell(self) -> Vec2 {
        self.cell.as_vec2()
    }

    pub fn first(self) -> u32 {
        self.first
    }

    /// The part of an image that a cell covers, counting row by row. None if the image is narrower than a cell.
    pub fn uv(self, cell: u32, image_size: Vec2) -> Option<Rect> {
        let columns = (image_size.x / self.cell().x) as u32;
        let place = uvec2(cell.checked_rem(columns)?, cell / columns).as_vec2();
        Some(Rect { origin: place * self.cell() / image_size, size: self.cell() / image_size })
    }

    pub(crate) fn glyphs(self, image_size: UVec2) -> Glyphs {
        let (mut glyphs, size) = (Glyphs::default(), self.cell());
        for cell in 0..(image_size / self.cell).element_product().min(MAX_CELLS) {
            let letter = char::from_u32(self.first.saturating_add(cell));
            if let Some((letter, uv)) = letter.zip(self.uv(cell, image_size.as_vec2())) {
                glyphs.insert(letter, Glyph { area: Glyph::area_at(Vec2::ZERO, size), advance: size.x, page: 0, uv });
            }
        }
        glyphs
    }
}
