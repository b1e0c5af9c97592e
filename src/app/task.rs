//! Work that runs scripts, and so must not be done on the window's thread.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use egui::Context;

use crate::error::{Error, Result};
use crate::scene::STACK_BYTES;

/// Dropping it leaves the work to end by itself.
pub struct Task<T>(Option<Receiver<Result<T>>>);

impl<T: Send + 'static> Task<T> {
    /// The window is repainted when the work is done.
    pub fn start(context: &Context, work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let ((sender, receiver), context) = (channel(), context.clone());
        let on_failure = sender.clone();
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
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
