//! Global Z gives any order to what no clip cuts. A clip moves as a whole, if all that is in it moves too.

use batchlab_batch::BatchKey;
use batchlab_whatif::Change;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Component;
use super::{Plan, effort, graph};
use crate::script::Operation;
use crate::survey::{Key, NodeTable, PieceKind, Region, Survey};

/// Also says whether every item was free to move.
pub(super) fn plan(survey: &Survey, region: &Region) -> (Plan, bool) {
    let drawn = survey.regions.iter().flat_map(|region| &region.items).map(|item| item.node).collect();
    let lifter = Lifter { survey, table: &survey.table, region, drawn };
    let (things, mut overlaps) = region.excerpt(&(0..region.items.len()).collect::<Vec<_>>());
    let mut parts = FxHashMap::<_, Vec<u32>>::default();
    (0..)
        .zip(&region.items)
        .for_each(|(place, item)| parts.entry(survey.table.handle(item.node)).or_default().push(place));
    overlaps.extend(parts.values().flat_map(|parts| graph::tie(parts)));
    overlaps.sort_unstable();

    // What must keep its global Z is tied into one component, and the rest goes below and above that.
    let components = graph::condense(things.len(), &overlaps).0;
    let pinned: Vec<u32> = components
        .iter()
        .filter(|component| lifter.is_pinned(component))
        .map(|component| component[0] as u32)
        .collect();
    overlaps.extend(graph::tie(&pinned));
    let order = graph::arrange(&things, &overlaps, effort(survey, things.len()));
    let z_of_item = lifter.global_zs(&order, pinned.first().map(|&item| item as usize));

    let cost = region.cost(order.iter().flatten().map(|&item| (item, z_of_item[item])), survey.engine.profile());
    let mut wanted = FxHashMap::default();
    for (item, &z) in region.items.iter().zip(&z_of_item).filter(|(item, _)| item.kind == PieceKind::Clip) {
        let old = survey.table[item.node].global_z;
        wanted.extend(survey.table.subtree(item.node).map(|node| (node, z + (survey.table[node].global_z - old))));
    }
    wanted.extend(
        region.items.iter().zip(z_of_item).map(|(item, z)| (survey.table.handle(item.node).unwrap_or(item.node), z)),
    );
    (Plan { cost, edits: edits(&survey.table, |node| wanted.get(&node).copied()) }, pinned.is_empty())
}

/// The calls that give nodes these global Zs, and leave the others as they are, though some nodes pass theirs on.
pub fn edits(table: &NodeTable, wanted: impl Fn(Key) -> Option<f32>) -> Vec<(Key, Operation)> {
    let (mut edits, mut is_set) = (Vec::new(), vec![false; table.entries.len()]);
    for root in (0..table.entries.len()).filter(|&node| table[node].parent.is_none()) {
        for node in table.subtree(root) {
            let (entry, z) = (&table[node], wanted(node).unwrap_or(table[node].global_z));
            is_set[node] = z != entry.global_z
                || (table.inherits_global_z(node) && entry.parent.is_some_and(|parent| is_set[parent]));
            edits.extend((is_set[node] && entry.is_reachable()).then_some((node, Operation::Set(Change::GlobalZ(z)))));
        }
    }
    edits
}

struct Lifter<'a> {
    survey: &'a Survey,
    table: &'a NodeTable,
    region: &'a Region,
    /// The nodes that are items of any region.
    drawn: FxHashSet<Key>,
}

impl Lifter<'_> {
    fn node(&self, item: usize) -> Key {
        self.region.items[item].node
    }

    fn old_z(&self, item: usize) -> f32 {
        self.table[self.node(item)].global_z
    }

    /// Whether it would come apart if it were given one new global Z.
    fn is_pinned(&self, component: &Component) -> bool {
        let stable_ties = self.survey.engine.profile().stable_ties;
        let is_stuck =
            |node| self.table[node].was_lifted() || (self.table.handle(node).is_none() && self.drawn.contains(&node));
        let is_fixed = |&place: &usize| {
            let item = &self.region.items[place];
            let cannot_move = match item.kind {
                PieceKind::Plain => self.table[item.node].was_lifted(),
                PieceKind::Clip => !stable_ties || self.table.subtree(item.node).any(is_stuck),
                PieceKind::Barrier => true,
            };
            cannot_move || self.table.handle(item.node).is_none() || self.old_z(place) != self.old_z(component[0])
        };
        (component.len() > 1 && !stable_ties) || component.iter().any(is_fixed)
    }

    /// Components share a global Z for as long as the visit has them in order. One such layer keeps the Z that it has.
    fn global_zs(&self, order: &[Component], pinned: Option<usize>) -> Vec<f32> {
        let is_pinned = |component: &Component| pinned.is_some_and(|item| component.contains(&item));
        let is_mixed = |component: &Component| {
            component.iter().any(|&item| self.old_z(item) != 0.0 || self.table[self.node(item)].was_lifted())
                && is_pinned(component)
        };
        let is_restless = self.table.entries.iter().any(|entry| entry.was_reordered);
        let ranks = |component: &'_ Component| {
            component.iter().map(|&item| self.survey.ranks[self.node(item)]).collect::<Vec<_>>()
        };
        let follows = |one: &Component, next: &Component| match is_restless {
            _ if is_mixed(one) || is_mixed(next) => false,
            // The visit cannot be foreseen, but it keeps overlaps right among nodes that had equal Z.
            true => self.are_alike(one, next) && self.old_z(one[0]) == self.old_z(next[0]),
            false => ranks(one).into_iter().max() < ranks(next).into_iter().min(),
        };
        let layers: Vec<&[Component]> = order.chunk_by(follows).collect();
        let kept = layers.iter().position(|layer| layer.iter().any(is_pinned)).or_else(|| self.best_to_keep(&layers));
        let (below, rest) = layers.split_at(kept.unwrap_or(0));
        let (kept, above) = rest.split_at(usize::from(kept.is_some()));

        let mut zs = vec![0.0; self.region.items.len()];
        let (mut lowest, mut highest) = (0.0f32, 0.0f32);
        for &item in kept.iter().copied().flatten().filter(|component| is_pinned(component)).flatten() {
            zs[item] = self.old_z(item);
            let (least, most) = self.table[self.node(item)].global_z_range;
            (lowest, highest) = (lowest.min(least), highest.max(most));
        }
        let mut assign = |layer: &[Component], z| layer.iter().flatten().for_each(|&item| zs[item] = z);
        self.without_ties(below)
            .into_iter()
            .rev()
            .zip(1..)
            .for_each(|(layer, step)| assign(layer, lowest.floor() - step as f32));
        self.without_ties(above)
            .into_iter()
            .zip(1..)
            .for_each(|(layer, step)| assign(layer, highest.ceil() + step as f32));
        zs
    }

    /// The layer that saves most edits by staying at zero. 3.17 ends a batch there, so none may reach across its edges.
    fn best_to_keep(&self, layers: &[&[Component]]) -> Option<usize> {
        let batch_keys = |place: usize| {
            let items = layers.get(place).copied().unwrap_or_default().iter().flatten();
            items.flat_map(|&item| self.region.items[item].batch_keys.iter().copied())
        };
        let splits_batch = |place: usize| {
            let before = (0..place).rev().find_map(|place| batch_keys(place).next_back()).and_then(BatchKey::material);
            let after = (place..layers.len()).find_map(|place| batch_keys(place).next()).and_then(BatchKey::material);
            self.survey.engine.profile().queues_flush && before.is_some() && before == after
        };
        let saved = |&item: &usize| match self.region.items[item].kind {
            _ if self.old_z(item) != 0.0 => 0,
            PieceKind::Clip => self.table.subtree(self.node(item)).count(),
            _ => 1,
        };
        let whole = (0..layers.len()).rev().filter(|&place| !splits_batch(place) && !splits_batch(place + 1));
        whole.max_by_key(|&place| layers[place].iter().flatten().map(saved).sum::<usize>())
    }

    /// Where the engine leaves ties in no order, cuts layers until their order matters to neither picture nor count.
    fn without_ties<'k>(&self, layers: &[&'k [Component]]) -> Vec<&'k [Component]> {
        if self.survey.engine.profile().stable_ties {
            return layers.to_vec();
        }
        let (mut cut, overlaps) = (Vec::new(), &self.region.overlaps);
        for mut rest in layers.iter().copied() {
            while let Some(first) = rest.first() {
                let mut covered = FxHashSet::default();
                let fits = |component: &&Component| {
                    let (item, fits) = (component[0] as u32, !covered.contains(&(component[0] as u32)));
                    let above = &overlaps[overlaps.partition_point(|&(lower, _)| lower < item)..];
                    covered.extend(above.iter().take_while(|&&(lower, _)| lower == item).map(|&(_, upper)| upper));
                    fits && self.are_alike(first, component)
                };
                let (layer, others) = rest.split_at(rest.iter().take_while(fits).count().max(1));
                cut.push(layer);
                rest = others;
            }
        }
        cut
    }

    /// Whether the two cost the same in either order, wherever they are.
    fn are_alike(&self, one: &Component, other: &Component) -> bool {
        let mut batch_keys = one.iter().chain(other).flat_map(|&item| &self.region.items[item].batch_keys);
        let is_silent =
            |component: &Component| component.iter().all(|&item| self.region.items[item].batch_keys.is_empty());
        let first = batch_keys.next().map(|batch_key| batch_key.material());
        is_silent(one) == is_silent(other) && batch_keys.all(|batch_key| Some(batch_key.material()) == first)
    }
}
