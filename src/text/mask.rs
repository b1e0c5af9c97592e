//! How much of each pixel a glyph covers.

use batchlab_base::geometry::{IVec2, UVec2, Vec2, vec2};
use swash::scale::outline::Outline;
use swash::zeno::{self, Command, Join, Origin, PathData, Point, Stroke};

/// Pixels that a glow looks across.
const REACH: i32 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Mask {
    /// From the pen, on the baseline, to the top left corner. Y points down.
    pub offset: IVec2,
    pub size: UVec2,
    /// Whether the glyph ends short of its top row's edge.
    pub has_partial_top: bool,
    pub fill: Vec<u8>,
    /// The fill, grown by the outline. Empty if there is none.
    pub outlined: Vec<u8>,
}

impl Mask {
    /// None if a side would be longer than `max_side`.
    pub fn of(shape: &Outline, outline: f32, max_side: u32) -> Option<Self> {
        let bounds = shape.bounds();
        let (min, max) = (vec2(bounds.min.x, bounds.min.y), vec2(bounds.max.x, bounds.max.y));
        if !max.cmpgt(min).all() {
            return Some(Self::default());
        }
        let has_partial_top = (max.y * 64.0).round() % 64.0 != 0.0;
        let (min, max) = ((min - outline).floor(), (max + outline).ceil());
        let size = Some((max - min).as_uvec2()).filter(|size| size.max_element() <= max_side)?;
        let (fill, mut outlined) = (render(shape.path(), min, size), Vec::new());
        if outline > 0.0 {
            outlined = render(&stroke(shape, outline), min, size);
            outlined.iter_mut().zip(&fill).for_each(|(stroke, fill)| *stroke = stroke.saturating_add(*fill));
        }
        Some(Self { offset: vec2(min.x, -max.y).as_ivec2(), size, has_partial_top, fill, outlined })
    }

    /// Each pixel's place, with its index in the masks.
    pub fn pixels(&self) -> impl Iterator<Item = (IVec2, usize)> + use<> {
        grid(self.size.as_ivec2()).zip(0..)
    }

    /// The strength of the engine's glow at a pixel, which may lie outside the mask.
    pub fn glow(&self, pixel: IVec2) -> u8 {
        // The engine stores the distance to the edge as a half, less a sixteenth for each pixel.
        (halo(0.5 - self.distance(pixel, |cover| cover) / 16.0) * 255.0) as u8
    }

    /// Axmol's glow, as the halo and the letter that is laid over it.
    pub fn soft_glow(&self, pixel: IVec2, font_size: f32) -> [u8; 2] {
        // Its fields are made at one size, and reach six pixels each way.
        let step = 32.0 / font_size / 12.0;
        let (outside, inside) = (self.distance(pixel, |cover| cover), self.distance(pixel, |cover| 255 - cover));
        let field = 0.5 + step * if outside > 0.0 { -outside } else { inside.min(REACH as f32) };
        let letter = smooth((field - 0.1) / 0.8);
        let both = letter.max(halo(field));
        [both * (1.0 - letter) / (1.0 - both * letter).max(f32::EPSILON), both * letter]
            .map(|share| (share * 255.0) as u8)
    }

    /// How far it is to the shape whose coverage `shape` gives from the letter's.
    fn distance(&self, pixel: IVec2, shape: impl Fn(u8) -> u8) -> f32 {
        let near = grid(IVec2::splat(2 * REACH + 1)).map(|step| step - REACH);
        let distances = near.filter_map(|step| {
            let cover = shape(index_in(self.size, pixel + step).map_or(0, |index| self.fill[index]));
            (cover > 0).then(|| Vec2::length(step.as_vec2()) + 0.5 - f32::from(cover) / 255.0)
        });
        distances.fold(f32::INFINITY, f32::min)
    }
}

fn halo(field: f32) -> f32 {
    smooth(2.0 * field.max(0.0).sqrt() - 1.0)
}

fn smooth(ramp: f32) -> f32 {
    let ramp = ramp.clamp(0.0, 1.0);
    ramp * ramp * (3.0 - 2.0 * ramp)
}

fn render(path: impl PathData, min: Vec2, size: UVec2) -> Vec<u8> {
    zeno::Mask::new(path).origin(Origin::BottomLeft).size(size.x, size.y).offset((-min.x, -min.y)).render().0
}

/// The stroke of a curve that doubles back can shoot off too far for the rasteriser's numbers, so it is reined in.
fn stroke(shape: &Outline, outline: f32) -> Vec<Command> {
    let (mut commands, bounds) = (Vec::new(), shape.bounds());
    zeno::apply(shape.path(), Stroke::new(2.0 * outline).join(Join::Round), None, &mut commands);
    let near = |point: &mut Point| {
        point.x = point.x.max(bounds.min.x - 4096.0).min(bounds.max.x + 4096.0);
        point.y = point.y.max(bounds.min.y - 4096.0).min(bounds.max.y + 4096.0);
    };
    for command in &mut commands {
        match command {
            Command::MoveTo(end) | Command::LineTo(end) => near(end),
            Command::QuadTo(control, end) => [control, end].into_iter().for_each(near),
            Command::CurveTo(first, second, end) => [first, second, end].into_iter().for_each(near),
            Command::Close => {}
        }
    }
    commands
}

/// The places in a rectangle, row by row.
pub(crate) fn grid(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// Where a pixel is kept in an image, if it is inside.
pub(crate) fn index_in(size: UVec2, pixel: IVec2) -> Option<usize> {
    let pixel = pixel.as_uvec2();
    pixel.cmplt(size).all().then(|| (pixel.y * size.x + pixel.x) as usize)
}
