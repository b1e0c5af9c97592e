//! The best and worst that an unstable sort can do with commands of equal global Z.
//!
//! The order of ties affects only the number of *joins*: pairs of neighbours that share a draw call. This goes through
//! the runs of ties one by one. A run can gain at most one join from the run before it. So it is enough to keep the
//! best score so far, and the materials on which an order with that score can end.

use batchlab_profile::Profile;
use rustc_hash::FxHashMap;

use crate::{BatchKey, Command, Frame, Material, Op, Reason, queue};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TieRange {
    pub best: usize,
    pub worst: usize,
}

/// A material that can join, or `None` for anything that flushes.
type Item = Option<Material>;
/// Runs of ties that follow each other.
type Chain = Vec<Vec<Item>>;

impl Frame {
    /// The engine's best and worst count, where it leaves global Z ties undefined and their order matters.
    pub fn tie_range(&self) -> Option<TieRange> {
        range(self)
    }
}

fn range(frame: &Frame) -> Option<TieRange> {
    let profile = frame.options.engine.profile();
    if profile.stable_ties || !frame.list.has_global_z {
        return None;
    }
    // The frame's own order will not do: the batcher has moved the ends of groups in it.
    let (mut order, mut chains) = (Vec::new(), vec![Chain::new()]);
    queue::sort(&frame.list, frame.options.tie_seed, &mut order);
    let commands: Vec<_> = order.iter().map(|&index| &frame.list.commands[index as usize]).collect();
    add_runs(&commands, profile, &mut chains, 0);

    let (mut drawn, mut most, mut fewest) = (0, 0, 0);
    for chain in chains {
        drawn += chain.concat().windows(2).filter(|pair| pair[0].is_some() && pair[0] == pair[1]).count();
        let (mut best, mut worst) = (Search::new(), Search::new());
        for run in chain.into_iter().map(|ties| Run::new(ties.into_iter())) {
            best = best.extend(&run, Run::most_joins, usize::max);
            worst = worst.extend(&run, Run::fewest_joins, usize::min);
        }
        most += best.joins;
        fewest += worst.joins;
    }
    let count = frame.batches.iter().filter(|batch| batch.reason != Reason::PaletteFull).count();
    (most > fewest).then(|| TieRange { best: count + drawn - most, worst: count + drawn - fewest })
}

/// Adds a queue to a chain. A group starts with a flush, but a batch can continue past its end. A group that is itself
/// tied with others has no fixed neighbour, so its contents form a separate chain.
fn add_runs(mut commands: &[&Command], profile: &Profile, chains: &mut Vec<Chain>, chain: usize) {
    let entries: Vec<&[&Command]> = std::iter::from_fn(|| {
        let mut depth = 0;
        let last = commands.iter().position(|command| {
            depth += i32::from(command.op == Op::OpenGroup) - i32::from(command.op == Op::CloseGroup);
            depth <= 0
        })?;
        commands.split_off(..=last)
    })
    .collect();
    let item = |entry: &&[&Command]| BatchKey::of(entry[0], profile).material();
    for ties in entries.chunk_by(|a, b| a[0].global_z == b[0].global_z && a[0].global_z != 0.0) {
        chains[chain].push(ties.iter().map(item).collect());
        for entry in ties {
            let [_, inside @ .., _] = entry else { continue };
            if ties.len() > 1 {
                chains.push(Chain::new());
            }
            add_runs(inside, profile, chains, if ties.len() > 1 { chains.len() - 1 } else { chain });
        }
    }
}

struct Search {
    joins: usize,
    endings: Vec<Item>,
}

impl Search {
    fn new() -> Self {
        Self { joins: 0, endings: vec![None] }
    }

    fn extend(&self, run: &Run, joins: fn(&Run, Item, Item) -> usize, better: fn(usize, usize) -> usize) -> Self {
        // All endings whose material is not in this run are equivalent. Of the others, at most two need trying.
        let (shared, foreign): (Vec<Item>, Vec<Item>) =
            self.endings.iter().partition(|end| run.counts.contains_key(end));
        let starts: Vec<Item> = shared.into_iter().take(4).chain(foreign.into_iter().take(1)).collect();
        let score =
            |&last: &Item| (last, starts.iter().map(|&before| joins(run, before, last)).reduce(better).unwrap_or(0));
        let scores: Vec<(Item, usize)> = run.counts.keys().map(score).collect();
        let top = scores.iter().map(|&(_, joins)| joins).reduce(better).unwrap_or(0);
        let endings = scores.into_iter().filter(|&(_, joins)| joins == top).map(|(last, _)| last).collect();
        Self { joins: self.joins + top, endings }
    }
}

struct Run {
    counts: FxHashMap<Item, usize>,
    len: usize,
    /// The joins there are when each material is kept together.
    grouped_joins: usize,
    /// The materials that fill about half the run or more: only they can be forced to join.
    crowded: Vec<(Item, usize)>,
}

impl Run {
    fn new(items: impl ExactSizeIterator<Item = Item>) -> Self {
        let len = items.len();
        let mut counts = FxHashMap::default();
        items.for_each(|item| *counts.entry(item).or_default() += 1);
        let materials = counts.iter().filter(|(item, _)| item.is_some()).map(|(&item, &count)| (item, count));
        let grouped_joins = materials.clone().map(|(_, count)| count - 1).sum();
        let crowded = materials.filter(|&(_, count)| 2 * count >= len).collect();
        Self { counts, len, grouped_joins, crowded }
    }

    /// Of an order that follows `before` and ends on `last`.
    fn most_joins(&self, before: Item, last: Item) -> usize {
        // Starting and ending on the same material splits it in two. That loses one join, and so cancels the one
        // gained.
        let continues =
            before.is_some() && self.counts.contains_key(&before) && (before != last || self.counts.len() == 1);
        self.grouped_joins + usize::from(continues)
    }

    /// Of an order that follows `before` and ends on `last`.
    fn fewest_joins(&self, before: Item, last: Item) -> usize {
        let forced = |&(item, count): &(Item, usize)| {
            let gaps = self.len - count + 1;
            (count + usize::from(before == item) + usize::from(last != item)).saturating_sub(gaps)
        };
        self.crowded.iter().map(forced).max().unwrap_or(0)
    }
}
