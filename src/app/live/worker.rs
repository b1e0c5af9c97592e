//! The thread on which scripts run, so that one that takes long, or never ends, does not freeze the window.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::run::{Leg, Run};
use crate::error::Result;
use crate::memory::Allowance;
use crate::scene::STACK_BYTES;
use crate::script::Brake;

pub(super) struct Worker {
    legs: Sender<(Parcel, Leg)>,
    returns: Receiver<(Parcel, Result)>,
    trip: Option<Trip>,
}

/// What is known of a run while the worker has it.
pub(super) struct Trip {
    /// The frame that it had reached.
    pub frame: u32,
    pub since: Instant,
    pub brake: Brake,
}

/// A run on its way to the other thread, with the memory that it has spent.
struct Parcel(Box<Run>, isize);

// SAFETY: every `Rc` in a run has all its clones in that run, which moves as a whole. Bindings keep none in statics,
// and what the window keeps of a run is `Send`, as `inspector` asserts. LuaJIT is tied to no thread.
unsafe impl Send for Parcel {}

impl Parcel {
    fn new(run: Box<Run>) -> Self {
        let spent = run.session.world.memory.spent();
        Self(run, spent)
    }

    fn open(self) -> Box<Run> {
        let Self(mut run, spent) = self;
        run.session.world.memory = Allowance::after(spent);
        run
    }
}

impl Worker {
    pub fn new() -> Self {
        let ((legs, orders), (done, returns)) = (channel::<(Parcel, Leg)>(), channel());
        let work = move || {
            for (parcel, leg) in orders {
                let mut run = parcel.open();
                let result = run.travel(leg);
                // This fails only if the scene has been closed.
                _ = done.send((Parcel::new(run), result));
            }
        };
        thread::Builder::new().name("script".into()).stack_size(STACK_BYTES).spawn(work).expect("a thread can start");
        Self { legs, returns, trip: None }
    }

    pub fn trip(&self) -> Option<&Trip> {
        self.trip.as_ref()
    }

    /// It must have no other run.
    pub fn send(&mut self, run: Box<Run>, leg: Leg) {
        self.trip = Some(Trip { frame: run.session.frame_number(), since: Instant::now(), brake: run.session.brake() });
        self.legs.send((Parcel::new(run), leg)).expect("the thread lasts as long as the worker");
    }

    /// Gives the run back, with how its leg went, if that ends in time.
    pub fn receive(&mut self, patience: Duration) -> Option<(Box<Run>, Result)> {
        let (parcel, result) = match self.returns.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return None,
            returned => returned.expect("the thread lasts as long as the worker"),
        };
        // The brake may have been pulled just too late for the script to notice.
        let (mut run, result) = (parcel.open(), result.and(self.trip.take()?.brake.check()));
        run.broken |= result.is_err();
        Some((run, result))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.trip.iter().for_each(|trip| trip.brake.pull());
    }
}
