//! The optimizer, on a thread of its own.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::error::{Error, Result};
use crate::optimize::{Outcome, Request, optimize};
use crate::scene::STACK_BYTES;

/// Dropping it stops the search.
pub struct Search {
    /// What is being done, and what share of it is done.
    progress: Arc<Mutex<(String, f32)>>,
    result: Receiver<Result<Outcome>>,
    outcome: Option<Result<Outcome>>,
}

impl Search {
    pub fn start(request: Request) -> Self {
        let (progress, (sender, result)) = (Arc::<Mutex<_>>::default(), channel());
        let watcher = Arc::downgrade(&progress);
        let report = move |task: &str, done| {
            let Some(progress) = watcher.upgrade() else { return false };
            *progress.lock().unwrap_or_else(PoisonError::into_inner) = (task.to_owned(), done);
            true
        };
        let started = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || sender.send(optimize(&request, &report)).is_ok());
        Self { progress, result, outcome: started.err().map(|error| Err(Error::new(error))) }
    }

    pub fn progress(&self) -> (String, f32) {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// `None` while it runs.
    pub fn outcome(&mut self) -> Option<&Result<Outcome>> {
        self.outcome = self.outcome.take().or_else(|| match self.result.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Error::new("the search ended without a result"))),
        });
        self.outcome.as_ref()
    }
}
