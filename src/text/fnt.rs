//! The `.fnt` file of a bitmap font: text, XML or binary. Like the engine, it ignores counts and unknown keys.

use batchlab_base::geometry::{Rect, Vec2, vec2};

use crate::glyphs::{Glyph, Glyphs};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fnt {
    /// The image, relative to the `.fnt` file.
    pub image: String,
    /// The size that the font was made at, in pixels.
    pub size: f32,
    pub line_height: f32,
    pub chars: Vec<Char>,
    pub kernings: Vec<(u32, u32, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Char {
    pub id: u32,
    pub area: Rect,
    pub offset: Vec2,
    pub advance: f32,
}

impl Char {
    fn new(id: u32, [x, y, width, height, x_offset, y_offset, advance]: [f32; 7]) -> Self {
        let offset = vec2(x_offset, y_offset).trunc();
        Self { id, area: Rect::new(x, y, width, height), offset, advance: advance.trunc() }
    }
}

const SEVERAL_PAGES: &str = "the font has several pages, and cocos2d-x takes only one; export it to one larger image";

impl Fnt {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let mut font = Self::default();
        match bytes.strip_prefix(b"BMF") {
            Some([3, blocks @ ..]) => font.read_blocks(blocks)?,
            Some(_) => return Err("only version 3 of the binary .fnt format can be read, in cocos2d-x too".into()),
            None => font.read_text(&encoding_rs::UTF_8.decode(bytes).0)?,
        }
        let lacks =
            [(font.line_height <= 0.0, "lineHeight"), (font.image.is_empty(), "page"), (font.chars.is_empty(), "char")];
        if let Some((_, part)) = lacks.iter().find(|(lacking, _)| *lacking) {
            return Err(format!("this is not a whole bitmap font: it has no {part}"));
        }
        // BMFont writes a negative size where it matched the height of the letters.
        font.size = if font.size == 0.0 { font.line_height } else { font.size.abs() };
        Ok(font)
    }

    /// `image_offset` is where the font's image begins in a texture of `texture_size`.
    pub(crate) fn glyphs(&self, texture_size: Vec2, image_offset: Vec2) -> Glyphs {
        let mut glyphs = Glyphs::default();
        glyphs.kerns_early = true;
        // The engine drops characters past the Basic Multilingual Plane.
        let letter = |id: u32| char::from_u32(id).filter(|_| id <= 0xFFFF);
        for &Char { id, area, offset, advance } in &self.chars {
            let uv = Rect { origin: (area.origin + image_offset) / texture_size, size: area.size / texture_size };
            if let Some(letter) = letter(id) {
                glyphs.insert(letter, Glyph { area: Glyph::area_at(offset, area.size), advance, page: 0, uv });
            }
        }
        for &(first, second, amount) in &self.kernings {
            if let Some((first, second)) = letter(first).zip(letter(second)) {
                glyphs.insert_pair(first, second, amount);
            }
        }
        glyphs
    }

    /// Both forms of text are tags with `key=value` pairs: one to a line, or one to an XML element.
    fn read_text(&mut self, text: &str) -> Result<(), String> {
        let is_xml = text.trim_start().starts_with('<');
        let mut line = 1;
        for tag in text.split_inclusive(if is_xml { &['<'][..] } else { &['\n', '\r'] }) {
            self.read_tag(Tag(tag.trim())).map_err(|cause| format!("line {line}: {cause}"))?;
            line += tag.matches('\n').count();
        }
        Ok(())
    }

    fn read_tag(&mut self, tag: Tag) -> Result<(), String> {
        // Hiero and BMFont write the id -1, for the glyph of unknown characters.
        let id = |key| tag.number(key).map(|id| id as i64 as u32);
        match tag.0.split_whitespace().next() {
            Some("info") => self.size = tag.number("size")?.trunc(),
            Some("common") => self.line_height = tag.number("lineHeight")?.trunc(),
            Some("page") if id("id")? > 0 => return Err(SEVERAL_PAGES.into()),
            Some("page") => self.image = tag.text("file")?.to_owned(),
            Some("char") => {
                let (id, mut numbers) = (id("id")?, [0.0; 7]);
                for (number, key) in
                    numbers.iter_mut().zip(["x", "y", "width", "height", "xoffset", "yoffset", "xadvance"])
                {
                    *number = tag.number(key)?;
                }
                self.chars.push(Char::new(id, numbers));
            }
            Some("kerning") => self.kernings.push((id("first")?, id("second")?, tag.number("amount")?.trunc())),
            _ => {}
        }
        Ok(())
    }

    fn read_blocks(&mut self, mut blocks: &[u8]) -> Result<(), String> {
        let id = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
        let short = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]]));
        while !blocks.is_empty() {
            let (header, rest) = blocks.split_at_checked(5).ok_or("the file is cut short")?;
            let (block, rest) = rest.split_at_checked(id(&header[1..]) as usize).ok_or("the file is cut short")?;
            blocks = rest;
            match header[0] {
                1 if block.len() >= 2 => self.size = short(block),
                2 if block.len() >= 2 => self.line_height = short(block),
                3 => {
                    let mut names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                    self.image = String::from_utf8_lossy(names.next().unwrap_or_default()).into_owned();
                    if names.next().is_some() {
                        return Err(SEVERAL_PAGES.into());
                    }
                }
                4 => {
                    self.chars.extend(block.as_chunks::<20>().0.iter().map(|record| {
                        Char::new(id(record), std::array::from_fn(|field| short(&record[4 + 2 * field..])))
                    }))
                }
                5 => {
                    // The engine miscounts these, and reads only the first half.
                    let records = block.as_chunks::<10>().0.iter().take(block.len() / 20);
                    self.kernings.extend(records.map(|record| (id(record), id(&record[4..]), short(&record[8..]))));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Tag<'a>(&'a str);

impl<'a> Tag<'a> {
    fn text(self, key: &str) -> Result<&'a str, String> {
        let mut rest = self.0;
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next() {
                Some(quote @ ('"' | '\'')) => after[1..].split_once(quote).unwrap_or((&after[1..], "")),
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            if before.split_whitespace().next_back() == Some(key) {
                return Ok(value);
            }
        }
        Err(format!("{key} is missing"))
    }

    fn number(self, key: &str) -> Result<f32, String> {
        let text = self.text(key)?;
        let number = text.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("{key} is \"{text}\", which is not a number"))
    }
}
