//! Marked stand-ins: a box for a kind of node that batchlab lacks, and a texture for one that a capture could not read.

use std::sync::Arc;

use batchlab_assets::{Image, Texture};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Rect, Rgba, UVec2, Vec2, WHITE, uvec2, vec2};
use batchlab_batch::{Blend, DrawKind, Quad};
use batchlab_labels::FontCache;
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Paint, Place, Singleton, World};
use batchlab_text::{Align, Fonts, Format, Ink, Layout};
use rustc_hash::FxHashMap;

pub static PLACEHOLDER: Class = Class::new("lab.Placeholder", &NODE);

/// Of a box whose node has no size, in points.
const SIZE: Vec2 = vec2(140.0, 80.0);
const FONT_SIZE: f32 = 13.0;
const BORDER: u32 = 2;
const MAGENTA: Rgba = [255, 0, 255, 255];
/// Premultiplied, and partly clear, so that what is behind a box can be made out.
const FILL: Rgba = [70, 0, 70, 170];
const CHECKS: [Rgba; 2] = [[110, 110, 110, 200], [150, 110, 150, 200]];

struct Placeholder(Arc<Texture>);

/// The picture for each title.
#[derive(Default)]
struct Pictures(FxHashMap<String, Arc<Texture>>);

impl Singleton for Pictures {}

impl Content for Placeholder {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let size = at.node.placement.size();
        let area =
            if size.min_element() > 0.0 { Rect::of_size(size) } else { Rect { origin: -SIZE / 2.0, size: SIZE } };
        let quad = Quad::upright(area, Rect::of_size(Vec2::ONE), at.node.tint(true));
        canvas.quads(at, Paint::textured(DrawKind::Placeholder, &self.0, Blend::PREMULTIPLIED), [quad]);
    }
}

/// `class` is [`PLACEHOLDER`] or a subclass. From now on the run's counts are approximate.
pub fn create_placeholder(world: &mut World, class: &'static Class, title: &str) -> Result<NodeId> {
    world.log.placeholders.get_or_insert_default().insert(title.into());
    let picture = match world.singletons.get::<Pictures>().0.get(title) {
        Some(picture) => picture.clone(),
        None => titled_box(&mut world.singletons.get::<FontCache>().0, title).map_err(Error::new)?,
    };
    world.singletons.get::<Pictures>().0.insert(title.into(), picture.clone());
    world.create(class, Placeholder(picture))
}

/// A placeholder if they are allowed, and otherwise an error that names what batchlab lacks.
pub fn stand_in_for(world: &mut World, class: &'static Class, title: &str, lacked: &str) -> Result<NodeId> {
    if world.log.placeholders.is_none() {
        let error = Error::new(format!("batchlab does not have {lacked}, which could change what is drawn"));
        return Err(error.with_note("--placeholders draws a marked box in its place, and makes counts approximate"));
    }
    create_placeholder(world, class, title)
}

/// A chequered texture of its own.
pub fn stand_in_texture(world: &mut World, name: String, size: UVec2) -> Result<Arc<Texture>> {
    Image::check_size(size).map_err(Error::new)?;
    let mut image = Image::filled(size, CHECKS[0], true);
    paint(&mut image, |at, _| CHECKS[((at.x / 8 + at.y / 8) % 2) as usize]);
    world.count_texture(Texture::new(name, image))
}

fn titled_box(fonts: &mut Fonts, title: &str) -> Result<Arc<Texture>, String> {
    let format = Format { dimensions: SIZE, horizontal: Align::Center, vertical: Align::Center, ..Format::default() };
    let (font, text, mut layout) = (fonts.system(None, FONT_SIZE, 0.0)?, title.replace('.', ".\n"), Layout::default());
    font.lay_out(&text, &format, &mut layout)?;
    let texture = font.texture(&text, &layout, 1.0, Ink { fill: WHITE, stroke: WHITE })?;
    let size = texture.size;
    texture.paint(|image| {
        paint(image, |at, ink| match at.min(size - 1 - at).min_element() < BORDER {
            true => MAGENTA,
            false => [0, 1, 2, 3].map(|channel| ink[channel].max(FILL[channel])),
        });
    });
    Ok(texture)
}

fn paint(image: &mut Image, color: impl Fn(UVec2, Rgba) -> Rgba) {
    let width = image.size.x;
    for (pixel, place) in image.pixels.iter_mut().zip(0..) {
        *pixel = color(uvec2(place % width, place / width), *pixel);
    }
}
