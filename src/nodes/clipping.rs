//! Nodes that cut their children to a stencil's shape or to a scissor rectangle.

use batchlab_base::error::{Error, Result};
use batchlab_base::geometry::{Affine2, Rect, Vec2, WHITE};
use batchlab_batch::{Blend, DrawKind, Op, Quad, STENCIL_BITS, StateChange};
use batchlab_scene::{Canvas, Class, Content, NODE, NodeId, Notice, Paint, Place, World};

pub static CLIPPING_NODE: Class = Class::new("cc.ClippingNode", &NODE).reacting(react);
pub static CLIPPING_RECTANGLE: Class = Class::new("cc.ClippingRectangleNode", &NODE);

pub struct Clip {
    stencil: Option<NodeId>,
    /// Keeps what lies outside the stencil.
    pub inverted: bool,
    /// Below 1, only the stencil's texels with more alpha than this count as its shape.
    pub alpha_threshold: f32,
}

impl Default for Clip {
    fn default() -> Self {
        Self { stencil: None, inverted: false, alpha_threshold: 1.0 }
    }
}

impl Clip {
    pub fn stencil(&self) -> Option<NodeId> {
        self.stencil
    }
}

impl Content for Clip {
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        if canvas.profile.skips_empty_clips && canvas.tree.child_count(canvas.tree.id_of(at.owner)) == 0 {
            return;
        }
        let Some(stencil) = self.stencil else {
            return canvas.fail(at, Error::engine_asserts("this ClippingNode has no stencil"));
        };
        let shape = |canvas: &mut Canvas| {
            let outer = canvas.alpha_test;
            if self.alpha_threshold < 1.0 {
                (canvas.alpha_test, canvas.list.alpha_threshold) = (true, self.alpha_threshold);
            }
            canvas.visit_held(at, stencil);
            canvas.alpha_test = outer;
        };
        let content = |canvas: &mut Canvas| {
            canvas
                .queue_if(canvas.profile.clip_children_have_a_queue, at, |canvas| canvas.between_children(at, |_| {}));
        };
        stencil_clip(at, canvas, self.inverted, shape, content);
    }
}

/// Emits a stencil clip's commands around those of its shape and its content.
pub fn stencil_clip(
    at: &Place,
    canvas: &mut Canvas,
    inverted: bool,
    shape: impl FnOnce(&mut Canvas),
    content: impl FnOnce(&mut Canvas),
) {
    if canvas.clips == STENCIL_BITS {
        let message =
            format!("clips are nested more than {STENCIL_BITS} deep, and a phone has only {STENCIL_BITS} stencil bits");
        return canvas.fail(at, Error::new(message));
    }
    canvas.clips += 1;
    canvas.command(at, Op::OpenGroup);
    canvas.command(at, Op::State(StateChange::PushStencil { inverted }));
    let screen = Quad::upright(canvas.list.area(), Rect::default(), WHITE);
    canvas.quads(
        &Place { transform: Affine2::IDENTITY, ..*at },
        Paint::plain(DrawKind::StencilClear, Blend::OPAQUE),
        [screen],
    );
    canvas.command(at, Op::State(StateChange::WriteStencil));
    shape(canvas);
    canvas.command(at, Op::State(StateChange::TestStencil));
    content(canvas);
    canvas.command(at, Op::State(StateChange::PopStencil));
    canvas.command(at, Op::CloseGroup);
    canvas.clips -= 1;
}

pub struct Scissor {
    pub region: Rect,
    pub enabled: bool,
}

impl Content for Scissor {
    /// It opens no queues, so global Z escapes it. An inner one replaces the outer, and ends it too.
    fn visit(&self, at: &Place, canvas: &mut Canvas) {
        let tree = canvas.tree;
        // The engine follows the rectangle's corner and its nodes' scales, and nothing else of the transform.
        let scale: Vec2 = tree.lineage(tree.id_of(at.owner)).map(|node| tree[node].placement.scale()).product();
        let size = (self.region.size * scale * canvas.view.scale()).trunc().max(Vec2::ZERO);
        let area = Rect { origin: canvas.unprojected(at.transform).transform_point2(self.region.origin).trunc(), size };
        // Switched off, it still ends the batch.
        let change = |area| Op::State(if self.enabled { StateChange::Scissor(area) } else { StateChange::IdleScissor });
        canvas.command(at, change(Some(area)));
        canvas.between_children(at, |_| {});
        canvas.command(at, change(None));
    }
}

pub fn set_stencil(world: &mut World, clip: NodeId, stencil: Option<NodeId>) -> Result {
    let old = std::mem::replace(&mut world.tree.edit::<Clip>(clip).stencil, stencil);
    world.replace_held(clip, old, stencil)?;
    if old == stencil { Ok(()) } else { react(world, clip, Notice::GlobalZChanged) }
}

fn react(world: &mut World, clip: NodeId, notice: Notice) -> Result {
    if notice != Notice::GlobalZChanged || !world.engine.profile().stencil_takes_global_z {
        return Ok(());
    }
    let z = world.tree[clip].global_z();
    // A clip may be its own stencil, which the visit refuses.
    let is_behind = |&stencil: &NodeId| world.tree.is_alive(stencil) && world.tree[stencil].global_z() != z;
    world.tree.get::<Clip>(clip).stencil.filter(is_behind).map_or(Ok(()), |stencil| world.set_global_z(stencil, z))
}
