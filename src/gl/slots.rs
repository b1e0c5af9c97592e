//! The palette renderer's slots, which last from frame to frame. Makes no GL calls.

use batchlab_base::geometry::Vec2;
use batchlab_batch::{Batch, Frame, Geometry, Owner, Quad, Route, Span};
use bytemuck::{Pod, Zeroable};

use crate::runs::{Form, Run, Runs};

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
struct Assignment {
    /// `None` is a hole.
    owners: Vec<Option<Owner>>,
    /// For each batch, a span of `owners`. It is empty for those that go the stream way.
    draws: Vec<Span>,
}

impl Assignment {
    fn of(&self, batch: usize) -> &[Option<Owner>] {
        self.draws.get(batch).map_or(&[], |span| &self.owners[span.range()])
    }
}

#[derive(Default)]
pub struct Slots {
    assignment: Assignment,
    /// The assignment before, whose memory the next one takes.
    spare: Assignment,
    packed: Vec<Slot>,
    runs: Runs,
    /// The batches with bones, and the revision of the frame from which their slots were filled.
    skinned: Vec<usize>,
    posed: u64,
}

impl Slots {
    pub fn sync(&mut self, frame: &Frame) {
        if self.runs.restart(frame) {
            self.lay_out(frame);
        } else if self.posed != frame.revision {
            for &batch in &self.skinned {
                let slots = self.packed[self.assignment.draws[batch].range()].iter_mut();
                let quads = skinned_slots(frame, &frame.batches[batch]);
                slots.zip(quads).for_each(|(slot, (_, quad))| *slot = Slot::of(&quad));
            }
        }
        self.posed = frame.revision;
        self.runs.take_stale(frame, |run| {
            let slots = self.packed[run.place as usize..].iter_mut();
            slots.zip(&frame.list.quads[run.items.range()]).for_each(|(slot, quad)| *slot = Slot::of(quad));
        });
    }

    #[inline]
    pub fn packed(&self, batch: usize) -> &[Slot] {
        &self.packed[self.assignment.draws[batch].range()]
    }

    pub fn owners(&self, batch: usize) -> &[Option<Owner>] {
        self.assignment.of(batch)
    }

    fn lay_out(&mut self, frame: &Frame) {
        std::mem::swap(&mut self.assignment, &mut self.spare);
        let Assignment { owners, draws } = &mut self.assignment;
        owners.clear();
        draws.clear();
        self.skinned.clear();
        for (index, batch) in frame.batches.iter().enumerate() {
            let start = owners.len();
            let route = frame.route(batch);
            if route == Route::Skinned {
                self.skinned.push(index);
                self.packed.truncate(start);
                for (owner, quad) in skinned_slots(frame, batch) {
                    owners.push(Some(owner));
                    self.packed.push(Slot::of(&quad));
                }
            } else if route == Route::Squares {
                for (member, quads) in frame.members(batch).zip(frame.quad_ranges(batch)) {
                    quads.for_each(|_| owners.push(Some(member.owner)));
                }
                if let Some(slots) = with_holes(self.spare.of(index), &owners[start..], frame.options.palette_size) {
                    owners.splice(start.., slots);
                }
                self.packed.resize(self.packed.len().max(owners.len()), Slot::default());
                let mut place = start;
                for quad in frame.quad_ranges(batch).flatten() {
                    while owners[place].is_none() {
                        self.packed[place] = Slot::default();
                        place += 1;
                    }
                    self.runs.push(Run {
                        form: Form::Slots,
                        items: Span::between(quad, quad + 1),
                        place: place as u32,
                    });
                    place += 1;
                }
            }
            draws.push(Span::between(start, owners.len()));
        }
    }
}

/// A bone's matrix is stored as the quad that it would turn the unit square into.
fn skinned_slots(frame: &Frame, batch: &Batch) -> Vec<(Owner, Quad)> {
    let mut slots = Vec::new();
    for (owner, draw) in frame.members(batch).filter_map(|member| Some((member.owner, member.draw()?))) {
        if let Some(skin) = frame.list.skin_of(draw.geometry) {
            let unit = Quad { across: Vec2::X, up: Vec2::Y, color: skin.color, ..Quad::default() };
            slots.extend(skin.bones.iter().map(|bone| (owner, unit.transformed(bone))));
        } else if let Geometry::Quads(quads) = draw.geometry {
            slots.extend(frame.list.quads[quads.range()].iter().map(|quad| (owner, *quad)));
        }
    }
    slots
}

/// Tries to keep a draw's owners in the slots that they had `before`, leaving holes. Slot order is draw order, so that
/// works only up to the first owner that must move. `None` if there would be too many holes.
fn with_holes(mut before: &[Option<Owner>], owners: &[Option<Owner>], palette_size: u32) -> Option<Vec<Option<Owner>>> {
    // A hole costs as much to upload as a quad, so a draw is compacted once a third of it would be holes.
    let most = (palette_size as usize).min(owners.len() + owners.len().saturating_sub(1) / 2);
    if most == owners.len() || before == owners {
        return None;
    }
    let mut slots = Vec::with_capacity(most);
    for &owner in owners {
        let kept = before.iter().position(|&held| held == owner);
        let place = kept.or((before.first() == Some(&None)).then_some(0));
        slots.extend(std::iter::repeat_n(None, place.unwrap_or(0)).chain([owner]));
        before = place.map_or(&[], |place| &before[place + 1..]);
    }
    (slots.len() <= most).then_some(slots)
}
