//! A count for each of a run of frames.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The draw calls, or another count, of consecutive frames. A frame that was not measured has no count, and no part
/// in the peak or the mean.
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

    /// Cuts the span into at most this many equal parts, and gives each one's greatest count with its first frame. So no
    /// spike is lost in a graph. A part with no count gives its first frame.
    pub fn peaks(&self, most_parts: u32) -> Vec<(u32, Option<u32>)> {
        let length = u64::from(self.last.saturating_sub(self.first)) + 1;
        let parts = length.min(most_parts.into());
        let start = |part: u64| (u64::from(self.first) + part * length / parts) as u32;
        let peak = |part| {
            let (first, last) = (start(part), start(part + 1).wrapping_sub(1));
            let later = &self.counts[self.counts.partition_point(|&(frame, _)| frame <= first)..];
            let changes = later.iter().copied().take_while(|&(frame, _)| frame <= last);
            changes.fold((first, self.count(first)), |peak, next| if next.1 > peak.1 { next } else { peak })
        };
        (0..parts).map(peak).collect()
    }

    /// The stretches that have no count.
    pub fn gaps(&self) -> impl Iterator<Item = RangeInclusive<u32>> {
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
