//! A frame that is pinned, to compare with after any number of saves and edits.

use std::sync::{Arc, Weak};

use batchlab_snapshot::Snapshot;

use super::{Comparison, History, Live};

pub struct Baseline {
    pub snapshot: Arc<Snapshot>,
    pub history: History,
    /// With the shown run, while that rests on the same frame.
    pub comparison: Option<Comparison>,
    compared: Weak<Snapshot>,
}

impl Live {
    /// Pauses, so that a save returns to this frame.
    pub fn pin(&mut self) {
        self.set_paused(true);
        self.pin_is_due = true;
    }

    /// Waits until the snapshot has caught up.
    pub(super) fn follow_baseline(&mut self) {
        let Some(now) = self.share_snapshot() else { return };
        let is_at_rest = self.replay.is_none() && self.busy_for().is_none() && !self.is_running();
        if is_at_rest && std::mem::take(&mut self.pin_is_due) {
            let (snapshot, history) = (now.clone(), self.history.clone());
            self.baseline = Some(Baseline { snapshot, history, comparison: None, compared: Weak::new() });
        }
        let Some(baseline) = self.baseline.as_mut().filter(|it| it.compared.as_ptr() != Arc::as_ptr(&now)) else {
            return;
        };
        if now.frame_number != baseline.snapshot.frame_number {
            baseline.comparison = None;
        } else if is_at_rest {
            baseline.compared = Arc::downgrade(&now);
            baseline.comparison = Some(Comparison::new(baseline.snapshot.clone(), now, &mut Default::default()));
        }
    }
}
