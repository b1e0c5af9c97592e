//! Values that take too long to work out on the window's thread.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use batchlab_snapshot::Snapshot;
use egui::Ui;

use super::PanelContext;
use crate::task::Task;

/// How often a value is renewed while the scene plays.
const INTERVAL: Duration = Duration::from_millis(500);

/// A value that is computed from the snapshot on another thread. It lags, so check that its nodes and draws still
/// exist.
pub struct Background<T> {
    value: Option<Arc<T>>,
    task: Option<Task<T>>,
    /// What the last task was given, and when.
    started: Option<(Weak<Snapshot>, Instant)>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self { value: None, task: None, started: None }
    }
}

impl<T: Send + 'static> Background<T> {
    /// `None` until the first is done.
    pub fn get(
        &mut self,
        ui: &Ui,
        cx: &mut PanelContext,
        make: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Option<Arc<T>> {
        if let Some(result) = self.task.as_mut().and_then(Task::take) {
            (self.value, self.task) = (result.ok().map(Arc::new), None);
        }
        let snapshot = cx.live.share_snapshot()?;
        let is_due = self.started.as_ref().is_none_or(|(last, time)| {
            last.as_ptr() != Arc::as_ptr(&snapshot) && (!cx.live.is_running() || time.elapsed() > INTERVAL)
        });
        if is_due && self.task.is_none() {
            self.started = Some((Arc::downgrade(&snapshot), Instant::now()));
            self.task = Some(Task::start(ui.ctx(), move || Ok(make(&snapshot))));
        }
        cx.requests.is_waiting |= self.task.is_some();
        self.value.clone()
    }
}
