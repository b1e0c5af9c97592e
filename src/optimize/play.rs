//! The plays to optimize, and their draw calls with and without a patch.

use std::ops::RangeInclusive;

use batchlab_base::error::Result;
use batchlab_patch::Patch;
use batchlab_session::{Config, Session, Span};

/// What an edit must save on average to be worth a reviewer's time, if it lowers no peak.
pub const LEAST_SAVING: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Play {
    pub config: Config,
    /// The frames whose draw calls are counted.
    pub frames: RangeInclusive<u32>,
}

impl Play {
    pub fn start(&self, patch: &Patch) -> Result<Session> {
        start(&self.config, patch)
    }

    pub fn count(&self, patch: &Patch) -> Result<Span> {
        self.start(patch)?.play(self.frames.clone(), |_| Ok(()))
    }

    pub fn run_to(&self, patch: &Patch, frame: u32) -> Result<Session> {
        let mut session = self.start(patch)?;
        session.run_to(frame).map(drop).map(|()| session)
    }
}

pub fn start(config: &Config, patch: &Patch) -> Result<Session> {
    Session::load(Config { overlay: patch.overlay(), ..config.clone() })
}

/// A span for each play.
#[derive(Clone, Debug, Default)]
pub struct Counts(pub Vec<Span>);

/// How many draw calls a patch saves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Saving {
    /// The largest drop of any play's peak.
    pub peak: u32,
    pub mean: f64,
    /// The index of the play whose mean drops most.
    pub play: usize,
}

impl Counts {
    /// The first of the plays with the highest peak.
    pub fn worst(&self) -> usize {
        (0..self.0.len()).rev().max_by_key(|&play| self.0[play].peak).unwrap_or_default()
    }

    pub fn peak(&self) -> u32 {
        self.0[self.worst()].peak
    }

    pub fn saving_from(&self, before: &Self) -> Saving {
        let pairs = || before.0.iter().zip(&self.0);
        let means = pairs().map(|(before, after)| before.mean - after.mean).enumerate();
        let (play, mean) = means.max_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default();
        Saving {
            peak: pairs().map(|(before, after)| before.peak.saturating_sub(after.peak)).max().unwrap_or_default(),
            mean,
            play,
        }
    }
}

impl Saving {
    pub fn is_worthwhile(self) -> bool {
        self.peak > 0 || self.mean >= LEAST_SAVING
    }
}
