//! Work that runs scripts, and so must not be done on the window's thread.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use batchlab_base::error::{Error, Result};
use batchlab_scene::STACK_BYTES;
use egui::Context;

static THREADS: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Starts a thread that [`join_all`] will wait for. Its work must end soon after the window has closed.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    threads.extract_if(.., |thread| thread.is_finished()).for_each(|thread| _ = thread.join());
    threads.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?);
    Ok(())
}

/// Call this before the process exits. libEGL frees a thread's state when the thread ends and also at exit, so it would
/// free it twice if the two overlapped.
pub fn join_all() {
    let threads = std::mem::take(&mut *THREADS.lock().unwrap_or_else(PoisonError::into_inner));
    threads.into_iter().for_each(|thread| _ = thread.join());
}

/// Dropping it leaves the work to end by itself.
pub struct Task<T>(Option<Receiver<Result<T>>>);

impl<T: Send + 'static> Task<T> {
    /// The window is repainted when the work is done.
    pub fn start(context: &Context, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let ((sender, receiver), context) = (channel(), context.clone());
        let on_failure = sender.clone();
        let started = spawn(move || {
            _ = sender.send(work());
            context.request_repaint();
        });
        if let Err(error) = started {
            _ = on_failure.send(Err(Error::new(error)));
        }
        Self(Some(receiver))
    }

    /// Gives the result once, when it is there.
    pub fn take(&mut self) -> Option<Result<T>> {
        let result = match self.0.as_ref()?.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(Error::new("the work ended without a result")),
        };
        self.0 = None;
        Some(result)
    }
}
