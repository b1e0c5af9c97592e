//! Bakes a style of text into a bitmap font.

use batchlab_assets::Image;
use batchlab_base::geometry::{IVec2, Rect, Rgba, Vec2};
use batchlab_text::{Char, Edge, Fnt, Font, Fonts, Format, Layer, Layout, Letter};

use crate::art::Style;
use crate::game::Game;

/// Baking stops after this many texels. The TrueType font still draws the remaining letters.
const MOST_TEXELS: i32 = 1 << 20;
/// Kerning pairs are baked only for this many letters.
const MOST_KERNED: usize = 192;
/// A letter that has no kerning. Putting it after another letter measures that one's advance.
const PROBE: char = '|';

/// An image for each letter, in the order of the font's. Their areas are still at the origin.
pub struct Baked {
    pub fnt: Fnt,
    pub images: Vec<Image>,
}

/// `letters` has the most needed first, and no repeats. Letters that the font lacks are skipped.
pub fn bake(game: &Game, style: &Style, letters: &[char]) -> Option<Baked> {
    let (mut fonts, size) = (Fonts::default(), style.size as f32 / 10.0);
    let face = match &style.file {
        Some(name) => {
            let mut files = game.files();
            let path = files.find(name).ok()??;
            fonts.face(&mut files, &path).ok()?
        }
        None => {
            let built_in = batchlab_text::built_in_font();
            batchlab_text::Face::new(&built_in.name, built_in.bytes().into(), 0).ok()?.into()
        }
    };
    let edge = style.outline.map_or(Edge::Plain, |(width, _)| Edge::Outline(width as f32 / 10.0));
    let font = fonts.true_type(&face, size, edge).ok()?;
    let layers = Vec::from_iter(
        style.outline.map(|(_, color)| (Layer::Edge, color)).into_iter().chain([(Layer::Fill, style.color)]),
    );
    let (mut fnt, mut images, mut texels) = (Fnt { size: size.round(), ..Fnt::default() }, Vec::new(), 0);
    let pen = |text: &[char]| Some(last_letter(&font, text)?.map_or(0.0, |probe| probe.area.origin.x));
    for &letter in letters.iter().filter(|&&letter| face.has(letter) && u32::from(letter) <= 0xFFFF) {
        let (advance, shape) = (pen(&[letter, PROBE])? - pen(&[PROBE])?, last_letter(&font, &[letter])?);
        let image = paint(&font, shape, &layers);
        let offset = shape.map_or(Vec2::ZERO, |it| Vec2::new(it.area.origin.x, font.line_height() - it.area.max().y));
        fnt.chars.push(Char { id: letter.into(), area: Rect::of_size(image.size.as_vec2()), offset, advance });
        texels += image.pixels.len() as i32;
        images.push(image);
        if texels > MOST_TEXELS {
            break;
        }
    }
    let kerned = || fnt.chars.iter().take(MOST_KERNED).filter_map(|letter| char::from_u32(letter.id));
    let pairs = kerned().flat_map(|first| kerned().map(move |second| (first, second)));
    let kernings = pairs.map(|(first, second)| (first.into(), second.into(), face.kerning(first, second, size)));
    fnt.kernings = kernings.filter(|kerning| kerning.2 != 0.0).collect();
    fnt.line_height = font.line_height();
    (!images.is_empty()).then_some(Baked { fnt, images })
}

/// The last letter of `text`, as a label would place it. `Some(None)` if it draws nothing.
fn last_letter(font: &Font, text: &[char]) -> Option<Option<Letter>> {
    let (text, mut layout) = (String::from_iter(text), Layout::default());
    font.prepare(&text).ok()?;
    font.lay_out(&text, &Format { line_height: font.line_height(), ..Format::default() }, &mut layout).ok()?;
    Some(layout.letters.last().copied())
}

fn paint(font: &Font, shape: Option<Letter>, layers: &[(Layer, Rgba)]) -> Image {
    let size = shape.map_or(IVec2::ZERO, |shape| shape.area.size.round().as_ivec2());
    let (mut image, pages) = (Image::filled(size.as_uvec2(), [0; 4], true), font.pages());
    let Some(Letter { uv, page, .. }) = shape else { return image };
    let page = &pages[usize::from(page)].state().image;
    for &(layer, color) in layers {
        let from = ((uv.origin + font.edge().uv_offset(layer)) * page.size.as_vec2()).round().as_ivec2();
        for (pixel, place) in image.pixels.iter_mut().zip(0..) {
            let source = from + IVec2::new(place % size.x, place / size.x);
            paint_over(pixel, color, page.pixels[(source.y * page.size.x as i32 + source.x) as usize][3]);
        }
    }
    image
}

/// The pixel is premultiplied, and the colour is not.
fn paint_over(pixel: &mut Rgba, [red, green, blue, opacity]: Rgba, coverage: u8) {
    let alpha = f32::from(opacity) * f32::from(coverage) / (255.0 * 255.0);
    for (channel, paint) in pixel.iter_mut().zip([red, green, blue, 255]) {
        *channel = (f32::from(paint) * alpha + f32::from(*channel) * (1.0 - alpha)).round() as u8;
    }
}
