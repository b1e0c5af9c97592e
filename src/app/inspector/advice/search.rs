//! The optimizer, on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError};

use batchlab_base::error::Result;
use batchlab_optimize::{Outcome, Request, optimize};
use egui::Context;

use crate::task::Task;

/// Dropping it stops the search.
pub struct Search {
    /// What is being done, and what share of it is done.
    progress: Arc<Mutex<(String, f32)>>,
    task: Task<Outcome>,
    outcome: Option<Result<Outcome>>,
}

impl Search {
    pub fn start(context: &Context, request: Request) -> Self {
        let progress = Arc::<Mutex<_>>::default();
        let watcher = Arc::downgrade(&progress);
        let report = move |task: &str, done| {
            let Some(progress) = watcher.upgrade() else { return false };
            *progress.lock().unwrap_or_else(PoisonError::into_inner) = (task.to_owned(), done);
            true
        };
        Self { progress, task: Task::start(context, move || optimize(&request, &report)), outcome: None }
    }

    pub fn progress(&self) -> (String, f32) {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// `None` while it runs.
    pub fn outcome(&mut self) -> Option<&Result<Outcome>> {
        self.outcome = self.outcome.take().or_else(|| self.task.take());
        self.outcome.as_ref()
    }
}
