//! The palette renderer's slots, which last from frame to frame. Makes no GL calls.

use bytemuck::{Pod, Zeroable};

use super::runs::{Form, Run, Runs};
use crate::batch::{Frame, Owner, Quad, Span};
use crate::geometry::Vec2;

/// A quad as shaders/palette.vert reads it. All zeros is a hole: it has no size, and draws nothing.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Slot {
    origin: Vec2,
    /// Two channels to a number: 16 bits is what GLES 2.0 promises of a vertex shader's floats.
    color: [f32; 2],
    axes: [Vec2; 2],
    uv: [Vec2; 2],
}

impl Slot {
    pub const VECTORS: u32 = 3;

    #[inline]
    pub fn of(quad: &Quad) -> Self {
        let [red, green, blue, alpha] = quad.color;
        let color = [[red, green], [blue, alpha]].map(|pair| f32::from(u16::from_be_bytes(pair)));
        Self { origin: quad.origin, color, axes: [quad.across, quad.up], uv: [quad.uv_start, quad.uv_end] }
    }
}

/// Who holds each slot of each draw.
#[derive(Default)]
struct Seating {
    /// `None` is a hole.
    owners: Vec<Option<Owner>>,
    /// For each batch, a span of `owners`. It is empty for those that go the stream way.
    draws: Vec<Span>,
}

impl Seating {
    fn of(&self, batch: usize) -> &[Option<Owner>] {
        self.draws.get(batch).map_or(&[], |span| &self.owners[span.range()])
    }
}

#[derive(Default)]
pub struct Slots {
    seating: Seating,
    /// The seating before, whose memory the next one takes.
    spare: Seating,
    packed: Vec<Slot>,
    runs: Runs,
}

impl Slots {
    pub fn sync(&mut self, frame: &Frame) {
        if self.runs.restart(frame) {
            self.lay_out(frame);
        }
        self.runs.take_stale(frame, |run| {
            let slots = self.packed[run.place as usize..].iter_mut();
            slots.zip(&frame.list.quads[run.items.range()]).for_each(|(slot, quad)| *slot = Slot::of(quad));
        });
    }

    #[inline]
    pub fn packed(&self, batch: usize) -> &[Slot] {
        &self.packed[self.seating.draws[batch].range()]
    }

    pub fn owners(&self, batch: usize) -> &[Option<Owner>] {
        self.seating.of(batch)
    }

    fn lay_out(&mut self, frame: &Frame) {
        std::mem::swap(&mut self.seating, &mut self.spare);
        let Seating { owners, draws } = &mut self.seating;
        owners.clear();
        draws.clear();
        let (mut newcomers, mut quads) = (Vec::new(), Vec::new());
        for (index, batch) in frame.batches.iter().enumerate() {
            let start = owners.len();
            if batch.quads.is_some() {
                newcomers.clear();
                quads.clear();
                for (member, range) in frame.members(batch).zip(frame.quad_ranges(batch)) {
                    newcomers.extend(range.clone().map(|_| member.owner));
                    quads.extend(range);
                }
                seat(self.spare.of(index), &newcomers, frame.options.palette_size as usize, owners);
                self.packed.resize(self.packed.len().max(owners.len()), Slot::default());
                let mut quads = quads.iter();
                for (place, owner) in owners.iter().enumerate().skip(start) {
                    match owner.and_then(|_| quads.next()) {
                        Some(&quad) => {
                            let items = Span::between(quad, quad + 1);
                            self.runs.push(Run { form: Form::Slots, items, place: place as u32 });
                        }
                        None => self.packed[place] = Slot::default(),
                    }
                }
            }
            draws.push(Span::between(start, owners.len()));
        }
    }
}

/// Appends one draw's slots to `seats`. Slot order is draw order, so owners keep the slots that they had `before`
/// up to the first who has to move.
fn seat(mut before: &[Option<Owner>], owners: &[Owner], palette_size: usize, seats: &mut Vec<Option<Owner>>) {
    // A hole costs as much to upload as a quad, so a draw is compacted once a third of it would be holes.
    let most = palette_size.min(owners.len() + owners.len().saturating_sub(1) / 2);
    let start = seats.len();
    if most > owners.len() {
        for &owner in owners {
            let kept = before.iter().position(|&seat| seat == Some(owner));
            let free = || before.first().is_some_and(Option::is_none).then_some(0);
            let place = kept.or_else(free);
            seats.extend(std::iter::repeat_n(None, place.unwrap_or(0)).chain([Some(owner)]));
            before = place.map_or(&[], |place| &before[place + 1..]);
        }
        if seats.len() - start <= most {
            return;
        }
    }
    seats.truncate(start);
    seats.extend(owners.iter().copied().map(Some));
}
