//! Actions in a row, side by side, and over again.
//!
//! Like the engine, this joins actions two at a time. How that rounds decides the frame on which a step ends.

use std::cell::Cell;

use batchlab_base::error::Result;

use super::{Action, Behavior, Ending, INTERVAL, Stored, classes};
use crate::{Class, NodeId, World};

classes!(INTERVAL: DELAY "cc.DelayTime", SEQUENCE "cc.Sequence", SPAWN "cc.Spawn");
classes!(INTERVAL: REPEAT "cc.Repeat", REPEAT_FOREVER "cc.RepeatForever");

/// Longer lists are joined in groups, which keeps the tree shallow.
const LONGEST_CHAIN: usize = 64;

impl Action {
    pub fn delay(seconds: f32) -> Self {
        Self::interval(seconds, Delay)
    }

    pub fn sequence(steps: &[Self]) -> Self {
        join(steps, Self::then)
    }

    /// Runs them all at once, for as long as the longest takes.
    pub fn spawn(parts: &[Self]) -> Self {
        join(parts, |first, second| {
            let duration = first.duration().max(second.duration());
            let padded = |part: Self| match duration - part.duration() {
                0.0 => part,
                rest => part.then(Self::delay(rest)),
            };
            Self::interval(duration, Spawn([first, second].map(padded)))
        })
    }

    pub fn then(self, next: Self) -> Self {
        let duration = self.duration() + next.duration();
        let split = if self.duration() > f32::EPSILON { self.duration() / duration } else { 0.0 };
        Self::interval(duration, Sequence { steps: [self, next], split, current: Cell::new(None) })
    }

    pub fn repeated(self, times: u32) -> Self {
        let duration = self.duration() * times as f32;
        let share = self.duration() / Self::lasting(duration);
        Self::interval(duration, Repeat { inner: [self], times, share, completed: Cell::new(0) })
    }

    /// It only works as the outermost action, or inside a speed.
    pub fn forever(self) -> Self {
        Self::untimed(Forever([self]))
    }
}

fn join(actions: &[Action], pair: fn(Action, Action) -> Action) -> Action {
    let chain = |actions: &[Action]| actions.iter().cloned().reduce(pair).unwrap_or_else(Action::nothing);
    match actions.len() {
        0 | 1 => pair(chain(actions), Action::nothing()),
        2..=LONGEST_CHAIN => chain(actions),
        _ => join(&actions.chunks(LONGEST_CHAIN).map(chain).collect::<Vec<_>>(), pair),
    }
}

struct Delay;

impl Behavior for Delay {
    fn class(&self) -> &'static Class {
        &DELAY
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::delay(duration)
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(Action::delay(duration))
    }
}

pub struct Sequence {
    steps: [Action; 2],
    /// The share of the time that the first step takes.
    split: f32,
    current: Cell<Option<u8>>,
}

impl Sequence {
    /// Brings the step that is left to its end, even if it was never begun.
    #[cold]
    fn change_step(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let new: u8 = if time < self.split { 0 } else { 1 };
        let old = &self.steps[usize::from(1 - new)];
        if new == 1 && self.current.get().is_none() {
            old.start(world, target)?;
        }
        if new == 1 || self.current.get().is_some() {
            old.update(world, new.into())?;
            old.stop(world)?;
        }
        self.steps[usize::from(new)].start(world, target)?;
        self.update_step(world, new, time)
    }

    #[inline(always)]
    fn update_step(&self, world: &mut World, index: u8, time: f32) -> Result {
        let (start, share) = if index == 0 { (0.0, self.split) } else { (self.split, 1.0 - self.split) };
        self.steps[usize::from(index)].update(world, if share == 0.0 { 1.0 } else { (time - start) / share })?;
        self.current.set(Some(index));
        Ok(())
    }
}

impl Behavior for Sequence {
    fn class(&self) -> &'static Class {
        &SEQUENCE
    }

    fn duplicate(&self, _: f32) -> Action {
        self.steps[0].duplicate().then(self.steps[1].duplicate())
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.steps[1].reversed()?.then(self.steps[0].reversed()?))
    }

    fn start(&self, _: &mut World, _: NodeId) -> Result {
        self.current.set(None);
        Ok(())
    }

    #[inline]
    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        // Branching on the current step, and only then checking the time, is easier on the branch predictor.
        match self.current.get() {
            Some(current) if (current == 0) != (time < self.split) => self.change_step(world, target, time),
            Some(current) if self.steps[usize::from(current)].is_done(world) => Ok(()),
            Some(current) => self.update_step(world, current, time),
            None => self.change_step(world, target, time),
        }
    }

    fn is_done(&self, _: &World) -> bool {
        !self.steps[1].is_instant() || self.steps[1].has_run_out()
    }

    fn parts(&self) -> &[Action] {
        &self.steps
    }

    fn running_parts(&self) -> &[Action] {
        self.current.get().map_or(&[], |index| std::slice::from_ref(&self.steps[usize::from(index)]))
    }

    fn stored(self) -> Stored {
        Stored::Sequence(self)
    }
}

/// Two actions of one duration.
struct Spawn([Action; 2]);

impl Behavior for Spawn {
    fn class(&self) -> &'static Class {
        &SPAWN
    }

    fn duplicate(&self, duration: f32) -> Action {
        Action::interval(duration, Self(self.0.each_ref().map(Action::duplicate)))
    }

    fn reversed(&self, duration: f32) -> Result<Action> {
        Ok(Action::interval(duration, Self([self.0[0].reversed()?, self.0[1].reversed()?])))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.0.iter().try_for_each(|part| part.start(world, target))
    }

    fn update(&self, world: &mut World, _: NodeId, time: f32) -> Result {
        self.0.iter().try_for_each(|part| part.update(world, time))
    }

    fn parts(&self) -> &[Action] {
        &self.0
    }
}

struct Repeat {
    inner: [Action; 1],
    times: u32,
    /// Of the whole time, for one round.
    share: f32,
    completed: Cell<u32>,
}

impl Behavior for Repeat {
    fn class(&self) -> &'static Class {
        &REPEAT
    }

    fn duplicate(&self, _: f32) -> Action {
        self.inner[0].duplicate().repeated(self.times)
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.inner[0].reversed()?.repeated(self.times))
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.completed.set(0);
        self.inner[0].start(world, target)
    }

    fn update(&self, world: &mut World, target: NodeId, time: f32) -> Result {
        let [inner] = &self.inner;
        let round_end = || self.share * (self.completed.get() as f32 + 1.0);
        let has_more = || self.completed.get() < self.times;
        let complete_round = |world: &mut World| {
            world.actions.count_start()?;
            inner.update(world, 1.0).map(|()| self.completed.update(|count| count.saturating_add(1)))
        };
        if time < round_end() {
            return inner.update(world, (time * self.times as f32) % 1.0);
        }
        while time >= round_end() && has_more() {
            complete_round(world)?;
            inner.stop(world)?;
            inner.start(world, target)?;
        }
        if (time - 1.0).abs() < f32::EPSILON && has_more() {
            complete_round(world)?;
        }
        match (inner.is_instant(), has_more()) {
            (true, _) => Ok(()),
            // The engine gives the new round a share of the whole time here, not of its own.
            (false, true) => inner.update(world, time - (round_end() - self.share)),
            (false, false) => inner.stop(world),
        }
    }

    fn ending(&self) -> Ending {
        Ending::AtAnyTime
    }

    fn is_done(&self, _: &World) -> bool {
        self.completed.get() == self.times
    }

    fn parts(&self) -> &[Action] {
        &self.inner
    }
}

pub struct Forever([Action; 1]);

impl Forever {
    /// The new round gets the time by which the last one ran over.
    #[cold]
    fn begin_again(&self, action: &Action, world: &mut World) -> Result {
        let [inner] = &self.0;
        let Some(target) = action.target(world).filter(|_| inner.duration() > 0.0) else { return Ok(()) };
        let over = inner.elapsed() - inner.duration();
        inner.start(world, target)?;
        inner.step(world, 0.0)?;
        inner.step(world, if over > inner.duration() { over % inner.duration() } else { over })
    }
}

impl Behavior for Forever {
    fn class(&self) -> &'static Class {
        &REPEAT_FOREVER
    }

    fn duplicate(&self, _: f32) -> Action {
        self.0[0].duplicate().forever()
    }

    fn reversed(&self, _: f32) -> Result<Action> {
        Ok(self.0[0].reversed()?.forever())
    }

    fn start(&self, world: &mut World, target: NodeId) -> Result {
        self.0[0].start(world, target)
    }

    #[inline]
    fn step(&self, action: &Action, world: &mut World, seconds: f32) -> Result {
        let [inner] = &self.0;
        inner.step(world, seconds)?;
        if inner.is_done(world) { self.begin_again(action, world) } else { Ok(()) }
    }

    fn ending(&self) -> Ending {
        Ending::Never
    }

    fn parts(&self) -> &[Action] {
        &self.0
    }

    fn running_parts(&self) -> &[Action] {
        &[]
    }

    fn stored(self) -> Stored {
        Stored::Forever(self)
    }
}
