//! AutoPolygon: triangles around the visible part of a picture, so that a sprite fills fewer pixels.
//!
//! As in the engine, only the first island of pixels counts, from the top, and its holes are filled. The outline is our
//! own, so its vertices are not the engine's.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::{Image, Outline, Region};
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{IVec2, Rect, Vec2, vec2};
use batchlab_scene::{SpriteFrame, World};

/// The engine's indices have 16 bits.
const MAX_VERTICES: usize = 1 << 16;

/// `part` is in points, or empty for the whole image. Pixels with an alpha above `threshold` (of 255) are traced. Their
/// edge is moved outwards by `tolerance` points, and then simplified by at most as much.
pub fn trace_image(
    world: &mut World,
    file: &str,
    part: Rect,
    tolerance: f32,
    threshold: f32,
) -> Result<Rc<SpriteFrame>> {
    let texture = world.texture(file)?.ok_or_else(|| Error::engine_asserts(world.files.missing(file).to_string()))?;
    let (scale, whole) = (world.view.content_scale, Rect::of_size(texture.size.as_vec2()));
    let rect = if part == Rect::default() { whole } else { part.scaled(Vec2::splat(scale)).intersection(whole) };
    let tolerance = (tolerance * scale).min(rect.size.min_element() / 2.0).max(0.0);

    let mask = Mask::of_image(&texture.state().image, rect, threshold);
    let edge = mask.first_edge().ok_or_else(|| Error::engine_asserts(format!("{file} is all transparent there")))?;
    let grown = mask.around(&edge, tolerance.ceil() as i32).first_edge().unwrap_or(edge);
    let corners = simplified(&grown, tolerance);
    if corners.len() > MAX_VERTICES {
        return Err(Error::new(format!("the outline of {file} has more than the limit of {MAX_VERTICES} vertices")));
    }
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut(corners.iter().map(Vec2::to_array), &[], &mut indices);
    let vertices = corners.iter().map(|&at| (vec2(at.x, rect.size.y - at.y), rect.origin + at)).collect();
    let outline = Some(Arc::new(Outline { vertices, indices, is_traced: true }));
    Ok(SpriteFrame::new(texture, Region { outline, ..Region::new(rect) }, scale))
}

/// In square points.
pub fn outline_area(frame: &SpriteFrame) -> f32 {
    let Some(outline) = &frame.region.outline else { return frame.size.element_product() };
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| outline.vertices[index as usize].0 / frame.scale);
        (b - a).perp_dot(c - a).abs() / 2.0
    };
    outline.indices.as_chunks().0.iter().map(area).sum()
}

/// Rows run from the top down.
struct Mask {
    size: IVec2,
    cells: Vec<bool>,
}

impl Mask {
    fn of_image(image: &Image, rect: Rect, threshold: f32) -> Self {
        let (origin, size) = (rect.origin.as_uvec2(), rect.size.as_uvec2());
        let row = |y| &image.pixels[((origin.y + y) * image.size.x + origin.x) as usize..][..size.x as usize];
        let rows = if size.x == 0 { 0 } else { size.y };
        Self { size: size.as_ivec2(), cells: (0..rows).flat_map(row).map(|it| f32::from(it[3]) > threshold).collect() }
    }

    fn has(&self, at: IVec2) -> bool {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() && self.cells[(at.y * self.size.x + at.x) as usize]
    }

    /// The corners of pixels that a walk around the first island passes, a step apart.
    fn first_edge(&self) -> Option<Vec<IVec2>> {
        let first = self.cells.iter().position(|&cell| cell)? as i32;
        let start = IVec2::new(first % self.size.x, first / self.size.x);
        let (mut edge, mut at, mut heading) = (vec![start], start + IVec2::X, IVec2::X);
        while at != start {
            edge.push(at);
            // The island stays on the side that `perp` points to.
            let ahead = |side: IVec2| self.has(at + (heading + side - 1) / 2);
            heading = match (ahead(-heading.perp()), ahead(heading.perp())) {
                (true, _) => -heading.perp(),
                (false, true) => heading,
                (false, false) => heading.perp(),
            };
            at += heading;
        }
        Some(edge)
    }

    /// The pixels within `reach` of an edge, and at least those that touch it.
    fn around(&self, edge: &[IVec2], reach: i32) -> Self {
        let (width, reach) = (self.size.x as usize + 1, reach.max(1));
        // Each square adds to a table of differences, so its size costs nothing.
        let mut counts = vec![0i32; width * (self.size.y as usize + 1)];
        for &at in edge {
            let [low, high] = [at - reach, at + reach].map(|corner| corner.clamp(IVec2::ZERO, self.size));
            for (x, y, sign) in [(low.x, low.y, 1), (high.x, low.y, -1), (low.x, high.y, -1), (high.x, high.y, 1)] {
                counts[y as usize * width + x as usize] += sign;
            }
        }
        let (mut columns, mut cells) = (vec![0; width - 1], Vec::new());
        for row in counts.chunks(width).take(self.size.y as usize) {
            let mut count = 0;
            for (column, change) in columns.iter_mut().zip(row) {
                *column += change;
                count += *column;
                cells.push(count > 0);
            }
        }
        Self { size: self.size, cells }
    }
}

/// Douglas and Peucker's method. A corner on the mask's border is kept, since the margin there has been cut off.
fn simplified(edge: &[IVec2], tolerance: f32) -> Vec<Vec2> {
    let point = |place: usize| edge[place % edge.len()].as_vec2();
    let bounds = Rect::around((0..edge.len()).map(point));
    let is_on_border = |place: usize| (point(place).cmpeq(bounds.origin) | point(place).cmpeq(bounds.max())).any();
    let turns = |place: usize| point(place + 1) - point(place) != point(place) - point(place + edge.len() - 1);
    let mut kept: Vec<_> = (0..edge.len()).filter(|&place| place == 0 || is_on_border(place) && turns(place)).collect();
    let mut spans: Vec<_> = kept.iter().copied().zip(kept.iter().copied().skip(1).chain([edge.len()])).collect();
    while let Some((from, to)) = spans.pop() {
        let along = (point(to) - point(from)).normalize_or(Vec2::X);
        let gaps = (from + 1..to).map(|place| (along.perp_dot(point(place) - point(from)).abs(), place));
        if let Some((_, place)) = gaps.max_by(|one, other| one.0.total_cmp(&other.0)).filter(|gap| gap.0 > tolerance) {
            kept.push(place);
            spans.extend([(from, place), (place, to)]);
        }
    }
    kept.sort_unstable();
    kept.into_iter().map(point).collect()
}
