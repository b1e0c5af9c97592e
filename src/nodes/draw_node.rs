//! Shapes in flat colours. Its triangles, its points and its lines are a draw call each.

use std::f32::consts::TAU;

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rgba, Vec2, vec2};
use batchlab_batch::{Blend, DrawKind, Geometry, Program, Quad, Vertex};
use batchlab_scene::{Canvas, Class, Content, NODE, Paint, Place};

pub static DRAW_NODE: Class = Class::new("cc.DrawNode", &NODE);

const MAX_VERTICES: usize = 4_000_000;
const MAX_SEGMENTS: u32 = 100_000;

pub struct Shapes {
    /// A triangle is filled wherever its `uv` is shorter than 1, which is what rounds dots and segments.
    triangles: Vec<Vertex>,
    points: Vec<Vertex>,
    lines: Vec<Vertex>,
    pub blend: Blend,
    /// In pixels, for all of its lines at once.
    pub line_width: f32,
    default_line_width: f32,
    /// Whether it ignores its parents' transforms.
    pub isolated: bool,
}

impl Default for Shapes {
    fn default() -> Self {
        Self::with_line_width(2.0)
    }
}

impl Shapes {
    pub fn with_line_width(line_width: f32) -> Self {
        Self {
            triangles: Vec::new(),
            points: Vec::new(),
            lines: Vec::new(),
            blend: Blend::PREMULTIPLIED,
            line_width,
            default_line_width: line_width,
            isolated: false,
        }
    }

    pub fn clear(&mut self) {
        [&mut self.triangles, &mut self.points, &mut self.lines].into_iter().for_each(Vec::clear);
        self.line_width = self.default_line_width;
    }

    pub fn add_points(&mut self, points: &[Vec2], size: f32, color: Rgba) -> Result {
        self.points.extend(points.iter().map(|&position| Vertex { position, uv: vec2(size, 0.0), color }));
        self.check_size()
    }

    /// Joins the points with lines.
    pub fn add_path(&mut self, points: &[Vec2], closed: bool, color: Rgba) -> Result {
        let ends = points.iter().zip(points.iter().skip(1).chain(points.first().filter(|_| closed)));
        let vertex = |&position| Vertex { position, uv: Vec2::ZERO, color };
        self.lines.extend(ends.flat_map(|(from, to)| [from, to].map(vertex)));
        self.check_size()
    }

    pub fn add_dot(&mut self, center: Vec2, radius: f32, color: Rgba) -> Result {
        let corners = [vec2(-1.0, 1.0), Vec2::NEG_ONE, Vec2::ONE, vec2(1.0, -1.0)];
        self.add_quad(corners.map(|uv| (center + uv * radius, uv)), color);
        self.check_size()
    }

    /// A thick line with round ends.
    pub fn add_segment(&mut self, from: Vec2, to: Vec2, radius: f32, color: Rgba) -> Result {
        let along = (to - from).normalize_or_zero();
        let across = along.perp();
        for [first, second] in [(to, along), (to, Vec2::ZERO), (from, Vec2::ZERO), (from, -along)].array_windows() {
            let corner = |&(end, cap): &(Vec2, Vec2), side: Vec2| (end + (cap + side) * radius, cap + side);
            let corners = [(first, -across), (first, across), (second, -across), (second, across)];
            self.add_quad(corners.map(|(end, side)| corner(end, side)), color);
        }
        self.check_size()
    }

    /// Fills a convex polygon.
    pub fn add_polygon(&mut self, corners: &[Vec2], color: Rgba) -> Result {
        let vertex = |position| Vertex { position, uv: Vec2::ZERO, color };
        let fan = corners.windows(2).skip(1).flat_map(|edge| [corners[0], edge[0], edge[1]]);
        self.triangles.extend(fan.map(vertex));
        self.check_size()
    }

    /// A mitred border that reaches `width` to either side of a polygon's edges.
    pub fn add_border(&mut self, corners: &[Vec2], width: f32, color: Rgba) -> Result {
        let corner = |index: usize| corners[index % corners.len()];
        let normal = |edge: usize| (corner(edge + 1) - corner(edge)).perp().normalize_or_zero();
        let mitred = |index: usize, side: f32| {
            let (before, after) = (normal(index + corners.len() - 1), normal(index));
            corner(index) + (before + after) / (1.0 + before.dot(after)) * width * side
        };
        for edge in (0..corners.len()).filter(|_| width > 0.0 && color[3] > 0) {
            let ends = [(edge + 1, -1.0), (edge, -1.0), (edge + 1, 1.0), (edge, 1.0)];
            let quad = ends.map(|(index, side)| (mitred(index, side), normal(edge) * side));
            // An edge that doubles back has no mitre.
            if quad.iter().all(|(position, _)| position.is_finite()) {
                self.add_quad(quad, color);
            }
        }
        self.check_size()
    }

    fn add_quad(&mut self, corners: [(Vec2, Vec2); 4], color: Rgba) {
        let vertices = corners.map(|(position, uv)| Vertex { position, uv, color });
        self.triangles.extend(Quad::TRIANGLES.map(|corner| vertices[corner]));
    }

    fn check_size(&self) -> Result {
        if self.triangles.len() + self.points.len() + self.lines.len() > MAX_VERTICES {
            return Err(Error::new(format!("this DrawNode has reached the limit of {MAX_VERTICES} vertices"))
                .with_note("it keeps every shape until clear() is called"));
        }
        Ok(())
    }
}

/// The ends of `segments` equal steps along a curve that runs from 0 to 1.
pub fn sample(segments: u32, curve: impl Fn(f32) -> Vec2) -> Result<Vec<Vec2>> {
    if segments > MAX_SEGMENTS {
        return Err(Error::new(format!("a curve may have at most {MAX_SEGMENTS} segments")));
    }
    Ok((0..=segments).map(|step| curve(step as f32 / segments.max(1) as f32)).collect())
}

/// Its last point is its first again. `angle` is in radians.
pub fn ellipse(center: Vec2, radii: Vec2, angle: f32, segments: u32) -> Result<Vec<Vec2>> {
    sample(segments, |t| center + Vec2::from_angle(angle + t * TAU) * radii)
}

impl Content for Shapes {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        let opacity = f32::from(at.node.displayed_color()[3]) / 255.0;
        let faded = |vertex: &Vertex| {
            let [red, green, blue, alpha] = vertex.color;
            Vertex { color: [red, green, blue, (f32::from(alpha) * opacity).round() as u8], ..*vertex }
        };
        let paint = |program| Paint { program, ..Paint::plain(DrawKind::Shapes, self.blend) };
        // An alpha threshold gives the triangles a program that is meant for sprites, and they mark nothing.
        let is_lost = canvas.alpha_test && canvas.profile.alpha_test_is_shared;
        let area = if is_lost { &Place { transform: Affine2::ZERO, ..*at } } else { at };
        canvas.primitives(area, paint(Program::Shape), Geometry::Triangles, self.triangles.iter().map(faded));
        canvas.primitives(at, paint(Program::Stroke), Geometry::Points, self.points.iter().map(faded));
        let widened = |vertex| Vertex { uv: vec2(self.line_width, 0.0), ..faded(vertex) };
        canvas.primitives(at, paint(Program::Stroke), Geometry::Lines, self.lines.iter().map(widened));
    }

    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let alone = || canvas.view.to_pixels() * at.node.placement.to_parent();
        let at = &Place { transform: if self.isolated { alone() } else { at.transform }, ..*at };
        canvas.between_children(at, |canvas| self.draw(at, canvas));
    }

    fn visits_children_plainly(&self) -> bool {
        !self.isolated
    }
}

/// Scripts give a list, and how many of its points to draw.
pub fn first(points: &[Vec2], count: usize) -> Result<&[Vec2]> {
    points
        .get(..count)
        .ok_or_else(|| Error::new(format!("the count is {count}, but there are {} points", points.len())))
}

pub fn corners(from: Vec2, to: Vec2) -> [Vec2; 4] {
    [from, from.with_x(to.x), to, from.with_y(to.y)]
}
