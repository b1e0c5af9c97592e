//! Finds which draws lie directly on top of which, by tracking the topmost layer at each pixel.
//!
//! Indirect overlaps are not listed. So ten thousand nodes on one spot give about ten thousand pairs, and not their
//! square.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::cost::coverage::RowSpan;

const EMPTY: u32 = u32::MAX;

#[derive(Default)]
pub struct OverlapMap {
    /// For each row, the pixels at which the topmost layer changes, and to which.
    rows: Vec<Vec<(u32, u32)>>,
    used_rows: Vec<u32>,
    layers: Vec<Layer>,
    /// A hash that does not change when layers that do not overlap are reordered.
    pub fingerprint: u64,
}

struct Layer {
    id: u32,
    /// A hash of its content and of every layer under it.
    digest: u64,
    last_covered_by: u32,
}

impl OverlapMap {
    pub fn clear(&mut self) {
        self.used_rows.drain(..).for_each(|row| self.rows[row as usize].clear());
        self.layers.clear();
        self.fingerprint = 0;
    }

    /// Puts a layer on top, and adds to `pairs` each layer that it lies directly on, as (lower, upper).
    pub fn add(&mut self, id: u32, content: u64, spans: &[RowSpan], pairs: &mut Vec<(u32, u32)>) {
        let (new, mut beneath) = (self.layers.len() as u32, 0u64);
        for &RowSpan { row, left, right } in spans {
            if self.rows.len() <= row as usize {
                self.rows.resize_with(row as usize + 1, Vec::new);
            }
            let changes = &mut self.rows[row as usize];
            if changes.is_empty() {
                changes.push((0, EMPTY));
                self.used_rows.push(row);
            }
            let first = changes.partition_point(|&(x, _)| x <= left) - 1;
            let mut end = first;
            while let Some(&(_, top)) = changes.get(end).filter(|&&(x, _)| x < right) {
                if let Some(lower) = self.layers.get_mut(top as usize).filter(|lower| lower.last_covered_by != new) {
                    lower.last_covered_by = new;
                    beneath = beneath.wrapping_add(lower.digest);
                    pairs.push((lower.id, id));
                }
                end += 1;
            }
            let resumed = changes[end - 1].1;
            let needed = if changes.get(end).is_some_and(|&(x, _)| x == right) { 1 } else { 2 };
            let start = first + usize::from(changes[first].0 < left);
            replace(changes, start..end, &[(left, new), (right, resumed)][..needed]);
        }
        let digest = digest((content, beneath));
        self.layers.push(Layer { id, digest, last_covered_by: EMPTY });
        self.fingerprint = self.fingerprint.wrapping_add(digest);
    }
}

/// `Vec::splice`, in a fraction of its time.
#[inline]
fn replace<T: Copy>(items: &mut Vec<T>, old: std::ops::Range<usize>, new: &[T]) {
    let length = items.len();
    if new.len() > old.len() {
        items.extend_from_slice(new);
    }
    items.copy_within(old.end..length, old.start + new.len());
    items[old.start..][..new.len()].copy_from_slice(new);
    items.truncate(length + new.len() - old.len());
}

/// A hash that is mixed well enough to be summed.
pub fn digest(value: impl Hash) -> u64 {
    fastrand::Rng::with_seed(FxBuildHasher.hash_one(value)).u64(..)
}
