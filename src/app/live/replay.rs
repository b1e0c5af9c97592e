//! Reaching a frame: by running on, or by starting again with the recorded input.

use std::time::{Duration, Instant};

use batchlab_base::error::Error;
use batchlab_lang::tr;
use batchlab_report::caveats;
use batchlab_session::Inputs;
use batchlab_snapshot::{NodePath, Snapshot};
use batchlab_whatif::{Edit, Target};

use super::comparison::Comparison;
use super::run::Command;
use super::worker::{REPLY_TIMEOUT, Worker};
use super::{History, Live, Load, Replay};

/// One save can cause two reloads. If a second comes this soon and changes nothing, the first one's diff stays on show.
const REPEATED_SAVE: Duration = Duration::from_secs(2);

impl Live {
    /// During a replay, its current frame and its goal.
    pub fn progress(&self) -> Option<(u32, u32)> {
        Some((self.leading()?.picture.number, self.replay.as_ref()?.goal))
    }

    /// Ends the replay at the frame that it has reached, and pauses there.
    pub fn cancel_replay(&mut self) {
        if let Some(replay) = &mut self.replay {
            (replay.is_cancelled, self.paused) = (true, true);
        }
    }

    /// How long the script has been busy, once the window has stopped waiting for it.
    pub fn busy_for(&self) -> Option<Duration> {
        self.workers().filter_map(Worker::busy_for).max()
    }

    /// Ends a script that is [busy](Self::busy_for), with an error at its line.
    pub fn stop_script(&mut self) {
        self.workers().for_each(Worker::stop);
    }

    /// Rebuilds its cached texts in the current language.
    pub fn reword(&mut self) {
        (self.reports, self.reload) = Default::default();
        self.caveats = self.snapshot().map(caveats).unwrap_or_default();
        self.redo_edits();
    }

    /// Starts again from the files as they are now.
    pub(super) fn load(&mut self, goal: u32) {
        // Nodes may get other ids, so edits of single nodes wait until they can be found again.
        let edits = self.edits().iter().filter(|edit| !matches!(edit.target, Target::Node(_))).cloned().collect();
        self.watcher.renew();
        self.start(edits, goal, Some(History::default()));
    }

    pub(super) fn go_to(&mut self, goal: u32) {
        let can_reach = self.leading().is_some_and(|run| !run.is_broken() && run.picture.number <= goal);
        match &mut self.replay {
            Some(replay) if can_reach => (replay.goal, replay.is_cancelled) = (goal, false),
            Some(Replay { new_history: Some(_), .. }) => self.load(goal),
            _ if self.shown.is_none() || self.failed_output.is_some() => self.load(goal),
            None if can_reach => {
                self.replay =
                    Some(Replay { fresh: None, goal, is_cancelled: false, edition: self.edition, new_history: None })
            }
            _ => self.start(self.edits().to_vec(), goal, None),
        }
    }

    /// Runs the next slice of the replay or, if there is none, one frame. It does nothing while the worker is busy.
    pub(super) fn run_on(&mut self) {
        let Some(reached) = self.leading().filter(|run| !run.is_busy()).map(|run| run.picture.number) else { return };
        if let Some(replay) = self.replay.as_mut().filter(|replay| replay.is_cancelled) {
            replay.goal = reached.max(1);
        }
        let goal = self.replay.as_ref().map_or(reached + 1, |replay| replay.goal);
        if goal < reached {
            return self.go_to(goal);
        }
        let due = self.config.inputs.0.range(reached + 1..).take_while(|&(&frame, _)| frame <= goal);
        let command = Command::RunTo {
            goal,
            inputs: Inputs(due.map(|(&frame, inputs)| (frame, inputs.clone())).collect()),
            options: self.config.options,
            counted: self
                .replay
                .as_ref()
                .and_then(|replay| replay.new_history.as_ref())
                .unwrap_or(&self.history)
                .counts
                .len(),
            needs_snapshot: self.replay.is_some() || goal == self.last_input_frame(),
        };
        if let Some(Replay { fresh: Some(fresh), .. }) = &mut self.replay {
            fresh.send(command);
            self.receive_from_fresh(REPLY_TIMEOUT);
        } else if let Some(shown) = &mut self.shown {
            shown.send(command);
            self.receive_from_shown(REPLY_TIMEOUT);
        }
    }

    pub(super) fn receive_from_fresh(&mut self, timeout: Duration) {
        let Some(Replay { fresh: Some(fresh), new_history, .. }) = &mut self.replay else { return };
        let Some(done) = fresh.receive(timeout) else { return };
        new_history.as_mut().unwrap_or(&mut self.history).enter(&done.drawn);
        done.files_read_from.into_iter().for_each(|time| self.watcher.add(fresh.files.iter().map(AsRef::as_ref), time));
        match done.result {
            Some(Err(error)) => self.fail_to_load(error),
            _ => self.arrive_if_there(),
        }
    }

    pub(super) fn receive_from_shown(&mut self, timeout: Duration) {
        let Some(shown) = &mut self.shown else { return };
        let Some(done) = shown.receive(timeout) else { return };
        self.history.enter(&done.drawn);
        done.files_read_from.into_iter().for_each(|time| self.watcher.add(shown.files.iter().map(AsRef::as_ref), time));
        let (reached, snapshot) = (shown.picture.number, shown.snapshot.clone());
        self.forget_dead_selection();
        match done.result {
            None => {}
            Some(Err(error)) => {
                self.replay.take_if(|replay| replay.fresh.is_none());
                self.fail(error);
                self.announce_load();
            }
            Some(Ok(())) if done.was_edit => {
                let was_saved = self.unannounced.is_some() && !self.is_patched();
                if was_saved && done.unedited.as_ref().is_some_and(|it| self.drop_pasted_edits(it)) {
                    return self.redo_edits();
                }
                self.trial = done.unedited.zip(snapshot).map(|(old, new)| Comparison::within_run(old, new));
                self.announce_load();
            }
            Some(Ok(())) if self.replay.as_ref().is_some_and(|replay| replay.fresh.is_none()) => self.arrive_if_there(),
            Some(Ok(())) if reached == self.last_input_frame() => self.reload_point = snapshot,
            Some(Ok(())) => {}
        }
        self.send_edits();
    }

    /// The run that is advancing: the replay's new one, or else the shown one.
    fn leading(&self) -> Option<&Worker> {
        self.workers().next()
    }

    fn workers(&self) -> impl Iterator<Item = &Worker> {
        self.replay.iter().flat_map(|replay| &replay.fresh).chain(&self.shown)
    }

    fn start(&mut self, edits: Vec<Edit>, goal: u32, new_history: Option<History>) {
        self.shown.iter_mut().for_each(Worker::abandon);
        match Worker::start(&self.config, edits, self.wake.clone()) {
            Ok(fresh) => {
                self.replay =
                    Some(Replay { fresh: Some(fresh), goal, is_cancelled: false, edition: self.edition, new_history })
            }
            Err(error) => self.fail_to_load(error),
        }
    }

    fn fail_to_load(&mut self, error: Error) {
        let snapshot = self.replay.take().and_then(|replay| replay.fresh?.snapshot.clone());
        self.failed_output = Some(snapshot.map(|snapshot| snapshot.log.output.clone()).unwrap_or_default());
        self.fail(error);
    }

    fn forget_dead_selection(&mut self) {
        self.selected = self.selected.filter(|&id| self.snapshot().is_some_and(|shown| shown.tree.get(id).is_some()));
    }

    fn arrive_if_there(&mut self) {
        // A goal that was set while the worker was busy may have been reached without a snapshot.
        let snapshot = self.leading().filter(|run| !run.is_busy()).and_then(|run| run.snapshot.as_ref());
        let reached =
            snapshot.map(|snapshot| snapshot.frame_number).filter(|&frame| self.progress() == Some((frame, frame)));
        let Some((frame, replay)) = reached.and_then(|frame| Some((frame, self.replay.take()?))) else { return };
        (self.error, self.failed_output, self.next_frame_at) = (None, None, Instant::now());
        let old = replay.fresh.and_then(|fresh| self.shown.replace(fresh));
        if let Some(history) = replay.new_history {
            self.history = history;
            let last = old.as_ref().and_then(|old| old.snapshot.clone());
            last.iter().for_each(|last| self.find_nodes_again(last));
            let has_moved_on = old.is_some_and(|old| old.is_broken() || old.picture.number != frame);
            let reload_point = self.reload_point.take().filter(|point| has_moved_on && point.frame_number == frame);
            self.unannounced = Some(Load { before: reload_point.or(last) });
        }
        self.forget_dead_selection();
        self.trial = None;
        if self.edits().is_empty() && replay.edition == self.edition {
            self.edition += 1;
            self.announce_load();
        } else {
            self.redo_edits();
        }
    }

    fn announce_load(&mut self) {
        let now = self.shown.as_ref().and_then(|shown| shown.snapshot.clone());
        let Some((Load { before }, now)) = self.unannounced.take().zip(now) else { return };
        let (frame, draws) = (now.frame_number, now.frame.batches.len());
        let was = before.as_ref().map(|before| tr!("loaded.was", was = before.frame.batches.len())).unwrap_or_default();
        let hedge = if now.log.is_approximate { tr!("loaded.approximate") } else { "" };
        self.messages.push(Ok(tr!("loaded", name = self.name(), frame, was, hedge, draws)));
        let is_soon = std::mem::replace(&mut self.loaded_at, Instant::now()).elapsed() < REPEATED_SAVE;
        let comparison = before.map(|before| Comparison::new(before, now.clone(), &mut self.reports));
        if !(is_soon && self.reload.is_some() && comparison.as_ref().is_some_and(|comparison| comparison.is_unchanged))
        {
            self.reload = comparison;
        }
        self.caveats = caveats(&now);
        self.reload_point = Some(now);
        if !self.paused {
            // Any later input can only be mouse moves. They are dropped, since they would delay the user's own.
            self.config.inputs.0.retain(|&at, inputs| at <= frame || !inputs.iter().all(super::is_move));
        }
    }

    /// Carries the selection and the edits of single nodes over to the run that is now shown.
    fn find_nodes_again(&mut self, old: &Snapshot) {
        let Some(new) = self.shown.as_ref().and_then(|shown| shown.snapshot.as_ref()) else { return };
        let find = |id| NodePath::of(&old.tree, id)?.find(&new.tree);
        self.selected = self.selected.and_then(find);
        for edits in &mut self.edit_steps {
            edits.retain_mut(|edit| match &mut edit.target {
                Target::Node(id) => find(*id).map(|found| *id = found).is_some(),
                _ => true,
            });
        }
    }
}
