//! The running actions. Nodes are stepped in the order in which they got their first action. A node's actions are
//! stepped in the order in which they were added.

use batchlab_base::error::{Error, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Action;
use crate::{NodeId, Object, World};

/// How many actions and repeats one frame's actions may start.
const MAX_STARTS: u32 = 1_000_000;

#[derive(Default)]
pub struct Actions {
    /// Removal leaves a gap, here and in each node's list. Gaps are closed when nothing is iterating.
    targets: Vec<Option<Target>>,
    places: FxHashMap<NodeId, usize>,
    turn: Option<Turn>,
    /// The node being stepped. Its list keeps it alive meanwhile, so its actions need not check that.
    pub(super) stepping: NodeId,
    starts: u32,
}

/// It holds a reference to its node.
struct Target {
    node: NodeId,
    paused: bool,
    actions: SmallVec<[Option<Action>; 1]>,
}

/// Whose actions are being stepped.
struct Turn {
    place: usize,
    /// The index of the action to step next.
    next: usize,
    /// The length of the list.
    end: usize,
    /// Whether the one being stepped has been removed.
    cancelled: bool,
    /// Whether any has, which leaves the list to be tidied.
    has_removed: bool,
}

impl Actions {
    pub fn of(&self, node: NodeId) -> impl Iterator<Item = &Action> {
        let target = self.places.get(&node).and_then(|&place| self.targets[place].as_ref());
        target.into_iter().flat_map(|target| &target.actions).flatten()
    }

    pub fn count(&self) -> usize {
        self.targets.iter().flatten().flat_map(|target| &target.actions).flatten().count()
    }

    /// The nodes that have actions.
    pub fn nodes(&self) -> Vec<NodeId> {
        self.targets.iter().flatten().map(|target| target.node).collect()
    }

    /// Gives the nodes that were not paused already.
    pub fn pause_all(&mut self) -> Vec<NodeId> {
        let pause = |target: &mut Target| (!std::mem::replace(&mut target.paused, true)).then_some(target.node);
        self.targets.iter_mut().flatten().filter_map(pause).collect()
    }

    /// Keeps a frame from going on for ever.
    pub fn count_start(&mut self) -> Result {
        self.starts += 1;
        if self.starts > MAX_STARTS {
            return Err(Error::new(format!("actions started or repeated more than {MAX_STARTS} times in one frame"))
                .with_note(
                    "an action that takes no time and is repeated, or that runs itself again, never lets a frame end",
                ));
        }
        Ok(())
    }

    /// The action whose turn it is.
    #[inline]
    fn next(&mut self) -> Option<Action> {
        let turn = self.turn.as_mut().filter(|turn| turn.next < turn.end)?;
        let actions = &self.targets[turn.place].as_ref()?.actions;
        loop {
            let action = actions.get(turn.next)?;
            (turn.next, turn.cancelled) = (turn.next + 1, false);
            if action.is_some() {
                return action.clone();
            }
        }
    }

    fn close_gaps(&mut self) {
        if self.places.len() * 2 < self.targets.len() {
            self.targets.retain(Option::is_some);
            self.places.extend(self.targets.iter().flatten().enumerate().map(|(place, target)| (target.node, place)));
        }
    }
}

impl World {
    /// Starts an action. It waits while its node is out of the running scene.
    pub fn run_action(&mut self, node: NodeId, action: Action) -> Result {
        self.add_action(node, action, !self.tree[node].is_running())
    }

    /// `paused` only counts if the node has no actions yet.
    pub fn add_action(&mut self, node: NodeId, action: Action, paused: bool) -> Result {
        if action.listed().replace(true) && self.actions.of(node).any(|running| *running == action) {
            return Err(Error::engine_asserts("this node is running this action already").with_note("run a clone()"));
        }
        if self.actions.turn.is_some() {
            self.actions.count_start()?;
        }
        let next_place = self.actions.targets.len();
        let place = *self.actions.places.entry(node).or_insert(next_place);
        if place == next_place {
            self.actions.targets.push(Some(Target { node, paused, actions: SmallVec::new() }));
            self.retain(node);
        }
        self.actions.targets[place].iter_mut().for_each(|target| target.actions.push(Some(action.clone())));
        self.actions.turn.iter_mut().for_each(|turn| turn.end += usize::from(turn.place == place));
        self.other_nodes(&action).into_iter().for_each(|other| self.retain(other));
        action.set_held(true);
        action.start(self, node)
    }

    /// Removes an action from the node that it was last started on. As in the engine, nothing is put back as it was.
    pub fn stop_action(&mut self, action: &Action) {
        if let Some(node) = action.last_target(self) {
            self.stop_actions(node, |running| running == action);
        }
    }

    /// Removes the node's actions that are chosen.
    pub fn stop_actions(&mut self, node: NodeId, mut choose: impl FnMut(&Action) -> bool) {
        let Actions { targets, places, turn, .. } = &mut self.actions;
        let Some(&place) = places.get(&node) else { return };
        let Some(target) = &mut targets[place] else { return };
        let mut turn = turn.as_mut().filter(|turn| turn.place == place);
        let mut removed = Vec::new();
        for (index, slot) in target.actions.iter_mut().enumerate() {
            removed.extend(slot.take_if(|action| choose(action)));
            turn.iter_mut().for_each(|turn| turn.cancelled |= slot.is_none() && index + 1 == turn.next);
        }
        match turn {
            Some(turn) => turn.has_removed = true,
            None => self.tidy_target(place),
        }
        removed.iter().for_each(|action| self.unlist(action));
    }

    pub fn stop_all_actions(&mut self, node: NodeId) {
        let Actions { targets, places, turn, .. } = &mut self.actions;
        let Some(&place) = places.get(&node) else { return };
        let Some(target) = &mut targets[place] else { return };
        let removed = std::mem::take(&mut target.actions);
        match turn.as_mut().filter(|turn| turn.place == place) {
            // The engine keeps its index into the emptied list, so the first actions to be added next miss this frame.
            Some(turn) => {
                turn.next -= removed.iter().take(turn.next).filter(|slot| slot.is_none()).count();
                (turn.end, turn.cancelled, turn.has_removed) = (0, true, true);
            }
            None => self.tidy_target(place),
        }
        removed.iter().flatten().for_each(|action| self.unlist(action));
    }

    pub fn set_actions_paused(&mut self, node: NodeId, paused: bool) {
        if let Some(&place) = self.actions.places.get(&node) {
            self.actions.targets[place].iter_mut().for_each(|target| target.paused = paused);
        }
    }

    pub fn has_running_actions(&self) -> bool {
        self.actions.targets.iter().flatten().any(|target| !target.paused)
    }

    pub(crate) fn step_actions(&mut self, seconds: f32) -> Result {
        self.actions.close_gaps();
        self.actions.starts = 0;
        // Nodes that get their first action meanwhile have a turn in this frame too.
        for place in 0.. {
            let Some(slot) = self.actions.targets.get(place) else { break };
            let Some(Target { node, paused, ref actions }) = *slot else { continue };
            if !paused {
                // Between turns a list has no gaps.
                let first = actions.first().cloned().flatten();
                self.actions.stepping = node;
                self.actions.turn =
                    Some(Turn { place, next: 1, end: actions.len(), cancelled: false, has_removed: false });
                let stepped = self.take_turn(first, seconds);
                self.actions.stepping = NodeId::NONE;
                let turn = self.actions.turn.take();
                stepped.map_err(|error| self.blame(node, error))?;
                if turn.is_some_and(|turn| turn.has_removed) {
                    self.tidy_target(place);
                }
            }
            // Actions alone do not keep a node for more than a frame.
            if self.tree[node].references() <= 1 {
                self.stop_all_actions(node);
            }
        }
        Ok(())
    }

    #[inline]
    fn take_turn(&mut self, mut due: Option<Action>, seconds: f32) -> Result {
        while let Some(action) = due {
            action.step(self, seconds)?;
            if action.is_done(self) && self.actions.turn.as_ref().is_some_and(|turn| !turn.cancelled) {
                self.finish(&action)?;
            }
            due = self.actions.next();
        }
        Ok(())
    }

    #[cold]
    fn finish(&mut self, action: &Action) -> Result {
        let Actions { targets, turn, .. } = &mut self.actions;
        if let Some(turn) = turn
            && let Some(target) = &mut targets[turn.place]
        {
            (target.actions[turn.next - 1], turn.has_removed) = (None, true);
        }
        let stopped = action.stop(self);
        self.unlist(action);
        stopped
    }

    /// Closes the gaps in a node's list, and lets the node go if nothing is left.
    fn tidy_target(&mut self, place: usize) {
        let Some(target) = &mut self.actions.targets[place] else { return };
        if target.actions.contains(&None) {
            target.actions.retain(|action| action.is_some());
        }
        if target.actions.is_empty() {
            let node = target.node;
            self.actions.targets[place] = None;
            self.actions.places.remove(&node);
            self.release(node);
        }
    }

    fn unlist(&mut self, action: &Action) {
        action.listed().set(false);
        action.set_held(false);
        self.other_nodes(action).into_iter().for_each(|other| self.release(other));
    }

    fn other_nodes(&self, action: &Action) -> Vec<NodeId> {
        let mut nodes = Vec::new();
        action.collect_other_nodes(&mut nodes);
        nodes.retain(|&node| self.tree.is_alive(node));
        nodes
    }
}
