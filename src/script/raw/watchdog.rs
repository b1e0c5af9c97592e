//! A thread that interrupts a script once it has used too much processor time. Until then it costs the script nothing.
//! Time in which the process is suspended, or waits for a busy machine, does not count.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use batchlab_base::error::{Error, Result};

use super::cpu_clock::CpuClock;

#[derive(Clone, Copy, Default, PartialEq)]
enum Watch {
    #[default]
    Idle,
    /// The thread's clock, and what it read when the watchdog first looked.
    Running(CpuClock, Option<Duration>),
    Closed,
}

/// Lets any thread stop a script before its time is up. No more of that script can run afterwards.
#[derive(Clone, Default)]
pub struct StopHandle(Arc<Shared>);

#[derive(Default)]
struct Shared {
    watch: Mutex<Watch>,
    changed: Condvar,
    is_stopped: AtomicBool,
}

impl StopHandle {
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        self.0.changed.notify_one();
    }

    /// The error to stop with, once it has been used.
    pub fn check(&self) -> Result {
        if self.0.is_stopped.load(Ordering::SeqCst) { Err(Error::new("the script was stopped")) } else { Ok(()) }
    }
}

pub struct Watchdog {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// `interrupt` runs on another thread, again and again, but never after the watchdog is dropped.
    pub fn new(limit: Duration, stop_handle: &StopHandle, interrupt: impl Fn() + Send + 'static) -> Self {
        let shared = stop_handle.0.clone();
        let (watched, tick) = (shared.clone(), (limit / 20).clamp(Duration::from_millis(1), Duration::from_secs(1)));
        // It looks now and then, so that starting and stopping the watch need not wake it.
        let patrol = move || {
            let mut watch = lock(&watched.watch);
            while *watch != Watch::Closed {
                if let Watch::Running(clock, start) = &mut *watch {
                    // SAFETY: the thread is inside `watch`, which it cannot leave without the lock.
                    let now = unsafe { clock.read() };
                    if now.saturating_sub(*start.get_or_insert(now)) >= limit
                        || watched.is_stopped.load(Ordering::SeqCst)
                    {
                        interrupt();
                    }
                }
                watch = watched.changed.wait_timeout(watch, tick).unwrap_or_else(PoisonError::into_inner).0;
            }
        };
        Self { shared, thread: Some(thread::spawn(patrol)) }
    }

    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        /// Ends the watch even if the work panics.
        struct Guard<'a>(&'a Mutex<Watch>);

        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                *lock(self.0) = Watch::Idle;
            }
        }

        *lock(&self.shared.watch) = Watch::Running(CpuClock::of_this_thread(), None);
        let _guard = Guard(&self.shared.watch);
        work()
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
