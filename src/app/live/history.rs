//! What is known of the frames that have run.

use std::collections::BTreeMap;

/// A frame that a run has drawn.
pub(super) struct Drawn {
    pub frame: u32,
    pub draws: u32,
    /// The name of the scene that began on it.
    pub scene: Option<String>,
}

#[derive(Clone, Default)]
pub struct History {
    /// The draw calls of each frame, from the first.
    pub counts: Vec<u32>,
    /// The frames on which scenes began.
    pub scenes: BTreeMap<u32, String>,
}

impl History {
    /// The first frame with the most draw calls, and those.
    pub fn worst(&self) -> Option<(u32, u32)> {
        self.worst_in(1, u32::MAX)
    }

    /// The same, within `first..end`.
    pub fn worst_in(&self, first: u32, end: u32) -> Option<(u32, u32)> {
        let counts = self.counts.get(first as usize - 1..(end as usize - 1).min(self.counts.len()))?;
        let peak = *counts.iter().max()?;
        Some((first + counts.iter().position(|&count| count == peak)? as u32, peak))
    }

    pub(super) fn enter(&mut self, frames: &[Drawn]) {
        for &Drawn { frame, draws, ref scene } in frames {
            self.counts.resize(self.counts.len().max(frame as usize), 0);
            self.counts[frame as usize - 1] = draws;
            self.scenes.extend(scene.clone().map(|name| (frame, name)));
        }
    }

    /// Forgets all after so many frames.
    pub(super) fn truncate(&mut self, frames: u32) {
        self.counts.truncate(frames as usize);
        self.scenes.split_off(&(frames + 1));
    }
}
