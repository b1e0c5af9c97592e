//! One pass through the scene, from its first frame.

use std::time::{Duration, Instant};

use crate::batch::Options;
use crate::error::Result;
use crate::session::{Config, Inputs, Session};
use crate::whatif::{Edit, WhatIf};

/// How long a leg lasts before the window gets a turn.
const SLICE: Duration = Duration::from_millis(30);

pub(super) struct Run {
    pub session: Session,
    pub what_if: WhatIf,
    /// An error stopped it in the middle of a frame, so it cannot go on.
    pub broken: bool,
    started: bool,
    /// Frames with their draw calls, until they are noted.
    drawn: Vec<(u32, u32)>,
}

/// A slice of the way to a frame.
pub(super) struct Leg {
    pub goal: u32,
    /// How many frames have a count already.
    pub counted: usize,
}

impl Run {
    /// None of the scene's script runs yet.
    pub fn new(config: &Config, edits: Vec<Edit>) -> Result<Self> {
        let session = Session::new(Config { inputs: Inputs::default(), ..config.clone() })?;
        Ok(Self { session, what_if: WhatIf::new(edits), broken: false, started: false, drawn: Vec::new() })
    }

    /// Takes the options, and the input up to a frame.
    pub fn brief(&mut self, config: &Config, goal: u32) {
        let due = config.inputs.0.range(self.session.frame_number() + 1..).take_while(|&(&frame, _)| frame <= goal);
        self.session.config.inputs = Inputs(due.map(|(&frame, inputs)| (frame, inputs.clone())).collect());
        self.session.config.options = config.options;
    }

    /// Only the leg's last frame, and those with no count yet, are drawn.
    pub fn travel(&mut self, Leg { goal, counted }: Leg) -> Result {
        if !std::mem::replace(&mut self.started, true) {
            self.session.start()?;
        }
        let start = Instant::now();
        while self.session.frame_number() < goal {
            self.what_if.advance(&mut self.session)?;
            let (frame, out_of_time) = (self.session.frame_number(), start.elapsed() > SLICE);
            if out_of_time || frame == goal || frame as usize > counted {
                self.draw(self.session.config.options)?;
            }
            if out_of_time {
                break;
            }
        }
        Ok(())
    }

    pub fn draw(&mut self, options: Options) -> Result {
        self.session.config.options = options;
        let draws = self.session.draw().inspect_err(|_| self.broken = true)?.batches.len() as u32;
        self.drawn.push((self.session.frame_number(), draws));
        Ok(())
    }

    /// Enters the draw calls of what it has drawn since the last call, in a list that starts at the first frame.
    pub fn note_counts(&mut self, counts: &mut Vec<u32>) {
        for (frame, draws) in self.drawn.drain(..) {
            counts.resize(counts.len().max(frame as usize), 0);
            counts[frame as usize - 1] = draws;
        }
    }
}
