//! The pixels that a draw may change, as spans of rows. It errs on the side of too many.

use batchlab_assets::{Filter, Image, Texture, TextureId, Wrap};
use batchlab_base::geometry::{IVec2, Rect, UVec2, Vec2};
use batchlab_batch::{Blend, BlendFactor, Draw, Geometry, Program, Quad};
use batchlab_snapshot::Snapshot;
use rustc_hash::FxHashMap;

/// GL snaps vertices to a grid, so a pixel's centre this close to an edge may fall on either side.
const SLACK: f32 = 1.0 / 32.0;
/// How far a linear filter spreads a texel, in texels, with a small margin.
const FILTER_REACH: f32 = 0.6;

/// The pixels `left..right` of one row.
#[derive(Clone, Copy, Debug)]
pub struct RowSpan {
    pub row: u32,
    pub left: u32,
    pub right: u32,
}

#[derive(Default)]
pub struct Coverage {
    pub size: UVec2,
    pub spans: Vec<RowSpan>,
    /// For each part of a texture, the rectangle within it that is not transparent.
    trimmed: FxHashMap<(TextureId, [u32; 4]), Rect>,
}

impl Coverage {
    pub fn add_draw(&mut self, draw: &Draw, snapshot: &Snapshot) {
        let list = &snapshot.frame.list;
        match draw.geometry {
            Geometry::Quads(span) => {
                let texture = list.textures.get(&draw.material.texture).filter(|it| can_trim(draw, it, snapshot));
                for quad in &list.quads[span.range()] {
                    let trimmed = texture.map_or(Rect::of_size(Vec2::ONE), |texture| self.trimmed(texture, quad));
                    self.add_convex(&trimmed.corners().map(|at| quad.origin + quad.across * at.x + quad.up * at.y));
                }
            }
            Geometry::Mesh(_) | Geometry::Triangles(_) => {
                for triangle in list.triangles_of(draw.geometry) {
                    self.add_convex(&triangle.map(|vertex| vertex.position));
                }
            }
            Geometry::Lines(span) | Geometry::Points(span) => {
                let vertices = &list.vertices[span.range()];
                let reach = vertices.iter().map(|vertex| vertex.uv.x).fold(2.0, f32::max);
                for primitive in vertices.chunks(if matches!(draw.geometry, Geometry::Lines(_)) { 2 } else { 1 }) {
                    let bounds = Rect::around(primitive.iter().map(|vertex| vertex.position));
                    self.add_convex(&Rect { origin: bounds.origin - reach, size: bounds.size + 2.0 * reach }.corners());
                }
            }
        }
    }

    pub fn add_screen(&mut self) {
        self.add_convex(&Rect::of_size(self.size.as_vec2()).corners());
    }

    pub fn add_convex<const N: usize>(&mut self, corners: &[Vec2; N]) {
        let turn = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
        if turn == 0.0 || turn.is_nan() {
            return;
        }
        let (min, max) = self.pixels_in(Rect::around(*corners));
        // Each slanted edge bounds a row on one side: at `x + slope * y`.
        let (mut lefts, mut rights) = (smallvec::SmallVec::<[_; 4]>::new(), smallvec::SmallVec::<[_; 4]>::new());
        for (index, &start) in corners.iter().enumerate() {
            let edge = corners[(index + 1) % N] - start;
            if edge.x != 0.0 && edge.y.abs() > SLACK {
                let (slope, slack) = (edge.x / edge.y, SLACK * edge.length() / edge.y.abs());
                match edge.y * turn > 0.0 {
                    true => rights.push((start.with_x(start.x + slack), slope)),
                    false => lefts.push((start.with_x(start.x - slack), slope)),
                }
            }
        }
        for row in min.y..max.y {
            let at = |&(start, slope): &(Vec2, f32)| start.x + slope * (row as f32 + 0.5 - start.y);
            let left = lefts.iter().map(|edge| (at(edge) + 0.5) as u32).fold(min.x, u32::max);
            let right = rights.iter().map(|edge| (at(edge) + 0.5) as u32).fold(max.x, u32::min);
            if left < right {
                self.spans.push(RowSpan { row, left, right });
            }
        }
    }

    /// Cuts the spans from `start` on to an area.
    pub fn clip(&mut self, start: usize, area: Rect) {
        let (min, max) = self.pixels_in(area);
        let cut = |it: RowSpan| RowSpan { left: it.left.max(min.x), right: it.right.min(max.x), ..it };
        let inside = |it: &RowSpan| it.left < it.right && (min.y..max.y).contains(&it.row);
        let kept: Vec<_> = self.spans.drain(start..).map(cut).filter(inside).collect();
        self.spans.extend(kept);
    }

    /// The first pixel whose centre is in the area, and the one past the last.
    fn pixels_in(&self, area: Rect) -> (UVec2, UVec2) {
        let pixel = |at: Vec2| (at + 0.5).as_uvec2().min(self.size);
        (pixel(area.origin - SLACK), pixel(area.max() + SLACK))
    }

    fn trimmed(&mut self, texture: &Texture, quad: &Quad) -> Rect {
        let key = (texture.id, bytemuck::cast([quad.uv_start, quad.uv_end]));
        *self.trimmed.entry(key).or_insert_with(|| {
            let (state, whole) = (texture.state(), Rect::of_size(Vec2::ONE));
            let [start, end] = [quad.uv_start, quad.uv_end].map(|uv| uv * texture.size.as_vec2());
            let is_plain = state.sampling.minify != Filter::Mipmap && state.sampling.wrap == [Wrap::Clamp; 2];
            if !is_plain || !whole.contains(quad.uv_start) || !whole.contains(quad.uv_end) || start.cmpeq(end).any() {
                return whole;
            }
            let Some(trimmed) = opaque_bounds(&state.image, Rect::around([start, end])) else { return Rect::default() };
            let texels = [trimmed.origin - FILTER_REACH, trimmed.max() + FILTER_REACH];
            Rect::around(texels.map(|texel| (texel - start) / (end - start))).intersection(whole)
        })
    }
}

/// Whether a transparent texel leaves the picture as it is. Only an image file is sure to keep its texels.
fn can_trim(draw: &Draw, texture: &Texture, snapshot: &Snapshot) -> bool {
    let Blend { source, destination } = draw.material.blend;
    matches!(draw.material.program, Program::Textured | Program::Gray)
        && matches!(destination, BlendFactor::One | BlendFactor::OneMinusSrcAlpha)
        && (texture.premultiplied || source == BlendFactor::SrcAlpha)
        && snapshot.textures.get(&texture.id).is_some_and(|texture| texture.path.is_some())
}

/// The bounds of the texels that are not transparent, in and next to an area.
fn opaque_bounds(image: &Image, area: Rect) -> Option<Rect> {
    let min = (area.origin.floor().as_ivec2() - 1).max(IVec2::ZERO);
    let max = (area.max().ceil().as_ivec2() + 1).min(image.size.as_ivec2());
    let shows = |x: i32, y: i32| image.pixels[y as usize * image.size.x as usize + x as usize][3] != 0;
    let row_shows = |&y: &i32| (min.x..max.x).any(|x| shows(x, y));
    let (top, bottom) = ((min.y..max.y).find(row_shows)?, (min.y..max.y).rfind(row_shows)?);
    let column_shows = |&x: &i32| (top..=bottom).any(|y| shows(x, y));
    let (left, right) = ((min.x..max.x).find(column_shows)?, (min.x..max.x).rfind(column_shows)?);
    Some(Rect::around([IVec2::new(left, top).as_vec2(), IVec2::new(right + 1, bottom + 1).as_vec2()]))
}
