//! A frame's draws. Each has the clip and render texture that it was visited in, and the batch that really drew it.

use batchlab_base::geometry::Rect;
use batchlab_batch::{Batch, Draw, DrawKind, Op, StateChange};
use batchlab_snapshot::{NodeId, Snapshot};

/// In visit order.
pub struct Draws<'a> {
    pub all: Vec<Drawn<'a>>,
    pub clips: Vec<Clip>,
}

#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub node: NodeId,
    pub draw: &'a Draw,
    /// The draw call that it is in, and its place in draw order.
    pub batch: &'a Batch,
    pub place: usize,
    /// The innermost clip that it was visited in, as an index of [`Draws::clips`].
    pub clip: Option<usize>,
    /// Whether it is a part of that clip's stencil.
    pub is_stencil: bool,
    /// The RenderTexture that it was visited into.
    pub render_texture: Option<NodeId>,
}

pub struct Clip {
    pub node: NodeId,
    pub by_stencil: bool,
    /// Nothing outside this shows. `None` for an inverted stencil.
    pub bounds: Option<Rect>,
}

impl<'a> Draws<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        let frame = &*snapshot.frame;
        let mut places = vec![None; frame.list.commands.len()];
        for batch in &frame.batches {
            batch.members.range().for_each(|place| places[frame.order[place] as usize] = Some((batch, place)));
        }
        let (mut all, mut clips) = (Vec::with_capacity(places.len()), Vec::<Clip>::new());
        let (mut open_clips, mut open_textures, mut is_stencil, mut inverted) = (Vec::new(), Vec::new(), false, false);
        for (command, place) in frame.list.commands.iter().zip(places) {
            let (node, clip) = (snapshot.tree.id_of(command.owner), open_clips.last().copied());
            let mut open = |by_stencil, bounds| {
                open_clips.push(clips.len());
                clips.push(Clip { node, by_stencil, bounds });
            };
            match (&command.op, place) {
                (Op::Draw(draw), Some((batch, place))) if draw.kind != DrawKind::StencilClear => {
                    if let Some(clip) = clip.filter(|_| is_stencil && !inverted) {
                        let shapes = clips[clip].bounds.into_iter().chain([frame.list.bounds_of(draw.geometry)]);
                        clips[clip].bounds = Some(Rect::around(shapes.flat_map(Rect::corners)));
                    }
                    let render_texture = open_textures.last().copied();
                    all.push(Drawn { node, draw, batch, place, clip, is_stencil, render_texture });
                }
                (&Op::State(change), _) => match change {
                    StateChange::PushStencil { inverted: is_inverted } => {
                        open(true, None);
                        inverted = is_inverted;
                    }
                    StateChange::Scissor(Some(area)) | StateChange::PushScissor { area, .. } => open(false, Some(area)),
                    StateChange::PopStencil | StateChange::Scissor(None) | StateChange::PopScissor => {
                        open_clips.pop();
                    }
                    StateChange::WriteStencil | StateChange::TestStencil => {
                        is_stencil = change == StateChange::WriteStencil;
                    }
                    StateChange::PushTarget(_) => open_textures.push(node),
                    StateChange::PopTarget => _ = open_textures.pop(),
                    _ => {}
                },
                _ => {}
            }
        }
        Self { all, clips }
    }
}

/// Whether one rectangle lies in another, give or take half a pixel.
pub fn is_inside(inner: Rect, outer: Rect) -> bool {
    (inner.origin.cmpge(outer.origin - 0.5) & inner.max().cmple(outer.max() + 0.5)).all()
}
