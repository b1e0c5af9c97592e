//! The palette renderer's extra cuts. They follow the palette size and never the driver.

use crate::batcher::extend;
use crate::{Batch, Frame, Program, Reason, Span};

/// The frame's batches, with those made of quads and skinned meshes cut wherever the palette is full.
pub(crate) fn cut(frame: &Frame) -> Vec<Batch> {
    let mut cut = Vec::with_capacity(frame.batches.len());
    for batch in &frame.batches {
        match batch.quads {
            _ if matches!(batch.material.program, Program::Custom(_)) || frame.has_depth(batch) => {
                cut.push(batch.clone())
            }
            None if frame.skinned_slots(batch).is_some() => cut_between_members(frame, batch, &mut cut),
            _ => cut_between_quads(frame, batch, &mut cut),
        }
    }
    cut
}

/// A mesh needs all its bones at once.
fn cut_between_members(frame: &Frame, batch: &Batch, cut: &mut Vec<Batch>) {
    let empty_at = |place| Batch { members: Span::between(place, place), quads: Some(Span::default()), ..*batch };
    let (mut part, mut used) = (empty_at(batch.members.start as usize), 0);
    for (place, member) in batch.members.range().zip(frame.members(batch)) {
        let Some(draw) = member.draw() else { continue };
        let slots = frame.list.slots_of(draw.geometry).unwrap_or_default();
        if used > 0 && used + slots > frame.options.palette_size {
            cut_between_quads(frame, &part, cut);
            (part, used) = (Batch { reason: Reason::PaletteFull, culprit: member.owner, ..empty_at(place) }, 0);
        }
        extend(&mut part, draw.geometry);
        used += slots;
    }
    cut_between_quads(frame, &part, cut);
}

#[inline]
fn cut_between_quads(frame: &Frame, batch: &Batch, cut: &mut Vec<Batch>) {
    let slots = frame.options.palette_size;
    if batch.quads.is_none_or(|quads| quads.len <= slots) {
        return cut.push(batch.clone());
    }
    let (mut part, mut quads) = (batch.clone(), Span::default());
    for (place, (member, range)) in batch.members.range().zip(frame.members(batch).zip(frame.quad_ranges(batch))) {
        let (count, mut placed) = (range.len() as u32, 0);
        while placed < count {
            if quads.len == slots {
                cut.push(Batch { quads: Some(quads), ..part.clone() });
                (part.reason, part.culprit, part.members.start) = (Reason::PaletteFull, member.owner, place as u32);
                quads = Span { start: placed, len: 0 };
            }
            let taken = (count - placed).min(slots - quads.len);
            (placed, quads.len) = (placed + taken, quads.len + taken);
            part.members = Span::between(part.members.start as usize, place + 1);
        }
    }
    cut.push(Batch { quads: Some(quads), ..part });
}
