//! A thread that owns one run of the scene, so that a slow or endless script does not freeze the window.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use batchlab_base::error::{Error, Result};
use batchlab_scene::STACK_BYTES;
use batchlab_script::StopHandle;
use batchlab_session::{Config, Inputs, Session};
use batchlab_snapshot::Snapshot;
use batchlab_whatif::Edit;

use super::history::Drawn;
use super::run::{Command, Picture, Reply, Run};

/// How long the window waits for a reply before it goes on with what it has.
pub(super) const REPLY_TIMEOUT: Duration = Duration::from_millis(50);

/// Requests a repaint of the window, from any thread.
pub(super) type Wake = Arc<dyn Fn() + Send + Sync>;

/// The window's handle on that thread. It sends one command at a time, and keeps the latest results. Dropping it ends
/// the run.
pub(super) struct Worker {
    pub picture: Picture,
    pub snapshot: Option<Arc<Snapshot>>,
    pub files: Vec<PathBuf>,
    /// An error stopped it in the middle of a frame, so it cannot go on.
    is_broken: bool,
    commands: Sender<(Command, Instant)>,
    replies: Receiver<Reply>,
    pending: Option<Pending>,
    stop: Arc<Mutex<Stop>>,
}

/// A command whose reply has not been taken.
struct Pending {
    /// `None` for an edit.
    goal: Option<u32>,
    since: Instant,
    is_abandoned: bool,
}

/// A stop can be asked for before there is a script to stop.
#[derive(Default)]
struct Stop {
    is_requested: bool,
    script: Option<StopHandle>,
}

/// How a command went.
pub(super) struct Completion {
    /// `None` if the command was abandoned.
    pub result: Option<Result>,
    pub was_edit: bool,
    pub unedited: Option<Arc<Snapshot>>,
    pub drawn: Vec<Drawn>,
    /// If there are new [`Worker::files`], when the command was sent.
    pub files_read_from: Option<SystemTime>,
}

impl Worker {
    /// None of the scene's script runs before the first command. `wake` tells of a reply that comes late.
    pub fn start(config: &Config, edits: Vec<Edit>, wake: Wake) -> Result<Self> {
        let ((commands, inbox), (outbox, replies)) = (channel::<(Command, Instant)>(), channel());
        let (config, stop) = (Config { inputs: Inputs::default(), ..config.clone() }, Arc::<Mutex<Stop>>::default());
        let shared = stop.clone();
        let work = move || {
            let mut run = Session::new(config).map(|session| {
                lock(&shared).attach(session.stop_handle());
                Run::new(session, edits)
            });
            for (command, sent) in inbox {
                // This fails only if the scene has been closed.
                _ = outbox
                    .send(run.as_mut().map_or_else(|error| Reply::of(Err(error.clone())), |run| run.execute(command)));
                if sent.elapsed() > REPLY_TIMEOUT / 2 {
                    wake();
                }
            }
        };
        thread::Builder::new().name("script".into()).stack_size(STACK_BYTES).spawn(work).map_err(Error::new)?;
        let (picture, files) = (Picture::default(), Vec::new());
        Ok(Self { picture, snapshot: None, files, is_broken: false, commands, replies, pending: None, stop })
    }

    /// For how long it has been at work on a command, if it is.
    pub fn busy_for(&self) -> Option<Duration> {
        self.pending.as_ref().map(|pending| pending.since.elapsed())
    }

    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken
    }

    /// The last frame whose input it has been given.
    pub fn input_frame(&self) -> u32 {
        self.pending.as_ref().and_then(|pending| pending.goal).unwrap_or(self.picture.number)
    }

    /// It must not be busy.
    pub fn send(&mut self, command: Command) {
        let goal = if let Command::RunTo { goal, .. } = command { Some(goal) } else { None };
        self.pending = Some(Pending { goal, since: Instant::now(), is_abandoned: false });
        // If the thread has died, `receive` says so.
        _ = self.commands.send((command, Instant::now()));
    }

    /// `None` if it is idle, or does not reply in time.
    pub fn receive(&mut self, timeout: Duration) -> Option<Completion> {
        self.pending.as_ref()?;
        let reply = match self.replies.recv_timeout(timeout) {
            Ok(reply) => reply,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                Reply { picture: self.picture.clone(), ..Reply::of(Err(Error::new("the scene's thread has died"))) }
            }
        };
        let Pending { goal, since, is_abandoned } = self.pending.take()?;
        let Reply { result, picture, snapshot, unedited, drawn, files } = reply;
        (self.picture, self.snapshot) = (picture, snapshot.or(self.snapshot.take()));
        self.is_broken |= result.is_err();
        let files_read_from = files.map(|files| self.files = files).map(|()| SystemTime::now() - since.elapsed());
        let result = Some(result).filter(|_| !is_abandoned);
        Some(Completion { result, was_edit: goal.is_none(), unedited, drawn, files_read_from })
    }

    /// If it is busy, ends the script with an error at its line.
    pub fn stop(&self) {
        if self.is_busy() {
            lock(&self.stop).request();
        }
    }

    /// As [`Self::stop`], for a run whose error is of no interest.
    pub fn abandon(&mut self) {
        self.stop();
        if let Some(pending) = &mut self.pending {
            (pending.is_abandoned, self.is_broken) = (true, true);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Stop {
    fn request(&mut self) {
        self.is_requested = true;
        self.script.iter().for_each(StopHandle::stop);
    }

    fn attach(&mut self, script: StopHandle) {
        self.script = Some(script);
        if self.is_requested {
            self.request();
        }
    }
}

fn lock(stop: &Mutex<Stop>) -> MutexGuard<'_, Stop> {
    stop.lock().unwrap_or_else(PoisonError::into_inner)
}
