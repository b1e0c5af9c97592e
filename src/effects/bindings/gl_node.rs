//! cc.GLNode, cc.DrawPrimitives, and what else a draw handler calls.

use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::geometry::{Mat4, WHITE};
use batchlab_batch::Quad;
use batchlab_nodes::draw_node::{corners, ellipse, first, sample};
use batchlab_scene::TEXTURE;
use batchlab_scene::actions::curve::{CATMULL_ROM, cardinal_spline, cubic_bezier, quadratic_bezier};
use batchlab_script::bindings::director::Director;
use batchlab_script::convert::Classed;
use batchlab_script::prelude::*;

use crate::gl_context::to_bytes;
use crate::gl_node::{Drawing, GL_NODE, GlNode, Mode, Pen, create_gl_node, draw_directly, draw_shape};

static PRIMITIVES: Class = Class::namespace("cc.DrawPrimitives");

classed!(GlNode: GL_NODE);

pub fn bind(api: &mut Api) {
    bind!(api, &GL_NODE, |w| {
        create() => create_gl_node(w).map(Is::<GlNode>::new);
    });
    bind!(api, &GL_NODE, |w, this: NodeId| {
        registerScriptDrawHandler(handler: Callback) => w.tree.edit::<GlNode>(this).handler = Some(handler);
        unregisterScriptDrawHandler() => w.tree.edit::<GlNode>(this).handler = None;
    });
    api.inert(&GL_NODE, "setShaderProgram setGLProgram setGLProgramState");
    bind!(api, &TEXTURE, |w, this: Arc<Texture>| {
        drawAtPoint(corner: Vec2) => draw_texture(w, Rect { origin: corner, size: this.size.as_vec2() }, this);
        drawInRect(area: Rect) => draw_texture(w, area, this);
    });
    bind!(api, Director::CLASS, |w| {
        pushMatrix(stack: i32) => model_views(w, stack)?.push_matrix();
        popMatrix(stack: i32) => model_views(w, stack)?.pop_matrix();
        loadMatrix(stack: i32, matrix: Mat4) => model_views(w, stack)?.model_view = matrix;
        loadIdentityMatrix(stack: i32) => model_views(w, stack)?.model_view = Mat4::IDENTITY;
        multiplyMatrix(stack: i32, matrix: Mat4) => model_views(w, stack)?.model_view *= matrix;
        getMatrix(stack: i32) => model_views(w, stack)?.model_view;
    });

    bind!(api, &PRIMITIVES, plain |call| {
        drawColor4B(red: u8, green: u8, blue: u8, alpha: u8) => pen(call.world).color = [red, green, blue, alpha];
        drawColor4F(red: f32, green: f32, blue: f32, alpha: f32) =>
            pen(call.world).color = to_bytes([red, green, blue, alpha]);
        setPointSize(size: f32) => pen(call.world).point_size = size * call.world.view.content_scale;
        drawPoint(point: Vec2) => draw_shape(call.world, Mode::Points, &[point], None);
        drawPoints(points: Vec<Vec2>, count: usize) => draw_shape(call.world, Mode::Points, first(&points, count)?, None);
        drawLine(from: Vec2, to: Vec2) => draw_shape(call.world, Mode::Lines, &[from, to], None);
        // Each side is a draw call.
        drawRect(from: Vec2, to: Vec2) => {
            let [a, b, c, d] = corners(from, to);
            [[a, b], [b, c], [c, d], [d, a]].iter().try_for_each(|side| draw_shape(call.world, Mode::Lines, side, None))
        };
        drawPoly(points: Vec<Vec2>, count: usize, closed: bool) =>
            draw_shape(call.world, if closed { Mode::LineLoop } else { Mode::LineStrip }, first(&points, count)?, None);
        drawCircle(center: Vec2, radius: f32, angle: f32, segments: u32, spoke: bool, x: Option<f32>, y: Option<f32>) => {
            let mut rim = ellipse(center, radius * vec2(x.unwrap_or(1.0), y.unwrap_or(1.0)), angle, segments)?;
            rim.extend(spoke.then_some(center));
            draw_shape(call.world, Mode::LineStrip, &rim, None)
        };
        drawQuadBezier(from: Vec2, control: Vec2, to: Vec2, segments: u32) =>
            curve(call.world, segments, |t| quadratic_bezier([from, control, to], t));
        drawCubicBezier(from: Vec2, first: Vec2, second: Vec2, to: Vec2, segments: u32) =>
            curve(call.world, segments, |t| cubic_bezier([from, first, second, to], t));
        drawCardinalSpline(points: Vec<Vec2>, tension: f32, segments: u32) => spline(call.world, &points, tension, segments);
        drawCatmullRom(points: Vec<Vec2>, segments: u32) => spline(call.world, &points, CATMULL_ROM, segments);

        drawSolidRect(from: Vec2, to: Vec2, color: Color4F) =>
            draw_shape(call.world, Mode::TriangleFan, &corners(from, to), Some(to_bytes(color)));
        drawSolidPoly(points: Vec<Vec2>, count: usize, color: Color4F) =>
            draw_shape(call.world, Mode::TriangleFan, first(&points, count)?, Some(to_bytes(color)));
        drawSolidCircle(center: Vec2, radius: f32, angle: f32, segments: u32, x: Option<f32>, y: Option<f32>) => {
            let rim = ellipse(center, radius * vec2(x.unwrap_or(1.0), y.unwrap_or(1.0)), angle, segments)?;
            draw_shape(call.world, Mode::TriangleFan, &rim, None)
        };
    });
}

pub fn pen(w: &mut World) -> &mut Pen {
    w.singletons.get()
}

/// `stack` is a value of `cc.MATRIX_STACK_TYPE`.
fn model_views(w: &mut World, stack: i32) -> Result<&mut Pen> {
    if stack == 0 { Ok(pen(w)) } else { Err(Error::new("batchlab has only the stack of model-view matrices")) }
}

fn draw_texture(w: &mut World, area: Rect, texture: Arc<Texture>) -> Result {
    let (vertices, model_view) =
        (Quad::upright(area, Rect::of_size(Vec2::ONE), WHITE).vertices().into(), pen(w).model_view);
    draw_directly(w, Drawing { mode: Mode::TriangleStrip, vertices, model_view, texture: Some(texture), state: None })
}

fn curve(w: &mut World, segments: u32, point: impl Fn(f32) -> Vec2) -> Result {
    draw_shape(w, Mode::LineStrip, &sample(segments, point)?, None)
}

fn spline(w: &mut World, points: &[Vec2], tension: f32, segments: u32) -> Result {
    if points.is_empty() {
        Ok(())
    } else {
        curve(w, segments, |t| cardinal_spline(points, tension, t * points.len() as f32))
    }
}
