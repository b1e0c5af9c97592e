//! The plays whose draw calls are lowered, and how their counts compare.

use std::ops::RangeInclusive;

use batchlab_base::error::Result;
use batchlab_patch::Patch;
use batchlab_session::{Config, Session, Span};

/// What an edit must save on average to be worth a reviewer's time, if it lowers no peak.
pub const LEAST_SAVING: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Play {
    pub config: Config,
    /// The frames that count.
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

/// How many more draw calls one set of counts has than another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Saving {
    /// In the play where it is most.
    pub peak: u32,
    pub mean: f64,
    /// That in which the mean is most.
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
