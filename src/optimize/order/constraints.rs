//! The constraints on draw order inside one scope, as a graph whose vertices are script lines.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use batchlab_base::geometry::{Affine2, Rect};
use batchlab_batch::{Batch, Command, Frame, Op};
use batchlab_snapshot::{NodeId, Snapshot, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::levels::{self, Graph, PINNED};
use super::scene::Scene;
use super::scope::{Instance, Scope};
use super::setter::Setter;
use crate::game::{Game, Place};

/// Classes on which global Z is safe. They take no touches by default, and pass the Z on only to their own inner nodes.
const MOVABLE: [&str; 11] = [
    "cc.Sprite",
    "cc.Label",
    "cc.ProgressTimer",
    "cc.LayerColor",
    "cc.DrawNode",
    "ccui.Scale9Sprite",
    "ccui.ImageView",
    "ccui.Text",
    "ccui.TextBMFont",
    "ccui.LoadingBar",
    "cc.ProtectedNode",
];
const INVISIBLE: [&str; 4] = ["cc.Node", "cc.Layer", "cc.Menu", "ccui.Widget"];
/// These also draw nothing visible, but their children's commands must stay between their own.
const CONFINING: [&str; 3] = ["cc.ClippingNode", "cc.ClippingRectangleNode", "cc.NodeGrid"];

/// Each vertex is a [`Setter`]. The exception is [`PINNED`], which stands for every node whose global Z must not
/// change.
pub struct Constraints {
    pub scope: Scope,
    /// The call stacks of the scope's nodes.
    pub stacks: BTreeSet<Arc<[Place]>>,
    /// The lines on those stacks, on the worst frame.
    lines: BTreeSet<Place>,
    setters: Vec<Setter>,
    vertices: BTreeMap<(Arc<[Place]>, &'static str), usize>,
    pinned: BTreeSet<usize>,
    /// Pairs of vertices that were drawn in this order. `overlaps` has only those that overlapped, and
    /// `overlaps_in_item` only those that overlapped within one child of the scope.
    sequence: BTreeSet<(usize, usize)>,
    overlaps: BTreeSet<(usize, usize)>,
    overlaps_in_item: BTreeSet<(usize, usize)>,
    /// Vertices whose nodes move, appear later, or have no known size. They may overlap anything.
    may_overlap: BTreeSet<usize>,
    is_safe: bool,
    /// Each node's last transform within its scope in this run, to notice when it moves.
    placements: FxHashMap<NodeId, Affine2>,
    seen_parents: FxHashSet<NodeId>,
    /// The scope's commands on the worst frame, and the vertex of each.
    worst: (Frame, Vec<usize>),
    draw_calls: usize,
}

pub struct Order {
    pub saving: usize,
    /// The global Z for each setter, where it is not zero.
    pub levels: Vec<(Setter, i32)>,
}

/// A node together with its inner nodes, such as a button with its title.
struct Item {
    id: NodeId,
    vertex: usize,
    child: usize,
    area: Rect,
}

impl Constraints {
    pub fn new(game: &Game, scope: Scope, worst: &Scene) -> Self {
        let (stacks, setters, vertices, pinned, sequence, overlaps) = Default::default();
        let (overlaps_in_item, may_overlap, placements, seen_parents, frame) = Default::default();
        let (tree, instances) = (&worst.snapshot.tree, scope.instances(game, worst));
        let nodes = instances.iter().flat_map(|instance| &instance.children).flat_map(|&child| tree.subtree(child));
        let lines = BTreeSet::from_iter(nodes.map(|id| worst.stack(id)))
            .into_iter()
            .flat_map(|stack| stack.iter().cloned())
            .collect();
        let mut new = Self {
            lines,
            scope,
            stacks,
            setters,
            vertices,
            pinned,
            sequence,
            overlaps,
            overlaps_in_item,
            may_overlap,
            is_safe: true,
            placements,
            seen_parents,
            worst: frame,
            draw_calls: 0,
        };
        let owners = new.read(game, worst);
        new.keep_commands(&worst.snapshot, &owners);
        new
    }

    pub fn add(&mut self, game: &Game, scene: &Scene) {
        self.read(game, scene);
    }

    /// Call this between runs, since a node id is valid only within one run.
    pub fn forget_motion(&mut self) {
        self.placements.clear();
        self.seen_parents.clear();
    }

    /// With `layered`, overlaps between different children of the scope are ignored. That may change the picture.
    pub fn best_order(&self, layered: bool) -> Order {
        let may_overlap =
            |&&(one, next): &&(usize, usize)| self.may_overlap.contains(&one) || self.may_overlap.contains(&next);
        let edges = match layered {
            true => Vec::from_iter(&self.overlaps_in_item),
            false => self.overlaps.iter().chain(self.sequence.iter().filter(may_overlap)).collect(),
        };
        let ties = self.pinned.iter().flat_map(|&vertex| [(vertex, PINNED), (PINNED, vertex)]);
        let graph = Graph::new(self.setters.len() + 1, edges.into_iter().copied().chain(ties));
        let (mut frame, vertices) = self.worst.clone();
        let (levels, count) = levels::search(&graph, |levels| {
            for (command, &vertex) in frame.list.commands.iter_mut().zip(&vertices) {
                command.global_z = levels[vertex] as f32;
            }
            frame.rebatch();
            frame.batches.len()
        });
        let cost = if self.scope.is_list() { 2 } else { 0 };
        let levels = self.setters.iter().cloned().zip(levels.into_iter().skip(1)).filter(|&(_, z)| z != 0).collect();
        Order { saving: if self.is_safe { self.draw_calls.saturating_sub(count + cost) } else { 0 }, levels }
    }

    /// Adds a frame's constraints. Returns the instance number and the vertex of each node in the scope.
    fn read(&mut self, game: &Game, scene: &Scene) -> FxHashMap<NodeId, (usize, usize)> {
        let (tree, mut owners) = (&scene.snapshot.tree, FxHashMap::default());
        let listening = FxHashSet::from_iter(scene.snapshot.listeners.iter().filter_map(|listener| listener.node));
        for (number, instance) in self.scope.instances(game, scene).iter().enumerate() {
            self.is_safe &= instance.is_safe;
            let items = self.items(game, scene, instance, &mut owners, number);
            let is_known = !self.seen_parents.insert(instance.parent);
            for Item { id, vertex, area, .. } in &items {
                let placement = within(tree, *id, instance.parent);
                let has_moved = match self.placements.insert(*id, placement) {
                    Some(before) => !before.abs_diff_eq(placement, 0.01),
                    None => is_known && !self.scope.is_list(),
                };
                let has_no_size =
                    area.size.min_element() <= 0.0 && !["cc.Sprite", "cc.Label"].contains(&tree[*id].class);
                let is_skeleton = scene.snapshot.slots.contains_key(&id.owner());
                self.may_overlap.extend((has_moved || has_no_size || is_skeleton).then_some(*vertex));
                self.pinned.extend(listening.contains(id).then_some(*vertex));
                self.is_safe &= tree[*id].global_z == 0.0;
            }
            self.add_pairs(items);
        }
        for node in tree
            .nodes()
            .filter(|node| !owners.contains_key(&node.id) && !node.is_inner() && MOVABLE.contains(&node.class))
        {
            // A timer's sprite and a stencil are never drawn as themselves.
            if node.parent.is_some() {
                let vertex = self.vertex(game, scene, node.id);
                self.pinned.insert(vertex);
            }
        }
        owners
    }

    /// The items of one instance, in visit order.
    fn items(
        &mut self,
        game: &Game,
        scene: &Scene,
        instance: &Instance,
        owners: &mut FxHashMap<NodeId, (usize, usize)>,
        number: usize,
    ) -> Vec<Item> {
        let (tree, mut items) = (&scene.snapshot.tree, Vec::<Item>::new());
        let mut places = FxHashMap::<NodeId, usize>::default();
        for (child, id) in
            instance.children.iter().enumerate().flat_map(|(child, &id)| tree.visit(id).map(move |id| (child, id)))
        {
            let above = Vec::from_iter(tree.lineage(id).take_while(|&id| id != instance.parent));
            let whole = above
                .iter()
                .rposition(|&id| tree[id].is_inner())
                .and_then(|part| tree[above[part]].parent)
                .unwrap_or(id);
            // A node that clips or batches keeps its children in order, and a Layout overwrites their global Z.
            let is_plain = |id: &NodeId| {
                INVISIBLE.contains(&tree[*id].class)
                    || MOVABLE.contains(&tree[*id].class)
                    || tree[*id].class == "ccui.Button"
            };
            let is_free = above.iter().skip_while(|&&id| id != whole).all(is_plain)
                && !(self.scope.is_list() && tree[whole].parent == Some(instance.parent));
            let vertex =
                if is_free && MOVABLE.contains(&tree[whole].class) { self.vertex(game, scene, whole) } else { PINNED };
            if !is_free && MOVABLE.contains(&tree[whole].class) {
                let own = self.vertex(game, scene, whole);
                self.pinned.insert(own);
            }
            owners.extend(
                [id].into_iter()
                    .chain(tree.held(id).iter().flat_map(|&held| tree.subtree(held)))
                    .map(|id| (id, (number, vertex))),
            );
            self.stacks.insert(scene.stack(id).clone());
            if !INVISIBLE.contains(&tree[id].class) && !CONFINING.contains(&tree[id].class) {
                let area = Rect::of_size(tree[id].size).transformed(&within(tree, id, instance.parent));
                let place = *places.entry(whole).or_insert_with(|| {
                    items.push(Item { id: whole, vertex, child, area });
                    items.len() - 1
                });
                items[place].area = Rect::around(items[place].area.corners().into_iter().chain(area.corners()));
            }
        }
        items
    }

    fn vertex(&mut self, game: &Game, scene: &Scene, id: NodeId) -> usize {
        let (stack, class) = (scene.stack(id), scene.snapshot.tree[id].class);
        *self.vertices.entry((stack.clone(), class)).or_insert_with(|| {
            let Some(setter) = Setter::find(game, &self.scope, &self.lines, stack, class) else { return PINNED };
            self.setters.iter().position(|known| *known == setter).unwrap_or_else(|| {
                self.setters.push(setter);
                self.setters.len() - 1
            }) + 1
        })
    }

    fn add_pairs(&mut self, items: Vec<Item>) {
        let mut earlier = BTreeSet::new();
        for item in &items {
            self.sequence.extend(earlier.iter().map(|&before| (before, item.vertex)));
            earlier.insert(item.vertex);
        }
        // Finds overlaps by sweeping along the longer axis, which is the one that a list grows in.
        let extent = Rect::around(items.iter().map(|item| item.area.origin)).size;
        let axis = usize::from(extent.y > extent.x);
        let mut order = Vec::from_iter(items.iter().enumerate());
        order.sort_by(|(_, one), (_, other)| one.area.origin[axis].total_cmp(&other.area.origin[axis]));
        for (at, &(place, item)) in order.iter().enumerate() {
            let near = order[at + 1..].iter().take_while(|(_, other)| other.area.origin[axis] < item.area.max()[axis]);
            for &(other_place, other) in near.filter(|(_, other)| {
                other.vertex != item.vertex && item.area.intersection(other.area).size.min_element() > 0.0
            }) {
                let pair = if place < other_place { (item.vertex, other.vertex) } else { (other.vertex, item.vertex) };
                self.overlaps.insert(pair);
                self.overlaps_in_item.extend((item.child == other.child).then_some(pair));
            }
        }
    }

    /// Stores each instance's commands inside a group, as the scope would emit them.
    fn keep_commands(&mut self, snapshot: &Snapshot, owners: &FxHashMap<NodeId, (usize, usize)>) {
        let (mut list, mut vertices) = (snapshot.frame.list.clone(), Vec::new());
        let found = |command: &Command| {
            snapshot.tree.find(command.owner).and_then(|id| owners.get(&id)).map(|&owner| (owner, *command))
        };
        let commands = Vec::from_iter(std::mem::take(&mut list.commands).iter().filter_map(found));
        for instance in commands.chunk_by(|one, next| one.0.0 == next.0.0) {
            let edge = |op| (PINNED, Command { op, ..instance[0].1 });
            let members = instance.iter().map(|&((_, vertex), command)| (vertex, command));
            for (vertex, command) in [edge(Op::OpenGroup)].into_iter().chain(members).chain([edge(Op::CloseGroup)]) {
                vertices.push(vertex);
                list.push(command);
            }
        }
        list.has_global_z = true;
        let frame = Frame::new(list, snapshot.frame.options);
        let is_inside = |command: &Command| found(command).is_some();
        let is_within = |batch: &&Batch| snapshot.frame.members(batch).all(is_inside);
        self.draw_calls = snapshot.frame.batches.iter().filter(is_within).count();
        self.worst = (frame, vertices);
    }
}

/// The transform from a node's space to an ancestor's.
fn within(tree: &Tree, id: NodeId, ancestor: NodeId) -> Affine2 {
    tree.lineage(id).take_while(|&id| id != ancestor).fold(Affine2::IDENTITY, |inner, id| tree[id].to_parent * inner)
}
