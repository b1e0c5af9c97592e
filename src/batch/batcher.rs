//! Cuts commands in draw order into draw calls. Every break is decided here.

use batchlab_base::geometry::{UVec2, uvec2};
use batchlab_profile::Profile;

use crate::state::StateTracker;
use crate::{
    Batch, Clear, Command, DisplayList, Draw, DrawKind, Geometry, Material, Op, Owner, Reason, Span, StateChange,
};

/// The vertices and indices that a quad takes in the engine's buffers.
const QUAD: UVec2 = uvec2(4, 6);
/// A sprite of so many quads is sliced, and its slices share their corners.
const SLICES: u32 = 9;
const SHARED_CORNERS: UVec2 = uvec2(SLICES * 4 - 16, 0);

pub(crate) fn cut(
    list: &DisplayList,
    order: &mut [u32],
    profile: &Profile,
    batches: &mut Vec<Batch>,
    clears: &mut Vec<Clear>,
) {
    batches.clear();
    clears.clear();
    let mut state = StateTracker::new(list.viewport, list.depth_test, profile);
    let mut cutter = Cutter { list, profile, previous: None, barrier: None, buffered: UVec2::ZERO, next_quad: 0 };
    let mut next = 0;
    while let Some(&index) = order.get(next) {
        let (place, command) = (next, &list.commands[index as usize]);
        next += 1;
        match &command.op {
            Op::Draw(draw) => {
                if let Some((reason, culprit)) = cutter.break_before(command, draw) {
                    let (members, quads) = (Span::between(place, place), Some(Span::default()));
                    batches.push(Batch {
                        reason,
                        culprit,
                        members,
                        quads,
                        is_one_piece: true,
                        material: draw.material,
                        state: state.current,
                    });
                }
                let batch = batches.last_mut().expect("the first draw starts a batch");
                extend(batch, draw.geometry);
                // States with one batch id may differ, and the last one draws them all.
                batch.material.program = draw.material.program;
                if let Geometry::Quads(quads) = draw.geometry {
                    batch.is_one_piece &= batch.members.len == 1 || quads.start == cutter.next_quad;
                    cutter.next_quad = quads.start + quads.len;
                }
                next += cutter.take_twins(command, draw, &order[next..], batch);
            }
            Op::State(change) => {
                state.apply(*change);
                if let (StateChange::ClearTarget(color), Some(target)) = (*change, state.current.target) {
                    clears.push(Clear { place: place as u32, target, color });
                }
                match change {
                    StateChange::NextPass if list.pass(state.current.pass).camera.is_none() => {
                        cutter.barrier = Some((Reason::NotificationNode, command.owner));
                    }
                    _ if matches!(cutter.barrier, Some((Reason::Camera, _))) => {}
                    _ => cutter.barrier = Some((change.reason(), command.owner)),
                }
            }
            // A group's edges flush too, but a change of state nearby explains it better.
            Op::OpenGroup => {
                _ = cutter.barrier.get_or_insert_with(|| group_edge(command, list.commands.get(index as usize + 1)))
            }
            // The batch may go on, and its members must be neighbours, so the group's end moves before them.
            Op::CloseGroup if !profile.group_end_flushes => {
                if let Some(batch) = batches.last_mut().filter(|batch| batch.members.range().end == place) {
                    order[batch.members.start as usize..=place].rotate_right(1);
                    batch.members.start += 1;
                }
            }
            Op::CloseGroup => {
                _ = cutter.barrier.get_or_insert_with(|| group_edge(command, list.commands[..index as usize].last()))
            }
        }
    }
}

/// A clip or a render texture has a change of state just `inside` each edge of its group.
fn group_edge(edge: &Command, inside: Option<&Command>) -> (Reason, Owner) {
    match inside {
        Some(&Command { owner, op: Op::State(change), .. }) if owner == edge.owner => (change.reason(), owner),
        _ => (Reason::Group, edge.owner),
    }
}

#[inline]
pub(crate) fn extend(batch: &mut Batch, geometry: Geometry) {
    batch.members.len += 1;
    match (&mut batch.quads, geometry) {
        (Some(quads), Geometry::Quads(more)) => quads.len += more.len,
        _ => batch.quads = None,
    }
}

struct Cutter<'a> {
    list: &'a DisplayList,
    profile: &'a Profile,
    previous: Option<(&'a Command, &'a Draw)>,
    /// What has flushed the engine's buffer since the previous draw.
    barrier: Option<(Reason, Owner)>,
    /// The vertices and indices in the engine's buffers.
    buffered: UVec2,
    /// The list's quad after the last one that was taken.
    next_quad: u32,
}

impl<'a> Cutter<'a> {
    #[inline]
    fn break_before(&mut self, command: &'a Command, draw: &'a Draw) -> Option<(Reason, Owner)> {
        let flush = self.flush_before(command, draw);
        let previous = self.previous.replace((command, draw));
        let size = if self.profile.buffers(draw.kind) { self.size_of(draw) } else { UVec2::ZERO };
        let full = (self.buffered + size).cmpgt(QUAD * self.profile.buffer_quads).any();
        let new_queue =
            previous.is_some_and(|(previous, _)| self.profile.flushes_between(previous.global_z, command.global_z));
        let is_emptied = full || !self.profile.buffer_spans_frame && (flush.is_some() || new_queue);
        self.buffered = if is_emptied { size } else { self.buffered + size };

        flush.or_else(|| {
            let (before, material) = (previous?.1.material, draw.material);
            let is_real = |&reason: &Reason| {
                reason != Reason::Program || !self.list.shadings.share_batch_id(before.program, material.program)
            };
            let reason = before.difference(&material).filter(is_real);
            let reason = reason.or(new_queue.then_some(Reason::GlobalZ)).or(full.then_some(Reason::BufferFull));
            Some((reason?, command.owner))
        })
    }

    /// The vertices and indices that a draw takes in the engine's buffers.
    #[inline]
    fn size_of(&self, draw: &Draw) -> UVec2 {
        match draw.geometry {
            Geometry::Quads(Span { len: SLICES, .. }) if draw.kind == DrawKind::Sprite => {
                QUAD * SLICES - SHARED_CORNERS
            }
            Geometry::Quads(quads) => QUAD * quads.len,
            Geometry::Mesh(id) => uvec2(self.list.mesh(id).buffer_vertices, self.list.mesh(id).indices.len),
            Geometry::Triangles(span) | Geometry::Lines(span) | Geometry::Points(span) => UVec2::splat(span.len),
        }
    }

    /// The fast path for most of a large frame. Adds the following quads that batch in exactly the same way as this
    /// draw, as far as they fit the buffer. Returns how many commands it took.
    #[inline]
    fn take_twins(&mut self, command: &Command, draw: &Draw, rest: &[u32], batch: &mut Batch) -> usize {
        if !self.profile.joins(draw.kind) {
            return 0;
        }
        // The small fields compare as one word.
        let key = |kind: DrawKind, &Material { texture, blend, program }: &Material| {
            (u32::from_le_bytes([blend.source as u8, blend.destination as u8, kind as u8, 0]), texture, program)
        };
        let room = ((QUAD * self.profile.buffer_quads).saturating_sub(self.buffered) / QUAD).min_element();
        let (commands, mut twins, mut quads, mut sliced, mut gaps) = (self.list.commands.as_slice(), 0, 0, 0, 0);
        for next in rest.iter().map(|&index| &commands[index as usize]) {
            let Op::Draw(Draw { kind, material, geometry: Geometry::Quads(more) }) = &next.op else { break };
            if key(*kind, material) != key(draw.kind, &draw.material)
                || next.global_z != command.global_z
                || quads + more.len > room
            {
                break;
            }
            gaps |= more.start ^ (self.next_quad + quads);
            (twins, quads, sliced) = (twins + 1, quads + more.len, sliced + u32::from(more.len == SLICES));
        }
        self.buffered += QUAD * quads - SHARED_CORNERS * if draw.kind == DrawKind::Sprite { sliced } else { 0 };
        self.next_quad += quads;
        batch.members.len += twins as u32;
        batch.quads.iter_mut().for_each(|all| all.len += quads);
        batch.is_one_piece &= gaps == 0;
        twins
    }

    /// The breaks that do not depend on the material.
    #[inline]
    fn flush_before(&mut self, command: &Command, draw: &Draw) -> Option<(Reason, Owner)> {
        let barrier = self.barrier.take();
        let Some((before, drawn_before)) = self.previous else { return Some((Reason::First, command.owner)) };
        match barrier {
            Some((Reason::Camera | Reason::EnterClip | Reason::ClipStencil, _)) => barrier,
            _ if !self.profile.joins(draw.kind) => Some((Reason::DrawsAlone(draw.kind), command.owner)),
            Some(_) => barrier,
            None if !self.profile.joins(drawn_before.kind) => {
                Some((Reason::AfterAlone(drawn_before.kind), before.owner))
            }
            None => None,
        }
    }
}
