//! What one play saw: its frames, its changes of view and its errors.

use std::sync::Arc;

use batchlab_base::error::Error;

use crate::play::{Play, Step};
use crate::view::View;
use crate::work::Work;

/// A frame of a play.
#[derive(Clone)]
pub struct Observation {
    pub view: Arc<View>,
    pub draw_calls: u32,
    pub at: Moment,
    /// Whether this is the last frame of its step. Earlier frames may be in the middle of an animation.
    pub is_settled: bool,
    /// Whether the step changed the running scene.
    pub is_new_scene: bool,
    /// Whether a dialog is open over a copy of itself. That can be repeated without end, so the count is no true peak.
    pub is_stacked: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub frame: u32,
    /// How many of the play's steps, and of its gestures, have begun.
    pub steps: usize,
    pub gestures: usize,
    /// Whether a Lua error has been skipped.
    pub follows_error: bool,
}

#[derive(Clone)]
pub struct Fault {
    pub error: Error,
    pub is_fatal: bool,
    pub at: Moment,
    /// The last view before the error.
    pub view: Arc<View>,
}

impl Fault {
    /// Whether the script ran into its time limit.
    pub fn is_hang(&self) -> bool {
        self.error.message.contains("without finishing a frame")
    }
}

/// A step that changed the view.
pub struct Change {
    pub from: Arc<View>,
    pub step: Step,
    pub to: Arc<View>,
}

/// All that a play saw.
#[derive(Default)]
pub struct Trace {
    pub play: Arc<Play>,
    pub observations: Vec<Observation>,
    pub changes: Vec<Change>,
    pub faults: Vec<Fault>,
    pub work: Work,
    pub frames: u32,
}
