//! What all actions share: a clock, a target, and the protocol by which one drives another.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use batchlab_base::error::{Error, Result};

use super::behavior::{Stored, dispatch};
use super::{Behavior, Ending, classes};
use crate::{Class, NO_TAG, NodeId, Object, REF, World};

classes!(REF: ACTION "cc.Action");
classes!(ACTION: FINITE_TIME_ACTION "cc.FiniteTimeAction");
classes!(FINITE_TIME_ACTION: INTERVAL "cc.ActionInterval", INSTANT "cc.ActionInstant");

/// The shortest that an interval lasts, and the time that its first step counts for.
const MOMENT: f32 = 1e-6;
const MAX_NESTING: u16 = 1000;
const MAX_PARTS: u32 = 2_000_000;

/// A shared handle, as in the engine: `clone` gives the same action, and [`Self::duplicate`] a new one.
#[derive(Clone)]
pub struct Action(Rc<State>);

struct State {
    duration: Cell<f32>,
    elapsed: Cell<f32>,
    /// [`NodeId::NONE`] until it is started.
    target: Cell<NodeId>,
    tag: Cell<i32>,
    flags: Cell<u32>,
    /// How many actions it is made of.
    size: u32,
    nesting: u16,
    phase: Cell<Phase>,
    stopped: Cell<bool>,
    ending: Ending,
    has_other_nodes: bool,
    counts_holders: bool,
    /// Whether it is in its target's list.
    listed: Cell<bool>,
    behavior: Stored,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Fresh,
    Running,
    RunOut,
}

impl Object for Action {
    fn class(&self) -> &'static Class {
        self.0.behavior.class()
    }

    fn identity(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }

    #[inline]
    fn set_held(&self, held: bool) {
        if self.0.counts_holders {
            if let Some(holders) = self.0.behavior.holders() {
                holders.update(|count| count.saturating_add_signed(if held { 1 } else { -1 }));
            }
            self.parts().iter().for_each(|part| part.set_held(held));
        }
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Action {
    pub fn interval(duration: f32, behavior: impl Behavior) -> Self {
        let action = Self::untimed(behavior);
        action.set_duration(Self::lasting(duration));
        action
    }

    /// How long an interval lasts that is asked to last this long.
    pub(super) fn lasting(duration: f32) -> f32 {
        if duration.abs() <= MOMENT { MOMENT } else { duration.min(f32::MAX) }
    }

    /// An instant, or an action that decides by itself when it is done.
    pub fn untimed(behavior: impl Behavior) -> Self {
        let behavior = behavior.stored();
        let parts = || behavior.parts().iter().map(|part| &part.0);
        Self(Rc::new(State {
            duration: Cell::new(0.0),
            elapsed: Cell::new(0.0),
            target: Cell::new(NodeId::NONE),
            tag: Cell::new(NO_TAG),
            flags: Cell::new(0),
            size: parts().fold(1, |size, part| size.saturating_add(part.size)),
            nesting: parts().map(|part| part.nesting.saturating_add(1)).max().unwrap_or(0),
            phase: Cell::new(Phase::Fresh),
            stopped: Cell::new(true),
            ending: behavior.ending(),
            has_other_nodes: behavior.other_node().is_some() || parts().any(|part| part.has_other_nodes),
            counts_holders: behavior.holders().is_some() || parts().any(|part| part.counts_holders),
            listed: Cell::new(false),
            behavior,
        }))
    }

    /// Refuses an action that would overflow the stack, or take for ever to walk.
    pub fn within_limits(self) -> Result<Self> {
        if self.0.nesting > MAX_NESTING {
            return Err(Error::new(format!("actions are nested deeper than the limit of {MAX_NESTING} levels"))
                .with_note("give cc.Sequence:create all of the steps in one table"));
        }
        if self.0.size > MAX_PARTS {
            return Err(Error::new(format!("this action has more parts than the limit of {MAX_PARTS}")));
        }
        Ok(self)
    }

    /// How many handles it has: a script's, and those of nodes and of other actions.
    pub fn handles(&self) -> usize {
        Rc::strong_count(&self.0)
    }

    pub fn behavior<T: Behavior>(&self) -> Option<&T> {
        (&*self.0.behavior as &dyn Any).downcast_ref()
    }

    pub fn parts(&self) -> &[Self] {
        self.0.behavior.parts()
    }

    pub fn duplicate(&self) -> Self {
        self.0.behavior.duplicate(self.duration())
    }

    pub fn reversed(&self) -> Result<Self> {
        self.0.behavior.reversed(self.duration())
    }

    pub fn duration(&self) -> f32 {
        self.0.duration.get()
    }

    pub fn set_duration(&self, seconds: f32) {
        self.0.duration.set(seconds);
    }

    pub fn elapsed(&self) -> f32 {
        self.0.elapsed.get()
    }

    pub fn tag(&self) -> &Cell<i32> {
        &self.0.tag
    }

    pub fn flags(&self) -> &Cell<u32> {
        &self.0.flags
    }

    /// The node that it was last started on, if that is alive.
    #[inline]
    pub fn last_target(&self, world: &World) -> Option<NodeId> {
        Some(self.0.target.get()).filter(|&target| world.tree.is_alive(target))
    }

    /// The node that it is running on.
    #[inline]
    pub fn target(&self, world: &World) -> Option<NodeId> {
        let target = self.0.target.get();
        (!self.0.stopped.get() && (target == world.actions.stepping || world.tree.is_alive(target))).then_some(target)
    }

    pub fn start(&self, world: &mut World, target: NodeId) -> Result {
        let state = &*self.0;
        state.target.set(target);
        state.stopped.set(false);
        state.elapsed.set(0.0);
        state.phase.set(Phase::Fresh);
        if !world.tree.is_alive(target) {
            return Ok(());
        }
        if state.behavior.takes_tag() {
            state.tag.set(world.tree[target].tag());
        }
        state.behavior.start(world, target)
    }

    #[inline(always)]
    pub fn step(&self, world: &mut World, seconds: f32) -> Result {
        dispatch!(&self.0.behavior, |behavior| behavior.step(self, world, seconds))
    }

    #[inline(always)]
    pub fn update(&self, world: &mut World, time: f32) -> Result {
        dispatch!(&self.0.behavior, |behavior| self.show(behavior, world, time))
    }

    pub fn stop(&self, world: &mut World) -> Result {
        let Some(target) = self.target(world) else { return Ok(()) };
        self.0.behavior.running_parts().iter().try_for_each(|part| part.stop(world))?;
        self.0.stopped.set(true);
        self.0.behavior.stop(world, target)
    }

    #[inline]
    pub fn is_done(&self, world: &World) -> bool {
        let may_be = self.0.ending == Ending::AtAnyTime || (self.0.ending == Ending::WithItsTime && self.has_run_out());
        may_be && self.0.behavior.is_done(world)
    }

    pub(super) fn irreversible(class: &Class) -> Error {
        Error::engine_asserts(format!("a {} cannot be reversed", class.name))
    }

    pub(super) fn is_instant(&self) -> bool {
        self.0.behavior.is_instant()
    }

    /// Whether it has been stepped to its end or, for an instant, has happened.
    pub(super) fn has_run_out(&self) -> bool {
        self.0.phase.get() == Phase::RunOut
    }

    pub(super) fn listed(&self) -> &Cell<bool> {
        &self.0.listed
    }

    /// Adds the [`Behavior::other_node`] of the action and of its parts.
    pub(super) fn collect_other_nodes(&self, nodes: &mut Vec<NodeId>) {
        if self.0.has_other_nodes {
            nodes.extend(self.0.behavior.other_node());
            self.parts().iter().for_each(|part| part.collect_other_nodes(nodes));
        }
    }

    /// The first step only shows the start, however long it is.
    #[inline(always)]
    pub(super) fn tick(&self, behavior: &(impl Behavior + ?Sized), world: &mut World, seconds: f32) -> Result {
        let state = &*self.0;
        if behavior.is_instant() {
            return self.show(behavior, world, 1.0);
        }
        let is_first = state.phase.replace(Phase::Running) == Phase::Fresh;
        state.elapsed.set(if is_first { MOMENT } else { self.elapsed() + seconds });
        self.show(behavior, world, (self.elapsed() / self.duration()).clamp(0.0, 1.0))?;
        // A callback may have started it anew.
        if self.elapsed() >= self.duration() {
            state.phase.set(Phase::RunOut);
        }
        Ok(())
    }

    #[inline(always)]
    fn show(&self, behavior: &(impl Behavior + ?Sized), world: &mut World, time: f32) -> Result {
        if behavior.is_instant() {
            self.0.phase.set(Phase::RunOut);
        }
        let Some(target) = self.target(world) else { return Ok(()) };
        behavior.update(world, target, time)
    }
}
