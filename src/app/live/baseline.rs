//! A frame that is pinned, to compare with after any number of saves and edits.

use std::sync::{Arc, Weak};

use batchlab_snapshot::Snapshot;

use super::comparison::Comparison;
use super::history::History;

pub struct Baseline {
    pub snapshot: Arc<Snapshot>,
    pub history: History,
    /// The comparison with the current run, while that is paused on the same frame.
    pub comparison: Option<Comparison>,
    compared: Weak<Snapshot>,
}

impl Baseline {
    pub(super) fn new(snapshot: Arc<Snapshot>, history: History) -> Self {
        Self { snapshot, history, comparison: None, compared: Weak::new() }
    }

    pub(super) fn follow(&mut self, now: Arc<Snapshot>, is_at_rest: bool) {
        if now.frame_number != self.snapshot.frame_number {
            self.comparison = None;
        } else if is_at_rest && self.compared.as_ptr() != Arc::as_ptr(&now) {
            self.compared = Arc::downgrade(&now);
            self.comparison = Some(Comparison::new(self.snapshot.clone(), now, &mut Default::default()));
        }
    }
}
