//! Local Z sorts siblings, each with all that is under it. Families are solved from the leaves up.

use rustc_hash::FxHashMap;

use super::{Plan, effort, graph};
use crate::optimize::script::Edit;
use crate::optimize::stroke::{Stroke, Strokes, append, draw_calls};
use crate::optimize::survey::{Book, Key, Nature, Region, Survey};

pub(super) fn plan(survey: &Survey, region: &Region) -> Option<Plan> {
    let (book, usual_z) = (&survey.book, region.usual_z(survey));
    // What each node draws itself. Items with another global Z are drawn elsewhere, but still keep their overlaps.
    let usual = |node: Key| book[node].global_z == usual_z;
    let own: FxHashMap<Key, &[Stroke]> =
        region.items.iter().map(|item| (item.node, if usual(item.node) { &item.strokes[..] } else { &[] })).collect();
    let mut subtrees = FxHashMap::<Key, Strokes>::default();
    for item in &region.items {
        for node in book.lineage(item.node) {
            if subtrees.insert(node, Strokes::new()).is_some() || Some(node) == region.clip {
                break;
            }
        }
    }
    let mut overlaps = FxHashMap::<Key, Vec<[Key; 2]>>::default();
    for &(lower, upper) in &region.overlaps {
        let [lower, upper] = [lower, upper].map(|item| region.items[item as usize].node);
        if let Some((parent, branches)) =
            book.fork(lower, upper).filter(|_| book[lower].global_z == book[upper].global_z)
        {
            overlaps.entry(parent).or_default().push(branches);
        }
    }
    // The inside of a clip is another region's to arrange.
    let clips = region.items.iter().filter(|item| item.nature != Nature::Plain);
    let foreign: rustc_hash::FxHashSet<Key> = clips.flat_map(|clip| book.subtree(clip.node)).collect();

    let mut parents: Vec<Key> = subtrees.keys().copied().collect();
    parents.sort_unstable_by_key(|&node| std::cmp::Reverse((book[node].depth, node)));
    let mut local_z = FxHashMap::default();
    for parent in parents {
        let mut members = book.family(parent, &|node| book[node].local_z);
        members.retain(|member| subtrees.contains_key(member));
        let drawn = |&member: &Key| {
            if member == parent { own.get(&parent).copied().unwrap_or_default() } else { &subtrees[&member] }
        };
        let family = Family { book, parent, strokes: members.iter().map(drawn).collect(), members };
        let effort = effort(survey, family.members.len()) / 4;
        let order = if foreign.contains(&parent) {
            None
        } else {
            family.better_order(overlaps.get(&parent).map_or(&[], Vec::as_slice), effort)
        };
        local_z.extend(order.iter().flat_map(|order| family.local_zs(order)));
        let mut strokes = Strokes::new();
        for member in order.unwrap_or_else(|| (0..family.members.len()).collect()) {
            append(&mut strokes, family.strokes[member].iter().copied());
        }
        subtrees.insert(parent, strokes);
    }
    if local_z.is_empty() {
        return None;
    }
    let ranks = book.visit_ranks(&|node| local_z.get(&node).copied().unwrap_or(book[node].local_z));
    let cost = region.cost(region.drawn(&ranks, |node| book[node].global_z).into_iter(), survey.engine.rules());
    Some(Plan { cost, edits: local_z.into_iter().map(|(node, z)| (node, Edit::LocalZ(z))).collect() })
}

/// A node and those of its children that matter, in visit order.
struct Family<'a> {
    book: &'a Book,
    parent: Key,
    members: Vec<Key>,
    strokes: Vec<&'a [Stroke]>,
}

impl Family<'_> {
    /// The parent and its parts have no local Z to set.
    fn is_core(&self, member: usize) -> bool {
        self.members[member] == self.parent || self.book[self.members[member]].is_part
    }

    fn better_order(&self, overlaps: &[[Key; 2]], effort: usize) -> Option<Vec<usize>> {
        let all = 0..self.members.len();
        let is_stuck = |member| {
            let entry = &self.book[self.members[member]];
            !self.is_core(member) && (entry.was_reordered || !entry.is_reachable())
        };
        if self.members.len() < 3 || self.book[self.parent].minds_children || all.clone().any(is_stuck) {
            return None;
        }
        let places: FxHashMap<Key, u32> = self.members.iter().copied().zip(0..).collect();
        let core: Vec<u32> = all.clone().filter(|&member| self.is_core(member)).map(|member| member as u32).collect();
        let overlaps = overlaps.iter().filter_map(|[lower, upper]| Some((*places.get(lower)?, *places.get(upper)?)));
        let order =
            graph::arrange(&self.strokes, &overlaps.chain(graph::tie(&core)).collect::<Vec<_>>(), effort).concat();
        let cost = |order: &[usize]| draw_calls(order.iter().flat_map(|&member| self.strokes[member]).copied());
        (cost(&order) < cost(&all.collect::<Vec<_>>())).then_some(order)
    }

    /// The fix sets them in the order of the book, so that is the order of children with equal Z.
    fn local_zs(&self, order: &[usize]) -> Vec<(Key, i32)> {
        let nodes = |members: &[usize]| -> Vec<Key> {
            members.iter().filter(|&&member| !self.is_core(member)).map(|&member| self.members[member]).collect()
        };
        let draws_itself = (0..order.len()).any(|member| self.is_core(member) && !self.strokes[member].is_empty());
        let core = order.iter().position(|&member| self.is_core(member)).unwrap_or(0);
        // A parent that only listens still hears a touch in its turn, so only what was behind it may go there for free.
        let was_behind = order[..core].iter().any(|&member| self.book[self.members[member]].local_z < 0);
        let (behind, in_front) = order.split_at(if draws_itself || was_behind { core } else { 0 });
        let (behind, in_front) = (nodes(behind), nodes(in_front));
        let behind = behind.chunk_by(|one, next| one < next).rev().zip((1..).map(|z: i32| -z));
        let layers = behind.chain(in_front.chunk_by(|one, next| one < next).zip(0..));
        let changed = layers.filter(|&(layer, z)| layer.iter().any(|&node| self.book[node].local_z != z));
        changed.flat_map(|(layer, z)| layer.iter().map(move |&node| (node, z))).collect()
    }
}
