//! Every node that a run has shown, with the path by which a script finds it.
//!
//! A node gets its path when it is first seen and keeps it, so a path holds whatever the fix then does to the tree.
//! `lua/fix.lua` names nodes by the same rule.

use batchlab_base::geometry::{Affine2, Rgba};
use batchlab_base::source::StackId;
use batchlab_batch::VisitStep;
use batchlab_scene::{CAMERA, Class, NodeId, World};
use rustc_hash::FxHashMap;

use crate::kinds;
use crate::kinds::Accessor;

/// A place in the table. Nodes are numbered in the order in which the fix meets them.
pub type Key = usize;

pub struct Entry {
    pub parent: Option<Key>,
    pub children: Vec<Key>,
    pub depth: usize,
    /// The last part of its path, if a script can reach it.
    step: Option<String>,
    /// Whether it is a part of its parent, such as a stencil or a button's title, and not a child.
    pub is_part: bool,
    pub class: &'static Class,
    pub stack: StackId,
    /// As first seen.
    pub local_z: i32,
    pub global_z: f32,
    /// The least and the most that it has had.
    pub global_z_range: (f32, f32),
    /// Whether it relies on having its children, in their order.
    pub minds_children: bool,
    /// Whether its local Z or its parent has changed.
    pub was_reordered: bool,
    /// Whether anything that its children inherit has changed.
    pub has_moved: bool,
    pub first_seen: u32,
    last_seen: u32,
    pose: Pose,
}

type Pose = (Affine2, bool, Rgba);

impl Entry {
    pub fn is_reachable(&self) -> bool {
        self.step.is_some()
    }

    pub fn is_reached_by(&self, accessor: &Accessor) -> bool {
        self.step.as_ref().is_some_and(|step| step.starts_with(accessor.step))
    }

    /// Whether its global Z has changed.
    pub fn was_lifted(&self) -> bool {
        self.global_z_range.0 != self.global_z_range.1
    }
}

#[derive(Default)]
pub struct NodeTable {
    pub entries: Vec<Entry>,
    keys: FxHashMap<NodeId, Key>,
    /// How many children of each name a parent has had.
    tallies: FxHashMap<(Option<Key>, String), u32>,
    frame: u32,
}

impl std::ops::Index<Key> for NodeTable {
    type Output = Entry;

    fn index(&self, key: Key) -> &Entry {
        &self.entries[key]
    }
}

/// How a walk came to a node.
#[derive(Clone, Copy)]
enum Link {
    Scene,
    Child,
    Accessor(&'static Accessor),
    Hidden,
}

impl NodeTable {
    /// To be called on every frame.
    pub fn look(&mut self, world: &World) {
        self.frame = world.director.frames();
        let link = |root| if world.director.running_scene() == Some(root) { Link::Scene } else { Link::Hidden };
        // The fix hears nothing while events are off, as they are during a transition.
        let mut waiting: Vec<_> =
            world.director.roots().map(|root| (root, None, link(root), !world.events.disabled)).collect();
        waiting.reverse();
        while let Some((id, parent, link, reachable)) = waiting.pop() {
            let (reachable, start) = (reachable && !matches!(link, Link::Hidden), waiting.len());
            let Some(key) = self.meet(world, id, parent, link, reachable) else { continue };
            let held = world.tree[id].held().iter().copied().filter(|&held| world.tree.is_alive(held));
            let link_to = |part| kinds::accessor_of(world, id, part).map_or(Link::Hidden, Link::Accessor);
            let parts = held.chain(world.tree.inner_children(id)).map(|part| (part, link_to(part)));
            let children = world.tree.children(id).filter(|&child| !world.tree[child].class.is(&CAMERA));
            let all = parts.chain(children.map(|child| (child, Link::Child)));
            waiting.extend(all.map(|(node, link)| (node, Some(key), link, reachable)));
            waiting[start..].reverse();
        }
    }

    /// A node that is drawn from outside the tree gets an entry with no parent.
    pub fn key(&mut self, world: &World, id: NodeId) -> Key {
        self.keys.get(&id).copied().unwrap_or_else(|| self.insert(world, id))
    }

    /// Whether it was gone by the last frame.
    pub fn has_left(&self, key: Key) -> bool {
        self[key].last_seen != self.frame
    }

    /// The node, its parent, and so on.
    pub fn lineage(&self, key: Key) -> impl Iterator<Item = Key> {
        std::iter::successors(Some(key), |&key| self[key].parent)
    }

    /// Whether setting its parent's global Z sets its own.
    pub fn inherits_global_z(&self, key: Key) -> bool {
        self[key].parent.is_some_and(|parent| kinds::passes_global_z(self[parent].class, self[key].is_part))
    }

    /// The node through which a script sets this one's global Z: itself, or the widget that it is a part of.
    pub fn handle(&self, key: Key) -> Option<Key> {
        let handle = self.lineage(key).find(|&key| self[key].is_reachable() || !self.inherits_global_z(key));
        handle.filter(|&key| self[key].is_reachable())
    }

    /// The node and all under it, parents first.
    pub fn subtree(&self, key: Key) -> impl Iterator<Item = Key> {
        let mut waiting = vec![key];
        std::iter::from_fn(move || waiting.pop().inspect(|&key| waiting.extend(&self[key].children)))
    }

    /// The nearest common ancestor and, for each of the two, its child on the way or else itself.
    pub fn fork(&self, mut one: Key, mut other: Key) -> Option<(Key, [Key; 2])> {
        let mut branches = [one, other];
        while one != other {
            if self[one].depth > self[other].depth {
                (branches[0], one) = (one, self[one].parent?);
            } else {
                (branches[1], other) = (other, self[other].parent?);
            }
        }
        Some((one, branches))
    }

    pub fn path(&self, key: Key) -> String {
        let mut steps: Vec<_> = self.lineage(key).filter_map(|key| self[key].step.as_deref()).collect();
        steps.reverse();
        steps.join("/")
    }

    /// A node and its children in the order of the visit, if they had these local Zs.
    pub fn family(&self, parent: Key, local_z: &impl Fn(Key) -> i32) -> Vec<Key> {
        let mut family: Vec<_> = [parent].into_iter().chain(self[parent].children.iter().copied()).collect();
        family.sort_by_key(|&key| {
            let step = VisitStep::of_child(local_z(key), self[key].is_part);
            (if key == parent { VisitStep::Itself } else { step }, local_z(key))
        });
        family
    }

    /// Each node's place in the visit, if they had these local Zs.
    pub fn visit_ranks(&self, local_z: &impl Fn(Key) -> i32) -> Vec<u32> {
        let roots = (0..self.entries.len()).rev().filter(|&key| self[key].parent.is_none());
        let mut waiting: Vec<_> = roots.map(|root| (root, false)).collect();
        let (mut ranks, mut next) = (vec![0; self.entries.len()], 0);
        while let Some((key, is_open)) = waiting.pop() {
            if is_open || self[key].children.is_empty() {
                (ranks[key], next) = (next, next + 1);
            } else {
                waiting.extend(self.family(key, local_z).into_iter().rev().map(|member| (member, member == key)));
            }
        }
        ranks
    }

    /// `None` if this frame has met the node already.
    fn meet(&mut self, world: &World, id: NodeId, parent: Option<Key>, link: Link, reachable: bool) -> Option<Key> {
        let (node, known) = (&world.tree[id], self.keys.get(&id).copied());
        if known.is_some_and(|key| self[key].last_seen == self.frame) {
            return None;
        }
        let key = known.unwrap_or_else(|| self.insert(world, id));
        if known.is_none() || (reachable && !self[key].is_reachable()) {
            self.place(key, parent);
            self.entries[key].is_part = !matches!(link, Link::Scene | Link::Child);
            self.entries[key].step = reachable.then(|| match link {
                Link::Accessor(accessor) => self.step(parent, accessor.step),
                Link::Child => self.step(parent, if is_plain(node.name()) { node.name() } else { "" }),
                _ => self.step(parent, "scene"),
            });
        }
        let entry = &mut self.entries[key];
        entry.was_reordered |= entry.local_z != node.local_z() || (entry.parent != parent && parent.is_some());
        let ((least, most), z) = (entry.global_z_range, node.global_z());
        entry.global_z_range = (least.min(z), most.max(z));
        entry.has_moved |= entry.pose != pose(world, id);
        entry.last_seen = self.frame;
        Some(key)
    }

    fn insert(&mut self, world: &World, id: NodeId) -> Key {
        let node = &world.tree[id];
        self.keys.insert(id, self.entries.len());
        self.entries.push(Entry {
            parent: None,
            children: Vec::new(),
            depth: 0,
            step: None,
            is_part: true,
            class: node.class,
            stack: world.stack_of(id),
            local_z: node.local_z(),
            global_z: node.global_z(),
            global_z_range: (node.global_z(), node.global_z()),
            minds_children: kinds::minds_children(world, id),
            was_reordered: false,
            has_moved: false,
            first_seen: self.frame,
            last_seen: self.frame,
            pose: pose(world, id),
        });
        self.entries.len() - 1
    }

    fn place(&mut self, key: Key, parent: Option<Key>) {
        let old = std::mem::replace(&mut self.entries[key].parent, parent);
        if old != parent {
            old.into_iter().for_each(|old| self.entries[old].children.retain(|&child| child != key));
            parent.into_iter().for_each(|parent| self.entries[parent].children.push(key));
        }
        self.entries[key].depth = parent.map_or(0, |parent| self[parent].depth + 1);
    }

    fn step(&mut self, parent: Option<Key>, name: &str) -> String {
        let tally = self.tallies.entry((parent, name.to_owned())).or_default();
        *tally += 1;
        if *tally == 1 && !name.is_empty() { name.to_owned() } else { format!("{name}#{tally}") }
    }
}

fn pose(world: &World, id: NodeId) -> Pose {
    let node = &world.tree[id];
    (node.placement.to_parent(), node.visible, node.color())
}

/// Any other name could be mistaken for a path, or read differently by the engine, so it counts as none.
fn is_plain(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-. ".contains(&byte))
}
