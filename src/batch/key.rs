//! Commands reduced to what decides the number of draw calls, for searches that weigh many orders of one frame.

use batchlab_profile::Profile;
use smallvec::SmallVec;

use crate::{Command, Material};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchKey {
    /// Shares a draw call with neighbours of its material.
    Joins(Material),
    Alone,
    /// Draws nothing, but ends the batch.
    Flush,
}

pub type BatchKeys = SmallVec<[BatchKey; 2]>;

impl BatchKey {
    pub fn of(command: &Command, profile: &Profile) -> Self {
        match command.draw() {
            Some(draw) if profile.joins(draw.kind) => Self::Joins(draw.material),
            Some(_) => Self::Alone,
            None => Self::Flush,
        }
    }

    pub fn material(self) -> Option<Material> {
        if let Self::Joins(material) = self { Some(material) } else { None }
    }

    /// Leaves out the keys that merge with the one before.
    pub fn append(keys: &mut BatchKeys, more: impl IntoIterator<Item = Self>) {
        for key in more {
            if !key.merges_with(keys.last().copied()) {
                keys.push(key);
            }
        }
    }

    /// What the batcher makes of these keys, as long as its buffer has room.
    pub fn draw_calls(keys: impl IntoIterator<Item = Self>) -> usize {
        let mut last = None;
        keys.into_iter().filter(|&key| !key.merges_with(last.replace(key)) && key != Self::Flush).count()
    }

    fn merges_with(self, before: Option<Self>) -> bool {
        self != Self::Alone && before == Some(self)
    }
}
