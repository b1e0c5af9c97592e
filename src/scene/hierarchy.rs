//! Adding and removing children.

use batchlab_base::error::{Error, Result};

use crate::camera::default_camera;
use crate::node::Flag;
use crate::{NodeId, Notice, World};

/// How many levels a tree may have.
pub const MAX_DEPTH: u16 = 1000;
/// The stack that a thread needs to run a scene, since walks recurse once for each level of the tree.
pub const STACK_BYTES: usize = 8 << 20;

impl World {
    pub fn add_child(&mut self, parent: NodeId, child: NodeId, z: i32) -> Result {
        self.adopt(parent, child, z, false)?;
        self.notify(parent, Notice::ChildAdded(child))
    }

    /// Adds a part of a widget. It draws next to its parent, inside the other children, and scripts do not see it.
    pub fn add_inner_child(&mut self, parent: NodeId, child: NodeId, z: i32) -> Result {
        self.adopt(parent, child, z, true)
    }

    /// Adds a part that its owner steps, colours and draws itself. It never enters the scene, so its actions and
    /// listeners wait.
    pub fn add_dormant_child(&mut self, parent: NodeId, child: NodeId) -> Result {
        let is_free = self.tree.parent(child).is_none();
        let mark = |world: &mut Self, on| is_free.then(|| world.tree.quietly(child).flags.set(Flag::Dormant, on));
        mark(self, true);
        self.adopt(parent, child, self.tree[child].local_z(), true).inspect_err(|_| _ = mark(self, false))
    }

    /// With `cleanup`, the node and all under it also lose their actions and updates. As in the engine, a widget's own
    /// part stays, since it is not among the children.
    pub fn remove_from_parent(&mut self, child: NodeId, cleanup: bool) -> Result {
        if self.tree[child].is_inner() { Ok(()) } else { self.detach(child, cleanup) }
    }

    /// Removes a part too, which only its widget may do.
    pub fn detach(&mut self, child: NodeId, cleanup: bool) -> Result {
        let Some(parent) = self.tree.parent(child).filter(|_| !self.tree[child].flags.has(Flag::Leaving)) else {
            return Ok(());
        };
        self.tree.quietly(child).flags.set(Flag::Leaving, true);
        let left = self.leave(child, cleanup);
        self.tree.quietly(child).flags.set(Flag::Leaving, false);
        // A handler may have released the parent, and with it the parent's hold on the child.
        if self.tree[child].parent().is_some() {
            self.tree.unlink(child);
            if !self.tree[child].is_inner() {
                self.notify(parent, Notice::ChildRemoved(child))?;
            }
            self.release(child);
        }
        left
    }

    pub fn remove_child(&mut self, parent: NodeId, child: NodeId, cleanup: bool) -> Result {
        if self.tree.parent(child) == Some(parent) { self.remove_from_parent(child, cleanup) } else { Ok(()) }
    }

    pub fn remove_all_children(&mut self, parent: NodeId, cleanup: bool) -> Result {
        let camera = default_camera(&self.tree, parent);
        let children: Vec<_> = self.tree.children(parent).filter(|&child| Some(child) != camera).collect();
        children.into_iter().try_for_each(|child| self.remove_child(parent, child, cleanup))
    }

    /// Makes `owner` keep `new` in place of `old`: a node that is not its child, but enters and exits with it.
    pub fn replace_held(&mut self, owner: NodeId, old: Option<NodeId>, new: Option<NodeId>) -> Result {
        if old == new {
            return Ok(());
        }
        self.tree.invalidate();
        if let Some(new) = new {
            self.retain(new);
            self.tree.quietly(new).flags.set(Flag::Held, true);
            self.tree.quietly(owner).extras().held.push(new);
            self.follow_into_scene(owner, new)?;
        }
        if let Some(old) = old.filter(|&old| self.tree.is_alive(old)) {
            self.tree.quietly(owner).extras().held.retain(|&held| held != old);
            if self.tree.parent(old).is_none() {
                self.leave(old, false)?;
            }
            self.release(old);
        }
        Ok(())
    }

    fn adopt(&mut self, parent: NodeId, child: NodeId, z: i32, inner: bool) -> Result {
        if self.tree[child].parent().is_some() {
            return Err(Error::engine_asserts("this node already has a parent"));
        }
        self.set_depths(child, self.tree[parent].depth + 1, parent)?;
        self.retain(child);
        self.tree.link(parent, child, z, inner);
        self.follow_into_scene(parent, child)?;
        self.inherit_color(parent, child)
    }

    /// Walks a subtree that is about to go under `new_parent`, to refuse a loop or too deep a tree.
    fn set_depths(&mut self, id: NodeId, depth: u16, new_parent: NodeId) -> Result {
        if id == new_parent {
            return Err(Error::engine_asserts("a node cannot be added to itself or to its own descendant"));
        }
        if depth > MAX_DEPTH && self.tree.lineage(new_parent).count() + self.tree.lineage(id).count() > MAX_DEPTH.into()
        {
            return Err(Error::new(format!("the tree would be deeper than the limit of {MAX_DEPTH} levels")));
        }
        self.tree.quietly(id).depth = depth.min(MAX_DEPTH);
        if self.tree[id].family.is_none() {
            return Ok(());
        }
        let children: Vec<_> = self.tree.all_children(id).collect();
        children.into_iter().try_for_each(|child| self.set_depths(child, depth + 1, new_parent))
    }
}
