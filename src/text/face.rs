//! A TrueType or OpenType file, measured with FreeType's rounding, since the engine's layout comes from it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::LazyLock;

use batchlab_assets::Files;
use swash::scale::ScaleContext;
use swash::{CacheKey, FontRef, tag_from_bytes};

use crate::mask::Mask;

static BUILT_IN: LazyLock<Face> = LazyLock::new(|| {
    let mut files = Files::default();
    let path = files.find("fonts/DejaVuSans.ttf").ok().flatten().expect("the font is embedded");
    Face::new("DejaVu Sans", files.read(&path).expect("the font is embedded"), 0).expect("the embedded font is whole")
});

thread_local! {
    static SCALER: RefCell<ScaleContext> = RefCell::default();
}

/// DejaVu Sans, which stands in for every system font.
pub fn built_in_font() -> &'static Face {
    &BUILT_IN
}

pub struct Face {
    /// What reports call it.
    pub name: String,
    bytes: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
}

/// In whole pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heights {
    pub ascent: f32,
    pub descent: f32,
    /// From one baseline to the next, as the font's designer meant it.
    pub line: f32,
}

pub(crate) fn has_outlines(font: FontRef) -> bool {
    [b"glyf", b"CFF ", b"CFF2"].into_iter().any(|tag| font.table(tag_from_bytes(tag)).is_some())
}

impl Face {
    /// `index` picks a font from a collection.
    pub fn new(name: impl Into<String>, mut bytes: Cow<'static, [u8]>, index: u32) -> Result<Self, String> {
        let FontRef { offset, key, .. } =
            FontRef::from_index(&bytes, index as usize).ok_or("this is not a TrueType or OpenType font")?;
        sort_tables(&mut bytes, offset as usize);
        let font = FontRef { data: &bytes, offset, key };
        let has_tables = [b"cmap", b"head", b"hhea", b"hmtx", b"maxp"].map(|tag| font.table(tag_from_bytes(tag)));
        let has_advances = font.table(tag_from_bytes(b"hhea")).and_then(|header| word(header, 34)) > Some(0);
        if has_tables.contains(&None) || !has_advances || !has_outlines(font) || font.metrics(&[]).units_per_em == 0 {
            return Err("the font is cut short or damaged, or has no outlines".into());
        }
        Ok(Self { name: name.into(), bytes, offset, key })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn has(&self, letter: char) -> bool {
        self.glyph(letter) != 0
    }

    /// Tells this face from all others in the process.
    pub(crate) fn id(&self) -> u64 {
        self.key.value()
    }

    pub(crate) fn heights(&self, size: f32) -> Heights {
        let metrics = self.font().metrics(&[]);
        // FreeType prefers the horizontal header, where swash may take another table.
        let header =
            |at| self.table(b"hhea").and_then(|table| word(table, at)).map_or(0.0, |units| f32::from(units as i16));
        let (ascent, descent, gap) = match header(4) {
            0.0 => (metrics.ascent, metrics.descent, metrics.leading),
            ascent => (ascent, -header(6), header(8)),
        };
        let [ascent, descent, line] = [ascent, descent, ascent + descent + gap].map(|units| self.pixels(units, size));
        Heights { ascent: ascent.ceil(), descent: descent.ceil(), line: line.round() }
    }

    pub(crate) fn advance(&self, letter: char, size: f32) -> f32 {
        let units = self.font().glyph_metrics(&[]).advance_width(self.glyph(letter));
        self.pixels(units, size)
    }

    /// In whole pixels. Only the `kern` table counts, as in FreeType, which also lessens it for small text.
    pub fn kerning(&self, first: char, second: char, size: f32) -> f32 {
        let units = self.kern_pair([self.glyph(first), self.glyph(second)]).unwrap_or(0);
        (self.pixels(f32::from(units), size) * (size.round() / 25.0).min(1.0) + 0.5).floor()
    }

    /// A character that the font lacks gets its empty box. None if a side would be longer than `max_side`.
    pub(crate) fn mask(&self, letter: char, size: f32, hinted: bool, outline: f32, max_side: u32) -> Option<Mask> {
        // Asked to hint a font without instructions, swash would invent some; the engine does not.
        let hinted = hinted && self.table(b"fpgm").or(self.table(b"CFF ")).is_some();
        let shape = SCALER.with_borrow_mut(|context| {
            context.builder(self.font()).size(size).hint(hinted).build().scale_outline(self.glyph(letter))
        });
        Mask::of(&shape.unwrap_or_default(), outline, max_side)
    }

    fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.bytes, offset: self.offset, key: self.key }
    }

    fn table(&self, tag: &[u8; 4]) -> Option<&[u8]> {
        self.font().table(tag_from_bytes(tag))
    }

    fn glyph(&self, letter: char) -> u16 {
        self.font().charmap().map(letter)
    }

    /// To the nearest 64th.
    fn pixels(&self, units: f32, size: f32) -> f32 {
        let units_per_em = self.table(b"head").and_then(|table| word(table, 18)).unwrap_or(1);
        (units * size * 64.0 / f32::from(units_per_em)).round() / 64.0
    }

    /// Searches the first subtable, if it is a horizontal list of pairs.
    fn kern_pair(&self, glyphs: [u16; 2]) -> Option<i16> {
        let table = self.table(b"kern").filter(|table| word(table, 0) == Some(0) && word(table, 8) == Some(1))?;
        let pairs = table.get(18..)?.as_chunks::<6>().0;
        let pairs = &pairs[..pairs.len().min(word(table, 10)?.into())];
        let found = pairs.binary_search_by_key(&glyphs.map(Some), |pair| [word(pair, 0), word(pair, 2)]).ok()?;
        word(&pairs[found], 4).map(|units| units as i16)
    }
}

/// swash searches the table directory by halves. FreeType reads all of it, so some fonts get by with it unsorted.
fn sort_tables(bytes: &mut Cow<'static, [u8]>, font: usize) {
    let directory = font + 12..font + 12 + 16 * usize::from(word(bytes, font + 4).unwrap_or(0));
    if bytes.get(directory.clone()).is_some_and(|records| !records.as_chunks::<16>().0.is_sorted()) {
        bytes.to_mut()[directory].as_chunks_mut::<16>().0.sort_unstable();
    }
}

fn word(table: &[u8], at: usize) -> Option<u16> {
    table.get(at..)?.first_chunk().copied().map(u16::from_be_bytes)
}
