//! Maps a frame's geometry to its place in a renderer's buffer, to rewrite only what the next frame changes.

use std::ops::Range;

use batchlab_batch::{Changes, Frame, Geometry, Span};

/// What a run reads, and what it writes for each item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Four vertices for each quad.
    Corners,
    /// Six vertices for each quad.
    Triangles,
    /// A slot for each quad.
    Slots,
    /// The list's vertices, as they are.
    Vertices,
}

impl Form {
    #[inline]
    pub fn places(self) -> u32 {
        match self {
            Self::Corners => 4,
            Self::Triangles => 6,
            Self::Slots | Self::Vertices => 1,
        }
    }
}

/// Items that are consecutive both in the display list and in the renderer's buffer. A frame with no global Z has few
/// runs.
#[derive(Clone, Copy)]
pub struct Run {
    pub form: Form,
    /// Of the list's quads or vertices.
    pub items: Span,
    /// The first vertex or slot that it fills.
    pub place: u32,
}

impl Run {
    #[inline]
    pub fn end(&self) -> u32 {
        self.place + self.items.len * self.form.places()
    }
}

#[derive(Default)]
pub struct Runs {
    /// In the order of their places.
    runs: Vec<Run>,
    layout_revision: Option<u64>,
    revision: Option<u64>,
}

impl Runs {
    /// Whether the frame's batches are new. If so the runs are emptied, and the caller must push the frame's.
    pub fn restart(&mut self, frame: &Frame) -> bool {
        let new = self.layout_revision.replace(frame.layout_revision) != Some(frame.layout_revision);
        if new {
            self.runs.clear();
            self.revision = None;
        }
        new
    }

    /// Gives the place after the run.
    #[inline]
    pub fn push(&mut self, run: Run) -> u32 {
        match self.runs.last_mut() {
            Some(last)
                if last.form == run.form
                    && last.items.start + last.items.len == run.items.start
                    && last.end() == run.place =>
            {
                last.items.len += run.items.len;
            }
            _ => self.runs.push(run),
        }
        run.end()
    }

    /// Hands over, in order, the parts of runs that have changed since the last call.
    pub fn take_stale(&mut self, frame: &Frame, mut write: impl FnMut(Run)) {
        let written = self.revision.replace(frame.revision);
        match &frame.changes {
            _ if written == Some(frame.revision) => {}
            Changes::Geometry { since, commands } if written == Some(*since) && worth_patching(frame, commands) => {
                let [quads, vertices] = changed_items(frame, commands);
                for run in &self.runs {
                    overlaps(run, if run.form == Form::Vertices { &vertices } else { &quads }).for_each(&mut write);
                }
            }
            _ => self.runs.iter().copied().for_each(write),
        }
    }
}

/// Finding a changed command costs about as much as writing it, and each separate upload as much as a dozen.
fn worth_patching(frame: &Frame, commands: &[Span]) -> bool {
    const TRIFLE: usize = 256;
    let cost: usize = commands.iter().map(|span| span.len as usize * 2 + 12).sum();
    cost <= frame.list.commands.len().max(frame.list.quads.len()) + TRIFLE
}

/// The quads and the vertices of some commands, each as sorted ranges that do not touch.
fn changed_items(frame: &Frame, commands: &[Span]) -> [Vec<Range<usize>>; 2] {
    let (mut quads, mut vertices) = (Vec::new(), Vec::new());
    for draw in commands.iter().flat_map(|span| &frame.list.commands[span.range()]).filter_map(|command| command.draw())
    {
        match draw.geometry {
            Geometry::Quads(span) => quads.push(span.range()),
            other => vertices.push(frame.list.vertex_span(other).range()),
        }
    }
    [quads, vertices].map(|mut ranges| {
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        ranges
    })
}

fn overlaps(run: &Run, changed: &[Range<usize>]) -> impl Iterator<Item = Run> {
    let Range { start, end } = run.items.range();
    let first = changed.partition_point(|range| range.end <= start);
    changed[first..].iter().take_while(move |range| range.start < end).map(move |range| {
        let items = Span::between(range.start.max(start), range.end.min(end));
        Run { items, place: run.place + (items.start - run.items.start) * run.form.places(), ..*run }
    })
}
