//! What runs on each frame: actions first, then nodes' updates by priority, then timers.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::time::Instant;

use batchlab_base::error::Result;
use rustc_hash::FxHashMap;

use crate::components::Happening;
use crate::{Callback, NodeId, Notice, Tree, World};

const READ_AHEAD: usize = 16;

/// A priority, then a serial number.
type Turn = (i32, u64);

pub struct Scheduler {
    pub time_scale: f32,
    updates: BTreeMap<Turn, (NodeId, Option<Callback>)>,
    turns: FxHashMap<NodeId, Turn>,
    timers: BTreeMap<u64, Timer>,
    deferred: Vec<Callback>,
    serial: u64,
}

struct Timer {
    callback: Callback,
    interval: f32,
    /// A timer only starts on the first frame that it sees.
    elapsed: Option<f32>,
    paused: bool,
}

impl Default for Scheduler {
    fn default() -> Self {
        Self {
            time_scale: 1.0,
            updates: BTreeMap::new(),
            turns: FxHashMap::default(),
            timers: BTreeMap::new(),
            deferred: Vec::new(),
            serial: 0,
        }
    }
}

impl Scheduler {
    /// Calls `callback` every `interval` seconds, or on every frame if that is zero. Gives the timer's number.
    pub fn add_timer(&mut self, callback: Callback, interval: f32, paused: bool) -> u64 {
        self.serial += 1;
        self.timers.insert(self.serial, Timer { callback, interval, elapsed: None, paused });
        self.serial
    }

    pub fn remove_timer(&mut self, timer: u64) {
        self.timers.remove(&timer);
    }

    /// Calls `callback` once, when the timers have next run.
    pub fn defer(&mut self, callback: Callback) {
        self.deferred.push(callback);
    }

    pub fn updates(&self, id: NodeId) -> bool {
        self.turns.contains_key(&id)
    }

    pub(crate) fn is_busy(&self, tree: &Tree) -> bool {
        !self.deferred.is_empty()
            || self.timers.values().any(|timer| !timer.paused)
            || self.updates.values().any(|&(id, _)| !tree[id].is_paused())
    }
}

impl World {
    /// On each frame, calls `handler` and gives the node's class a [`Notice::Update`]. Low priorities go first.
    pub fn schedule_update(&mut self, id: NodeId, priority: i32, handler: Option<Callback>) {
        self.unschedule_update(id);
        let scheduler = &mut self.scheduler;
        scheduler.serial += 1;
        scheduler.turns.insert(id, (priority, scheduler.serial));
        scheduler.updates.insert((priority, scheduler.serial), (id, handler));
    }

    pub fn unschedule_update(&mut self, id: NodeId) {
        if let Some(turn) = self.scheduler.turns.remove(&id) {
            self.scheduler.updates.remove(&turn);
        }
    }

    pub(crate) fn run_scheduler(&mut self, step: f32) -> Result {
        let step = step * self.scheduler.time_scale;
        let start = Instant::now();
        self.step_actions(step)?;
        self.timings.actions = start.elapsed();
        self.run_updates(step)?;

        // The engine runs the newest timer first.
        let mut newest = u64::MAX;
        while let Some((&timer, _)) = self.scheduler.timers.range(..newest).next_back() {
            newest = timer;
            self.run_timer(timer, step)?;
        }
        std::mem::take(&mut self.scheduler.deferred).iter().try_for_each(|callback| callback.run(self, &[]))
    }

    /// Any update may schedule or unschedule others. So a few are read ahead, and read again after such a change.
    fn run_updates(&mut self, step: f32) -> Result {
        let (mut done, mut ahead) = (Unbounded, Vec::new());
        let version = |world: &Self| (world.scheduler.serial, world.scheduler.updates.len());
        loop {
            let (read, next) = (version(self), self.scheduler.updates.range((done, Unbounded)).take(READ_AHEAD));
            ahead.extend(next.map(|(&turn, update)| (turn, update.clone())));
            if ahead.is_empty() {
                return Ok(());
            }
            for (turn, (id, handler)) in ahead.drain(..) {
                done = Excluded(turn);
                if !self.tree[id].is_paused() {
                    handler.map_or(Ok(()), |handler| handler.run(self, &[step.into()]))?;
                    self.notify(id, Notice::Update(step))?;
                    if !self.tree[id].class.has_own_update {
                        self.tell_components(id, Happening::Update(step))?;
                    }
                    self.memory.check().map_err(|error| self.blame(id, error))?;
                }
                if version(self) != read {
                    break;
                }
            }
        }
    }

    fn run_timer(&mut self, number: u64, step: f32) -> Result {
        let Some(timer) = self.scheduler.timers.get_mut(&number).filter(|timer| !timer.paused) else { return Ok(()) };
        let Some(elapsed) = &mut timer.elapsed else {
            timer.elapsed = Some(0.0);
            return Ok(());
        };
        *elapsed += step;
        let interval = if timer.interval > 0.0 { timer.interval } else { *elapsed };
        if *elapsed < interval {
            return Ok(());
        }
        // As in the engine, it runs at most once a frame, and what it is behind by is kept for later frames.
        *elapsed -= interval;
        timer.callback.clone().run(self, &[interval.into()])
    }
}
