//! A scene that is being worked on: it plays, reloads on save, goes back in time and takes edits. Knows no egui and no
//! GL.
//!
//! A session only runs forwards, so going back replays the recorded input in a new one. Each session runs on a worker
//! thread. This module sees only what that thread sends.

mod baseline;
mod comparison;
mod edits;
mod history;
mod hit;
mod replay;
mod run;
mod watch;
mod worker;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use batchlab_assets::BUILT_IN_SCRIPTS;
use batchlab_base::error::{Error, Result};
use batchlab_batch::Options;
use batchlab_profile::Engine;
use batchlab_scene::STEP;
use batchlab_scene::events::{Input, MouseAction, Phase};
use batchlab_session::{Config, Inputs, MAX_FRAMES};
use batchlab_snapshot::{NodeId, Output, Snapshot};
use batchlab_whatif::Edit;

pub use self::baseline::Baseline;
pub use self::comparison::Comparison;
use self::comparison::Reports;
pub use self::history::History;
pub use self::hit::nodes_at;
pub use self::run::Picture;
use self::watch::Watcher;
use self::worker::{Wake, Worker};

/// How often the window shows for how long a script has been busy.
const BUSY_REPAINT: Duration = Duration::from_millis(100);

pub struct Live {
    /// Its inputs grow as the user plays.
    config: Config,
    watcher: Watcher,
    wake: Wake,
    /// The last run that loaded.
    shown: Option<Worker>,
    unannounced: Option<Load>,
    replay: Option<Replay>,
    error: Option<Error>,
    /// What a run printed before it failed to load.
    failed_output: Option<Output>,
    paused: bool,
    next_frame_at: Instant,
    loaded_at: Instant,
    history: History,
    /// The list of edits after each step that can be undone.
    edit_steps: Vec<Vec<Edit>>,
    /// Whether the shown run has yet to be given the edits or the options.
    edits_are_due: bool,
    /// The frame that a reload returns to while the scene plays, kept to compare with.
    reload_point: Option<Arc<Snapshot>>,
    reports: Reports,
    messages: Vec<Result<String>>,
    edition: u64,
    saves: u64,
    pin_is_due: bool,
    pub baseline: Option<Baseline>,
    pub selected: Option<NodeId>,
    /// What the last reload changed.
    pub reload: Option<Comparison>,
    /// What the edits change.
    pub trial: Option<Comparison>,
    /// Where the count may not be the real engine's, as of the last load.
    pub caveats: Vec<String>,
}

struct Replay {
    /// `None` while the shown run goes on to the frame.
    fresh: Option<Worker>,
    goal: u32,
    /// Whether to stop at whichever frame the worker has reached.
    is_cancelled: bool,
    /// The [`Live::edition`] at which it started.
    edition: u64,
    /// The new counts by frame, if the files or the engine may have changed.
    new_history: Option<History>,
}

/// A load that is announced once the edits have been made again.
struct Load {
    /// The same frame of the run before.
    before: Option<Arc<Snapshot>>,
}

impl Live {
    /// Starts paused if `frame` is past the first. `wake` is called from another thread when there is more to do.
    pub fn new(mut config: Config, frame: u32, wake: impl Fn() + Clone + Send + Sync + 'static) -> Self {
        // The current folder may be deleted and made again while the scene is open.
        for path in
            config.assets.iter_mut().chain([&mut config.scene]).filter(|path| !path.starts_with(BUILT_IN_SCRIPTS))
        {
            *path =
                dunce::canonicalize(&*path).or_else(|_| std::path::absolute(&*path)).unwrap_or_else(|_| path.clone());
        }
        let mut watcher = Watcher::new(wake.clone());
        watcher.add([&*config.scene], SystemTime::now());
        let mut live = Self {
            config,
            watcher,
            wake: Arc::new(wake),
            unannounced: None,
            edits_are_due: false,
            shown: None,
            replay: None,
            error: None,
            failed_output: None,
            paused: frame > 1,
            next_frame_at: Instant::now(),
            loaded_at: Instant::now(),
            history: History::default(),
            edit_steps: Vec::new(),
            pin_is_due: false,
            baseline: None,
            reload_point: None,
            reports: Reports::default(),
            messages: Vec::new(),
            edition: 0,
            saves: 0,
            selected: None,
            reload: None,
            trial: None,
            caveats: Vec::new(),
        };
        live.load(if live.paused { frame } else { live.last_input_frame() });
        live
    }

    /// Does pending work, for at most a few frames' time. Returns how long until there is more, if there is any.
    pub fn update(&mut self) -> Option<Duration> {
        if self.watcher.take_change() {
            // A patch that is being tried was made for the files as they were.
            self.config.overlay.clear();
            self.saves += 1;
            self.reload();
        }
        self.receive_from_shown(Duration::ZERO);
        self.receive_from_fresh(Duration::ZERO);
        if self.replay.is_some() {
            self.run_on();
        } else if self.is_running() && self.next_frame_at <= Instant::now() {
            self.catch_up();
        }
        self.follow_baseline();
        if self.busy_for().is_some() {
            return Some(self.watcher.time_to_settle().map_or(BUSY_REPAINT, |time| time.min(BUSY_REPAINT)));
        }
        let replay = self.replay.is_some().then_some(Duration::ZERO);
        let frame = self.is_running().then(|| self.next_frame_at.saturating_duration_since(Instant::now()));
        [replay, frame, self.watcher.time_to_settle()].into_iter().flatten().min()
    }

    /// The shown run, with the edits in force. While a large scene plays, it lags a little behind the picture.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.shown.as_ref()?.snapshot.as_deref()
    }

    pub fn share_snapshot(&self) -> Option<Arc<Snapshot>> {
        self.shown.as_ref()?.snapshot.clone()
    }

    /// The last good frame.
    pub fn picture(&self) -> Option<&Picture> {
        self.shown.as_ref().map(|shown| &shown.picture)
    }

    /// Those that the shown run has read or looked for.
    pub fn files(&self) -> &[PathBuf] {
        self.shown.as_ref().map_or(&[], |shown| &shown.files)
    }

    /// What a new session needs to reach the same frames, the recorded input included.
    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn is_built_in(&self) -> bool {
        self.config.scene.starts_with(BUILT_IN_SCRIPTS)
    }

    pub fn name(&self) -> String {
        self.config.scene.file_name().map_or(Path::new(""), Path::new).display().to_string()
    }

    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// What the script printed, in the run that failed if the last one did.
    pub fn output(&self) -> Output {
        self.failed_output
            .as_ref()
            .or(self.snapshot().map(|snapshot| &snapshot.log.output))
            .cloned()
            .unwrap_or_default()
    }

    /// For each load since the last call, a line that ends in its draw calls; and each error.
    pub fn take_messages(&mut self) -> Vec<Result<String>> {
        std::mem::take(&mut self.messages)
    }

    /// A counter that rises when the frame changes for any reason other than time passing.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn frame_number(&self) -> u32 {
        self.picture().map_or(0, |picture| picture.number)
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether frames are passing. In a still scene they wait for input.
    pub fn is_running(&self) -> bool {
        let has_input = || self.config.inputs.0.range(self.frame_number() + 1..).next().is_some();
        let can_change = self.picture().is_some_and(|picture| picture.is_animated || has_input());
        can_change && !self.paused && self.error.is_none() && self.frame_number() < MAX_FRAMES
    }

    pub fn set_paused(&mut self, paused: bool) {
        if !std::mem::replace(&mut self.paused, paused) && paused {
            self.redo_edits();
        }
    }

    /// Pauses at a frame, counted from 1.
    pub fn seek(&mut self, frame: u32) {
        self.paused = true;
        self.go_to(frame.clamp(1, MAX_FRAMES));
    }

    /// Forgets the recorded input, and starts from the first frame.
    pub fn restart(&mut self) {
        self.config.inputs = Inputs::default();
        self.history.truncate(1);
        self.go_to(1);
    }

    /// Loads the files again. A paused scene returns to its frame, and a playing one to just after its last input.
    pub fn reload(&mut self) {
        let paused_at = self.progress().map_or(self.frame_number(), |(_, goal)| goal).max(1);
        self.load(if self.paused { paused_at } else { self.last_input_frame() });
    }

    /// How often its files have changed.
    pub fn saves(&self) -> u64 {
        self.saves
    }

    /// Runs the scene with these files in place of those on disk, until one of those changes.
    pub fn try_patch(&mut self, overlay: BTreeMap<PathBuf, Arc<[u8]>>) {
        self.config.overlay = overlay;
        self.load(self.frame_number().max(1));
    }

    pub fn is_patched(&self) -> bool {
        !self.config.overlay.is_empty()
    }

    /// Makes this frame the baseline. It pauses, so that a save returns here.
    pub fn pin(&mut self) {
        self.set_paused(true);
        self.pin_is_due = true;
    }

    pub fn set_engine(&mut self, engine: Engine) {
        self.config.setup.engine = Some(engine);
        self.reload();
    }

    pub fn set_options(&mut self, options: Options) {
        self.config.options = options;
        self.reload_point = None;
        self.redo_edits();
    }

    /// Delivers input before the next frame. What was recorded for later frames no longer holds, and is dropped.
    pub fn send(&mut self, input: Input) {
        let next = self.shown.as_ref().map_or(0, Worker::input_frame) + 1;
        let recorded = &mut self.config.inputs.0;
        if self.replay.is_some()
            || self.error.is_some()
            || (is_hover(&input) && recorded.range(next + 1..).next().is_some())
        {
            return;
        }
        recorded.split_off(&(next + 1));
        self.history.truncate(next - 1);
        let inputs = recorded.entry(next).or_default();
        // Of several moves in a row, a frame needs only the last.
        let moves = inputs.iter().rev().take_while(|earlier| is_move(earlier)).count();
        let alike = |earlier: &Input| is_move(&input) && is_hover(earlier) == is_hover(&input);
        if let Some(place) = (inputs.len() - moves..inputs.len()).find(|&place| alike(&inputs[place])) {
            inputs.remove(place);
        }
        inputs.push(input);
    }

    /// The last frame before which something was pressed or released, or else the first.
    fn last_input_frame(&self) -> u32 {
        let mut recorded = self.config.inputs.0.iter().rev();
        recorded.find(|(_, inputs)| !inputs.iter().all(is_move)).map_or(1, |(&frame, _)| frame)
    }

    /// Runs the frames that the clock asks for. A scene that is too slow for that is played slowly.
    fn catch_up(&mut self) {
        let (start, step) = (Instant::now(), Duration::from_secs_f32(STEP));
        if start > self.next_frame_at + 6 * step {
            self.next_frame_at = start;
        }
        while self.is_running()
            && self.busy_for().is_none()
            && self.next_frame_at <= start
            && start.elapsed() < step / 2
        {
            self.next_frame_at += step;
            self.run_on();
        }
    }

    /// A pin waits until the snapshot has caught up.
    fn follow_baseline(&mut self) {
        let Some(now) = self.share_snapshot() else { return };
        let is_at_rest = self.replay.is_none() && self.busy_for().is_none() && !self.is_running();
        if is_at_rest && std::mem::take(&mut self.pin_is_due) {
            self.baseline = Some(Baseline::new(now.clone(), self.history.clone()));
        }
        if let Some(baseline) = &mut self.baseline {
            baseline.follow(now, is_at_rest);
        }
    }

    fn fail(&mut self, error: Error) {
        self.messages.push(Err(error.clone()));
        self.error = Some(error);
    }
}

/// The mouse moved, whether or not it drags a touch along.
fn is_hover(input: &Input) -> bool {
    matches!(input, Input::Mouse { action: MouseAction::Move, .. })
}

/// Whether nothing was pressed or released.
pub fn is_move(input: &Input) -> bool {
    is_hover(input) || matches!(input, Input::Touch { phase: Phase::Moved, .. })
}
