//! Entering and leaving the running scene. Scripts hear of a node after its children, except at cleanup.

use batchlab_base::error::Result;

use crate::components::Happening;
use crate::node::Flag;
use crate::{NodeId, Notice, World};

impl World {
    pub fn enter(&mut self, id: NodeId) -> Result {
        self.tree.quietly(id).flags.set(Flag::TransitionFinished, false);
        self.tell_components(id, Happening::Entered)?;
        // A child's handler may add siblings, and they must enter too.
        while self.for_children(id, |world, child| !world.tree[child].is_running(), Self::enter)? {}
        self.resume(id);
        self.tree.quietly(id).flags.set(Flag::Running, true);
        self.for_held(id, |world, held| !world.tree[held].is_running(), Self::enter)?;
        self.notify(id, Notice::Entered)?;
        self.tell_script(id, "enter")
    }

    pub fn finish_entering(&mut self, id: NodeId) -> Result {
        let unfinished = |world: &Self, node| !world.tree[node].flags.has(Flag::TransitionFinished);
        self.tree.quietly(id).flags.set(Flag::TransitionFinished, true);
        self.for_children(id, unfinished, Self::finish_entering)?;
        self.for_held(id, unfinished, Self::finish_entering)?;
        self.tell_script(id, "enterTransitionFinish")
    }

    pub fn start_exiting(&mut self, id: NodeId) -> Result {
        self.for_children(id, |_, _| true, Self::start_exiting)?;
        self.tell_script(id, "exitTransitionStart")
    }

    pub fn exit(&mut self, id: NodeId) -> Result {
        let running = |world: &Self, node| world.tree[node].is_running();
        self.tell_components(id, Happening::Exited)?;
        self.pause(id);
        self.tree.quietly(id).flags.set(Flag::Running, false);
        self.for_held(id, running, Self::exit)?;
        self.for_children(id, running, Self::exit)?;
        self.notify(id, Notice::Exited)?;
        self.tell_script(id, "exit")
    }

    pub fn cleanup(&mut self, id: NodeId) -> Result {
        self.tell_script(id, "cleanup")?;
        // Its actions may be all that keeps it alive.
        self.retain(id);
        self.stop_all_actions(id);
        self.unschedule_update(id);
        let cleaned = self.for_children(id, |_, _| true, Self::cleanup);
        self.release(id);
        cleaned.map(drop)
    }

    /// Holds the node's actions, updates and listeners.
    pub fn pause(&mut self, id: NodeId) {
        self.tree.quietly(id).flags.set(Flag::Resumed, false);
        self.set_actions_paused(id, true);
    }

    pub fn resume(&mut self, id: NodeId) {
        self.tree.quietly(id).flags.set(Flag::Resumed, true);
        self.set_actions_paused(id, false);
    }

    /// Takes a node out of the running scene, if it is in it.
    pub(crate) fn leave(&mut self, id: NodeId, cleanup: bool) -> Result {
        if self.tree[id].is_running() {
            self.start_exiting(id)?;
            self.exit(id)?;
        }
        if cleanup { self.cleanup(id) } else { Ok(()) }
    }

    /// Brings a node as far into the running scene as its new owner is.
    pub(crate) fn follow_into_scene(&mut self, owner: NodeId, id: NodeId) -> Result {
        if self.tree[owner].is_running() && !self.tree[id].is_running() && !self.tree[id].flags.has(Flag::Dormant) {
            self.enter(id)?;
            if self.tree[owner].flags.has(Flag::TransitionFinished) {
                self.finish_entering(id)?;
            }
        }
        Ok(())
    }

    fn tell_script(&mut self, id: NodeId, event: &str) -> Result {
        let handler = self.tree[id].extras.as_ref().and_then(|extras| extras.event_handler.clone());
        handler.filter(|_| self.tree.is_alive(id)).map_or(Ok(()), |handler| handler.run(self, &[event.into()]))
    }

    /// Applies `step` to the children that are `due` and still there when their turn comes. Says whether there were
    /// any.
    #[inline]
    fn for_children(
        &mut self,
        id: NodeId,
        due: fn(&Self, NodeId) -> bool,
        step: fn(&mut Self, NodeId) -> Result,
    ) -> Result<bool> {
        let mut any = false;
        if self.tree[id].family.is_some() {
            for child in self.tree.all_children(id).collect::<Vec<_>>() {
                if self.tree[child].parent() == Some(id.index)
                    && !self.tree[child].flags.has(Flag::Dormant)
                    && due(self, child)
                {
                    any = true;
                    step(self, child)?;
                }
            }
        }
        Ok(any)
    }

    /// A held node that also has a parent follows that parent.
    #[inline]
    fn for_held(
        &mut self,
        id: NodeId,
        due: fn(&Self, NodeId) -> bool,
        step: fn(&mut Self, NodeId) -> Result,
    ) -> Result {
        for held in self.tree[id].held().to_vec() {
            let is_root_of_owner = || self.tree.lineage(id).any(|ancestor| ancestor == held);
            if self.tree.is_alive(held) && self.tree[held].parent().is_none() && due(self, held) && !is_root_of_owner()
            {
                step(self, held)?;
            }
        }
        Ok(())
    }
}
