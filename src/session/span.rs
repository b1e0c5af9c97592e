//! A run of frames, and the draw calls of each.

use std::ops::RangeInclusive;

use batchlab_base::error::Result;
use batchlab_transitions::check_transition;
use serde::{Deserialize, Serialize};

use crate::{Inputs, MAX_FRAMES, Session};

/// How many frames a play goes on after its last input, so that what the input started is seen.
const FRAMES_AFTER_INPUT: u32 = 120;

/// The draw calls of consecutive frames. A frame that batchlab cannot draw has no count, and no part in the peak or the
/// mean.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Span {
    pub first: u32,
    pub last: u32,
    pub peak: u32,
    /// The first frame that has the peak, or 0 if none was drawn.
    pub peak_frame: u32,
    pub mean: f64,
    /// How many frames have a count.
    pub frames_drawn: u32,
    /// Each frame whose count is not that of the frame before, with its count.
    counts: Vec<(u32, Option<u32>)>,
}

impl Span {
    /// Adds the frame after the last.
    pub fn push(&mut self, frame: u32, count: Option<u32>) {
        if self.counts.is_empty() {
            self.first = frame;
        }
        self.last = frame;
        if self.counts.last().is_none_or(|&(_, before)| before != count) {
            self.counts.push((frame, count));
        }
        let Some(count) = count else { return };
        if count > self.peak || self.frames_drawn == 0 {
            (self.peak, self.peak_frame) = (count, frame);
        }
        self.frames_drawn += 1;
        self.mean += (f64::from(count) - self.mean) / f64::from(self.frames_drawn);
    }

    pub fn frames(&self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    pub fn count(&self, frame: u32) -> Option<u32> {
        let changes = self.counts.partition_point(|&(from, _)| from <= frame);
        self.counts[..changes].last().filter(|_| frame <= self.last)?.1
    }

    /// The stretches of frames that have one count.
    pub fn stretches(&self) -> impl Iterator<Item = (RangeInclusive<u32>, Option<u32>)> {
        let ends = self.counts.iter().skip(1).map(|&(next, _)| next.saturating_sub(1)).chain([self.last]);
        self.counts.iter().zip(ends).map(|(&(first, count), last)| (first..=last, count))
    }

    /// The stretches that batchlab cannot draw.
    pub fn undrawn(&self) -> impl Iterator<Item = RangeInclusive<u32>> {
        self.stretches().filter(|(_, count)| count.is_none()).map(|(frames, _)| frames)
    }

    /// The first of the frames whose count rose most since `old`, if any rose.
    pub fn greatest_rise(&self, old: &Self) -> Option<u32> {
        let changes = self.counts.iter().chain(&old.counts).map(|&(frame, _)| frame);
        let rises = changes.filter_map(|frame| Some((self.count(frame)?.checked_sub(old.count(frame)?)?, frame)));
        let greatest = rises.max_by_key(|&(rise, frame)| (rise, std::cmp::Reverse(frame)));
        greatest.filter(|&(rise, _)| rise > 0).map(|(_, frame)| frame)
    }
}

impl Inputs {
    /// The frames that playing these inputs stands for.
    pub fn span(&self) -> RangeInclusive<u32> {
        1..=self.last_frame().saturating_add(FRAMES_AFTER_INPUT).min(MAX_FRAMES)
    }
}

impl Session {
    /// Runs and draws one frame, and adds it to a span. Gives its draw calls, unless it cannot be drawn right.
    pub fn step_in(&mut self, span: &mut Span) -> Result<Option<u32>> {
        self.advance()?;
        let count = match check_transition(&self.world) {
            Ok(()) => Some(self.draw()?.batches.len() as u32),
            Err(_) => None,
        };
        span.push(self.frame_number(), count);
        Ok(count)
    }

    /// Runs on through frames that have not run yet, and shows `visit` each one that it draws. It fails if there is
    /// none. No frame is kept: a new session that runs to one gives it again.
    pub fn play(&mut self, frames: RangeInclusive<u32>, mut visit: impl FnMut(&mut Self) -> Result) -> Result<Span> {
        while self.frame_number() + 1 < *frames.start() {
            self.advance()?;
        }
        let mut span = Span::default();
        while self.frame_number() < *frames.end() {
            if self.step_in(&mut span)?.is_some() {
                visit(self)?;
            }
        }
        if span.frames_drawn == 0 {
            check_transition(&self.world)?;
        }
        Ok(span)
    }
}
