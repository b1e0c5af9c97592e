//! All nodes in one array, and the record of which have changed since the last frame was built.

use std::any::Any;
use std::ops::{Index, IndexMut};

use batchlab_base::error::{Error, Result};
use batchlab_base::source::{Setter, StackId};
use batchlab_batch::Owner;
use prefetch_index::prefetch_index;

use crate::children::{Children, Family};
use crate::node::{Body, Flag};
use crate::{Class, Key, Node, NodeId};

pub const MAX_NODES: usize = 1_000_000;

/// Indexing mutably marks the node as edited, so no change can be missed.
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    free: Vec<u32>,
    /// For each node, how many were made before it. A node has no room for this, and no visit reads it.
    births: Vec<u64>,
    /// By index, as far as the last node that has any.
    setter_stacks: Vec<[StackId; 3]>,
    made: u64,
    /// Rises with each frame that is built.
    epoch: u32,
    edited: Vec<u32>,
    /// Whether so much has changed that the next frame is best built anew.
    rebuild: bool,
    unsorted: Vec<u32>,
    /// Whether any node was ever given a camera mask.
    pub(crate) has_masks: bool,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            births: Vec::new(),
            setter_stacks: Vec::new(),
            made: 0,
            epoch: 1,
            edited: Vec::new(),
            rebuild: true,
            unsorted: Vec::new(),
            has_masks: false,
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index as usize]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        let many = self.edited.len() > 64 + self.nodes.len() / 8;
        let node = &mut self.nodes[id.index as usize];
        if !self.rebuild && node.edited != self.epoch {
            node.edited = self.epoch;
            self.edited.push(id.index);
            self.rebuild = many;
        }
        node
    }
}

impl Tree {
    /// False once the engine would have freed the node.
    #[inline]
    pub fn is_alive(&self, id: NodeId) -> bool {
        self.nodes.get(id.index as usize).is_some_and(|node| node.generation == id.generation)
    }

    /// The node that issued a command of the current frame.
    pub fn id_of(&self, owner: Owner) -> NodeId {
        self.id_at(owner.0)
    }

    /// Every place of the array, those of released nodes included.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> {
        (0..self.nodes.len() as u32).map(|index| self.id_at(index))
    }

    /// How many nodes were made before it.
    #[inline]
    pub fn birth(&self, id: NodeId) -> u64 {
        self.births[id.index as usize]
    }

    /// How many nodes there are, in a scene or not.
    pub fn count(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// The node's content or attachment of a type that its class guarantees.
    #[inline]
    pub fn get<T: Any>(&self, id: NodeId) -> &T {
        self[id].part().expect("the node's class gives it this part")
    }

    #[inline]
    pub fn edit<T: Any>(&mut self, id: NodeId) -> &mut T {
        self[id].part_mut().expect("the node's class gives it this part")
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self[id].parent().map(|index| self.id_at(index))
    }

    /// The node, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self.parent(node))
    }

    /// The widget or label that the node is a part of, or else the node.
    pub fn whole(&self, id: NodeId) -> NodeId {
        self.lineage(id).find(|&node| !self[node].is_inner()).unwrap_or(id)
    }

    /// In visit order as of the last frame, then in order of addition.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.listed(id, |family| &family.children)
    }

    pub fn inner_children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.listed(id, |family| &family.inner)
    }

    /// Inner children, then the others.
    pub fn all_children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.inner_children(id).chain(self.children(id))
    }

    /// The node and its descendants, parents first. Inner children are left out.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            let (node, start) = (waiting.pop()?, waiting.len());
            waiting.extend(self.children(node));
            waiting[start..].reverse();
            Some(node)
        })
    }

    pub fn child_count(&self, id: NodeId) -> usize {
        self[id].family.as_ref().map_or(0, |family| family.children.len())
    }

    pub fn find_child(&mut self, id: NodeId, key: Key) -> Option<NodeId> {
        self.with_family(id.index, |family, nodes| family.children.find(key, nodes))?.map(|index| self.id_at(index))
    }

    pub fn set_name(&mut self, id: NodeId, name: &str) {
        self.quietly(id).keys.get_or_insert_default().name = name.into();
        self.note_keys(id);
    }

    pub fn set_tag(&mut self, id: NodeId, tag: i32) {
        self.quietly(id).keys.get_or_insert_default().tag = Some(tag);
        self.note_keys(id);
    }

    #[inline]
    pub fn set_local_z(&mut self, id: NodeId, z: i32) {
        if self[id].local_z != z {
            self.reorder(id, z);
        }
    }

    /// Sets local Z, and puts the node last among siblings with that Z, even if the value is the same.
    #[inline]
    pub fn reorder(&mut self, id: NodeId, z: i32) {
        let node = self.quietly(id);
        node.local_z = z;
        let (slot, inner) = (node.slot, node.is_inner());
        if let Some(parent) = node.parent() {
            self.rearrange(parent, inner).reorder(slot, z);
        }
    }

    /// Sorts every list of children that has changed.
    pub fn sort_children(&mut self) {
        while let Some(parent) = self.unsorted.pop() {
            self.with_family(parent, |family, nodes| {
                family.awaits_sort = false;
                family.children.sort(nodes);
                family.inner.sort(nodes);
            });
        }
    }

    /// Makes the next frame start from nothing, for a change that no single node owns.
    pub fn invalidate(&mut self) {
        self.rebuild = true;
    }

    /// The node's attachment or content of a type that its class guarantees. An attachment is changed without marking
    /// the node as edited, so this is not for one that a visit reads.
    pub fn state<T: Any>(&mut self, id: NodeId) -> &mut T {
        self.try_state(id).expect("the node's class gives it this part")
    }

    pub fn try_state<T: Any>(&mut self, id: NodeId) -> Option<&mut T> {
        self[id].part::<T>()?;
        if self[id].attached::<T>().is_some() { self.quietly(id) } else { &mut self[id] }.part_mut()
    }

    /// As [`Self::state`], for an attachment that is made on first use.
    pub fn attachment<T: Any + Default>(&mut self, id: NodeId) -> &mut T {
        self.quietly(id).attachment()
    }

    #[inline]
    pub fn set_stack(&mut self, id: NodeId, stack: StackId) {
        self.quietly(id).stack = stack;
    }

    /// For each [`Setter`], the stack of the call that last mattered.
    #[inline]
    pub fn setter_stacks(&self, id: NodeId) -> [StackId; 3] {
        self.setter_stacks.get(id.index as usize).copied().unwrap_or_default()
    }

    pub fn set_setter_stack(&mut self, id: NodeId, setter: Setter, stack: StackId) {
        let index = id.index as usize;
        self.setter_stacks.resize(self.setter_stacks.len().max(index + 1), Default::default());
        self.setter_stacks[index][setter as usize] = stack;
    }

    /// Says whether a node is drawn from somewhere other than its parent.
    pub fn set_held(&mut self, id: NodeId, held: bool) {
        self[id].flags.set(Flag::Held, held);
    }

    /// Has the node take no colour or opacity from its parent.
    pub fn keep_own_color(&mut self, id: NodeId) {
        self[id].flags.set(Flag::OwnColor, true);
    }

    /// For changes that do not show in the frame.
    #[inline]
    pub(crate) fn quietly(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index as usize]
    }

    /// Starts to fetch what a visit reads of a node. A large scene does not fit the processor's cache.
    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        prefetch_index(&self.nodes, index as usize);
        self.prefetch_place(index);
    }

    /// Prefetches the next nodes, since scripts tend to move nodes in the order in which they made them.
    #[inline]
    pub fn expect_to_move_those_after(&self, id: NodeId) {
        self.prefetch_place(id.index.wrapping_add(16));
    }

    #[inline]
    fn prefetch_place(&self, index: u32) {
        if let Some(node) = self.nodes.get(index as usize) {
            prefetch_index(std::slice::from_ref(&node.placement), 0);
        }
    }

    #[inline]
    pub(crate) fn id_at(&self, index: u32) -> NodeId {
        NodeId { index, generation: self.nodes[index as usize].generation }
    }

    pub(crate) fn insert(&mut self, class: &'static Class, body: Body) -> Result<NodeId> {
        let birth = self.made;
        self.made += 1;
        if let Some(index) = self.free.pop() {
            self.births[index as usize] = birth;
            let node = &mut self.nodes[index as usize];
            *node = Node::new(class, body, node.generation);
            return Ok(self.id_at(index));
        }
        if self.nodes.len() == MAX_NODES {
            return Err(Error::new(format!("the scene has reached the limit of {MAX_NODES} nodes")));
        }
        self.births.push(birth);
        self.nodes.push(Node::new(class, body, 0));
        Ok(self.id_at(self.nodes.len() as u32 - 1))
    }

    /// Drops what a released node holds, and lets its place be used again.
    pub(crate) fn recycle(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        (node.body, node.family, node.keys, node.extras) = (Body::Empty, None, None, None);
        self.setter_stacks.get_mut(index as usize).map(std::mem::take);
        self.free.push(index);
    }

    pub(crate) fn link(&mut self, parent: NodeId, child: NodeId, z: i32, inner: bool) {
        let slot = self.rearrange(parent.index, inner).push(child.index, z);
        let node = self.quietly(child);
        (node.slot, node.local_z) = (slot, z);
        node.set_parent(Some(parent.index));
        node.flags.set(Flag::Inner, inner);
        self.note_keys(child);
    }

    pub(crate) fn unlink(&mut self, child: NodeId) {
        let node = self.quietly(child);
        node.flags.set(Flag::Dormant, false);
        let (slot, inner) = (node.slot, node.is_inner());
        if let Some(parent) = node.parent() {
            node.set_parent(None);
            self.rearrange(parent, inner).remove(slot);
        }
    }

    /// Ends the epoch. Gives the nodes edited in it, or `None` if the frame must be built anew.
    pub(crate) fn take_edits(&mut self) -> Option<Vec<u32>> {
        let edited = std::mem::take(&mut self.edited);
        self.epoch = self.epoch.wrapping_add(1);
        (!std::mem::take(&mut self.rebuild)).then_some(edited)
    }

    /// Whether the node is among those that [`Self::take_edits`] last gave.
    pub(crate) fn was_edited(&self, node: &Node) -> bool {
        node.edited == self.epoch.wrapping_sub(1)
    }

    #[inline]
    fn rearrange(&mut self, parent: u32, inner: bool) -> &mut Children {
        let node = &mut self.nodes[parent as usize];
        self.rebuild |= node.is_running();
        let family = node.family.get_or_insert_default();
        if !std::mem::replace(&mut family.awaits_sort, true) {
            self.unsorted.push(parent);
        }
        family.list(inner)
    }

    fn note_keys(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent().filter(|_| !self[id].is_inner()) {
            self.with_family(parent, |family, nodes| family.children.note_keys(&nodes[id.index as usize]));
        }
    }

    fn with_family<T>(&mut self, parent: u32, work: impl FnOnce(&mut Family, &mut [Node]) -> T) -> Option<T> {
        let mut family = self.nodes[parent as usize].family.take()?;
        let result = work(&mut family, &mut self.nodes);
        self.nodes[parent as usize].family = Some(family);
        Some(result)
    }

    fn listed(&self, id: NodeId, list: fn(&Family) -> &Children) -> impl Iterator<Item = NodeId> {
        self[id]
            .family
            .as_deref()
            .into_iter()
            .flat_map(move |family| list(family).iter())
            .map(|index| self.id_at(index))
    }
}
