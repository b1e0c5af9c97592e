//! Reaching a frame: by running on, or by starting again with the recorded input.

use std::time::{Duration, Instant, SystemTime};

use super::address::Address;
use super::run::{Leg, Run};
use super::{Comparison, Live, Snapshot};
use crate::error::Result;
use crate::whatif::{Edit, Target};

/// How long the window waits for a new run before it goes on with the old one.
const PATIENCE_WITH_FRESH: Duration = Duration::from_millis(100);
/// It waits longer for the run that it shows, since the panels have nothing to read without that.
const PATIENCE_WITH_SHOWN: Duration = Duration::from_secs(1);

/// One save can be heard twice. A reload this soon after the last, that changes nothing, leaves its difference up.
const ECHO: Duration = Duration::from_secs(2);

pub(super) struct Replay {
    /// `None` while the shown run goes on to the frame, and while the worker has the fresh one.
    fresh: Option<Box<Run>>,
    goal: u32,
    /// Where the files or the engine may have changed, the new draw calls of each frame.
    new_counts: Option<Vec<u32>>,
}

/// What to do with the run that the worker has, once it is back.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand {
    is_fresh: bool,
    /// The frame to go to next, if that was asked for meanwhile.
    next_goal: Option<u32>,
    /// Whether to get there from the files as they are now.
    reloads: bool,
}

impl Live {
    /// While a replay is under way, the frame that it has reached and the one that it is bound for.
    pub fn progress(&self) -> Option<(u32, u32)> {
        let replay = self.replay.as_ref()?;
        let at_home = || Some(replay.fresh.as_ref().or(self.shown.as_ref())?.session.frame_number());
        Some((
            self.worker.trip().map(|trip| trip.frame).or_else(at_home)?,
            self.errand.next_goal.unwrap_or(replay.goal),
        ))
    }

    /// Ends the replay at the frame that it has reached, and pauses there.
    pub fn cancel_replay(&mut self) {
        if let Some((reached, _)) = self.progress() {
            self.seek(reached);
        }
    }

    /// For how long the script has been at work, if the window has gone on without it.
    pub fn busy_for(&self) -> Option<Duration> {
        self.worker.trip().map(|trip| trip.since.elapsed())
    }

    /// Ends a script that is [busy](Self::busy_for), with an error at its line.
    pub fn stop_script(&mut self) {
        self.worker.trip().iter().for_each(|trip| trip.brake.pull());
    }

    /// Starts again from the files as they are now.
    pub(super) fn load(&mut self, goal: u32) {
        if self.worker.trip().is_some() {
            (self.errand.next_goal, self.errand.reloads) = (Some(goal), true);
            return self.stop_script();
        }
        // Nodes may get other ids, so edits of single nodes wait until they can be found again.
        let edits = self.edits().iter().filter(|edit| !matches!(edit.target, Target::Node(_))).cloned().collect();
        self.watcher.renew();
        self.start(edits, goal, Some(Vec::new()));
    }

    pub(super) fn go_to(&mut self, goal: u32) {
        let can_reach = |run: &Run| !run.broken && run.session.frame_number() <= goal;
        let shown = self.shown.as_deref();
        match &mut self.replay {
            _ if self.worker.trip().is_some() => self.errand.next_goal = Some(goal),
            Some(replay) if replay.fresh.as_deref().or(shown).is_some_and(can_reach) => replay.goal = goal,
            Some(Replay { new_counts: Some(_), .. }) => self.load(goal),
            _ if shown.is_none() || self.failed_output.is_some() => self.load(goal),
            _ if shown.is_some_and(can_reach) => self.replay = Some(Replay { fresh: None, goal, new_counts: None }),
            _ => self.start(self.edits().to_vec(), goal, None),
        }
    }

    /// Takes the replay a leg further or, if there is none, runs one frame.
    pub(super) fn run_leg(&mut self) {
        let goal = self.replay.as_ref().map_or(self.frame_number() + 1, |replay| replay.goal);
        let fresh = self.replay.as_mut().and_then(|replay| replay.fresh.take());
        self.errand = Errand { is_fresh: fresh.is_some(), ..Errand::default() };
        let Some(mut run) = fresh.or_else(|| self.shown.take()) else { return };
        run.brief(&self.config, goal);
        let counted = self.counts_to_fill().len();
        self.worker.send(run, Leg { goal, counted });
        self.await_leg(if self.errand.is_fresh { PATIENCE_WITH_FRESH } else { PATIENCE_WITH_SHOWN });
    }

    pub(super) fn await_leg(&mut self, patience: Duration) {
        let sent = SystemTime::now() - self.busy_for().unwrap_or_default();
        let Some((mut run, result)) = self.worker.receive(patience) else { return };
        let Errand { is_fresh, next_goal, reloads } = std::mem::take(&mut self.errand);
        run.note_counts(self.counts_to_fill());
        let (session, reached) = (&run.session, run.session.frame_number());
        // A game reads more files as it goes. Looking twice a second costs nothing.
        if self.replay.is_some() || result.is_err() || !session.world.is_animated() || reached % 30 == 0 {
            self.watcher.add(session.world.files.consulted(), sent);
        }
        match &mut self.replay {
            Some(replay) if is_fresh => replay.fresh = Some(run),
            _ => self.shown = Some(run),
        }
        match next_goal {
            Some(goal) if reloads => self.load(goal),
            Some(goal) if result.is_ok() => self.go_to(goal),
            _ => self.end_leg(reached, result),
        }
    }

    fn end_leg(&mut self, reached: u32, result: Result) {
        match (self.replay.take(), result) {
            (replay, Err(error)) => {
                let fresh = replay.and_then(|replay| replay.fresh);
                self.failed_output = fresh.map(|run| run.session.world.log.output().to_vec());
                self.fail(error);
            }
            (Some(replay), Ok(())) if reached < replay.goal => self.replay = Some(replay),
            (Some(replay), Ok(())) => self.arrive(replay),
            (None, Ok(())) if reached == self.last_input_frame() => self.landmark = self.session().map(Snapshot::new),
            (None, Ok(())) => {}
        }
        if let Some(run) = &self.shown {
            self.selected.take_if(|id| !run.session.world.tree.is_alive(*id));
        }
    }

    fn counts_to_fill(&mut self) -> &mut Vec<u32> {
        self.replay.as_mut().and_then(|replay| replay.new_counts.as_mut()).unwrap_or(&mut self.counts)
    }

    fn start(&mut self, edits: Vec<Edit>, goal: u32, new_counts: Option<Vec<u32>>) {
        match Run::new(&self.config, edits) {
            Ok(run) => self.replay = Some(Replay { fresh: Some(Box::new(run)), goal, new_counts }),
            Err(error) => {
                (self.replay, self.failed_output) = (None, Some(Vec::new()));
                self.fail(error);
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
        let Some(Run { session, .. }) = self.shown.as_deref().filter(|_| is_load) else { return };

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
