//! Sprite sheets in the four plist formats of Zwoptex and TexturePacker. Lengths are in pixels.

use std::sync::Arc;

use batchlab_base::geometry::{Rect, Vec2, vec2};

use crate::plist::Fields;
use crate::{PixelFormat, plist};

pub struct Sheet {
    /// The image that the sheet names, relative to itself.
    pub image: Option<String>,
    /// What it asks its image to be converted to.
    pub pixel_format: Option<PixelFormat>,
    pub frames: Vec<(String, Region)>,
    /// Other names, each with the frame that it stands for.
    pub aliases: Vec<(String, String)>,
}

/// The part of a texture that a sprite shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// From the texture's top left. The size is the upright one, even if the pixels lie `rotated`.
    pub rect: Rect,
    /// Whether it is stored a quarter turn clockwise.
    pub rotated: bool,
    /// From the centre of the untrimmed picture to the centre of `rect`.
    pub offset: Vec2,
    pub untrimmed_size: Vec2,
    pub anchor: Option<Vec2>,
    pub outline: Option<Arc<Outline>>,
    /// Whether its name ends in `.9.png`.
    pub is_nine_patch: bool,
}

/// Triangles that stand in for a frame's rectangle.
#[derive(Debug, PartialEq)]
pub struct Outline {
    /// Each one's place in the untrimmed picture, from its bottom left, and in the texture.
    pub vertices: Vec<(Vec2, Vec2)>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// Whether it was traced as the game ran, and not read from a sheet.
    pub is_traced: bool,
}

impl Region {
    pub fn new(rect: Rect) -> Self {
        Self { rect, untrimmed_size: rect.size, ..Self::default() }
    }
}

impl Sheet {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let root = plist::parse(bytes)?;
        let root = Fields::of(&root)?;
        let metadata = root.dictionary("metadata");
        let format = metadata.map_or(0.0, |metadata| metadata.number("format").trunc());
        let read = match format {
            0.0 => format_0,
            1.0 => format_1,
            2.0 => format_2,
            3.0 => format_3,
            _ => return Err(format!("the sheet has format {format}; the engine reads 0 to 3")),
        };
        let image = metadata.map(|metadata| metadata.text("textureFileName")).filter(|name| !name.is_empty());
        let pixel_format = metadata.and_then(|metadata| PixelFormat::named(metadata.text("pixelFormat")));
        let mut sheet = Self { image: image.map(String::from), pixel_format, frames: Vec::new(), aliases: Vec::new() };
        for (name, frame) in root.dictionary("frames").ok_or("this is not a sprite sheet: it has no \"frames\"")?.0 {
            let in_frame = |cause| format!("frame \"{name}\": {cause}");
            let frame = Fields::of(frame).map_err(in_frame)?;
            sheet.frames.push((
                name.clone(),
                Region { is_nine_patch: name.ends_with(".9.png"), ..read(frame).map_err(in_frame)? },
            ));
            let aliases = frame.list("aliases").iter().filter_map(plist::Value::as_string);
            sheet.aliases.extend(aliases.map(|alias| (alias.to_owned(), name.clone())));
        }
        Ok(sheet)
    }
}

fn format_0(frame: Fields) -> Result<Region, String> {
    let pair = |x, y| vec2(frame.number(x), frame.number(y));
    Ok(Region {
        rect: Rect { origin: pair("x", "y"), size: pair("width", "height") },
        offset: pair("offsetX", "offsetY"),
        untrimmed_size: pair("originalWidth", "originalHeight").trunc().abs(),
        ..Region::default()
    })
}

fn format_1(frame: Fields) -> Result<Region, String> {
    let (rect, offset, untrimmed_size) = (frame.rect("frame"), frame.point("offset"), frame.point("sourceSize"));
    Ok(Region { rect, offset, untrimmed_size, ..Region::default() })
}

fn format_2(frame: Fields) -> Result<Region, String> {
    Ok(Region { rotated: frame.flag("rotated"), ..format_1(frame)? })
}

fn format_3(frame: Fields) -> Result<Region, String> {
    let untrimmed_size = frame.point("spriteSourceSize");
    Ok(Region {
        rect: Rect { origin: frame.rect("textureRect").origin, size: frame.point("spriteSize") },
        rotated: frame.flag("textureRotated"),
        offset: frame.point("spriteOffset"),
        untrimmed_size,
        anchor: frame.has("anchor").then(|| frame.point("anchor")),
        outline: frame.has("vertices").then(|| outline(frame, untrimmed_size.y)).transpose()?,
        is_nine_patch: false,
    })
}

fn outline(frame: Fields, height: f32) -> Result<Arc<Outline>, String> {
    let (places, texels, triangles) =
        (frame.numbers("vertices"), frame.numbers("verticesUV"), frame.numbers("triangles"));
    let vertex = |(&[x, y], &texel): (&[f32; 2], &[f32; 2])| (vec2(x, height - y), Vec2::from_array(texel));
    let vertices: Vec<_> = places.as_chunks().0.iter().zip(texels.as_chunks().0).map(vertex).collect();
    let index = |&index: &f32| match (index as usize) < vertices.len() {
        true => Ok(index as u32),
        false => Err(format!("its polygon has no vertex {index}")),
    };
    let indices = triangles[..triangles.len() / 3 * 3].iter().map(index).collect::<Result<_, _>>()?;
    Ok(Arc::new(Outline { vertices, indices, is_traced: false }))
}
