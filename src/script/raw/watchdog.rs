//! A thread that interrupts a script once it has run for too long. Until then it costs the script nothing.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq)]
enum Watch {
    Idle,
    Since(Instant),
    Closed,
}

pub struct Watchdog {
    shared: Arc<(Mutex<Watch>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    /// `interrupt` is told how far the limit has been passed. It runs on another thread, again and again, but never
    /// after the watchdog is dropped.
    pub fn new(limit: Duration, interrupt: impl Fn(Duration) + Send + 'static) -> Self {
        let shared = Arc::new((Mutex::new(Watch::Idle), Condvar::new()));
        let (watched, tick) = (shared.clone(), (limit / 10).clamp(Duration::from_millis(1), Duration::from_secs(1)));
        // It looks now and then, so that starting and stopping the watch need not wake it.
        let patrol = move || {
            let mut watch = lock(&watched.0);
            while *watch != Watch::Closed {
                if let Watch::Since(start) = *watch
                    && let Some(overdue) = start.elapsed().checked_sub(limit)
                {
                    interrupt(overdue);
                }
                watch = watched.1.wait_timeout(watch, tick).unwrap_or_else(PoisonError::into_inner).0;
            }
        };
        Self { shared, thread: Some(thread::spawn(patrol)) }
    }

    pub fn watch<T>(&self, work: impl FnOnce() -> T) -> T {
        *lock(&self.shared.0) = Watch::Since(Instant::now());
        let result = work();
        *lock(&self.shared.0) = Watch::Idle;
        result
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        *lock(&self.shared.0) = Watch::Closed;
        self.shared.1.notify_one();
        self.thread.take().map(JoinHandle::join);
    }
}

fn lock(watch: &Mutex<Watch>) -> MutexGuard<'_, Watch> {
    watch.lock().unwrap_or_else(PoisonError::into_inner)
}
