//! Plays a run of frames, and counts the draw calls of each.

use std::ops::RangeInclusive;

use batchlab_base::error::Result;
pub use batchlab_snapshot::Span;

use crate::{Inputs, MAX_FRAMES, Session};

/// How many frames a play goes on after its last input, so that what the input started is seen.
const FRAMES_AFTER_INPUT: u32 = 120;

impl Inputs {
    /// The frames that playing these inputs stands for.
    pub fn span(&self) -> RangeInclusive<u32> {
        1..=self.last_frame().saturating_add(FRAMES_AFTER_INPUT).min(MAX_FRAMES)
    }
}

impl Session {
    /// Runs and draws one frame, and adds it to a span. Gives its draw calls.
    pub fn step_in(&mut self, span: &mut Span) -> Result<u32> {
        self.advance()?;
        let count = self.draw()?.batches.len() as u32;
        span.push(self.frame_number(), Some(count));
        Ok(count)
    }

    /// Runs on through frames that have not run yet, and shows `visit` each one. No frame is kept: a new session
    /// that runs to one gives it again.
    pub fn play(&mut self, frames: RangeInclusive<u32>, mut visit: impl FnMut(&mut Self) -> Result) -> Result<Span> {
        self.advance_to(frames.start().saturating_sub(1))?;
        let mut span = Span::default();
        while self.frame_number() < *frames.end() {
            self.step_in(&mut span)?;
            visit(self)?;
        }
        Ok(span)
    }

    /// Runs on to a frame, and draws none.
    pub fn advance_to(&mut self, frame: u32) -> Result {
        while self.frame_number() < frame {
            self.advance()?;
        }
        Ok(())
    }
}
