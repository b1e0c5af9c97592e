//! Commands reduced to what decides the number of draw calls, for searches that weigh many orders of one frame.

use smallvec::SmallVec;

use super::{Command, Material, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchKey {
    /// Shares a draw call with neighbours of its material.
    Joins(Material),
    Alone,
    /// Draws nothing, but ends the batch.
    Flush,
}

pub type BatchKeys = SmallVec<[BatchKey; 2]>;

impl Rules {
    /// Whether a batch ends between two neighbours because of their global Zs.
    #[inline]
    pub fn flushes_between(&self, one: f32, next: f32) -> bool {
        let queue = |global_z: f32| i8::from(global_z > 0.0) - i8::from(global_z < 0.0);
        self.queues_flush && queue(one) != queue(next)
    }

    pub fn key(&self, command: &Command) -> BatchKey {
        match command.draw() {
            Some(draw) if self.joins(draw.kind) => BatchKey::Joins(draw.material),
            Some(_) => BatchKey::Alone,
            None => BatchKey::Flush,
        }
    }
}

impl BatchKey {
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
