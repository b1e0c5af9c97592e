//! Bakes TrueType labels into bitmap fonts, one for each size and set of colours.

use std::collections::BTreeSet;
use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{IVec2, Rect, Rgba, UVec2, Vec2};
use batchlab_batch::{Blend, DrawKind};
use batchlab_labels::{Effect, FontCache, Label, LabelFont};
use batchlab_report::count;
use batchlab_scene::World;
use batchlab_text::{Char, Edge, Fnt, Font, Format, Layer, Layout, Letter, Overflow};
use etagere::{AtlasAllocator, size2};

use super::sheet::MAX_PICTURE_SIDE;
use super::swap::{Art, DrawnNode, Remedy, Style, Swap};

/// Kerning is kept for this many of the letters that were seen.
const MAX_KERNED: usize = 128;
/// Kerns with nothing, so it shows where the pen is.
const PROBE: char = '|';

pub static BAKE: Remedy = Remedy {
    change: |labels| format!("bake {} into a bitmap font", count(labels, "TrueType label")),
    explanation: "TrueType text always draws alone. The font has ASCII and the letters that were seen, \
                  in one size and colour.",
    is_text: true,
    replaces: false,
    find,
};

fn find(drawn: &DrawnNode) -> Option<Vec<Swap>> {
    let (label, scale) = (drawn.node.part::<Label>()?, drawn.world.view.content_scale);
    let LabelFont::TrueType(font) = label.font() else { return None };
    let (edge, under, silhouette) = match label.edge() {
        Effect::Outline => (Edge::Outline(font.outline * scale), Some(Layer::Edge), Layer::Silhouette),
        Effect::Glow => (Edge::Glow, Some(Layer::Edge), Layer::Fill),
        _ => (Edge::Plain, None, Layer::Fill),
    };
    let shadow =
        label.shadow.map(|it| (silhouette, it.color, (it.offset * Vec2::new(scale, -scale)).round().as_ivec2()));
    let under = under.map(|layer| (layer, label.effect_color, IVec2::ZERO));
    let layers = shadow.into_iter().chain(under).chain([(Layer::Fill, label.text_color, IVec2::ZERO)]).collect();
    let style = Style { file: font.file.to_string(), size: font.size * scale, edge, layers };
    let is_plain = drawn.draw()?.kind == DrawKind::TrueTypeText
        && label.blend == Blend::STRAIGHT
        && label.format().overflow != Overflow::Shrink
        && style.layers.iter().all(|layer| layer.2.abs().max_element() < 64);
    let fields = format!(", lineHeight = {}", label.format().line_height);
    is_plain.then(|| vec![Swap { node: drawn.id, edit: "font", fields, art: Some(Art::Baked(style)) }])
}

impl Style {
    /// A font with these letters and ASCII, and its image. `None` if they do not fit on a page.
    pub fn bake(&self, world: &mut World, seen: &BTreeSet<char>) -> Result<Option<(Fnt, Arc<Texture>)>> {
        let Some(path) = world.files.find(&self.file)? else { return Ok(None) };
        let fonts = &mut world.singletons.get::<FontCache>().0;
        let face = fonts.face(&mut world.files, &path)?;
        let font = fonts.true_type(&face, self.size, self.edge).map_err(Error::new)?;
        let letters: BTreeSet<char> =
            (' '..='~').chain(seen.iter().copied().filter(|letter| !letter.is_control())).collect();
        let Ok(glyphs) = letters.iter().map(|&letter| Glyph::measure(&font, letter)).collect::<Result<Vec<_>, _>>()
        else {
            return Ok(None);
        };
        let sides = [128, 256, 512, 1024, MAX_PICTURE_SIDE];
        let Some((image, chars)) = sides.into_iter().find_map(|side| self.paint(&font, &glyphs, side)) else {
            return Ok(None);
        };

        let kerned = || glyphs.iter().filter(|glyph| seen.contains(&glyph.letter)).take(MAX_KERNED);
        let kerning = |(first, second): (&Glyph, &Glyph)| {
            let together = last_letter(&font, &[first.letter, second.letter]).ok()??;
            let amount = together.area.origin.x - first.advance - second.shape?.area.origin.x;
            (amount != 0.0).then_some((first.letter.into(), second.letter.into(), amount))
        };
        let kernings =
            kerned().flat_map(|first| kerned().map(move |second| (first, second))).filter_map(kerning).collect();
        let fnt =
            Fnt { image: String::new(), size: self.size.round(), line_height: font.line_height(), chars, kernings };
        Ok(Some((fnt, Texture::new(self.file.clone(), image))))
    }

    fn paint(&self, font: &Font, glyphs: &[Glyph], side: u32) -> Option<(Image, Vec<Char>)> {
        let (mut image, pages) = (Image::filled(UVec2::splat(side), [0; 4], true), font.pages());
        let mut shelves = AtlasAllocator::new(size2(side as i32, side as i32));
        let offsets = || self.layers.iter().map(|layer| layer.2);
        let (least, most) = (offsets().fold(IVec2::ZERO, IVec2::min), offsets().fold(IVec2::ZERO, IVec2::max));
        let mut paint = |&Glyph { letter, advance, shape }: &Glyph| {
            let blank = Char { id: letter.into(), area: Rect::default(), offset: Vec2::ZERO, advance };
            let Some(Letter { area, uv, page, .. }) = shape else { return Some(blank) };
            let (page, size) = (&pages[usize::from(page)].state().image, area.size.round().as_ivec2());
            let cell = size + most - least;
            let corner = IVec2::from(shelves.allocate(size2(cell.x + 1, cell.y + 1))?.rectangle.min.to_array());
            for &(layer, color, offset) in &self.layers {
                let from = ((uv.origin + self.edge.uv_offset(layer)) * page.size.as_vec2()).round().as_ivec2();
                for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
                    let (source, target) = (from + at, corner + offset - least + at);
                    let coverage = page.pixels[(source.y * page.size.x as i32 + source.x) as usize][3];
                    paint_over(&mut image.pixels[(target.y * side as i32 + target.x) as usize], color, coverage);
                }
            }
            let offset = Vec2::new(area.origin.x, font.line_height() - area.max().y) + least.as_vec2();
            Some(Char { area: Rect { origin: corner.as_vec2(), size: cell.as_vec2() }, offset, ..blank })
        };
        let chars = glyphs.iter().map(&mut paint).collect::<Option<_>>()?;
        Some((image, chars))
    }
}

/// A letter as the label's own layout places it.
struct Glyph {
    letter: char,
    advance: f32,
    shape: Option<Letter>,
}

impl Glyph {
    fn measure(font: &Font, letter: char) -> Result<Self, String> {
        let pen = |text: &[char]| Ok::<_, String>(last_letter(font, text)?.map_or(0.0, |probe| probe.area.origin.x));
        Ok(Self { letter, advance: pen(&[letter, PROBE])? - pen(&[PROBE])?, shape: last_letter(font, &[letter])? })
    }
}

fn last_letter(font: &Font, text: &[char]) -> Result<Option<Letter>, String> {
    let (text, mut layout) = (String::from_iter(text), Layout::default());
    font.prepare(&text)?;
    font.lay_out(&text, &Format { line_height: font.line_height(), ..Format::default() }, &mut layout)?;
    Ok(layout.letters.last().copied())
}

/// The pixel is premultiplied, and the colour is not.
fn paint_over(pixel: &mut Rgba, [red, green, blue, opacity]: Rgba, coverage: u8) {
    let alpha = f32::from(opacity) * f32::from(coverage) / (255.0 * 255.0);
    for (channel, paint) in pixel.iter_mut().zip([red, green, blue, 255]) {
        *channel = (f32::from(paint) * alpha + f32::from(*channel) * (1.0 - alpha)).round() as u8;
    }
}
