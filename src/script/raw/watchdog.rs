//! A thread that interrupts a script once it has run for too long. Until then it costs the script nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

#[derive(Clone, Copy, Default, PartialEq)]
enum Watch {
    #[default]
    Idle,
    Since(Instant),
    Closed,
}

/// Lets any thread stop a script before its time is up. No more of that script can run afterwards.
#[derive(Clone, Default)]
pub struct Brake(Arc<Shared>);

#[derive(Default)]
struct Shared {
    watch: Mutex<Watch>,
    changed: Condvar,
    braking: AtomicBool,
}

impl Brake {
    pub fn pull(&self) {
        self.0.braking.store(true, Ordering::SeqCst);
        self.0.changed.notify_one();
    }

    /// The error to stop with, once it has been pulled.
    pub fn check(&self) -> Result {
        if self.0.braking.load(Ordering::SeqCst) { Err(Error::new("the script was stopped")) } else { Ok(()) }
    }
}

pub struct Watchdog {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// `interrupt` is told how far the limit has been passed. It runs on another thread, again and again, but never
    /// after the watchdog is dropped.
    pub fn new(limit: Duration, brake: &Brake, interrupt: impl Fn(Duration) + Send + 'static) -> Self {
        let shared = brake.0.clone();
        let (watched, tick) = (shared.clone(), (limit / 10).clamp(Duration::from_millis(1), Duration::from_secs(1)));
        // It looks now and then, so that starting and stopping the watch need not wake it.
        let patrol = move || {
            let mut watch = lock(&watched.watch);
            while *watch != Watch::Closed {
                if let Watch::Since(start) = *watch
                    && (start.elapsed() >= limit || watched.braking.load(Ordering::SeqCst))
                {
                    interrupt(start.elapsed().saturating_sub(limit));
                }
                watch = watched.changed.wait_timeout(watch, tick).unwrap_or_else(PoisonError::into_inner).0;
            }
        };
        Self { shared, thread: Some(thread::spawn(patrol)) }
    }

    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        *lock(&self.shared.watch) = Watch::Since(Instant::now());
        let result = work();
        *lock(&self.shared.watch) = Watch::Idle;
        result
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        *lock(&self.shared.watch) = Watch::Closed;
        self.shared.changed.notify_one();
        self.thread.take().map(JoinHandle::join);
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}
