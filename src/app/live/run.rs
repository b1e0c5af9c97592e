//! One pass through the scene from its first frame, as the thread that owns it sees it: commands in, replies out.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use batchlab_base::error::Result;
use batchlab_batch::{Frame, Options};
use batchlab_session::{Inputs, Session};
use batchlab_snapshot::Snapshot;
use batchlab_whatif::{Edit, WhatIf};

/// How long a replay runs before it replies with its progress.
const SLICE: Duration = Duration::from_millis(30);
/// While frames pass, snapshots may take one part in this many of the time.
const SHARE_OF_TIME: u32 = 100;
const LONGEST_LAG: Duration = Duration::from_millis(500);
/// A game reads more files as it goes, so they are listed again after this many frames.
const FRAMES_PER_FILE_LIST: u32 = 30;

pub(super) enum Command {
    /// Runs towards a frame for a slice of time.
    RunTo {
        goal: u32,
        inputs: Inputs,
        options: Options,
        /// How many frames have a count already, and need not be drawn on the way.
        counted: usize,
        /// Whether the goal must come with a snapshot, however large the scene.
        needs_snapshot: bool,
    },
    /// Draws this frame without any edits, and then with these.
    Edit { edits: Vec<Edit>, options: Options },
}

/// The frame that a run last drew. Unlike a snapshot, it costs nothing to hand over.
#[derive(Clone, Default)]
pub struct Picture {
    pub frame: Arc<Frame>,
    /// How many frames have run.
    pub number: u32,
    pub brightness: [f32; 4],
    /// Whether the next frame could differ with no input.
    pub is_animated: bool,
}

pub(super) struct Reply {
    pub result: Result,
    pub picture: Picture,
    /// Left out while a large scene plays, if the last one is recent.
    pub snapshot: Option<Arc<Snapshot>>,
    /// The same frame without the edits, if some were just made.
    pub unedited: Option<Arc<Snapshot>>,
    /// The frames that were drawn, with their draw calls.
    pub counts: Vec<(u32, u32)>,
    /// Every file that the run has read or looked for, if there are new ones.
    pub files: Option<Vec<PathBuf>>,
}

impl Reply {
    pub fn of(result: Result) -> Self {
        Self { result, picture: Picture::default(), snapshot: None, unedited: None, counts: Vec::new(), files: None }
    }
}

pub(super) struct Run {
    session: Session,
    what_if: WhatIf,
    has_started: bool,
    counts: Vec<(u32, u32)>,
    next_snapshot_at: Instant,
    files_listed: usize,
}

impl Run {
    pub fn new(session: Session, edits: Vec<Edit>) -> Self {
        let (what_if, next_snapshot_at) = (WhatIf::new(edits), Instant::now());
        Self { session, what_if, has_started: false, counts: Vec::new(), next_snapshot_at, files_listed: 0 }
    }

    pub fn execute(&mut self, command: Command) -> Reply {
        match command {
            Command::RunTo { goal, inputs, options, counted, needs_snapshot } => {
                (self.session.config.inputs, self.session.config.options) = (inputs, options);
                // The stop may have come just too late for the script to notice.
                let result = self.run_to(goal, counted).and(self.session.stop_handle().check());
                let has_arrived = self.session.frame_number() == goal;
                let may_rest =
                    result.is_err() || (has_arrived && (needs_snapshot || !self.session.world.is_animated()));
                self.reply(result, may_rest)
            }
            Command::Edit { edits, options } => {
                self.session.config.options = options;
                let unedited = self.edit(edits);
                Reply { unedited: unedited.clone().ok().flatten(), ..self.reply(unedited.map(drop), true) }
            }
        }
    }

    fn run_to(&mut self, goal: u32, counted: usize) -> Result {
        if !std::mem::replace(&mut self.has_started, true) {
            self.session.start()?;
        }
        let start = Instant::now();
        while self.session.frame_number() < goal {
            self.what_if.advance(&mut self.session)?;
            let (frame, out_of_time) = (self.session.frame_number(), start.elapsed() > SLICE);
            if out_of_time || frame == goal || frame as usize > counted {
                self.draw()?;
            }
            if out_of_time {
                break;
            }
        }
        Ok(())
    }

    fn edit(&mut self, edits: Vec<Edit>) -> Result<Option<Arc<Snapshot>>> {
        self.what_if.set(&mut self.session.world, Vec::new())?;
        self.draw()?;
        if edits.is_empty() {
            return Ok(None);
        }
        let unedited = self.snapshot();
        self.what_if.set(&mut self.session.world, edits)?;
        self.draw().map(|()| Some(unedited))
    }

    fn draw(&mut self) -> Result {
        let draws = self.session.draw()?.batches.len() as u32;
        self.counts.push((self.session.frame_number(), draws));
        Ok(())
    }

    /// Where the run `may_rest`, no later reply is sure to come, so this one leaves nothing out.
    fn reply(&mut self, result: Result, may_rest: bool) -> Reply {
        let (session, number) = (&self.session, self.session.frame_number());
        let (brightness, is_animated) = (session.world.brightness, session.world.is_animated());
        Reply {
            picture: Picture { frame: session.share_frame(), number, brightness, is_animated },
            snapshot: (may_rest || self.next_snapshot_at <= Instant::now()).then(|| self.snapshot()),
            counts: self.counts.drain(..).collect(),
            files: (may_rest || number % FRAMES_PER_FILE_LIST == 0).then(|| self.files_if_new()).flatten(),
            ..Reply::of(result)
        }
    }

    fn snapshot(&mut self) -> Arc<Snapshot> {
        let (start, snapshot) = (Instant::now(), Arc::new(self.session.snapshot()));
        self.next_snapshot_at = start + (start.elapsed() * SHARE_OF_TIME).min(LONGEST_LAG);
        snapshot
    }

    fn files_if_new(&mut self) -> Option<Vec<PathBuf>> {
        let files = || self.session.world.files.consulted();
        let count = files().count();
        (std::mem::replace(&mut self.files_listed, count) != count).then(|| files().map(PathBuf::from).collect())
    }
}
