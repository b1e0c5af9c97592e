//! Reaching a frame: by running on, or by starting again with the recorded input.

use std::time::{Duration, Instant};

use super::address::Address;
use super::{Comparison, Live, Snapshot};
use crate::error::Result;
use crate::session::{Config, Inputs, Session};
use crate::whatif::{Edit, Target, WhatIf};

/// How long a replay runs before the window gets a turn.
const SLICE: Duration = Duration::from_millis(30);

/// One save can be heard twice. A reload this soon after the last, that changes nothing, leaves its difference up.
const ECHO: Duration = Duration::from_secs(2);

/// One pass through the scene, from its first frame.
pub(super) struct Run {
    pub session: Session,
    pub what_if: WhatIf,
    /// An error stopped it in the middle of a frame, so it cannot go on.
    broken: bool,
}

pub(super) struct Replay {
    /// `None` while the shown run goes on to the frame.
    fresh: Option<Run>,
    goal: u32,
    /// Where the files or the engine may have changed, the new draw calls of each frame.
    new_counts: Option<Vec<u32>>,
}

impl Run {
    /// Runs and draws one frame, and notes its draw calls.
    pub fn step(&mut self, config: &Config, counts: &mut Vec<u32>) -> Result {
        self.advance(config)?;
        self.draw(config, counts)
    }

    pub fn draw(&mut self, config: &Config, counts: &mut Vec<u32>) -> Result {
        self.session.config.options = config.options;
        let draws = self.session.draw().inspect_err(|_| self.broken = true)?.batches.len() as u32;
        let frame = self.session.frame_number() as usize;
        counts.resize(counts.len().max(frame), 0);
        counts[frame - 1] = draws;
        Ok(())
    }

    fn advance(&mut self, config: &Config) -> Result {
        let next = self.session.frame_number() + 1;
        self.session.config.inputs =
            Inputs(config.inputs.0.get(&next).map(|due| (next, due.clone())).into_iter().collect());
        self.what_if.advance(&mut self.session).inspect_err(|_| self.broken = true)
    }

    /// Goes towards a frame for one slice of time. Only the last frame, and those with no count yet, are drawn.
    fn approach(&mut self, goal: u32, config: &Config, counts: &mut Vec<u32>) -> Result {
        let start = Instant::now();
        while self.session.frame_number() < goal {
            self.advance(config)?;
            let (frame, out_of_time) = (self.session.frame_number(), start.elapsed() > SLICE);
            if out_of_time || frame == goal || frame as usize > counts.len() {
                self.draw(config, counts)?;
            }
            if out_of_time {
                break;
            }
        }
        Ok(())
    }
}

impl Live {
    /// While a replay is under way, the frame that it has reached and the one that it is bound for.
    pub fn progress(&self) -> Option<(u32, u32)> {
        let replay = self.replay.as_ref()?;
        Some((replay.fresh.as_ref().or(self.shown.as_ref())?.session.frame_number(), replay.goal))
    }

    /// Ends the replay at the frame that it has reached, and pauses there.
    pub fn cancel_replay(&mut self) {
        if let Some((reached, _)) = self.progress() {
            self.seek(reached);
        }
    }

    /// Starts again from the files as they are now.
    pub(super) fn load(&mut self, goal: u32) {
        // Nodes may get other ids, so edits of single nodes wait until they can be found again.
        let edits = self.edits().iter().filter(|edit| !matches!(edit.target, Target::Node(_))).cloned().collect();
        self.watcher.renew();
        self.replay = self.start(edits).map(|run| Replay { fresh: Some(run), goal, new_counts: Some(Vec::new()) });
    }

    pub(super) fn go_to(&mut self, goal: u32) {
        let can_reach = |run: &Run| !run.broken && run.session.frame_number() <= goal;
        match &mut self.replay {
            Some(replay) if replay.fresh.as_ref().or(self.shown.as_ref()).is_some_and(can_reach) => replay.goal = goal,
            Some(Replay { new_counts: Some(_), .. }) => self.load(goal),
            _ if self.shown.is_none() || self.failed_output.is_some() => self.load(goal),
            _ if self.shown.as_ref().is_some_and(can_reach) => {
                self.replay = Some(Replay { fresh: None, goal, new_counts: None });
            }
            _ => {
                let fresh = self.start(self.edits().to_vec());
                self.replay = fresh.map(|run| Replay { fresh: Some(run), goal, new_counts: None });
            }
        }
    }

    pub(super) fn continue_replay(&mut self) {
        let Some(mut replay) = self.replay.take() else { return };
        let Some(run) = replay.fresh.as_mut().or(self.shown.as_mut()) else { return };
        let result = run.approach(replay.goal, &self.config, replay.new_counts.as_mut().unwrap_or(&mut self.counts));
        self.watcher.add(run.session.world.files.consulted());
        match result {
            Ok(()) if run.session.frame_number() < replay.goal => self.replay = Some(replay),
            Ok(()) => self.arrive(replay),
            Err(error) => {
                self.failed_output = replay.fresh.map(|run| run.session.world.log.output().to_vec());
                self.fail(error);
            }
        }
    }

    fn start(&mut self, edits: Vec<Edit>) -> Option<Run> {
        let mut output = Vec::new();
        let started =
            Session::new(Config { inputs: Inputs::default(), ..self.config.clone() }).and_then(|mut session| {
                let result = session.start();
                self.watcher.add(session.world.files.consulted());
                result.inspect_err(|_| output = session.world.log.output().to_vec()).map(|()| session)
            });
        match started {
            Ok(session) => Some(Run { session, what_if: WhatIf::new(edits), broken: false }),
            Err(error) => {
                self.failed_output = Some(output);
                self.fail(error);
                None
            }
        }
    }

    fn arrive(&mut self, replay: Replay) {
        (self.error, self.failed_output, self.next_frame_at) = (None, None, Instant::now());
        let old = replay.fresh.and_then(|fresh| self.shown.replace(fresh));
        let is_load = replay.new_counts.map(|counts| self.counts = counts).is_some();
        if let Some(old) = old.as_ref().filter(|_| is_load) {
            self.find_nodes_again(old);
        }
        self.redo_edits();
        let Some(Run { session, .. }) = &self.shown else { return };
        self.selected.take_if(|id| !session.world.tree.is_alive(*id));
        if !is_load {
            return;
        }

        let (now, frame) = (Snapshot::new(session), replay.goal);
        let at_this_frame = self.landmark.take().filter(|landmark| landmark.report.frame == frame);
        let before = old.map(|old| match at_this_frame {
            Some(landmark) if old.broken || old.session.frame_number() != frame => landmark,
            _ => Snapshot::new(&old.session),
        });
        let was = before.as_ref().map(|before| format!(" (was {})", before.report.draw_calls)).unwrap_or_default();
        let hedge = if session.world.log.is_approximate() { ", approximate" } else { "" };
        self.news.push(Ok(format!("{}, frame {frame}{was}{hedge}: {} draw calls", self.name(), now.report.draw_calls)));
        let is_soon = std::mem::replace(&mut self.loaded_at, Instant::now()).elapsed() < ECHO;
        if !(is_soon && self.reload.is_some() && before.as_ref().is_some_and(|before| before.is_like(&now))) {
            self.reload = before.map(|before| Comparison::new(before, now.clone()));
        }
        self.caveats.clone_from(&now.report.caveats);
        self.landmark = Some(now);
        if !self.paused {
            // Only moves of the mouse can be left, and they would hold back the user's own.
            self.config.inputs.0.retain(|&at, inputs| at <= frame || !inputs.iter().all(super::is_move));
        }
    }

    /// Carries the selection and the edits of single nodes over to the run that is now shown.
    fn find_nodes_again(&mut self, old: &Run) {
        let Some(new) = &self.shown else { return };
        let find = |id| Address::of(id, old)?.find(new);
        self.selected = self.selected.and_then(find);
        for edits in &mut self.history {
            edits.retain_mut(|edit| match &mut edit.target {
                Target::Node(id) => find(*id).map(|found| *id = found).is_some(),
                _ => true,
            });
        }
    }
}
