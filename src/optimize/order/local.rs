//! Local Z sorts siblings, each with all that is under it. Families are solved from the leaves up.

use batchlab_batch::{BatchKey, BatchKeys};
use batchlab_whatif::Change;
use rustc_hash::FxHashMap;

use super::{Plan, effort, graph};
use crate::script::Operation;
use crate::survey::{Key, NodeTable, PieceKind, Region, Survey};

pub(super) fn plan(survey: &Survey, region: &Region) -> Option<Plan> {
    let (table, usual_z) = (&survey.table, region.usual_z(survey));
    // What each node draws itself. Items with another global Z are drawn elsewhere, but still keep their overlaps.
    let usual = |node: Key| table[node].global_z == usual_z;
    let own: FxHashMap<Key, &[BatchKey]> = region
        .items
        .iter()
        .map(|item| (item.node, if usual(item.node) { &item.batch_keys[..] } else { &[] }))
        .collect();
    let mut subtrees = FxHashMap::<Key, BatchKeys>::default();
    for item in &region.items {
        for node in table.lineage(item.node) {
            if subtrees.insert(node, BatchKeys::new()).is_some() || Some(node) == region.clip {
                break;
            }
        }
    }
    let mut overlaps = FxHashMap::<Key, Vec<[Key; 2]>>::default();
    for &(lower, upper) in &region.overlaps {
        let [lower, upper] = [lower, upper].map(|item| region.items[item as usize].node);
        if let Some((parent, branches)) =
            table.fork(lower, upper).filter(|_| table[lower].global_z == table[upper].global_z)
        {
            overlaps.entry(parent).or_default().push(branches);
        }
    }
    // The inside of a clip is another region's to arrange.
    let clips = region.items.iter().filter(|item| item.kind != PieceKind::Plain);
    let foreign: rustc_hash::FxHashSet<Key> = clips.flat_map(|clip| table.subtree(clip.node)).collect();

    let mut parents: Vec<Key> = subtrees.keys().copied().collect();
    parents.sort_unstable_by_key(|&node| std::cmp::Reverse((table[node].depth, node)));
    let mut local_z = FxHashMap::default();
    for parent in parents {
        let mut members = table.family(parent, &|node| table[node].local_z);
        members.retain(|member| subtrees.contains_key(member));
        let drawn = |&member: &Key| {
            if member == parent { own.get(&parent).copied().unwrap_or_default() } else { &subtrees[&member] }
        };
        let family = Family { table, parent, batch_keys: members.iter().map(drawn).collect(), members };
        let effort = effort(survey, family.members.len()) / 4;
        let order = if foreign.contains(&parent) {
            None
        } else {
            family.better_order(overlaps.get(&parent).map_or(&[], Vec::as_slice), effort)
        };
        local_z.extend(order.iter().flat_map(|order| family.local_zs(order)));
        let mut batch_keys = BatchKeys::new();
        for member in order.unwrap_or_else(|| (0..family.members.len()).collect()) {
            BatchKey::append(&mut batch_keys, family.batch_keys[member].iter().copied());
        }
        subtrees.insert(parent, batch_keys);
    }
    if local_z.is_empty() {
        return None;
    }
    let ranks = table.visit_ranks(&|node| local_z.get(&node).copied().unwrap_or(table[node].local_z));
    let cost = region.cost(region.drawn(&ranks, |node| table[node].global_z).into_iter(), survey.engine.profile());
    Some(Plan { cost, edits: local_z.into_iter().map(|(node, z)| (node, Operation::Set(Change::LocalZ(z)))).collect() })
}

/// A node and those of its children that matter, in visit order.
struct Family<'a> {
    table: &'a NodeTable,
    parent: Key,
    members: Vec<Key>,
    batch_keys: Vec<&'a [BatchKey]>,
}

impl Family<'_> {
    /// The parent and its parts have no local Z to set.
    fn is_core(&self, member: usize) -> bool {
        self.members[member] == self.parent || self.table[self.members[member]].is_part
    }

    fn better_order(&self, overlaps: &[[Key; 2]], effort: usize) -> Option<Vec<usize>> {
        let all = 0..self.members.len();
        let is_stuck = |member| {
            let entry = &self.table[self.members[member]];
            !self.is_core(member) && (entry.was_reordered || !entry.is_reachable())
        };
        if self.members.len() < 3 || self.table[self.parent].minds_children || all.clone().any(is_stuck) {
            return None;
        }
        let places: FxHashMap<Key, u32> = self.members.iter().copied().zip(0..).collect();
        let core: Vec<u32> = all.clone().filter(|&member| self.is_core(member)).map(|member| member as u32).collect();
        let overlaps = overlaps.iter().filter_map(|[lower, upper]| Some((*places.get(lower)?, *places.get(upper)?)));
        let order =
            graph::arrange(&self.batch_keys, &overlaps.chain(graph::tie(&core)).collect::<Vec<_>>(), effort).concat();
        let cost =
            |order: &[usize]| BatchKey::draw_calls(order.iter().flat_map(|&member| self.batch_keys[member]).copied());
        (cost(&order) < cost(&all.collect::<Vec<_>>())).then_some(order)
    }

    /// The fix sets them in the order of the table, so that is the order of children with equal Z.
    fn local_zs(&self, order: &[usize]) -> Vec<(Key, i32)> {
        let nodes = |members: &[usize]| -> Vec<Key> {
            members.iter().filter(|&&member| !self.is_core(member)).map(|&member| self.members[member]).collect()
        };
        let draws_itself = (0..order.len()).any(|member| self.is_core(member) && !self.batch_keys[member].is_empty());
        let core = order.iter().position(|&member| self.is_core(member)).unwrap_or(0);
        // A parent that only listens still hears a touch in its turn, so only what was behind it may go there for free.
        let was_behind = order[..core].iter().any(|&member| self.table[self.members[member]].local_z < 0);
        let (behind, in_front) = order.split_at(if draws_itself || was_behind { core } else { 0 });
        let (behind, in_front) = (nodes(behind), nodes(in_front));
        let behind = behind.chunk_by(|one, next| one < next).rev().zip((1..).map(|z: i32| -z));
        let layers = behind.chain(in_front.chunk_by(|one, next| one < next).zip(0..));
        let changed = layers.filter(|&(layer, z)| layer.iter().any(|&node| self.table[node].local_z != z));
        changed.flat_map(|(layer, z)| layer.iter().map(move |&node| (node, z))).collect()
    }
}
