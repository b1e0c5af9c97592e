//! cc.DrawNode.

use batchlab_base::geometry::channel;
use batchlab_scene::actions::curve::{CATMULL_ROM, cardinal_spline, cubic_bezier, quadratic_bezier};
use batchlab_script::prelude::*;

use crate::draw_node::{DRAW_NODE, Shapes, corners, ellipse, first, sample};

classed!(Shapes: DRAW_NODE);

/// A colour from 0 to 1, as the engine stores it: a channel above 1 wraps around.
struct Ink(Rgba);

arg!(Ink, "cc.Color4F", |call, index| Some(Self(call.read::<Color4F>(index)?.map(|part| channel(part * 255.0)))));

pub fn bind(api: &mut Api) {
    bind!(api, &DRAW_NODE, |w| {
        create(lineWidth: Option<f32>) => {
            let shapes = lineWidth.map_or_else(Shapes::default, Shapes::with_line_width);
            w.create(&DRAW_NODE, shapes).map(Is::<Shapes>::new)
        };
    });
    bind!(api, &DRAW_NODE, |w, this: NodeId| {
        clear() => pen(w, this).clear();
        setLineWidth(width: f32) => pen(w, this).line_width = width;
        getLineWidth() => w.tree.get::<Shapes>(this).line_width;
        setIsolated(isolated: bool) => pen(w, this).isolated = isolated;
        isIsolated() => w.tree.get::<Shapes>(this).isolated;

        drawPoint(point: Vec2, size: f32, color: Ink) => pen(w, this).add_points(&[point], size, color.0);
        drawPoints(points: Vec<Vec2>, count: usize, color: Ink) =>
            pen(w, this).add_points(first(&points, count)?, 1.0, color.0);
        drawPoints(points: Vec<Vec2>, count: usize, size: f32, color: Ink) =>
            pen(w, this).add_points(first(&points, count)?, size, color.0);

        drawLine(from: Vec2, to: Vec2, color: Ink) => pen(w, this).add_path(&[from, to], false, color.0);
        drawRect(from: Vec2, to: Vec2, color: Ink) => pen(w, this).add_path(&corners(from, to), true, color.0);
        drawRect(a: Vec2, b: Vec2, c: Vec2, d: Vec2, color: Ink) => pen(w, this).add_path(&[a, b, c, d], true, color.0);
        drawPoly(points: Vec<Vec2>, count: usize, closed: bool, color: Ink) =>
            pen(w, this).add_path(first(&points, count)?, closed, color.0);
        drawCircle(center: Vec2, radius: f32, angle: f32, segments: u32, spoke: bool, color: Ink) => {
            let rim = ellipse(center, Vec2::splat(radius), angle, segments)?;
            wheel(pen(w, this), rim, spoke.then_some(center), color)
        };
        drawCircle(center: Vec2, radius: f32, angle: f32, segments: u32, spoke: bool, x: f32, y: f32, color: Ink) => {
            let rim = ellipse(center, radius * vec2(x, y), angle, segments)?;
            wheel(pen(w, this), rim, spoke.then_some(center), color)
        };
        drawQuadBezier(from: Vec2, control: Vec2, to: Vec2, segments: u32, color: Ink) =>
            curve(pen(w, this), segments, color, |t| quadratic_bezier([from, control, to], t));
        drawQuadraticBezier(from: Vec2, control: Vec2, to: Vec2, segments: u32, color: Ink) =>
            curve(pen(w, this), segments, color, |t| quadratic_bezier([from, control, to], t));
        drawCubicBezier(from: Vec2, first: Vec2, second: Vec2, to: Vec2, segments: u32, color: Ink) =>
            curve(pen(w, this), segments, color, |t| cubic_bezier([from, first, second, to], t));
        drawCardinalSpline(points: Vec<Vec2>, tension: f32, segments: u32, color: Ink) =>
            spline(pen(w, this), &points, tension, segments, color);
        drawCatmullRom(points: Vec<Vec2>, segments: u32, color: Ink) =>
            spline(pen(w, this), &points, CATMULL_ROM, segments, color);

        drawDot(center: Vec2, radius: f32, color: Ink) => pen(w, this).add_dot(center, radius, color.0);
        drawSegment(from: Vec2, to: Vec2, radius: f32, color: Ink) =>
            pen(w, this).add_segment(from, to, radius, color.0);
        drawTriangle(a: Vec2, b: Vec2, c: Vec2, color: Ink) => pen(w, this).add_polygon(&[a, b, c], color.0);
        drawSolidRect(from: Vec2, to: Vec2, color: Ink) => pen(w, this).add_polygon(&corners(from, to), color.0);
        drawSolidPoly(points: Vec<Vec2>, count: usize, color: Ink) =>
            pen(w, this).add_polygon(first(&points, count)?, color.0);
        drawSolidCircle(center: Vec2, radius: f32, angle: f32, segments: u32, color: Ink) =>
            disc(pen(w, this), &ellipse(center, Vec2::splat(radius), angle, segments)?, color);
        drawSolidCircle(center: Vec2, radius: f32, angle: f32, segments: u32, x: f32, y: f32, color: Ink) =>
            disc(pen(w, this), &ellipse(center, radius * vec2(x, y), angle, segments)?, color);
        drawPolygon(points: Vec<Vec2>, count: usize, fill: Ink, borderWidth: f32, border: Ink) => {
            pen(w, this).add_polygon(first(&points, count)?, fill.0)?;
            pen(w, this).add_border(first(&points, count)?, borderWidth, border.0)
        };
    });
    bind_blend(api, |shapes: &mut Shapes| &mut shapes.blend);
    api.missing(&DRAW_NODE, "onDraw onDrawGLLine onDrawGLPoint");
}

fn pen(w: &mut World, id: NodeId) -> &mut Shapes {
    w.tree.edit(id)
}

fn wheel(shapes: &mut Shapes, mut rim: Vec<Vec2>, hub: Option<Vec2>, color: Ink) -> Result {
    rim.extend(hub);
    shapes.add_path(&rim, true, color.0)
}

fn disc(shapes: &mut Shapes, rim: &[Vec2], color: Ink) -> Result {
    shapes.add_polygon(&rim[..rim.len() - 1], color.0)
}

fn curve(shapes: &mut Shapes, segments: u32, color: Ink, point: impl Fn(f32) -> Vec2) -> Result {
    shapes.add_path(&sample(segments, point)?, false, color.0)
}

/// Unlike in the action, the engine spends the last stretch of segments standing still at the last point.
fn spline(shapes: &mut Shapes, points: &[Vec2], tension: f32, segments: u32, color: Ink) -> Result {
    if points.is_empty() {
        return Ok(());
    }
    curve(shapes, segments, color, |t| cardinal_spline(points, tension, t * points.len() as f32))
}
