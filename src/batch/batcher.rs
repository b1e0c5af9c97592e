//! Cuts commands in draw order into draw calls. Every break is decided here.

use batchlab_profile::Profile;

use crate::state::StateTracker;
use crate::{Batch, Clear, Command, DisplayList, Draw, Geometry, Op, Owner, Reason, Span, StateChange};

pub(crate) fn cut(
    list: &DisplayList,
    order: &mut [u32],
    profile: &Profile,
    batches: &mut Vec<Batch>,
    clears: &mut Vec<Clear>,
) {
    batches.clear();
    clears.clear();
    let mut state = StateTracker::new(list.viewport);
    let mut cutter = Cutter { profile, previous: None, barrier: None, buffered: 0, next_quad: 0 };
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
                if let Geometry::Quads(quads) = draw.geometry {
                    batch.is_one_piece &= batch.members.len == 1 || quads.start == cutter.next_quad;
                    cutter.next_quad = quads.start + quads.len;
                }
                next += cutter.take_twins(command, draw, &list.commands, &order[next..], batch);
            }
            Op::State(change) => {
                state.apply(*change);
                if let (StateChange::ClearTarget(color), Some(target)) = (*change, state.current.target) {
                    clears.push(Clear { place: place as u32, target, color });
                }
                cutter.barrier = Some((change.reason(), command.owner));
            }
            // No node's global Z is infinite.
            Op::OpenGroup if command.global_z == f32::INFINITY => {
                cutter.barrier = Some((Reason::NotificationNode, command.owner));
            }
            // A group's edges flush too, but a change of state nearby explains it better.
            Op::OpenGroup => _ = cutter.barrier.get_or_insert((Reason::EnterClip, command.owner)),
            // The batch may go on, and its members must be neighbours, so the group's end moves before them.
            Op::CloseGroup if !profile.group_end_flushes => {
                if let Some(batch) = batches.last_mut().filter(|batch| batch.members.range().end == place) {
                    order[batch.members.start as usize..=place].rotate_right(1);
                    batch.members.start += 1;
                }
            }
            Op::CloseGroup => _ = cutter.barrier.get_or_insert((Reason::LeaveClip, command.owner)),
        }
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
    profile: &'a Profile,
    previous: Option<(&'a Command, &'a Draw)>,
    /// What has flushed the engine's buffer since the previous draw.
    barrier: Option<(Reason, Owner)>,
    /// Indices in the engine's buffer. They run out no later than its vertices do.
    buffered: u32,
    /// The list's quad after the last one that was taken.
    next_quad: u32,
}

impl<'a> Cutter<'a> {
    #[inline]
    fn break_before(&mut self, command: &'a Command, draw: &'a Draw) -> Option<(Reason, Owner)> {
        let flush = self.flush_before(command, draw);
        let previous = self.previous.replace((command, draw));
        let indices = draw.geometry.indices();
        let full = self.buffered + indices > self.profile.buffer_quads * 6;
        let new_queue =
            previous.is_some_and(|(previous, _)| self.profile.flushes_between(previous.global_z, command.global_z));
        self.buffered = if flush.is_some() || new_queue || full { indices } else { self.buffered + indices };

        flush.or_else(|| {
            let reason = previous?.1.material.difference(&draw.material);
            let reason = reason.or(new_queue.then_some(Reason::GlobalZ)).or(full.then_some(Reason::BufferFull));
            Some((reason?, command.owner))
        })
    }

    /// Takes the quads that follow a draw and differ from it in nothing that a rule looks at, as far as they fit.
    /// They are most of a large frame. Gives the number of commands.
    #[inline]
    fn take_twins(
        &mut self,
        command: &Command,
        draw: &Draw,
        commands: &[Command],
        rest: &[u32],
        batch: &mut Batch,
    ) -> usize {
        if !self.profile.joins(draw.kind) {
            return 0;
        }
        let room = (self.profile.buffer_quads * 6).saturating_sub(self.buffered) / 6;
        let (mut twins, mut quads, mut gaps) = (0, 0, 0);
        for next in rest.iter().map(|&index| &commands[index as usize]) {
            let Op::Draw(Draw { kind, material, geometry: Geometry::Quads(more) }) = &next.op else { break };
            if (*kind, *material, next.global_z) != (draw.kind, draw.material, command.global_z)
                || quads + more.len > room
            {
                break;
            }
            gaps |= more.start ^ (self.next_quad + quads);
            (twins, quads) = (twins + 1, quads + more.len);
        }
        self.buffered += quads * 6;
        self.next_quad += quads;
        batch.members.len += twins as u32;
        batch.quads.iter_mut().for_each(|all| all.len += quads);
        batch.is_one_piece &= gaps == 0;
        twins
    }

    /// The breaks that no choice of material avoids.
    #[inline]
    fn flush_before(&mut self, command: &Command, draw: &Draw) -> Option<(Reason, Owner)> {
        let barrier = self.barrier.take();
        let Some((before, drawn_before)) = self.previous else { return Some((Reason::First, command.owner)) };
        match barrier {
            Some((Reason::EnterClip | Reason::ClipStencil, _)) => barrier,
            _ if !self.profile.joins(draw.kind) => Some((Reason::DrawsAlone(draw.kind), command.owner)),
            Some(_) => barrier,
            None if !self.profile.joins(drawn_before.kind) => {
                Some((Reason::AfterAlone(drawn_before.kind), before.owner))
            }
            None => None,
        }
    }
}
