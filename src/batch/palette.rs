//! The palette renderer's extra cuts. They follow the palette size and never the driver.

use super::{Batch, Frame, Reason, Span};

/// The frame's batches, with those made of quads cut wherever the palette is full.
pub(super) fn cut(frame: &Frame) -> Vec<Batch> {
    let slots = frame.options.palette_size;
    let mut cut = Vec::with_capacity(frame.batches.len());
    for batch in &frame.batches {
        if batch.quads.is_none_or(|quads| quads.len <= slots) {
            cut.push(batch.clone());
            continue;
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
    cut
}
