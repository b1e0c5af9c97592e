//! The worker thread's side of one run of the scene: commands in, replies out.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use batchlab_base::error::Result;
use batchlab_batch::{Frame, Options};
use batchlab_scene::events::Topic;
use batchlab_scene::{NodeId, World};
use batchlab_session::{Inputs, Session};
use batchlab_snapshot::Snapshot;
use batchlab_whatif::{Edit, WhatIf};
use rustc_hash::{FxHashMap, FxHashSet};

use super::history::Drawn;

/// How long a replay runs before it replies with its progress.
const SLICE: Duration = Duration::from_millis(30);
/// While the scene plays, snapshots may take at most 1/N of the time.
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
    /// Whether a text field has the focus.
    pub takes_text: bool,
}

pub(super) struct Reply {
    pub result: Result,
    pub picture: Picture,
    /// Left out while a large scene plays, if the last one is recent.
    pub snapshot: Option<Arc<Snapshot>>,
    /// The same frame without the edits, if some were just made.
    pub unedited: Option<Arc<Snapshot>>,
    pub drawn: Vec<Drawn>,
    /// Every file that the run has read or looked for, if there are new ones.
    pub files: Option<Vec<PathBuf>>,
}

impl Reply {
    pub fn of(result: Result) -> Self {
        Self { result, picture: Picture::default(), snapshot: None, unedited: None, drawn: Vec::new(), files: None }
    }
}

pub(super) struct Run {
    session: Session,
    what_if: WhatIf,
    has_started: bool,
    drawn: Vec<Drawn>,
    /// The running scene, and the frame on which it began.
    scene: (Option<NodeId>, u32),
    next_snapshot_at: Instant,
    files_listed: usize,
}

impl Run {
    pub fn new(session: Session, edits: Vec<Edit>) -> Self {
        let (what_if, next_snapshot_at) = (WhatIf::new(edits), Instant::now());
        Self {
            session,
            what_if,
            has_started: false,
            drawn: Vec::new(),
            scene: (None, 0),
            next_snapshot_at,
            files_listed: 0,
        }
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
            let scene = self.session.world.director.running_scene();
            if scene != self.scene.0 {
                self.scene = (scene, frame);
            }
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
        let frame = self.session.frame_number();
        let scene =
            self.scene.0.filter(|_| self.scene.1 == frame).and_then(|scene| name_of(&self.session.world, scene));
        self.drawn.push(Drawn { frame, draws, scene });
        Ok(())
    }

    /// With `may_rest`, this may be the last reply for a while, so it leaves nothing out.
    fn reply(&mut self, result: Result, may_rest: bool) -> Reply {
        let (session, number) = (&self.session, self.session.frame_number());
        let (brightness, is_animated) = (session.world.brightness, session.world.is_animated());
        let takes_text = session.world.events.has_listeners(&Topic::Text);
        Reply {
            picture: Picture { frame: session.share_frame(), number, brightness, is_animated, takes_text },
            snapshot: (may_rest || self.next_snapshot_at <= Instant::now()).then(|| self.snapshot()),
            drawn: std::mem::take(&mut self.drawn),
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

/// A scene's name. An unnamed one is called after the script with the most lines that made its nodes. `None` for a
/// transition.
fn name_of(world: &World, scene: NodeId) -> Option<String> {
    if !world.tree[scene].name().is_empty() {
        return Some(world.tree[scene].name().into());
    }
    let (origins, mut lines) = (world.sources.origins(), FxHashMap::<_, usize>::default());
    let stacks = FxHashSet::from_iter(world.tree.subtree(scene).skip(1).map(|id| world.tree[id].stack));
    for line in stacks
        .into_iter()
        .filter(|&stack| stack != world.tree[scene].stack)
        .filter_map(|it| origins[it].source.as_ref())
    {
        *lines.entry(&line.file.path).or_default() += 1;
    }
    let (path, _) = lines.into_iter().max_by_key(|&(path, lines)| (lines, path))?;
    Some(path.file_stem()?.display().to_string())
}
