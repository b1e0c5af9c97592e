//! Index files: the plists, `.fnt` files and Spine atlases that point into an image. This reads them, and rewrites them
//! to point into a sheet.

use std::fmt::Write;
use std::path::Path;

use batchlab_assets::plist::{self, Dictionary, Fields, Value};
use batchlab_assets::{Region, Sheet};
use batchlab_base::geometry::{Rect, UVec2, Vec2};
use batchlab_spine::Atlas;
use batchlab_text::Fnt;

pub enum Index {
    /// With its frames, in the order of its dictionary.
    Plist(Value, Vec<(String, Region)>),
    Font(Fnt),
    /// With the file that it was read from.
    Spine(Atlas, Vec<u8>),
}

impl Index {
    pub fn parse(path: &Path, bytes: &[u8]) -> Option<Self> {
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("fnt")) {
            return Fnt::parse(bytes).ok().map(Self::Font);
        }
        Some(Self::Plist(plist::parse(bytes).ok()?, Sheet::parse(bytes).ok()?.frames))
    }

    /// The texels of each frame or letter.
    pub fn areas(&self) -> Vec<Rect> {
        match self {
            Self::Plist(_, frames) => frames.iter().map(|(_, region)| stored_area(region)).collect(),
            Self::Font(fnt) => fnt.chars.iter().map(|letter| letter.area).collect(),
            Self::Spine(atlas, _) => {
                atlas.regions.iter().map(|it| Rect { origin: it.origin, size: it.extent() }).collect()
            }
        }
    }

    /// Which of its images an area lies on.
    pub fn page_of(&self, area: usize) -> usize {
        if let Self::Spine(atlas, _) = self { atlas.regions[area].page } else { 0 }
    }

    /// The file's new text. `shifts` says how far each of its areas has moved.
    pub fn moved(&self, shifts: &[Vec2], image: &str, size: UVec2) -> Vec<u8> {
        match self {
            Self::Font(fnt) => font_text(fnt, shifts, image, size),
            Self::Spine(atlas, file) => atlas.on_one_page(file, image, size.to_array(), shifts),
            Self::Plist(root, frames) => {
                let mut root = root.as_dictionary().cloned().unwrap_or_default();
                let entries = root.get_mut("frames").and_then(Value::as_dictionary_mut);
                for (frame, (&shift, _)) in
                    entries.into_iter().flat_map(|it| it.values_mut()).zip(shifts.iter().zip(frames))
                {
                    frame.as_dictionary_mut().into_iter().for_each(|frame| shift_frame(frame, shift));
                }
                plist_text(root, image, size)
            }
        }
    }
}

fn stored_area(Region { rect, rotated, outline, .. }: &Region) -> Rect {
    let stored = Rect { size: if *rotated { Vec2::new(rect.size.y, rect.size.x) } else { rect.size }, ..*rect };
    let texels = outline.iter().flat_map(|outline| &outline.vertices).map(|&(_, texel)| texel);
    Rect::around(stored.corners().into_iter().chain(texels))
}

/// Every other field stays: rotation, trimming, aliases and anchor.
fn shift_frame(frame: &mut Dictionary, shift: Vec2) {
    let (old, mut new) = (Fields(frame), Vec::<(&str, Value)>::new());
    for key in ["frame", "textureRect"].into_iter().filter(|key| old.has(key)) {
        new.push((key, rect_text(Rect { origin: old.rect(key).origin + shift, ..old.rect(key) }).into()));
    }
    for (key, shift) in [("x", shift.x), ("y", shift.y)].into_iter().filter(|(key, _)| old.has(key)) {
        new.push((key, f64::from(old.number(key) + shift).into()));
    }
    if old.has("verticesUV") {
        let numbers = old.numbers("verticesUV").into_iter().zip(shift.to_array().into_iter().cycle());
        new.push(("verticesUV", Vec::from_iter(numbers.map(|(at, shift)| (at + shift).to_string())).join(" ").into()));
    }
    new.into_iter().for_each(|(key, value)| _ = frame.insert(key.into(), value));
}

fn rect_text(Rect { origin, size }: Rect) -> String {
    format!("{{{{{},{}}},{{{},{}}}}}", origin.x, origin.y, size.x, size.y)
}

/// A plist for loose pictures. Each comes with its area, and whether it has straight alpha.
pub fn new_plist(pictures: impl Iterator<Item = (String, Rect, bool)>, image: &str, size: UVec2) -> Vec<u8> {
    let frame = |(name, area, is_straight): (String, Rect, bool)| {
        let source_size = format!("{{{},{}}}", area.size.x, area.size.y);
        let fields = [("frame", rect_text(area)), ("offset", "{0,0}".into()), ("sourceSize", source_size)];
        let mut fields = Dictionary::from_iter(fields);
        fields.extend(is_straight.then(|| ("straight".into(), true.into())));
        (name, Value::from(fields))
    };
    let (frames, metadata) = (Dictionary::from_iter(pictures.map(frame)), Dictionary::from_iter([("format", 1)]));
    plist_text(Dictionary::from_iter([("frames", frames), ("metadata", metadata)]), image, size)
}

fn plist_text(mut root: Dictionary, image: &str, size: UVec2) -> Vec<u8> {
    let mut metadata = root.get("metadata").and_then(Value::as_dictionary).cloned().unwrap_or_default();
    // With no metadata, the format is 0.
    let format = metadata.get("format").cloned().unwrap_or(0.into());
    let size = format!("{{{},{}}}", size.x, size.y);
    metadata.extend([
        ("format".into(), format),
        ("textureFileName".into(), image.into()),
        ("size".into(), size.into()),
    ]);
    metadata.get_mut("realTextureFileName").into_iter().for_each(|name| *name = image.into());
    // With `smartupdate`, TexturePacker would skip its next export. With `pixelFormat`, the engine would convert the
    // whole sheet.
    metadata.retain(|key, _| key != "smartupdate" && key != "pixelFormat");
    root.insert("metadata".into(), metadata.into());
    let mut text = Vec::new();
    Value::from(root).to_writer_xml(&mut text).expect("a plist that was read can be written to memory");
    text.push(b'\n');
    text
}

pub fn font_text(fnt: &Fnt, shifts: &[Vec2], image: &str, UVec2 { x: width, y: height }: UVec2) -> Vec<u8> {
    let Fnt { size, line_height, chars, kernings, .. } = fnt;
    let mut text = format!(
        "info face=\"\" size={size} padding=0,0,0,0 spacing=0,0\n\
         common lineHeight={line_height} base={line_height} scaleW={width} scaleH={height} pages=1 packed=0\n\
         page id=0 file=\"{image}\"\nchars count={}\n",
        chars.len()
    );
    for (letter, &shift) in chars.iter().zip(shifts) {
        let (id, Vec2 { x, y }, size, offset) =
            (letter.id as i32, letter.area.origin + shift, letter.area.size, letter.offset);
        _ = write!(text, "char id={id} x={x} y={y} width={} height={} ", size.x, size.y);
        _ = writeln!(text, "xoffset={} yoffset={} xadvance={} page=0 chnl=15", offset.x, offset.y, letter.advance);
    }
    for (first, second, amount) in kernings {
        _ = writeln!(text, "kerning first={first} second={second} amount={amount}");
    }
    text.into_bytes()
}
