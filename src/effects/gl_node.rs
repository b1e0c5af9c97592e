//! GLNode: a node whose script draws with GL as the frame is rendered. Each of its draws is a draw call.
//!
//! The handler runs once a frame, before the visit, and what it draws is kept as geometry in the node's space.

use std::rc::Rc;
use std::sync::Arc;

use batchlab_assets::Texture;
use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Mat4, Rgba, Vec2, WHITE, vec2};
use batchlab_batch::{Blend, DrawKind, Geometry, Op, Program, StateChange, Vertex};
use batchlab_scene::{Callback, Canvas, Class, Content, NODE, NodeId, Paint, Place, Singleton, Value, World};

use crate::programs::ProgramState;

pub static GL_NODE: Class = Class::new("cc.GLNode", &NODE);

const MAX_VERTICES: usize = 4_000_000;
const MAX_MATRICES: usize = 1000;

/// How GL joins vertices, in the order of its numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl Mode {
    pub fn is_area(self) -> bool {
        matches!(self, Self::Triangles | Self::TriangleStrip | Self::TriangleFan)
    }

    /// The same shapes as separate points, lines or triangles.
    fn indices(self, count: usize) -> Vec<usize> {
        match self {
            Self::Points => (0..count).collect(),
            Self::Lines => (0..count / 2 * 2).collect(),
            Self::LineLoop => (0..count).flat_map(|from| [from, (from + 1) % count]).collect(),
            Self::LineStrip => (1..count).flat_map(|to| [to - 1, to]).collect(),
            Self::Triangles => (0..count / 3 * 3).collect(),
            Self::TriangleStrip => (2..count).flat_map(|last| [last - 2, last - 1, last]).collect(),
            Self::TriangleFan => (2..count).flat_map(|last| [0, last - 1, last]).collect(),
        }
    }
}

/// One draw call.
pub struct Drawing {
    pub mode: Mode,
    pub vertices: Vec<Vertex>,
    /// From the vertices to the scene.
    pub model_view: Mat4,
    pub texture: Option<Arc<Texture>>,
    /// A script's own shader.
    pub state: Option<Rc<ProgramState>>,
}

#[derive(Default)]
pub struct GlNode {
    pub handler: Option<Callback>,
    drawings: Vec<(Drawing, Blend)>,
}

impl Content for GlNode {
    fn draw(&self, at: &Place, canvas: &mut Canvas) {
        if self.drawings.is_empty() {
            canvas.command(at, Op::State(StateChange::Flush(DrawKind::Direct)));
        }
        for (Drawing { mode, vertices, texture, state, .. }, blend) in &self.drawings {
            let paint = |program| Paint { kind: DrawKind::Direct, texture: texture.as_ref(), blend: *blend, program };
            let vertices = vertices.iter().copied();
            match mode {
                Mode::Points => canvas.primitives(at, paint(Program::Stroke), Geometry::Points, vertices),
                _ if !mode.is_area() => canvas.primitives(at, paint(Program::Stroke), Geometry::Lines, vertices),
                _ => {
                    let program = state.as_ref().map_or(Program::Textured, |state| state.key());
                    canvas.mesh(at, paint(program), vertices.clone(), 0..vertices.len() as u32);
                }
            }
        }
    }
}

/// The state that direct drawing goes by. As in GL, it lasts from one handler to the next.
pub struct Pen {
    pub color: Rgba,
    /// Both in pixels.
    pub point_size: f32,
    pub line_width: f32,
    /// Each handler starts with the blend function of sprites.
    pub blend: Blend,
    pub model_view: Mat4,
    saved: Vec<Mat4>,
    nodes: Vec<NodeId>,
    /// The node whose handler is running, and how many vertices that has drawn.
    drawing: Option<(NodeId, usize)>,
    is_in_use: bool,
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            color: WHITE,
            point_size: 1.0,
            line_width: 1.0,
            blend: Blend::PREMULTIPLIED,
            model_view: Mat4::IDENTITY,
            saved: Vec::new(),
            nodes: Vec::new(),
            drawing: None,
            is_in_use: false,
        }
    }
}

impl Pen {
    /// The node whose handler is running.
    pub fn node(&self) -> Option<NodeId> {
        self.drawing.map(|(id, _)| id)
    }

    pub fn push_matrix(&mut self) -> Result {
        if self.saved.len() == MAX_MATRICES {
            return Err(Error::new(format!("more matrices are pushed than the limit of {MAX_MATRICES}")));
        }
        self.saved.push(self.model_view);
        Ok(())
    }

    pub fn pop_matrix(&mut self) {
        self.model_view = self.saved.pop().unwrap_or_default();
    }
}

impl Singleton for Pen {
    fn after_layout(world: &mut World) -> Result {
        let (tree, pen) = (&world.tree, world.singletons.get::<Self>());
        pen.nodes.retain(|&id| tree.is_alive(id));
        let is_shown = |&id: &NodeId| tree[id].is_running() && tree.lineage(id).all(|node| tree[node].visible);
        let shown: Vec<_> = pen.nodes.iter().copied().filter(is_shown).collect();
        pen.is_in_use = !shown.is_empty();
        shown.into_iter().try_for_each(|id| redraw(world, id))
    }

    fn is_animated(&self) -> bool {
        self.is_in_use
    }
}

pub fn create_gl_node(world: &mut World) -> Result<NodeId> {
    let id = world.create(&GL_NODE, GlNode::default())?;
    world.singletons.get::<Pen>().nodes.push(id);
    Ok(id)
}

/// Outside a handler nothing shows, since the engine then clears the screen.
pub fn draw_directly(world: &mut World, mut drawing: Drawing) -> Result {
    let pen = world.singletons.get::<Pen>();
    let Some((id, drawn)) = pen.drawing.as_mut().filter(|(id, _)| world.tree.is_alive(*id)) else {
        world.log.inert_calls.entry("gl.drawArrays".into()).or_default();
        return Ok(());
    };
    let (id, indices) = (*id, drawing.mode.indices(drawing.vertices.len()));
    *drawn += indices.len().max(1);
    if *drawn > MAX_VERTICES {
        return Err(Error::new(format!("this GLNode draws more than the limit of {MAX_VERTICES} vertices")));
    }
    let to_node = Some(world.tree.world_matrix(id).inverse()).filter(Mat4::is_finite).unwrap_or(Mat4::ZERO);
    let (to_node, is_area) = (to_node * drawing.model_view, drawing.mode.is_area());
    let width = if drawing.mode == Mode::Points { pen.point_size } else { pen.line_width };
    let placed = |Vertex { position, uv, color }| Vertex {
        position: (to_node * position.extend(0.0).extend(1.0)).truncate().truncate(),
        uv: if is_area { uv } else { vec2(width, 0.0) },
        color,
    };
    drawing.vertices = indices.into_iter().map(|index| placed(drawing.vertices[index])).collect();
    world.tree.edit::<GlNode>(id).drawings.push((drawing, pen.blend));
    Ok(())
}

/// In the pen's colour, unless another is given.
pub fn draw_shape(world: &mut World, mode: Mode, points: &[Vec2], color: Option<Rgba>) -> Result {
    let Pen { color: usual, model_view, .. } = *world.singletons.get();
    let vertices = points.iter().map(|&position| Vertex { position, uv: Vec2::ZERO, color: color.unwrap_or(usual) });
    draw_directly(world, Drawing { mode, vertices: vertices.collect(), model_view, texture: None, state: None })
}

fn redraw(world: &mut World, id: NodeId) -> Result {
    // An earlier handler may have released it.
    let Some(node) = world.tree.is_alive(id).then(|| world.tree.edit::<GlNode>(id)) else { return Ok(()) };
    node.drawings.clear();
    let Some(handler) = node.handler.clone() else { return Ok(()) };
    let pen = world.singletons.get::<Pen>();
    (pen.drawing, pen.blend, pen.model_view) = (Some((id, 0)), Blend::PREMULTIPLIED, Mat4::IDENTITY);
    pen.saved.clear();
    let transform = world.tree.world_matrix(id).to_cols_array().map(Value::from);
    let drawn = handler.run(world, &[Value::List(transform.into()), 0.into()]);
    world.singletons.get::<Pen>().drawing = None;
    world.tree.invalidate();
    drawn
}
