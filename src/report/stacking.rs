//! Why a node is drawn where it is: the Z orders, queues, clips and cameras that put it under or over others.

use batchlab_batch::{Command, DrawKind, Op, StateChange, Stencil};
use batchlab_lang::{sentences, tr};
use batchlab_snapshot::{NodeId, Snapshot};
use rustc_hash::FxHashMap;

use crate::cost::clip_areas;
use crate::words::{sentence, short_place};

/// How many nodes are named on each side.
const MOST_NEIGHBOURS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stacking {
    /// Sentences on its clip, queue and camera, or on why it is not drawn.
    pub facts: Vec<String>,
    /// The nodes that cover most of it. `under` has those that it covers most.
    pub over: Vec<Neighbour>,
    pub under: Vec<Neighbour>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub node: NodeId,
    /// Why the upper of the two is drawn later.
    pub reason: String,
}

/// A command that colours pixels.
#[derive(Clone, Copy)]
struct Drawing {
    node: NodeId,
    /// Its place in visit order, and in draw order.
    command: usize,
    place: usize,
    batch: usize,
}

struct Order<'a> {
    snapshot: &'a Snapshot,
    /// The node that was asked about.
    node: NodeId,
    commands: &'a [Command],
    /// For each command, the one that opens the group which it is in.
    groups: Vec<Option<usize>>,
}

pub fn stacking(snapshot: &Snapshot, node: NodeId) -> Stacking {
    let (frame, order) = (&*snapshot.frame, Order::new(snapshot, node));
    let drawings = order.drawings();
    // A button is drawn by its inner nodes. If a node draws several times, the last drawing is on top.
    let is_part = |it: &&Drawing| snapshot.tree[it.node].is_inner() && snapshot.tree[it.node].parent == Some(node);
    let Some(&own) = drawings.iter().rfind(|it| it.node == node).or_else(|| drawings.iter().find(is_part)) else {
        return Stacking { facts: vec![why_undrawn(snapshot, node)], ..Stacking::default() };
    };
    let (clips, target) = (clip_areas(frame), frame.batches[own.batch].state.target);
    let bounds = |it: &Drawing| {
        let geometry = order.commands[it.command].draw().map(|draw| draw.geometry);
        geometry.map(|geometry| frame.list.bounds_of(geometry).intersection(clips[it.batch])).unwrap_or_default()
    };
    let (own_bounds, mut others) = (bounds(&own), FxHashMap::default());
    for other in drawings.iter().filter(|it| it.node != own.node && frame.batches[it.batch].state.target == target) {
        let shared = bounds(other).intersection(own_bounds).size.element_product();
        others.extend((shared >= 1.0).then_some((other.node, (shared.round() as u64, *other))));
    }
    let mut others = Vec::from_iter(others.into_values());
    others.sort_by_key(|(shared, other)| (std::cmp::Reverse(*shared), other.place.abs_diff(own.place)));
    let side = |is_over: bool| {
        let of_side = others.iter().map(|&(_, other)| other).filter(|other| (other.place > own.place) == is_over);
        let reason = |other| if is_over { order.reason(own, other) } else { order.reason(other, own) };
        of_side
            .take(MOST_NEIGHBOURS)
            .map(|other| Neighbour { node: other.node, reason: sentence(&reason(other)) })
            .collect()
    };
    let mut facts = order.facts(own);
    facts.extend((own_bounds.size.min_element() <= 0.0).then(|| tr!("outside").into()));
    Stacking { facts, over: side(true), under: side(false) }
}

fn why_undrawn(snapshot: &Snapshot, node: NodeId) -> String {
    let tree = &snapshot.tree;
    let root = tree.lineage(node).last().unwrap_or(node);
    match tree.lineage(node).find(|&id| !tree[id].visible) {
        Some(hidden) if hidden == node => tr!("invisible").into(),
        Some(hidden) => tr!("inside-invisible", ancestor = tree[hidden].quoted()),
        None if tree[root].role == batchlab_snapshot::Role::Stencil => tr!("is-stencil").into(),
        None if !tree.roots().any(|id| id == root) => tr!("not-running").into(),
        None if snapshot.frame.list.passes.iter().all(|pass| pass.flag & tree[node].camera_mask == 0) => {
            tr!("no-camera", mask = tree[node].camera_mask)
        }
        None => tr!("undrawn").into(),
    }
}

impl<'a> Order<'a> {
    fn new(snapshot: &'a Snapshot, node: NodeId) -> Self {
        let (commands, mut open) = (&snapshot.frame.list.commands[..], Vec::new());
        let group = |(index, command): (usize, &Command)| {
            let group = open.last().copied();
            match command.op {
                Op::OpenGroup => open.push(index),
                Op::CloseGroup => _ = open.pop(),
                _ => {}
            }
            group
        };
        Self { snapshot, node, commands, groups: commands.iter().enumerate().map(group).collect() }
    }

    /// In draw order.
    fn drawings(&self) -> Vec<Drawing> {
        let frame = &self.snapshot.frame;
        let seen =
            frame.batches.iter().enumerate().filter(|(_, it)| !matches!(it.state.stencil, Stencil::Write { .. }));
        let places = seen.flat_map(|(batch, it)| it.members.range().map(move |place| (batch, place)));
        let drawing = |(batch, place): (usize, usize)| {
            let command = frame.order[place] as usize;
            self.commands[command].draw().filter(|draw| draw.kind != DrawKind::StencilClear)?;
            Some(Drawing { node: self.snapshot.tree.id_of(self.commands[command].owner), command, place, batch })
        };
        places.filter_map(drawing).collect()
    }

    fn name(&self, command: usize) -> String {
        self.describe(self.snapshot.tree.id_of(self.commands[command].owner))
    }

    /// Most nodes of a game have no name, and then their line tells them apart.
    fn describe(&self, id: NodeId) -> String {
        let node = &self.snapshot.tree[id];
        match self.snapshot.source(id).filter(|_| node.name.is_empty()) {
            Some(_) if id == self.node => tr!("this-node", class = node.short_class()),
            Some(line) => tr!("node-of-line", class = node.short_class(), line = short_place(line)),
            None => node.quoted(),
        }
    }

    fn facts(&self, own: Drawing) -> Vec<String> {
        let frame = &self.snapshot.frame;
        let drawn_before = frame.order[..own.place].iter().map(|&command| command as usize);
        let (meant, got) = (self.open_clips(0..own.command), self.open_clips(drawn_before));
        let (z, state) = (self.commands[own.command].global_z, frame.batches[own.batch].state);
        let mut facts = Vec::from_iter(got.iter().map(|&clip| tr!("clipped-by", clip = self.name(clip))));
        let left = meant.iter().filter(|clip| !got.contains(clip));
        facts.extend(left.map(|&clip| tr!("out-of-clip", clip = self.name(clip))));
        if let Some(group) = self.groups[own.command].filter(|_| z != 0.0) {
            facts.push(tr!("own-queue", z, group = self.name(group)));
        }
        facts.extend(state.target.map(|_| tr!("in-render-texture").into()));
        facts.extend((frame.list.passes.len() > 1).then(|| tr!("drawn-by", camera = self.camera(own))));
        facts
    }

    /// The commands that opened the clips which are still open after these commands.
    fn open_clips(&self, commands: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut stencils, mut scissors) = (Vec::new(), Vec::new());
        for command in commands {
            let Op::State(change) = self.commands[command].op else { continue };
            match change {
                StateChange::PushStencil { .. } => stencils.push(command),
                StateChange::PopStencil => _ = stencils.pop(),
                StateChange::PushScissor { .. } | StateChange::Scissor(Some(_)) => scissors.push(command),
                StateChange::PopScissor => _ = scissors.pop(),
                StateChange::Scissor(None) => scissors.clear(),
                _ => {}
            }
        }
        [stencils, scissors].concat()
    }

    fn camera(&self, drawing: Drawing) -> String {
        let (frame, tree) = (&self.snapshot.frame, &self.snapshot.tree);
        let pass = frame.batches[drawing.batch].state.pass;
        let Some(camera) = frame.list.pass(pass).camera.map(|owner| self.snapshot.node(owner)) else {
            return tr!("the-director").into();
        };
        let holder = camera.parent.filter(|_| camera.name.is_empty()).map(|parent| &tree[parent]);
        tr!("camera-of", number = pass + 1, holder = holder.unwrap_or(camera).quoted())
    }

    fn reason(&self, lower: Drawing, upper: Drawing) -> String {
        let [under, over] = [lower, upper].map(|it| self.name(it.command));
        let [first, last] = [lower, upper].map(|it| self.snapshot.frame.batches[it.batch].state.pass);
        if first != last {
            return tr!("later-camera", over, later = self.camera(upper), earlier = self.camera(lower));
        }
        // The two are ordered by their outermost groups that differ.
        let lineage = |it: Drawing| std::iter::successors(Some(it.command), |&command| self.groups[command]).collect();
        let [low, high] = where_they_part([lower, upper].map(lineage)).unwrap_or([lower.command, upper.command]);
        let [low_z, high_z] = [low, high].map(|command| self.commands[command].global_z);
        let mut reason = match (low_z == high_z, low < high) {
            (false, _) => tr!("by-global-z", over = self.name(high), high_z, under = self.name(low), low_z),
            (true, false) => tr!("by-tie", z = low_z),
            (true, true) => self.reason_in_tree(lower.node, upper.node),
        };
        for (name, own, group) in [(under, lower.command, low), (over, upper.command, high)] {
            if own != group && self.commands[own].global_z != self.commands[group].global_z {
                reason = sentences([reason, tr!("confined", name, group = self.name(group))]);
            }
        }
        reason
    }

    fn reason_in_tree(&self, lower: NodeId, upper: NodeId) -> String {
        let tree = &self.snapshot.tree;
        let lineages = [lower, upper].map(|id| Vec::from_iter(tree.lineage(id)));
        let child_of =
            |parent, lineage: &[NodeId]| lineage.iter().map(|&id| &tree[id]).find(|it| it.parent == Some(parent));
        if let Some(child) = child_of(lower, &lineages[1]) {
            let (child, z, parent) = (self.describe(child.id), child.local_z, self.describe(lower));
            return tr!("after-parent", child, z, parent);
        }
        if let Some(child) = child_of(upper, &lineages[0]) {
            let (child, z, parent) = (self.describe(child.id), child.local_z, self.describe(upper));
            return tr!("before-parent", child, z, parent);
        }
        let [low, high] = where_they_part(lineages).unwrap_or([lower, upper]).map(|id| &tree[id]);
        let (under, over) = (self.branch(low.id, lower), self.branch(high.id, upper));
        let (low_z, high_z) = (low.local_z, high.local_z);
        match () {
            () if low.parent.is_none() => tr!("by-visit", over, under),
            () if low.is_inner() != high.is_inner() && (low_z < 0) == (high_z < 0) => {
                tr!("by-part", over, under)
            }
            () if low_z == high_z => tr!("by-arrival", over, under, z = low_z),
            () => tr!("by-local-z", over, high_z, under, low_z),
        }
    }

    /// Names the ancestor whose Z decides a node's order, unless that is the node itself.
    fn branch(&self, ancestor: NodeId, node: NodeId) -> String {
        let holds = match self.snapshot.tree[node].name.is_empty() && node != self.node {
            _ if ancestor == node => return self.describe(node),
            true => tr!("the-other").into(),
            false => self.describe(node),
        };
        tr!("which-holds", ancestor = self.describe(ancestor), holds)
    }
}

/// The outermost pair that differs, in two lists that run from the innermost outwards.
fn where_they_part<T: Copy + PartialEq>([one, other]: [Vec<T>; 2]) -> Option<[T; 2]> {
    one.into_iter().rev().zip(other.into_iter().rev()).find(|(one, other)| one != other).map(Into::into)
}
