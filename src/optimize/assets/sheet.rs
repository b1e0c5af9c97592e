//! Packs pictures into pages, and writes each page as a PNG, a plist and a `.fnt` for each font on it.

use std::fmt::Write;
use std::io::Cursor;

use batchlab_assets::{Image, Region, TextureId};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{IVec2, Rect, Rgba, UVec2, Vec2};
use batchlab_text::Fnt;
use batchlab_whatif::quote;
use etagere::{AtlasAllocator, size2};
use plist::{Dictionary, Value};
use rustc_hash::FxHashMap;

use super::swap::Picture;

const PAGE_SIDES: [u32; 6] = [64, 128, 256, 512, 1024, 2048];
/// Texels copied from around each picture, so that a filter meets what it met before. At an edge they repeat it.
const BORDER: i32 = 2;
/// The packer rounds heights up.
pub const MAX_PICTURE_SIDE: u32 = 1984;

/// A rectangle of a texture, in whole texels and with its border.
type Patch = (TextureId, IVec2, IVec2);

impl Picture {
    pub fn fits_a_page(&self) -> bool {
        self.region.rect.origin.is_finite()
            && self.region.rect.size.cmple(Vec2::splat(MAX_PICTURE_SIDE as f32)).all()
            && self.region.rect.size.cmpge(Vec2::ZERO).all()
    }

    fn patch(&self) -> Patch {
        let Region { rect, rotated, .. } = self.region;
        let stored = if rotated { Vec2::new(rect.size.y, rect.size.x) } else { rect.size };
        let corner = rect.origin.floor();
        (
            self.texture.id,
            corner.as_ivec2().saturating_sub(IVec2::splat(BORDER)),
            ((rect.origin + stored).ceil() - corner).as_ivec2() + 2 * BORDER,
        )
    }
}

struct Page {
    name: String,
    image: Image,
    frames: Dictionary,
}

pub struct Sheet {
    pages: Vec<Page>,
    /// Each patch's page, and how far it has moved.
    places: FxHashMap<Patch, (usize, Vec2)>,
    frame_names: FxHashMap<(usize, String), String>,
    fonts: Vec<(String, Vec<u8>)>,
}

impl Sheet {
    /// A picture may be given once for each use. If one page is too small, the first gets the textures used most.
    pub fn pack(pictures: &[Picture]) -> Self {
        let mut uses = FxHashMap::<TextureId, (usize, usize)>::default();
        (0..).zip(pictures).for_each(|(first, picture)| uses.entry(picture.texture.id).or_insert((0, first)).0 += 1);
        let mut seen = rustc_hash::FxHashSet::default();
        let mut left: Vec<_> = pictures.iter().filter(|picture| seen.insert(picture.patch())).collect();
        left.sort_by_key(|picture| std::cmp::Reverse((uses[&picture.texture.id], picture.patch().2.y)));

        let mut sheet = Self {
            pages: Vec::new(),
            places: FxHashMap::default(),
            frame_names: FxHashMap::default(),
            fonts: Vec::new(),
        };
        while !left.is_empty() {
            let layouts = PAGE_SIDES.map(|side| {
                let mut shelves = AtlasAllocator::new(size2(side as i32, side as i32));
                let place = |picture: &&Picture| {
                    Some(IVec2::from(shelves.allocate(picture.patch().2.to_array().into())?.rectangle.min.to_array()))
                };
                (side, left.iter().map(place).collect::<Vec<_>>())
            });
            let [.., largest] = &layouts;
            let (side, corners) = layouts.iter().find(|(_, corners)| !corners.contains(&None)).unwrap_or(largest);
            let (name, image) =
                (format!("fix-sheet-{}", sheet.pages.len() + 1), Image::filled(UVec2::splat(*side), [0; 4], false));
            sheet.pages.push(Page { name, image, frames: Dictionary::new() });
            let mut corners = corners.iter();
            left.retain(|picture| {
                corners.next().copied().flatten().map(|corner| sheet.copy(picture, corner)).is_none()
            });
        }
        sheet
    }

    /// Gives the fields of a rule that shows a picture which was packed.
    pub fn add_frame(&mut self, picture: &Picture) -> String {
        let (number, shift) = self.places[&picture.patch()];
        let (page, Region { rect, rotated, offset, untrimmed_size, .. }) = (&mut self.pages[number], &picture.region);
        let pair = |pair: Vec2| format!("{{{},{}}}", pair.x, pair.y);
        let frame = Dictionary::from_iter([
            ("frame", Value::from(format!("{{{},{}}}", pair(rect.origin + shift), pair(rect.size)))),
            ("offset", pair(*offset).into()),
            ("rotated", (*rotated).into()),
            ("sourceSize", pair(*untrimmed_size).into()),
        ]);
        let count = self.frame_names.len();
        let name = self
            .frame_names
            .entry((number, format!("{frame:?}")))
            .or_insert_with(|| format!("fix-{}-{}", stem(picture), count + 1));
        page.frames.insert(name.clone(), frame.into());
        format!(", sheet = \"{}.plist\", frame = {}", page.name, quote(name))
    }

    /// Gives the field of a rule that uses a font whose image was packed.
    pub fn add_font(&mut self, font: &Fnt, picture: &Picture) -> String {
        let (number, shift) = self.places[&picture.patch()];
        let (name, page) = (format!("fix-{}-{}.fnt", stem(picture), self.fonts.len() + 1), &self.pages[number]);
        let (Fnt { size, line_height, chars, kernings, .. }, side) = (font, page.image.size.x);
        let mut text = format!(
            "info face=\"{name}\" size={size} padding=0,0,0,0 spacing=0,0\n\
             common lineHeight={line_height} base={line_height} scaleW={side} scaleH={side} pages=1 packed=0\n\
             page id=0 file=\"{}.png\"\nchars count={}\n",
            page.name,
            chars.len()
        );
        for letter in chars {
            let Rect { origin, size } = Rect { origin: letter.area.origin + shift, ..letter.area };
            _ = write!(text, "char id={} x={} y={} width={} height={} ", letter.id, origin.x, origin.y, size.x, size.y);
            _ = writeln!(
                text,
                "xoffset={} yoffset={} xadvance={} page=0 chnl=15",
                letter.offset.x, letter.offset.y, letter.advance
            );
        }
        for (first, second, amount) in kernings {
            _ = writeln!(text, "kerning first={first} second={second} amount={amount}");
        }
        self.fonts.push((name.clone(), text.into_bytes()));
        format!(", font = {}", quote(&name))
    }

    pub fn files(self) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = Vec::new();
        for Page { name, image, frames } in self.pages {
            let metadata =
                Dictionary::from_iter([("format", Value::from(2)), ("textureFileName", format!("{name}.png").into())]);
            let (mut plist, mut png) = (Vec::new(), Cursor::new(Vec::new()));
            Value::from(Dictionary::from_iter([("frames", frames), ("metadata", metadata)]))
                .to_writer_xml(&mut plist)
                .map_err(Error::new)?;
            let (pixels, UVec2 { x, y }) = (image.pixels.as_flattened(), image.size);
            image::write_buffer_with_format(&mut png, pixels, x, y, image::ColorType::Rgba8, image::ImageFormat::Png)
                .map_err(Error::new)?;
            files.extend([(format!("{name}.png"), png.into_inner()), (format!("{name}.plist"), plist)]);
        }
        files.extend(self.fonts);
        Ok(files)
    }

    /// Onto the last page.
    fn copy(&mut self, picture: &Picture, corner: IVec2) {
        let (patch @ (_, from, size), number) = (picture.patch(), self.pages.len() - 1);
        let (source, page) = (&picture.texture.state().image, &mut self.pages[number].image);
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
            let (texel, target) = (from.saturating_add(at).clamp(IVec2::ZERO, source.size.as_ivec2() - 1), corner + at);
            let pixel = source.pixels[(texel.y * source.size.x as i32 + texel.x) as usize];
            page.pixels[(target.y * page.size.x as i32 + target.x) as usize] =
                if source.premultiplied { straighten(pixel) } else { pixel };
        }
        self.places.insert(patch, (number, corner.as_vec2() - from.as_vec2()));
    }
}

/// The colour that the engine premultiplies to exactly this one.
fn straighten([red, green, blue, alpha]: Rgba) -> Rgba {
    let [red, green, blue] =
        [red, green, blue].map(|channel| (u32::from(channel) * 256).div_ceil(u32::from(alpha) + 1).min(255) as u8);
    [red, green, blue, alpha]
}

/// What is safe of the texture's name in any file.
fn stem(picture: &Picture) -> String {
    let stem = std::path::Path::new(&picture.texture.name).file_stem().unwrap_or_default().to_string_lossy();
    stem.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-').take(40).collect()
}
