//! The best and worst that an unstable sort can do with commands of equal global Z.
//!
//! Order changes only the number of *joins*: pairs of neighbours that share a draw call. Runs of ties are taken one
//! by one. A run can gain at most one join from the run before, so only the best score so far matters, and the
//! materials on which an order with that score can end.

use rustc_hash::FxHashMap;

use super::{Frame, Material, Op, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TieRange {
    pub best: usize,
    pub worst: usize,
}

/// A material that can join, or `None` for anything that flushes.
type Item = Option<Material>;

pub(super) fn range(frame: &Frame) -> Option<TieRange> {
    if frame.options.engine.rules().stable_ties {
        return None;
    }
    let (mut drawn, mut most, mut fewest) = (0, 0, 0);
    for queue in queues(frame) {
        drawn += queue.windows(2).filter(|pair| pair[0].1.is_some() && pair[0].1 == pair[1].1).count();
        let (mut best, mut worst) = (Search::new(), Search::new());
        for ties in queue.chunk_by(|a, b| a.0 == b.0 && a.0 != 0.0) {
            let run = Run::new(ties.iter().map(|&(_, item)| item));
            best = best.extend(&run, Run::most_joins, usize::max);
            worst = worst.extend(&run, Run::fewest_joins, usize::min);
        }
        most += best.joins;
        fewest += worst.joins;
    }
    let count = frame.batches.iter().filter(|batch| batch.reason != Reason::PaletteFull).count();
    (most > fewest).then(|| TieRange { best: count + drawn - most, worst: count + drawn - fewest })
}

/// The commands of each group in draw order, with their global Z. An inner group is one item that flushes.
fn queues(frame: &Frame) -> Vec<Vec<(f32, Item)>> {
    let rules = frame.options.engine.rules();
    let (mut queues, mut outer, mut current) = (Vec::new(), Vec::new(), Vec::new());
    for command in frame.order.iter().map(|&index| &frame.list.commands[index as usize]) {
        if command.op == Op::CloseGroup {
            queues.push(std::mem::replace(&mut current, outer.pop().unwrap_or_default()));
            continue;
        }
        current
            .push((command.global_z, command.draw().filter(|draw| rules.joins(draw.kind)).map(|draw| draw.material)));
        if command.op == Op::OpenGroup {
            outer.push(std::mem::take(&mut current));
        }
    }
    queues.push(current);
    queues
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
        // Endings that the run lacks are all alike, and of the rest at most two are special.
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
        // To both start and end on one material splits it, which costs the join that it gains.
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
